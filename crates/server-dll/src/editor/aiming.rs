//! The entity or the place that an editor points at.

use sdk::keys::{self, Shape};
use sdk::{Hull, MapEntity, Obstacles, Vec3};

use super::Editor;

const REACH: f32 = 4096.0;
/// How far from the line of sight a point entity may be, and still be aimed at.
const POINT_SIZE: f32 = 24.0;

/// The solid that is looked at, unless some point entity is nearer on that line.
pub fn entity(editor: Editor<'_>) -> Result<MapEntity<'_>, String> {
    let player = editor.player.ok_or("the server's console looks at nothing; give a number")?;
    let (world, eyes, way) = (editor.world, player.eyes(), editor.aim.unwrap_or(player.view()).forward());
    let sight = world.trace(eyes, eyes + way * REACH, Hull::Point, Obstacles::AllBut(*player));
    let distance = |entity: &MapEntity| {
        let (offset, limit) = (entity.place - eyes, eyes.distance(sight.end));
        let is_near = offset.reject_from_normalized(way).length() < POINT_SIZE
            && (POINT_SIZE..limit + POINT_SIZE).contains(&offset.dot(way));
        let is_hit = entity.edict.is_some() && entity.edict == sight.hit;
        is_hit.then_some(limit).or((is_near && entity.edict.is_some()).then(|| offset.dot(way)))
    };
    let seen = world
        .overlay()
        .entities()
        .filter(|entity| !entity.is_world())
        .filter_map(|entity| Some((distance(&entity)? as u32, entity)));
    seen.min_by_key(|&(distance, _)| distance)
        .map(|(_, entity)| entity)
        .ok_or("you are looking at no entity".into())
}

/// Half of the box that an entity needs, clear of whatever it is put on.
pub fn clearance(entity: &MapEntity) -> Vec3 {
    let brush = entity.edict.filter(|edict| edict.brush().is_some());
    brush.map_or_else(|| clearance_of(entity.classname()), |edict| edict.size() / 2.0 - 1.0)
}

pub fn is_player_sized(class: &str) -> bool {
    keys::class(class).is_some_and(|it| it.shape == Shape::PlayerSized)
}

pub fn clearance_of(class: &str) -> Vec3 {
    if is_player_sized(class) { Vec3::new(17.0, 17.0, 37.0) } else { Vec3::ONE }
}

pub fn place(editor: Editor, clearance: Vec3) -> Result<Vec3, String> {
    let player = editor.player.ok_or("the server's console looks at nothing; give a place")?;
    let sight = editor.world.trace(
        player.eyes(),
        player.eyes() + editor.aim.unwrap_or(player.view()).forward() * REACH,
        Hull::Point,
        Obstacles::Scenery,
    );
    if sight.started_solid || sight.fraction == 1.0 {
        return Err("you are looking at no floor or wall".into());
    }
    Ok((sight.end + sight.normal * sight.normal.abs().dot(clearance)).round())
}
