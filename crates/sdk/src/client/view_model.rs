//! The weapon in front of the camera.
//!
//! Actions start its sequences. Each frame it is then checked against the state of the hands, predicted or
//! watched, so that it is right even when the action came before this client was looking, or never came.

use std::cell::Cell;

use glam::Vec3;

use super::{Client, Pose};
use crate::studio::cache::RawModel;
use crate::weapon::{Action, ActionKind, Holding, Spec, WeaponId};

const IDLE_SEQUENCES: [&str; 2] = ["idle", "0"];
/// A reload that stops with more of its sequence left than this was called off.
const LONGEST_TAIL: f32 = 0.4;

crate::cvars! {
    /// Whether you see your weapon in your right hand.
    client static RIGHT_HANDED: bool = ("cl_righthand", "1");
}

#[derive(Clone, Copy)]
struct Playing {
    /// The player who is watched, if it is not the local one's.
    holder: Option<u8>,
    weapon: WeaponId,
    /// None at rest.
    kind: Option<ActionKind>,
    model: RawModel,
    sequence: u8,
    started: f32,
    /// When it goes back to rest.
    ends: Option<f32>,
    /// The state showed it first, and its action may yet come.
    awaits_action: bool,
}

#[derive(Default)]
pub(super) struct ViewModel {
    playing: Cell<Option<Playing>>,
    /// The chore of the last frame.
    chore: Cell<Option<ActionKind>>,
}

impl ViewModel {
    pub fn clear(&self) {
        self.playing.take();
        self.chore.take();
    }
}

impl Client {
    pub(super) fn act_with_view_model(&self, player: u8, action: &Action, spec: &Spec) {
        if self.eyes_borrowed().map_or(!self.is_local(player), |watched| watched != player) {
            return;
        }
        let playing = &self.view_model.playing;
        let is_this =
            |it: &Playing| it.awaits_action && (it.weapon, it.kind) == (action.weapon, Some(action.kind));
        if let Some(begun) = playing.get().filter(is_this) {
            playing.set(Some(Playing { awaits_action: false, ..begun }));
        } else if let Some(effect) = spec.effects.get(&action.kind)
            && let Some(name) = action.pick(&effect.sequences)
            && let Some(begun) = self.begin(action.weapon, name, 0.0)
        {
            let ends = begun.ends.filter(|_| !effect.hold);
            playing.set(Some(Playing { kind: Some(action.kind), ends, ..begun }));
        }
    }

    /// Whether it was made for the other hand than the one in which it is seen.
    pub(crate) fn is_view_model_mirrored(&self) -> bool {
        let is_left = |playing: Playing| {
            self.arsenal()
                .numbered(playing.weapon.number().into())
                .map(|id| self.arsenal()[id].models.left_handed)
        };
        self.view_model.playing.get().and_then(is_left) == Some(RIGHT_HANDED.get(self))
    }

    /// Multiplies a place in the view model's own space, to give the place where it is seen.
    pub(super) fn view_model_mirror(&self) -> Vec3 {
        if self.is_view_model_mirrored() { Vec3::new(1.0, -1.0, 1.0) } else { Vec3::ONE }
    }

    /// 1 if the weapon is seen in the right hand, and -1 if in the left.
    pub(super) fn handedness(&self) -> f32 {
        if RIGHT_HANDED.get(self) { 1.0 } else { -1.0 }
    }

    /// Places it for this frame, or hides it.
    pub(super) fn show_view_model(&self, pose: Option<Pose>) {
        let playing = self.holding_in_view().and_then(|holding| self.follow(holding));
        self.view_model.playing.set(playing);
        self.engine.view_model(|entity| {
            let Some(pose) = pose else { return entity.model = std::ptr::null_mut() };
            // A model's pitch has the opposite sign, and renderers differ in which copy they read.
            let (origin, angles) =
                (pose.origin.into(), [-pose.angles.pitch, pose.angles.yaw, pose.angles.roll]);
            (entity.origin, entity.curstate.origin, entity.latched.prevorigin) = (origin, origin, origin);
            (entity.angles, entity.curstate.angles, entity.latched.prevangles) = (angles, angles, angles);
            if let Some(Playing { model, sequence, started, .. }) = playing {
                // The engine's choice can be a packet ahead of the hands.
                entity.model = model.0;
                (entity.curstate.sequence, entity.curstate.animtime) = (sequence.into(), started);
            }
        });
    }

    fn holding_in_view(&self) -> Option<Holding> {
        let local = self.local_player();
        if self.eyes_borrowed().is_some() {
            local.watched_holding
        } else {
            local.inventory.holding(&self.arsenal())
        }
    }

    /// What should be playing, given what is.
    fn follow(&self, Holding { weapon, chore, chore_ms }: Holding) -> Option<Playing> {
        let (now, holder) = (self.real_time(), self.eyes_borrowed());
        let playing = self.view_model.playing.get().filter(|it| (it.holder, it.weapon) == (holder, weapon));
        let chore_changed = self.view_model.chore.replace(chore) != chore;
        let is_unshown = playing.is_none_or(|it| chore_changed && it.kind != chore);
        let catch_up = |kind: ActionKind| {
            let arsenal = self.arsenal();
            let name = arsenal[weapon].effects.get(&kind)?.sequences.first()?;
            let begun = self.begin(weapon, name, f32::from(chore_ms) / 1000.0)?;
            Some(Playing { kind: chore, awaits_action: true, ..begun })
        };
        let goes_on = |it: &Playing| {
            let is_called_off = chore_changed && chore.is_none() && it.kind == Some(ActionKind::Reload);
            it.ends.is_none_or(|ends| now < ends && !(is_called_off && ends - now > LONGEST_TAIL))
        };
        let rest = || {
            let arsenal = self.arsenal();
            let mut names = arsenal[weapon].models.idle.as_deref().into_iter().chain(IDLE_SEQUENCES);
            Some(Playing { ends: None, ..names.find_map(|name| self.begin(weapon, name, 0.0))? })
        };
        chore.filter(|_| is_unshown).and_then(catch_up).or(playing.filter(goes_on)).or_else(rest)
    }

    /// Starts a sequence, as if `seconds` ago. GoldSrc keeps its own clock, and starts it now.
    fn begin(&self, weapon: WeaponId, name: &str, seconds: f32) -> Option<Playing> {
        let path = &self.arsenal()[weapon].models.view;
        let sequence = self.model(path)?.sequence(name)?;
        self.engine.animate_view_model(sequence.index.into(), 0);
        let started = self.real_time() - seconds;
        Some(Playing {
            holder: self.eyes_borrowed(),
            weapon,
            kind: None,
            model: RawModel(self.engine.raw_model(path, &mut 0)),
            sequence: sequence.index,
            started,
            ends: Some(started + sequence.seconds),
            awaits_action: false,
        })
    }
}
