//! Everything that an engine calls in a client library. Raw pointers become safe types here.
#![allow(unsafe_code, missing_docs)]

use std::ffi::{CStr, c_char, c_void};

use engine_abi::*;
use glam::Vec3;

use super::prediction::{self, Predicted};
use super::temporary::{self, Step};
use super::{Screen, enter, enter_first};
use crate::ffi::{entry_points, symbol_lookup};
use crate::rounding::round_motion;
use crate::studio::renderer::Renderer;
use crate::weapon::records::RECORDS;
use crate::{Angles, hulls, text};

/// Declares the exports, and `__client_symbols!`, which hands their signatures to another macro.
macro_rules! client_exports {
    ($d:tt $($enter:ident { $(fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)? = |$side:pat_param| $body:expr;)* })*) => {
        $(entry_points! { $enter: $(fn $name($($arg: $ty),*) $(-> $ret)? = |$side| $body;)* })*

        #[doc(hidden)]
        #[macro_export]
        macro_rules! __client_symbols {
            ($d then:path) => {
                $d then! { client_exports: $($("C" fn $name($($arg: $ty),*) $(-> $ret)?;)*)* }
            };
        }
        pub use __client_symbols as symbols;
        __client_symbols!(symbol_lookup);
    };
}

client_exports! { $
    enter_first {
        fn Initialize(table: *mut cl_enginefunc_t, version: i32) -> i32 = |client| {
            if version == CLDLL_INTERFACE_VERSION {
                client.engine.connect(table);
            }
            (version == CLDLL_INTERFACE_VERSION).into()
        };
        fn HUD_PlayerMoveInit(pm: *mut playermove_t) = |client| client.movement.init(pm);
        fn HUD_GetHullBounds(hull: i32, mins: *mut f32, maxs: *mut f32) -> i32 = |_| hulls::write(hull, mins, maxs);
    }
    enter {
        fn HUD_Init() = |client| client.start();
        fn HUD_VidInit() -> i32 = |client| {
            client.interface.toolkit.video_restarted();
            client.forget_map();
            1
        };
        fn HUD_Frame(seconds: f64) = |client| {
            client.attend_scene();
            client.watch_files(seconds as f32);
            client.tick_mt()
        };
        fn HUD_Shutdown() = |client| client.stop();
        fn Demo_ReadBuffer(length: i32, bytes: *mut u8) = |client| {
            let written = if length > 0 { std::slice::from_raw_parts(bytes, length as usize) } else { &[] };
            client.demo_names.read(written);
            client.restore_from_demo(written);
        };

        // Input.
        fn CL_CreateMove(seconds: f32, command: *mut usercmd_t, active: i32) = |client| {
            command.write(client.create_command(seconds, active != 0))
        };
        fn IN_ActivateMouse() = |client| client.capture_mouse(true);
        fn IN_DeactivateMouse() = |client| client.capture_mouse(false);
        fn IN_MouseEvent(buttons: i32) = |client| client.mouse_buttons(buttons);
        fn IN_ClearStates() = |client| client.mouse_buttons(0);
        fn IN_ClientLookEvent(yaw: f32, pitch: f32) = |client| client.mouse_turned(Angles::new(pitch, yaw));
        fn KB_Find(name: *const c_char) -> *mut kbutton_t = |client| client.keyboard.released_button();
        // Given 1, the engine goes on to run the key's binding.
        fn HUD_Key_Event(down: i32, key: i32, binding: *const c_char) -> i32 = |client| {
            let (key, binding) = (super::ui::Key(key), binding.as_ref().map(|first| CStr::from_ptr(first)));
            (!client.key_to_parts(key, down != 0) && !client.key_to_mt(key, down != 0, binding)).into()
        };

        // Prediction.
        fn HUD_PlayerMove(pm: *mut playermove_t, on_server: i32) = |client| {
            client.pause.get().restrain(&mut *pm);
            client.movement.run(pm)
        };
        fn HUD_PlayerMoveTexture(name: *const c_char) -> c_char = |client| {
            client.movement.texture_type(text::bytes(name)) as c_char
        };
        fn HUD_PostRunCmd(from: *mut local_state_t, to: *mut local_state_t, command: *mut usercmd_t, first_run: i32, time: f64, seed: u32) = |client| {
            let records = |state: *mut local_state_t| (&raw mut (*state).weapondata).cast::<[_; RECORDS]>();
            let origin = (*to).playerstate.origin.into();
            let mut state = Predicted { origin, data: (*to).client, records: *records(from) };
            client.predict_weapon(&mut state, &command.read(), seed, first_run != 0);
            ((*to).client, *records(to)) = (state.data, state.records);
            round_motion!((*to).playerstate, (*to).client);
        };
        fn HUD_TxferLocalOverrides(state: *mut entity_state_t, data: *const clientdata_t) = |client| {
            client.local.set(client.local_player().as_told(&*data, &client.arsenal()));
            prediction::apply_local_overrides(&mut *state, &*data)
        };
        fn HUD_ProcessPlayerState(kept: *mut entity_state_t, received: *const entity_state_t) = |client| {
            *kept = prediction::player_state(*kept, *received);
            client.others.record(&*kept);
        };
        fn HUD_TxferPredictionData(state: *mut entity_state_t, predicted: *const entity_state_t, data: *mut clientdata_t, predicted_data: *const clientdata_t, weapons: *mut weapon_data_t, predicted_weapons: *const weapon_data_t) = |client| {
            // These stand if the player's own entity is left out of a full packet.
            let entity_state_t { oldbuttons, flFallVelocity, iStepLeft, onground, .. } = *predicted;
            *state = entity_state_t { oldbuttons, flFallVelocity, iStepLeft, onground, ..*state };
            // A record that has not changed is neither sent nor copied from the last packet.
            weapons.cast::<[_; RECORDS]>().write(client.records_to_keep(predicted_weapons.cast::<[_; RECORDS]>().read()));
        };

        // Drawing.
        fn HUD_UpdateClientData(data: *mut client_data_t, time: f32) -> i32 = |client| {
            (*data).fov = client.field_of_view();
            1
        };
        fn V_CalcRefdef(params: *mut ref_params_t) = |client| {
            let mut copy = *params;
            client.calculate_view(&mut copy);
            *params = copy;
        };
        fn HUD_Redraw(time: f32, intermission: i32) -> i32 = |client| {
            client.record_names();
            client.attend_demo();
            client.update_parts();
            let screen = Screen::of(client);
            client.run_screen_effects();
            client.draw_veil(&screen);
            client.call_game("draw", |game| game.draw(client, &screen));
            client.draw_parts();
            if !client.has_ui() {
                client.draw_hud_texts(None);
            }
            client.mt().inspect(|mt| mt.hud_drawn());
            1
        };
        fn HUD_ChatInputPosition(x: *mut i32, y: *mut i32) = |client| {
            if let Some(at) = client.call_game("chat_line", |game| game.chat_line(&Screen::of(client))).flatten() {
                (*x, *y) = (at.x as i32, at.y as i32);
            }
        };
        fn HUD_AddEntity(kind: i32, entity: *mut cl_entity_t, model: *const c_char) -> i32 = |client| {
            if kind == ET_NORMAL && let Some(glimpse) = client.glimpse_walker(&{ (*entity).curstate }) {
                super::others::place(&mut *entity, &glimpse);
            }
            if (*entity).curstate.iuser3 != 0 {
                let cl_entity_t { curstate, origin, angles, .. } = *entity;
                client.stream_particles(&curstate, origin.into(), angles.into());
            }
            (kind != ET_PLAYER || client.placing((*entity).index).map(|place| place(&mut *entity)).is_some()).into()
        };
        fn HUD_DrawTransparentTriangles() = |client| client.draw_particles();
        fn HUD_CreateEntities() = |client| client.note_moment_shown();
        fn HUD_GetStudioModelInterface(version: i32, ours: *mut *const r_studio_interface_t, api: *const engine_studio_api_t) -> i32 = |client| {
            let is_connected = Renderer::connect(client, version, ours, api);
            client.connect_mt_to_studio();
            is_connected.into()
        };
        fn HUD_GetRenderInterface(version: i32, api: *const c_void, callbacks: *mut i32) -> i32 = |client| {
            let is_connected = client.interface.toolkit.connect_renderer(version, api, callbacks);
            if is_connected {
                super::mt::ask_for_maps(callbacks);
            }
            is_connected.into()
        };
        fn HUD_StudioEvent(event: *const mstudioevent_t, entity: *const cl_entity_t) = |client| {
            let options = (*event).options.map(|byte| byte as u8);
            let (index, attachments) = ((*entity).index, (*entity).attachment.map(Vec3::from));
            let is_view_model = entity == client.engine.raw_view_model();
            client.animation_event((*event).event, &formats::text::decode_c_string(&options), index, attachments, is_view_model);
        };
        fn HUD_TempEntUpdate(seconds: f64, now: f64, gravity: f64, free: *mut *mut TEMPENTITY, active: *mut *mut TEMPENTITY, show: tempent_show_t, play_sound: tempent_sound_t) = |client| {
            let step = Step { seconds: seconds as f32, now: now as f32, gravity: gravity as f32 };
            temporary::update(&client.engine, step, free, active, show, play_sound)
        };
        fn HUD_VoiceStatus(entity: i32, talking: i32) = |client| client.note_voice(entity, talking != 0);
        fn CL_IsThirdPerson() -> i32 = |client| client.is_third_person().into();
        fn CL_CameraOffset(offset: *mut f32) = |_| offset.write_bytes(0, 3);
        fn HUD_GetPlayerTeam(player: i32) -> i32 = |client| {
            client.call_game("team_of", |game| game.team_of(player as u8)).unwrap_or(0).into()
        };
        fn HUD_ConnectionlessPacket(sender: *const netadr_t, text: *const c_char, reply: *mut c_char, reply_size: *mut i32) -> i32 = |_| {
            reply_size.write(0);
            0
        };

        // Engines require these, and a `ClientGame` has no use for them.
        fn HUD_Reset() = |_| ();
        fn HUD_DrawNormalTriangles() = |_| ();
        fn HUD_GetUserEntity(index: i32) -> *mut cl_entity_t = |_| std::ptr::null_mut();
        fn HUD_DirectorMessage(length: i32, bytes: *mut c_void) = |_| ();
        fn CAM_Think() = |_| ();
        fn IN_Accumulate() = |_| ();
        // Xash calls it, for touch screens and joysticks, whenever the look event exists.
        fn IN_ClientMoveEvent(forward: f32, side: f32) = |_| ();
    }
}
