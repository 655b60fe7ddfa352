//! Pausing the game. An engine's own pause would also stop the messages and the flying that an editor needs.

use engine_abi::entvars_t;
use glam::Vec3;

use super::{Edict, Player, World};
use crate::pause::Pause;

/// Engines take a gravity of 0 for 1.
const NO_GRAVITY: f32 = 1e-9;
/// That much gravity still gives some speed.
const LEAST_SPEED: f32 = 0.01;

pub(super) type PauseTold = Option<Pause>;

/// What an entity was doing when it was stopped.
#[derive(Clone, Copy, Default)]
pub(super) struct Suspended {
    pub think_in: Option<f32>,
    velocity: Option<[f32; 3]>,
    spin: Option<[f32; 3]>,
    gravity: Option<f32>,
    frame_rate: Option<f32>,
}

impl Suspended {
    fn take_from(&mut self, vars: &mut entvars_t, clock: f32, is_player: bool) {
        let take = |speed: &mut [f32; 3]| {
            Some(std::mem::take(speed)).filter(|&it| Vec3::from(it).length() > LEAST_SPEED)
        };
        self.think_in = Some(std::mem::take(&mut vars.nextthink))
            .filter(|&due| due > 0.0)
            .map(|due| due - clock)
            .or(self.think_in);
        self.frame_rate =
            Some(std::mem::take(&mut vars.framerate)).filter(|&rate| rate != 0.0).or(self.frame_rate);
        // A player is moved only by their commands.
        if !is_player {
            self.velocity = take(&mut vars.velocity).or(self.velocity);
            self.spin = take(&mut vars.avelocity).or(self.spin);
            self.gravity = Some(std::mem::replace(&mut vars.gravity, NO_GRAVITY))
                .filter(|&it| it != NO_GRAVITY)
                .or(self.gravity);
        }
    }

    fn give_back(self, edict: Edict) {
        edict.write(|vars| {
            vars.velocity = self.velocity.unwrap_or(vars.velocity);
            vars.avelocity = self.spin.unwrap_or(vars.avelocity);
            vars.gravity = self.gravity.unwrap_or(vars.gravity);
            vars.framerate = self.frame_rate.unwrap_or(vars.framerate);
        });
        self.think_in.inspect(|&seconds| edict.think_in(seconds));
    }
}

impl World {
    /// Stops the game, or lets it go on. A new map is never paused.
    ///
    /// Meanwhile [`time`](Self::time) stands still on both sides, nothing thinks, moves or touches, and
    /// [`Game::frame`](super::Game::frame) is not called. Commands still run, and observers still fly.
    pub fn set_paused(&self, is_on: bool) {
        let (pause, now) = (self.pause.get(), self.time());
        if pause.is_on == is_on || !self.is_active() {
            return;
        }
        if !is_on {
            // For whatever has been set going since the last frame.
            self.hold_entities();
            self.edicts().for_each(|edict| {
                edict.slot(|slot| std::mem::take(&mut slot.suspended)).unwrap_or_default().give_back(edict)
            });
        }
        self.pause.set(Pause { is_on, since: now, lost: self.real_time() - now });
        self.send_to_proxies(&self.pause.get());
    }

    /// Whether the game [is paused](Self::set_paused).
    pub fn is_paused(&self) -> bool {
        self.pause.get().is_on
    }

    /// Runs in each frame of a pause, before the engine's physics.
    pub(super) fn hold_entities(&self) {
        for edict in self.edicts() {
            let (clock, is_player) = (edict.clock(), edict.as_player().is_some());
            let mut suspended = edict.slot(|slot| slot.suspended).unwrap_or_default();
            edict.write(|vars| suspended.take_from(vars, clock, is_player));
            edict.slot(|slot| slot.suspended = suspended);
        }
    }
}

impl Player<'_> {
    #[inline]
    pub(super) fn is_held_by_pause(self) -> bool {
        self.world.is_paused() && self.world.pause.get().holds(self.read(|vars| vars.iuser1))
    }

    pub(super) fn feed_pause(self) {
        let pause = self.world.pause.get();
        if self.feed(|feed| feed.pause.replace(pause)) != Some(pause) {
            self.send(&pause);
        }
    }
}
