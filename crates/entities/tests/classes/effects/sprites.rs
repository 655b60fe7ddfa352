use scene::{Buttons, Player, Scene};

use super::{FIREBALL, distinct, fire_and_wait, seen, watch};
use crate::{printed, range, restart_round};

const HERE: [f32; 3] = [0.0, 0.0, 0.0];
const FIGURE: &str = "models/mt/gr.mdl";

fn with(class: &str, keys: &str) -> (Scene, Player) {
    let mut scene = range().point(class, HERE, &format!("model={FIREBALL}; {keys}"));
    let ada = scene.join_with("weapon_ak47");
    (scene, ada)
}

fn frames(scene: &mut Scene, player: Player, ms: u32) -> Vec<Option<i32>> {
    distinct(watch(scene, ms, |scene| seen(scene, player, FIREBALL).first().map(|it| it.state.frame as i32)))
}

fn shoot(scene: &mut Scene, player: Player, at: [f32; 3]) {
    scene.look_at(player, at);
    scene.press(player, Buttons::ATTACK, 20);
    scene.wait_ms(150);
}

fn stops_a_player(scene: &mut Scene, player: Player) -> bool {
    scene.teleport(player, [-100.0, 0.0, 37.0]);
    scene.look_at(player, [500.0, 0.0, 50.0]);
    scene.press(player, Buttons::FORWARD, 800);
    scene.player(player).entity.origin().x < 0.0
}

#[test]
fn sprites_and_glows_cycle_through_every_frame_and_stop_nobody() {
    for class in ["env_sprite", "env_glow"] {
        let (mut scene, ada) = with(class, "framerate=7; scale=0.5; rendermode=5");
        let frames = frames(&mut scene, ada, 2200);
        assert!((0..14).all(|frame| frames.contains(&Some(frame))) && frames.len() <= 17, "{frames:?}");
        let state = seen(&scene, ada, FIREBALL)[0].state;
        assert_eq!((state.scale, state.rendermode), (0.5, 5));
        assert!(!stops_a_player(&mut scene, ada));
    }
}

#[test]
fn a_named_sprite_switches_and_a_new_round_puts_it_back() {
    for starts_on in [false, true] {
        let (mut scene, ada) =
            with("env_sprite", &format!("targetname=s; spawnflags={}", u8::from(starts_on)));
        let is_shown = |scene: &Scene| !seen(scene, ada, FIREBALL).is_empty();
        assert_eq!(is_shown(&scene), starts_on);
        fire_and_wait(&mut scene, "s", 100);
        assert_eq!(is_shown(&scene), !starts_on);
        restart_round(&mut scene);
        assert_eq!(is_shown(&scene), starts_on);
    }
}

#[test]
fn a_sprite_that_plays_once_hides_and_can_play_again() {
    let (mut scene, ada) = with("env_sprite", "targetname=s; spawnflags=2; framerate=20; angles=0 90 0");
    for _ in 0..2 {
        scene.fire("s");
        let frames = frames(&mut scene, ada, 1000);
        assert!(frames.len() > 10 && frames[0] <= Some(1) && frames.last() == Some(&None), "{frames:?}");
    }
    fire_and_wait(&mut scene, "s", 100);
    assert_eq!(seen(&scene, ada, FIREBALL)[0].state.angles, [0.0, 0.0, 90.0]);
}

#[test]
fn a_sprite_cycler_is_solid_pauses_and_turns_a_frame_when_shot() {
    let (mut scene, ada) = with("cycler_sprite", "targetname=s; framerate=10");
    assert!(frames(&mut scene, ada, 500).len() > 3);
    fire_and_wait(&mut scene, "s", 100);
    let [Some(frame)] = frames(&mut scene, ada, 300)[..] else { panic!("it has not paused") };
    assert!(stops_a_player(&mut scene, ada));
    shoot(&mut scene, ada, [0.0, 0.0, 20.0]);
    assert_eq!(frames(&mut scene, ada, 100), [Some((frame + 1) % 14)]);
}

#[test]
fn a_model_in_a_sprite_cycler_is_a_prop_to_walk_through() {
    let (mut scene, ada) = with("cycler_sprite", "model=models/w_battery.mdl");
    assert_eq!(seen(&scene, ada, "models/w_battery.mdl").len(), 1);
    assert!(!stops_a_player(&mut scene, ada));
}

#[test]
fn a_cycler_plays_blocks_changes_animation_when_shot_and_pauses_by_hand() {
    let (mut scene, ada) = with("cycler", &format!("model={FIGURE}"));
    let state = |scene: &Scene| seen(scene, ada, FIGURE)[0].state;
    scene.teleport(ada, [-100.0, 0.0, 37.0]);
    shoot(&mut scene, ada, [0.0, 0.0, 10.0]);
    assert_eq!((state(&scene).sequence, state(&scene).framerate), (1, 1.0));
    assert!(distinct(watch(&mut scene, 400, |scene| state(scene).frame)).len() > 2);
    assert!(stops_a_player(&mut scene, ada));
    scene.press(ada, Buttons::USE, 50);
    scene.wait_ms(100);
    assert_eq!(state(&scene).framerate, 0.0);
}

#[test]
fn a_cycler_given_a_pose_holds_it() {
    let (mut scene, ada) = with("cycler", &format!("model={FIGURE}; sequence=2; frame=128"));
    scene.wait_ms(300);
    let state = seen(&scene, ada, FIGURE)[0].state;
    assert_eq!((state.sequence, state.frame.round(), state.framerate), (2, 128.0, 0.0));
}

#[test]
fn a_cycler_whose_model_is_missing_is_no_unseen_wall() {
    let (mut scene, ada) = with("cycler", "model=models/absent.mdl");
    assert!(!stops_a_player(&mut scene, ada));
    assert_eq!(printed(&scene, "models/absent.mdl"), 1);
}

#[test]
fn wreckage_smokes_until_it_burns_out() {
    let (mut scene, ada) = with("cycler_wreckage", "framerate=10; dmgtime=4");
    assert!(frames(&mut scene, ada, 600).len() > 1);
    scene.wait_until(4000, |scene| seen(scene, ada, FIREBALL).is_empty());
    let puffs = scene.client(ada).temp_effects("TE_SMOKE");
    assert!(puffs.len() > 2 && puffs.iter().all(|puff| puff.points[0].abs().max_element() <= 48.0));
    scene.wait_ms(600);
    assert_eq!(scene.client(ada).temp_effects("TE_SMOKE").len(), puffs.len());
}

#[test]
fn env_render_copies_what_its_flags_allow_until_the_round_ends() {
    for (flags, expected) in [
        (0, [3, 90, 5, 40]),
        (1, [0, 90, 5, 40]),
        (2, [3, 0, 5, 40]),
        (4, [3, 90, 0, 40]),
        (8, [3, 90, 5, 0]),
    ] {
        let keys = format!(
            "targetname=r; target=s; renderfx=3; renderamt=90; rendermode=5; rendercolor=40 0 0; spawnflags={flags}"
        );
        let mut scene = range().point("env_glow", HERE, &format!("targetname=s; model={FIREBALL}")).point(
            "env_render",
            HERE,
            &keys,
        );
        let ada = scene.join();
        let look = |scene: &Scene| {
            let state = seen(scene, ada, FIREBALL)[0].state;
            [state.renderfx, state.renderamt, state.rendermode, state.rendercolor.r.into()]
        };
        fire_and_wait(&mut scene, "r", 100);
        assert_eq!(look(&scene), expected);
        restart_round(&mut scene);
        assert_eq!(look(&scene), [0; 4]);
    }
}
