use crate::yard::Rig;
use pmove::{Buttons, Profile};

/// How far the distances at 2, 4 and 20 ms stray from the one at 10 ms, as a share of it.
fn spread(profile: Profile, drive: impl Fn(&mut Rig)) -> f32 {
    let distance = |msec| {
        let mut rig = Rig { msec, ..Rig::new(profile) };
        drive(&mut rig);
        rig.player.origin.x
    };
    let usual = distance(10);
    assert!(usual > 40.0, "the player hardly moved");
    let distances = [distance(2), distance(4), distance(20)];
    println!("{profile:?}: {usual} at 10 ms, {distances:?} at 2, 4 and 20");
    distances.map(|distance| (distance / usual - 1.0).abs()).into_iter().fold(0.0, f32::max)
}

fn jump_and_run_on(run_up: u32, after: u32) -> impl Fn(&mut Rig) {
    move |rig| {
        rig.hold(Buttons::FORWARD, run_up);
        rig.hold(Buttons::FORWARD | Buttons::JUMP, after);
    }
}

#[test]
fn mt_jumps_and_runs_on_alike_at_any_frame_rate() {
    for run_up in [0, 200, 1000] {
        for after in [1000, 1400, 2000] {
            assert!(
                spread(Profile::Mt, jump_and_run_on(run_up, after)) < 0.03,
                "{run_up} ms, then {after} ms"
            );
        }
    }
}

#[test]
fn cs_keeps_its_dependence_on_the_frame_rate() {
    assert!(spread(Profile::Cs, jump_and_run_on(1000, 2000)) > 0.03);
}

#[test]
fn mt_hops_alike_at_any_frame_rate() {
    let hop = |rig: &mut Rig| (0..4).for_each(|_| jump_and_run_on(400, 600)(rig));
    assert!(spread(Profile::Mt, hop) < 0.03);
}

#[test]
fn mt_starts_crawling_at_any_frame_rate() {
    assert!(spread(Profile::Mt, |rig| rig.hold(Buttons::FORWARD | Buttons::DUCK, 3000)) < 0.03);
}
