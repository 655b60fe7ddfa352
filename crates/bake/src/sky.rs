//! Sky boxes, and the daylight that they give a map, from `sky/*.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{IVec2, Vec2, Vec3};
use serde::Deserialize;

use crate::texture::colour::{self, Colour};
use crate::texture::noise::{self, ease};
use crate::{Files, Result, Source, angle, parallel};

const VERSION: u32 = 1;

/// The only size that GoldSrc loads.
const SIZE: u16 = 256;

/// Each picture's suffix, then the way to its middle, to its right and to its top.
const SIDES: [(&str, [Vec3; 3]); 6] = [
    ("rt", [Vec3::X, Vec3::NEG_Y, Vec3::Z]),
    ("lf", [Vec3::NEG_X, Vec3::Y, Vec3::Z]),
    ("bk", [Vec3::Y, Vec3::X, Vec3::Z]),
    ("ft", [Vec3::NEG_Y, Vec3::NEG_X, Vec3::Z]),
    ("up", [Vec3::Z, Vec3::NEG_Y, Vec3::NEG_X]),
    ("dn", [Vec3::NEG_Z, Vec3::NEG_Y, Vec3::X]),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sky {
    #[serde(rename = "version")]
    _version: u32,
    zenith: Colour,
    horizon: Colour,
    ground: Colour,
    cloud: Colour,
    cloud_cover: f32,
    sun_bearing: f64,
    sun_height: f64,
    sunlight: [f32; 3],
    skylight: [f32; 3],
}

/// The light that a sky sheds.
#[derive(Clone, Copy)]
pub struct Daylight {
    pub to_sun: Vec3,
    pub sun: Vec3,
    pub sky: Vec3,
}

/// Paints every sky, and returns their light by name.
pub fn bake(assets: &Path, files: &mut Files) -> Result<BTreeMap<String, Daylight>> {
    let mut skies = BTreeMap::new();
    for source in Source::read_all(&assets.join("sky"), "toml")? {
        let sky: Sky = source.toml(VERSION)?;
        let height = angle::direction(sky.sun_height);
        let to_sun = (angle::direction(sky.sun_bearing) * height.x).extend(height.y).as_vec3();
        if !to_sun.is_finite() || !sky.sunlight.iter().chain(&sky.skylight).all(|&light| light >= 0.0) {
            return Err(source.error("the sun's angles must be numbers, and light cannot be negative"));
        }
        let name = source.name();
        files.extend(parallel::map(&SIDES, |(suffix, axes)| {
            (format!("gfx/env/{name}{suffix}.tga"), sky.side(*axes, to_sun))
        }));
        skies.insert(name, Daylight { to_sun, sun: sky.sunlight.into(), sky: sky.skylight.into() });
    }
    Ok(skies)
}

impl Sky {
    /// An uncompressed 24-bit TGA, with rows from the bottom.
    fn side(&self, [middle, right, up]: [Vec3; 3], to_sun: Vec3) -> Vec<u8> {
        const TRUE_COLOUR: u8 = 2;
        let size = SIZE.to_le_bytes();
        let mut tga = [&[0, 0, TRUE_COLOUR][..], &[0; 9], &size, &size, &[24, 0]].concat();
        // Border pixels lie exactly on the cube's edges, so that neighbouring pictures match.
        let across = || (0..SIZE).map(|pixel| f32::from(pixel) / f32::from(SIZE - 1) * 2.0 - 1.0);
        for y in across() {
            for x in across() {
                let direction = (middle + right * x + up * y).normalize();
                tga.extend(colour::to_bytes(self.colour(direction, to_sun)).iter().rev());
            }
        }
        tga
    }

    fn colour(&self, direction: Vec3, to_sun: Vec3) -> Vec3 {
        if direction.z < 0.0 {
            return self.horizon.0.lerp(self.ground.0, ease(0.0, 0.15, -direction.z));
        }
        let haze = (1.0 - direction.z) * (1.0 - direction.z);
        let from_sun = direction.distance(to_sun);
        let glow = 0.5 / (1.0 + 30.0 * from_sun * from_sun) + ease(0.06, 0.03, from_sun);
        let clear = self.zenith.0.lerp(self.horizon.0, haze).lerp(Vec3::new(1.0, 0.98, 0.9), glow.min(1.0));

        let overhead = direction.truncate() / (direction.z + 0.25) * 2.2;
        let density = |at: Vec2| noise::clouds(at, IVec2::splat(64), 5, 3);
        let (here, edge) = (density(overhead), 0.8 - 0.6 * self.cloud_cover);
        let cover = ease(edge, edge + 0.16, here) * ease(0.02, 0.2, direction.z);
        if cover == 0.0 {
            return clear;
        }
        // A cloud is darker where more of it lies towards the sun.
        let shadow = ease(-0.1, 0.2, density(overhead + to_sun.truncate() * 0.2) - here);
        clear.lerp(self.cloud.0.lerp(self.zenith.0.midpoint(self.horizon.0), shadow * 0.45), cover * 0.92)
    }
}
