//! What weapons and models look and sound like.

use engine_abi::{
    ATTN_NORM, CHAN_AUTO, CHAN_WEAPON, PITCH_NORM, PM_HULL_POINT, PM_NORMAL, SOLID_BSP, VOL_NORM, pmtrace_t,
};
use glam::Vec3;

use super::Client;
use crate::weapon::{Action, ActionKind, EventArgs, Spec};

const IDLE_SEQUENCE: &str = "idle";
const BULLET_HOLES: [&str; 5] = ["{shot1", "{shot2", "{shot3", "{shot4", "{shot5"];
/// A dark red of the engine's palette.
const BLOOD_COLOR: i32 = 70;
const BLOOD_DROPS: i32 = 12;

/// The animation events that models ask of a client.
const SOUND_EVENT: i32 = 5004;
const MUZZLE_FLASH_EVENTS: [i32; 4] = [5001, 5011, 5021, 5031];

impl Client {
    pub(super) fn weapon_event(&self, player: u8, args: &EventArgs) {
        let Some(action) = Action::from_event(args, self.arsenal()) else { return };
        let spec = &self.arsenal()[action.weapon];
        if let Some(effect) = spec.effects.get(&action.kind) {
            if let Some(sound) = action.pick(&effect.sounds) {
                self.play_sound(player.into(), action.origin, CHAN_WEAPON, sound);
            }
            if let Some(sequence) = action.pick(&effect.sequences).filter(|_| self.is_local(player)) {
                self.animate_view_model(spec, sequence);
            }
        }
        if let (ActionKind::Fire, Some(gun)) = (action.kind, &spec.gun) {
            self.show_impact(player, &action, gun.range);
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

    fn show_impact(&self, shooter: u8, action: &Action, range: f32) {
        let (engine, direction) = (&self.engine, action.direction());
        let mut trace = pmtrace_t { fraction: 1.0, ..pmtrace_t::default() };
        engine.predict_players(0, 1);
        engine.push_physents();
        engine.make_players_solid(i32::from(shooter) - 1);
        engine.set_trace_hull(PM_HULL_POINT);
        engine.trace(action.origin, action.origin + direction * range, PM_NORMAL, -1, &mut trace);
        let hit = (trace.fraction < 1.0).then(|| engine.physent(trace.ent)).flatten();
        engine.pop_physents();

        let (Some(hit), at) = (hit, Vec3::from(trace.endpos)) else { return };
        if (1..=engine.max_players()).contains(&hit.info) {
            engine.particle_puff(at, -direction, BLOOD_COLOR, BLOOD_DROPS);
        } else if let Some(hole) =
            action.pick(&BULLET_HOLES).filter(|_| hit.solid == SOLID_BSP || hit.info == 0)
        {
            engine.impact_particles(at);
            engine.shoot_decal(engine.decal_texture(engine.decal_named(hole)), hit.info, 0, at, 0);
        }
    }
}
