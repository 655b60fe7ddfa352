//! Keeping a map within the engine's list of what may be in a player's way.
//!
//! Before each move GoldSrc copies every solid, liquid and ladder in the player's part of the map into an
//! array of 600, with no check. The next one overwrites the movement code's function pointers.

use super::{Edict, World};
use crate::{Effects, MoveType, Solid};

/// The rest are for the world, the players and what the game creates.
const MOST_OBSTACLES: usize = 544;

impl World {
    /// Removes the obstacles that do not fit: props before brushes, and the last first.
    pub(super) fn limit_obstacles(&self) {
        let of_the_map = self.edicts().filter(|edict| edict.handle.index() > self.max_players());
        let mut obstacles: Vec<Edict> = of_the_map.filter(|edict| edict.may_obstruct()).collect();
        obstacles.sort_by_key(|edict| !edict.has_brush_model());
        let excess = obstacles.get(MOST_OBSTACLES..).unwrap_or_default();
        if let Some(first) = excess.first() {
            self.warn_once(&format!(
                "{} entities are left out, starting with {first}: GoldSrc can crash with more than \
                 {MOST_OBSTACLES} solids, liquids and ladders",
                excess.len()
            ));
        }
        for edict in excess {
            // A removed one stays on the engine's lists until the next frame, and a player may move first.
            edict.set_skin(0);
            edict.set_solid(Solid::Not);
            edict.remove();
        }
    }
}

impl Edict<'_> {
    fn may_obstruct(self) -> bool {
        let is_filled = self.skin() < engine_abi::CONTENTS_EMPTY;
        let may_appear = self.move_type() == MoveType::Push && self.effects().contains(Effects::NO_DRAW);
        match self.solid() {
            Solid::Trigger => false,
            Solid::Not => is_filled || may_appear,
            _ => true,
        }
    }
}
