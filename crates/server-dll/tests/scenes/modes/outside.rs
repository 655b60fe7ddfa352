//! A mode from outside the game.

use sdk::{Damage, DamageKind, Player, Presence, World};
use server_dll::round::{Format, Round};
use server_dll::rules::{Mode, Rules};
use server_dll::spawns::Spot;
use server_dll::{Team, link_mode};

use super::opacity;
use crate::{kill, range};

/// Everyone is an enemy. A player's health, as a test writes it, is its cue to misbehave.
#[derive(Default)]
struct Brawl;

link_mode!(Mode::new::<Brawl>("brawl", Format::DEATHMATCH));

impl Rules for Brawl {
    fn think(&mut self, _: &mut Round, world: &World) {
        for player in world.players() {
            match player.health() as u32 {
                13 => {
                    player.set_health(100.0);
                    panic!("unlucky");
                }
                55 => {
                    player.set_health(100.0);
                    player.appear(|_| Presence::Faint(9));
                }
                77 => {
                    player.hurt(Damage::new(5.0, DamageKind::Fall));
                    player.hurt(Damage::new(7.0, DamageKind::Generic));
                }
                _ => {}
            }
        }
    }

    fn spawn_point(&mut self, _: &mut Round, _: Player, _: Team) -> Spot {
        Spot { origin: sdk::Vec3::new(-300.0, 0.0, 37.0), ..Spot::default() }
    }

    fn hostile(&self, _: &Round, _: Player, _: Player) -> bool {
        true
    }

    fn allows_damage(&mut self, _: &Round, _: Player, damage: &Damage) -> bool {
        damage.kind != DamageKind::Fall
    }
}

#[test]
fn the_rules_say_who_is_an_enemy() {
    let mut scene = range().set("mp_gamemode", "brawl");
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("GR")];
    kill(&mut scene, ada, bo);
    assert_eq!(scene.player(ada).frags, 1);
}

#[test]
fn the_rules_judge_their_own_damage_too() {
    let mut scene = range().set("mp_gamemode", "brawl");
    let ada = scene.join();
    scene.set_health(ada, 77.0);
    scene.wait_ms(200);
    assert_eq!(scene.player(ada).health, 70.0);
}

#[test]
fn after_a_panic_fresh_rules_start_the_match_over() {
    let mut scene = range().set("mp_gamemode", "brawl").expect_fault("unlucky");
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    scene.set_health(ada, 13.0);
    scene.wait_ms(2500);
    assert_eq!((scene.player(ada).frags, scene.entities_of_class("weaponbox").len()), (0, 0));
    assert_eq!(scene.entities_of_class("mt_referee").len(), 1);
    assert!(scene.player(ada).origin.x < -200.0);
    kill(&mut scene, ada, bo);
}

#[test]
fn whoever_takes_a_viewers_slot_does_not_inherit_their_sight_of_a_hidden_player() {
    let mut scene = range().set("mp_gamemode", "brawl");
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    scene.set_health(ada, 55.0);
    scene.wait_ms(300);
    assert_eq!(opacity(&scene, bo, ada), Some(9));
    let slot = scene.player(bo).entity.id.index();
    scene.leave(bo);
    let cy = scene.join();
    assert_eq!((scene.player(cy).entity.id.index(), opacity(&scene, cy, ada)), (slot, None));
}

#[test]
fn the_map_tables_cvars_are_put_back_even_after_a_panic() {
    let table = "format = 1\n[maps.mt_range]\nmode = 'brawl'\ncvars.mp_fraglimit = 7";
    let mut scene = range().file("config/maps.toml", table).expect_fault("unlucky");
    let ada = scene.join();
    scene.set_health(ada, 13.0);
    scene.wait_ms(2500);
    assert_eq!(scene.host().cvar("mp_fraglimit").unwrap(), "7");
    scene.server_command("mt_map mt_depot");
    scene.wait_until(5000, |scene| scene.host().maps_started() == 2);
    assert_eq!(scene.host().cvar("mp_fraglimit").unwrap(), "40");
}
