//! Traces, walking, visibility and maps.

use std::ffi::{CStr, c_char, c_int};

use engine_abi::*;
use glam::Vec3;

use super::{ConstEnt, Ent, MaybeEnt};
use crate::angles;
use crate::callback::{Out, OutVec3, Raw, Text, callbacks};
use crate::collision::{Bounds, Reach};
use crate::server::level::map_file;
use crate::server::{Engine, Probe};

type Result = Out<TraceResult>;

pub(super) fn fill(table: &mut enginefuncs_t) {
    fill_traces(table);
    fill_walking(table);
    callbacks! { table, Engine;
        fn pfnSetFatPVS(e, eye: Vec3) -> *mut u8 { e.fat_set(eye, Reach::Sight) }
        fn pfnSetFatPAS(e, ear: Vec3) -> *mut u8 { e.fat_set(ear, Reach::Hearing) }
        fn pfnCheckVisibility(e, ent: ConstEnt, set: Raw<*mut u8>) -> c_int {
            // SAFETY: the game passes what one of the two functions above returned.
            unsafe { e.check_visibility(ent, set) }
        }
        fn pfnSetGroupMask(e, mask: c_int, operation: c_int) {
            e.links.group_mask.set(mask);
            e.links.group_operation.set(operation);
        }
        fn pfnIsMapValid(e, map: Text) -> c_int { e.services.files.exists(&map_file(&map)).into() }
        fn pfnChangeLevel(e, map: Text, landmark: Raw<*const c_char>) {
            if landmark.is_null() {
                e.request_level(&map);
            } else {
                e.fault("ChangeLevel", "a landmark needs saved games, which this host does not support");
            }
        }
    }
}

fn fill_traces(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnTraceLine(e, start: Vec3, end: Vec3, mode: c_int, skip: MaybeEnt, result: Result) {
            let skip = skip.or(Some(e.edicts.world()));
            let mut trace = e.trace(start, end, Probe { mode, skip, ..Probe::default() });
            // Of all the traces, only this one names the world when it hits nothing.
            trace.hit.get_or_insert(e.edicts.world());
            e.globals.trace_flags().set(0);
            e.publish_trace(&trace);
            result.put(trace.result());
        }
        fn pfnTraceHull(e, start: Vec3, end: Vec3, mode: c_int, hull: c_int, skip: MaybeEnt, result: Result) {
            let probe = Probe { size: Bounds::of_hull(hull as usize), mode, skip, hits_monster_clip: false };
            result.put(e.trace(start, end, probe).result());
        }
        fn pfnTraceMonsterHull(
            e, ent: Ent, start: Vec3, end: Vec3, mode: c_int, skip: MaybeEnt, result: Result
        ) -> c_int {
            let trace = e.trace(start, end, Probe { skip, ..Probe::of(ent, mode) });
            result.put(trace.result());
            (trace.all_solid || trace.fraction < 1.0).into()
        }
        fn pfnTraceModel(e, start: Vec3, end: Vec3, hull: c_int, ent: Ent, result: Result) {
            result.put(e.trace_model(ent, start, end, Bounds::of_hull(hull as usize)).result());
        }
        fn pfnTraceToss(e, ent: Ent, skip: MaybeEnt, result: Result) {
            result.put(e.trace_toss(ent, skip).result())
        }
        fn pfnTraceSphere(
            e, _start: Vec3, _end: Vec3, _mode: c_int, _radius: f32, _skip: MaybeEnt, result: Result
        ) {
            e.fatal("TraceSphere", "GoldSrc does not implement it");
            result.put(TraceResult::default());
        }
        fn pfnTraceTexture(e, ent: MaybeEnt, start: Vec3, end: Vec3) -> *const c_char {
            let ent = ent.unwrap_or(e.edicts.world());
            let (origin, angles) = (ent.origin().get(), ent.angles().get());
            let name = e
                .model_of(ent)
                .and_then(|it| it.brush()?.texture_along(origin, angles, start, end).map(CStr::as_ptr));
            name.unwrap_or_default()
        }
        fn pfnPointContents(e, point: Vec3) -> c_int { e.contents(point) }
        // There is no aim assistance.
        fn pfnGetAimVector(e, _ent: MaybeEnt, _speed: f32, direction: OutVec3) {
            direction.put(e.globals.v_forward().get());
        }
    }
}

fn fill_walking(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnEntIsOnFloor(e, ent: Ent) -> c_int { e.has_footing(ent).into() }
        fn pfnDropToFloor(e, ent: Ent) -> c_int { e.drop_to_floor(ent) }
        fn pfnWalkMove(e, ent: Ent, yaw: f32, distance: f32, mode: c_int) -> c_int {
            e.walk(ent, yaw, distance, mode).into()
        }
        fn pfnMoveToOrigin(e, ent: Ent, goal: Vec3, distance: f32, strafing: c_int) {
            e.walk_towards(ent, goal, distance, strafing != 0);
        }
        fn pfnChangeYaw(_, ent: Ent) {
            ent.angles()
                .update(|it| it.with_y(angles::approach(it.y, ent.ideal_yaw().get(), ent.yaw_speed().get())));
        }
        fn pfnChangePitch(_, ent: Ent) {
            ent.angles().update(|it| {
                it.with_x(angles::approach(it.x, ent.idealpitch().get(), ent.pitch_speed().get()))
            });
        }
    }
}
