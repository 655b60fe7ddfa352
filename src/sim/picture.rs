//! The map from above: floors shaded by height, each team's paths, and a cross for each death.

use std::io::Cursor;

use formats::bsp::{Bsp, Face};
use glam::{Vec2, Vec3};
use image::{ImageFormat, Rgb, RgbImage};

use super::tally::{Mark, Tally};

const LONGER_SIDE: f32 = 1200.0;
const MARGIN: f32 = 16.0;
const VOID: Vec3 = Vec3::new(16.0, 17.0, 20.0);
const LOWEST_FLOOR: Vec3 = Vec3::new(52.0, 55.0, 62.0);
const HIGHEST_FLOOR: Vec3 = Vec3::new(150.0, 152.0, 156.0);
/// For the teams from the last name to the first, which makes GR blue and BL orange; or for each player.
const COLOURS: [Vec3; 6] = [
    Vec3::new(80.0, 170.0, 255.0),
    Vec3::new(255.0, 150.0, 50.0),
    Vec3::new(110.0, 220.0, 120.0),
    Vec3::new(235.0, 110.0, 220.0),
    Vec3::new(245.0, 225.0, 90.0),
    Vec3::new(255.0, 95.0, 95.0),
];
/// A floor this far above every path is a roof, and would hide the rooms under it.
const HEADROOM: f32 = 48.0;
/// A smaller change of height between two pixels is a slope or a stair, and gets no outline.
const LEDGE: f32 = 20.0;

/// An upward face: its corners, and its normal.
struct Floor(Vec<Vec3>, Vec3);

/// A PNG file. `scenery` is the brush models to draw besides the world, each with its origin.
pub fn draw(bsp: &Bsp, scenery: &[(usize, Vec3)], tally: &Tally) -> Vec<u8> {
    let highest_step = tally.steps.iter().map(|step| step.ends[1].z).reduce(f32::max);
    let ceiling = highest_step.map_or(f32::MAX, |height| height + HEADROOM);
    let floors = floors(bsp, scenery);
    let corners = floors.iter().flat_map(|floor| floor.0.iter().copied());
    let mut canvas = Canvas::fitting(corners.filter(|corner| corner.z < ceiling));
    canvas.shade(&floors, ceiling);

    let mut teams: Vec<_> = tally.players.iter().filter_map(|player| player.team.as_ref()).collect();
    teams.sort_by(|one, other| other.cmp(one));
    teams.dedup();
    let colour = |mark: &Mark| {
        let team = teams.iter().position(|&team| Some(team) == tally.players[mark.player].team.as_ref());
        COLOURS[team.unwrap_or(mark.player) % COLOURS.len()]
    };
    // Fainter for a long run, so that the usual routes still stand out.
    let opacity = (60.0 / (tally.steps.len() as f32).sqrt()).clamp(0.05, 0.8);
    for step in &tally.steps {
        canvas.line(step.ends.map(|end| canvas.place(end)), colour(step), opacity);
    }
    for death in &tally.deaths {
        canvas.cross(canvas.place(death.ends[0]), colour(death));
    }
    let mut file = Cursor::new(Vec::new());
    canvas.image.write_to(&mut file, ImageFormat::Png).expect("memory takes any picture");
    file.into_inner()
}

fn floors(bsp: &Bsp, scenery: &[(usize, Vec3)]) -> Vec<Floor> {
    let floor = |face: &Face, origin: Vec3| {
        let normal =
            Vec3::from(bsp.planes[usize::from(face.plane)].normal) * if face.back { -1.0 } else { 1.0 };
        let is_sky = bsp.texture(face).is_some_and(|texture| texture.name.eq_ignore_ascii_case("sky"));
        let corners: Vec<_> = bsp.corners(face).map(|corner| Vec3::from(corner) + origin).collect();
        (normal.z > 0.3 && !is_sky).then_some(Floor(corners, normal))
    };
    let placed = [(0, Vec3::ZERO)].into_iter().chain(scenery.iter().copied());
    let models = placed.filter_map(|(index, origin)| Some((bsp.models.get(index)?, origin)));
    models
        .flat_map(|(model, origin)| {
            bsp.faces[model.faces()].iter().filter_map(move |face| floor(face, origin))
        })
        .collect()
}

struct Canvas {
    image: RgbImage,
    /// The place in the world at the top left pixel.
    corner: Vec2,
    /// Pixels for each unit. North is up, so it is negative for y.
    scale: Vec2,
}

