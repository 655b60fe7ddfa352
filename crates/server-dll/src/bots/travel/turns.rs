//! Taking turns at a crawlway, where players cannot pass each other.

use nav::{Gait, Route};
use sdk::{Edict, Hull, Obstacles, Vec3};

use crate::bots::atlas;
use crate::bots::steering::{self, Stride};

/// How many waypoints ahead a crawlway is noticed.
const IN_SIGHT: usize = 4;
/// A player this near to its mouth is using it.
const IN_USE: f32 = 56.0;
/// The others keep this far off, so that one who is coming out has room.
const STAND_BACK: f32 = 72.0;
const BACK_STEP: f32 = 24.0;

/// What to do instead of going on, if a crawlway is ahead and it is another player's turn.
pub fn give_way(me: Edict, route: &Route) -> Option<Stride> {
    let (mouth, _) = route.waypoints().take(IN_SIGHT).find(|&(_, gait)| gait == Gait::Crouch)?;
    let (world, feet) = (me.world(), atlas::feet(me));
    let is_first = |other: Edict| atlas::feet(other).distance(mouth) < feet.distance(mouth).min(IN_USE);
    world.characters().find(|&other| other != me && is_first(other))?;
    // Whoever is inside goes on, or a file of them would all back out.
    let upright = feet + Vec3::Z * nav::Hull::Standing.half_height();
    if world.trace(upright, upright, Hull::Standing, Obstacles::Scenery).started_solid {
        return None;
    }
    let away = (feet - mouth).truncate();
    let has_room = || steering::room(me, away.normalize_or_zero(), BACK_STEP) >= BACK_STEP;
    let treading = Stride { jump: me.water_level() == steering::SUBMERGED, ..Stride::default() };
    Some(if away.length() < STAND_BACK && has_room() { Stride::along(away) } else { treading })
}
