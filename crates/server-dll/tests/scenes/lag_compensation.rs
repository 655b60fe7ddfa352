//! A shot is judged against the picture that it was aimed at.

use scene::{Angles, Buttons, Player, Scene, Vec3};

use crate::{duel, range};

const HEALTH: f32 = 10_000.0;
/// A rifle bullet does more than this only to the head.
const HEADSHOT_DAMAGE: f32 = 60.0;
const SHOTS: usize = 28;

/// What the target does before each shot, and for how many milliseconds. Most shots come during a blend.
const MOVES: [(Buttons, u32); 7] = [
    (Buttons::empty(), 420),
    (Buttons::DUCK, 610),
    (Buttons::empty(), 170),
    (Buttons::JUMP, 230),
    (Buttons::WALK, 470),
    (Buttons::DUCK, 480),
    (Buttons::empty(), 260),
];

fn drawn_head(scene: &Scene, viewer: Player, target: Player) -> Vec3 {
    scene.client(viewer).drawn(scene.player(target).entity.id)[0].head().unwrap()
}

fn hits_drawn_head(scene: &mut Scene, shooter: Player, target: Player) -> bool {
    scene.set_health(target, HEALTH);
    scene.look_at(shooter, drawn_head(scene, shooter, target));
    scene.press(shooter, Buttons::ATTACK, 10);
    scene.sync(shooter);
    HEALTH - scene.player(target).health > HEADSHOT_DAMAGE
}

/// Bo runs to and fro, turning all the while. Returns which of Ada's shots at his drawn head missed it.
fn misses(mut scene: Scene, settings: &str) -> Vec<usize> {
    let [ada, bo] = duel(&mut scene, 300.0);
    scene.client_command(ada, settings);
    let mut missed = Vec::new();
    for (shot, (extra, ms)) in MOVES.into_iter().cycle().take(SHOTS).enumerate() {
        let away = scene.player(bo).origin - Vec3::X * 300.0;
        let sideways = if away.y > 0.0 { Buttons::MOVE_LEFT } else { Buttons::MOVE_RIGHT };
        let homewards = if away.x.abs() < 60.0 {
            Buttons::empty()
        } else if away.x > 0.0 {
            Buttons::FORWARD
        } else {
            Buttons::BACK
        };
        scene.release(bo, Buttons::all());
        scene.hold(bo, sideways | homewards | extra);
        for _ in 0..(ms + 13 * shot as u32).div_ceil(10) {
            let swing = (scene.time() as f32 * 5.0).sin();
            scene.look(bo, Angles::new(20.0 + 15.0 * swing, 180.0 + 35.0 * swing));
            scene.wait_ms(10);
        }
        if !hits_drawn_head(&mut scene, ada, bo) {
            missed.push(shot);
        }
        // Until the recoil has gone.
        scene.wait_ms(300);
    }
    missed
}

#[test]
fn a_shot_at_a_running_targets_drawn_head_is_a_headshot() {
    for latency in [0, 100, 200] {
        assert_eq!(misses(range().latency_ms(latency), "cl_lc 1"), [0; 0], "at {latency} ms");
    }
}

#[test]
fn so_it_is_with_few_snapshots_or_with_jitter() {
    assert_eq!(misses(range().latency_ms(200), "cl_updaterate 20"), [0; 0]);
    assert_eq!(misses(range().latency_ms(200).jitter_ms(30), "ex_interp 0.05"), [0; 0]);
}

#[test]
fn with_only_origins_rewound_many_of_those_shots_miss() {
    let list = str::from_utf8(content::file("delta.lst").unwrap()).unwrap();
    let without_moment: Vec<_> = list.lines().filter(|line| !line.contains("impact_index")).collect();
    let missed = misses(range().latency_ms(200).file("delta.lst", without_moment.join("\n")), "cl_lc 1");
    println!("{} of {SHOTS} missed", missed.len());
    assert!((SHOTS / 4..SHOTS).contains(&missed.len()), "{missed:?}");
}

