use game::messages::WaveState;
use scene::{Buttons, Player, Scene, Vec3};

use super::{outcomes, playing, slay};

const WAVES: &str = "config/waves.csv";
const SHORT: &str = "wave,enemy,count,count_per_player,health_per_player\n1,marksman,2,1.5,0\n2,npc_boss,1,0,0.5\n2,brute,1,0,0";

fn challenge(waves: &str) -> Scene {
    playing("challenge").file(WAVES, waves).set("mp_challenge_break", 2).set("mp_enemy_damage", 0)
}

fn wave(scene: &Scene, player: Player) -> WaveState {
    scene.client(player).messages::<WaveState>().pop().unwrap_or_default()
}

fn wait_for_wave(scene: &mut Scene, number: u8) {
    scene.wait_until(30_000, |scene| scene.logged(&format!("\"Wave_Start\" (wave \"{number}\")")) > 0);
    scene.wait_ms(100);
}

fn remove_all(scene: &mut Scene, class: &str) {
    scene.entities_of_class(class).into_iter().for_each(|it| scene.remove_entity(it.id));
}

fn clear_wave(scene: &mut Scene) {
    let cleared = scene.logged("Wave_Cleared");
    while scene.logged("Wave_Cleared") == cleared {
        remove_all(scene, "npc_grunt");
        scene.wait_ms(200);
        assert!(scene.time() < 120.0);
    }
    scene.wait_ms(200);
}

#[test]
fn waves_and_the_bosss_health_scale_with_the_players_who_all_join_gr() {
    for (count, enemies, toughness) in [(1, 2, 1.0), (3, 5, 2.0)] {
        let mut scene = challenge(SHORT)
            .set("mp_limitteams", 1)
            .set("mp_autoteambalance", 1)
            .set("mp_challenge_break", 6);
        let players = Vec::from_iter((0..count).map(|_| scene.join_team("BL")));
        assert!(players.iter().all(|&it| scene.player(it).entity.vars.team == 1));
        wait_for_wave(&mut scene, 1);
        assert!(scene.client(players[0]).shows(&format!("WAVE 1 / 2  ·  {enemies} LEFT")));
        clear_wave(&mut scene);
        assert!(scene.client(players[0]).shows("WAVE 2 / 2 IN 6"));
        scene.wait_until(10_000, |scene| scene.client(players[0]).shows("BOSS"));
        assert_eq!(scene.entities_of_class("npc_boss")[0].vars.health, 2000.0 * toughness);
    }
}

#[test]
fn the_dead_are_back_after_the_wave_and_gr_wins_when_the_boss_dies() {
    let mut scene = challenge(SHORT).file("config/enemies.toml", "format = 1\n[enemies.boss]\nspeed = 0");
    let [ada, bo] = [scene.join(), scene.join()];
    wait_for_wave(&mut scene, 1);
    slay(&mut scene, bo);
    scene.wait_ms(5000);
    assert!(!scene.player(bo).alive && scene.client(bo).shows("after this wave"));
    clear_wave(&mut scene);
    assert!(scene.player(bo).alive);

    scene.wait_until(10_000, |scene| !scene.entities_of_class("npc_grunt").is_empty());
    let boss = scene.entities_of_class("npc_boss")[0].id;
    scene.act(|host| host.set_health(boss, 1.0));
    scene.wait_until(500, |scene| wave(scene, ada).boss_health == 1 && wave(scene, ada).is_boss_shielded);
    while let Some(boss) = scene.entity(boss) {
        scene.look_at(ada, boss.origin() + Vec3::Z * 10.0);
        scene.press(ada, Buttons::ATTACK, 30);
        scene.wait_ms(400);
        assert!(scene.time() < 120.0);
    }
    assert_eq!(outcomes(&mut scene), ["GR boss_killed"]);
    assert!(scene.player(ada).entity.vars.frags >= 1.0);
    assert!(scene.entities_of_class("npc_grunt").is_empty() && !scene.client(ada).shows("WAVE"));
}

#[test]
fn bl_wins_when_all_are_dead_or_on_time() {
    let mut scene = challenge(SHORT);
    let ada = scene.join();
    wait_for_wave(&mut scene, 1);
    slay(&mut scene, ada);
    assert_eq!(outcomes(&mut scene), ["BL overrun"]);

    let mut scene = challenge(SHORT).set("mp_challenge_time", 0.1);
    scene.join();
    scene.wait_ms(6500);
    assert_eq!(outcomes(&mut scene), ["BL time"]);
}

