//! Traces, contents and visibility.

use std::ptr::null_mut;

use engine_abi::*;
use formats::bsp::HULL_SIZES;
use glam::Vec3;
use host::Config;

use crate::game::{c_vector, edit, text};
use crate::rig::{Rig, assert_near, config, thing};

fn trace(rig: &mut Rig, [start, end]: [Vec3; 2], mode: i32, hull: i32, skip: *mut edict_t) -> TraceResult {
    rig.inside(move || {
        let mut result = TraceResult::default();
        engine!(pfnTraceHull(c_vector(&start), c_vector(&end), mode, hull, skip, &raw mut result));
        result
    })
}

fn line(rig: &mut Rig, start: [f32; 3], end: [f32; 3]) -> TraceResult {
    trace(rig, [start.into(), end.into()], MOVE_NORMAL, point_hull, null_mut())
}

/// The fractions of a line at which it enters and leaves a box.
fn slab_crossing([start, end]: [Vec3; 2], mins: Vec3, maxs: Vec3) -> (f32, f32) {
    let (one, other) = ((mins - start) / (end - start), (maxs - start) / (end - start));
    (one.min(other).max_element(), one.max(other).min_element())
}

#[test]
fn every_hull_stops_where_geometry_says() {
    let mut rig = Rig::with(&["origin=0 100 180, maxs=20 30 10, solid=2"]);
    let boxes = [([128.0, -64.0, 0.0], [192.0, 64.0, 128.0]), ([-20.0, 70.0, 170.0], [20.0, 130.0, 190.0])];
    let mut random = fastrand::Rng::with_seed(7);
    let mut point = |low: Vec3, high: Vec3| low + (high - low) * Vec3::from([0; 3].map(|_| random.f32()));
    let mut hits = 0;
    for hull in (0..4).cycle().take(2000) {
        let [mins, maxs] = HULL_SIZES[hull].map(Vec3::from);
        let start = point(Vec3::new(-150.0, -150.0, 40.0), Vec3::new(-60.0, 150.0, 216.0));
        let path = [start, point(Vec3::new(100.0, -190.0, -100.0), Vec3::new(700.0, 190.0, 350.0))];
        // A trace stops a little short, so it must lie between what slightly thinner and fatter movers meet.
        let [latest, earliest] = [-0.01, 0.07].map(|skin| {
            let room = slab_crossing(
                path,
                Vec3::new(-512.0, -512.0, 0.0) - mins + skin,
                Vec3::new(512.0, 512.0, 256.0) - maxs - skin,
            );
            let crossings = boxes.map(|(low, high)| {
                slab_crossing(path, Vec3::from(low) - maxs - skin, Vec3::from(high) - mins + skin)
            });
            crossings
                .iter()
                .filter(|(enter, leave)| enter < leave && *leave > 0.0)
                .fold(room.1.min(1.0), |first, it| first.min(it.0))
        });
        let fraction = trace(&mut rig, path, MOVE_NORMAL, hull as i32, null_mut()).flFraction;
        assert!(
            (earliest..=latest).contains(&fraction),
            "hull {hull} along {path:?}: {earliest} {fraction} {latest}"
        );
        hits += usize::from(fraction < 1.0);
    }
    assert!((1000..1990).contains(&hits), "{hits}");
}

#[test]
fn a_rotated_brush_is_hit_where_it_now_is() {
    let mut rig = Rig::new();
    let (start, end) = ([-300.0, 364.0, 50.0], [-100.0, 364.0, 50.0]);
    assert_eq!(line(&mut rig, start, end).flFraction, 1.0);
    rig.host.set_angles(rig.named("door").id, Vec3::Y * 90.0).unwrap();
    let hit = line(&mut rig, start, end);
    assert_eq!(hit.pHit, rig.edict("door"));
    assert_near(hit.vecEndPos, [-204.0, 364.0, 50.0], 0.05);
    assert_near(hit.vecPlaneNormal, [-1.0, 0.0, 0.0], 1e-5);
}

