//! What weapons and models look and sound like.

use engine_abi::{ATTN_NORM, CHAN_AUTO, CHAN_ITEM, CHAN_WEAPON, PITCH_NORM, VOL_NORM};
use glam::Vec3;

use super::Client;
use crate::weapon::{Action, ActionKind, EventArgs, Spec};

const IDLE_SEQUENCE: &str = "idle";

/// The animation events that models ask of a client.
const SOUND_EVENT: i32 = 5004;
const MUZZLE_FLASH_EVENTS: [i32; 4] = [5001, 5011, 5021, 5031];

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
        if let Some(effect) = spec.effects.get(&action.kind) {
            if let Some(sound) = action.pick(&effect.sounds) {
                // So that a zoom or a reload does not cut a shot short.
                let channel = if action.kind == ActionKind::Fire { CHAN_WEAPON } else { CHAN_ITEM };
                self.play_sound(player.into(), action.origin, channel, sound);
            }
            if let Some(sequence) = action.pick(&effect.sequences).filter(|_| self.is_local(player)) {
                self.animate_view_model(spec, sequence);
                self.idle_at.set(self.idle_at.get().filter(|_| !effect.hold));
            }
        }
        if let (ActionKind::Fire, Some(gun)) = (action.kind, &spec.gun) {
            self.show_impacts(player, &action, gun);
        }
        self.call_game("weapon_acted", |game| game.weapon_acted(self, player, &action));
    }

    /// Returns the view model to rest once its sequence has played out.
    pub(super) fn settle_view_model(&self) {
        if self.idle_at.get().is_some_and(|end| self.time() >= end) {
            if let Some(weapon) = self.local_player().inventory.active() {
                self.animate_view_model(&self.arsenal()[weapon.id()], IDLE_SEQUENCE);
            }
            self.idle_at.set(None);
        }
    }

    pub(super) fn animation_event(&self, event: i32, options: &str, entity: i32, attachments: [Vec3; 4]) {
        if event == SOUND_EVENT {
            self.play_sound(entity, attachments[0], CHAN_AUTO, options);
        } else if let Some(attachment) = MUZZLE_FLASH_EVENTS.iter().position(|&flash| flash == event) {
            self.engine.muzzle_flash(attachments[attachment], options.parse().unwrap_or(0));
        }
    }

    fn play_sound(&self, entity: i32, at: Vec3, channel: i32, path: &str) {
        self.engine.play_sound(entity, at, channel, path, VOL_NORM, ATTN_NORM, 0, PITCH_NORM);
    }

    fn animate_view_model(&self, spec: &Spec, name: &str) {
        if let Some(sequence) = self.model(&spec.models.view).and_then(|model| model.sequence(name)) {
            self.engine.animate_view_model(sequence.index.into(), 0);
            self.idle_at.set(Some(self.time() + sequence.seconds));
        }
    }
}
