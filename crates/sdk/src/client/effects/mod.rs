//! What weapons and models look and sound like.

mod gunfire;
mod impacts;
mod motes;

use std::cell::Cell;
use std::ops::Range;

use engine_abi::{ATTN_NORM, CHAN_AUTO, CHAN_ITEM, CHAN_WEAPON, PITCH_NORM, VOL_NORM};
use formats::mdl::{FLASH_EVENTS, SOUND_EVENT};
use glam::Vec3;

pub(super) use self::motes::drift;
use super::{Client, View};
use crate::weapon::{Action, ActionKind, EventArgs};

/// What one client is showing of the fighting.
#[derive(Default)]
pub(super) struct Effects {
    gunfire: gunfire::Gunfire,
    motes: motes::Motes,
    dice: Cell<u32>,
    /// Whether there are holes or stains to wipe.
    has_marked: Cell<bool>,
}

impl Effects {
    pub fn forget_map(&self) {
        self.gunfire.clear();
        self.motes.clear();
    }

    /// The engine's own numbers may be shared with a server, whose game must not depend on what is drawn.
    pub fn random(&self, range: Range<f32>) -> f32 {
        self.dice.update(|state| state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        range.start + (range.end - range.start) * (self.dice.get() >> 8) as f32 / (1 << 24) as f32
    }

    fn scatter(&self, reach: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.random(-reach..reach)))
    }
}

impl Client {
    /// Plays a file under `sound/` in the player's own ears. The pitch is in percent.
    pub fn play(&self, path: &str, pitch: u8) {
        let ears = (1..=self.engine.max_players()).find(|&player| self.is_local(player as u8)).unwrap_or(0);
        self.engine.play_sound(ears, Vec3::ZERO, CHAN_AUTO, path, VOL_NORM, 0.0, 0, pitch.max(1).into());
    }

    pub(super) fn weapon_event(&self, player: u8, args: &EventArgs) {
        let arsenal = self.arsenal();
        let Some(action) = Action::from_event(args, &arsenal) else { return };
        let spec = &arsenal[action.weapon];
        if let Some(sound) = spec.effects.get(&action.kind).and_then(|effect| action.pick(&effect.sounds)) {
            // So that a zoom or a reload does not cut a shot short.
            let channel = if action.kind == ActionKind::Fire { CHAN_WEAPON } else { CHAN_ITEM };
            self.play_sound(player.into(), action.origin, channel, sound);
        }
        self.act_with_view_model(player, &action, spec);
        let landings = self.show_impacts(player, &action, spec);
        self.queue_gunfire(player, &action, spec, &landings);
        self.call_game("weapon_acted", |game| game.weapon_acted(self, player, &action));
    }

    /// Adds this frame's effects to the picture, once it is known where the camera and the view model are.
    pub(super) fn show_effects(&self, view: &View) {
        self.show_gunfire(view);
        self.show_motes(view);
    }

    /// A view model's flash goes with its weapon's action instead: engines can miss or repeat an event.
    pub(super) fn animation_event(
        &self,
        event: i32,
        options: &str,
        entity: i32,
        attachments: [Vec3; 4],
        is_view_model: bool,
    ) {
        let flash = FLASH_EVENTS.iter().position(|&flash| flash == event).filter(|_| !is_view_model);
        if event == SOUND_EVENT {
            self.play_sound(entity, attachments[0], CHAN_AUTO, options);
        } else if let Some(attachment) = flash {
            self.engine.muzzle_flash(attachments[attachment], options.parse().unwrap_or(0));
        }
    }

    fn play_sound(&self, entity: i32, at: Vec3, channel: i32, path: &str) {
        self.engine.play_sound(entity, at, channel, path, VOL_NORM, ATTN_NORM, 0, PITCH_NORM);
    }
}
