//! A weapon seen from its side, rendered from its own model, so that a modder's has a picture too.

use std::collections::BTreeMap;

use formats::mdl;
use sdk::Vec3;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Image};
use sdk::weapon::Spec;

use super::{raster, with_game};

/// In pixels. It is averaged down when drawn, which smooths it.
const LARGEST: [f32; 2] = [384.0, 128.0];
const MOST_CELLS_TRIED: usize = 8 << 20;
/// The brightness of a face that is seen edge on; one that faces the viewer has 1.
const DARKEST: f32 = 0.45;
/// Anything that is this many times as tall as it is long is a blade, and no grenade.
const SLENDER: f32 = 3.2;

/// By the path of the held model.
#[derive(Default)]
pub struct Silhouettes(BTreeMap<String, Option<Image>>);

/// White, with its muzzle to the right. There is none if neither its held nor its world model can be read.
pub fn of(client: &Client, canvas: Canvas, spec: &Spec) -> Option<Image> {
    if let Some(icon) = spec.icon.as_ref().and_then(|icon| canvas.image(icon)) {
        return Some(icon);
    }
    with_game(client, |game| {
        let (known, models) = (&mut game.hud.silhouettes.0, &spec.models);
        if let Some(&image) = known.get(&models.held) {
            return image;
        }
        let made = |path: &&String| render(&side_on(mdl::triangles_at_rest(&client.read_file(path)?)?));
        let image =
            [&models.held, &models.world].iter().find_map(made).and_then(|([width, height], rgba)| {
                canvas.set_image(
                    &format!("hud/silhouette/{}", models.held),
                    width as u32,
                    height as u32,
                    &rgba,
                )
            });
        known.insert(models.held.clone(), image);
        image
    })
}

fn bounds(triangles: &[[Vec3; 3]]) -> (Vec3, Vec3) {
    let corners = triangles.as_flattened().iter();
    corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)))
}

/// With x to the right, y down and z towards the viewer. What lies flat is seen from above, and a
/// blade is laid down.
fn side_on(mut triangles: Vec<[Vec3; 3]>) -> Vec<[Vec3; 3]> {
    let (low, high) = bounds(&triangles);
    let lies_flat = high.y - low.y > 1.3 * (high.z - low.z);
    let stands_on_end = high.z - low.z > SLENDER * (high.x - low.x);
    for corner in triangles.as_flattened_mut() {
        let Vec3 { x, y, z } = *corner;
        *corner = match () {
            () if lies_flat => Vec3::new(x, -y, z),
            () if stands_on_end => Vec3::new(z, x, -y),
            () => Vec3::new(x, -z, -y),
        };
    }
    triangles
}

/// Its size, and its bytes.
fn render(triangles: &[[Vec3; 3]]) -> Option<([usize; 2], Vec<u8>)> {
    let (low, high) = bounds(triangles);
    let extent = (high - low).truncate();
    let scale = ((sdk::Vec2::from(LARGEST) - 2.0) / extent).min_element();
    if !(extent.is_finite() && extent.min_element() > 0.0 && scale.is_normal()) {
        return None;
    }
    let size = (extent * scale + 2.0).to_array().map(|side| side.round() as usize);
    let (mut depths, mut budget) = (vec![f32::MIN; size[0] * size[1]], MOST_CELLS_TRIED);
    let mut pixels = vec![[0; 4]; depths.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| (corner - low) * scale + 1.0);
        let facing = (b - a).cross(c - a).normalize_or_zero().z.abs();
        let grey = (255.0 * (DARKEST + (1.0 - DARKEST) * facing)) as u8;
        raster::triangle([a, b, c], size, &mut budget, |cell, depth| {
            if depth > depths[cell] {
                (depths[cell], pixels[cell]) = (depth, [grey, grey, grey, u8::MAX]);
            }
        });
    }
    Some((size, pixels.into_flattened()))
}
