//! Making, finding and changing entities.

use std::ffi::{c_char, c_int, c_long, c_void};
use std::mem::offset_of;

use engine_abi::*;
use glam::Vec3;

use super::{ConstEnt, Ent, MaybeEnt, pointer};
use crate::callback::{Bytes, OutVec3, Raw, Text, callbacks};
use crate::collision::{Bounds, ModelKind, Studio};
use crate::server::precache::Resource;
use crate::server::{Edict, Engine, Stage};

pub(super) fn fill(table: &mut enginefuncs_t) {
    fill_lifetimes(table);
    fill_searches(table);
    fill_models(table);
}

fn fill_lifetimes(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnCreateEntity(e) -> *mut edict_t { pointer(e.allocate_edict()) }
        fn pfnCreateNamedEntity(e, class: c_int) -> *mut edict_t { pointer(e.create_named(class)) }
        fn pfnRemoveEntity(e, ent: Ent) { e.free_edict(ent) }
        // Only clients keep a static entity, to draw it.
        fn pfnMakeStatic(e, ent: Ent) { e.free_edict(ent) }
        fn pfnPvAllocEntPrivateData(e, ent: Ent, size: Raw<c_long>) -> *mut c_void {
            // Some headers make the size 32 bits wide, which leaves rubbish above it.
            #[allow(clippy::unnecessary_cast)]
            e.allocate_private_data(ent, (size as c_int).max(0) as usize)
        }
        fn pfnPvEntPrivateData(_, ent: MaybeEnt) -> *mut c_void {
            ent.map(|ent| ent.pvPrivateData().get()).unwrap_or_default()
        }
        fn pfnFreeEntPrivateData(e, ent: Ent) { e.free_private_data(ent) }
        fn pfnSetOrigin(e, ent: MaybeEnt, origin: Vec3) {
            if let Some(ent) = ent {
                e.set_origin(ent, origin);
            }
        }
        fn pfnSetSize(e, ent: Ent, mins: Vec3, maxs: Vec3) { e.set_size(ent, Bounds { mins, maxs }) }
        fn pfnSzFromIndex(e, string: c_int) -> *const c_char { e.strings.pointer(string) }
        fn pfnAllocString(e, text: Bytes) -> c_int { e.allocate_string(text) }
    }
}

fn fill_searches(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnGetVarsOfEnt(_, ent: Ent) -> *mut entvars_t { ent.vars_ptr() }
        fn pfnIndexOfEdict(e, ent: MaybeEnt<*const edict_t>) -> c_int {
            ent.map_or(0, |ent| e.edicts.index(ent) as c_int)
        }
        fn pfnEntOffsetOfPEntity(e, ent: Raw<*const edict_t>) -> c_int {
            ent.addr().wrapping_sub(e.edicts.base().addr()) as c_int
        }
        fn pfnPEntityOfEntOffset(e, offset: c_int) -> *mut edict_t {
            e.edicts.base().wrapping_byte_offset(offset as isize)
        }
        fn pfnPEntityOfEntIndex(e, index: c_int) -> *mut edict_t { pointer(e.entity_of_index(index)) }
        fn pfnPEntityOfEntIndexAllEntities(e, index: c_int) -> *mut edict_t {
            pointer(e.entity_of_index(index))
        }
        fn pfnFindEntityByVars(e, vars: Raw<*mut entvars_t>) -> *mut edict_t {
            pointer(e.edicts.at(vars.wrapping_byte_sub(offset_of!(edict_t, v)).cast()))
        }
        fn pfnNumberOfEntities(e) -> c_int { e.edicts.live_from(1).count() as c_int }
        fn pfnFindEntityByString(e, after: MaybeEnt, field: Bytes, value: Bytes) -> *mut edict_t {
            let Some(field) = string_field(field) else { return std::ptr::null_mut() };
            e.find_entity(after, |ent| {
                // SAFETY: the offset is that of a `string_t` in the entity's variables.
                let string = unsafe { ent.vars_ptr().byte_add(field).cast::<string_t>().read() };
                string != 0 && e.strings.with_bytes(string, |text| text == value)
            })
        }
        fn pfnFindEntityInSphere(e, after: MaybeEnt, centre: Vec3, radius: f32) -> *mut edict_t {
            e.find_entity(after, |ent| {
                let nearest = centre.max(ent.absmin().get()).min(ent.absmax().get());
                ent.classname().get() != 0
                    && e.slot_of(ent).is_none_or(|slot| slot.stage.get() == Stage::InGame)
                    && nearest.distance_squared(centre) <= radius * radius
            })
        }
        fn pfnFindClientInPVS(e, viewer: Ent) -> *mut edict_t { e.visible_client(viewer).as_ptr() }
        fn pfnEntitiesInPVS(e, viewer: Ent) -> *mut edict_t { e.chain_visible_entities(viewer).as_ptr() }
    }
}

fn fill_models(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnPrecacheModel(e, name: Text) -> c_int { e.precache(Resource::Model, &name) as c_int }
        fn pfnSetModel(e, ent: Ent, name: Text) { e.set_model(ent, &name) }
        fn pfnModelIndex(e, name: Text) -> c_int { e.model_number("ModelIndex", &name) }
        fn pfnModelFrames(e, number: c_int) -> c_int {
            e.model(number).map_or(1, |model| match model.kind {
                ModelKind::Sprite { frames } => frames,
                _ => 1,
            })
        }
        fn pfnGetModelPtr(e, ent: MaybeEnt) -> *mut c_void {
            ent.and_then(|ent| e.model_of(ent)?.studio().map(Studio::header)).unwrap_or_default()
        }
        // GoldSrc leaves the angles untouched in both of these.
        fn pfnGetBonePosition(e, ent: ConstEnt, bone: c_int, origin: OutVec3, _angles: OutVec3) {
            origin.put(e.bone_position(ent, bone).unwrap_or(ent.origin().get()));
        }
        fn pfnGetAttachment(e, ent: ConstEnt, number: c_int, origin: OutVec3, _angles: OutVec3) {
            origin.put(e.attachment_position(ent, number).unwrap_or(ent.origin().get()));
        }
        // A dedicated server has no lightmaps, and answers the same.
        fn pfnGetEntityIllum(e, ent: MaybeEnt) -> c_int {
            ent.map_or(-1, |ent| e.slot_of(ent).map_or(128, |_| ent.light_level().get()))
        }
    }
}

impl Engine {
    /// Apart from the world and player slots, an entity without private data is not found.
    fn entity_of_index(&self, index: c_int) -> Option<&Edict> {
        let is_reserved = index as usize <= self.config.max_clients;
        self.edicts
            .get(index as usize)
            .filter(|ent| !ent.is_free() && (is_reserved || !ent.pvPrivateData().get().is_null()))
    }

    /// A search ends at the world, not at null.
    fn find_entity(&self, after: Option<&Edict>, wanted: impl Fn(&Edict) -> bool) -> *mut edict_t {
        let first = after.map_or(0, |ent| self.edicts.index(ent)) + 1;
        self.edicts.live_from(first).find(|ent| wanted(ent)).unwrap_or(self.edicts.world()).as_ptr()
    }
}

fn string_field(name: &[u8]) -> Option<usize> {
    macro_rules! offsets {
        ($($field:ident)*) => { [$((stringify!($field), offset_of!(entvars_t, $field))),*] };
    }
    let fields = offsets!(classname targetname target model viewmodel weaponmodel netname message globalname
        noise noise1 noise2 noise3);
    fields.into_iter().find(|field| field.0.as_bytes().eq_ignore_ascii_case(name)).map(|field| field.1)
}
