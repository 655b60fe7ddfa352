//! Ducking and standing up.
//!
//! On the ground the feet stay put and the centre moves. In the air the centre stays put and the feet
//! move, which is what makes a duck jump reach higher.

use crate::step::Step;
use crate::{Buttons, Hull, World};
use glam::Vec3;

/// The share of their speed that a ducked player keeps.
pub(crate) const DUCKED_SPEED: f32 = 0.333;
/// How much lower the ducked hull's centre is.
const DROP: f32 = Hull::Standing.half_size().z - Hull::Ducked.half_size().z;
const TIMER_START: f32 = 1000.0;
const MSEC_TO_DUCK: f32 = 400.0;

impl<W: World> Step<'_, W> {
    #[inline]
    pub fn duck(&mut self) {
        if !self.player.is_alive() {
            if self.player.ducked && self.rules.corpse_unducks {
                self.stand_up();
            }
            return;
        }
        let wanted = self.holds(Buttons::DUCK);
        if !(wanted || self.player.ducking || self.player.ducked) {
            return;
        }
        if self.player.ducked || self.rules.duck_slows_at_once {
            self.command.wish *= DUCKED_SPEED;
        }
        if wanted { self.sink() } else { self.stand_up() }
    }

    fn sink(&mut self) {
        if self.presses(Buttons::DUCK) && !self.player.ducked {
            self.player.duck_timer = TIMER_START;
            self.player.ducking = true;
        }
        if !self.player.ducking {
            return;
        }
        let progress = (TIMER_START - self.player.duck_timer).max(0.0) / MSEC_TO_DUCK;
        let profile = self.physics.profile;
        if self.player.ground.is_none() {
            self.shrink();
        } else if progress > 1.0 {
            self.shrink();
            self.player.origin.z -= DROP;
            self.rise_out_of_floor();
            self.settle();
        } else {
            let eased = progress * progress * (3.0 - 2.0 * progress);
            self.player.eye_height =
                (profile.ducked_eye() - DROP) * eased + profile.standing_eye() * (1.0 - eased);
        }
    }

    /// Takes the short hull, about the same centre.
    pub fn shrink(&mut self) {
        self.player.ducked = true;
        self.player.ducking = false;
        self.player.eye_height = self.physics.profile.ducked_eye();
    }

    /// A map's two hulls are built apart, and do not always agree on where a slope is.
    fn rise_out_of_floor(&mut self) {
        let origin = self.player.origin;
        let mut heights = (0..=2 * DROP as u8).map(|height| origin + Vec3::new(0.0, 0.0, height.into()));
        if let Some(free) = heights.find(|&at| self.world.obstacle(Hull::Ducked, at).is_none()) {
            self.player.origin = free;
        }
    }

    /// Letting go before the duck is complete also lifts the player: the stock games' double duck.
    fn stand_up(&mut self) {
        let mut origin = self.player.origin;
        if self.player.ground.is_some() {
            origin.z += DROP;
        }
        let already_there = !self.player.ducked && origin == self.player.origin;
        if !already_there && self.world.obstacle(Hull::Standing, origin).is_some() {
            return;
        }
        self.player.origin = origin;
        self.player.ducked = false;
        self.player.ducking = false;
        self.player.duck_timer = 0.0;
        self.player.eye_height = self.physics.profile.standing_eye();
        self.quicken_pace();
        self.settle();
    }
}
