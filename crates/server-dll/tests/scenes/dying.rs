use engine_abi::{DEAD_DEAD, DEAD_DYING};
use game::messages::DeathMsg;

use crate::{duel, kill, range};

#[test]
fn a_player_goes_from_dying_to_dead_to_watching() {
    let mut scene = range().set("mp_respawndelay", 10);
    let ada = scene.join();
    scene.client_command(ada, "kill");
    let state = |scene: &scene::Scene| {
        let vars = scene.player(ada).entity.vars;
        (vars.deadflag, vars.health, vars.iuser1 != 0)
    };
    assert_eq!(state(&scene), (DEAD_DYING, 0.0, false));
    let dying = scene.wait_until(3000, |scene| state(scene) == (DEAD_DEAD, 0.0, false));
    assert!(dying > 500, "{dying}");
    assert_eq!(scene.client(ada).screen().view_model, None);
    scene.wait_until(500, |scene| state(scene) == (DEAD_DEAD, 1.0, true));
    assert_eq!(scene.logged("committed suicide with \"world\""), 1);

    scene.client_command(ada, "kill");
    assert_eq!(scene.logged("committed suicide"), 1);
}

#[test]
fn a_kill_is_scored_logged_and_announced() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    assert_eq!((scene.player(ada).frags, scene.player(bo).frags), (1, 0));
    let line = scene.log().into_iter().find(|line| line.contains(" killed ")).unwrap();
    assert!(
        line.contains("\"Ada<")
            && line.contains("<GR>\" killed \"Bo<")
            && line.ends_with("<BL>\" with \"ak47\"")
    );
    scene.sync(bo);
    assert_eq!(
        scene.client(bo).messages::<DeathMsg>(),
        [DeathMsg { killer: 1, victim: 2, weapon: "ak47".into() }]
    );
}

#[test]
fn a_corpse_and_a_gun_are_left_and_then_cleared_away() {
    let mut scene = range().set("mp_bag1", "ak47 knife hegrenade");
    let ada = scene.join();
    scene.client_command(ada, "kill");
    scene.wait_ms(2500);
    let [corpse] = &scene.entities_of_class("mt_corpse")[..] else { panic!("not one corpse") };
    assert_eq!((corpse.model.as_str(), corpse.vars.frame), ("models/mt/gr.mdl", 255.0));
    let [gun] = &scene.entities_of_class("weaponbox")[..] else { panic!("not one gun") };
    assert!(gun.vars.iuser2 > 0 && gun.origin().z < 1.0);
    scene.wait_ms(20_000);
    assert!(
        scene.entities_of_class("mt_corpse").is_empty() && scene.entities_of_class("weaponbox").is_empty()
    );
}

#[test]
fn falls_hurt_by_their_height() {
    let mut scene = range();
    let ada = scene.join();
    scene.teleport(ada, [0.0, 0.0, 36.0 + 190.0]);
    assert_eq!(scene.player(ada).health, 100.0);
    // 300 units end at 693 units a second.
    scene.teleport(ada, [0.0, 0.0, 36.0 + 300.0]);
    assert!((73.0..=78.0).contains(&scene.player(ada).health), "{}", scene.player(ada).health);
}
