//! A game that writes down each call it gets, and runs a test's code as a server command.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

use engine_abi::*;
use glam::Vec3;

/// Calls an engine function.
macro_rules! engine {
    ($name:ident($($arg:expr),*)) => {{
        let call = crate::game::current().table.get().$name.unwrap();
        #[allow(unused_unsafe)]
        // SAFETY: the tests pass what the ABI asks for.
        unsafe { call($($arg),*) }
    }};
}

#[derive(Default)]
pub struct Game {
    pub table: Cell<enginefuncs_t>,
    pub globals: Cell<*mut globalvars_t>,
    pub calls: RefCell<Vec<String>>,
    /// Run by the command `run`.
    pub command: Cell<Option<Box<dyn FnOnce()>>>,
    /// Run by `ServerActivate`, while precaching is allowed.
    pub on_activate: Cell<Option<fn()>>,
    /// Exports that the library should not have.
    pub hidden: Cell<&'static [&'static str]>,
    bones: Cell<*mut bone_matrix_t>,
    blending: Cell<sv_blending_interface_t>,
}

thread_local! {
    static CURRENT: Cell<*const Game> = const { Cell::new(std::ptr::null()) };
}

pub fn current<'a>() -> &'a Game {
    // SAFETY: this is only called inside a call from the host, which has activated a live library.
    unsafe { &*CURRENT.get() }
}

pub struct Library(pub Rc<Game>);

// SAFETY: each function has the signature of the export that it is given for.
unsafe impl GameLibrary for Library {
    fn symbol(&self, name: &str) -> Option<NonNull<c_void>> {
        NonNull::new(match name {
            _ if self.0.hidden.get().contains(&name) => null_mut(),
            "GiveFnptrsToDll" => give_functions as *mut c_void,
            "GetEntityAPI2" => get_functions as _,
            "GetNewDLLFunctions" => get_new_functions as _,
            "Server_GetBlendingInterface" => get_blending as _,
            "worldspawn" | "thing" | "custom" => construct as _,
            _ => null_mut(),
        })
    }

    fn activate(&self) {
        CURRENT.set(Rc::as_ptr(&self.0));
    }
}

/// Reads what the host has pointed to.
pub fn read<T: Copy>(pointer: *const T) -> T {
    // SAFETY: the host's pointers are valid, which is among the things under test.
    unsafe { pointer.read() }
}

/// Changes what the host has pointed to. `change` must not call the engine.
pub fn edit<T>(pointer: *mut T, change: impl FnOnce(&mut T)) {
    // SAFETY: as for `read`.
    change(unsafe { &mut *pointer });
}

pub fn text(pointer: *const c_char) -> String {
    // SAFETY: as for `read`.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned()
}

pub fn c_vector(vector: &Vec3) -> *const f32 {
    vector.as_ref().as_ptr()
}

fn label(ent: *const edict_t) -> String {
    let vars = read(ent).v;
    let name = [vars.targetname, vars.netname].into_iter().find(|&name| name != 0).unwrap_or(vars.classname);
    text(read(current().globals.get()).pStringBase.wrapping_offset(name as isize))
}

fn note(call: String) {
    current().calls.borrow_mut().push(call);
}

fn now() -> f32 {
    read(current().globals.get()).time
}

extern "system" fn give_functions(table: *const enginefuncs_t, globals: *mut globalvars_t) {
    current().table.set(read(table));
    current().globals.set(globals);
}

/// A table entry that does a little.
macro_rules! entry {
    (|$($arg:ident: $type:ty),*| $body:expr) => {{
        extern "C" fn call($($arg: $type),*) {
            $body
        }
        Some(call as _)
    }};
    (|| $body:expr) => {{
        extern "C" fn call() {
            $body
        }
        Some(call as _)
    }};
}

type Ent = *mut edict_t;

