use sdk::{Edict, Entity, Flags, Keys, Use, Vec3, link_entity};

use super::geometry::{or_usual, shape};
use crate::shape::direction;

const USUAL_SPEED: f32 = 100.0;
/// No player moves faster.
const FASTEST: f32 = 2000.0;

/// A belt that carries what stands on it, the way that its angles point. Using it reverses it. Those of its
/// textures whose names begin with "scroll" move at its speed.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct Conveyor {
    /// Units a second.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// Only its textures move
    #[flag(1)]
    is_for_show: bool,
    /// Is not solid
    #[flag(2)]
    is_passable: bool,
}

link_entity!(func_conveyor => Conveyor);

fn run_at(me: Edict, speed: f32) {
    me.set_speed(speed);
    // Renderers read the speed from the tint: a sign, and then sixteenths of a unit in two bytes.
    let [high, low] = ((speed.abs() * 16.0) as u16).to_be_bytes();
    me.set_render_color(Vec3::new((speed < 0.0).into(), high.into(), low.into()));
}

impl Entity for Conveyor {
    fn spawn(&mut self, me: Edict) {
        me.set_move_direction(direction(me));
        shape(me, !self.is_passable);
        me.set_flag(Flags::WORLD_BRUSH, true);
        me.set_flag(Flags::CONVEYOR, !self.is_for_show);
        run_at(me, or_usual(self.speed, USUAL_SPEED).clamp(-FASTEST, FASTEST));
    }

    fn used(&mut self, me: Edict, _: Use) {
        run_at(me, -me.speed());
    }
}
