use sdk::{Edict, Entity, Keys, Use, Vec3, link_entity};

use super::geometry::{self, Axis, angles_of, as_angles, shape};
use super::harm::strike;
use crate::glide::Glide;

const USUAL_SPEED: f32 = 100.0;
/// It turns at a steady speed for this long at a time.
const STEP_SECONDS: f32 = 0.1;
/// The engine drops the rest of the frame in which a step ends. A step that takes longer was blocked.
const LONGEST_STEP_SECONDS: f32 = 0.125;
/// A damped one comes to rest once it has slowed to this.
const LEAST_SPEED: f32 = 30.0;
/// The phase at which it passes the middle.
const MIDDLE: f32 = 1.0;

/// Swings about its origin brush, from where it was built to a distance and back. Using it starts and stops it.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct Pendulum {
    /// How lively it is. It passes the middle at seven tenths of this, in degrees a second.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// Degrees from one end of its swing to the other.
    #[key]
    distance: f32,
    /// Thousandths of its speed that it loses each second, until it hangs still in the middle.
    #[key(name = "damp")]
    damping: f32,
    /// Damage to what it touches, when it moves at 100 degrees a second.
    #[key(name = "dmg")]
    damage: f32,
    /// Starts on
    #[flag(1)]
    is_swinging: bool,
    /// Is not solid
    #[flag(8)]
    is_passable: bool,
    /// Goes back to its start when stopped
    #[flag(16)]
    goes_back: bool,
    #[key(flatten)]
    axis: Axis,
    start: Vec3,
    /// Quarters of a whole swing since it was at its start.
    phase: f32,
    /// What damping has left of its speed.
    speed_limit: f32,
    stepped_at: Option<f32>,
    glide: Glide,
}

link_entity!(func_pendulum => Pendulum);

/// From -1 at the start to 1 at the far end, under a steady pull towards the middle.
fn displacement(phase: f32) -> f32 {
    let from_end = |end: f32| 1.0 - (phase - end).powi(2);
    match phase {
        ..1.0 => -from_end(0.0),
        ..3.0 => from_end(2.0),
        _ => -from_end(4.0),
    }
}

impl Pendulum {
    fn start_swinging(&mut self, me: Edict) {
        (self.is_swinging, self.speed_limit, self.stepped_at) = (self.distance != 0.0, self.speed, None);
        // One that was on its way back gets there first.
        if self.is_swinging && !self.glide.is_moving() {
            me.think_in(STEP_SECONDS);
        }
    }

    /// `displacement` is -1 at its start and 1 at its far end.
    fn angles_at(&self, displacement: f32) -> Vec3 {
        self.start + self.axis.degree() * self.distance * (displacement + 1.0) / 2.0
    }

    fn step(&mut self, me: Edict) {
        let now = me.world().time();
        let elapsed = self.stepped_at.replace(now).map_or(0.0, |then| (now - then).min(LONGEST_STEP_SECONDS));
        self.speed_limit *= 1.0 - self.damping.max(0.0) / 1000.0 * elapsed;
        if self.damping > 0.0 && self.speed_limit < LEAST_SPEED {
            (self.is_swinging, self.phase) = (false, MIDDLE);
            return self.glide.turn(me, as_angles(self.angles_at(0.0)), LEAST_SPEED);
        }
        // The pull is speed² / (2 × distance), from which the rest follows.
        let full_peak = self.speed / std::f32::consts::SQRT_2;
        let vigour = (self.speed_limit / full_peak).min(1.0);
        let quarter_seconds = (vigour * self.distance.abs() / full_peak).max(STEP_SECONDS);
        self.phase = (self.phase + elapsed / quarter_seconds) % 4.0;
        let next = (self.phase + STEP_SECONDS / quarter_seconds) % 4.0;
        let goal = self.angles_at(vigour.powi(2) * displacement(next));
        self.glide.turn(me, as_angles(goal), goal.distance(angles_of(me)) / STEP_SECONDS);
    }
}

impl Entity for Pendulum {
    fn spawn(&mut self, me: Edict) {
        /// Keeps clear of where the engine wraps a pusher's angles.
        const MOST_DEGREES: f32 = 3240.0;
        shape(me, !self.is_passable);
        self.start = angles_of(me);
        self.speed = geometry::speed(self.speed, USUAL_SPEED);
        self.distance = self.distance.clamp(-MOST_DEGREES, MOST_DEGREES);
        if self.is_swinging {
            self.start_swinging(me);
        }
    }

    fn think(&mut self, me: Edict) {
        self.glide.arrive(me);
        if self.is_swinging {
            self.step(me);
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        strike(me, other, self.damage * Vec3::from(<[f32; 3]>::from(me.spin())).length() / 100.0);
    }

    fn used(&mut self, me: Edict, _: Use) {
        if !std::mem::take(&mut self.is_swinging) {
            self.start_swinging(me);
        } else if self.goes_back {
            self.phase = 0.0;
            self.glide.turn(me, as_angles(self.start), self.speed);
        } else {
            self.glide.halt(me);
        }
    }
}
