//! The client engine's tables, behind safe calls.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_char;
use std::ptr::{self, NonNull};

use engine_abi::{
    LOAD_TO_HEAP, SCREENINFO, cl_enginefunc_t, cl_entity_t, client_textmessage_t, cvar_t, demo_api_t,
    edict_t, efx_api_t, event_api_t, hud_player_info_t, physent_t, pmtrace_t, triangleapi_t,
};
use glam::Vec3;

use crate::ffi::{Floats, arguments, table_calls};
use crate::studio::cache::RawModel;
use crate::{Angles, Args, HudText, TextEntrance, text};

/// Stands for the local player where the engine takes an edict: a client has none.
#[derive(Clone, Copy)]
pub(crate) struct NoEdict;

arguments!(engine_abi::particle_death_t);
arguments! {
    ['a] &'a Cell<cl_entity_t> => Self, *mut cl_entity_t, |entity| entity, |entity| entity.as_ptr();
    [] NoEdict => (), *const edict_t, |_nothing| (), |_nothing| ptr::null();
}

#[derive(Default)]
pub(crate) struct Engine(Cell<*const cl_enginefunc_t>);

impl Engine {
    /// # Safety
    ///
    /// The table, and those that it points to, stay valid for as long as the library is loaded.
    pub unsafe fn connect(&self, table: *const cl_enginefunc_t) {
        self.0.set(table);
    }

    pub fn table(&self) -> *const cl_enginefunc_t {
        self.0.get()
    }

    /// Runs `call` on the table's slots, for the few that take more than an `Argument` can give.
    pub fn with_table<R>(&self, call: impl FnOnce(*const cl_enginefunc_t) -> Option<R>) -> Option<R> {
        Some(self.table()).filter(|table| !table.is_null()).and_then(call)
    }

    fn events(&self) -> *const event_api_t {
        // SAFETY: `connect`'s promise.
        self.with_table(|table| Some(unsafe { (*table).pEventAPI } as *const _)).unwrap_or_default()
    }

    fn effects(&self) -> *const efx_api_t {
        // SAFETY: `connect`'s promise.
        self.with_table(|table| Some(unsafe { (*table).pEfxAPI } as *const _)).unwrap_or_default()
    }

    fn demos(&self) -> *const demo_api_t {
        // SAFETY: `connect`'s promise.
        self.with_table(|table| Some(unsafe { (*table).pDemoAPI } as *const _)).unwrap_or_default()
    }

    fn triangles(&self) -> *const triangleapi_t {
        // SAFETY: `connect`'s promise.
        self.with_table(|table| Some(unsafe { (*table).pTriAPI } as *const _)).unwrap_or_default()
    }

    table_calls! { triangles:
        fn set_render_mode(mode: i32) = RenderMode;
        fn cull_faces(style: i32) = CullFace;
        fn bind_sprite(sprite: RawModel, frame: i32) -> i32 = SpriteTexture;
        fn set_color(r: f32, g: f32, b: f32, a: f32) = Color4f;
        fn begin_shape(primitive: i32) = Begin;
        fn set_texture_place(u: f32, v: f32) = TexCoord2f;
        fn add_corner(at: Vec3) = Vertex3fv;
        fn end_shape() = End;
        fn project(at: Vec3, on_screen: Floats) -> i32 = WorldToScreen;
    }

    table_calls! { demos:
        fn is_recording_demo() -> i32 = IsRecording;
        fn is_playing_demo() -> i32 = IsPlayingback;
    }

    table_calls! { table:
        fn time() -> f32 = GetClientTime;
        fn max_players() -> i32 = GetMaxClients;
        fn is_spectating() -> i32 = IsSpectateOnly;
        fn print(text: &str) = pfnConsolePrint;
        fn send_command(text: &str) -> i32 = pfnServerCmd;
        fn run_command(text: &str) -> i32 = pfnClientCmd;
        fn point_contents(at: Vec3, untamed: &mut i32) -> i32 = PM_PointContents;
        fn raw_level_name() -> *const c_char = pfnGetLevelName;
        fn find_cvar(name: &str) -> *mut cvar_t = pfnGetCvarPointer;
        fn cvar_number(name: &str) -> f32 = pfnGetCvarFloat;
        fn set_cvar_number(name: &str, value: f32) = Cvar_SetValue;
        fn set_view_angles(angles: Angles) = SetViewAngles;
        fn key_event(key: i32, down: i32) = Key_Event;
        fn window_centre_x() -> i32 = GetWindowCenterX;
        fn window_centre_y() -> i32 = GetWindowCenterY;
        fn cursor(x: &mut i32, y: &mut i32) = GetMousePosition;
        fn move_cursor(x: i32, y: i32) = pfnSetMousePos;
        fn update_shake() = V_CalcShake;
        fn apply_shake(origin: Floats, angles: Floats, strength: f32) = V_ApplyShake;
        fn event_index(kind: i32, path: &str) -> u16 = pfnPrecacheEvent;
        fn play_event(flags: i32, invoker: NoEdict, event: u16, delay: f32, origin: Vec3, angles: Vec3, f1: f32, f2: f32, i1: i32, i2: i32, b1: i32, b2: i32) = pfnPlaybackEvent;
        fn animate_view_model(sequence: i32, body: i32) = pfnWeaponAnim;
        fn screen_info(info: &mut SCREENINFO) -> i32 = pfnGetScreenInfo;
        fn fill_adding(x: i32, y: i32, width: i32, height: i32, r: i32, g: i32, b: i32, a: i32) = pfnFillRGBA;
        fn fill_blending(x: i32, y: i32, width: i32, height: i32, r: i32, g: i32, b: i32, a: i32) = pfnFillRGBABlend;
        fn set_text_color(r: f32, g: f32, b: f32) = pfnDrawSetTextColor;
        fn draw_text(x: i32, y: i32, text: &str) -> i32 = pfnDrawConsoleString;
        fn measure_text(text: &str, width: &mut i32, height: &mut i32) = pfnDrawConsoleStringLen;
        fn draw_glyph(x: i32, y: i32, code: i32, r: i32, g: i32, b: i32) -> i32 = pfnDrawCharacter;
        fn raw_text_message(name: &str) -> *mut client_textmessage_t = pfnTextMessageGet;
        fn raw_view_angles(angles: Floats) = GetViewAngles;
        fn raw_cvar_text(name: &str) -> *const c_char = pfnGetCvarString;
        fn raw_key_bound_to(command: &str) -> *const c_char = Key_LookupBinding;
        fn raw_argc() -> i32 = Cmd_Argc;
        fn raw_argv(index: i32) -> *const c_char = Cmd_Argv;
        fn raw_player_info(index: i32, info: &mut hud_player_info_t) = pfnGetPlayerInfo;
        fn raw_entity(index: i32) -> *mut cl_entity_t = GetEntityByIndex;
        fn raw_view_model() -> *mut cl_entity_t = GetViewModel;
        fn raw_model(path: &str, index: &mut i32) -> *mut engine_abi::model_t = CL_LoadModel;
        fn show_entity(kind: i32, entity: &Cell<cl_entity_t>) -> i32 = CL_CreateVisibleEntity;
        fn raw_load_file(path: &str, allocator: i32, length: &mut i32) -> *mut u8 = COM_LoadFile;
    }

    table_calls! { events:
        fn play_sound(entity: i32, at: Vec3, channel: i32, path: &str, volume: f32, attenuation: f32, flags: i32, pitch: i32) = EV_PlaySound;
        fn model_index(path: &str) -> i32 = EV_FindModelIndex;
        fn is_local(slot: i32) -> i32 = EV_IsLocal;
        fn predict_players(predict: i32, with_local: i32) = EV_SetUpPlayerPrediction;
        fn push_physents() = EV_PushPMStates;
        fn pop_physents() = EV_PopPMStates;
        fn make_players_solid(except_slot: i32) = EV_SetSolidPlayers;
        fn set_trace_hull(hull: i32) = EV_SetTraceHull;
        fn trace(from: Vec3, to: Vec3, flags: i32, skip: i32, result: &mut pmtrace_t) = EV_PlayerTrace;
        fn raw_texture(physent: i32, from: Vec3, to: Vec3) -> *const c_char = EV_TraceTexture;
        fn raw_physent(index: i32) -> *mut physent_t = EV_GetPhysent;
    }

    table_calls! { effects:
        fn muzzle_flash(at: Vec3, kind: i32) = R_MuzzleFlash;
        fn sparks(at: Vec3, count: i32, slowest: i32, fastest: i32) = R_SparkEffect;
        fn trail(from: Vec3, to: Vec3, kind: i32) = R_RocketTrail;
        fn raw_light(key: i32) -> *mut engine_abi::dlight_t = CL_AllocDlight;
        fn tracer(from: Vec3, velocity: Vec3, seconds: f32, color: i32, length: f32, context: u8, on_death: engine_abi::particle_death_t) = R_UserTracerParticle;
        fn streaks(at: Vec3, direction: Vec3, color: i32, count: i32, speed: f32, slowest: i32, fastest: i32) = R_StreakSplash;
        fn raw_thrown_model(at: Vec3, velocity: Vec3, angles: Angles, seconds: f32, model: i32, sound: i32) -> *mut engine_abi::TEMPENTITY = R_TempModel;
        fn decal_named(name: &str) -> i32 = Draw_DecalIndexFromName;
        fn decal_texture(decal: i32) -> i32 = Draw_DecalIndex;
        fn remove_decals(texture: i32) = R_DecalRemoveAll;
        fn shoot_decal(texture: i32, entity: i32, model: i32, at: Vec3, flags: i32) = R_DecalShoot;
    }

    pub fn view_angles(&self) -> Angles {
        let mut angles = [0.0; 3];
        self.raw_view_angles(Floats(&mut angles));
        angles.into()
    }

    pub fn cvar_text(&self, name: &str) -> String {
        // SAFETY: the engine returns a C string or null.
        unsafe { text::owned(self.raw_cvar_text(name)) }
    }

    pub fn key_bound_to(&self, command: &str) -> String {
        // SAFETY: the engine returns a C string or null.
        unsafe { text::owned(self.raw_key_bound_to(command)) }
    }

    pub fn has_map(&self) -> bool {
        // SAFETY: the engine returns a C string or null.
        !unsafe { text::bytes(self.raw_level_name()) }.is_empty()
    }

    pub fn args(&self) -> Args {
        // SAFETY: the engine returns C strings.
        Args::new((0..self.raw_argc()).map(|index| unsafe { text::owned(self.raw_argv(index)) }))
    }

    pub fn player_name(&self, index: i32) -> arrayvec::ArrayVec<u8, 128> {
        let mut info = hud_player_info_t::default();
        self.raw_player_info(index, &mut info);
        // SAFETY: the engine leaves a C string or null there.
        unsafe { text::bytes(info.name) }.iter().copied().take(128).collect()
    }

    pub fn player_ping(&self, index: i32) -> i16 {
        let mut info = hud_player_info_t::default();
        self.raw_player_info(index, &mut info);
        info.ping
    }

    pub fn write_to_demo(&self, bytes: &[u8]) {
        // SAFETY: `connect`'s promise. The engine only reads the bytes, and during the call.
        unsafe {
            if let Some(write) = self.demos().as_ref().and_then(|demos| demos.WriteBuffer) {
                write(bytes.len() as i32, bytes.as_ptr());
            }
        }
    }

    /// The text that the engine keeps under a name. It has no channel.
    pub fn text_message(&self, name: &str) -> Option<HudText> {
        // SAFETY: the engine returns one of its messages or null.
        let kept = *unsafe { self.raw_text_message(name).as_ref() }?;
        let entrances = [TextEntrance::Flicker, TextEntrance::Typed];
        Some(HudText {
            // SAFETY: a message's text is a C string or null.
            text: unsafe { text::owned(kept.pMessage) },
            channel: 0,
            position: [kept.x, kept.y].into(),
            entrance: entrances.into_iter().find(|&it| it as i32 == kept.effect).unwrap_or_default(),
            color: [kept.r1, kept.g1, kept.b1].map(f32::from).into(),
            highlight: [kept.r2, kept.g2, kept.b2].map(f32::from).into(),
            fade_in: kept.fadein,
            hold: kept.holdtime,
            fade_out: kept.fadeout,
            highlight_time: kept.fxtime,
        })
    }

    /// Reads an entity. `read` must not call the engine.
    pub fn entity<R>(&self, index: i32, read: impl FnOnce(&cl_entity_t) -> R) -> Option<R> {
        // SAFETY: the engine returns one of its entities or null.
        unsafe { self.raw_entity(index).as_ref() }.map(read)
    }

    /// Changes the view model's entity. `change` must not call the engine.
    pub fn view_model(&self, change: impl FnOnce(&mut cl_entity_t)) {
        // SAFETY: the engine returns its own entity or null.
        unsafe { self.raw_view_model().as_mut() }.map(change);
    }

    pub fn physent(&self, index: i32) -> Option<physent_t> {
        // SAFETY: the engine returns one of its physents or null.
        unsafe { self.raw_physent(index).as_ref() }.copied()
    }

    /// Looks at the name of the texture that a line meets on a physent; it is empty if there is none.
    pub fn with_texture<R>(&self, physent: i32, from: Vec3, to: Vec3, read: impl FnOnce(&[u8]) -> R) -> R {
        // SAFETY: the engine returns a C string of the map's, or null.
        read(unsafe { text::bytes(self.raw_texture(physent, from, to)) })
    }

    /// Lights a place until a time, in place of any light with the same key but 0.
    pub fn light(&self, key: i32, at: Vec3, radius: f32, [r, g, b]: [u8; 3], until: f32) {
        // SAFETY: the engine returns one of its lights or null.
        if let Some(light) = unsafe { self.raw_light(key).as_mut() } {
            (light.origin, light.radius, light.die) = (at.into(), radius, until);
            light.color = engine_abi::color24 { r, g, b };
        }
    }

    /// Throws one of a model's bodies, which tumbles, bounces and tinkles.
    pub fn throw_shell(&self, model: i32, body: i32, at: Vec3, velocity: Vec3, angles: Angles, seconds: f32) {
        let thrown = self.raw_thrown_model(at, velocity, angles, seconds, model, engine_abi::TE_BOUNCE_SHELL);
        // SAFETY: the engine returns one of its temporary entities or null.
        if let Some(shell) = unsafe { thrown.as_mut() } {
            shell.entity.curstate.body = body;
        }
    }

    /// Looks at a file of the game's search path, if there is one.
    pub fn with_file<R>(&self, path: &str, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
        let mut length = 0;
        let contents = NonNull::new(self.raw_load_file(path, LOAD_TO_HEAP, &mut length))?;
        // SAFETY: the engine has lent `length` bytes, until they are given back.
        unsafe {
            let result = read(std::slice::from_raw_parts(contents.as_ptr(), length.max(0) as usize));
            self.with_table(|table| (*table).COM_FreeFile.map(|free| free(contents.as_ptr().cast())));
            Some(result)
        }
    }
}
