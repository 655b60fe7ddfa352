//! Standing, walking and stairs.

use crate::step::Step;
use crate::{EntityIndex, Trace, World};
use glam::Vec3;

/// A floor this close below holds the player.
const GROUND_REACH: Vec3 = Vec3::new(0.0, 0.0, -2.0);
/// Rising faster than this leaves the ground, even on a ramp.
const LIFT_OFF_SPEED: f32 = 180.0;
/// The edge check looks this far ahead, and this far down.
const EDGE_AHEAD: f32 = 16.0;
const EDGE_DEPTH: f32 = 34.0;
/// The command length at which every profile's per-command effects are as in the original.
const REFERENCE_MSEC: u8 = 10;

impl<W: World> Step<'_, W> {
    /// Finds the water and the ground, and puts the player's feet on the ground.
    pub fn settle(&mut self) {
        self.measure_water();
        self.player.ground = None;
        let Some(below) = self.look_down() else { return };
        if below.found_floor() && below.hit.is_some() {
            self.player.ground = below.hit;
            self.player.water_jump_timer = 0.0;
            if !self.player.is_swimming() && !below.is_embedded() {
                self.player.origin = below.end;
            }
        }
        if below.hit.is_some_and(|solid| solid != EntityIndex::WORLD) {
            self.world.touch(&below, self.player.velocity);
        }
    }

    /// The trace that finds the ground, unless the player is rising too fast to stand.
    #[inline]
    pub fn look_down(&mut self) -> Option<Trace> {
        (self.player.velocity.z <= LIFT_OFF_SPEED).then(|| self.probe(GROUND_REACH))
    }

    pub fn walk(&mut self) {
        self.player.velocity.z = 0.0;
        self.brake();
        self.limit_velocity();

        let share = self.share_of_reference_command();
        let (kept, effort) = self.fatigue_over(share);
        self.player.velocity *= kept;
        let (direction, speed) = self.aim(self.facing.level(self.command.wish));
        let gain = self.physics.accelerate * self.seconds * speed * self.player.friction;
        self.accelerate(direction, speed, gain * effort);

        self.player.velocity += self.player.base_velocity;
        // Unscaled, this threshold exceeds all that a ducked player gains in a 2 ms command.
        if self.player.velocity.length_squared() < share * share {
            self.player.velocity = Vec3::ZERO;
            return;
        }
        let ahead = self.probe(self.player.velocity * self.seconds);
        if ahead.is_clear() {
            self.player.origin = ahead.end;
        } else {
            self.slide_or_step_up();
        }
    }

    /// How many times this command counts for effects that the original applies once a command.
    fn share_of_reference_command(&self) -> f32 {
        if self.rules.even_at_any_frame_rate {
            f32::from(self.command.msec) / f32::from(REFERENCE_MSEC)
        } else {
            1.0
        }
    }

    /// The share of a speed that the fatigue of the last jump leaves.
    #[inline]
    pub fn vigour(&self) -> f32 {
        if self.rules.jump_fatigue > 0.0 {
            1.0 - 0.00019 * self.player.fatigue.min(self.rules.jump_fatigue)
        } else {
            1.0
        }
    }

    /// The shares of the old speed and of new acceleration that survive `commands` tired commands.
    fn fatigue_over(&self, commands: f32) -> (f32, f32) {
        let vigour = self.vigour();
        if vigour == 1.0 || commands == 1.0 {
            return (vigour, 1.0);
        }
        if commands == 0.0 {
            return (1.0, 1.0);
        }
        // What is gained early in a long command is worn down by the rest of it: a geometric series.
        let (vigour, commands) = (f64::from(vigour), f64::from(commands));
        let kept = vigour.powf(commands);
        (kept as f32, ((1.0 - kept) / (commands * (1.0 - vigour))) as f32)
    }

    fn brake(&mut self) {
        let speed = self.player.velocity.length();
        if speed < 0.1 {
            return;
        }
        let grip = self.physics.friction * self.player.friction;
        let loss = speed.max(self.physics.stop_speed) * grip * self.seconds;
        let (mut left, left_at_edge) =
            ((speed - loss).max(0.0), (speed - loss * self.physics.edge_friction).max(0.0));
        if left != left_at_edge && self.is_near_edge(self.player.velocity / speed) {
            left = left_at_edge;
        }
        self.player.velocity *= left / speed;
    }

    /// The whole hull is swept from foot level, so only a drop deeper than a player counts.
    fn is_near_edge(&mut self, heading: Vec3) -> bool {
        let from = self.player.above_feet(0.0) + heading * EDGE_AHEAD;
        self.trace(from, from.with_z(from.z - EDGE_DEPTH)).is_clear()
    }

    /// Tries the move along the ground and again a step higher, and keeps whichever gets further.
    fn slide_or_step_up(&mut self) {
        let (start, velocity) = (self.player.origin, self.player.velocity);
        self.slide();
        let (low, low_velocity) = (self.player.origin, self.player.velocity);

        (self.player.origin, self.player.velocity) = (start, velocity);
        self.shift(self.physics.step_size);
        self.slide();
        let on_floor = self.shift(-self.physics.step_size).found_floor();

        let progress = |to: Vec3| (to - start).truncate().length_squared();
        if on_floor && progress(self.player.origin) >= progress(low) {
            self.player.velocity.z = low_velocity.z;
        } else {
            (self.player.origin, self.player.velocity) = (low, low_velocity);
        }
    }

    /// Moves straight up or down as far as there is room.
    fn shift(&mut self, height: f32) -> Trace {
        let trace = self.probe(Vec3::new(0.0, 0.0, height));
        if !trace.is_embedded() {
            self.player.origin = trace.end;
        }
        trace
    }
}
