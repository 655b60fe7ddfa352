//! Moving through walls: noclip and observers.

use crate::step::Step;
use crate::{Contents, Role, World};

const ROAMING_FRICTION: f32 = 1.5;

impl<W: World> Step<'_, W> {
    pub fn noclip(&mut self) {
        self.player.origin += self.facing.free(self.command.wish) * self.seconds;
        self.stop();
    }

    /// An observer has no body: nothing is touched, heard or traced.
    pub fn observe(&mut self) {
        self.player.ground = None;
        self.player.fall_speed = 0.0;
        self.player.water_level = 0;
        self.player.water = Contents::EMPTY;
        if self.player.role == Role::Roaming { self.roam() } else { self.stop() }
    }

    fn roam(&mut self) {
        let speed = self.player.velocity.length();
        let loss =
            speed.max(self.physics.stop_speed) * self.physics.friction * ROAMING_FRICTION * self.seconds;
        self.player.velocity *= if speed > loss { 1.0 - loss / speed } else { 0.0 };

        self.max_speed = self.physics.spectator_max_speed;
        let (direction, speed) = self.aim(self.facing.free(self.command.wish));
        self.accelerate(direction, speed, self.physics.accelerate * self.seconds * speed);
        self.limit_velocity();
        self.player.origin += self.player.velocity * self.seconds;
    }
}
