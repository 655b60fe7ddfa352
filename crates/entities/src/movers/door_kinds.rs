//! The ways that a door can move.

use sdk::{Choice, Edict, Keys};

use super::door::Door;
use super::geometry::{Swing, shape, slid};
use super::shuttle::Shuttle;

/// Runs `action` on a sliding or a swinging door, unless it is busy.
pub fn with_door<R>(thing: Edict, action: impl Fn(&mut Door, Edict) -> R) -> Option<R> {
    let sliding = thing.try_with(|sliding: &mut SlidingDoor, me| action(&mut sliding.door, me));
    sliding.or_else(|| thing.try_with(|swinging: &mut SwingingDoor, me| action(&mut swinging.door, me)))
}

/// The engine's numbers for what fills a brush.
#[derive(Clone, Copy, Default, PartialEq, Choice)]
enum Filling {
    #[default]
    Solid = 0,
    Air = -1,
    Water = -3,
    Slime = -4,
    Lava = -5,
    /// Water that flows east
    East = -9,
    /// Water that flows north
    North = -10,
    /// Water that flows west
    West = -11,
    /// Water that flows south
    South = -12,
    /// Water that flows up
    Up = -13,
    /// Water that flows down
    Down = -14,
    Ladder = -16,
}

/// A door that slides its own length, the way that its angles point. It opens to a touch unless it has a name.
/// Doors of one name turn back together when one is blocked.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct SlidingDoor {
    /// Units by which it stops short of its own length. Less than 0 takes it further.
    #[key]
    lip: f32,
    /// What fills it. Only a solid one makes a sound.
    #[key(name = "skin")]
    filling: Filling,
    /// The height of the waves on a liquid's texture.
    #[key(name = "WaveHeight")]
    wave_height: f32,
    #[key(flatten)]
    door: Door,
}

variant!(func_door => SlidingDoor, door);

impl SlidingDoor {
    fn build(&mut self, me: Edict) {
        /// Renderers read the height of waves from a brush's scale.
        const WAVE_UNITS_PER_SCALE: f32 = 8.0;
        const HIGHEST_WAVE: f32 = 255.0;
        let is_solid = self.filling == Filling::Solid;
        shape(me, is_solid && !self.door.is_passable);
        me.set_skin(self.filling as i32);
        me.set_scale(self.wave_height.clamp(0.0, HIGHEST_WAVE) / WAVE_UNITS_PER_SCALE);
        self.door.is_silent |= !is_solid;
        self.door.shuttle = Shuttle::sliding(me, slid(me, self.lip));
    }
}

/// A liquid to swim in. When it is used it moves as a func_door does, so that a pool can fill or drain.
#[derive(Keys)]
#[editor(brush)]
struct Water {
    /// What fills it.
    #[key(name = "skin", default = Filling::Water)]
    filling: Filling,
    #[key(flatten)]
    body: SlidingDoor,
}

variant!(func_water => Water, body.door);

impl Water {
    fn build(&mut self, me: Edict) {
        self.body.filling = self.filling;
        self.body.build(me);
    }
}

/// A door that turns about its origin brush. It opens to a touch unless it has a name. On an upright hinge it
/// opens away from whoever sets it off, or towards them if it is set to turn the other way.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct SwingingDoor {
    /// Always opens to the same side
    #[flag(16)]
    is_one_way: bool,
    #[key(flatten)]
    swing: Swing,
    #[key(flatten)]
    door: Door,
}

variant!(func_door_rotating => SwingingDoor, door);

impl SwingingDoor {
    fn build(&mut self, me: Edict) {
        shape(me, !self.door.is_passable);
        let turn = self.swing.turn();
        let is_upright = turn.y != 0.0;
        self.door.shuttle = Shuttle::turning(me, turn);
        self.door.two_way_turn = (is_upright && !self.is_one_way && !self.door.starts_open).then_some(turn);
    }
}
