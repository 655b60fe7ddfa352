//! Darkens creases. The engines light a model by its normals alone, which leaves it looking flat.

use glam::{IVec3, Vec3};

use super::read::Face;

/// The grid's cells along the model's longest side.
const CELLS: f32 = 192.0;
/// In cells. The first is far enough that a surface does not shade itself.
const STEPS: [f32; 6] = [2.0, 3.0, 4.0, 5.0, 6.5, 8.0];
const RAYS: usize = 12;

/// Which cells of a grid a surface passes through. A surface shades only its own bone, as others move away.
pub struct Occlusion {
    origin: Vec3,
    cell: f32,
    size: IVec3,
    /// The bone whose surface is in each cell, plus one.
    cells: Vec<u16>,
    /// About the z axis.
    rays: [Vec3; RAYS],
}

impl Occlusion {
    pub fn new(faces: &[Face]) -> Self {
        let points = || faces.iter().flat_map(|face| &face.corners).map(|corner| corner.position);
        let origin = points().fold(Vec3::MAX, Vec3::min);
        let extent = (points().fold(Vec3::MIN, Vec3::max) - origin).max(Vec3::splat(0.01));
        let cell = extent.max_element() / CELLS;
        let size = (extent / cell).as_ivec3() + 2;
        let rays = std::array::from_fn(|ray| {
            let height = 0.35 + 0.6 * (ray as f32 + 0.5) / RAYS as f32;
            (glam::Vec2::from_angle(ray as f32 * 2.4) * (1.0 - height * height).sqrt()).extend(height)
        });
        let mut grid = Self { origin, cell, size, cells: vec![0; size.element_product() as usize], rays };
        for face in faces {
            for triangle in &face.triangles {
                grid.mark(triangle.map(|corner| face.corners[corner].position), face.owner);
            }
        }
        grid
    }

    fn index(&self, point: Vec3) -> Option<usize> {
        let cell = ((point - self.origin) / self.cell + 0.5).floor().as_ivec3();
        let inside = cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.size).all();
        inside.then(|| ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize)
    }

    fn mark(&mut self, [a, b, c]: [Vec3; 3], owner: usize) {
        let steps = |from: Vec3, to: Vec3, cell: f32| {
            let count = (from.distance(to) / cell * 1.5) as usize + 1;
            (0..=count).map(move |step| from.lerp(to, step as f32 / count as f32))
        };
        for on_edge in steps(b, c, self.cell) {
            for point in steps(a, on_edge, self.cell) {
                if let Some(index) = self.index(point) {
                    self.cells[index] = owner as u16 + 1;
                }
            }
        }
    }

    /// How much of the view from a point on `owner`'s surface is blocked, from 0 to 1.
    pub fn at(&self, point: Vec3, normal: Vec3, owner: usize) -> f32 {
        let (u, v) = normal.any_orthonormal_pair();
        let start = point + normal * self.cell * 0.8;
        let blocked = |ray: &&Vec3| {
            let step = (u * ray.x + v * ray.y + normal * ray.z) * self.cell;
            let hit = |&distance: &f32| self.index(start + step * distance).map(|index| self.cells[index]);
            STEPS.iter().filter_map(hit).any(|cell| cell == owner as u16 + 1)
        };
        self.rays.iter().filter(blocked).count() as f32 / RAYS as f32
    }
}
