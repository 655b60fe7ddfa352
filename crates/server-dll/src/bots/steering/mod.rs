//! Getting about by feel: round walls and other players, and out of corners.

mod dodge;
pub mod legs;

use std::f32::consts::{PI, TAU};

pub use dodge::{Dodge, SIDESTEP};
use sdk::{Edict, Flags, Hull, Obstacles, Vec2, Vec3};

/// The water level from which a player swims.
pub const WAIST_DEEP: i32 = 2;
pub const SUBMERGED: i32 = 3;
pub const STEP_HEIGHT: f32 = 18.0;
/// A bot with no route does not walk off anything higher.
const SAFE_DROP: f32 = 128.0;
/// Faster than the end of a jump.
const FALLING: f32 = 300.0;
const FEELER: f32 = 80.0;
const FEEL_SECONDS: f32 = 0.15;
const CHOICES: u8 = 8;
/// A bot that wants to move and covers less than this in a check's time is stuck.
const LEAST_PROGRESS: f32 = 14.0;
const CHECK_SECONDS: f32 = 0.3;
/// The same when crouching or in the air.
const SLOW_CHECK_SECONDS: f32 = 0.8;
/// Another player this near is steered round.
const ELBOW_ROOM: f32 = 72.0;
/// The sideways speed that is met with a lean of 45 degrees.
const FULL_LEAN_DRIFT: f32 = 70.0;

/// What the legs do during one command.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    /// A unit vector on the map, or zero to stand.
    pub direction: Vec2,
    pub jump: bool,
    pub duck: bool,
    /// A point to face and attack, because something breakable is in the way.
    pub obstacle: Option<Vec3>,
    /// Where the eyes must point for the move to work, as on a ladder or at a button.
    pub gaze: Option<Vec3>,
    /// Whether to press the use key.
    pub uses: bool,
}

impl Stride {
    pub fn along(direction: Vec2) -> Self {
        Self { direction: direction.normalize_or_zero(), ..Self::default() }
    }
}

fn is_high_on_ladder(me: Edict) -> bool {
    let below = me.origin() - Vec3::Z * SAFE_DROP;
    me.is_on_ladder()
        && me.world().trace(me.origin(), below, Hull::of(me), Obstacles::Scenery).fraction == 1.0
}

/// Whether a player has a floor, a ladder or water to push against.
pub fn is_supported(me: Edict) -> bool {
    me.flags().contains(Flags::ON_GROUND) || me.is_on_ladder() || me.water_level() > 0
}

/// Such a swimmer must rise by looking up: a stroke uses all their speed, and pins them to a low roof.
pub fn swims_crouched(me: Edict) -> bool {
    me.water_level() == SUBMERGED && me.flags().contains(Flags::DUCKING)
}

/// How far a player can walk along `direction`, up to `reach`. There is no room if it ends over a pit.
pub fn room(me: Edict, direction: Vec2, reach: f32) -> f32 {
    let hull = if me.flags().contains(Flags::DUCKING) { Hull::Crouching } else { Hull::Standing };
    let sweep = |from: Vec3, by: Vec3| me.world().trace(from, from + by, hull, Obstacles::AllBut(me));
    let raised = sweep(me.origin(), Vec3::Z * STEP_HEIGHT).end;
    let ahead = sweep(raised, direction.extend(0.0) * reach);
    let has_floor = sweep(ahead.end, Vec3::NEG_Z * SAFE_DROP).fraction < 1.0;
    if has_floor || me.water_level() >= WAIST_DEEP { ahead.fraction * reach } else { 0.0 }
}

/// Leans into a turn, since momentum would carry a runner wide of it and off any narrow ledge.
pub fn against_drift(me: Edict, towards: Vec2) -> Stride {
    let ahead = towards.normalize_or_zero();
    let drift = ahead.perp() * ahead.perp_dot(me.velocity().truncate());
    Stride::along(ahead - drift / FULL_LEAN_DRIFT)
}

/// Bends `direction` round the nearest player in the way. Two who meet head on both keep right.
pub fn round_others(me: Edict, direction: Vec2) -> Vec2 {
    let others = me.world().characters().filter(|&other| other != me);
    let in_the_way = others.map(|other| other.origin() - me.origin()).filter(|offset| {
        let (ahead, aside) = (direction.dot(offset.truncate()), direction.perp_dot(offset.truncate()));
        offset.z.abs() < 54.0 && ahead > 0.0 && ahead < ELBOW_ROOM && aside.abs() < 40.0
    });
    let Some(offset) = in_the_way.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) else {
        return direction;
    };
    let away = if direction.perp_dot(offset.truncate()) < -4.0 { 1.0 } else { -1.0 };
    (direction + direction.perp() * away).normalize()
}

