//! Finds the floors that players can get to, which leaves out roofs, wall tops and scenery.
//!
//! Every face that can be stood on is laid on a grid. A flood then spreads from the spawn points, the items and
//! the ladders, as far as walking, jumping and falling take it. The grid's size is fixed, which bounds the cost.

use arrayvec::ArrayVec;
use formats::bsp::{Bsp, Model, contents};
use formats::entities::Entity;
use sdk::{Vec2, Vec3};

use super::landmarks;
use crate::hud::raster;

/// Cells along each side of the grid.
pub const SIDE: usize = 512;
/// The outermost cells stay empty, because an image's edge goes on for ever.
const BORDER: f32 = 8.0;
const SMALLEST_CELL: f32 = 4.0;
const MOST_STOREYS: usize = 6;
const MOST_CELLS_TRIED: usize = 24 << 20;
const MOST_STARTS: usize = 1024;
/// The upward part of the normal of the steepest slope that can be stood on.
const STEEPEST: f32 = 0.7;
const JUMP: f32 = 46.0;
/// Room is looked for at this height over a floor.
const KNEE: f32 = 20.0;
/// How far from a ladder or a lift its floors can be.
const REACH: f32 = 24.0;
const SOLID_CLASSES: [&str; 7] = [
    "func_wall",
    "func_wall_toggle",
    "func_breakable",
    "func_door",
    "func_plat",
    "func_conveyor",
    "func_water",
];
const LIFT_CLASSES: [&str; 2] = ["func_ladder", "func_plat"];
const START_PREFIXES: [&str; 6] =
    ["info_player_", "info_teleport_", "info_bomb_", "armoury_", "weapon_", "item_"];

/// A square of the map, in cells.
#[derive(Clone, Copy)]
pub struct Grid {
    corner: Vec2,
    cell: f32,
}

impl Grid {
    fn over(world: &Model) -> Self {
        let [low, high] = [world.mins, world.maxs].map(|corner| Vec3::from(corner).truncate());
        let cell = ((high - low).max_element() / (SIDE as f32 - 2.0 * BORDER)).max(SMALLEST_CELL);
        Self { corner: (low + high - cell * SIDE as f32) / 2.0, cell }
    }

    /// How far across the grid a place is, from 0 to 1 each way.
    pub fn share(self, place: Vec2) -> Vec2 {
        self.in_cells(place) / SIDE as f32
    }

    fn in_cells(self, place: Vec2) -> Vec2 {
        (place - self.corner) / self.cell
    }

    fn middle(self, cell: usize) -> Vec2 {
        self.corner + (Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5) * self.cell
    }

    /// The cells that a box touches, short of the border.
    fn cells(self, corners: [Vec3; 2]) -> impl Iterator<Item = usize> {
        let [low, high] =
            corners.map(|corner| self.in_cells(corner.truncate()).to_array().map(|it| it as usize));
        let inside = move |axis: usize| low[axis].max(1)..=high[axis].min(SIDE - 2);
        inside(1).flat_map(move |y| inside(0).map(move |x| y * SIDE + x))
    }
}

/// The four cells beside one, or none for one at the grid's edge.
pub fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let is_inside = [cell % SIDE, cell / SIDE].iter().all(|along| (1..SIDE - 1).contains(along));
    is_inside.then(|| [cell - 1, cell + 1, cell - SIDE, cell + SIDE]).into_iter().flatten()
}

#[derive(Clone, Copy)]
struct Storey {
    height: f32,
    is_reached: bool,
}

struct Survey<'a> {
    bsp: &'a Bsp,
    grid: Grid,
    cells: Vec<ArrayVec<Storey, MOST_STOREYS>>,
    budget: usize,
    /// Reached, and not yet spread from.
    front: Vec<(usize, f32)>,
}

