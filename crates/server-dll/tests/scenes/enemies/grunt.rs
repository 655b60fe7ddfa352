use scene::{Angles, Buttons, Scene, Vec3};

use super::{GRUNTS, harm, place, summon, victim};

fn rooted() -> Scene {
    crate::range().file(GRUNTS, "type,speed,burst,cycle,damage,engage\nrifleman,0,1000,0.02,1,2000")
}

#[test]
fn one_that_cannot_see_a_player_turns_to_a_gunshot_within_earshot() {
    for (x, turns) in [(-200.0, true), (-900.0, false)] {
        let mut scene = rooted().brush("func_wall", [0.0, -900.0, 0.0, 16.0, 900.0, 384.0], "");
        let ada = victim(&mut scene, [x, -300.0]);
        let grunt = summon(&mut scene, "npc_grunt", [600.0, 0.0], &[("angles", "0 45 0")]);
        let yaw = |scene: &Scene| scene.entity(grunt).unwrap().vars.angles[1];
        scene.wait_ms(3000);
        assert_eq!(yaw(&scene), 45.0);
        crate::shoot(&mut scene, ada);
        scene.wait_ms(2500);
        let to_the_shot = Angles::towards(scene.player(ada).origin - place(&scene, grunt)).yaw;
        let off = Angles::wrap(yaw(&scene) - if turns { to_the_shot } else { 45.0 }).abs();
        assert!(off < if turns { 11.0 } else { 0.01 } && harm(&scene, ada) == 0.0, "{x}: {off} degrees off");
    }
}

/// The share of a ball's points that are within `miss` of a line through its middle, as a share of its radius.
fn share_within(miss: f32) -> f32 {
    1.0 - (1.0 - miss.min(1.0).powi(2)).powf(1.5)
}

#[test]
fn hit_rates_fall_with_distance_as_the_sphere_implies_and_end_at_its_range() {
    let (radius, length) = (79.0, 1181.0 + 12.0);
    let mut rates = Vec::new();
    for apart in [200.0, 400.0, 800.0, 1400.0] {
        let mut scene = rooted();
        let ada = victim(&mut scene, [-700.0, 0.0]);
        summon(&mut scene, "npc_grunt", [apart - 700.0, 0.0], &[("angles", "0 180 0")]);
        scene.wait_ms(3000);
        let (harm_before, skipped) = (harm(&scene, ada), scene.client(ada).temp_effects("TE_TRACER").len());
        scene.wait_ms(19_000);
        let rays = scene.client(ada).temp_effects("TE_TRACER").split_off(skipped);
        let rate = (harm(&scene, ada) - harm_before) / rays.len() as f32;
        assert!(rays.len() > 800, "{} shots", rays.len());

        // What the spheres imply for this very body: the same cone of rays, met by its hitboxes.
        let (muzzle, body) = (rays[0].points[0], scene.player(ada).entity.id);
        let ways = rays.iter().map(|ray| (ray.points[1] - muzzle).normalize());
        let forward = ways.clone().sum::<Vec3>().normalize();
        let mut random = fastrand::Rng::with_seed(9);
        let cube = std::iter::repeat_with(|| Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0)));
        let ends =
            cube.filter(|it| it.length() <= 1.0).take(4000).map(|it| muzzle + forward * length + it * radius);
        let hits = ends.filter(|&end| {
            scene
                .act(|host| host.trace_line(muzzle, end, None))
                .flatten()
                .is_some_and(|hit| hit.entity == body)
        });
        let implied = hits.count() as f32 / 4000.0;
        println!("at {apart}: {rate:.3} of {} shots hit; the sphere implies {implied:.3}", rays.len());
        assert!((rate - implied).abs() < 0.05, "at {apart}: {rate}, not {implied}");
        for miss in [0.3, 0.6, 0.9] {
            let within =
                ways.clone().filter(|way| way.angle_between(forward).tan() * length < miss * radius).count();
            assert!((within as f32 / rays.len() as f32 - share_within(miss)).abs() < 0.06, "{apart}, {miss}");
        }
        rates.push(rate);
    }
    assert!(rates.is_sorted_by(|near, far| *near > far + 0.1) && rates[3] == 0.0, "{rates:?}");
}

#[test]
fn up_close_it_strikes_and_a_player_who_backs_off_is_missed() {
    for (backs_off, expected) in [(false, 12.0), (true, 0.0)] {
        let mut scene = crate::range().file(GRUNTS, "type,speed,melee,engage\nrifleman,0,12,0");
        let ada = victim(&mut scene, [0.0, 0.0]);
        summon(&mut scene, "npc_grunt", [55.0, 0.0], &[("angles", "0 180 0")]);
        scene.wait_until(3000, |scene| scene.client(ada).sounds_played("knife_slash") == 1);
        scene.press(ada, if backs_off { Buttons::BACK } else { Buttons::empty() }, 500);
        assert_eq!((harm(&scene, ada), scene.client(ada).temp_effects("TE_TRACER").len()), (expected, 0));
    }
}

#[test]
fn a_mappers_grunt_stands_guard_until_used_fires_its_target_as_it_dies_and_is_back_next_round() {
    let keys = "type=Brute; targetname=guard; killtarget=flag; health=30; angles=0 0 0";
    let scene = crate::range().point("npc_grunt", [400.0, 0.0, 0.0], keys);
    let mut scene = scene.point("info_target", [0.0; 3], "targetname=flag");
    let ada = victim(&mut scene, [-100.0, 0.0]);
    scene.wait_ms(2000);
    assert_eq!(scene.named("guard").origin().round(), Vec3::new(400.0, 0.0, 36.0));
    scene.fire("guard");
    scene.wait_until(10_000, |scene| harm(scene, ada) > 0.0);
    scene.look_at(ada, scene.named("guard").origin() + Vec3::Z * 12.0);
    scene.press(ada, Buttons::ATTACK, 300);
    assert!(scene.entity_named("guard").or(scene.entity_named("flag")).is_none());
    assert_eq!(
        (scene.player(ada).entity.vars.frags, scene.logged(r#""Killed_Enemy" (enemy "brute")"#)),
        (0.0, 1)
    );
    assert!(scene.client(ada).shows("KILL") && scene.entities_of_class("mt_corpse").len() == 1);
    scene.set_cvar("sv_restartround", 0.1);
    scene.wait_ms(500);
    assert_eq!(scene.named("guard").vars.health, 30.0);
}

#[test]
fn its_victim_is_told_what_killed_them_and_one_in_a_wall_or_of_no_type_is_reported() {
    let scene = crate::range().point("npc_grunt", [0.0, 0.0, -100.0], "");
    let mut scene = scene.point("npc_grunt", [200.0, 0.0, 0.0], "type=ninja; angles=0 180 0");
    let ada = victim(&mut scene, [0.0, 0.0]);
    scene.set_health(ada, 1.0);
    scene.wait_until(10_000, |scene| scene.client(ada).shows("Killed by: Grunt"));
    assert_eq!(
        ["it is inside a wall", "the type \"ninja\""].map(|text| crate::printed(&scene, text)),
        [1, 1]
    );
}

#[test]
fn it_waits_out_the_freeze() {
    let scene = crate::range().set("mp_gamemode", "elimination").set("mp_elimination_freezetime", 8);
    let mut scene = scene.point("npc_grunt", [-300.0, 0.0, 0.0], "angles=0 180 0; spawnflags=1");
    let ada = scene.join_team("GR");
    scene.wait_until(20_000, |scene| scene.player(ada).health < 100.0);
    assert_eq!(scene.logged("Round_Start"), 1);
}
