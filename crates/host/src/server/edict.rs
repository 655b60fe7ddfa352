//! The structures that the game and the engine both write, seen as one `Cell` for each field.
#![allow(non_snake_case)]

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use engine_abi::{FL_ONGROUND, MAX_ENT_LEAFS, edict_t, entvars_t, globalvars_t, string_t};
use glam::Vec3;

use crate::collision::Bounds;

/// A type with the layout of `Raw`.
trait ViewOf<Raw> {}
impl<T> ViewOf<T> for T {}
impl ViewOf<[f32; 3]> for Vec3 {}

fn view<Raw, View: ViewOf<Raw>>(field: *mut Raw) -> *const Cell<View> {
    field.cast_const().cast()
}

macro_rules! cells {
    ($base:ident; $($type:ty: $($name:ident)+;)*) => {$($(
        #[inline(always)]
        pub fn $name(&self) -> &Cell<$type> {
            // SAFETY: the field lies inside a `Cell` that `self` borrows, and has this type's layout.
            unsafe { &*view(&raw mut (*self.$base()).$name) }
        }
    )+)*};
}

#[derive(Default)]
#[repr(transparent)]
pub(crate) struct Edict(Cell<edict_t>);

impl Edict {
    cells! { as_ptr;
        i32: free serialnumber headnode num_leafs;
        f32: freetime;
        [i16; MAX_ENT_LEAFS]: leafnums;
        *mut c_void: pvPrivateData;
        entvars_t: v;
    }

    cells! { vars_ptr;
        string_t: classname model netname;
        Vec3: origin angles velocity avelocity basevelocity clbasevelocity movedir v_angle view_ofs;
        Vec3: mins maxs size absmin absmax;
        i32: modelindex movetype solid skin effects flags spawnflags fixangle groupinfo rendermode colormap;
        i32: sequence waterlevel watertype deadflag button impulse light_level;
        f32: ltime animtime nextthink gravity friction frame health takedamage speed maxspeed;
        f32: ideal_yaw yaw_speed idealpitch pitch_speed;
        [u8; 4]: controller;
        [u8; 2]: blending;
        *mut edict_t: owner aiment groundentity enemy chain;
    }

    pub fn as_ptr(&self) -> *mut edict_t {
        self.0.as_ptr()
    }

    pub fn vars_ptr(&self) -> *mut entvars_t {
        self.v().as_ptr()
    }

    pub fn reset(&self) {
        self.0.take();
        self.clear_vars();
    }

    pub fn clear_vars(&self) {
        self.v().set(entvars_t { pContainingEntity: self.as_ptr(), ..Default::default() });
    }

    pub fn is_free(&self) -> bool {
        self.free().get() != 0
    }

    pub fn is(&self, other: *mut edict_t) -> bool {
        self.as_ptr() == other
    }

    /// Whether any of these `FL_` bits is set.
    pub fn has(&self, flags: i32) -> bool {
        self.flags().get() & flags != 0
    }

    pub fn set_flags(&self, flags: i32, on: bool) {
        self.flags().update(|old| if on { old | flags } else { old & !flags });
    }

    pub fn land_on(&self, ground: &Edict) {
        self.set_flags(FL_ONGROUND, true);
        self.groundentity().set(ground.as_ptr());
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.mins().get(), self.maxs().get())
    }

    pub fn world_bounds(&self) -> Bounds {
        Bounds::new(self.absmin().get(), self.absmax().get())
    }

    pub fn eye(&self) -> Vec3 {
        self.origin().get() + self.view_ofs().get()
    }
}

#[derive(Default)]
pub(crate) struct Globals(Cell<globalvars_t>);

impl Globals {
    cells! { as_ptr;
        f32: time frametime force_retouch deathmatch coop;
        f32: trace_allsolid trace_startsolid trace_fraction trace_plane_dist trace_inopen trace_inwater;
        Vec3: v_forward v_right v_up trace_endpos trace_plane_normal;
        i32: trace_hitgroup trace_flags maxClients maxEntities;
        string_t: mapname;
        *mut edict_t: trace_ent;
        *const c_char: pStringBase;
    }

    pub fn as_ptr(&self) -> *mut globalvars_t {
        self.0.as_ptr()
    }
}
