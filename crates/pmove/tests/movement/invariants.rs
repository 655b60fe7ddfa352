//! What holds for every command of a long random walk.

use crate::yard::{Rig, block};
use glam::Vec3;
use pmove::*;

/// A walled yard with a step, a crawl space, a pool with a bank, a ladder and another player.
fn playground(profile: Profile) -> Rig {
    let mut rig = Rig::new(profile);
    rig.yard.walls.extend([
        block([200.0, -300.0, 0.0], [300.0, 300.0, 9000.0]),
        block([-300.0, -300.0, 0.0], [-200.0, 300.0, 9000.0]),
        block([-300.0, 200.0, 0.0], [300.0, 300.0, 9000.0]),
        block([-300.0, -300.0, 0.0], [300.0, -200.0, 9000.0]),
        block([60.0, 60.0, 0.0], [200.0, 200.0, 16.0]),
        block([-200.0, 100.0, 40.0], [-60.0, 200.0, 90.0]),
        block([-200.0, -200.0, 0.0], [-120.0, -80.0, 56.0]),
    ]);
    rig.yard.pool = Some((block([-200.0, -200.0, -1.0], [0.0, -60.0, 48.0]), Contents::WATER));
    rig.yard.ladder = Some(block([196.0, -150.0, 0.0], [200.0, 0.0, 200.0]));
    rig.yard.bystander = Some(block([60.0, -60.0, 0.0], [92.0, -28.0, 72.0]));
    rig
}

/// Seeded input, held for a few commands at a time.
fn wander(seed: u64) -> impl Iterator<Item = (Buttons, Vec3)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let spells = std::iter::repeat_with(move || {
        let chances =
            [(Buttons::FORWARD, 0.8), (Buttons::JUMP, 0.2), (Buttons::DUCK, 0.3), (Buttons::LEFT, 0.2)];
        let buttons =
            chances.into_iter().filter(|&(_, chance)| rng.f32() < chance).map(|(key, _)| key).collect();
        let view = Vec3::new(rng.f32() * 120.0 - 60.0, rng.f32() * 360.0, 0.0);
        std::iter::repeat_n((buttons, view), rng.usize(1..90))
    });
    spells.flatten().take(60_000)
}

fn each_command(mut check: impl FnMut(&mut Rig, Buttons)) {
    for (seed, profile) in (0..).zip(Profile::ALL) {
        let mut rig = playground(profile);
        let mut visited = [false; 5];
        for (buttons, view) in wander(seed) {
            (rig.view, rig.msec) = (view, 1 + (view.y as u8 % 30));
            rig.yard.sounds.clear();
            check(&mut rig, buttons);
            let Player { motion, ducked, water_level, water_jumping, .. } = rig.player;
            let now =
                [motion == Motion::Fly, ducked, water_level > 1, water_jumping, rig.yard.traces.len() > 7];
            visited = std::array::from_fn(|index| visited[index] || now[index]);
        }
        assert_eq!(visited, [true; 5], "{profile:?} must climb, duck, swim, leap out and try a step");
    }
}

#[test]
fn no_trace_is_made_twice() {
    each_command(|rig, buttons| {
        rig.tap(buttons);
        let traces = &rig.yard.traces;
        assert!((1..traces.len()).all(|index| !traces[..index].contains(&traces[index])), "{traces:#?}");
    });
}

#[test]
fn nothing_is_allocated() {
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1)))).count_total, 1);
    each_command(|rig, buttons| assert_eq!(allocation_counter::measure(|| rig.tap(buttons)).count_total, 0));
}

#[test]
fn a_free_player_never_enters_a_solid() {
    each_command(|rig, buttons| {
        rig.tap(buttons);
        assert!(!rig.is_stuck(), "{:#?}", rig.player);
    });
}

#[test]
fn a_silent_replay_ends_in_the_same_state() {
    each_command(|rig, buttons| {
        let before = rig.player;
        rig.yard.audible = false;
        rig.tap(buttons);
        let replayed = std::mem::replace(&mut rig.player, before);
        rig.yard.audible = true;
        rig.tap(buttons);
        assert_eq!(rig.player, replayed);
        assert!(rig.heard().iter().all(|path| SOUNDS.contains(path)));
    });
}

#[test]
fn mt_is_cs_at_ten_milliseconds() {
    let mut rigs = [playground(Profile::Mt), playground(Profile::Cs)];
    for (buttons, view) in wander(9) {
        for rig in &mut rigs {
            rig.view = view;
            rig.tap(buttons);
        }
        assert_eq!(rigs[0].player, rigs[1].player);
    }
}

#[test]
fn absurd_commands_leave_the_player_somewhere_real() {
    for (profile, role) in Profile::ALL.into_iter().flat_map(|it| [(it, Role::Alive), (it, Role::Roaming)]) {
        let mut rig = playground(profile);
        rig.player.role = role;
        for value in [f32::NAN, f32::INFINITY, f32::MIN, 5e5, 1e-30, 0.0] {
            for msec in [0, 1, 255] {
                let odd = Vec3::splat(value);
                rig.run(Command { msec, view: odd, wish: Vec3::X, buttons: Buttons::all() });
                rig.run(Command { msec, view: Vec3::ZERO, wish: odd, buttons: Buttons::empty() });
                let Player { origin, velocity, angles, .. } = rig.player;
                assert!(
                    origin.length() < 1000.0 && velocity.is_finite() && angles.is_finite(),
                    "{value} for {msec} ms"
                );
            }
        }
    }
}
