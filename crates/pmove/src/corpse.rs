//! A body that nobody steers.

use crate::slide::deflect;
use crate::step::Step;
use crate::{Motion, Trace, World};
use glam::Vec3;

/// A bouncing body slower than this comes to rest.
const REST_SPEED: f32 = 30.0;

impl<W: World> Step<'_, W> {
    pub fn tumble(&mut self) {
        self.measure_water();
        if self.player.velocity.z > 0.0 {
            self.player.ground = None;
        }
        let at_rest = self.player.velocity == Vec3::ZERO && self.player.base_velocity == Vec3::ZERO;
        if at_rest && self.player.ground.is_some() {
            return;
        }
        self.fall_for(self.seconds);
        self.absorb_lift();

        let trace = self.shove((self.player.velocity + self.player.base_velocity) * self.seconds);
        if trace.all_solid {
            self.player.ground = trace.hit;
            return self.stop();
        }
        if !trace.is_clear() {
            self.strike(&trace);
        }
        self.measure_water();
    }

    fn strike(&mut self, surface: &Trace) {
        let bounces = self.player.motion == Motion::Bounce;
        let rebound = if bounces { 1.0 - self.player.friction } else { 0.0 };
        self.player.velocity = deflect(self.player.velocity, surface.normal, rebound);
        if !surface.found_floor() {
            return;
        }
        if self.player.velocity.z < self.physics.gravity * self.seconds {
            self.player.ground = surface.hit;
            self.player.velocity.z = 0.0;
        }
        if bounces && self.player.velocity.length() >= REST_SPEED {
            self.shove(self.player.velocity * ((1.0 - surface.fraction) * self.seconds * 0.9));
        } else {
            self.player.ground = surface.hit;
            self.stop();
        }
    }

    /// Moves in a straight line until something is hit.
    fn shove(&mut self, offset: Vec3) -> Trace {
        let trace = self.probe(offset);
        self.player.origin = trace.end;
        if !trace.is_clear() && !trace.all_solid {
            self.world.touch(&trace, self.player.velocity);
        }
        trace
    }
}
