//! Planning and following.

use glam::{Vec3, vec3};
use nav::{Hull, Planner, Route, Terrain};

use crate::boxes::{Blocks, EAST, WEST};

fn island() -> Blocks {
    Blocks::yard().with([-100, -100, 0], [100, 100, 900])
}

fn goes_north(route: &Route) -> bool {
    route.waypoints().any(|(place, _)| place.y > 100.0)
}

#[test]
fn whims_take_both_ways_round() {
    let (terrain, graph) = (island(), island().graph());
    let north =
        (1..=40).filter(|&whim| goes_north(&terrain.route(&graph, WEST, EAST, whim).unwrap())).count();
    assert!((8..=32).contains(&north), "{north} of 40");
}

#[test]
fn failures_turn_routes_the_other_way() {
    let (terrain, mut graph) = (island(), island().graph());
    let first = goes_north(&terrain.route(&graph, WEST, EAST, 0).unwrap());
    for y in [128.0, 160.0] {
        graph.discourage(graph.nearest(&terrain, vec3(0.0, if first { y } else { -y }, 0.1)).unwrap());
    }
    assert_ne!(goes_north(&terrain.route(&graph, WEST, EAST, 0).unwrap()), first);
}

#[test]
fn a_follower_gets_round_a_wall_by_nearly_the_shortest_way() {
    const STRIDE: f32 = 2.5;
    let terrain = island();
    let mut route = terrain.route(&terrain.graph(), WEST, EAST, 0).unwrap();
    let (mut feet, mut strides) = (terrain.floor_at(WEST), 0_u16);
    while let Some(heading) = route.follow(&terrain, feet, true) {
        let next = feet.move_towards(heading.position, STRIDE);
        feet = terrain.sweep(Hull::Standing, feet, next).unwrap().end;
        strides += 1;
        if strides % 20 == 0 {
            route.straighten(&terrain, feet);
        }
        let shortest = 2.0 * (204.0_f32.hypot(116.0) + 116.0);
        assert!(f32::from(strides) * STRIDE < shortest * 1.1, "only at {feet}");
    }
    assert!(feet.distance(EAST) < 50.0, "{feet}");
}

#[test]
fn a_follower_is_told_to_jump_at_a_ledge_and_duck_at_a_beam() {
    let asked = |terrain: Blocks| {
        let mut route = terrain.route(&terrain.graph(), WEST, EAST, 0).unwrap();
        let (mut feet, mut jumps, mut ducks) = (terrain.floor_at(WEST), Vec::new(), Vec::new());
        while let Some(heading) = route.follow(&terrain, feet, true) {
            jumps.extend(heading.jump.then_some(feet.x.round()));
            ducks.extend(heading.duck.then_some(feet.x.round()));
            feet = heading.position;
        }
        (jumps, ducks)
    };
    assert_eq!(asked(Blocks::yard().with_terrace(0, 40)), (vec![-32.0], vec![]));
    assert_eq!(asked(Blocks::yard().with([-8, -200, 48], [8, 200, 900])), (vec![], vec![-64.0, -32.0, 0.0]));
}

#[test]
fn planning_and_following_do_not_allocate() {
    let (terrain, graph) = (island(), island().graph());
    let mut planner = Planner::new(&graph);
    let allocations = allocation_counter::measure(|| {
        let [start, goal] = [WEST, EAST].map(|end| graph.nearest(&terrain, end + Vec3::Z).unwrap());
        let mut route = planner.plan(&graph, start, goal, 7).unwrap();
        route.straighten(&terrain, WEST + Vec3::Z);
        assert!(route.follow(&terrain, WEST + Vec3::Z, true).is_some());
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_follower_who_has_fallen_is_told_so() {
    let terrain = Blocks::yard().with([-400, -40, 112], [400, 40, 128]);
    let mut route = terrain.route(&terrain.graph(), WEST, EAST, 0).unwrap();
    assert!(!route.follow(&terrain, WEST.with_z(128.1), true).unwrap().is_out_of_reach);
    assert!(route.follow(&terrain, WEST.with_z(0.1), true).unwrap().is_out_of_reach);
}

#[test]
fn a_place_with_no_way_to_it_is_approached_and_a_wall_parts_neighbours() {
    let terrain = Blocks::yard().with([0, -200, 0], [8, 200, 900]);
    let graph = terrain.graph();
    let [west, east] = [WEST, EAST].map(|end| graph.nearest(&terrain, end + Vec3::Z).unwrap());
    let mut planner = Planner::new(&graph);
    let end = planner.plan_towards(&graph, west, Some(east), EAST, 0).goal();
    assert_eq!(graph.position(end).round(), vec3(-32.0, 0.0, 0.0));
    let near: Vec<Vec3> =
        planner.around(&graph, end, 100.0).iter().map(|&node| graph.position(node)).collect();
    assert!(near.len() > 10 && near.iter().all(|at| at.x < 0.0 && at.distance(graph.position(end)) <= 100.0));
}
