//! Posing an entity's bones, through the game's blending interface when it has one.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};

use engine_abi::*;
use glam::{Affine3A, Vec3};

use super::{Edict, Engine};
use crate::callback::{Raw, callbacks};
use crate::collision::{Bounds, Model, Pose, PosedModel, Shape, Studio, Sweep, bone_from_rows};

type Bones = [Affine3A; MAXSTUDIOBONES];
type GetBlending = unsafe extern "C" fn(
    version: c_int,
    interface: *mut *mut sv_blending_interface_t,
    studio: *mut server_studio_api_t,
    rotation: *mut bone_matrix_t,
    bones: *mut bone_matrix_t,
) -> c_int;

/// What the engine shares with the game's `SV_StudioSetupBones`.
pub(super) struct Skeleton {
    blending: Cell<sv_blending_interface_t>,
    studio_api: Cell<server_studio_api_t>,
    rotation: Cell<bone_matrix_t>,
    bones: Cell<[bone_matrix_t; MAXSTUDIOBONES]>,
}

impl Default for Skeleton {
    fn default() -> Self {
        let mut api = server_studio_api_t::default();
        callbacks! { api, Engine;
            fn Mem_Calloc(e, count: c_int, size: Raw<usize>) -> *mut c_void {
                e.services.heap.allocate(count.max(0) as usize * size)
            }
            // The slot is a single pointer, which stays valid because nothing is ever evicted.
            fn Cache_Check(_, slot: Raw<*mut cache_user_t>) -> *mut c_void {
                // SAFETY: the game passes its own slot.
                unsafe { slot.cast::<*mut c_void>().read() }
            }
            fn LoadCacheFile(e, name: Raw<*const c_char>, slot: Raw<*mut cache_user_t>) {
                // SAFETY: the game passes a string and its own slot.
                unsafe { slot.cast::<*mut u8>().write(e.services.lend_file(&crate::cstr::text(name)).0) }
            }
            fn Mod_Extradata(_, model: Raw<*mut model_t>) -> *mut c_void {
                // SAFETY: the game passes the model that it was asked to pose.
                unsafe { Model::from_ptr(model) }
                    .and_then(Model::studio)
                    .map(Studio::header)
                    .unwrap_or_default()
            }
        }
        let bones = Cell::new([Default::default(); MAXSTUDIOBONES]);
        Self { blending: Cell::default(), studio_api: Cell::new(api), rotation: Cell::default(), bones }
    }
}

impl Engine {
    pub(super) fn connect_blending(&self) {
        let Skeleton { blending, studio_api, rotation, bones } = &self.skeleton;
        let (mut interface, version) = (std::ptr::null_mut(), SV_BLENDING_INTERFACE_VERSION);
        // SAFETY: this is the export's signature, and what it is given lives as long as the library.
        unsafe {
            let Some(get) = self.export::<GetBlending>("Server_GetBlendingInterface") else { return };
            if get(version, &raw mut interface, studio_api.as_ptr(), rotation.as_ptr(), bones.as_ptr().cast())
                != 0
            {
                blending.set(interface.as_ref().copied().unwrap_or_default());
            }
        }
    }

    /// Places `bone` and its ancestors in the world, or every bone for -1.
    fn pose_bones(&self, ent: &Edict, model: &Model, studio: &Studio, pose: &Pose, bone: c_int) -> Bones {
        let Some(set_up) = self.skeleton.blending.get().SV_StudioSetupBones else {
            return studio.bones(pose);
        };
        let (angles, origin) = (pose.angles.to_array(), pose.origin.to_array());
        let (controllers, blending) = (pose.controllers.as_ptr(), pose.blending.as_ptr());
        // SAFETY: the game gave this function for these arguments, which outlive the call.
        unsafe {
            let (angles, origin) = (angles.as_ptr(), origin.as_ptr());
            set_up(
                model.as_ptr(),
                pose.frame,
                pose.sequence,
                angles,
                origin,
                controllers,
                blending,
                bone,
                ent.as_ptr(),
            );
        }
        let mut bones = [Affine3A::IDENTITY; MAXSTUDIOBONES];
        for (bone, rows) in
            bones.iter_mut().zip(self.skeleton.bones.as_array_of_cells()).take(studio.model.bones().len())
        {
            *bone = bone_from_rows(rows.get());
        }
        bones
    }

