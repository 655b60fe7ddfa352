use super::{drawn, enter};
use crate::{range, restart_round};

#[test]
fn a_gibshooter_throws_its_pieces_in_turn_and_they_bleed_settle_and_fade() {
    let keys = "targetname=cannon; angles=0 90 0; m_iGibs=4; delay=0.2; m_flVelocity=300; m_flGibLife=4";
    let mut scene = range().point("gibshooter", [100.0, 0.0, 100.0], keys);
    let ada = enter(&mut scene, "weapon_knife");
    scene.fire("cannon");
    scene.wait_ms(350);
    assert_eq!(drawn(&scene, ada, "hgibs").len(), 2);
    scene.wait_ms(3200);
    let pieces = drawn(&scene, ada, "hgibs");
    assert_eq!(pieces.len(), 4);
    assert!(
        pieces.iter().all(|at| at.x == 100.0 && (150.0..600.0).contains(&at.y) && at.z < 1.0),
        "{pieces:?}"
    );
    assert!(scene.entities_of_class("gib").iter().all(|gib| gib.velocity().length() == 0.0));
    assert!(scene.client(ada).temp_effects("TE_WORLDDECAL").iter().any(|decal| decal.name.contains("blood")));
    scene.wait_ms(3000);
    assert!(scene.entities_of_class("gib").is_empty() && scene.entity_named("cannon").is_none());
}

#[test]
fn a_repeatable_shooter_scatters_its_own_model_with_its_own_look_and_sound() {
    let keys = "targetname=chute; shootmodel=models/woodgibs.mdl; shootsounds=2; m_iGibs=3; m_flVariance=0.5; \
                spawnflags=1; rendermode=5; renderamt=90; scale=2; skin=1";
    let mut scene = range().point("env_shooter", [100.0, 0.0, 100.0], keys);
    let ada = enter(&mut scene, "weapon_knife");
    for _ in 0..2 {
        scene.fire("chute");
        scene.wait_ms(800);
    }
    let mut pieces = scene.client(ada).screen().entities;
    pieces.retain(|piece| piece.model.contains("woodgibs"));
    assert_eq!(pieces.len(), 6);
    assert!(
        pieces
            .iter()
            .map(|it| it.state)
            .all(|it| (it.rendermode, it.renderamt, it.scale, it.skin) == (5, 90, 2.0, 1))
    );
    assert!(pieces.iter().any(|piece| piece.origin.y.abs() > 20.0));
    assert!(scene.client(ada).sounds_played("debris/metal") >= 6);
}

#[test]
fn an_endless_shooter_keeps_to_the_cap_and_stops_with_the_round() {
    let keys = "targetname=hose; m_iGibs=1000000; delay=0.0001; m_flVariance=1";
    let mut scene = range().point("gibshooter", [0.0, 0.0, 200.0], keys);
    scene.join();
    scene.fire("hose");
    scene.wait_ms(2500);
    assert_eq!(scene.entities_of_class("gib").len(), 64);
    restart_round(&mut scene);
    scene.wait_ms(100);
    assert_eq!(scene.entities_of_class("gib").len(), 0);
}
