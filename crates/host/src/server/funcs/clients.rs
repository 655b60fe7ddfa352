//! Players, bots and info strings.

use std::ffi::{c_char, c_int, c_uint};

use engine_abi::*;
use glam::Vec3;

use super::{ConstEnt, Ent, MaybeEnt, Player, pointer};
use crate::callback::{Bytes, Out, Raw, Text, callbacks};
use crate::cstr;
use crate::info::InfoString;
use crate::server::{Engine, Stage};

type InfoBuffer = Raw<*mut c_char>;

pub(super) fn fill(table: &mut enginefuncs_t) {
    fill_info_strings(table);
    callbacks! { table, Engine;
        fn pfnCreateFakeClient(e, name: Text) -> *mut edict_t {
            pointer(e.create_fake_client(&name).map(|slot| e.player(slot)))
        }
        fn pfnRunPlayerMove(
            e, bot: Ent, view: Vec3, forwardmove: f32, sidemove: f32, upmove: f32, buttons: u16,
            impulse: u8, msec: u8
        ) {
            let Some(slot) = e.slot_of(bot).filter(|slot| slot.stage.get() != Stage::Free) else {
                return e.fatal("RunPlayerMove", format!("{} is not a connected player", e.describe(bot)));
            };
            let viewangles = view.into();
            let command = usercmd_t {
                viewangles,
                forwardmove,
                sidemove,
                upmove,
                buttons,
                impulse,
                msec,
                ..Default::default()
            };
            e.set_time_base(slot, msec.into());
            e.run_command(slot, command, 0);
        }
        fn pfnSetClientMaxspeed(_, player: ConstEnt, speed: f32) { player.maxspeed().set(speed) }
        fn pfnGetPlayerUserId(_, slot: Player<*mut edict_t>) -> c_int {
            slot.filter(|slot| slot.stage.get() != Stage::Free).map_or(-1, |slot| slot.user_id.get())
        }
        fn pfnGetPlayerAuthId(_, slot: Player<*mut edict_t>) -> *const c_char {
            slot.map_or(c"".as_ptr(), |slot| Engine::auth_id(slot).as_ptr())
        }
        fn pfnGetPlayerWONId(_, _slot: Player<*mut edict_t>) -> c_uint { c_uint::MAX }
        fn pfnGetPlayerStats(_, slot: Player, ping: Out<c_int>, loss: Out<c_int>) {
            let quality = slot.map(|slot| slot.link_quality.get()).unwrap_or_default();
            ping.put(quality.0);
            loss.put(quality.1);
        }
        fn pfnGetCurrentPlayer(e) -> c_int { e.clients.current().map_or(-1, |slot| slot.index as c_int) }
        fn pfnCanSkipPlayer(_, slot: Player) -> c_int {
            slot.is_some_and(|slot| slot.predicts_weapons()).into()
        }
        fn pfnVoice_GetClientListening(e, listener: c_int, speaker: c_int) -> c_int {
            let slots = e.clients.of_entity(listener as usize).zip(e.clients.of_entity(speaker as usize));
            slots.is_some_and(|(listener, speaker)| listener.hears.get() >> speaker.index & 1 != 0).into()
        }
        fn pfnVoice_SetClientListening(e, listener: c_int, speaker: c_int, hears: c_int) -> c_int {
            let slots = e.clients.of_entity(listener as usize).zip(e.clients.of_entity(speaker as usize));
            let Some((listener, speaker)) = slots else { return 0 };
            listener
                .hears
                .update(|bits| bits & !(1 << speaker.index) | u32::from(hears != 0) << speaker.index);
            1
        }
        fn pfnQueryClientCvarValue(e, _slot: Player, _name: Text) { e.unsupported("QueryClientCvarValue") }
        fn pfnQueryClientCvarValue2(e, _slot: Player, _name: Text, _id: c_int) {
            e.unsupported("QueryClientCvarValue2")
        }
    }
}

fn fill_info_strings(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnGetInfoKeyBuffer(e, ent: MaybeEnt) -> *mut c_char {
            match ent.map(|ent| e.edicts.index(ent)) {
                None => e.commands.local_info.as_ptr(),
                Some(0) => e.commands.server_info.as_ptr(),
                Some(index) => {
                    e.clients.of_entity(index).map_or(c"".as_ptr().cast_mut(), |slot| slot.user_info.as_ptr())
                }
            }
        }
        fn pfnInfoKeyValue(e, info: Bytes, key: Bytes) -> *const c_char {
            e.services.info_values.look_up(info, key)
        }
        fn pfnSetKeyValue(e, buffer: InfoBuffer, key: Bytes, value: Bytes) {
            match e.server_info_at(buffer) {
                Some(info) => e.set_info(info, key, value),
                None => e.fatal("SetKeyValue", "it is only for the server's info; use SetClientKeyValue"),
            }
        }
        fn pfnSetClientKeyValue(e, _index: c_int, buffer: InfoBuffer, key: Bytes, value: Bytes) {
            match e.clients.slots.iter().find(|slot| slot.user_info.as_ptr() == buffer) {
                Some(slot) => {
                    e.set_info(&slot.user_info, key, value);
                    e.strings.set_player_name(slot.index, &slot.name());
                }
                None => e.fault("SetClientKeyValue", "the buffer is not a player's"),
            }
        }
        fn pfnInfo_RemoveKey(e, buffer: InfoBuffer, key: Bytes) {
            let mut players = e.clients.slots.iter().map(|slot| &slot.user_info);
            match e.server_info_at(buffer).or_else(|| players.find(|info| info.as_ptr() == buffer)) {
                Some(info) => e.set_info(info, key, ""),
                None => e.fault("Info_RemoveKey", "this host supports only the engine's own buffers"),
            }
        }
        fn pfnGetPhysicsKeyValue(e, slot: Player, key: Bytes) -> *const c_char {
            let info =
                slot.map_or([0; MAX_PHYSINFO_STRING], |slot| slot.physics_info.to_array().map(|c| c as u8));
            e.services.info_values.look_up(cstr::terminated(&info), key)
        }
        fn pfnSetPhysicsKeyValue(e, slot: Player, key: Bytes, value: Bytes) {
            match slot {
                Some(slot) => e.set_info(&slot.physics_info, key, value),
                None => e.fault("SetPhysicsKeyValue", "the entity is not a player"),
            }
        }
        fn pfnGetPhysicsInfoString(_, slot: Player) -> *const c_char {
            slot.map_or(c"".as_ptr(), |slot| slot.physics_info.as_ptr())
        }
    }
}

impl Engine {
    fn server_info_at(&self, buffer: *mut c_char) -> Option<&InfoString> {
        [&self.commands.server_info, &self.commands.local_info]
            .into_iter()
            .find(|info| info.as_ptr() == buffer)
    }
}