    /// `None` if the entity is to be met as a box instead.
    pub(super) fn sweep_hitboxes(
        &self,
        ent: &Edict,
        model: &Model,
        [start, end]: [Vec3; 2],
        size: Bounds,
    ) -> Option<Sweep> {
        let studio = model.studio().filter(|studio| !studio.model.hitboxes().is_empty())?;
        let is_line = size.size() == Vec3::ZERO && self.globals.trace_flags().get() & FTRACE_SIMPLEBOX == 0;
        let (is_player, fatness) = (ent.has(FL_CLIENT), self.settings.client_trace.value());
        if !(studio.always_uses_hitboxes() || (is_line && !(is_player && fatness == 0.0))) {
            return None;
        }
        if is_player && passes_far_from(ent, start, end) {
            return Some(Sweep::clear(end));
        }
        let margin = if is_line && is_player { Vec3::splat(fatness) } else { size.size() } * 0.5;
        let pose = if is_player { player_pose(ent, studio) } else { pose_of(ent) };
        let bones = self.pose_bones(ent, model, studio, &pose, -1);
        Some(Shape::Hitboxes { studio, bones: &bones, margin }.sweep(start, end))
    }

    pub fn posed_model(&self, ent: &Edict) -> Option<PosedModel> {
        let model = self.model_of(ent)?;
        let studio = model.studio()?;
        let pose = if ent.has(FL_CLIENT) { player_pose(ent, studio) } else { pose_of(ent) };
        PosedModel::new(&model, &self.pose_bones(ent, &model, studio, &pose, -1))
    }

    /// `GetBonePosition`, which unlike everything else does not invert the pitch.
    pub fn bone_position(&self, ent: &Edict, bone: c_int) -> Option<Vec3> {
        let model = self.model_of(ent)?;
        let studio = model.studio().filter(|studio| (bone as usize) < studio.model.bones().len())?;
        let pose = Pose { angles: ent.angles().get(), ..pose_of(ent) };
        Some(self.pose_bones(ent, &model, studio, &pose, bone)[bone as usize].translation.into())
    }

    pub fn attachment_position(&self, ent: &Edict, number: c_int) -> Option<Vec3> {
        let model = self.model_of(ent)?;
        let studio = model.studio()?;
        let attachment = studio.model.attachments().get(number as usize)?;
        let bones = self.pose_bones(ent, &model, studio, &pose_of(ent), attachment.bone as c_int);
        Some(bones[attachment.bone].transform_point3(attachment.origin))
    }
}

/// Posing is slow, and a long diagonal line has many players in its bounding box.
fn passes_far_from(player: &Edict, start: Vec3, end: Vec3) -> bool {
    const LONGEST_REACH: f32 = 128.0;
    let (along, to_player) = (end - start, player.origin().get() - start);
    let nearest = along * (to_player.dot(along) / along.length_squared()).clamp(0.0, 1.0);
    nearest.distance_squared(to_player) > LONGEST_REACH * LONGEST_REACH
}

fn pose_of(ent: &Edict) -> Pose {
    Pose {
        sequence: ent.sequence().get(),
        frame: ent.frame().get(),
        origin: ent.origin().get(),
        angles: ent.angles().get() * Vec3::new(-1.0, 1.0, 1.0),
        controllers: ent.controller().get(),
        blending: ent.blending().get(),
    }
}

/// The engine ignores a player's controllers and blending, and spends as much pitch as it can on a blend.
fn player_pose(player: &Edict, studio: &Studio) -> Pose {
    let mut pose = pose_of(player);
    let (low, high) = studio.sequence(pose.sequence).map_or((0.0, 0.0), |sequence| sequence.blend_ranges[0]);
    let pitch = player.angles().get().x;
    let (blend, tilt) = match (pitch * 3.0).trunc() {
        aim if aim < low => (0, pitch - low / 3.0),
        aim if aim > high => (255, pitch - high / 3.0),
        _ if high - low < 0.1 => (127, 0.0),
        aim => (((aim - low) * 255.0 / (high - low)) as u8, 0.0),
    };
    pose.angles.x = -tilt;
    Pose { controllers: [127; 4], blending: [blend, 0], ..pose }
}
