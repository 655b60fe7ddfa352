//! Studio models, version 10.
//!
//! [`Model`] is what posing and hit detection need; [`Geometry`] adds what only drawing needs. Both are
//! validated when parsed, so no later call can fail or panic on a bad file.

mod animation;
mod at_rest;
mod geometry;
mod parse;
mod pose;
mod record;

use glam::Vec3;

pub use at_rest::triangles_at_rest;
pub use geometry::{Corner, Geometry, Mesh, SubModel, Texture, Vertex};
pub use parse::check_group_header;
pub use pose::{BoneTransform, Controls, Pose, rotation_from_angles};

/// The most bones that an engine accepts.
pub const MAX_BONES: usize = 128;
/// The size of `studiohdr_t`.
pub const HEADER_LEN: usize = 244;
const LARGEST_FILE: usize = 64 << 20;

/// The animation events that ask a client for a muzzle flash, at each of the four attachments, and for a sound.
pub const FLASH_EVENTS: [i32; 4] = [5001, 5011, 5021, 5031];
pub const SOUND_EVENT: i32 = 5004;

/// Why a file is not a usable studio model.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a studio model: it does not begin with IDST")]
    NotAModel,
    #[error("this file holds only the animations of another model; use the file without the two digits")]
    SequenceGroup,
    #[error("this file holds only the textures of another model; use the file without the final T")]
    TexturesOnly,
    #[error("studio model version {0}; only version 10 is GoldSrc's, so compile it for Half-Life")]
    Version(i32),
    #[error("the file is cut off or damaged: its {0} would lie outside it")]
    OutOfBounds(&'static str),
    #[error("the file is damaged: {0}")]
    Invalid(String),
    #[error("the file is larger than {} MiB; use smaller textures or fewer frames", LARGEST_FILE >> 20)]
    TooLarge,
}

/// A joint of the skeleton. Parents come before their children.
#[derive(Debug, Clone)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// Position, then rotation about x, y and z in radians.
    rest: [f32; 6],
    /// What one step of animation data adds to each of `rest`.
    scale: [f32; 6],
    /// Indices into [`Model::controllers`].
    controllers: [Option<u8>; 6],
}

/// Lets the game move or turn one bone along one axis.
#[derive(Debug, Clone)]
pub struct Controller {
    /// Which of an entity's four controller bytes drives it; 4 is the mouth.
    pub channel: usize,
    /// Units or degrees at byte 0.
    pub start: f32,
    /// Units or degrees at byte 255.
    pub end: f32,
    /// Whether the byte spans a whole turn from `start`.
    pub wraps: bool,
}

/// A box in a bone's space that bullets hit.
#[derive(Debug, Clone)]
pub struct Hitbox {
    pub bone: usize,
    /// The hit group: 1 head, 2 chest, 3 stomach, 4 and 5 arms, 6 and 7 legs (left first).
    pub group: i32,
    pub mins: Vec3,
    pub maxs: Vec3,
}

/// A point in a bone's space, such as a muzzle.
#[derive(Debug, Clone)]
pub struct Attachment {
    pub bone: usize,
    pub origin: Vec3,
}

/// Something that happens at one frame of a sequence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Event {
    pub frame: i32,
    /// 5000 and above are the client's.
    pub event: i32,
    pub options: String,
}

/// An animation, or a grid of animations to blend between.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub name: String,
    pub fps: f32,
    /// At least 1. A looping sequence's last frame repeats its first.
    pub frames: usize,
    pub looping: bool,
    pub activity: i32,
    /// How far the entity should travel in one playing.
    pub linear_movement: Vec3,
    pub mins: Vec3,
    pub maxs: Vec3,
    /// The number of animations: 1, 2 (a line), 4 or 9 (a square).
    pub blends: usize,
    /// What blend values 0 and 1 stand for on each axis, usually in degrees.
    pub blend_ranges: [(f32, f32); 2],
    pub events: Vec<Event>,
    /// 0 if the frames are in this file, else the number of the file that has them. Until that is given to
    /// [`Model::load_group`] the sequence shows the rest pose.
    pub group: usize,
    /// Where its table of tracks begins in the group's bytes.
    tracks: usize,
    /// The bone whose travel is the entity's own, and a bit for each axis on which it is.
    motion: (usize, u8),
}

