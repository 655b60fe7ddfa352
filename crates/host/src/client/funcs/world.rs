//! Entities, players, models, traces and sounds.

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::rc::Rc;

use engine_abi::*;
use glam::Vec3;

use super::stubs::inert;
use crate::callback::{Bytes, Out, OutVec3, Raw, Text, callbacks};
use crate::client::ClientEngine;
use crate::collision::Model;
use crate::outgoing::Sound;
use crate::{angles, cstr, info};

pub(super) fn fill(table: &mut cl_enginefunc_t, shared: &playermove_t) {
    (table.PM_PointContents, table.PM_TraceLine) = (shared.PM_PointContents, shared.PM_TraceLine);
    inert!(table; IsSpectateOnly pfnPrimeMusicStream COM_GetApproxWavePlayLength);
    fill_entities(table);
    fill_players(table);
    callbacks! { table, ClientEngine;
        fn GetViewAngles(engine, angles: OutVec3) { angles.put(engine.view_angles.get()) }
        fn SetViewAngles(engine, angles: Vec3) { engine.view_angles.set(angles) }
        fn pfnAngleVectors(_, angles: Vec3, forward: OutVec3, right: OutVec3, up: OutVec3) {
            [forward, right, up].iter().zip(angles::vectors(angles)).for_each(|(out, vector)| out.put(vector));
        }
        fn GetClientTime(engine) -> f32 { engine.time.get() as f32 }
        fn hudGetClientOldTime(engine) -> f32 { (engine.time.get() - engine.frame_seconds()) as f32 }
        fn hudGetServerGravityValue(engine) -> f32 { engine.services.playermove.movevars.get().gravity }
        fn pfnGetLevelName(engine) -> *const c_char {
            engine.lend_text(engine.level().and_then(|level| Some(level.model(1)?.name.clone())).unwrap_or_default())
        }
        fn PM_WaterEntity(engine, at: Vec3) -> c_int { engine.services.playermove.volume_at(at).map_or(-1, |volume| volume.info) }

        fn pfnPlaySoundByName(engine, path: Text, volume: f32) { engine.play_local_sound(&path, volume, PITCH_NORM) }
        fn pfnPlaySoundByNameAtPitch(engine, path: Text, volume: f32, pitch: c_int) { engine.play_local_sound(&path, volume, pitch) }
        fn pfnPlaySoundByIndex(engine, index: c_int, volume: f32) {
            if let Some(path) = engine.level().and_then(|level| level.sounds.get(index as usize).cloned()) {
                engine.play_local_sound(&path, volume, PITCH_NORM);
            }
        }
        fn pfnPlaySoundByNameAtLocation(engine, path: Text, volume: f32, origin: Vec3) {
            let path = path.into_owned();
            engine.play_sound(Sound { path, origin, volume, attenuation: ATTN_NORM, pitch: PITCH_NORM, ..Sound::default() });
        }
    }
    table.pfnPlaySoundVoiceByName = table.pfnPlaySoundByNameAtPitch;
}

fn fill_entities(table: &mut cl_enginefunc_t) {
    callbacks! { table, ClientEngine;
        fn GetLocalPlayer(engine) -> *mut cl_entity_t { engine.entity_pointer(engine.player.get()) }
        fn GetEntityByIndex(engine, number: c_int) -> *mut cl_entity_t { engine.entity_pointer(number) }
        fn GetViewModel(engine) -> *mut cl_entity_t { engine.entities.view_model.as_ptr() }
        fn CL_CreateVisibleEntity(engine, kind: c_int, entity: Raw<*mut cl_entity_t>) -> c_int {
            // SAFETY: the library passes an entity that it has filled in.
            unsafe { engine.offer_own_entity(kind, entity) }
        }
        fn hudGetModelByIndex(engine, index: c_int) -> *mut model_t { engine.model_pointer(index) }
        fn CL_LoadModel(engine, path: Text, index: Out<c_int>) -> *mut model_t {
            let found = engine.model_index(&path);
            index.put(if found == 0 { -1 } else { found });
            engine.model_pointer(found)
        }
    }
}

fn fill_players(table: &mut cl_enginefunc_t) {
    callbacks! { table, ClientEngine;
        fn GetMaxClients(engine) -> c_int { engine.level().map_or(0, |level| level.max_clients as c_int) }
        fn GetClientMaxspeed(engine) -> f32 { engine.client_data().maxspeed }
        fn IsNoClipping(engine) -> c_int { (engine.prediction.state().playerstate.movetype == MOVETYPE_NOCLIP).into() }
        fn PhysInfo_ValueForKey(engine, key: Bytes) -> *const c_char {
            let physinfo = engine.client_data().physinfo.map(|byte| byte as u8);
            engine.lend_text(info::value(cstr::terminated(&physinfo), key))
        }
        fn ServerInfo_ValueForKey(_, _key: Bytes) -> *const c_char { c"".as_ptr() }
        fn PlayerInfo_ValueForKey(engine, number: c_int, key: Bytes) -> *const c_char { engine.player_value(number, key) }
        fn LocalPlayerInfo_ValueForKey(engine, key: Bytes) -> *const c_char { engine.player_value(engine.player.get(), key) }
        fn pfnGetPlayerInfo(engine, number: c_int, info: Out<hud_player_info_t>) {
            info.put(hud_player_info_t {
                name: engine.player_value(number, b"name"),
                model: engine.player_value(number, b"model"),
                thisplayer: (number == engine.player.get()).into(),
                ..Default::default()
            });
        }
    }
}

impl ClientEngine {
    /// Zero for a model that the server has not precached.
    pub(super) fn model_index(&self, path: &str) -> c_int {
        let is_it = |model: &Option<Rc<Model>>| {
            model.as_ref().is_some_and(|model| model.name.eq_ignore_ascii_case(path))
        };
        self.level().and_then(|level| level.models.iter().position(is_it)).unwrap_or(0) as c_int
    }

    /// Null between maps, as on Xash3D.
    fn entity_pointer(&self, number: c_int) -> *mut cl_entity_t {
        let exists = self.level().is_some_and(|level| (number as usize) < level.max_edicts);
        self.entities.get(number).filter(|_| exists).map(Cell::as_ptr).unwrap_or_default()
    }

    /// Null for an empty slot.
    fn player_value(&self, number: c_int, key: &[u8]) -> *const c_char {
        let infos = self.user_infos.borrow();
        let info = infos.get(&(number as usize)).filter(|info| !info.is_empty());
        info.map(|info| self.lend_text(info::value(info, key))).unwrap_or_default()
    }
}
