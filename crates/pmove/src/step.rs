//! The course of one command.

use crate::profile::Rules;
use crate::tracer::Tracer;
use crate::view::{self, Facing};
use crate::water::Immersion;
use crate::{Buttons, Command, Motion, Physics, Player, Role, Trace, World};
use glam::Vec3;

const CORPSE_EYE: f32 = -8.0;

/// Runs one command.
#[inline]
pub fn advance(player: &mut Player, command: Command, physics: &Physics, world: &mut impl World) {
    let mut command = command.sanitised();
    if player.frozen {
        // Servers do this to a frozen player's commands before the game sees them. Clients do not.
        command = Command { view: command.view, ..Command::default() };
    }
    let seconds = f32::from(command.msec) / 1000.0;
    player.run_down_timers(command.msec);
    player.punch = view::fade_punch(player.punch, seconds);
    if player.role == Role::Dead {
        player.eye_height = CORPSE_EYE;
    } else {
        player.angles = view::body_angles(command.view + player.punch, player.velocity, physics);
    }
    Step {
        facing: Facing::new(player.angles),
        rules: physics.profile.rules(),
        max_speed: physics.max_speed,
        tracer: Tracer::default(),
        immersion: None,
        player,
        physics,
        world,
        command,
        seconds,
    }
    .run();
    player.held = command.buttons;
}

/// A command in progress. Each topic adds its methods in its own file.
pub(crate) struct Step<'a, W> {
    pub player: &'a mut Player,
    pub physics: &'a Physics,
    pub rules: &'static Rules,
    pub world: &'a mut W,
    /// Its `wish` shrinks as limits apply.
    pub command: Command,
    pub seconds: f32,
    pub facing: Facing,
    pub max_speed: f32,
    /// The last measurement of the water.
    pub immersion: Option<Immersion>,
    tracer: Tracer,
}

impl<W: World> Step<'_, W> {
    #[inline]
    fn run(&mut self) {
        if matches!(self.player.role, Role::Roaming | Role::Watching) {
            return self.observe();
        }
        self.limit_velocity();
        self.limit_wish();
        if !matches!(self.player.motion, Motion::Noclip | Motion::Still) && !self.get_free() {
            return;
        }
        self.settle();
        let was_wet = self.player.water_level > 0;
        if self.player.ground.is_none() {
            self.player.fall_speed = -self.player.velocity.z;
        }
        let on_foot = self.player.is_alive()
            && !self.player.driving
            && !matches!(self.player.motion, Motion::Noclip | Motion::Still);
        let ladder = if on_foot { self.world.ladder(self.player.hull(), self.player.origin) } else { None };
        self.duck();
        self.pace();
        match ladder {
            Some(ladder) => self.climb(ladder),
            None if on_foot => self.player.motion = Motion::Walk,
            None => {}
        }

        match self.player.motion {
            Motion::Still => {}
            Motion::Noclip => self.noclip(),
            Motion::Toss | Motion::Bounce => self.tumble(),
            Motion::Fly => self.float(),
            Motion::Walk if self.player.water_jump_timer != 0.0 => self.continue_water_jump(),
            Motion::Walk => {
                if self.player.is_swimming() {
                    self.swim();
                } else {
                    self.walk_or_fall(ladder.is_some());
                }
                if was_wet != (self.player.water_level > 0) {
                    self.splash();
                }
            }
        }
    }

    fn limit_wish(&mut self) {
        if self.player.max_speed != 0.0 && self.player.max_speed < self.max_speed {
            self.max_speed = self.player.max_speed;
        }
        if self.rules.use_slows && self.player.ground.is_some() && self.holds(Buttons::USE) {
            self.max_speed /= 3.0;
        }
        let asked = self.command.wish.length();
        if !self.player.is_alive() || self.player.driving || self.max_speed <= 0.0 {
            self.command.wish = Vec3::ZERO;
        } else if asked > self.max_speed {
            self.command.wish *= self.max_speed / asked;
        }
    }

    /// Half of gravity acts before the move and half after, which makes a jump's arc exact.
    fn walk_or_fall(&mut self, leaving_ladder: bool) {
        self.fall_for(self.seconds / 2.0);
        self.absorb_lift();
        if self.presses(Buttons::JUMP) && !leaving_ladder {
            self.jump();
        }
        if self.player.ground.is_some() {
            self.walk();
        } else {
            self.glide();
        }
        self.settle();
        self.player.velocity -= self.player.base_velocity;
        if !self.player.is_swimming() {
            self.fall_for(self.seconds / 2.0);
        }
        self.limit_velocity();
        if self.player.ground.is_some() {
            self.land();
        }
    }

    #[inline]
    pub fn holds(&self, buttons: Buttons) -> bool {
        self.command.buttons.intersects(buttons)
    }

    /// Whether the button went down with this command.
    #[inline]
    pub fn presses(&self, button: Buttons) -> bool {
        self.holds(button) && !self.player.held.intersects(button)
    }

    /// Sweeps the player's hull between any two points.
    #[inline]
    pub fn trace(&mut self, from: Vec3, to: Vec3) -> Trace {
        self.tracer.trace(self.world, self.player.hull(), from, to)
    }

    /// Sweeps the player's hull from where it is, without moving it.
    #[inline]
    pub fn probe(&mut self, offset: Vec3) -> Trace {
        self.trace(self.player.origin, self.player.origin + offset)
    }

    /// Keeps each axis within the server's limit, and forgets any that is not a number.
    #[inline]
    pub fn limit_velocity(&mut self) {
        let (velocity, limit) = (&mut self.player.velocity, self.physics.max_velocity);
        if !velocity.abs().cmple(Vec3::splat(limit)).all() {
            *velocity = velocity.map(|axis| if axis.is_nan() { 0.0 } else { axis.min(limit).max(-limit) });
        }
    }

    /// Splits a wanted velocity into a direction and a speed within the player's limit.
    #[inline]
    pub fn aim(&self, wanted: Vec3) -> (Vec3, f32) {
        let speed = wanted.length();
        if speed > 0.0 {
            (wanted * speed.recip(), if speed < self.max_speed { speed } else { self.max_speed })
        } else {
            (Vec3::ZERO, 0.0)
        }
    }

    /// Adds up to `gain` along `direction`, stopping when the speed along it reaches `goal`.
    #[inline]
    pub fn accelerate(&mut self, direction: Vec3, goal: f32, gain: f32) {
        let missing = goal - self.player.velocity.dot(direction);
        if missing > 0.0 {
            self.player.velocity += direction * if gain < missing { gain } else { missing };
        }
    }
}