extern "C" fn get_functions(table: *mut DLL_FUNCTIONS, _version: *mut c_int) -> c_int {
    let run: command_handler_t = entry!(|| current().command.take().unwrap()());
    engine!(pfnAddServerCommand(c"run".as_ptr(), run));
    let functions = DLL_FUNCTIONS {
        pfnKeyValue: Some(key_value),
        pfnSpawn: Some(spawn),
        pfnSetAbsBox: Some(set_abs_box),
        pfnClientConnect: Some(connect),
        pfnPM_Move: Some(move_player),
        pfnThink: entry!(|ent: Ent| note(format!("think {} at {:.3}", label(ent), now()))),
        pfnTouch: entry!(|ent: Ent, other: Ent| note(format!("touch {} by {}", label(ent), label(other)))),
        pfnBlocked: entry!(|ent: Ent, other: Ent| note(format!(
            "blocked {} by {}",
            label(ent),
            label(other)
        ))),
        pfnServerActivate: entry!(|_edicts: Ent, _count: c_int, _players: c_int| {
            note("activate".into());
            current().on_activate.get().inspect(|run| run());
        }),
        pfnServerDeactivate: entry!(|| note("deactivate".into())),
        pfnClientPutInServer: entry!(|player: Ent| {
            construct(engine!(pfnGetVarsOfEnt(player)));
            edit(player, |player| {
                let flags = player.v.flags | FL_CLIENT;
                let (solid, movetype, origin) = (SOLID_SLIDEBOX, MOVETYPE_WALK, [0.0, 0.0, 36.5]);
                player.v = entvars_t { flags, solid, movetype, origin, health: 100.0, ..player.v };
            });
        }),
        pfnClientDisconnect: entry!(|player: Ent| note(format!("disconnect {}", label(player)))),
        pfnClientKill: entry!(|player: Ent| note(format!("kill {}", label(player)))),
        pfnClientCommand: entry!(|_player: Ent| {
            let words: Vec<_> =
                (0..engine!(pfnCmd_Argc())).map(|index| text(engine!(pfnCmd_Argv(index)))).collect();
            note(format!("command {}", words.join("|")));
        }),
        pfnCmdStart: entry!(|_player: *const edict_t, command: *const usercmd_t, seed: c_uint| {
            let usercmd_t { msec, impulse, .. } = read(command);
            note(format!("start {msec} ms, impulse {impulse}, seed {seed}"));
        }),
        pfnPlayerPreThink: entry!(|_player: Ent| note(format!("before at {:.3}", now()))),
        pfnPlayerPostThink: entry!(|_player: Ent| note("after".into())),
        pfnCmdEnd: entry!(|_player: *const edict_t| note("end".into())),
        ..Default::default()
    };
    edit(table, |table| *table = functions);
    1
}

extern "C" fn get_new_functions(table: *mut NEW_DLL_FUNCTIONS, _version: *mut c_int) -> c_int {
    edit(table, |table| {
        table.pfnOnFreeEntPrivateData = entry!(|ent: Ent| note(format!("free {}", label(ent))));
        table.pfnGameShutdown = entry!(|| note("shutdown".into()));
    });
    1
}

extern "C" fn construct(vars: *mut entvars_t) {
    engine!(pfnPvAllocEntPrivateData(read(vars).pContainingEntity, 8));
}

extern "C" fn connect(
    _player: Ent,
    name: *const c_char,
    _address: *const c_char,
    refusal: *mut c_char,
) -> c_int {
    edit(refusal.cast(), |refusal: &mut [u8; 7]| *refusal = *b"Banned\0");
    (text(name) != "Mallory").into()
}

