use scene::{Buttons, Player, Scene};
use sdk::{Angles, Vec3};

use crate::{range, shoot};

/// Either side of the range's platform, which is taller than anyone.
const WEST_OF_PLATFORM: [f32; 3] = [-700.0, -980.0, 37.0];
const EAST_OF_PLATFORM: [f32; 3] = [-320.0, -980.0, 37.0];
const MAGAZINE: i32 = 30;
const KNIFE_SPEED: f32 = 250.0;

fn team_sizes(scene: &Scene) -> [usize; 2] {
    [1, 2].map(|team| scene.players().into_iter().filter(|&it| scene.player(it).team == team).count())
}

fn has_fired(scene: &Scene, player: Player) -> bool {
    scene.player(player).ammo.is_some_and(|ammo| ammo.loaded < MAGAZINE)
}

/// Ada of GR, and a stopped bot of BL that has its rifle ready.
fn ada_and_a_bot() -> (Scene, Player, Player) {
    let only_a_rifle = |scene: Scene, bag: u8| scene.set(&format!("mp_bag{bag}"), "ak47 knife");
    let mut scene = (1..=7).fold(range(), only_a_rifle).set("bot_stop", 1);
    let ada = scene.join_team("GR");
    scene.set_cvar("bot_quota", 2);
    scene.wait_ms(3000);
    let bot = scene.players().into_iter().find(|&player| player != ada).unwrap();
    assert!(scene.player(bot).alive);
    (scene, ada, bot)
}

/// Holds a running bot at a place, facing east. Returns how long it took to fire, if it did in 3 s.
fn ms_until_it_fires(scene: &mut Scene, bot: Player, [x, y, z]: [f32; 3]) -> Option<u32> {
    let id = scene.player(bot).name;
    let line = scene.server_command("mt_players").into_iter().find(|line| line.contains(&id)).unwrap();
    let id = line.split(['#', ' ']).nth(1).unwrap().to_owned();
    scene.set_cvar("bot_stop", 0);
    (0..3000).step_by(50).find(|_| {
        scene.server_command(&format!("mt_teleport {id} {x} {y} {z} 0 0"));
        scene.wait_ms(50);
        has_fired(scene, bot)
    })
}

#[test]
fn bots_fill_the_quota_one_at_a_time_on_both_teams() {
    let mut scene = range().set("bot_quota", 6);
    scene.wait_ms(500);
    assert_eq!(scene.players().len(), 0, "server.cfg has had no time to run");
    scene.wait_until(1000, |scene| !scene.players().is_empty());
    assert_eq!(scene.players().len(), 1);
    scene.wait_ms(2000);
    assert_eq!(team_sizes(&scene), [3, 3]);
}

#[test]
fn a_bot_yields_to_a_person_and_returns_when_they_leave() {
    let mut scene = range().max_players(5).set("bot_quota", 4).set("bot_stop", 1);
    scene.wait_ms(2000);
    let people = [(); 2].map(|()| {
        let person = scene.join();
        scene.wait_ms(500);
        assert_eq!(team_sizes(&scene), [2, 2]);
        person
    });
    assert!(people.iter().all(|person| scene.players().contains(person)));
    scene.leave(people[0]);
    scene.wait_ms(500);
    assert_eq!(team_sizes(&scene), [2, 2]);
}

#[test]
fn a_lower_quota_sheds_bots_evenly_and_never_a_person() {
    let mut scene = range().max_players(8).set("bot_quota", 99).set("bot_stop", 1);
    let ada = scene.join();
    scene.wait_ms(3000);
    assert_eq!(team_sizes(&scene), [4, 4]);
    scene.set_cvar("bot_quota", 4);
    scene.wait_ms(1000);
    assert_eq!(team_sizes(&scene), [2, 2]);
    scene.set_cvar("bot_quota", 0);
    scene.wait_ms(1000);
    assert_eq!(scene.players(), [ada]);
}

#[test]
fn bots_come_back_after_a_map_change() {
    let mut scene = range().set("bot_quota", 4);
    scene.wait_ms(2000);
    scene.server_command("changelevel mt_depot");
    scene.wait_ms(100);
    assert_eq!(scene.players().len(), 0);
    scene.wait_ms(2000);
    assert_eq!(team_sizes(&scene), [2, 2]);
}

