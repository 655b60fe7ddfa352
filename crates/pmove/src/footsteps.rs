//! When footsteps fall, and how they sound.
//!
//! The timer and the foot depend only on the body and the water. The material and the choice of sample
//! are looked up after them, and only when someone listens, so a replayed command keeps the rhythm.

use crate::profile::Gait;
use crate::sound::{GROAN, Tread};
use crate::step::Step;
use crate::{Channel, Contents, Motion, Sound, World};

/// Up to this speed a [`Gait::SilentWalk`] makes no steps.
const SNEAK_SPEED: f32 = 150.0;
/// Up to this speed a [`Gait::Paced`] is not heard in multiplayer.
const SPRINT_SPEED: f32 = 220.0;
/// A faster landing hurts.
const SAFE_FALL_SPEED: f32 = 580.0;
const RUN: Stride = Stride { msec: 300, volume: 0.5, tread: None };
const WALK: Stride = Stride { msec: 400, volume: 0.2, tread: None };
const CLIMB: Stride = Stride { msec: 350, volume: 0.35, tread: Some(Tread::Ladder) };
const WADE: Stride = Stride { msec: 600, volume: 0.65, tread: Some(Tread::Wade) };
/// Added to each stride when ducked or climbing.
const CAREFUL_MSEC: i32 = 100;
const DUCKED_VOLUME: f32 = 0.35;

#[derive(Clone, Copy)]
struct Stride {
    msec: i32,
    volume: f32,
    /// What is heard, if not the ground.
    tread: Option<Tread>,
}

impl<W: World> Step<'_, W> {
    /// Takes a step if one is due.
    #[inline]
    pub fn pace(&mut self) {
        if self.player.step_timer > 0 || self.player.frozen || !self.player.is_alive() {
            return;
        }
        let speed = self.player.velocity.length();
        if self.rules.gait == Gait::SilentWalk && speed <= SNEAK_SPEED {
            self.player.step_timer = WALK.msec;
        } else if speed > 0.0 && (self.is_climbing() || self.player.ground.is_some()) {
            let stride = self.stride(speed);
            let careful = self.player.ducked || self.is_climbing();
            self.player.step_timer = stride.msec + if careful { CAREFUL_MSEC } else { 0 };
            self.footfall(stride.tread, stride.volume, if self.player.ducked { DUCKED_VOLUME } else { 1.0 });
        }
    }

    fn is_climbing(&self) -> bool {
        self.player.motion == Motion::Fly
    }

    fn stride(&mut self, speed: f32) -> Stride {
        if self.is_climbing() {
            return CLIMB;
        }
        let run_speed = if self.player.ducked { 80.0 } else { 210.0 };
        let dry = if self.rules.gait == Gait::Paced && speed < run_speed { WALK } else { RUN };
        let knee = self.player.above_feet(0.4 * self.player.hull().half_size().z);
        if self.player.water != Contents::WATER {
            dry
        } else if self.world.contents(knee) == Contents::WATER {
            WADE
        } else {
            Stride { tread: Some(Tread::Slosh), ..dry }
        }
    }

    /// Standing up takes back the slowness of a ducked stride.
    pub fn quicken_pace(&mut self) {
        if self.rules.gait == Gait::SilentWalk {
            self.player.step_timer = (self.player.step_timer - CAREFUL_MSEC).max(0);
        }
    }

    pub fn sound_take_off(&mut self) {
        if self.rules.gait == Gait::Paced || self.player.velocity.length() >= SNEAK_SPEED {
            self.footfall(None, 1.0, 1.0);
        }
    }

    pub fn sound_landing(&mut self, speed: f32) {
        let volume = if self.player.water_level > 0 {
            0.5
        } else if speed <= SAFE_FALL_SPEED {
            0.85
        } else {
            if self.rules.groans_on_landing && self.world.is_audible() {
                self.world.play(Sound { path: GROAN, channel: Channel::Voice, volume: 1.0 });
            }
            1.0
        };
        self.player.step_timer = RUN.msec;
        self.footfall(None, volume, 1.0);
    }

    /// Entering or leaving water, or a stroke in it.
    pub fn splash(&mut self) {
        if self.world.is_audible() {
            let path = Tread::Wade.sample(self.world.pick(4));
            self.world.play(Sound { path, channel: Channel::Body, volume: 1.0 });
        }
    }

    fn footfall(&mut self, tread: Option<Tread>, volume: f32, muffling: f32) {
        self.player.left_foot = !self.player.left_foot;
        if !self.world.is_audible() || self.is_hushed() {
            return;
        }
        let tread = match (tread, self.player.ground) {
            (Some(tread), _) => tread,
            (None, Some(ground)) => Tread::on(self.world.material(ground, self.player.origin)),
            (None, None) => Tread::Concrete,
        };
        let path = tread.sample(2 * self.world.pick(2) + usize::from(self.player.left_foot));
        let volume = (volume + tread.extra_volume()).min(1.0) * muffling;
        self.world.play(Sound { path, channel: Channel::Body, volume });
    }

    fn is_hushed(&self) -> bool {
        let too_slow = self.rules.gait == Gait::Paced
            && !self.is_climbing()
            && self.player.velocity.truncate().length() <= SPRINT_SPEED;
        self.physics.multiplayer && (too_slow || !self.physics.footsteps)
    }
}
