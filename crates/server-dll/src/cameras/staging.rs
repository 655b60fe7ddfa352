//! From an area and a facing to where each actor and the camera go. Nothing is put where it does not fit.

use formats::map_cameras::{Stage, standing_places};
use game::Team;
use game::cameras::{Actor, Occasion, Sequence};
use sdk::camera::{Pose, keep_clear};
use sdk::{Angles, Hull, Obstacles, Vec3, World};

use crate::spawns::Spot;

/// How far ahead of the leader each actor is, and how far to the right, in paces. They walk in a wedge.
const WEDGE: [[f32; 2]; 5] = [[0.0, 0.0], [-1.0, 1.0], [-1.0, -1.0], [-2.0, 2.0], [-2.0, -2.0]];
const PACE: f32 = 26.0;
const WIDEST_GAP: f32 = 44.0;
const LONGEST_WALK: f32 = 200.0;
const STEP_HEIGHT: f32 = 18.0;
const LONGEST_DROP: f32 = 512.0;
/// From an actor's middle up to what the camera looks at.
const CHEST: f32 = 14.0;
const CAMERA_DISTANCE: f32 = 124.0;
const USUAL_PITCH: f32 = 6.0;
/// Half of the area that is staged round a spawn point.
const USUAL_REACH: Vec3 = Vec3::new(128.0, 128.0, 48.0);

/// Who is on stage.
pub struct Role {
    /// None in a preview, where nobody need have spawned.
    pub spawn: Option<Vec3>,
    pub weapon: u8,
    pub model: String,
}

/// One side's scene, with no session or time yet.
pub struct Staged {
    pub sequence: Sequence,
    pub actors: Vec<Actor>,
}

/// The middle of a player who stands in the middle of an area, if one can.
pub fn footing(world: &World, [from, to]: [Vec3; 2]) -> Option<Vec3> {
    standing_places(from, to).find_map(|place| land(world, place, LONGEST_DROP))
}

fn land(world: &World, from: Vec3, reach: f32) -> Option<Vec3> {
    let fall = world.trace(from, from - Vec3::Z * reach, Hull::Standing, Obstacles::Scenery);
    (!fall.started_solid && fall.fraction < 1.0).then_some(fall.end)
}

/// How far a walk in a straight line gets. It stops at a wall, and short of a drop.
fn walk(world: &World, from: Vec3, way: Vec3) -> Vec3 {
    const STRIDE: f32 = 24.0;
    let (strides, mut at) = ((way.length() / STRIDE).ceil(), from);
    for _ in 0..strides as u32 {
        let sweep = |from, to| world.trace(from, to, Hull::Standing, Obstacles::Scenery).end;
        let raised = sweep(at, at + Vec3::Z * STEP_HEIGHT);
        let Some(next) = land(world, sweep(raised, raised + way / strides), 2.0 * STEP_HEIGHT + 1.0) else {
            break;
        };
        at = next;
    }
    at
}

/// The place and the yaw with the most room ahead for the camera, and behind for the walk.
fn roomiest(world: &World, places: &[Spot], yaw: Option<f32>) -> Option<(Vec3, f32)> {
    let middle = places.iter().map(|spot| spot.origin).sum::<Vec3>() / places.len() as f32;
    let mut places = places.to_vec();
    places.sort_by_key(|spot| spot.origin.distance(middle) as u32);
    let choices = places.iter().take(4).filter_map(|spot| {
        let (at, first) =
            (land(world, spot.origin, LONGEST_DROP).unwrap_or(spot.origin), yaw.unwrap_or(spot.view.yaw));
        let turns = if yaw.is_some() { &[0.0][..] } else { &[0.0, 90.0, -90.0, 180.0] };
        at.is_finite().then(|| turns.iter().map(move |turn| (at, first + turn)))
    });
    let lack = |&(at, yaw): &(Vec3, f32)| {
        let [forward, right, _] = Angles::new(0.0, yaw).axes();
        let short = |way: Vec3| (way.length() - walk(world, at, way).distance(at)).max(0.0);
        // In steps, so that a few units do not outweigh the way that the mapper has players face.
        ((3.0 * short(forward * 160.0)
            + short(-forward * 128.0)
            + short(right * 80.0)
            + short(-right * 80.0))
            / 48.0) as u32
    };
    choices.flatten().min_by_key(lack)
}

/// There is none for a side with neither an area nor a spawn point.
pub fn stage(
    world: &World,
    occasion: Occasion,
    team: Team,
    stage: &Stage,
    spawns: &[Spot],
    cast: &[Role],
) -> Option<Staged> {
    let given = stage.area().and_then(|area| {
        let middle = footing(world, area).or_else(|| {
            let path = super::config_path(&world.map_name());
            world.warn_once(&format!(
                "{path}: nobody can stand in the middle of {team}'s area, so it is not used"
            ));
            None
        })?;
        let spot = Spot { origin: middle, view: spawns.first().map(|spot| spot.view).unwrap_or_default() };
        Some((spot, (area[1] - area[0]).abs() / 2.0))
    });
    let places = given.as_ref().map_or(spawns, |(spot, _)| std::slice::from_ref(spot));
    let ((middle, yaw), reach) =
        (roomiest(world, places, stage.yaw)?, given.map_or(USUAL_REACH, |(_, reach)| reach));

    let [forward, right, _] = Angles::new(0.0, yaw).axes();
    let [depth, width] = [forward, right].map(|way| way.abs().dot(reach));
    let lead = walk(world, middle, forward * (depth * 0.2).min(PACE));
    let gap = (width / 2.0).clamp(PACE, WIDEST_GAP);
    let actors = cast.iter().zip(WEDGE).zip(0..).map(|((role, [ahead, aside]), rank)| {
        let end = walk(world, lead, forward * ahead * PACE + right * aside * gap);
        let start = walk(world, end, -forward * depth.min(LONGEST_WALK));
        let spawn = role.spawn.unwrap_or(end + forward * LONGEST_WALK);
        Actor {
            number: 0,
            rank,
            start: start.into(),
            end: end.into(),
            spawn: spawn.into(),
            weapon: role.weapon,
            model: role.model.clone(),
        }
    });

    let (anchor, pitch) = (lead + Vec3::Z * CHEST, stage.pitch.unwrap_or(USUAL_PITCH));
    // Each is a turn from straight ahead of the squad, a further tilt, a share of the distance, and how far behind
    // the leader's last place the camera looks.
    let moves = match occasion {
        Occasion::Intro => [[48.0, -14.0, 0.55, depth.min(LONGEST_WALK) * 0.7], [-10.0, 0.0, 1.0, 0.0]],
        Occasion::SideSwitch => [[-62.0, 24.0, 1.5, depth.min(LONGEST_WALK) * 0.7], [12.0, 0.0, 0.95, 0.0]],
    };
    let camera = moves.map(|[turn, tilt, share, behind]| {
        let wanted =
            Pose::backed_from(anchor, Angles::new(pitch + tilt, yaw + 180.0 + turn), CAMERA_DISTANCE * share);
        Pose::looking_at(keep_clear(world, anchor, wanted).origin, anchor - forward * (behind + 1.0))
    });
    let (side, phase, area) = (team as u8, occasion as u8, [anchor - reach, anchor + reach].map(Into::into));
    let sequence =
        Sequence { side, phase, ticks: stage.ticks(), area, facing: yaw, camera, ..Sequence::default() };
    Some(Staged { sequence, actors: actors.collect() })
}