#[test]
fn bots_outlive_the_entity_that_runs_them() {
    let mut scene = range().set("bot_quota", 2);
    scene.wait_ms(2000);
    let bots = scene.players();
    scene.remove_entity(scene.entities_of_class("mt_bots")[0].id);
    scene.wait_ms(1100);
    let place = scene.player(bots[0]).origin;
    scene.wait_ms(3000);
    assert_eq!(scene.players(), bots);
    assert_ne!(scene.player(bots[0]).origin, place);
}

#[test]
fn a_stopped_bot_is_still_and_harmless_but_falls_dies_and_respawns() {
    let (mut scene, ada, bot) = ada_and_a_bot();
    scene.teleport(bot, [200.0, 0.0, 100.0]);
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.wait_ms(3000);
    assert!(scene.player(bot).origin.distance(Vec3::new(200.0, 0.0, 36.0)) < 1.0);
    assert!(!has_fired(&scene, bot));

    scene.set_health(bot, 1.0);
    scene.look_at(ada, scene.player(bot).origin);
    shoot(&mut scene, ada);
    assert!(!scene.player(bot).alive);
    scene.wait_until(5000, |scene| scene.player(bot).alive);
}

#[test]
fn a_bot_fires_at_an_enemy_in_the_open_after_a_delay() {
    let (mut scene, ada, bot) = ada_and_a_bot();
    scene.teleport(ada, [-320.0, -500.0, 37.0]);
    let delay = ms_until_it_fires(&mut scene, bot, [-700.0, -500.0, 37.0]);
    assert!(matches!(delay, Some(250..1000)), "{delay:?}");
}

#[test]
fn a_bot_does_not_see_through_a_wall() {
    let (mut scene, ada, bot) = ada_and_a_bot();
    scene.teleport(ada, EAST_OF_PLATFORM);
    assert_eq!(ms_until_it_fires(&mut scene, bot, WEST_OF_PLATFORM), None);
}

#[test]
fn a_bot_turns_to_a_shot_that_it_hears() {
    let (mut scene, ada, bot) = ada_and_a_bot();
    scene.teleport(ada, EAST_OF_PLATFORM);
    scene.set_cvar("bot_stop", 0);
    let mut yaw_after = |buttons| {
        scene.teleport(bot, WEST_OF_PLATFORM);
        scene.press(ada, buttons, 20);
        for _ in 0..30 {
            scene.teleport(bot, WEST_OF_PLATFORM);
            scene.wait_ms(50);
        }
        Angles::wrap(scene.player(bot).view.yaw).abs()
    };
    let (in_silence, after_a_shot) = (yaw_after(Buttons::empty()), yaw_after(Buttons::ATTACK));
    assert!(in_silence > 20.0 && after_a_shot < 15.0, "{in_silence} and {after_a_shot}");
}

#[test]
fn a_bot_with_no_ammunition_takes_the_knife() {
    let (mut scene, ada, bot) = ada_and_a_bot();
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.set_health(ada, 100_000.0);
    scene.set_cvar("bot_stop", 0);
    scene.wait_until(90_000, |scene| scene.player(bot).entity.vars.maxspeed == KNIFE_SPEED);
    let health = scene.player(ada).health;
    scene.wait_until(60_000, |scene| scene.player(ada).health < health);
    assert!(scene.player(bot).origin.distance(scene.player(ada).origin) < 100.0);
}

#[test]
fn a_bot_kills_with_every_kind_of_gun() {
    for gun in ["deagle", "m3", "awp", "p90"] {
        let mut scene =
            (1..=7).fold(range(), |scene, bag| scene.set(&format!("mp_bag{bag}"), gun)).set("bot_quota", 2);
        scene.wait_until(90_000, |scene| scene.logged(&format!("with \"{gun}\"")) > 0);
    }
}

#[test]
fn bots_throw_grenades_at_enemies_whom_they_cannot_see() {
    let mut scene = Scene::on("mt_depot").set("bot_quota", 10).set("mp_logdetail", 3);
    scene.wait_until(400_000, |scene| scene.logged("with \"hegrenade\"") > 1);
}

#[test]
fn a_quota_that_leaves_no_slot_for_people_is_warned_of() {
    for (quota, warnings) in [(3, 0), (4, 1)] {
        let mut scene = range().max_players(4).set("bot_quota", quota);
        scene.wait_ms(3000);
        assert_eq!((scene.players().len(), crate::printed(&scene, "nobody can connect")), (quota, warnings));
    }
}
