//! The solids that models are built from, as flat faces.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use crate::Result;
use crate::script::Statement;

/// Faces that meet at less than this angle are shaded as one curved surface.
const CREASE_DEGREES: f32 = 50.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub position: Vec3,
    /// Given when a ring follows another bone than its shape does.
    pub joint: Option<usize>,
}

/// Points, and faces that run through them anticlockwise as seen from outside.
#[derive(Default)]
pub struct Solid {
    pub points: Vec<Point>,
    pub faces: Vec<Vec<usize>>,
    /// Whether it has curved surfaces, rather than only flat ones.
    pub smooth: bool,
}

impl Solid {
    /// Reads a shape about its own origin. `ring_joint` finds the bone that a loft's ring names.
    pub fn read(shape: &Statement, ring_joint: impl Fn(&Statement) -> Result<Option<usize>>) -> Result<Self> {
        let mut solid = match shape.keyword.as_str() {
            "box" => cuboid(shape),
            "ball" => ball(shape),
            "tube" => tube(shape),
            "slab" => slab(shape),
            _ => loft(shape, ring_joint),
        }?;
        // Rings may be listed in either direction.
        if solid.volume() < 0.0 {
            solid.faces.iter_mut().for_each(|face| face.reverse());
        }
        Ok(solid)
    }

    /// Joins rings of equal length, and closes both ends.
    fn from_rings(rings: impl IntoIterator<Item = (Vec<Vec3>, Option<usize>)>, smooth: bool) -> Self {
        let (mut solid, mut sides) = (Self { smooth, ..Self::default() }, 0);
        for (ring, joint) in rings {
            let start = solid.points.len();
            sides = ring.len();
            solid.points.extend(ring.into_iter().map(|position| Point { position, joint }));
            for (side, next) in (0..sides).map(|side| (side, (side + 1) % sides)).filter(|_| start > 0) {
                solid.faces.push(vec![
                    start - sides + side,
                    start - sides + next,
                    start + next,
                    start + side,
                ]);
            }
        }
        solid.faces.push((0..sides).rev().collect());
        solid.faces.push((solid.points.len() - sides..solid.points.len()).collect());
        solid
    }

    /// A face's normal, twice as long as its area.
    pub fn area(&self, face: &[usize]) -> Vec3 {
        let from_first = |corner: usize| self.points[corner].position - self.points[face[0]].position;
        face.windows(2).map(|pair| from_first(pair[0]).cross(from_first(pair[1]))).sum()
    }

    fn volume(&self) -> f32 {
        self.faces.iter().map(|face| self.area(face).dot(self.points[face[0]].position)).sum()
    }

    /// The shading normal at each corner of each face.
    pub fn normals(&self) -> Vec<Vec<Vec3>> {
        let flat: Vec<_> = self.faces.iter().map(|face| self.area(face).normalize_or_zero()).collect();
        let mut around = vec![Vec::new(); self.points.len()];
        for (face, &normal) in self.faces.iter().zip(&flat) {
            face.iter().for_each(|&corner| around[corner].push(normal));
        }
        let least = if self.smooth { CREASE_DEGREES * 1.5 } else { CREASE_DEGREES / 2.0 }.to_radians().cos();
        let shade = |own: Vec3, corner: usize| {
            around[corner].iter().filter(|normal| normal.dot(own) > least).sum::<Vec3>().normalize_or(own)
        };
        self.faces.iter().zip(flat).map(|(face, own)| face.iter().map(|&c| shade(own, c)).collect()).collect()
    }
}

/// An outline that fills -1 to 1 on both axes: an ellipse, or with `square` up to 1 nearer a rectangle.
fn section(shape: &Statement, default_sides: usize) -> Result<Vec<Vec2>> {
    let sides = shape.bounded("sides", default_sides, 3..=32)?;
    let power = 1.0 - 0.8 * shape.bounded("square", 0.0, 0.0..=1.0)?;
    let around = (0..sides).map(|side| Vec2::from_angle((side as f32 + 0.5) / sides as f32 * TAU));
    let points: Vec<_> = around.map(|point| point.signum() * point.abs().powf(power)).collect();
    let reach = points.iter().fold(Vec2::ZERO, |reach, point| reach.max(point.abs()));
    Ok(points.into_iter().map(|point| point / reach).collect())
}

fn cuboid(shape: &Statement) -> Result<Solid> {
    shape.expect(1, "at turn size bevel taper")?;
    let half = shape.required::<Vec3>("size")?.abs() / 2.0;
    let bevel = shape.bounded("bevel", 0.0, 0.0..=half.min_element())?;
    let taper = Vec2::from(shape.option_or("taper", [1.0; 2])?);
    let ring = |(z, inset): (f32, f32)| {
        let Vec2 { x, y } = half.truncate() * Vec2::ONE.lerp(taper, 0.5 + 0.5 * z / half.z.max(1e-6)) - inset;
        let cut = (bevel - inset * 0.6).max(0.0);
        let mut half_ring = vec![Vec2::new(x, y - cut), Vec2::new(x - cut, y)];
        half_ring.extend([Vec2::new(cut - x, y), Vec2::new(-x, y - cut)]);
        let points = half_ring.iter().copied().chain(half_ring.iter().map(|&point| -point));
        (points.step_by(if bevel > 0.0 { 1 } else { 2 }).map(|point| point.extend(z)).collect(), None)
    };
    Ok(Solid::from_rings(bevelled(half.z, bevel).into_iter().map(ring), false))
}

