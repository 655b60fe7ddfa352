use game::cameras::{Actor, Sequence};
use scene::host::{Network, SeenEntity};
use scene::{Buttons, Player, Scene, Vec3};

use super::{can_walk, enter, has_control, owner, status, veil, wait_for_owner, with_intros, with_sites};
use crate::view::{camera, sees_body};

fn actors(scene: &Scene, viewer: Player) -> Vec<SeenEntity> {
    let entities = scene.client(viewer).screen().entities.into_iter();
    entities.filter(|it| it.state.number == 0 && it.model.ends_with(".mdl")).collect()
}

fn sequence(scene: &Scene, player: Player) -> Sequence {
    scene.client(player).messages::<Sequence>().pop().unwrap()
}

fn sounds(scene: &Scene, player: Player) -> Vec<String> {
    let played = scene.client(player).record().sounds.into_iter();
    played.filter_map(|it| Some(it.path.strip_prefix("scenes/")?.replace(".wav", ""))).collect()
}

#[test]
fn the_screen_is_black_before_the_teleport_and_stays_so_until_the_squad_is_seen() {
    let mut scene = with_intros().latency_ms(100);
    let ada = enter(&mut scene, "Ada", "gr");
    wait_for_owner(&mut scene, ada, "pre-arm");
    let overlook = camera(&scene, ada);
    scene.wait_until(1000, |scene| veil(scene, ada) == 255);
    assert!(scene.client(ada).origin().distance(overlook) < 40.0, "the teleport came first");
    while actors(&scene, ada).is_empty() {
        assert_eq!(veil(&scene, ada), 255);
        scene.wait_ms(10);
    }
    assert!(scene.player(ada).alive && veil(&scene, ada) > 200);
    scene.wait_ms(500);
    assert_eq!(veil(&scene, ada), 0);
}

#[test]
fn an_intro_shows_the_squad_with_its_weapons_holds_everyone_and_then_gives_control_back() {
    let mut scene = with_intros().set("bot_quota", 8).set("mp_bagtime", 2);
    let ada = scene.connect("Ada");
    scene.wait_ms(2500);
    assert_eq!(scene.logged("Round_Start"), 0, "the bots wait for someone who has just arrived");
    scene.type_command(ada, "join gr");
    wait_for_owner(&mut scene, ada, "intro");
    scene.wait_ms(1000);
    let (told, cast) = (sequence(&scene, ada), scene.client(ada).messages::<Actor>());
    assert_eq!((told.side, told.phase, told.ticks, cast.len()), (1, 0, 100, 5));
    assert!(Vec3::from(cast[0].spawn).distance(scene.player(ada).origin) < 2.0);
    let seen = actors(&scene, ada);
    assert!(
        seen.len() == 5 && seen.iter().all(|it| it.model.ends_with("gr.mdl") && it.state.weaponmodel != 0)
    );
    assert!(scene.players().into_iter().all(|player| !sees_body(&scene, ada, player)));
    assert!(
        status(&mut scene, ada)[0].starts_with("intro: priority 200, 1.0")
            && scene.client(ada).shows("The match begins")
    );

    let places =
        |scene: &Scene| Vec::from_iter(scene.players().into_iter().map(|it| scene.player(it).origin));
    let before = places(&scene);
    scene.press(ada, Buttons::FORWARD | Buttons::ATTACK | Buttons::JUMP, 2200);
    assert_eq!((places(&scene), scene.player(ada).ammo.unwrap().loaded), (before, 30));
    for (actor, seen) in cast.iter().zip(actors(&scene, ada)) {
        assert!(seen.origin == actor.end.into() && Vec3::from(actor.start).distance(seen.origin) > 60.0);
    }
    wait_for_owner(&mut scene, ada, "base");
    assert_eq!(
        (sounds(&scene, ada), veil(&scene, ada)),
        (["intro", "ready", "go"].map(String::from).into(), 0)
    );
    assert!(actors(&scene, ada).is_empty() && has_control(&mut scene, ada));
    scene.client_command(ada, "bag 2");
    scene.wait_ms(50);
    assert!(crate::view::in_view(&scene, ada).starts_with("m4a1"), "the intro has used up the time for bags");
}

#[test]
fn a_client_that_joins_late_at_250_ms_has_the_same_pose_at_the_same_time_and_no_missed_sound() {
    let mut scene = with_intros().latency_ms(250).file("maps/mt_range.vdf", "Cameras { GR { ticks 140 } }");
    let ada = enter(&mut scene, "Ada", "gr");
    scene.client(ada).engine().set_network(Network::default());
    wait_for_owner(&mut scene, ada, "intro");
    let bo = enter(&mut scene, "Bo", "gr");
    wait_for_owner(&mut scene, bo, "intro");
    let start = sequence(&scene, ada).start;
    assert!(scene.client(bo).screen().time - start > 0.5 && sequence(&scene, bo).start == start);

    let mut frames = [vec![], vec![]];
    while scene.time() < f64::from(start) + 6.5 {
        scene.wait_ms(10);
        for (player, frames) in [ada, bo].into_iter().zip(&mut frames) {
            frames.push((scene.client(player).screen(), actors(&scene, player)[0].origin));
        }
    }
    let (mut compared, mut worst) = (0, [0.0_f32; 3]);
    for (late, late_actor) in &frames[1] {
        let Some((early, actor)) = frames[0].iter().find(|(it, _)| (it.time - late.time).abs() < 0.0005)
        else {
            continue;
        };
        let gaps = [
            early.origin.distance(late.origin),
            early.angles.distance(late.angles),
            actor.distance(*late_actor),
        ];
        (compared, worst) = (compared + 1, [0, 1, 2].map(|index| worst[index].max(gaps[index])));
    }
    println!("{compared} moments; the largest gaps in place, angle and actor: {worst:?}");
    assert!(compared > 300 && worst.iter().all(|&gap| gap < 0.05), "{compared} {worst:?}");
    assert!(frames[1][0].0.origin.distance(frames[1].last().unwrap().0.origin) > 50.0);
    assert!(frames[0][0].0.time - frames[1][0].0.time > 0.1, "the late one is not behind");
    wait_for_owner(&mut scene, bo, "base");
    assert_eq!(
        (sounds(&scene, ada).join(" "), sounds(&scene, bo).join(" ")),
        ("intro ready go".into(), "ready go".into())
    );
    assert!(has_control(&mut scene, bo));
}

