//! Jumping, falling, steering in the air and landing.

use crate::step::Step;
use crate::{Buttons, World};

/// Enough to rise 45 units under standard gravity.
const JUMP_SPEED: f32 = 268.328_16;
/// Enough to rise 56 units.
const LONG_JUMP_RISE: f32 = 299.332_6;
const LONG_JUMP_SPEED: f32 = 560.0;
const LONG_JUMP_RUN_UP: f32 = 50.0;
/// In the air, keys add speed only up to this along their direction. Air strafing follows from it.
const AIR_CONTROL: f32 = 30.0;
const ROLL_PER_FALL_SPEED: f32 = 0.013;
const MAX_LANDING_PITCH: f32 = 8.0;

impl<W: World> Step<'_, W> {
    #[inline]
    pub fn fall_for(&mut self, seconds: f32) {
        let weight = if self.player.gravity == 0.0 { 1.0 } else { self.player.gravity };
        self.player.velocity.z -= weight * self.physics.gravity * seconds;
    }

    /// An upward push is an acceleration, where a level one is a speed.
    #[inline]
    pub fn absorb_lift(&mut self) {
        self.player.velocity.z += self.player.base_velocity.z * self.seconds;
        self.player.base_velocity.z = 0.0;
        self.limit_velocity();
    }

    pub fn jump(&mut self) {
        if !self.player.is_alive() || self.player.ground.is_none() {
            return;
        }
        let limit = self.rules.hop_limit * self.max_speed;
        let speed = self.player.velocity.length();
        if limit > 0.0 && speed > limit {
            self.player.velocity *= limit / speed * self.rules.hop_penalty;
        }
        self.sound_take_off();
        self.player.ground = None;
        if self.is_long_jump() {
            self.player.punch.x = -5.0;
            self.player.velocity = (self.facing.forward * LONG_JUMP_SPEED).with_z(LONG_JUMP_RISE);
        } else {
            self.player.velocity.z = JUMP_SPEED * self.vigour();
        }
        self.player.fatigue = self.rules.jump_fatigue;
        // The first half of gravity went into the velocity that was just replaced.
        self.fall_for(self.seconds / 2.0);
        self.limit_velocity();
    }

    fn is_long_jump(&self) -> bool {
        let player = &*self.player;
        self.rules.has_long_jump
            && player.long_jump
            && self.holds(Buttons::DUCK)
            && player.duck_timer > 0.0
            && player.velocity.length() > LONG_JUMP_RUN_UP
    }

    pub fn glide(&mut self) {
        let (direction, speed) = self.aim(self.facing.level(self.command.wish));
        let gain = self.physics.air_accelerate * speed * self.seconds * self.player.friction;
        self.accelerate(direction, speed.min(AIR_CONTROL), gain);
        self.player.velocity += self.player.base_velocity;
        self.slide();
    }

    /// Ends a command on the ground.
    #[inline]
    pub fn land(&mut self) {
        self.player.velocity.z = 0.0;
        let speed = std::mem::take(&mut self.player.fall_speed);
        let hard =
            if self.player.water_level > 0 { self.rules.hard_wet_landing } else { self.rules.hard_landing };
        if speed >= hard && self.player.is_alive() {
            self.sound_landing(speed);
            self.player.punch.z = speed * ROLL_PER_FALL_SPEED;
            self.player.punch.x = self.player.punch.x.min(MAX_LANDING_PITCH);
        }
    }
}
