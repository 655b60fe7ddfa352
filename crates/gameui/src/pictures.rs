//! Pictures of maps and weapons, rendered from their own files, so that a modder's have them too.

use formats::bsp::Bsp;
use formats::mdl;
use glam::{Mat3, Vec2, Vec3};

use crate::game::Game;
use crate::maps;

/// In pixels. A picture is averaged down when it is drawn, which smooths it.
const LARGEST_MAP: Vec2 = Vec2::new(1600.0, 1000.0);
const LARGEST_WEAPON: Vec2 = Vec2::new(768.0, 256.0);
/// Bounds the time that a crowded file can take.
const MOST_PIXELS_TRIED: usize = 40 << 20;
const TOWARDS_THE_LIGHT: Vec3 = Vec3::new(0.25, -0.5, 0.83);
/// Low floors are the first colour, and high ones the second.
const MAP_COLORS: [Vec3; 2] = [Vec3::new(70.0, 92.0, 124.0), Vec3::new(176.0, 198.0, 226.0)];
const WEAPON_COLOR: Vec3 = Vec3::new(226.0, 232.0, 242.0);

/// Corners have x to the right, y down and z towards the viewer.
struct Triangle {
    corners: [Vec3; 3],
    color: Vec3,
}

/// Makes or replaces the image called `name`, and says whether it could.
pub fn paint_map(game: &Game, name: &str, map: &str) -> bool {
    let bsp = maps::read(&*game.engine, map).and_then(|file| Bsp::parse(&file).ok());
    bsp.is_some_and(|bsp| paint(game, name, &doll_house(&bsp), LARGEST_MAP))
}

pub fn paint_weapon(game: &Game, name: &str, model: &str) -> bool {
    let triangles = game.engine.read(model).and_then(|file| side_view(&file));
    triangles.is_some_and(|triangles| paint(game, name, &triangles, LARGEST_WEAPON))
}

/// From above and aside. Faces look inwards, so leaving out those that look away opens the rooms.
fn doll_house(bsp: &Bsp) -> Vec<Triangle> {
    let view = Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0))
        * Mat3::from_rotation_x(-0.95)
        * Mat3::from_rotation_z(0.55);
    let (floor, top) = (bsp.models[0].mins[2], bsp.models[0].maxs[2]);
    let is_drawn = |name: &str| !["sky", "aaatrigger", "clip", "null"].contains(&&*name.to_ascii_lowercase());
    let mut triangles = Vec::new();
    for face in &bsp.faces[bsp.models[0].faces()] {
        let corners: Vec<_> = bsp.corners(face).map(Vec3::from).collect();
        if !bsp.texture(face).is_none_or(|texture| is_drawn(&texture.name)) {
            continue;
        }
        for pair in corners.windows(2).skip(1) {
            let normal = (pair[1] - corners[0]).cross(pair[0] - corners[0]).normalize_or_zero();
            let height = ((corners[0].z - floor) / (top - floor).max(1.0)).clamp(0.0, 1.0);
            let height = if normal.z > 0.7 { height.sqrt() } else { 0.5 };
            let light = 0.4 + 0.6 * normal.dot(TOWARDS_THE_LIGHT).max(0.0);
            if (view * normal).z > 0.0 {
                let corners = [corners[0], pair[0], pair[1]].map(|corner| view * corner);
                triangles
                    .push(Triangle { corners, color: MAP_COLORS[0].lerp(MAP_COLORS[1], height) * light });
            }
        }
    }
    triangles
}

fn side_view(file: &[u8]) -> Option<Vec<Triangle>> {
    let view = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y) * Mat3::from_rotation_x(0.2);
    let shaded = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| view * corner);
        let facing = (b - a).cross(c - a).normalize_or_zero().z.abs();
        Triangle { corners: [a, b, c], color: WEAPON_COLOR * (0.4 + 0.6 * facing) }
    };
    Some(mdl::triangles_at_rest(file)?.into_iter().map(shaded).collect())
}

/// Says whether there is now such an image.
fn paint(game: &Game, name: &str, triangles: &[Triangle], largest: Vec2) -> bool {
    let corners = || triangles.iter().flat_map(|it| it.corners);
    let low = corners().fold(Vec3::MAX, Vec3::min);
    let extent = (corners().fold(Vec3::MIN, Vec3::max) - low).truncate();
    let scale = ((largest - 2.0) / extent).min_element();
    if !(extent.is_finite() && extent.min_element() > 0.0 && scale.is_normal()) {
        return false;
    }
    let size = (extent * scale + 2.0).as_uvec2();
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    let (mut depths, mut tried) = (vec![f32::MIN; pixels.len()], 0);
    for Triangle { corners, color } in triangles {
        let [a, b, c] = corners.map(|corner| (corner - low) * scale + 1.0);
        let first = a.min(b).min(c).truncate().as_uvec2();
        let end = a.max(b).max(c).truncate().ceil().as_uvec2().min(size);
        let (to_b, to_c) = ((b - a).truncate(), (c - a).truncate());
        let area = to_b.perp_dot(to_c);
        tried += end.saturating_sub(first).element_product() as usize;
        if tried > MOST_PIXELS_TRIED {
            break;
        }
        for y in (first.y..end.y).filter(|_| area.is_normal()) {
            for x in first.x..end.x {
                let offset = Vec2::new(x as f32, y as f32) + 0.5 - a.truncate();
                let (u, v) = (offset.perp_dot(to_c) / area, to_b.perp_dot(offset) / area);
                let (depth, at) = (a.z + (b.z - a.z) * u + (c.z - a.z) * v, (y * size.x + x) as usize);
                // The slack lets no pixel slip between two triangles.
                if u.min(v).min(1.0 - u - v) > -1e-4 && depth > depths[at] {
                    (depths[at], pixels[at]) =
                        (depth, [color.x as u8, color.y as u8, color.z as u8, u8::MAX]);
                }
            }
        }
    }
    game.ui.set_image(name, size.x, size.y, pixels.as_flattened()).is_some()
}