#[test]
fn a_side_switch_shows_each_player_their_new_side() {
    let mut scene = with_sites(with_intros()).set("mp_maxrounds", 2);
    let [ada, bo] = [("Ada", "gr"), ("Bo", "bl")].map(|(name, team)| enter(&mut scene, name, team));
    scene.wait_until(15_000, |scene| scene.logged("Round_Start") > 0);
    scene.client_command(bo, "kill");
    wait_for_owner(&mut scene, ada, "switch");
    scene.wait_ms(1500);
    for (player, side, model) in [(ada, 2, "bl.mdl"), (bo, 1, "gr.mdl")] {
        assert_eq!((sequence(&scene, player).side, sequence(&scene, player).phase), (side, 1));
        assert!(
            actors(&scene, player)[0].model.ends_with(model)
                && scene.client(player).shows("The sides have changed")
        );
    }
    assert!(!can_walk(&mut scene, ada) && sounds(&scene, ada).contains(&"switch".into()));
    wait_for_owner(&mut scene, ada, "base");
    assert!(has_control(&mut scene, ada) && has_control(&mut scene, bo));
}

#[test]
fn an_intro_survives_a_respawn_and_a_teleport() {
    let mut scene = with_intros().set("mp_respawndelay", 0);
    let ada = enter(&mut scene, "Ada", "gr");
    wait_for_owner(&mut scene, ada, "intro");
    scene.client_command(ada, "kill");
    scene.server_command("mt_teleport 1 0 0 37");
    scene.wait_ms(500);
    assert!(scene.player(ada).alive && owner(&mut scene, ada) == "intro");
    assert_eq!(scene.client(ada).messages::<Sequence>().len(), 1);
}

#[test]
fn a_model_without_the_animation_still_moves() {
    let crate_model = content::files().find(|(path, _)| *path == "models/w_weaponbox.mdl").unwrap().1;
    let mut scene = with_intros().file("models/mt/gr.mdl", crate_model);
    let ada = enter(&mut scene, "Ada", "gr");
    wait_for_owner(&mut scene, ada, "intro");
    scene.wait_ms(100);
    let first = actors(&scene, ada).remove(0);
    scene.wait_ms(1500);
    assert!(first.state.gaitsequence == 0 && actors(&scene, ada)[0].origin.distance(first.origin) > 50.0);
}

#[test]
fn both_built_in_maps_stage_both_scenes_for_both_sides_in_their_own_areas() {
    for map in ["mt_depot", "mt_outpost"] {
        let file = content::files().find(|(path, _)| *path == format!("maps/{map}.vdf")).unwrap().1;
        let cameras = formats::map_cameras::MapCameras::parse(file).unwrap();
        let mut scene = Scene::on(map);
        let ada = scene.join();
        for (side, stage) in ["GR", "BL"].into_iter().zip(cameras.stages) {
            let shots = ["intro", "switch"].map(|phase| {
                scene.server_command(&format!("halftime preview {map} {side} {phase}"));
                scene.wait_ms(3000);
                let (seen, [from, to]) = (actors(&scene, ada), stage.area().unwrap());
                assert_eq!((owner(&mut scene, ada).as_str(), seen.len()), (phase, 5));
                for (index, actor) in seen.iter().enumerate() {
                    assert!(
                        actor.origin.clamp(from.min(to), from.max(to)) == actor.origin,
                        "{map} {side} {}",
                        actor.origin
                    );
                    assert!(seen[..index].iter().all(|other| other.origin.distance(actor.origin) > 32.0));
                }
                assert!(camera(&scene, ada).distance(seen[0].origin) > 70.0, "{map} {side} {phase}");
                sequence(&scene, ada).camera
            });
            assert_ne!(shots[0], shots[1]);
        }
        assert!(!scene.console().iter().any(|line| line.contains(".vdf")), "{:?}", scene.console());
    }
}

#[test]
fn there_is_no_intro_without_sides_or_where_the_map_has_it_off() {
    let off = with_intros().file("maps/mt_range.vdf", "Cameras { intro 0 }");
    for mut scene in [with_intros().set("mp_gamemode", "ffa"), off] {
        let ada = scene.join();
        assert!(has_control(&mut scene, ada) && scene.client(ada).messages::<Sequence>().is_empty());
    }
}

#[test]
fn a_demo_that_starts_in_an_intro_has_it_and_one_that_starts_after_does_not() {
    let mut played = with_intros();
    let ada = enter(&mut played, "Ada", "gr");
    wait_for_owner(&mut played, ada, "intro");
    for expected in ["intro", "base"] {
        played.client(ada).engine().record_demo();
        played.wait_ms(100);
        let mut watched = crate::view::range();
        let viewer = watched.join();
        watched.client(viewer).engine().play_demo(&played.client(ada).engine().stop_demo());
        watched.wait_ms(50);
        assert_eq!(
            (owner(&mut watched, viewer).as_str(), actors(&watched, viewer).len()),
            (expected, usize::from(expected == "intro"))
        );
        played.wait_ms(6000);
    }
}
