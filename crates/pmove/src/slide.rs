//! Moving along whatever is in the way.

use crate::step::Step;
use crate::{Motion, Trace, World};
use glam::Vec3;

/// The most surfaces that one move is turned by.
const MAX_BUMPS: usize = 4;

/// `velocity` without its part into a surface. A `rebound` above zero turns some of that part back.
#[inline]
pub(crate) fn deflect(velocity: Vec3, normal: Vec3, rebound: f32) -> Vec3 {
    let along = velocity - normal * (velocity.dot(normal) * (1.0 + rebound));
    along.map(|axis| if axis.abs() < 0.1 { 0.0 } else { axis })
}

/// A velocity that enters none of the surfaces that touch the player at once.
fn escape(velocity: Vec3, normals: &[Vec3]) -> Option<Vec3> {
    let mut turned = velocity;
    for (index, &normal) in normals.iter().enumerate() {
        turned = deflect(velocity, normal, 0.0);
        if normals.iter().enumerate().all(|(other, &wall)| other == index || turned.dot(wall) >= 0.0) {
            return Some(turned);
        }
    }
    let &[first, second] = normals else { return None };
    // Not of unit length, so a sharp crease brakes as it does in the stock games.
    let crease = first.cross(second);
    Some(crease * crease.dot(turned))
}

impl<W: World> Step<'_, W> {
    /// Moves at the player's velocity for the length of the command.
    pub fn slide(&mut self) {
        let intended = self.player.velocity;
        let mut arriving = intended;
        let mut seconds = self.seconds;
        let mut normals = [Vec3::ZERO; MAX_BUMPS];
        let mut touching = 0;
        let mut moved = false;

        for _ in 0..MAX_BUMPS {
            if self.player.velocity == Vec3::ZERO {
                return;
            }
            let trace = self.probe(self.player.velocity * seconds);
            if trace.all_solid {
                return self.stop();
            }
            if trace.fraction > 0.0 {
                self.player.origin = trace.end;
                (arriving, touching, moved) = (self.player.velocity, 0, true);
            }
            if trace.is_clear() {
                return;
            }
            self.world.touch(&trace, self.player.velocity);
            seconds -= seconds * trace.fraction;
            normals[touching] = trace.normal;
            touching += 1;

            if touching == 1 && self.glances() {
                arriving = deflect(arriving, trace.normal, self.rebound(&trace));
                self.player.velocity = arriving;
                continue;
            }
            // Turning back against the intended direction would shake the player in a corner.
            match escape(arriving, &normals[..touching]) {
                Some(velocity) if velocity.dot(intended) > 0.0 => self.player.velocity = velocity,
                _ => return self.stop(),
            }
        }
        if !moved {
            self.stop();
        }
    }

    /// Whether the player has too little grip to be stopped by a single surface.
    fn glances(&self) -> bool {
        self.player.motion == Motion::Walk && (self.player.ground.is_none() || self.player.friction != 1.0)
    }

    fn rebound(&self, surface: &Trace) -> f32 {
        if surface.found_floor() { 0.0 } else { self.physics.bounce * (1.0 - self.player.friction) }
    }

    #[inline]
    pub fn stop(&mut self) {
        self.player.velocity = Vec3::ZERO;
    }
}
