//! Which ways a survey finds.

use glam::{Vec3, vec3};
use nav::{Gait, Survey};

use crate::boxes::{Blocks, EAST, WEST};

#[test]
fn stairs_and_ramps_are_walked_both_ways() {
    let stairs = (0..8).fold(Blocks::yard(), |yard, step| yard.with_terrace(step * 16, 16 + step * 16));
    for terrain in [stairs, Blocks::yard().with_ramp(-50, 160.0, 128)] {
        assert_eq!(terrain.feats(WEST, EAST), Some(vec![]));
        assert_eq!(terrain.feats(EAST, WEST), Some(vec![]));
    }
}

#[test]
fn a_slope_too_steep_to_stand_on_is_not_climbed() {
    assert_eq!(Blocks::yard().with_ramp(-50, 80.0, 160).feats(WEST, EAST), None);
}

#[test]
fn a_ledge_is_stepped_jumped_or_out_of_reach_by_its_height() {
    let up = |height| Blocks::yard().with_terrace(0, height).feats(WEST, EAST);
    assert_eq!(up(17), Some(vec![]));
    assert_eq!(up(20), Some(vec![Gait::Jump]));
    assert_eq!(up(54), Some(vec![Gait::Jump]));
    assert_eq!(up(66), None);
}

#[test]
fn only_a_harmless_drop_is_taken() {
    let down = |height| Blocks::yard().with_terrace(0, height).feats(EAST, WEST);
    assert_eq!(down(190), Some(vec![Gait::Drop]));
    assert_eq!(down(220), None);
}

#[test]
fn a_low_passage_is_walked_crouched_or_shut_by_its_height() {
    let under = |height| Blocks::yard().with([-60, -200, height], [60, 200, 900]).feats(WEST, EAST);
    assert_eq!(under(74), Some(vec![]));
    assert_eq!(under(40), Some(vec![Gait::Crouch]));
    assert_eq!(under(34), None);
}

#[test]
fn a_narrow_door_is_found_wherever_it_lies_on_the_grid() {
    for y in 0..32 {
        let wall =
            |width| Blocks::yard().with([0, -200, 0], [40, y, 900]).with([0, y + width, 0], [40, 200, 900]);
        assert_eq!(wall(44).feats(WEST, EAST), Some(vec![]), "at {y}");
        assert_eq!(wall(44).feats(EAST, WEST), Some(vec![]), "at {y}");
        assert_eq!(wall(30).feats(WEST, EAST), None, "at {y}");
    }
}

#[test]
fn a_bridge_and_the_ground_under_it_are_different_places() {
    let terrain = Blocks::yard().with_terrace(200, 128).with([-100, -40, 112], [200, 40, 128]);
    let graph = terrain.graph();
    for feet in [vec3(0.0, 0.0, 0.1), vec3(0.0, 0.0, 128.1)] {
        assert!(graph.position(graph.nearest(&terrain, feet).unwrap()).distance(feet) < 1.0);
    }
}

#[test]
fn the_range_is_the_largest_region_within_reach() {
    let heights_in_range = |edge: i16, from: Vec3| {
        let terrain = Blocks::yard().with_terrace(edge, 128);
        let graph = terrain.graph();
        let range = graph.range(graph.nearest(&terrain, terrain.floor_at(from)).unwrap());
        let mut heights: Vec<i32> = range.iter().map(|&node| graph.position(node).z as i32).collect();
        heights.dedup();
        heights
    };
    assert_eq!(heights_in_range(250, EAST), [0], "a spawn ledge is left for the ground");
    assert_eq!(heights_in_range(-250, EAST), [128], "a pit is kept out of");
    assert_eq!(heights_in_range(-250, WEST), [0], "whoever is in the pit has only the pit");
}

#[test]
fn a_budget_spreads_the_work_without_changing_the_result() {
    const BUDGET: u32 = 50;
    let terrain = Blocks::yard().with_terrace(0, 40);
    let mut survey = Survey::new([WEST, EAST].map(|end| end.with_z(800.0)));
    let graph = loop {
        let before = survey.sweeps();
        let graph = survey.advance(&terrain, BUDGET);
        assert!(survey.sweeps() - before < u64::from(BUDGET) + 200);
        if let Some(graph) = graph {
            break graph;
        }
    };
    let way = |graph| terrain.route(graph, WEST, EAST, 0).unwrap().waypoints().collect::<Vec<_>>();
    let at_once = terrain.graph();
    assert_eq!((graph.node_count(), way(&graph)), (at_once.node_count(), way(&at_once)));
}

#[test]
fn spawn_points_in_a_wall_or_over_nothing_give_an_empty_graph() {
    let seeds = [vec3(450.0, 0.0, 10.0), vec3(5000.0, 0.0, 0.0), Vec3::NAN];
    let graph = Survey::new(seeds).advance(&Blocks::yard(), u32::MAX).unwrap();
    assert_eq!((graph.node_count(), graph.nearest(&Blocks::yard(), WEST)), (0, None));
}

#[test]
fn an_endless_plain_ends_at_the_node_limit() {
    let plain = Blocks::yard().with([-30_000, -30_000, 990], [30_000, 30_000, 1000]);
    let graph = Survey::new([Vec3::Z * 1001.0]).advance(&plain, u32::MAX).unwrap();
    assert_eq!(graph.node_count(), 65_536);
}

#[test]
fn a_gap_is_leapt_if_it_is_narrow_enough() {
    let over = |width: i16| {
        Blocks::yard().with([-400, -200, 0], [0, 200, 300]).with_terrace(width, 300).feats(WEST, EAST)
    };
    assert_eq!(over(100), Some(vec![Gait::Leap]));
    assert_eq!(over(200), None);
}