pub fn is_crowded(me: Edict) -> bool {
    let mut others = me.world().characters().filter(|&other| other != me);
    others.any(|other| other.origin().distance(me.origin()) < ELBOW_ROOM)
}

/// Walks straight until something is in the way.
#[derive(Default)]
pub struct Wander {
    heading: Vec2,
    next_feel: f32,
    next_choice: f32,
}

impl Wander {
    /// Prefers the directions that lead towards `goal`.
    pub fn stride(&mut self, me: Edict, goal: Vec3) -> Stride {
        let (world, now) = (me.world(), me.world().time());
        if now >= self.next_feel {
            self.next_feel = now + FEEL_SECONDS;
            if now >= self.next_choice || room(me, self.heading, FEELER) < FEELER / 2.0 {
                let pull = (goal - me.origin()).truncate().normalize_or_zero();
                self.heading = roomiest(me, pull * 0.3 + self.heading * 0.2);
                self.next_choice = now + world.random(1.0..3.0);
            }
        }
        Stride::along(round_others(me, self.heading))
    }
}

fn roomiest(me: Edict, preferred: Vec2) -> Vec2 {
    let (world, reach) = (me.world(), FEELER * 2.0);
    let first = world.random(-PI..PI);
    let ways = (0..CHOICES).map(|turn| Vec2::from_angle(first + TAU * f32::from(turn) / f32::from(CHOICES)));
    let scored =
        ways.map(|way| (room(me, way, reach) / reach + way.dot(preferred) + world.random(0.0..0.2), way));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::X, |(_, way)| way)
}

/// Notices a bot getting nowhere, and takes over its legs for a moment.
#[derive(Default)]
pub struct Recovery {
    /// Where and when the present check began.
    checkpoint: Option<(Vec3, f32)>,
    escape: Stride,
    escape_until: f32,
}

impl Recovery {
    /// Whether the bot has just been found stuck while trying to go along `wanted`.
    pub fn check(&mut self, me: Edict, wanted: Stride) -> bool {
        let (world, now) = (me.world(), me.world().time());
        let is_falling = me.velocity().z < -FALLING;
        if wanted.direction == Vec2::ZERO
            || is_falling
            || now < self.escape_until
            || me.flags().contains(Flags::FROZEN)
        {
            self.checkpoint = None;
            return false;
        }
        let is_slow =
            wanted.duck || wanted.jump || !me.flags().contains(Flags::ON_GROUND) || me.is_on_ladder();
        let (place, since) = *self.checkpoint.get_or_insert((me.origin(), now));
        // Elsewhere, a change of height alone is jumping at a wall.
        let height_counts = me.is_on_ladder() || me.water_level() == SUBMERGED;
        let moved = (me.origin() - place) * Vec3::new(1.0, 1.0, f32::from(height_counts));
        if moved.length() > LEAST_PROGRESS {
            self.checkpoint = None;
        } else if now - since > if is_slow { SLOW_CHECK_SECONDS } else { CHECK_SECONDS } {
            let direction = roomiest(me, wanted.direction * 0.15);
            let space = room(me, direction, FEELER);
            // Walls may be jumped, but people must be waited for.
            self.escape = match is_crowded(me) {
                _ if is_high_on_ladder(me) => {
                    let facing = Vec2::from_angle(me.view().yaw.to_radians());
                    Stride { gaze: Some((facing * 0.2).extend(-1.5)), ..Stride::along(facing) }
                }
                true if space < ELBOW_ROOM / 3.0 => Stride::default(),
                true => Stride::along(direction),
                false => Stride { jump: space < FEELER / 2.0, ..Stride::along(direction) },
            };
            // Looking down takes a moment.
            self.escape_until =
                now + world.random(0.25..0.6) + self.escape.gaze.map_or(0.0, |_| SLOW_CHECK_SECONDS);
            return true;
        }
        false
    }

    /// What to do instead, while getting free.
    pub fn escape(&self, now: f32) -> Option<Stride> {
        (now < self.escape_until).then_some(self.escape)
    }
}