#[test]
fn a_newcomer_to_an_abandoned_round_gets_a_new_one() {
    let mut scene = challenge(SHORT);
    let ada = scene.join();
    scene.wait_ms(12_000);
    scene.leave(ada);
    let bo = scene.join();
    assert!(scene.player(bo).alive && outcomes(&mut scene).is_empty() && wave(&scene, bo).begins_at > 0.0);
}

#[test]
fn health_and_spare_rounds_come_back() {
    let mut scene = challenge(SHORT);
    let ada = scene.join_with("weapon_ak47");
    wait_for_wave(&mut scene, 1);
    scene.look(ada, scene::Angles::new(-80.0, 0.0));
    scene.press(ada, Buttons::ATTACK, 2000);
    scene.press(ada, Buttons::RELOAD, 2600);
    scene.set_health(ada, 20.0);
    scene.wait_ms(3000);
    assert_eq!(scene.player(ada).health, 20.0);
    scene.wait_until(20_000, |scene| scene.player(ada).health == 100.0);
    assert_eq!(scene.player(ada).ammo.unwrap().spare, 90);
}

#[test]
fn an_enemy_that_cannot_get_to_anyone_is_brought_on_again() {
    let mut scene =
        challenge("wave,enemy\n1,brute").brush("func_wall", [890.0, -1024.0, 0.0, 900.0, 1024.0, 384.0], "");
    scene.join();
    scene.wait_until(10_000, |scene| !scene.entities_of_class("npc_grunt").is_empty());
    let brute = scene.entities_of_class("npc_grunt")[0].id;
    scene.act(|host| host.set_origin(brute, Vec3::new(960.0, 0.0, 37.0)));
    scene.wait_until(35_000, |scene| scene.entity(brute).unwrap().origin().x < 890.0);
}

#[test]
fn a_bad_row_is_named_and_skipped_and_a_useless_table_gives_way_to_the_built_in_one() {
    for (table, waves, said) in [("Wave;Enemy\n1;ninja\n7;Raider", 1, 1), ("wave,enemy\n1,func_door", 5, 2)] {
        let mut scene = challenge(table);
        let ada = scene.join();
        scene.wait_ms(200);
        assert_eq!((wave(&scene, ada).waves, crate::printed(&scene, WAVES)), (waves, said));
        assert_eq!(crate::printed(&scene, "config/waves.csv:2: enemy is"), 1);
    }
}

#[test]
fn a_death_in_a_break_loses_nothing_but_lasts_until_the_wave() {
    let mut scene = challenge(SHORT).set("mp_challenge_break", 6);
    let ada = scene.join();
    slay(&mut scene, ada);
    scene.wait_ms(2000);
    assert!(!scene.player(ada).alive);
    wait_for_wave(&mut scene, 1);
    assert!(scene.player(ada).alive && outcomes(&mut scene).is_empty());
}

#[test]
fn a_break_gives_the_living_a_fresh_bag() {
    let mut scene = challenge(SHORT);
    let ada = scene.join();
    wait_for_wave(&mut scene, 1);
    let bag = super::carried(&mut scene, ada);
    scene.client_command(ada, "slot4");
    scene.look(ada, scene::Angles::new(-45.0, 0.0));
    scene.press(ada, Buttons::ATTACK, 1500);
    scene.wait_ms(1500);
    assert_eq!(super::carried(&mut scene, ada).len(), bag.len() - 1);
    clear_wave(&mut scene);
    assert_eq!(super::carried(&mut scene, ada), bag);
}

#[test]
fn a_boss_that_is_yet_to_come_must_die_too() {
    let mut scene = challenge("wave,enemy,count\n1,npc_boss,2\n1,brute,1\n1,marksman,1");
    scene.join();
    for is_over in [false, true] {
        while scene.entities_of_class("npc_boss").is_empty() {
            remove_all(&mut scene, "npc_grunt");
            scene.wait_ms(100);
            assert!(scene.time() < 60.0);
        }
        remove_all(&mut scene, "npc_boss");
        assert_eq!(!outcomes(&mut scene).is_empty(), is_over);
    }
}
