//! Ladders.

use crate::duck::DUCKED_SPEED;
use crate::step::Step;
use crate::{Buttons, Contents, EntityIndex, Motion, World};
use glam::Vec3;

const CLIMB_SPEED: f32 = 200.0;
const JUMP_OFF_SPEED: f32 = 270.0;

impl<W: World> Step<'_, W> {
    /// Chooses the velocity on a ladder. It follows the buttons, not the speeds that they ask for.
    pub fn climb(&mut self, ladder: EntityIndex) {
        self.player.motion = Motion::Fly;
        // Standard gravity for the command that jumps off. Engines do not keep this field.
        self.player.gravity = 0.0;
        let Some(outward) = self.world.ladder_face(ladder, self.player.origin) else { return };
        if self.holds(Buttons::JUMP) {
            self.player.motion = Motion::Walk;
            self.player.velocity = outward * JUMP_OFF_SPEED;
            return;
        }

        let speed = CLIMB_SPEED.min(self.max_speed) * if self.player.ducked { DUCKED_SPEED } else { 1.0 };
        let axis = |plus, minus| speed * f32::from(i8::from(self.holds(plus)) - i8::from(self.holds(minus)));
        let wish = Vec3::new(axis(Buttons::FORWARD, Buttons::BACK), axis(Buttons::RIGHT, Buttons::LEFT), 0.0);
        let wanted = self.facing.free(wish);

        // Pushing into the rungs climbs, and pulling away from them descends.
        let away = wanted.dot(outward);
        let upward = outward.cross(Vec3::Z.cross(outward).normalize_or_zero());
        self.player.velocity = wanted - outward * away - upward * away;
        if away > 0.0 && self.world.contents(self.player.above_feet(-1.0)) == Contents::SOLID {
            self.player.velocity += outward * CLIMB_SPEED;
        }
    }

    /// Moves without weight or friction.
    pub fn float(&mut self) {
        self.measure_water();
        self.player.velocity += self.player.base_velocity;
        self.slide();
        self.player.velocity -= self.player.base_velocity;
    }
}
