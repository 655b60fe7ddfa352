//! Measuring how long a player asks to move and goes nowhere.

use engine_abi::*;
use glam::Vec3;

/// Leaving a circle of this radius is going somewhere.
const PROGRESS: f32 = 16.0;
/// Starting and turning round take a moment, so a shorter wait is not counted.
const PATIENCE_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Default)]
pub(crate) struct StuckMeter {
    /// Where the player last went somewhere.
    anchor: Vec3,
    /// Time spent asking to move since then.
    waited: f64,
    finished: f64,
}

impl StuckMeter {
    /// Takes in a command, and the player as it left them.
    pub fn after(mut self, command: &usercmd_t, player: &entvars_t) -> Self {
        let origin = Vec3::from(player.origin);
        // Height is progress only on a ladder; elsewhere it is jumping at a wall.
        let on_ladder = player.movetype == MOVETYPE_FLY;
        let moved = if on_ladder { origin - self.anchor } else { (origin - self.anchor).with_z(0.0) };
        let can_move = player.health > 0.0
            && player.deadflag == DEAD_NO
            && player.iuser1 == OBS_NONE
            && player.flags & FL_FROZEN == 0
            && (on_ladder || player.movetype == MOVETYPE_WALK);
        if !can_move || moved.length() > PROGRESS {
            self = Self { anchor: origin, waited: 0.0, finished: self.seconds() };
        } else if command.forwardmove != 0.0 || command.sidemove != 0.0 {
            self.waited += f64::from(command.msec) / 1000.0;
        }
        self
    }

    pub fn seconds(&self) -> f64 {
        self.finished + if self.waited > PATIENCE_SECONDS { self.waited } else { 0.0 }
    }
}