extern "C" fn key_value(ent: Ent, pair: *mut KeyValueData) {
    let (key, value) = (text(read(pair).szKeyName), text(read(pair).szValue));
    note(format!("key {key}={value}"));
    let string = engine!(pfnAllocString(read(pair).szValue));
    let mut numbers = value.split(' ').map(|word| word.parse().unwrap_or(0.0));
    let vector: [f32; 3] = std::array::from_fn(|_| numbers.next().unwrap_or(0.0));
    edit(pair, |pair| pair.fHandled = 1);
    edit(ent, |edict_t { v, .. }| match &*key {
        "classname" => v.classname = string,
        "targetname" => v.targetname = string,
        "model" => v.model = string,
        "origin" => v.origin = vector,
        "angles" => v.angles = vector,
        "velocity" => v.velocity = vector,
        "maxs" => v.maxs = vector,
        "nextthink" => v.nextthink = vector[0],
        "friction" => v.friction = vector[0],
        "solid" => v.solid = vector[0] as i32,
        "movetype" => v.movetype = vector[0] as i32,
        "skin" => v.skin = vector[0] as i32,
        "sequence" => v.sequence = vector[0] as i32,
        "spawnflags" => v.spawnflags = vector[0] as i32,
        _ => {}
    });
}

extern "C" fn spawn(ent: Ent) -> c_int {
    let vars = read(ent).v;
    let (model, reach) = (engine!(pfnSzFromIndex(vars.model)), Vec3::from(vars.maxs));
    if vars.model != 0 {
        engine!(pfnPrecacheModel(model));
        engine!(pfnSetModel(ent, model));
    }
    if vars.model == 0 || reach != Vec3::ZERO {
        engine!(pfnSetSize(ent, c_vector(&-reach), c_vector(&reach)));
    }
    -c_int::from(label(ent) == "unwanted")
}

extern "C" fn set_abs_box(ent: Ent) {
    edit(ent, |edict_t { v, .. }| {
        let [origin, mut mins, mut maxs] = [v.origin, v.mins, v.maxs].map(Vec3::from);
        if v.solid == SOLID_BSP && v.angles != [0.0; 3] {
            maxs = Vec3::splat(mins.abs().max(maxs.abs()).length());
            mins = -maxs;
        }
        (v.absmin, v.absmax) = ((origin + mins - 1.0).into(), (origin + maxs + 1.0).into());
    });
}

/// Slides east at `forwardmove` units a second, as far as the first thing in the way.
extern "C" fn move_player(pm: *mut playermove_t, _on_server: c_int) {
    note("move".into());
    // SAFETY: the host's structure is read and written a field at a time, and its callback gets two points.
    unsafe {
        let start = Vec3::from((*pm).origin);
        let end = start + Vec3::X * (*pm).cmd.forwardmove * (*pm).frametime;
        let trace = (*pm).PM_PlayerTrace.unwrap()(c_vector(&start), c_vector(&end), PM_NORMAL, -1);
        (*pm).origin = trace.endpos;
        (*pm).onground = -1;
        (*pm).touchindex[0] = trace;
        (*pm).numtouch = (trace.ent >= 0).into();
    }
}

/// Stands the post upright, with its sign 30 units higher than any sequence has it.
extern "C" fn get_blending(
    _version: c_int,
    interface: *mut *mut sv_blending_interface_t,
    _studio: *mut server_studio_api_t,
    _rotation: *mut bone_matrix_t,
    bones: *mut bone_matrix_t,
) -> c_int {
    type Floats = *const f32;
    let set_up = entry!(|_model: *mut model_t,
                         _frame: f32,
                         _sequence: c_int,
                         _angles: Floats,
                         origin: Floats,
                         _controllers: *const u8,
                         _blends: *const u8,
                         _bone: c_int,
                         _ent: *const edict_t| {
        let [x, y, z] = read(origin.cast::<[f32; 3]>());
        let at = |height: f32| [[1.0, 0.0, 0.0, x], [0.0, 1.0, 0.0, y], [0.0, 0.0, 1.0, z + height]];
        edit(current().bones.get().cast(), |bones| *bones = [at(0.0), at(70.0)]);
    });
    current().bones.set(bones);
    current().blending.set(sv_blending_interface_t { version: 1, SV_StudioSetupBones: set_up });
    edit(interface, |interface| *interface = current().blending.as_ptr());
    1
}