/// Bo has crouched on the server, and is still standing on Ada's screen.
fn hits_someone_who_has_just_crouched(mut scene: Scene, settings: &str) -> bool {
    let [ada, bo] = duel(&mut scene, 200.0);
    scene.client_command(ada, settings);
    let standing = drawn_head(&scene, ada, bo);
    scene.hold(bo, Buttons::DUCK);
    scene.wait_until(1000, |scene| scene.player(bo).ducked);
    scene.wait_ms(200);
    assert!(drawn_head(&scene, ada, bo).distance(standing) < 1.0);
    let hit = hits_drawn_head(&mut scene, ada, bo);
    let vars = scene.player(bo).entity.vars;
    assert_eq!(vars.absmax[2], vars.origin[2] + 19.0, "his box is his own again");
    hit
}

#[test]
fn the_server_and_the_client_can_each_turn_it_off_and_the_server_limits_it() {
    let lagged = || range().latency_ms(300);
    assert!(hits_someone_who_has_just_crouched(lagged(), "cl_lc 1"));
    assert!(!hits_someone_who_has_just_crouched(lagged(), "cl_lc 0"));
    assert!(!hits_someone_who_has_just_crouched(lagged().set("sv_unlag", 0), "cl_lc 1"));
    assert!(!hits_someone_who_has_just_crouched(lagged().set("sv_maxunlag", 0.1), "cl_lc 1"));
}

#[test]
fn nobody_is_hit_where_they_stood_before_a_respawn() {
    for respawns in [false, true] {
        let mut scene = range().latency_ms(400).max_players(2);
        let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
        scene.set_cvar("mp_respawndelay", 0);
        // So few snapshots that none need carry the engine's mark of a jump.
        scene.client_command(ada, "cl_updaterate 10");
        let spawn_point = scene.player(bo).origin;
        scene.teleport(bo, spawn_point + Vec3::Y * 48.0);
        scene.teleport(ada, spawn_point - Vec3::X * 200.0);
        let head = drawn_head(&scene, ada, bo);
        if respawns {
            scene.type_command(bo, "kill");
            scene.wait_until(1000, |scene| scene.player(bo).origin.distance(spawn_point) < 2.0);
        }
        assert!(scene.player(bo).alive && drawn_head(&scene, ada, bo).distance(head) < 1.0);
        assert_eq!(hits_drawn_head(&mut scene, ada, bo), !respawns);
    }
}

#[test]
fn whoever_takes_a_slot_is_not_hit_where_its_last_player_stood() {
    for is_replaced in [false, true] {
        let mut scene = range().max_players(2).command_ms(33).set("sv_maxunlag", 0);
        let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
        let (slot, spawn_point) = (scene.player(bo).entity.id, scene.player(bo).origin);
        scene.teleport(bo, spawn_point + Vec3::Y * 48.0);
        scene.teleport(ada, spawn_point - Vec3::X * 200.0);
        scene.client_command(ada, "cl_updaterate 10");
        scene
            .client(ada)
            .engine()
            .set_network(scene::host::Network { latency_ms: 1200, ..Default::default() });
        scene.wait_ms(8000);
        scene.look_at(ada, drawn_head(&scene, ada, bo));
        // The shot is on its way while the slot changes hands.
        scene.press(ada, Buttons::ATTACK, 66);
        let target = if is_replaced {
            scene.leave(bo);
            let cy = scene.connect("Cy");
            scene.type_command(cy, "join bl");
            scene.wait_until(500, |scene| scene.player(cy).alive);
            assert_eq!(scene.player(cy).entity.id.index(), slot.index());
            // Near enough for the engine's rewinding to pass for the same body.
            let Vec3 { x, y, z } = spawn_point;
            let line =
                scene.server_command("mt_players").into_iter().find(|line| line.contains("Cy")).unwrap();
            scene.server_command(&format!(
                "mt_teleport {} {x} {y} {z}",
                line.split(['#', ' ']).nth(1).unwrap()
            ));
            assert!(scene.player(cy).origin.distance(spawn_point) < 8.0);
            cy
        } else {
            scene.hold(bo, Buttons::DUCK);
            bo
        };
        assert_eq!(scene.player(ada).ammo.unwrap().loaded, 30);
        scene.wait_until(1000, |scene| scene.player(ada).ammo.unwrap().loaded == 29);
        assert_eq!(scene.player(target).alive && scene.player(target).health == 100.0, is_replaced);
    }
}
