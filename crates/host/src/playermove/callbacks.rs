//! The functions in a `playermove_t`.

use std::ffi::{CStr, c_char, c_int, c_void};

use engine_abi::*;
use glam::Vec3;

use super::physents::{List, Physent, Skip};
use super::{PlayerMove, player_hull};
use crate::callback::{Bytes, Out, OutVec3, Raw, Text, callbacks};
use crate::collision::{Bounds, BrushHull, Model, Shape};
use crate::outgoing::{Event, Sound};
use crate::side::Side;
use crate::variadic;

type Filter = Raw<physent_filter_t>;

pub(super) fn fill(pm: &mut playermove_t) {
    pm.Con_Printf = Some(variadic::mindteam_host_printf);
    pm.Con_DPrintf = Some(variadic::mindteam_host_dprintf);
    pm.Con_NPrintf = Some(variadic::mindteam_host_nprintf);
    fill_traces(pm);
    fill_models(pm);
    fill_services(pm);
}

fn moving(side: &dyn Side) -> &PlayerMove {
    &side.services().playermove
}

fn fill_traces(pm: &mut playermove_t) {
    callbacks! { pm, dyn Side;
        fn PM_PlayerTrace(side, start: Vec3, end: Vec3, flags: c_int, skip: c_int) -> pmtrace_t {
            moving(side).player_trace([start, end], flags, skip)
        }
        fn PM_PlayerTraceEx(side, start: Vec3, end: Vec3, flags: c_int, skip: Filter) -> pmtrace_t {
            moving(side).trace([start, end], moving(side).hull(), flags, List::Solid, Skip::Chosen(skip))
        }
        fn PM_TraceLine(
            side, start: Vec3, end: Vec3, list: c_int, hull: c_int, skip: c_int
        ) -> *mut pmtrace_t {
            moving(side).trace_line([start, end], list, hull, Skip::Index(skip))
        }
        fn PM_TraceLineEx(
            side, start: Vec3, end: Vec3, list: c_int, hull: c_int, skip: Filter
        ) -> *mut pmtrace_t {
            moving(side).trace_line([start, end], list, hull, Skip::Chosen(skip))
        }
        fn PM_TestPlayerPosition(side, point: Vec3, trace: Out<pmtrace_t>) -> c_int {
            moving(side).test_position(point, &trace, Skip::Index(-1))
        }
        fn PM_TestPlayerPositionEx(side, point: Vec3, trace: Out<pmtrace_t>, skip: Filter) -> c_int {
            moving(side).test_position(point, &trace, Skip::Chosen(skip))
        }
        fn PM_PointContents(side, point: Vec3, with_currents: Out<c_int>) -> c_int {
            with_currents.put_with(|| moving(side).world_contents(point));
            moving(side).contents(point)
        }
        fn PM_TruePointContents(side, point: Vec3) -> c_int {
            moving(side).world_contents(point)
        }
        fn PM_TraceTexture(side, index: c_int, start: Vec3, end: Vec3) -> *const c_char {
            let texture = moving(side).physent(index).and_then(|physent| {
                physent.brush()?.texture_along(physent.0.origin.into(), physent.0.angles.into(), start, end)
            });
            texture.map(CStr::as_ptr).unwrap_or_default()
        }
        fn PM_StuckTouch(side, _index: c_int, trace: Raw<*mut pmtrace_t>) {
            // SAFETY: the library passes one of its traces.
            if let Some(&trace) = unsafe { trace.as_ref() } {
                moving(side).add_touch(trace);
            }
        }
    }
}

fn fill_models(pm: &mut playermove_t) {
    callbacks! { pm, dyn Side;
        fn PM_GetModelType(_, model: Raw<*mut model_t>) -> c_int {
            // SAFETY: the library passes a physent's model.
            unsafe { Model::from_ptr(model) }.map_or(-1, |model| model.type_number)
        }
        fn PM_GetModelBounds(_, model: Raw<*mut model_t>, mins: OutVec3, maxs: OutVec3) {
            // SAFETY: the library passes a physent's model.
            let bounds = unsafe { Model::from_ptr(model) }.map_or(Bounds::POINT, |model| model.bounds);
            mins.put(bounds.mins);
            maxs.put(bounds.maxs);
        }
        fn PM_HullForBsp(side, physent: Raw<*mut physent_t>, offset: OutVec3) -> *mut hull_t {
            // SAFETY: the library passes one of the physents.
            let physent = Physent(unsafe { &*physent });
            let Some(brush) = physent.brush() else { return std::ptr::null_mut() };
            let (hull, shift) = brush.hull_for(moving(side).hull());
            offset.put(shift + Vec3::from(physent.0.origin));
            hull.as_ptr()
        }
        fn PM_HullPointContents(_, hull: Raw<*mut hull_t>, node: c_int, point: Vec3) -> c_int {
            // SAFETY: the library passes what `PM_HullForBsp` returned.
            let tree = unsafe { hull.cast::<BrushHull>().as_ref() }.map(BrushHull::tree);
            let tree = tree.filter(|tree| node < tree.nodes.len() as i32);
            tree.map_or(CONTENTS_EMPTY, |tree| tree.contents_under(node, point))
        }
        fn PM_TraceModel(
            _, physent: Raw<*mut physent_t>, start: Vec3, end: Vec3, trace: Raw<*mut trace_t>
        ) -> f32 {
            // SAFETY: the library passes one of the physents, and a trace of its own.
            let (physent, trace) = unsafe { (Physent(&*physent), &mut *trace) };
            trace_model(physent, start, end, trace)
        }
    }
}