#[test]
fn a_trace_passes_through_what_it_is_told_to() {
    let mut rig = Rig::with(&["targetname=crate, origin=64 0 64, maxs=8 8 8, solid=2"]);
    let (path, near, target) =
        ([Vec3::Z * 64.0, Vec3::new(300.0, 0.0, 64.0)], rig.edict("near"), rig.edict("crate"));
    let stop = |rig: &mut Rig, mode, skip| trace(rig, path, mode, point_hull, skip).vecEndPos[0].round();
    assert_eq!(stop(&mut rig, MOVE_NORMAL, near), 56.0);
    assert_eq!(stop(&mut rig, MOVE_NOMONSTERS, near), 128.0);
    assert_eq!(stop(&mut rig, MOVE_NORMAL, target), 128.0);
    rig.edit("crate", |vars| vars.rendermode = 2);
    assert_eq!(stop(&mut rig, MOVE_IGNORE_GLASS, near), 128.0);
    rig.edit("crate", |vars| vars.owner = near);
    assert_eq!(stop(&mut rig, MOVE_NORMAL, near), 128.0);
    assert_eq!(line(&mut rig, [160.0, 0.0, 64.0], [161.0, 0.0, 64.0]).fAllSolid, 1);
}

const POST: &str = "targetname=post, model=models/post.mdl, maxs=32 32 100, solid=2";

/// The hit group that a line from the west meets, if it meets the post.
fn shoot_post(rig: &mut Rig, y: f32, z: f32) -> Option<i32> {
    let hit = line(rig, [-100.0, y, z], [100.0, y, z]);
    (hit.flFraction < 1.0).then_some(hit.iHitgroup)
}

#[test]
fn a_line_meets_the_hitboxes_of_the_sequence() {
    let mut rig = Rig::with(&[POST]);
    let places = [(0.0, 20.0), (8.0, 20.0), (8.0, 55.0), (8.0, 40.5)];
    assert_eq!(places.map(|(y, z)| shoot_post(&mut rig, y, z)), [Some(2), None, Some(1), Some(1)]);
    rig.edit("post", |vars| vars.sequence = 1);
    assert_eq!(places.map(|(y, z)| shoot_post(&mut rig, y, z)), [Some(2), None, None, Some(1)]);

    edit(rig.game.globals.get(), |globals| globals.trace_flags = FTRACE_SIMPLEBOX);
    assert_eq!(shoot_post(&mut rig, 8.0, 20.0), Some(0));
}

#[test]
fn the_game_poses_the_hitboxes_if_it_can() {
    let mut rig = Rig::unloaded(Config { extra_entities: thing(POST), ..config() }, &[]).unwrap().loaded();
    assert_eq!([55.0, 85.0].map(|z| shoot_post(&mut rig, 8.0, z)), [None, Some(1)]);
}

#[test]
fn textures_and_contents_are_found() {
    let mut rig = Rig::new();
    let textures = rig.inside(|| {
        let along = |end| engine!(pfnTraceTexture(null_mut(), c_vector(&(Vec3::Z * 64.0)), c_vector(&end)));
        [Vec3::new(150.0, 0.0, 64.0), Vec3::NEG_Z, Vec3::Z * 100.0]
            .map(along)
            .map(|name| (!name.is_null()).then(|| text(name)))
    });
    assert_eq!(textures, [Some("wood".into()), Some("stone".into()), None]);
    let points = [Vec3::Z, Vec3::NEG_Z, Vec3::new(400.0, 400.0, 99.0), Vec3::new(400.0, 400.0, 100.5)];
    let contents = rig.inside(move || points.map(|point| engine!(pfnPointContents(c_vector(&point)))));
    assert_eq!(contents, [CONTENTS_EMPTY, CONTENTS_SOLID, CONTENTS_WATER, CONTENTS_EMPTY]);
}

#[test]
fn a_sealed_room_is_neither_seen_nor_heard() {
    let mut rig = Rig::new();
    let door = rig.edict("door");
    let reached = rig.inside(move || {
        [Vec3::Z * 64.0, Vec3::new(2176.0, 0.0, 64.0)].map(|eye| {
            let sets = [engine!(pfnSetFatPVS(c_vector(&eye))), engine!(pfnSetFatPAS(c_vector(&eye)))];
            sets.map(|set| engine!(pfnCheckVisibility(door, set)) != 0)
        })
    });
    assert_eq!(reached, [[true; 2], [false; 2]]);
}
