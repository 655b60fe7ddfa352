//! Getting out of a solid.
//!
//! The whole search runs within one command and in a fixed order, so both sides find the same place.

use crate::step::Step;
use crate::{Buttons, EntityIndex, Hull, Trace, World};
use glam::Vec3;

/// No offset, then along the axes, then the diagonals.
const DIRECTIONS: [(f32, f32); 9] = [
    (0.0, 0.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 1.0),
    (1.0, -1.0),
    (-1.0, 1.0),
    (-1.0, -1.0),
];

/// Places to try: each height, at each of `DIRECTIONS` times a distance.
struct Shell {
    distance: f32,
    heights: &'static [f32],
    /// Whether it includes the places straight above and below.
    vertical: bool,
}

/// The first undoes the network's rounding of an origin; the second, a door or a careless spawn point.
const NUDGES: &[Shell] = &[
    Shell { distance: 0.125, heights: &[0.0, 0.125, -0.125], vertical: true },
    Shell { distance: 2.0, heights: &[0.0, 1.0, 6.0], vertical: true },
];

/// Enough to part two players on one spot, and too little to pass through a wall or a ceiling.
const SHOVES: &[Shell] = &[
    Shell { distance: 8.0, heights: &[0.0, 18.0], vertical: true },
    Shell { distance: 20.0, heights: &[0.0, 18.0], vertical: false },
    Shell { distance: 32.5, heights: &[0.0, 18.0], vertical: false },
];

impl<W: World> Step<'_, W> {
    /// Whether the player is outside every solid, perhaps after a small move.
    #[inline]
    pub fn get_free(&mut self) -> bool {
        // The ground trace is needed anyway, and usually tells. But engines report only the first solid
        // that stops a trace at once, so a floor can hide an entity.
        if let Some(below) = self.look_down()
            && !below.is_embedded()
            && (below.fraction > 0.0 || !self.world.has_solid_entities())
        {
            return true;
        }
        match self.world.obstacle(self.player.hull(), self.player.origin) {
            None => true,
            Some(solid) => self.escape_from(solid),
        }
    }

    #[cold]
    fn escape_from(&mut self, solid: EntityIndex) -> bool {
        let origin = self.player.origin;
        let overlap = Trace {
            fraction: 0.0,
            hit: Some(solid),
            starts_solid: true,
            all_solid: true,
            ..Trace::clear(origin)
        };
        self.world.touch(&overlap, self.player.velocity);
        if self.search(NUDGES) {
            return true;
        }
        // Only on request: a client sees other players where they were, and often overlaps one wrongly.
        if self.world.is_player(solid)
            && self.holds(Buttons::JUMP | Buttons::DUCK | Buttons::ATTACK)
            && self.search(SHOVES)
        {
            return true;
        }
        let ducks = self.holds(Buttons::DUCK)
            && self.player.is_alive()
            && !self.player.ducked
            && self.world.obstacle(Hull::Ducked, origin).is_none();
        if ducks {
            self.shrink();
        }
        ducks
    }

    fn search(&mut self, shells: &[Shell]) -> bool {
        for shell in shells {
            for &height in shell.heights {
                let skip_centre = height == 0.0 || !shell.vertical;
                for &(x, y) in &DIRECTIONS[usize::from(skip_centre)..] {
                    let at = self.player.origin + Vec3::new(x * shell.distance, y * shell.distance, height);
                    if self.world.obstacle(self.player.hull(), at).is_none() {
                        self.player.origin = at;
                        return true;
                    }
                }
            }
        }
        false
    }
}
