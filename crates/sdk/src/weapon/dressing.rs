//! The art that every weapon's effects share. A mod that lacks one of these files goes without that effect.

use glam::Vec3;

use crate::Message;

#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    pub path: &'static str,
    /// Its width.
    pub pixels: f32,
}

pub(crate) const PUFF: Sprite = Sprite { path: "sprites/mt/puff.spr", pixels: 64.0 };
pub(crate) const SPECK: Sprite = Sprite { path: "sprites/mt/speck.spr", pixels: 16.0 };
pub(crate) const FLASHES: [Sprite; 3] = [
    Sprite { path: "sprites/muzzleflash1.spr", pixels: 64.0 },
    Sprite { path: "sprites/muzzleflash2.spr", pixels: 64.0 },
    Sprite { path: "sprites/muzzleflash3.spr", pixels: 64.0 },
];
/// It has a body for each [`Casing`](super::Casing).
pub(crate) const SHELL: &str = "models/mt/shell.mdl";

pub(crate) fn files() -> impl Iterator<Item = &'static str> {
    [PUFF, SPECK].into_iter().chain(FLASHES).map(|sprite| sprite.path).chain([SHELL])
}

/// A bullet or a blade has drawn blood. Only the server can know that it did.
#[derive(Message)]
pub(crate) struct Bleeding {
    x: f32,
    y: f32,
    z: f32,
    /// The way that it was going, in 127ths.
    along_x: i8,
    along_y: i8,
    along_z: i8,
}

impl Bleeding {
    pub fn new(Vec3 { x, y, z }: Vec3, direction: Vec3) -> Self {
        let [along_x, along_y, along_z] = direction.to_array().map(|part| (part * 127.0) as i8);
        Self { x, y, z, along_x, along_y, along_z }
    }

    /// Its place, and the way that the blow was going.
    pub fn wound(&self) -> (Vec3, Vec3) {
        let along = [self.along_x, self.along_y, self.along_z].map(f32::from);
        (Vec3::new(self.x, self.y, self.z), Vec3::from(along).normalize_or_zero())
    }
}
