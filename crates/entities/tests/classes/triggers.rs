//! Volumes that fire, hurt and end the match.

use scene::{Buttons, Scene};
use sdk::Angles;

use crate::logic::{INSIDE, MIDDLE, NOWHERE, OUTSIDE, drop_at, range_with_bells, rung};
use crate::{range, restart_round};

#[test]
fn the_base_trigger_is_neither_seen_nor_felt() {
    let mut scene = range_with_bells(&["bell"]).brush("trigger", MIDDLE, "target=bell");
    let ada = scene.join();
    scene.teleport(ada, [-120.0, 0.0, 37.0]);
    scene.look(ada, Angles::default());
    scene.press(ada, Buttons::FORWARD, 1200);
    assert!(scene.player(ada).origin.x > 100.0);
    assert_eq!(rung(&scene, "bell"), 0);
    assert_ne!(scene.entities_of_class("trigger")[0].vars.effects & engine_abi::EF_NODRAW, 0);
}

#[test]
fn a_multiple_fires_after_each_wait_and_only_for_those_it_names() {
    let names = ["usual", "slow", "single", "barred"];
    let mut scene = range_with_bells(&names)
        .brush("trigger_multiple", MIDDLE, "target=usual; wait=0")
        .brush("trigger_multiple", MIDDLE, "target=slow; wait=0.6; noise=buttons/button1.wav")
        .brush("trigger_multiple", MIDDLE, "target=single; wait=-1")
        .brush("trigger_multiple", MIDDLE, "target=barred; spawnflags=7");
    let ada = scene.join();
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(950);
    assert_eq!(names.map(|name| rung(&scene, name)), [5, 2, 1, 0]);
    assert_eq!(scene.client(ada).sounds_played("button1"), 2);
}

#[test]
fn a_once_comes_back_each_round_unless_it_is_not_reset() {
    let mut scene = range_with_bells(&["round", "map"]).brush("trigger_once", MIDDLE, "target=round").brush(
        "trigger_once",
        MIDDLE,
        "target=map; spawnflags=64",
    );
    let ada = scene.join();
    for _ in 0..2 {
        scene.teleport(ada, INSIDE);
        scene.wait_ms(500);
        restart_round(&mut scene);
    }
    assert_eq!((rung(&scene, "round"), rung(&scene, "map")), (2, 1));
}

#[test]
fn everyone_in_a_hurt_loses_health_at_its_rate_at_any_frame_rate() {
    for command_ms in [2, 10, 50] {
        let mut scene = range().command_ms(command_ms).brush("trigger_hurt", MIDDLE, "dmg=5");
        let players = [scene.join(), scene.join()];
        drop_at(&mut scene, players[0], [-40.0, 0.0, 37.0]);
        scene.wait_ms(130);
        drop_at(&mut scene, players[1], [40.0, 0.0, 37.0]);
        scene.wait_ms(1750);
        assert_eq!(players.map(|player| scene.player(player).health), [90.0; 2], "{command_ms} ms");
        drop_at(&mut scene, players[0], OUTSIDE);
        scene.wait_ms(1000);
        assert_eq!(players.map(|player| scene.player(player).health), [90.0, 85.0], "{command_ms} ms");
    }
}

#[test]
fn a_negative_hurt_heals_up_to_full() {
    let mut scene = range().brush("trigger_hurt", MIDDLE, "dmg=-40");
    let ada = scene.join();
    scene.set_health(ada, 50.0);
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(700);
    assert_eq!(scene.player(ada).health, 90.0);
    scene.wait_ms(1000);
    assert_eq!(scene.player(ada).health, 100.0);
}

#[test]
fn a_hurts_flags_choose_its_victims_and_when_it_fires() {
    let names = ["every", "first", "spared"];
    let mut scene = range_with_bells(&names)
        .brush("trigger_hurt", MIDDLE, "dmg=2; target=every; spawnflags=48")
        .brush("trigger_hurt", MIDDLE, "damage=4; target=first; spawnflags=1")
        .brush("trigger_hurt", MIDDLE, "dmg=100; target=spared; spawnflags=8");
    let ada = scene.join();
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(1200);
    assert_eq!((names.map(|name| rung(&scene, name)), scene.player(ada).health), ([3, 1, 0], 91.0));
}

