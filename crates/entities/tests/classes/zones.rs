//! Bomb sites, buy zones and escape zones.

use entities::zones::{self, MapParameters, Zone};
use scene::{Player, Scene};
use sdk::{Edict, Entity, Keys, Use, link_entity, log};

use crate::logic::{INSIDE, MIDDLE, NOWHERE, OUTSIDE, range_with_bells, rung};
use crate::{printed, range};

/// Does what a mode would: sets off the zones that its activator stands in.
#[derive(Keys)]
struct Detonator;

link_entity!(test_detonator => Detonator);

impl Entity for Detonator {
    fn used(&mut self, me: Edict, usage: Use) {
        let player = me.world().get(usage.activator.unwrap()).and_then(Edict::as_player).unwrap();
        for zone in [Zone::BombSite, Zone::Escape].into_iter().filter_map(|zone| zone.around(player)) {
            zones::fire_targets(zone, usage.activator);
        }
        log::info!("the blast reaches {}", MapParameters::of(me.world()).bomb_radius());
    }
}

fn sees_sign_at(scene: &mut Scene, player: Player, place: [f32; 3], sign: &str) -> bool {
    let home = scene.player(player).origin;
    scene.teleport(player, place);
    scene.wait_ms(250);
    let seen = scene.client(player).shows(sign);
    scene.teleport(player, home);
    seen
}

#[test]
fn a_zone_shows_its_sign_and_fires_for_a_player_in_it() {
    for (class, sign, mode) in
        [("func_bomb_target", "BOMB SITE", "bomb"), ("func_escapezone", "ESCAPE ZONE", "escape")]
    {
        let mut elsewhere = range().brush(class, MIDDLE, "");
        let ada = elsewhere.join();
        assert!(!sees_sign_at(&mut elsewhere, ada, INSIDE, sign), "tdm has no use for it");

        let mut scene = range_with_bells(&["bell"])
            .set("mp_gamemode", mode)
            .brush(class, MIDDLE, "target=bell")
            .point("test_detonator", NOWHERE, "targetname=go");
        let ada = scene.join();
        assert!(sees_sign_at(&mut scene, ada, [78.0, 0.0, 37.0], sign));
        assert!(!sees_sign_at(&mut scene, ada, [80.5, 0.0, 37.0], sign));
        scene.fire("go");
        scene.teleport(ada, INSIDE);
        scene.fire("go");
        assert_eq!((rung(&scene, "bell"), printed(&scene, "the blast reaches 500")), (1, 2));
    }
}

#[test]
fn a_bomb_point_counts_only_on_a_map_without_a_volume() {
    let point = || {
        range_with_bells(&["bell"]).set("mp_gamemode", "bomb").point(
            "info_bomb_target",
            [0.0, 0.0, 36.0],
            "targetname=site; target=bell",
        )
    };
    let mut scene = point();
    let ada = scene.join();
    assert!(sees_sign_at(&mut scene, ada, [250.0, 0.0, 37.0], "BOMB SITE"));
    assert!(!sees_sign_at(&mut scene, ada, OUTSIDE, "BOMB SITE"));
    scene.fire("site");
    assert_eq!(rung(&scene, "bell"), 1);
    let mut scene = point().brush("func_bomb_target", MIDDLE, "");
    let ada = scene.join();
    assert!(!sees_sign_at(&mut scene, ada, [250.0, 0.0, 37.0], "BOMB SITE"));
}

#[test]
fn a_buy_zone_serves_those_whom_its_team_its_master_and_the_map_allow() {
    for (keys, buying, served) in [
        ("team=0", 0, [true, true]),
        ("team=1", 0, [false, true]),
        ("master=defenders", 0, [true, false]),
        ("", 1, [true, false]),
        ("", 2, [false, true]),
        ("", 3, [false, false]),
    ] {
        let mut scene = range()
            .brush("func_buyzone", MIDDLE, keys)
            .point("game_team_master", NOWHERE, "targetname=defenders; teamindex=2")
            .point("info_map_parameters", NOWHERE, &format!("buying={buying}"));
        let players = [scene.join_team("GR"), scene.join_team("BL")];
        let seen = players.map(|player| sees_sign_at(&mut scene, player, INSIDE, "BUY ZONE"));
        assert_eq!(seen, served, "{keys}, buying {buying}");
    }
}

#[test]
fn a_mode_reads_the_maps_bomb_radius() {
    let mut scene = range().point("info_map_parameters", NOWHERE, "bombradius=350").point(
        "test_detonator",
        NOWHERE,
        "targetname=go",
    );
    scene.join();
    scene.fire("go");
    assert_eq!(printed(&scene, "the blast reaches 350"), 1);
}
