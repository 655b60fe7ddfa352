//! The engine's table and memory, behind safe calls. Limits are checked by the callers.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{c_char, c_long, c_void};
use std::ptr::{self, NonNull};

use engine_abi::{TraceResult, at_logged, cvar_t, edict_t, enginefuncs_t, entvars_t, globalvars_t, string_t};
use glam::Vec3;

use crate::ffi::{arguments, table_calls};
use crate::lent::Lent;
use crate::text::{self, CText};
use crate::{Angles, Args};

/// One of the engine's edicts. Their memory lasts as long as the map, whether or not they are in use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RawEdict(NonNull<edict_t>);

impl RawEdict {
    /// # Safety
    ///
    /// `edict` is null or an edict of the present map, and the result is not kept past that map.
    pub unsafe fn new(edict: *const edict_t) -> Option<Self> {
        NonNull::new(edict.cast_mut()).map(Self)
    }

    pub fn as_ptr(self) -> *mut edict_t {
        self.0.as_ptr()
    }

    /// Reads or writes its fields. `access` must do nothing else: no reference may span an engine call.
    #[inline]
    pub fn vars<R>(self, access: impl FnOnce(&mut entvars_t) -> R) -> R {
        // SAFETY: the edict is valid, and nothing else runs while `access` holds the reference.
        access(unsafe { &mut (*self.as_ptr()).v })
    }

    /// The number that [`Engine::tag`] stored, or whatever a plugin's own private data starts with.
    pub fn tag(self) -> Option<u32> {
        // SAFETY: the edict is valid, and private data is null or a heap block.
        unsafe { NonNull::new((*self.as_ptr()).pvPrivateData).map(|data| data.cast::<u32>().read()) }
    }

    /// The edict that one of its fields points to.
    pub fn linked(self, field: impl FnOnce(&entvars_t) -> *mut edict_t) -> Option<Self> {
        NonNull::new(self.vars(|vars| field(vars))).map(Self)
    }
}

/// A string in the engine's pool, which lasts as long as the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pooled {
    pub offset: string_t,
    text: *const c_char,
}

#[derive(Clone, Copy)]
pub(crate) struct Size(c_long);

arguments! {
    [] RawEdict => RawEdict, *mut edict_t, |edict| edict, |edict| edict.as_ptr();
    [] Option<RawEdict> => Self, *mut edict_t, |edict| edict, |edict| edict.map_or(ptr::null_mut(), RawEdict::as_ptr);
    [] Pooled => Pooled, *const c_char, |pooled| pooled, |pooled| pooled.text;
    [] Size => Size, c_long, |size| size, |size| size.0;
}

/// The engine's own cvars that are read for each command, which is too often to search for them by name.
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Cheats,
    Gravity,
    Unlag,
    MaxUnlag,
}

const SETTING_NAMES: [&str; 4] = ["sv_cheats", "sv_gravity", "sv_unlag", "sv_maxunlag"];

#[derive(Default)]
pub(crate) struct Engine {
    settings: [Cell<*const cvar_t>; SETTING_NAMES.len()],
    table: Cell<*const enginefuncs_t>,
    globals: Cell<*const globalvars_t>,
}

impl Engine {
    /// # Safety
    ///
    /// Both stay valid for as long as the library is loaded.
    pub unsafe fn connect(&self, table: *const enginefuncs_t, globals: *const globalvars_t) {
        self.settings.iter().for_each(|known| known.set(ptr::null()));
        self.table.set(table);
        self.globals.set(globals);
    }

    pub fn table(&self) -> *const enginefuncs_t {
        self.table.get()
    }

    pub fn global<R: Default>(&self, field: impl FnOnce(&globalvars_t) -> R) -> R {
        // SAFETY: `connect`'s promise; `field` only reads.
        unsafe { self.globals.get().as_ref() }.map(field).unwrap_or_default()
    }

