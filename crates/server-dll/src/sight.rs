//! Whether someone sees another. Bots, enemies and the radar go by the same rule.

use sdk::{Edict, Effects, Hull, Obstacles, Presence, Vec3};

use crate::grenades::smoke;
use crate::soldier;

/// The cosine of 50 degrees: about half of what a wide screen shows.
const VIEW_COSINE: f32 = 0.64;
/// How far off each point of a see-through enemy's opacity, out of 255, can be made out.
const SIGHT_PER_OPACITY: f32 = 10.0;
/// How far the chest is from a player's centre to their eyes.
const CHEST: f32 = 0.4;

fn can_make_out(me: Edict, other: Edict) -> bool {
    // A monster sees as much of a ghost as the ghost's opponents do.
    let viewer =
        me.as_player().or_else(|| me.world().players().find(|it| ![0, other.team()].contains(&it.team())));
    let players = other.as_player().zip(viewer);
    match players.map_or(Presence::Plain, |(other, me)| other.presence_to(me)) {
        Presence::Plain => !other.effects().contains(Effects::NO_DRAW),
        Presence::Faint(opacity) => {
            me.origin().distance(other.origin()) < f32::from(opacity) * SIGHT_PER_OPACITY
        }
        Presence::Absent => false,
    }
}

/// The chest, or else the head, if it is on the screen with nothing in between.
pub fn part_seen(me: Edict, other: Edict) -> Option<Vec3> {
    let (eyes, head) = (me.eyes(), other.eyes());
    let on_screen = me.view().forward().dot((head - eyes).normalize_or_zero()) >= VIEW_COSINE;
    if !on_screen || !can_make_out(me, other) || me.as_player().is_some_and(soldier::is_blind) {
        return None;
    }
    [other.origin().lerp(head, CHEST), head].into_iter().find(|&part| {
        let line = me.world().trace(eyes, part, Hull::Point, Obstacles::Scenery);
        line.fraction == 1.0 && !line.started_solid && !smoke::hides(me.world(), eyes, part)
    })
}
