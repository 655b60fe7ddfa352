use sdk::{Edict, Entity, Keys, Use, UseKind, Vec3, link_entity};

use super::geometry::{shape, slid};
use super::sounds::{DoorMove, DoorStop, Noise};
use crate::glide::Glide;

/// How long it takes to get where it is told, and then how long it waits to be told again.
const STEP_SECONDS: f32 = 0.1;

/// A door that slides as far open as a momentary_rot_button has been turned, the way that its angles point.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct MomentaryDoor {
    /// Units by which it stops short of its own length. Less than 0 takes it further.
    #[key]
    lip: f32,
    /// What it plays while it moves.
    #[key(name = "movesnd")]
    move_sound: DoorMove,
    /// What it plays as it stops.
    #[key(name = "stopsnd")]
    stop_sound: DoorStop,
    /// Starts open, and closes as the wheel turns
    #[flag(1)]
    starts_open: bool,
    ends: [Vec3; 2],
    glide: Glide,
    noise: Noise,
}

link_entity!(momentary_door => MomentaryDoor);

impl Entity for MomentaryDoor {
    fn spawn(&mut self, me: Edict) {
        shape(me, true);
        self.noise = Noise::new(me, self.move_sound.0, self.stop_sound.0, 1.0);
        self.ends = [me.origin(), slid(me, self.lip)];
        if self.starts_open {
            self.ends.reverse();
            me.set_origin(self.ends[0]);
        }
    }

    fn think(&mut self, me: Edict) {
        if !self.glide.is_moving() {
            self.noise.stop(me);
        } else if self.glide.arrive(me) {
            me.think_in(STEP_SECONDS);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let UseKind::Set(share) = usage.kind else { return };
        let goal = self.ends[0].lerp(self.ends[1], share.clamp(0.0, 1.0));
        if goal.is_finite() && (goal != me.origin() || self.glide.is_moving()) {
            self.glide.slide(me, goal, goal.distance(me.origin()) / STEP_SECONDS);
            self.noise.start(me);
        }
    }
}