impl Sequence {
    /// Seconds that one playing takes; 0 for a still.
    pub fn duration(&self) -> f32 {
        if self.fps > 0.0 { (self.frames - 1) as f32 / self.fps } else { 0.0 }
    }

    /// The frame that lies `cycle` (0 to 1) of the way through; beyond that it wraps or holds.
    pub fn frame_at(&self, cycle: f32) -> f32 {
        let cycle = if self.looping { cycle.rem_euclid(1.0) } else { cycle.clamp(0.0, 1.0) };
        cycle * (self.frames - 1) as f32
    }
}

/// A studio model's skeleton, hitboxes and animations.
#[derive(Debug, Clone)]
pub struct Model {
    name: String,
    flags: i32,
    eye_position: Vec3,
    hull: (Vec3, Vec3),
    clip_box: (Vec3, Vec3),
    external_textures: bool,
    bones: Vec<Bone>,
    controllers: Vec<Controller>,
    hitboxes: Vec<Hitbox>,
    attachments: Vec<Attachment>,
    sequences: Vec<Sequence>,
    /// Each group's file, empty until loaded. Animations stay run-length coded: decoded they are large.
    groups: Vec<Vec<u8>>,
    group_files: Vec<String>,
}

impl Model {
    /// The name that the model was compiled under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The header's flags; 0x200 asks that every trace use the hitboxes.
    pub fn flags(&self) -> i32 {
        self.flags
    }

    pub fn eye_position(&self) -> Vec3 {
        self.eye_position
    }

    /// The movement hull that the author asked for; often zero.
    pub fn hull(&self) -> (Vec3, Vec3) {
        self.hull
    }

    /// The clipping box that the author asked for; often zero.
    pub fn clip_box(&self) -> (Vec3, Vec3) {
        self.clip_box
    }

    /// Whether drawing it needs a `<name>T.mdl` beside it.
    pub fn has_external_textures(&self) -> bool {
        self.external_textures
    }

    /// The number of sequence groups, this file included. Group 1 of `a.mdl` is `a01.mdl`.
    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// The number of each group but the first, and the path in the game folder that the model gives for it.
    pub fn group_files(&self) -> impl Iterator<Item = (usize, &str)> {
        self.group_files.iter().map(String::as_str).enumerate().skip(1)
    }

    /// From 1 to [`MAX_BONES`].
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    pub fn controllers(&self) -> &[Controller] {
        &self.controllers
    }

    pub fn hitboxes(&self) -> &[Hitbox] {
        &self.hitboxes
    }

    pub fn attachments(&self) -> &[Attachment] {
        &self.attachments
    }

    pub fn sequences(&self) -> &[Sequence] {
        &self.sequences
    }

    /// What its animations have a client play, by path under `sound/`.
    pub fn event_sounds(&self) -> std::collections::BTreeSet<String> {
        let events = self.sequences.iter().flat_map(|sequence| &sequence.events);
        let paths = events
            .filter(|event| event.event == SOUND_EVENT)
            .map(|event| event.options.trim_start_matches('*'));
        paths.map(|path| path.replace('\\', "/")).collect()
    }

    /// The first bone of that name, in any case.
    pub fn find_bone(&self, name: &str) -> Option<usize> {
        self.bones.iter().position(|bone| bone.name.eq_ignore_ascii_case(name))
    }

    /// The first sequence of that name, in any case.
    pub fn find_sequence(&self, name: &str) -> Option<usize> {
        self.sequences.iter().position(|sequence| sequence.name.eq_ignore_ascii_case(name))
    }
}