/// The height and inset of each ring of a prism that reaches `half` either side of 0.
fn bevelled(half: f32, bevel: f32) -> Vec<(f32, f32)> {
    let mut rings = vec![(-half, bevel), (bevel - half, 0.0), (half - bevel, 0.0), (half, bevel)];
    rings.dedup();
    rings
}

fn ball(shape: &Statement) -> Result<Solid> {
    shape.expect(1, "at turn size sides square")?;
    let (half, section) = (shape.required::<Vec3>("size")? / 2.0, section(shape, 8)?);
    let count = section.len().div_ceil(2);
    let latitude = |ring: usize| Vec2::from_angle(((ring as f32 + 0.5) / count as f32 - 0.5) * PI);
    let ring = |ring: usize| {
        let (radius, z) = (latitude(ring).x, latitude(ring).y / latitude(count - 1).y);
        (section.iter().map(|&point| (point * radius).extend(z) * half).collect(), None)
    };
    Ok(Solid::from_rings((0..count).map(ring), true))
}

fn tube(shape: &Statement) -> Result<Solid> {
    shape.expect(usize::MAX, "at turn radius sides square")?;
    let path: Vec<Vec3> = shape.arguments_from(1)?;
    if path.len() < 2 {
        return Err(shape.error("a tube needs at least two points after its material"));
    }
    let ([first, last], section) = (shape.required::<[f32; 2]>("radius")?, section(shape, 8)?);
    let end = path.len() - 1;
    let mut facing = Quat::IDENTITY;
    let ring = |i: usize| {
        let step = |from: usize, to: usize| (path[to] - path[from]).normalize_or_zero();
        let direction = (step(i.saturating_sub(1), i) + step(i, end.min(i + 1))).normalize_or(Vec3::Z);
        // Each ring turns from the one before, so that the tube does not twist.
        facing = Quat::from_rotation_arc((facing * Vec3::Z).normalize(), direction) * facing;
        let radius = first + (last - first) * i as f32 / end as f32;
        (section.iter().map(|&point| path[i] + facing * (point * radius).extend(0.0)).collect(), None)
    };
    Ok(Solid::from_rings((0..=end).map(ring), section.len() > 4))
}

/// A side view, in x and z, given a width.
fn slab(shape: &Statement) -> Result<Solid> {
    shape.expect(usize::MAX, "at turn width bevel")?;
    let outline: Vec<Vec2> = shape.arguments_from::<[f32; 2]>(1)?.into_iter().map(Vec2::from).collect();
    let count = outline.len();
    if !(3..=64).contains(&count) {
        return Err(shape.error("a slab needs 3 to 64 points after its material"));
    }
    let half = shape.required::<f32>("width")?.abs() / 2.0;
    let bevel = shape.bounded("bevel", 0.0, 0.0..=half)?;
    let winding = (0..count).map(|i| outline[i].perp_dot(outline[(i + 1) % count])).sum::<f32>().signum();
    let inward = |i: usize| (outline[(i + 1) % count] - outline[i]).normalize_or_zero().perp() * winding;
    let ring = |(y, inset): (f32, f32)| {
        let corner = |i: usize| {
            let (before, after) = (inward((i + count - 1) % count), inward(i));
            let point = outline[i] + (before + after) * inset / (1.0 + before.dot(after)).max(0.4);
            Vec3::new(point.x, y, point.y)
        };
        ((0..count).map(corner).collect(), None)
    };
    Ok(Solid::from_rings(bevelled(half, bevel).into_iter().map(ring), false))
}

fn loft(shape: &Statement, ring_joint: impl Fn(&Statement) -> Result<Option<usize>>) -> Result<Solid> {
    shape.expect_block(1, "at turn axis sides square")?;
    let (u, v) = shape
        .choice("axis", &[("z", (Vec3::X, Vec3::Y)), ("x", (Vec3::Y, Vec3::Z)), ("y", (Vec3::X, Vec3::Z))])?;
    let section = section(shape, 8)?;
    if shape.children.len() < 2 {
        return Err(shape.error("a loft needs at least two `ring` lines beneath it"));
    }
    let ring = |ring: &Statement| {
        if ring.keyword != "ring" {
            return Err(ring.unknown("ring"));
        }
        ring.expect(2, "bone")?;
        let (centre, [width, height]) = (ring.argument::<Vec3>(0)?, ring.argument::<[f32; 2]>(1)?);
        let points = section.iter().map(|point| centre + (u * point.x * width + v * point.y * height) / 2.0);
        Ok((points.collect(), ring_joint(ring)?))
    };
    Ok(Solid::from_rings(shape.children.iter().map(ring).collect::<Result<Vec<_>>>()?, section.len() > 4))
}

/// Cuts an anticlockwise outline into triangles, by clipping ears, so that it need not be convex.
pub fn triangulate(outline: &[Vec2]) -> Vec<[usize; 3]> {
    let mut left: Vec<usize> = (0..outline.len()).collect();
    let mut triangles = Vec::new();
    let turn = |a: usize, b: usize, c: usize| (outline[b] - outline[a]).perp_dot(outline[c] - outline[a]);
    while left.len() >= 3 {
        let corners = |i: usize| [left.len() - 1, 0, 1].map(|step| left[(i + step) % left.len()]);
        let is_ear = |&i: &usize| {
            let [a, b, c] = corners(i);
            let inside = |&p: &usize| turn(a, b, p) > 0.0 && turn(b, c, p) > 0.0 && turn(c, a, p) >= 0.0;
            turn(a, b, c) > 0.0 && !left.iter().filter(|p| ![a, b, c].contains(p)).any(inside)
        };
        let ear = (0..left.len()).find(is_ear).unwrap_or(0);
        triangles.push(corners(ear));
        left.remove(ear);
    }
    triangles
}
