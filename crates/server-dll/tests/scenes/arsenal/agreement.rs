//! Client and server run one weapon code, and what it does is seen once.

use scene::host::Network;
use scene::{Angles, Buttons, Player, Scene};

use super::{TABLE, in_hand, range_with};
use crate::range;

/// Every classname in the shipped table.
fn classnames() -> Vec<&'static str> {
    let table = str::from_utf8(content::file(TABLE).unwrap()).unwrap();
    let headers = table.lines().filter_map(|line| line.strip_prefix("[weapons.")?.strip_suffix(']'));
    headers.filter(|name| !name.contains('.')).collect()
}

/// Each action of `actor` that `viewer` has been shown: its weapon and kind, then its seed, spread and power.
fn shown(scene: &Scene, viewer: Player, actor: Player) -> Vec<[i32; 2]> {
    let index = scene.player(actor).entity.id.index() as i32;
    let events = scene.client(viewer).record().events.into_iter().map(|event| event.args);
    events.filter(|args| args.entindex == index).map(|args| [args.iparam1, args.iparam2]).collect()
}

fn flail(scene: &mut Scene, ada: Player, random: &mut fastrand::Rng) {
    const CHANCES: [(Buttons, f32); 7] = [
        (Buttons::ATTACK, 0.55),
        (Buttons::ATTACK2, 0.15),
        (Buttons::RELOAD, 0.06),
        (Buttons::FORWARD, 0.4),
        (Buttons::MOVE_LEFT, 0.2),
        (Buttons::JUMP, 0.1),
        (Buttons::DUCK, 0.2),
    ];
    const SWITCHES: [&str; 9] =
        ["slot1", "slot2", "slot3", "slot4", "slot5", "lastinv", "lastinv", "invnext", "invprev"];
    // The weapon under test has the first half to itself.
    for step in 0..40 {
        scene.release(ada, Buttons::all());
        scene.hold(ada, CHANCES.iter().filter(|(_, chance)| random.f32() < *chance).map(|it| it.0).collect());
        if step >= 20 && random.f32() < 0.3 {
            scene.type_command(ada, random.choice(SWITCHES).unwrap());
        }
        scene.look(ada, Angles::new(random.f32() * 100.0 - 50.0, random.f32() * 360.0));
        scene.wait_ms(random.u32(10..400));
    }
    scene.release(ada, Buttons::all());
}

/// Plays one seed. Returns false if a command never arrived, so that the two sides had different things to show.
fn agrees(weapon: &str, seed: u64) -> bool {
    let mut random = fastrand::Rng::with_seed(seed);
    let command_ms = random.choice([4, 7, 10, 16, 20, 33, 66]).unwrap();
    // Engines predict at most 63 commands ahead.
    let latency_ms = random.u32(0..250).min(40 * u32::from(command_ms));
    let network = Network { latency_ms, jitter_ms: random.u32(0..20), loss: random.f32() * 0.08 };
    let case = format!("{weapon}, seed {seed}, commands of {command_ms} ms, {network:?}");

    let mut scene = range_with("weapons.weapon_c4.tuning.plant_ms = 300")
        .brush("func_bomb_target", [-1024.0, -1024.0, -128.0, 1024.0, 1024.0, 384.0], "")
        .command_ms(command_ms)
        .seed(seed);
    // Her network is perfect, so she is shown just what the server did.
    let witness = scene.connect("Witness");
    let ada = scene.join_with(weapon);
    scene.set_health(ada, 10_000.0);
    scene.client(ada).engine().set_network(network);
    scene.wait_ms(500);
    let before = [ada, witness].map(|viewer| shown(&scene, viewer, ada).len());
    let compared_before = scene.client(ada).predictions().compared;

    flail(&mut scene, ada, &mut random);
    // Long enough for whatever is left to do by itself: an empty shotgun's reload.
    scene.wait_ms(6000);

    let predictions = scene.client(ada).predictions();
    assert_eq!(scene.client(ada).mispredictions(), 0, "{case}");
    assert!(predictions.compared - compared_before > 100, "{case}");
    assert_eq!(scene.client(ada).ammo(), scene.player(ada).ammo, "{case}");
    if predictions.lost == 0 {
        let (predicted, real) = (shown(&scene, ada, ada), shown(&scene, witness, ada));
        assert_eq!(predicted[before[0]..], real[before[1]..], "{case}");
        assert!(real.len() > before[1] + 3, "{case}");
    }
    predictions.lost == 0
}

