//! Depth, swimming, and the leap onto a bank.

use crate::step::Step;
use crate::{Buttons, Contents, Hull, World};
use glam::Vec3;

const CURRENT_PER_LEVEL: f32 = 50.0;
const SINK_SPEED: f32 = 60.0;
/// The share of their speed that a swimmer keeps.
const SWIM_SPEED: f32 = 0.8;
const MSEC_PER_STROKE: f32 = 1000.0;
/// A bank is looked for this far ahead, at this height above the waist.
const BANK_REACH: f32 = 24.0;
const BANK_HEIGHT: f32 = 8.0;
/// Someone sinking faster has only just jumped in, and is not thrown out again.
const DIVE_SPEED: f32 = 180.0;
const LEAP_RISE: f32 = 225.0;
const LEAP_PUSH: f32 = 50.0;
const LEAP_MSEC: f32 = 2000.0;
/// The engine keeps the leap's timer in `teleport_time`, where a game may leave any clock reading.
const LONGEST_LEAP_MSEC: f32 = 10_000.0;

/// How deep in what a body was.
#[derive(Clone, Copy)]
pub(crate) struct Immersion {
    /// The origin, the hull and the eye height.
    pose: (Vec3, Hull, f32),
    level: u8,
    liquid: Contents,
}

impl<W: World> Step<'_, W> {
    /// Updates the depth. As in the stock games, a current pushes once for each measurement.
    pub fn measure_water(&mut self) {
        let pose = (self.player.origin, self.player.hull(), self.player.eye_height);
        let Immersion { level, liquid, .. } = match self.immersion {
            Some(known) if known.pose == pose => known,
            _ => {
                let (level, liquid) = self.sample_water();
                *self.immersion.insert(Immersion { pose, level, liquid })
            }
        };
        self.player.water_level = level;
        self.player.water = liquid;
        if let Some(flow) = liquid.current() {
            self.player.water = Contents::WATER;
            self.player.base_velocity += flow * CURRENT_PER_LEVEL * f32::from(level);
        }
    }

    #[inline]
    fn sample_water(&mut self) -> (u8, Contents) {
        let liquid = self.world.contents(self.player.above_feet(1.0));
        if !liquid.is_liquid() {
            return (0, Contents::EMPTY);
        }
        let waist = self.player.origin;
        let higher = [waist, waist.with_z(waist.z + self.player.eye_height)];
        (1 + higher.into_iter().take_while(|&at| self.world.contents(at).is_liquid()).count() as u8, liquid)
    }

    pub fn swim(&mut self) {
        let leaping = self.player.water_level == 2 && self.start_water_jump();
        if self.holds(Buttons::JUMP) && self.player.is_alive() {
            if leaping {
                self.player.water_jump_timer -= f32::from(self.command.msec);
            } else {
                self.stroke_upward();
            }
        }

        let wanted = match self.command.wish {
            Vec3::ZERO => Vec3::new(0.0, 0.0, -SINK_SPEED),
            wish => self.facing.free(wish),
        };
        let (direction, speed) = self.aim(wanted);
        let speed = speed * SWIM_SPEED;
        let grip = self.seconds * self.player.friction;
        self.player.velocity += self.player.base_velocity;
        self.player.velocity *= (1.0 - self.physics.friction * grip).max(0.0);
        if speed >= 0.1 {
            let missing = (speed - self.player.velocity.length()).max(0.0);
            self.player.velocity += direction * missing.min(self.physics.accelerate * speed * grip);
            self.swim_over_steps();
        }
        self.player.velocity -= self.player.base_velocity;
        self.settle();
    }

    /// Comes down on the destination from above, which climbs stairs and slopes under water.
    fn swim_over_steps(&mut self) {
        let goal = self.player.origin + self.player.velocity * self.seconds;
        let descent = self.trace(goal.with_z(goal.z + (self.physics.step_size + 1.0)), goal);
        if descent.is_embedded() {
            self.slide();
        } else {
            self.player.origin = descent.end;
        }
    }

    fn stroke_upward(&mut self) {
        self.player.ground = None;
        self.player.velocity.z = match self.player.water {
            Contents::WATER => 100.0,
            Contents::SLIME => 80.0,
            _ => 50.0,
        };
        if self.player.swim_timer <= 0.0 {
            self.player.swim_timer = MSEC_PER_STROKE;
            self.splash();
        }
    }

    /// Leaps if there is a wall ahead at the waist and none at the top of the head.
    fn start_water_jump(&mut self) -> bool {
        let (origin, velocity) = (self.player.origin, self.player.velocity);
        if velocity.z < -DIVE_SPEED || velocity.truncate().dot(self.facing.ahead) < 0.0 {
            return false;
        }
        let reach = self.facing.ahead.extend(0.0) * BANK_REACH;
        let mut look_ahead = |height: f32| {
            let from = origin.with_z(origin.z + height);
            self.world.trace(Hull::Point, from, from + reach)
        };
        let bank = look_ahead(BANK_HEIGHT);
        if bank.is_clear() || bank.normal.z.abs() >= 0.1 {
            return false;
        }
        let low_enough = look_ahead(self.player.hull().half_size().z).is_clear();
        self.player.water_jump_push = bank.normal.truncate() * -LEAP_PUSH;
        if low_enough {
            self.player.water_jumping = true;
            self.player.water_jump_timer = LEAP_MSEC;
            self.player.velocity.z = LEAP_RISE;
        }
        low_enough
    }

    /// The leap is weightless and cannot be steered.
    pub fn continue_water_jump(&mut self) {
        let player = &mut *self.player;
        player.water_jump_timer =
            player.water_jump_timer.min(LONGEST_LEAP_MSEC) - f32::from(self.command.msec);
        if player.water_jump_timer < 0.0 || player.water_level == 0 {
            player.water_jump_timer = 0.0;
            player.water_jumping = false;
        }
        player.velocity = player.water_jump_push.extend(player.velocity.z);
        self.slide();
        self.measure_water();
    }
}