#[test]
fn a_hurt_kills_under_spawn_protection() {
    let mut scene =
        Scene::range().set("mp_respawn_immunitytime", 60).brush("trigger_hurt", MIDDLE, "dmg=1e30");
    let ada = scene.join();
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(100);
    assert!(!scene.player(ada).alive);
    assert_eq!(scene.logged("committed suicide with \"trigger_hurt\""), 1);
}

#[test]
fn a_hurt_spares_players_once_the_round_is_decided() {
    let mut scene = range().set("mp_timelimit", 0.02).brush("trigger_hurt", MIDDLE, "dmg=1000; damagetype=4");
    let ada = scene.join();
    scene.wait_until(2000, |scene| scene.logged("Round_End") == 1);
    drop_at(&mut scene, ada, INSIDE);
    scene.wait_ms(600);
    assert_eq!(scene.player(ada).health, 100.0);
}

#[test]
fn armour_takes_half_of_a_burn_and_none_of_a_fall() {
    for (kind, health, armour) in [(8, 80.0, 80.0), (32, 60.0, 100.0), (16384, 60.0, 100.0)] {
        let mut scene = range().point("game_player_equip", NOWHERE, "item_kevlar=1").brush(
            "trigger_hurt",
            MIDDLE,
            &format!("dmg=80; damagetype={kind}"),
        );
        let ada = scene.join();
        drop_at(&mut scene, ada, INSIDE);
        scene.wait_ms(200);
        let state = scene.player(ada);
        assert_eq!((state.health, state.entity.vars.armorvalue), (health, armour), "type {kind}");
    }
}

#[test]
fn an_endsection_ends_the_match_by_touch_or_only_by_use() {
    for (flags, after_touch) in [(0, 1), (1, 0)] {
        let mut scene =
            range().brush("trigger_endsection", MIDDLE, &format!("targetname=end; spawnflags={flags}"));
        let ada = scene.join();
        drop_at(&mut scene, ada, INSIDE);
        scene.wait_ms(200);
        assert_eq!(scene.logged("Match_End"), after_touch);
        scene.server_command("mt_fire end");
        scene.wait_ms(200);
        let round = scene.client(ada).messages::<game::messages::RoundState>();
        assert!(round.last().unwrap().match_over);
    }
}

#[test]
fn a_triggers_message_is_shown_as_it_is_to_whoever_set_it_off() {
    let mut scene = range().brush("trigger_once", MIDDLE, "message=100%s");
    let players = [scene.join(), scene.join()];
    scene.teleport(players[0], INSIDE);
    let reads_it = |player| {
        scene.client(player).texts().into_iter().map(|drawn| drawn.text).collect::<String>().contains("100%s")
    };
    assert_eq!(players.map(reads_it), [true, false]);
}

#[test]
fn a_crate_sets_off_and_is_hurt_by_only_the_volumes_that_want_it() {
    let names = ["crates", "players", "hurts_all", "hurts_players", "fires_for_players"];
    let mut scene = range_with_bells(&names)
        .brush("func_pushable", [-16.0, -16.0, 150.0, 16.0, 16.0, 186.0], "spawnflags=128; health=100")
        .brush("trigger_once", MIDDLE, "target=crates; spawnflags=6")
        .brush("trigger_once", MIDDLE, "target=players")
        .brush("trigger_hurt", MIDDLE, "dmg=20; target=hurts_all; spawnflags=1")
        .brush("trigger_hurt", MIDDLE, "dmg=20; target=hurts_players; spawnflags=32")
        .brush("trigger_hurt", MIDDLE, "dmg=20; target=fires_for_players; spawnflags=16");
    scene.wait_ms(1200);
    assert_eq!(names.map(|name| rung(&scene, name)), [1, 0, 1, 0, 0]);
    assert!(scene.entities_of_class("func_pushable")[0].vars.health < 100.0);
}