impl Canvas {
    fn fitting(points: impl Iterator<Item = Vec3>) -> Self {
        let bounds = points
            .map(|point| [point.truncate(); 2])
            .reduce(|[low, high], [at, _]| [low.min(at), high.max(at)]);
        let [low, high] = bounds.unwrap_or_default();
        let zoom = (LONGER_SIDE - 2.0 * MARGIN) / (high - low).max_element().max(1.0);
        let size = ((high - low) * zoom + 2.0 * MARGIN).round().max(Vec2::ONE).as_uvec2();
        let scale = Vec2::new(zoom, -zoom);
        let image = RgbImage::from_pixel(size.x, size.y, pixel(VOID));
        Self { image, corner: Vec2::new(low.x, high.y) - MARGIN / scale, scale }
    }

    fn place(&self, point: Vec3) -> Vec2 {
        (point.truncate() - self.corner) * self.scale
    }

    /// At each pixel, the height of the topmost floor under `ceiling`, or else of the lowest above it.
    fn heights(&self, floors: &[Floor], ceiling: f32) -> Vec<Option<f32>> {
        let (width, height) = self.image.dimensions();
        let mut heights = vec![None; (width * height) as usize];
        for Floor(corners, normal) in floors {
            let outline: Vec<_> = corners.iter().map(|&corner| self.place(corner)).collect();
            let low = outline.iter().fold(Vec2::MAX, |low, &at| low.min(at)).as_uvec2();
            let high = outline.iter().fold(Vec2::MIN, |high, &at| high.max(at)).ceil().as_uvec2();
            for (x, y) in
                (low.y..high.y.min(height)).flat_map(|y| (low.x..high.x.min(width)).map(move |x| (x, y)))
            {
                let at = Vec2::new(x as f32, y as f32) + 0.5;
                let mut edges = outline.iter().zip(outline.iter().cycle().skip(1));
                if edges.all(|(&from, &to)| (to - from).perp_dot(at - from) >= -0.01) {
                    let offset = at / self.scale + self.corner - corners[0].truncate();
                    let z = corners[0].z - offset.dot(normal.truncate()) / normal.z;
                    let top = &mut heights[(y * width + x) as usize];
                    let best = |top: f32| if top.max(z) < ceiling { top.max(z) } else { top.min(z) };
                    *top = Some(top.map_or(z, best));
                }
            }
        }
        heights
    }

    fn shade(&mut self, floors: &[Floor], ceiling: f32) {
        let (heights, width) = (self.heights(floors, ceiling), self.image.width() as usize);
        let (low, high) =
            heights.iter().flatten().fold((f32::MAX, f32::MIN), |(low, high), &z| (low.min(z), high.max(z)));
        for (index, (out, height)) in self.image.pixels_mut().zip(&heights).enumerate() {
            let Some(height) = *height else { continue };
            let mut neighbours =
                [1, width].into_iter().filter_map(|step| heights.get(index + step).copied().flatten());
            let is_ledge = neighbours.any(|other| (other - height).abs() > LEDGE);
            let shade = LOWEST_FLOOR
                .lerp(HIGHEST_FLOOR, ((height - low) / (high.min(ceiling) - low).max(1.0)).min(1.0));
            *out = pixel(if is_ledge { VOID } else { shade });
        }
    }

    fn blend(&mut self, at: Vec2, colour: Vec3, opacity: f32) {
        let out =
            self.image.get_pixel_mut_checked(at.x as u32, at.y as u32).filter(|_| at.min_element() >= 0.0);
        if let Some(out) = out {
            *out = pixel(Vec3::from(out.0.map(f32::from)).lerp(colour, opacity));
        }
    }

    fn line(&mut self, [from, to]: [Vec2; 2], colour: Vec3, opacity: f32) {
        let length = (to - from).abs().max_element().ceil().clamp(1.0, LONGER_SIDE);
        (0..length as u32).for_each(|step| self.blend(from.lerp(to, step as f32 / length), colour, opacity));
    }

    /// With a dark edge, so that it shows on a path of its own colour.
    fn cross(&mut self, centre: Vec2, colour: Vec3) {
        for (reach, thickness, colour) in [(7_i32, 3, VOID), (6, 1, colour)] {
            for (x, y) in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
                if (x.abs() - y.abs()).abs() <= thickness {
                    self.blend(centre + Vec2::new(x as f32, y as f32), colour, 1.0);
                }
            }
        }
    }
}

fn pixel(colour: Vec3) -> Rgb<u8> {
    Rgb(colour.round().to_array().map(|channel| channel as u8))
}