    table_calls! { table:
        fn precache_model(path: Pooled) -> i32 = pfnPrecacheModel;
        fn precache_sound(path: Pooled) -> i32 = pfnPrecacheSound;
        fn precache_generic(path: Pooled) -> i32 = pfnPrecacheGeneric;
        fn force_unmodified(rule: i32, mins: Vec3, maxs: Vec3, path: Pooled) = pfnForceUnmodified;
        fn set_listening(listener: i32, speaker: i32, hears: i32) -> i32 = pfnVoice_SetClientListening;
        fn precache_event(kind: i32, path: Pooled) -> u16 = pfnPrecacheEvent;
        fn set_model(edict: RawEdict, path: Pooled) = pfnSetModel;
        fn set_size(edict: RawEdict, mins: Vec3, maxs: Vec3) = pfnSetSize;
        fn set_origin(edict: RawEdict, origin: Vec3) = pfnSetOrigin;
        fn index_of(edict: RawEdict) -> i32 = pfnIndexOfEdict;
        fn edicts_in_use() -> i32 = pfnNumberOfEntities;
        fn point_contents(at: Vec3) -> i32 = pfnPointContents;
        fn trace_line(from: Vec3, to: Vec3, flags: i32, skip: Option<RawEdict>, result: &mut TraceResult) = pfnTraceLine;
        fn trace_hull(from: Vec3, to: Vec3, flags: i32, hull: i32, skip: Option<RawEdict>, result: &mut TraceResult) = pfnTraceHull;
        fn emit_sound(edict: RawEdict, channel: i32, path: Pooled, volume: f32, attenuation: f32, flags: i32, pitch: i32) = pfnEmitSound;
        fn play_event(flags: i32, invoker: RawEdict, event: u16, delay: f32, origin: Vec3, angles: Vec3, f1: f32, f2: f32, i1: i32, i2: i32, b1: i32, b2: i32) = pfnPlaybackEvent;
        fn light_style(style: i32, pattern: Pooled) = pfnLightStyle;
        fn begin_message(audience: i32, id: i32, origin: Vec3, to: Option<RawEdict>) = pfnMessageBegin;
        fn decal_index(name: &str) -> i32 = pfnDecalIndex;
        fn static_decal(at: Vec3, decal: i32, entity: i32, model: i32) = pfnStaticDecal;
        fn send_sound(edict: RawEdict, channel: i32, path: Pooled, volume: f32, attenuation: f32, flags: i32, pitch: i32, audience: i32, id: i32, at: Vec3, to: RawEdict) = pfnBuildSoundMsg;
        fn end_message() = pfnMessageEnd;
        fn write_byte(value: i32) = pfnWriteByte;
        fn write_char(value: i32) = pfnWriteChar;
        fn write_short(value: i32) = pfnWriteShort;
        fn write_long(value: i32) = pfnWriteLong;
        fn write_coord(value: f32) = pfnWriteCoord;
        fn write_string(value: &str) = pfnWriteString;
        fn random_integer(low: i32, high: i32) -> i32 = pfnRandomLong;
        fn print(text: &str) = pfnServerPrint;
        fn print_to(player: RawEdict, place: i32, text: &str) = pfnClientPrintf;
        fn queue_command(text: &str) = pfnServerCommand;
        fn cvar_number(name: &str) -> f32 = pfnCVarGetFloat;
        fn set_cvar(name: &str, value: &str) = pfnCVarSetString;
        fn find_cvar(name: &str) -> *mut cvar_t = pfnCVarGetPointer;
        fn game_directory(buffer: *mut c_char) = pfnGetGameDir;
        fn is_map_valid(name: &str) -> i32 = pfnIsMapValid;
        fn user_id(player: RawEdict) -> i32 = pfnGetPlayerUserId;
        fn player_stats(player: RawEdict, ping: &mut i32, loss: &mut i32) = pfnGetPlayerStats;
        fn set_physics_key(player: RawEdict, key: &str, value: &str) = pfnSetPhysicsKeyValue;
        fn run_player_move(bot: RawEdict, view: Angles, forward: f32, side: f32, up: f32, buttons: u16, impulse: u8, msec: u8) = pfnRunPlayerMove;
        fn set_view(player: RawEdict, camera: RawEdict) = pfnSetView;
        fn trace_model(from: Vec3, to: Vec3, hull: i32, edict: RawEdict, result: &mut TraceResult) = pfnTraceModel;
        fn visible_set(eye: Vec3) -> *mut u8 = pfnSetFatPVS;
        fn audible_set(ear: Vec3) -> *mut u8 = pfnSetFatPAS;
        fn current_player() -> i32 = pfnGetCurrentPlayer;
        fn raw_create_named(classname: string_t) -> *mut edict_t = pfnCreateNamedEntity;
        fn raw_create_bot(name: &str) -> *mut edict_t = pfnCreateFakeClient;
        fn raw_private_data(edict: RawEdict, size: Size) -> *mut c_void = pfnPvAllocEntPrivateData;
        fn raw_alloc_string(text: &str) -> string_t = pfnAllocString;
        fn raw_string(offset: string_t) -> *const c_char = pfnSzFromIndex;
        fn raw_args() -> *const c_char = pfnCmd_Args;
        fn raw_argc() -> i32 = pfnCmd_Argc;
        fn raw_argv(index: i32) -> *const c_char = pfnCmd_Argv;
        fn raw_auth_id(player: RawEdict) -> *const c_char = pfnGetPlayerAuthId;
        fn raw_user_info(player: RawEdict) -> *mut c_char = pfnGetInfoKeyBuffer;
        fn raw_physics_info(player: RawEdict) -> *const c_char = pfnGetPhysicsInfoString;
        fn raw_load_file(path: &str, length: &mut i32) -> *mut u8 = pfnLoadFileForMe;
    }

    /// Runs `call` on the table's slots, for the few that take more than an `Argument` can give.
    ///
    /// # Safety
    ///
    /// `call` reads only slots that every engine has.
    pub unsafe fn with_table<R>(&self, call: impl FnOnce(*const enginefuncs_t) -> Option<R>) -> Option<R> {
        Some(self.table()).filter(|table| !table.is_null()).and_then(call)
    }