#[test]
fn every_weapon_agrees_with_the_server_and_shows_each_action_once() {
    let seeds: usize = std::env::var("MINDTEAM_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    let weapons = classnames();
    assert!(weapons.len() >= 14);
    for (weapon, first_seed) in weapons.into_iter().zip((0..).step_by(10_000)) {
        let whole_runs = (first_seed..).take(20 * seeds).filter(|&seed| agrees(weapon, seed)).take(seeds);
        assert_eq!(whole_runs.count(), seeds, "{weapon}");
    }
}

#[test]
fn a_hundred_shots_under_jitter_and_loss_are_seen_and_heard_a_hundred_times() {
    let mut scene = range().latency_ms(150).jitter_ms(40).loss(0.1).seed(3);
    let ada = scene.join_with("weapon_m249");
    scene.look(ada, Angles::new(20.0, 0.0));
    scene.press(ada, Buttons::ATTACK, 11_000);
    scene.sync(ada);
    let client = scene.client(ada);
    assert!(client.engine().sent().lost > 50);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 0);
    assert_eq!(client.sounds_played("m249_fire"), 100);
    assert_eq!(client.animations_played("shoot1") + client.animations_played("shoot2"), 100);
    assert_eq!(client.effects_shown("R_DecalShoot"), 100);
}

#[test]
fn a_magazine_lasts_as_long_with_commands_of_any_length() {
    for command_ms in [2, 4, 10, 20] {
        let mut scene = range().command_ms(command_ms).server_frame_ms(command_ms);
        let ada = scene.join_with("weapon_m4a1");
        scene.hold(ada, Buttons::ATTACK);
        scene.wait_until(100, |scene| scene.player(ada).ammo.unwrap().loaded < 30);
        let ms = scene.wait_until(4000, |scene| scene.player(ada).ammo.unwrap().loaded == 0);
        assert!(ms.abs_diff(29 * 90) < command_ms.into(), "{ms} ms with commands of {command_ms}");
    }
}

#[test]
fn a_run_with_a_jump_goes_as_far_with_commands_of_any_length() {
    let distances = [2, 4, 10, 20].map(|command_ms| {
        let mut scene = range().command_ms(command_ms);
        let ada = scene.join();
        scene.teleport(ada, [-600.0, 0.0, 37.0]);
        scene.look(ada, Angles::new(0.0, 0.0));
        scene.hold(ada, Buttons::FORWARD);
        scene.wait_ms(600);
        scene.press(ada, Buttons::JUMP, 100);
        scene.wait_ms(2300);
        scene.client(ada).origin().x + 600.0
    });
    let (least, most) = distances.iter().fold((f32::MAX, 0.0_f32), |(a, b), &it| (a.min(it), b.max(it)));
    assert!(least > 400.0 && most / least < 1.03, "{distances:?}");
}

#[test]
fn tapping_reload_reloads_once_at_any_latency() {
    for (weapon, sequence) in [("weapon_ak47", "reload"), ("weapon_m3", "start_reload")] {
        for latency_ms in [0, 100, 250] {
            let mut scene = range().latency_ms(latency_ms);
            let ada = scene.join_with(weapon);
            let full = scene.player(ada).ammo.unwrap();
            scene.press(ada, Buttons::ATTACK, 10);
            scene.tap(ada, Buttons::RELOAD, 4000);
            assert_eq!(scene.client(ada).animations_played(sequence), 1);
            assert_eq!(scene.client(ada).mispredictions(), 0);
            let reloaded = Some(scene::Ammo { spare: full.spare - 1, ..full });
            assert_eq!([scene.client(ada).ammo(), scene.player(ada).ammo], [reloaded; 2]);
        }
    }
}

#[test]
fn a_draw_that_the_server_began_is_shown_once() {
    for latency_ms in [0, 100, 250] {
        let mut scene = range().latency_ms(latency_ms);
        let ada = scene.join();
        assert_eq!(scene.client(ada).animations_played("draw"), 1);
        scene.give(ada, "weapon_p90");
        assert_eq!((scene.client(ada).animations_played("draw"), in_hand(&scene, ada)), (2, "p90".into()));
        // The same kind of gun, as at the start of a round.
        scene.give(ada, "weapon_p90");
        assert_eq!(scene.client(ada).animations_played("draw"), 3);
    }
}
