use formats::mdl;
use glam::{Affine3A, Vec3};

use crate::studio::{PoseFields, Rig};

/// What gameplay needs to know of a model, a sprite or a brush.
#[derive(Debug)]
pub struct Model {
    path: String,
    /// Its place in the engine's precache table.
    pub(crate) index: i32,
    sequences: Vec<(String, Sequence)>,
    sprite_frames: usize,
    /// The files beside it that hold its textures and some of its animations.
    pub(crate) companions: Vec<String>,
    /// What its animations have clients play, by path under `sound/`.
    pub(crate) event_sounds: Vec<String>,
    /// Where its first two attachments are at rest: a view model's muzzle and port.
    pub(crate) attachments: [Option<Vec3>; 2],
}

/// One of a model's animations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sequence {
    /// Its number in the model.
    pub index: u8,
    /// How long one playing takes.
    pub seconds: f32,
    /// How far one playing is meant to carry the entity.
    pub distance: f32,
    /// Whether it starts over when it ends.
    pub looping: bool,
    /// The number in its flash event.
    pub(crate) flash: Option<u8>,
}

impl Model {
    pub(crate) fn plain(path: &str, index: i32) -> Self {
        Self {
            path: path.to_owned(),
            index,
            sequences: Vec::new(),
            sprite_frames: 0,
            companions: Vec::new(),
            event_sounds: Vec::new(),
            attachments: [None; 2],
        }
    }

    /// Reads a file before the engine does, because GoldSrc stops on one that it cannot.
    pub(crate) fn read(path: &str, file: &[u8]) -> Result<Self, String> {
        let mut model = Self::plain(path, 0);
        if file.starts_with(b"IDSP") {
            model.sprite_frames =
                formats::spr::Sprite::parse(file).map_err(|error| error.to_string())?.frames.len();
            return Ok(model);
        }
        let studio = mdl::Model::parse(file).map_err(|error| error.to_string())?;
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        model.companions.extend(studio.has_external_textures().then(|| format!("{stem}T.mdl")));
        model.companions.extend((1..studio.group_count()).map(|group| format!("{stem}{group:02}.mdl")));
        for (sequence, index) in studio.sequences().iter().zip(0..=u8::MAX) {
            let (seconds, distance) = (sequence.duration(), sequence.linear_movement.length());
            let flash = sequence.events.iter().find(|event| mdl::FLASH_EVENTS.contains(&event.event));
            let flash = flash.map(|event| event.options.trim().parse().unwrap_or(0));
            let summary = Sequence { index, seconds, distance, looping: sequence.looping, flash };
            model.sequences.push((sequence.name.clone(), summary));
        }
        model.event_sounds.extend(studio.event_sounds());
        if !studio.attachments().is_empty() {
            let at_rest =
                PoseFields { sequence: studio.find_sequence("idle").unwrap_or(0), ..PoseFields::default() };
            let rig = Rig::new(studio);
            let bones = rig.pose(&at_rest, 0.0, Affine3A::IDENTITY);
            for (place, attachment) in model.attachments.iter_mut().zip(rig.model().attachments()) {
                *place = Some(bones[attachment.bone].transform_point3(attachment.origin));
            }
        }
        Ok(model)
    }

    /// Its path in the mod folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it is a sprite.
    pub fn is_sprite(&self) -> bool {
        self.sprite_frames > 0
    }

    /// How many pictures it has, if it is a sprite; otherwise 0.
    pub fn sprite_frames(&self) -> usize {
        self.sprite_frames
    }

    /// Its sequences, in order. A sprite has none.
    pub fn sequences(&self) -> impl ExactSizeIterator<Item = Sequence> {
        self.sequences.iter().map(|(_, sequence)| *sequence)
    }

    /// The names of its sequences, in order.
    pub fn sequence_names(&self) -> impl Iterator<Item = &str> {
        self.sequences.iter().map(|(name, _)| name.as_str())
    }

    /// The sequence of that name, in any letter case, or else of that number: Counter-Strike's models go by those.
    pub fn sequence(&self, name: &str) -> Option<Sequence> {
        let named = self.sequences.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        named.or_else(|| self.sequences.get(name.parse::<usize>().ok()?)).map(|(_, found)| *found)
    }
}
