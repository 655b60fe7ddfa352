//! Studio models, posed as an engine poses them when the game does not.

use std::cell::Cell;
use std::ffi::c_void;

use engine_abi::MAXSTUDIOBONES;
use formats::mdl;
use glam::{Affine3A, Vec3};

use super::hull::BoxTree;
use crate::{Files, angles};

pub(crate) struct Studio {
    pub model: mdl::Model,
    /// The file, aligned, for a library to read and even write.
    file: Vec<Cell<u32>>,
}

/// The arguments of `SV_StudioSetupBones`.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub sequence: i32,
    /// 0 to 256.
    pub frame: f32,
    pub origin: Vec3,
    /// With pitch positive downwards.
    pub angles: Vec3,
    pub controllers: [u8; 4],
    pub blending: [u8; 2],
}

impl Studio {
    pub fn parse(name: &str, bytes: &[u8], files: &Files) -> Result<Self, String> {
        let mut model = mdl::Model::parse(bytes).map_err(|error| error.to_string())?;
        let stem = name.rsplit_once('.').map_or(name, |parts| parts.0);
        for group in 1..model.group_count() {
            let name = format!("{stem}{group:02}.mdl");
            let file = files.read(&name).ok_or_else(|| format!("its animations in {name} are missing"))?;
            model.load_group(group, &file).map_err(|error| format!("{name}: {error}"))?;
        }
        let word =
            |chunk: &[u8]| u32::from_ne_bytes(std::array::from_fn(|i| chunk.get(i).copied().unwrap_or(0)));
        Ok(Self { model, file: bytes.chunks(4).map(word).map(Cell::new).collect() })
    }

    /// Its `studiohdr_t`.
    pub fn header(&self) -> *mut c_void {
        self.file.as_ptr().cast_mut().cast()
    }

    /// Whether even a moving box meets its hitboxes.
    pub fn always_uses_hitboxes(&self) -> bool {
        const TRACE_HITBOX: i32 = 0x200;
        self.model.flags() & TRACE_HITBOX != 0
    }

    /// A number out of range is the first sequence.
    pub fn sequence(&self, number: i32) -> Option<&mdl::Sequence> {
        self.model.sequences().get(number as usize).or(self.model.sequences().first())
    }

    /// Each bone's place in the world.
    pub fn bones(&self, pose: &Pose) -> [Affine3A; MAXSTUDIOBONES] {
        let last_frame = self.sequence(pose.sequence).map_or(0, |sequence| sequence.frames - 1);
        let blend = pose.blending.map(|byte| f32::from(byte) / 255.0);
        let controls = mdl::Controls { blend, controllers: pose.controllers, mouth: 0 };
        let mut local = mdl::Pose::default();
        self.model.sample(
            pose.sequence as usize,
            last_frame as f32 * pose.frame / 256.0,
            &controls,
            &mut local,
        );
        let root = Affine3A::from_mat3_translation(angles::rotation(pose.angles), pose.origin);
        let mut bones = [Affine3A::IDENTITY; MAXSTUDIOBONES];
        self.model.concatenate(&local, root, &mut bones);
        bones
    }

    /// Each hitbox on `bones`, grown by `margin`, with its hit group.
    pub(super) fn hitboxes(&self, bones: &[Affine3A], margin: Vec3) -> impl Iterator<Item = (BoxTree, i32)> {
        let place =
            move |it: &mdl::Hitbox| (BoxTree::on_bone(&bones[it.bone], it.mins, it.maxs, margin), it.group);
        self.model.hitboxes().iter().map(place)
    }
}
