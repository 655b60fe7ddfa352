//! Poses models for the server's traces, in place of the engine, which knows nothing of gaits.
#![allow(unsafe_code, missing_docs)]

use std::cell::Cell;
use std::ffi::c_void;

use engine_abi::*;
use glam::{Affine3A, Vec3};

use super::cache::{RawModel, Rigs};
use super::pose::CENTRED;
use super::{Bones, Layers, PoseFields, Rig, matrices};
use crate::World;
use crate::ffi::{entry_points, table_calls};
use crate::server::{RawEdict, enter, walks};

/// Xash's and ReHLDS's switches for remembering hitboxes. They compare neither the gait nor the time.
/// Xash's is first, because it warns of a search for a cvar that it lacks.
const HITBOX_CACHES: [&str; 2] = ["r_studiocache", "r_cachestudio"];

const INTERFACE: &sv_blending_interface_t = &sv_blending_interface_t {
    version: SV_BLENDING_INTERFACE_VERSION,
    SV_StudioSetupBones: Some(SV_StudioSetupBones),
};

#[derive(Default)]
pub(crate) struct Hitboxes {
    api: Cell<*const server_studio_api_t>,
    placement: Cell<*mut bone_matrix_t>,
    bones: Cell<*mut bone_matrix_t>,
    rigs: Rigs,
}

impl Hitboxes {
    fn api(&self) -> *const server_studio_api_t {
        self.api.get()
    }

    table_calls! { api: fn header(model: RawModel) -> *mut c_void = Mod_Extradata; }
}

impl World {
    pub(crate) fn reset_hitboxes(&self) {
        self.hitboxes.rigs.clear();
        if let Some(cache) = HITBOX_CACHES.into_iter().find(|name| !self.engine.find_cvar(name).is_null()) {
            self.engine.set_cvar(cache, "0");
        }
    }

    /// # Safety
    ///
    /// `model` is one of the engine's studio models.
    unsafe fn pose_hitboxes(
        &self,
        model: RawModel,
        placement: Affine3A,
        players_size: Option<Vec3>,
        pose: impl FnOnce(&Rig) -> Bones,
    ) {
        let studio = &self.hitboxes;
        let read_file = |path: &str| self.engine.with_file(path, <[u8]>::to_vec);
        // SAFETY: the header is this model's, and the engine lent one matrix and an array of every bone.
        unsafe {
            matrices::write(studio.placement.get(), [placement]);
            let Some(rig) = studio.rigs.get(model, studio.header(model), read_file) else {
                // Otherwise this entity would be hit where the one before it stands.
                return matrices::write(studio.bones.get(), [placement; MAXSTUDIOBONES]);
            };
            let count = rig.model().bones().len();
            if players_size.is_some_and(|size| self.line_misses(placement.translation.into(), size)) {
                return matrices::write(studio.bones.get(), std::iter::repeat_n(placement, count));
            }
            matrices::write(studio.bones.get(), pose(&rig)[..count].iter().copied());
        }
    }
}

entry_points! { enter:
    fn Server_GetBlendingInterface(version: i32, ours: *mut *const sv_blending_interface_t, api: *const server_studio_api_t, placement: *mut bone_matrix_t, bones: *mut bone_matrix_t) -> i32 = |world| {
        if version != SV_BLENDING_INTERFACE_VERSION || ours.is_null() {
            return 0;
        }
        world.hitboxes.api.set(api);
        world.hitboxes.placement.set(placement);
        world.hitboxes.bones.set(bones);
        ours.write(INTERFACE);
        1
    };

    fn SV_StudioSetupBones(model: *mut model_t, frame: f32, sequence: i32, angles: *const f32, origin: *const f32, controller: *const u8, blending: *const u8, bone: i32, edict: *const edict_t) = |world| {
        let player = edict.as_ref().filter(|edict| edict.v.flags & (FL_CLIENT | FL_FAKECLIENT) != 0);
        let players_size = player.map(|player| player.v.size.into());
        if let Some(seen) = RawEdict::new(edict).and_then(|edict| world.as_seen(edict)) {
            return world.pose_hitboxes(RawModel(model), seen.placement(), players_size, |rig| seen.bones(rig, 0));
        }
        let [mut angles, origin] = [angles, origin].map(|vector| vector.cast::<[f32; 3]>().read());
        let mut fields = PoseFields {
            sequence: sequence as usize,
            frame,
            controller: controller.cast::<[u8; 4]>().read(),
            blending: blending.cast::<[u8; 2]>().read(),
            ..PoseFields::default()
        };
        // Movement traces have no edict. For a player, engines pass a blend of their own making.
        if let Some(edict_t { v: vars, .. }) = edict.as_ref() {
            (fields.animtime, fields.framerate) = (vars.animtime, vars.framerate);
            (fields.controller, fields.blending) = (vars.controller, vars.blending);
            if players_size.is_some() || walks(vars) {
                (fields.gaitsequence, fields.gait_phase) = (vars.gaitsequence as usize, vars.fuser1);
                (fields.layers, fields.controller) = (Layers::unpack(vars.vuser2, vars.vuser3), CENTRED);
                angles = [0.0, angles[1], 0.0];
            }
        }
        let (placement, time) = (matrices::placement(origin, angles), world.real_time().into());
        world.pose_hitboxes(RawModel(model), placement, players_size, |rig| rig.pose(&fields, time, placement));
    };
}