    /// Metamod keeps the name's pointer from map to map, so it cannot come from the engine's pool.
    pub fn register_message(&self, lent: &Lent, name: &str, size: i32) -> i32 {
        // SAFETY: the name lasts as long as the instance.
        unsafe { self.with_table(|table| Some((*table).pfnRegUserMsg?(lent.text(name), size))) }.unwrap_or(0)
    }

    pub fn create_named(&self, classname: Pooled) -> Option<RawEdict> {
        NonNull::new(self.raw_create_named(classname.offset)).map(RawEdict)
    }

    pub fn create_bot(&self, name: &str) -> Option<RawEdict> {
        NonNull::new(self.raw_create_bot(name)).map(RawEdict)
    }

    /// Gives an edict private data, without which the engine would not say when it is freed.
    pub fn tag(&self, edict: RawEdict, tag: u32) -> Option<()> {
        let data = NonNull::new(self.raw_private_data(edict, Size(size_of::<u32>() as c_long)))?;
        // SAFETY: the engine has just allocated that many bytes.
        unsafe { data.cast::<u32>().write(tag) };
        Some(())
    }

    pub fn pool(&self, text: &str) -> Pooled {
        let offset = self.raw_alloc_string(text);
        Pooled { offset, text: self.raw_string(offset) }
    }

    /// Looks at a string field's text. `read` must not call the engine.
    pub fn with_string<R>(&self, offset: string_t, read: impl FnOnce(&[u8]) -> R) -> R {
        // SAFETY: string fields hold 0 or an offset from the pool.
        read(if offset == 0 { &[] } else { unsafe { text::bytes(self.raw_string(offset)) } })
    }

    pub fn string(&self, offset: string_t) -> String {
        self.with_string(offset, |bytes| formats::text::decode(bytes).into_owned())
    }

    pub fn args(&self) -> Args {
        // SAFETY: the engine returns C strings.
        Args::new((0..self.raw_argc()).map(|index| unsafe { text::owned(self.raw_argv(index)) }))
    }

    /// Only while a command runs: afterwards GoldSrc points into a buffer that has gone.
    pub fn args_with_tail(&self) -> Args {
        // SAFETY: the engine returns a C string or null.
        self.args().with_tail(unsafe { text::owned(self.raw_args()) })
    }

    pub fn setting(&self, setting: Setting) -> f32 {
        let known = &self.settings[setting as usize];
        if known.get().is_null() {
            known.set(self.find_cvar(SETTING_NAMES[setting as usize]));
        }
        // SAFETY: the engine returns null or one of its own cvars, which last as long as it does.
        unsafe { known.get().as_ref() }.map_or(0.0, |cvar| cvar.value)
    }

    pub fn cvar_text(&self, name: &str) -> Option<String> {
        // SAFETY: the engine returns one of its cvars or null, and a cvar's text is a C string.
        unsafe { self.find_cvar(name).as_ref().map(|cvar| text::owned(cvar.string)) }
    }

    pub fn auth_id(&self, player: RawEdict) -> String {
        // SAFETY: the engine returns a C string or null.
        unsafe { text::owned(self.raw_auth_id(player)) }
    }

    pub fn user_info(&self, player: RawEdict, key: &str) -> String {
        // SAFETY: the engine returns a C string or null.
        let info = unsafe { text::bytes(self.raw_user_info(player)) };
        let mut words = info.split(|&byte| byte == b'\\').skip(1);
        let mut pairs = std::iter::from_fn(|| words.next().zip(words.next()));
        let value = pairs.find(|(name, _)| *name == key.as_bytes()).map(|(_, value)| value);
        text::decode(value.unwrap_or_default()).into_owned()
    }

    pub fn copy_physics_info(&self, player: RawEdict, to: &mut [c_char]) {
        // SAFETY: the engine returns a C string.
        text::fill(to, unsafe { text::bytes(self.raw_physics_info(player)) });
    }

    /// Looks at a file of the game's search path, if there is one.
    pub fn with_file<R>(&self, path: &str, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
        let mut length = 0;
        let contents = NonNull::new(self.raw_load_file(path, &mut length))?;
        // SAFETY: the engine has lent `length` bytes, until they are given back.
        unsafe {
            let result = read(std::slice::from_raw_parts(contents.as_ptr(), length.max(0) as usize));
            self.with_table(|table| (*table).pfnFreeFile.map(|free| free(contents.as_ptr().cast())));
            Some(result)
        }
    }

    pub fn log(&self, line: &str) {
        let mut line = CText::new(line);
        // SAFETY: the format takes one C string, so the line is never read as a format itself.
        unsafe {
            self.with_table(|table| {
                (*table).pfnAlertMessage.map(|alert| alert(at_logged, c"%s".as_ptr(), line.as_mut_ptr()))
            });
        }
    }
}
