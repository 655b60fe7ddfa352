//! Voice, muting, sprays and HLTV.

use host::{Outgoing, Peer};
use scene::{Angles, Player, Scene};

use super::arrive;
use crate::range;

fn heard<const N: usize>(scene: &mut Scene, speaker: Player, listeners: [Player; N]) -> [bool; N] {
    scene.wait_ms(1500);
    listeners.map(|listener| scene.host().hears(listener.into(), speaker.into()))
}

#[test]
fn a_voice_reaches_its_team_or_all_unless_it_is_muted_or_gagged() {
    let mut scene = range();
    let [ada, bo, cy] = ["GR", "BL", "GR"].map(|team| scene.join_team(team));
    assert_eq!(heard(&mut scene, ada, [bo, cy]), [false, true]);
    scene.set_cvar("mp_alltalk", 1);
    assert_eq!(heard(&mut scene, ada, [bo, cy]), [true, true]);
    scene.client_command(cy, "mute ada");
    assert_eq!(heard(&mut scene, ada, [bo, cy]), [true, false]);
    scene.client_command(ada, "say hello");
    assert_eq!(heard(&mut scene, cy, [ada]), [true]);
    let has_read =
        |scene: &Scene, text: &str| [bo, cy].map(|it| scene.client(it).console().concat().contains(text));
    assert_eq!(has_read(&scene, "hello"), [true, false]);
    scene.client_command(cy, "unmute #1");
    assert_eq!(heard(&mut scene, ada, [bo, cy]), [true, true]);
    scene.server_command("mt_admin gag Ada");
    scene.client_command(ada, "say again");
    assert_eq!((heard(&mut scene, ada, [bo, cy]), has_read(&scene, "again")), ([false; 2], [false; 2]));
}

#[test]
fn a_spray_needs_a_wall_in_reach_and_then_a_wait() {
    let mut scene = range().set("mp_spraydelay", 3);
    let [ada, bo] = crate::duel(&mut scene, 200.0);
    let spray = |scene: &mut Scene, pitch: f32, wait_ms: u32| {
        scene.look(ada, Angles::new(pitch, 0.0));
        scene.wait_ms(wait_ms);
        scene.client_command(ada, "spray");
        scene.wait_ms(300);
        scene.client(bo).temp_effects("TE_PLAYERDECAL").len()
    };
    assert_eq!(
        [(0.0, 100), (80.0, 100), (80.0, 100), (80.0, 3000)].map(|(pitch, ms)| spray(&mut scene, pitch, ms)),
        [0, 1, 1, 2]
    );
    let shown = &scene.client(bo).temp_effects("TE_PLAYERDECAL")[0];
    assert_eq!((shown.numbers["player"], shown.points[0].z), (1, 0.0));
}

#[test]
fn a_proxy_is_no_player_and_is_told_the_game_again_and_again() {
    let mut scene = range().max_players(4).set("bot_quota", 4).set("bot_stop", 1);
    let proxy = arrive(&mut scene, &Peer { is_proxy: true, ..Peer::default() }, "HLTV").unwrap();
    scene.wait_ms(3000);
    assert_eq!(scene.logged("joined team"), 3);
    assert_eq!(scene.logged("\"HLTV<1><STEAM_ID_LAN><>\" joined"), 0);
    for _ in 0..2 {
        scene.act(|host| Ok(host.take_outbox(proxy)));
        scene.wait_ms(8000);
        let sent = scene.act(|host| Ok(host.take_outbox(proxy))).unwrap();
        for name in ["RoundState", "Pause"] {
            assert!(
                sent.iter().any(|it| matches!(it, Outgoing::Message(message) if message.name == name)),
                "{name}"
            );
        }
    }
}