/// The height of the highest floor that can be reached in each cell.
pub fn survey(bsp: &Bsp, entities: &[Entity]) -> (Grid, Vec<Option<f32>>) {
    let (grid, cells) = (Grid::over(&bsp.models[0]), vec![ArrayVec::new(); SIDE * SIDE]);
    let mut survey = Survey { bsp, grid, cells, budget: MOST_CELLS_TRIED, front: Vec::new() };
    let of_class = |test: fn(&str) -> bool| {
        entities.iter().filter(move |entity| entity.classname().is_some_and(test)).take(MOST_STARTS)
    };
    survey.lay(&bsp.models[0], Vec3::ZERO);
    for entity in of_class(|class| SOLID_CLASSES.contains(&class)) {
        landmarks::brushes(bsp, entity).inspect(|model| survey.lay(model, landmarks::origin(entity)));
    }
    for entity in of_class(|class| START_PREFIXES.iter().any(|prefix| class.starts_with(prefix))) {
        let origin = landmarks::origin(entity);
        grid.cells([origin; 2]).for_each(|cell| survey.enter(cell, [f32::MIN, origin.z + KNEE]));
    }
    for entity in of_class(|class| LIFT_CLASSES.contains(&class)) {
        let [low, high] = landmarks::bounds(bsp, entity);
        for cell in grid.cells([low - REACH, high + REACH]).take(SIDE) {
            survey.enter(cell, [low.z - REACH, high.z + REACH]);
        }
    }
    if survey.front.is_empty() {
        // With nowhere to start from, the lowest floors are the least likely to be roofs.
        return (grid, survey.cells.iter().map(|storeys| Some(storeys.first()?.height)).collect());
    }
    survey.spread();
    let highest = |storeys: &ArrayVec<Storey, MOST_STOREYS>| {
        storeys.iter().filter(|storey| storey.is_reached).map(|storey| storey.height).reduce(f32::max)
    };
    (grid, survey.cells.iter().map(highest).collect())
}

impl Survey<'_> {
    fn lay(&mut self, model: &Model, offset: Vec3) {
        let (bsp, grid) = (self.bsp, self.grid);
        for face in &bsp.faces[model.faces()] {
            let Some(rest) = self.budget.checked_sub(1 + usize::from(face.surfedge_count)) else { return };
            self.budget = rest;
            let up = bsp.planes[usize::from(face.plane)].normal[2] * if face.back { -1.0 } else { 1.0 };
            if up < STEEPEST || bsp.texture(face).is_some_and(|it| it.name.eq_ignore_ascii_case("sky")) {
                continue;
            }
            let placed = bsp.corners(face).map(|corner| Vec3::from(corner) + offset);
            let mut corners = placed.map(|corner| grid.in_cells(corner.truncate()).extend(corner.z));
            let (Some(first), Some(mut last)) = (corners.next(), corners.next()) else { continue };
            for next in corners {
                raster::triangle([first, last, next], [SIDE; 2], &mut self.budget, |cell, height| {
                    add_storey(&mut self.cells[cell], height);
                });
                last = next;
            }
        }
    }

    /// Steps on to the highest floor of a cell that is between two heights.
    fn enter(&mut self, cell: usize, heights: [f32; 2]) {
        if let Some(storey) = self.unreached(cell, heights) {
            self.reach(cell, storey);
        }
    }

    fn unreached(&self, cell: usize, [lowest, highest]: [f32; 2]) -> Option<usize> {
        let storeys = &self.cells[cell];
        let storey = storeys.iter().rposition(|storey| storey.height <= highest)?;
        (!storeys[storey].is_reached && storeys[storey].height >= lowest).then_some(storey)
    }

    fn reach(&mut self, cell: usize, storey: usize) {
        self.cells[cell][storey].is_reached = true;
        self.front.push((cell, self.cells[cell][storey].height));
    }

    fn spread(&mut self) {
        let climb = JUMP.max(self.grid.cell * 1.1);
        while let Some((cell, height)) = self.front.pop() {
            for next in neighbours(cell) {
                let Some(storey) = self.unreached(next, [f32::MIN, height + climb]) else { continue };
                let (from, to) = (self.grid.middle(cell), self.grid.middle(next));
                let level = height.max(self.cells[next][storey].height) + KNEE;
                if [to, from.midpoint(to)].iter().all(|place| self.is_open(place.extend(level))) {
                    self.reach(next, storey);
                }
            }
        }
    }

    fn is_open(&self, place: Vec3) -> bool {
        !matches!(self.bsp.leaves[self.bsp.leaf_at(place.into())].contents, contents::SOLID | contents::SKY)
    }
}

/// Keeps them in order of height, and drops the highest of too many.
fn add_storey(storeys: &mut ArrayVec<Storey, MOST_STOREYS>, height: f32) {
    let index = storeys.partition_point(|storey| storey.height < height - 1.0);
    if index < MOST_STOREYS && storeys.get(index).is_none_or(|storey| storey.height > height + 1.0) {
        storeys.truncate(MOST_STOREYS - 1);
        storeys.insert(index, Storey { height, is_reached: false });
    }
}
