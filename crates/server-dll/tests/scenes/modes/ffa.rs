use scene::Scene;

use super::{outcomes, playing, round};
use crate::{duel, face_off, kill};

#[test]
fn everyone_is_hostile_and_the_first_to_the_goal_wins() {
    let mut scene = playing("ffa").set("mp_fraglimit", 2);
    let [ada, bo, cy] = [(); 3].map(|()| scene.join_team("GR"));
    kill(&mut scene, ada, bo);
    let state = round(&mut scene, cy);
    assert_eq!((state.gr_score, state.bl_score, state.no_teams, state.decided), (1, 0, true, false));
    kill(&mut scene, ada, cy);
    assert_eq!((outcomes(&mut scene), scene.player(ada).frags), (vec!["Ada kill_goal".into()], 2));
    assert!(
        scene.client(bo).texts().windows(2).any(|it| it[0].text == "Ada" && it[1].text == "wins the round")
    );
}

#[test]
fn on_time_the_leader_wins_unless_they_have_left_or_are_level() {
    for (leaves, outcome) in [(false, "Ada time"), (true, "draw")] {
        let mut scene = playing("ffa").set("mp_timelimit", 0.2);
        let [ada, bo] = duel(&mut scene, 200.0);
        kill(&mut scene, ada, bo);
        if leaves {
            scene.leave(ada);
        }
        scene.wait_until(13_000, |scene| scene.logged("Round_End") == 1);
        assert_eq!(outcomes(&mut scene), [outcome]);
    }
}

#[test]
fn players_respawn_far_from_enemies() {
    let mut scene = playing("ffa").set("mp_respawndelay", 0);
    let [ada, bo] = duel(&mut scene, 200.0);
    for place in [[-512.0, 0.0, 37.0], [512.0, 0.0, 37.0], [900.0, 600.0, 37.0], [-900.0, -600.0, 37.0]] {
        scene.teleport(ada, place);
        scene.client_command(bo, "kill");
        scene.wait_until(500, |scene| scene.player(bo).alive);
        assert!(scene.player(bo).origin.distance(place.into()) > 1300.0, "{place:?}");
    }
}

#[test]
fn the_teammate_overlay_cannot_be_turned_on() {
    let names_bo = |mut scene: Scene| {
        let players @ [ada, _] = [(); 2].map(|()| scene.join_team("GR"));
        face_off(&mut scene, players, 300.0);
        scene.wait_ms(600);
        assert!(!scene.client(ada).shows("Bo"));
        scene.client_command(ada, "teammates");
        scene.client(ada).shows("Bo")
    };
    assert_eq!(["tdm", "ffa"].map(playing).map(names_bo), [true, false]);
}

#[test]
fn the_leader_wins_when_the_map_ends_the_match() {
    let corners = [0.0, 0.0, 0.0, 8.0, 8.0, 8.0];
    let mut scene = playing("ffa").brush("trigger_endsection", corners, "targetname=end; spawnflags=1");
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    scene.fire("end");
    scene.wait_ms(100);
    assert_eq!((scene.logged("<GR>\" triggered \"Match_Won\""), scene.logged("Round_End")), (1, 1));
    assert_eq!(outcomes(&mut scene), ["Ada map"]);
}