fn fill_services(pm: &mut playermove_t) {
    callbacks! { pm, dyn Side;
        fn PM_Info_ValueForKey(side, info: Bytes, key: Bytes) -> *const c_char {
            side.services().info_values.look_up(info, key)
        }
        // Nothing is drawn.
        fn PM_Particle(_, _at: Vec3, _colour: c_int, _life: f32, _height: c_int, _rise: c_int) {}
        fn Sys_FloatTime(side) -> f64 { side.clock() }
        fn RandomLong(side, low: c_int, high: c_int) -> c_int { side.services().random.long(low, high) }
        fn RandomFloat(side, low: f32, high: f32) -> f32 { side.services().random.float(low, high) }
        fn COM_FileSize(side, name: Text) -> c_int { side.services().file_size(&name) }
        fn COM_LoadFile(side, name: Text, _allocator: c_int, length: Out<c_int>) -> *mut u8 {
            let (contents, size) = side.services().lend_file(&name);
            length.put(size);
            contents
        }
        fn COM_FreeFile(side, contents: Raw<*mut c_void>) {
            side.services().heap.free(contents);
        }
        fn memfgets(
            _, file: Raw<*mut u8>, size: c_int, cursor: Raw<*mut c_int>, line: Raw<*mut c_char>,
            room: c_int
        ) -> *mut c_char {
            if file.is_null() || cursor.is_null() || line.is_null() || size <= 0 || room <= 0 {
                return std::ptr::null_mut();
            }
            // SAFETY: the library passes two separate buffers with their lengths, and its cursor.
            let found = unsafe {
                let line = std::slice::from_raw_parts_mut(line.cast(), room as usize);
                next_line(std::slice::from_raw_parts(file, size as usize), &mut *cursor, line)
            };
            if found { line } else { std::ptr::null_mut() }
        }
        fn PM_PlaySound(
            side, channel: c_int, path: Text, volume: f32, attenuation: f32, flags: c_int, pitch: c_int
        ) {
            let path = path.into_owned();
            side.movement_sound(Sound {
                channel,
                path,
                volume,
                attenuation,
                flags,
                pitch,
                ..Sound::default()
            });
        }
        fn PM_PlaybackEventFull(
            side, flags: c_int, client: c_int, index: u16, delay: f32, origin: Vec3, angles: Vec3,
            f1: f32, f2: f32, i1: c_int, i2: c_int, b1: c_int, b2: c_int
        ) {
            let mut event = Event::new(flags, index, delay, [origin, angles], [f1, f2], [i1, i2, b1, b2]);
            event.args.entindex = client.saturating_add(1);
            side.movement_event(event);
        }
    }
}

/// As in engines, a miss leaves the library's trace as it was.
fn trace_model(physent: Physent, start: Vec3, end: Vec3, trace: &mut trace_t) -> f32 {
    let Some(brush) = physent.brush() else { return trace.fraction };
    let origin = Vec3::from(physent.0.origin);
    let sweep = Shape::brush(brush, origin, Vec3::ZERO, Bounds::POINT).sweep(start, end);
    trace.startsolid |= c_int::from(sweep.start_solid);
    trace.inopen |= c_int::from(sweep.in_open);
    trace.inwater |= c_int::from(sweep.in_water);
    trace.allsolid &= c_int::from(sweep.all_solid);
    trace.ent = std::ptr::null_mut();
    if sweep.fraction < 1.0 {
        trace.fraction = sweep.fraction;
        trace.endpos = (sweep.end - origin).into();
        trace.plane = plane_t { normal: sweep.plane.normal.into(), dist: sweep.plane.dist };
    }
    trace.fraction
}

fn next_line(file: &[u8], cursor: &mut c_int, line: &mut [u8]) -> bool {
    let rest = file.get(*cursor as usize..).unwrap_or_default();
    let length =
        rest.iter().position(|&byte| byte == b'\n').map_or(rest.len(), |end| end + 1).min(line.len() - 1);
    line[..length].copy_from_slice(&rest[..length]);
    line[length] = 0;
    *cursor += length as c_int;
    length > 0
}

impl PlayerMove {
    fn trace_line(&self, line: [Vec3; 2], list: c_int, hull: c_int, skip: Skip) -> *mut pmtrace_t {
        let list = if list == PM_TRACELINE_PHYSENTSONLY { List::Solid } else { List::Visible };
        self.last_line.set(self.trace(line, player_hull(hull), PM_NORMAL, list, skip));
        self.last_line.as_ptr()
    }

    /// As in engines, the trace is of where the player is, not of `point`.
    fn test_position(&self, point: Vec3, trace: &Out<pmtrace_t>, skip: Skip) -> c_int {
        // SAFETY: a read by value from our own structure.
        let origin = Vec3::from(unsafe { (*self.raw.get()).origin });
        trace.put_with(|| self.trace([origin; 2], self.hull(), PM_NORMAL, List::Solid, Skip::Index(-1)));
        self.obstacle_at(point, skip)
    }

    fn add_touch(&self, trace: pmtrace_t) {
        let add = |pm: &mut playermove_t| {
            let count = pm.numtouch as usize;
            let is_new =
                count < MAX_PHYSENTS && pm.touchindex[..count].iter().all(|old| old.ent != trace.ent);
            if pm.server != 0 && is_new {
                pm.touchindex[count] = pmtrace_t { deltavelocity: pm.velocity, ..trace };
                pm.numtouch += 1;
            }
        };
        // SAFETY: it calls nothing and adds no physent.
        unsafe { self.edit(add) }
    }
}
