use scene::{Buttons, Vec3};

use super::{carried, next_round, opacity, outcomes, plant, playing};
use crate::{duel, shoot};

#[test]
fn ghosts_have_only_a_knife_and_the_bomb_and_can_win_with_it() {
    let mut scene = playing("ghost").set("mp_c4timer", 3).point("weapon_ak47", [200.0, 0.0, 20.0], "");
    let [ada, bo] = duel(&mut scene, 200.0);
    assert_eq!(carried(&mut scene, bo), ["c4", "knife"]);
    assert_eq!(carried(&mut scene, ada).len(), 6);
    plant(&mut scene, bo);
    scene.wait_ms(3000);
    assert_eq!(outcomes(&mut scene), ["BL bomb_exploded"]);
}

#[test]
fn a_defenders_client_learns_nothing_of_a_still_distant_ghost() {
    let mut scene = playing("ghost");
    let [ada, bo] = duel(&mut scene, 600.0);
    let (friend, spectator) = (scene.join_team("BL"), scene.connect("Dee"));
    scene.wait_ms(600);
    let before = scene.client(ada).record();
    for _ in 0..500 {
        scene.wait_ms(10);
        assert_eq!(
            [ada, spectator, friend].map(|viewer| opacity(&scene, viewer, bo)),
            [None, None, Some(110)]
        );
    }
    let after = scene.client(ada).record();
    assert_eq!((after.sounds.len(), after.events.len()), (before.sounds.len(), before.events.len()));
    assert!(after.messages[before.messages.len()..].iter().all(|message| message.name != "SoundAt"));
}

#[test]
fn a_ghost_is_faint_while_it_moves_or_bleeds_and_can_be_heard_and_bumped_into_nearby() {
    let mut scene = playing("ghost");
    let [ada, bo] = duel(&mut scene, 600.0);
    scene.hold(bo, Buttons::MOVE_LEFT);
    scene.wait_ms(500);
    assert_eq!(opacity(&scene, ada, bo).map(|it| (42..=45).contains(&it)), Some(true));
    scene.release(bo, Buttons::MOVE_LEFT);
    scene.wait_ms(1200);
    assert_eq!(opacity(&scene, ada, bo), None);

    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 12.0);
    shoot(&mut scene, ada);
    scene.wait_ms(100);
    assert!(scene.player(bo).health < 100.0 && opacity(&scene, ada, bo).is_some_and(|it| it > 0));

    scene.teleport(bo, [100.0, 0.0, 37.0]);
    scene.wait_ms(2500);
    assert!(opacity(&scene, ada, bo) == Some(0) && scene.client(ada).sounds_played("breath") > 0);
}

#[test]
fn after_half_time_the_old_ghosts_are_solid() {
    let mut scene = playing("ghost").set("mp_maxrounds", 2);
    let [ada, bo] = duel(&mut scene, 600.0);
    super::slay(&mut scene, ada);
    next_round(&mut scene);
    assert_eq!([opacity(&scene, ada, bo), opacity(&scene, bo, ada)], [Some(255), None]);
}

#[test]
fn a_bot_does_not_see_a_still_ghost_in_the_open() {
    for (mode, is_hurt) in [("ghost", false), ("bomb", true)] {
        let mut scene = playing(mode).set("mp_ghost_earshot", 0).set("bot_quota", 2);
        let ada = scene.join_team("BL");
        scene.teleport(ada, [200.0, 300.0, 37.0]);
        scene.wait_ms(20_000);
        assert_eq!(!outcomes(&mut scene).is_empty() || scene.player(ada).health < 100.0, is_hurt, "{mode}");
    }
}

#[test]
fn a_still_ghost_is_not_given_away_by_being_handed_the_bomb_or_by_talking() {
    let mut scene = playing("ghost");
    let [ada, bo] = duel(&mut scene, 600.0);
    let cy = scene.join_team("BL");
    scene.teleport(cy, [600.0, 300.0, 37.0]);
    scene.wait_ms(1000);
    let before = scene.client(ada).record();
    for (player, command) in [(bo, "join gr"), (cy, "radio1 1"), (cy, "say here")] {
        scene.type_command(player, command);
    }
    for _ in 0..200 {
        scene.wait_ms(10);
        assert_eq!(opacity(&scene, ada, cy), None);
    }
    let after = scene.client(ada).record();
    assert_eq!((after.sounds.len(), after.events.len()), (before.sounds.len(), before.events.len()));
    assert_eq!((scene.logged("Spawned_With_The_Bomb"), opacity(&scene, bo, cy)), (2, None));
}
