use engine_abi::DEAD_DEAD;
use game::messages::ScoreInfo;

use crate::range;

#[test]
fn a_newcomer_watches_until_they_join() {
    let mut scene = range();
    let ada = scene.connect("Ada");
    scene.wait_ms(2000);
    let vars = scene.player(ada).entity.vars;
    assert_eq!((vars.team, vars.deadflag, vars.health), (0, DEAD_DEAD, 1.0));
    assert_ne!(vars.iuser1, 0);
    assert_eq!(scene.client(ada).screen().view_model, None);

    scene.client_command(ada, "join BL");
    scene.wait_until(200, |scene| scene.player(ada).alive);
    assert_eq!((scene.player(ada).team, scene.player(ada).health), (2, 100.0));
    assert_eq!(scene.player(ada).origin.x, 512.0);
    assert_eq!((scene.logged("entered the game"), scene.logged("joined team \"BL\"")), (1, 1));
}

#[test]
fn a_bare_join_picks_the_smaller_team() {
    let mut scene = range();
    scene.join_team("GR");
    scene.join_team("GR");
    let teams = [(); 3].map(|()| {
        let player = scene.join();
        scene.player(player).team
    });
    assert_eq!(teams, [2, 2, 1]);
}

#[test]
fn a_failed_join_returns_to_waiting() {
    let mut scene = range();
    let ada = scene.connect("Ada");
    scene.client_command(ada, "join pirates");
    assert!(scene.client(ada).console().join("\n").contains("there is no team \"pirates\""));
    assert_eq!(scene.player(ada).team, 0);
    scene.client_command(ada, "join");
    assert_eq!(scene.player(ada).team, 1);
}

#[test]
fn changing_team_costs_a_respawn() {
    let mut scene = range();
    let ada = scene.join_team("GR");
    scene.client_command(ada, "join bl");
    let waited = scene.wait_until(4000, |scene| scene.player(ada).alive);
    assert!(waited >= 2900, "{waited}");
    assert_eq!(scene.player(ada).entity.model, "models/mt/bl.mdl");
}

#[test]
fn a_late_joiner_learns_the_scores_and_inherits_nothing() {
    let mut scene = range();
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    crate::kill(&mut scene, ada, bo);
    scene.leave(ada);
    let cy = scene.join();
    assert_eq!((scene.player(cy).entity.id.index(), scene.player(cy).frags), (1, 0));
    assert_eq!(scene.player(cy).ammo.unwrap().loaded, 30);
    let lines = scene.client(cy).messages::<ScoreInfo>();
    assert!(lines.contains(&ScoreInfo { player: 2, frags: 0, deaths: 1, class: 0, team: 2 }), "{lines:?}");
    assert_eq!(scene.logged("disconnected"), 1);
}
