//! Players: their commands, and what they are sent.

use std::ptr::{null, null_mut};

use engine_abi::*;
use glam::Vec3;
use host::{Config, Error, Outgoing};

use crate::game::{c_vector, edit};
use crate::rig::{Rig, assert_near, config};

#[test]
fn a_command_runs_its_stages_in_order() {
    let mut rig = Rig::new();
    let ada = rig.host.add_fake_client("Ada").unwrap();
    rig.host.set_origin(rig.player(ada).id, Vec3::new(111.0, 0.0, 37.0)).unwrap();
    edit(rig.player(ada).vars.pContainingEntity, |player| player.v.nextthink = 1.0);
    rig.host.run_command(ada, usercmd_t { msec: 10, forwardmove: 300.0, ..Default::default() }, 42).unwrap();
    let start = ["start 10 ms, impulse 0, seed 42", "before at 1.010", "think Ada at 1.010", "move"];
    assert_eq!(
        rig.calls(),
        [start, ["touch worldspawn by Ada", "touch Ada by worldspawn", "after", "end"]].concat()
    );
    assert_near(rig.player(ada).origin(), [112.0, 0.0, 37.0], 0.05);
}

#[test]
fn a_long_command_is_halved() {
    let mut rig = Rig::new();
    let ada = rig.host.add_fake_client("Ada").unwrap();
    for (msec, expected) in [(50, &["50 ms, impulse 9"][..]), (51, &["25 ms, impulse 9", "25 ms, impulse 0"])]
    {
        rig.host.run_command(ada, usercmd_t { msec, impulse: 9, ..Default::default() }, 0).unwrap();
        let calls = rig.calls();
        let starts: Vec<_> =
            calls.iter().filter_map(|call| call.strip_prefix("start ")?.strip_suffix(", seed 0")).collect();
        assert_eq!(starts, expected);
    }
}

#[test]
fn living_players_are_in_each_others_way() {
    let mut rig = Rig::new();
    let [ada, bo] = ["Ada", "Bo"].map(|name| rig.host.add_fake_client(name).unwrap());
    rig.host.set_origin(rig.player(bo).id, Vec3::new(80.0, 0.0, 36.5)).unwrap();
    rig.walk(bo, 0.0, 1);
    rig.walk(ada, 300.0, 50);
    assert_near(rig.player(ada).origin(), [48.0, 0.0, 36.5], 0.05);
    rig.host.set_health(rig.player(bo).id, 0.0).unwrap();
    rig.walk(ada, 300.0, 50);
    assert_near(rig.player(ada).origin(), [112.0, 0.0, 36.5], 0.05);
}

#[test]
fn only_asking_to_move_and_going_nowhere_is_stuck() {
    let mut rig = Rig::new();
    let ada = rig.host.add_fake_client("Ada").unwrap();
    let stuck = |rig: &Rig| rig.host.client(ada).unwrap().stuck_seconds;
    rig.walk(ada, 0.0, 100);
    rig.walk(ada, 110.0, 100);
    assert_eq!(stuck(&rig), 0.0);
    rig.walk(ada, 110.0, 200);
    let at_the_wall = stuck(&rig);
    assert!((1.95..2.2).contains(&at_the_wall), "{at_the_wall}");
    rig.host.set_health(rig.player(ada).id, 0.0).unwrap();
    rig.walk(ada, 110.0, 100);
    assert_eq!(stuck(&rig), at_the_wall);
}

#[test]
fn names_are_cleaned_and_clients_can_be_refused() {
    let mut rig = Rig::unloaded(Config { max_clients: 3, ..config() }, &[]).unwrap().loaded();
    assert_eq!(rig.host.connect("Mallory"), Err(Error::Refused("Banned".into())));
    for name in ["Ada", "ada", "#100%"] {
        rig.host.connect(name).unwrap();
    }
    assert_eq!(
        rig.host.clients().iter().map(|client| &client.name).collect::<Vec<_>>(),
        ["Ada", "(1)ada", "100"]
    );
    assert!(matches!(rig.host.add_fake_client("Di"), Err(Error::Refused(_))));
}

#[test]
fn the_engine_keeps_some_client_commands_for_itself() {
    let mut rig = Rig::new();
    let ada = rig.host.connect("Ada").unwrap();
    for line in ["say \"a b\" c", "status", "name Bo", "kill"] {
        rig.host.client_command(ada, line).unwrap();
    }
    assert_eq!(rig.calls(), ["command say|a b|c", "kill Bo"]);
}

#[test]
fn a_map_change_drops_bots_and_keeps_people() {
    let mut rig = Rig::new();
    let (ada, bot) = (rig.host.connect("Ada").unwrap(), rig.host.add_fake_client("Bot").unwrap());
    rig.inside(|| engine!(pfnChangeLevel(c"lab".as_ptr(), null())));
    assert_eq!(rig.calls()[..3], ["disconnect Bot", "deactivate", "disconnect Ada"]);
    assert_eq!((rig.host.maps_started(), rig.host.client(bot)), (2, None));
    assert!(matches!(rig.host.take_outbox(ada)[..], [Outgoing::Reconnect]));
    rig.host.rejoin(ada).unwrap();
    assert!(rig.host.client(ada).unwrap().in_game);
}

#[test]
fn fixangle_is_cleared_by_being_sent() {
    let mut rig = Rig::new();
    let (ada, bot) = (rig.host.connect("Ada").unwrap(), rig.host.add_fake_client("Bot").unwrap());
    rig.host.take_outbox(ada);
    for id in [ada, bot] {
        rig.host.set_angles(rig.player(id).id, Vec3::Y * 90.0).unwrap();
    }
    rig.host.step().unwrap();
    assert!(matches!(rig.host.take_outbox(ada)[..], [Outgoing::SetAngles(angles)] if angles.y == 90.0));
    assert_eq!([ada, bot].map(|id| rig.player(id).vars.fixangle), [0, 1]);
}

#[test]
fn what_is_sent_reaches_only_its_audience() {
    let mut rig = Rig::precaching(|| {
        engine!(pfnRegUserMsg(c"Hello".as_ptr(), -1));
        engine!(pfnPrecacheSound(c"bang.wav".as_ptr()));
        engine!(pfnPrecacheEvent(1, c"events/shot.sc".as_ptr()));
    });
    let players = ["Near", "Far"].map(|name| rig.host.connect(name).unwrap());
    rig.host.set_origin(rig.player(players[1]).id, rig.named("far").origin()).unwrap();
    players.iter().for_each(|&id| drop(rig.host.take_outbox(id)));
    let (source, far) = (rig.edict("near"), rig.player(players[1]).vars.pContainingEntity);
    rig.inside(move || {
        for (audience, target) in [(MSG_ALL, null_mut()), (MSG_PVS, null_mut()), (MSG_ONE_UNRELIABLE, far)] {
            engine!(pfnMessageBegin(audience, FIRST_USER_MESSAGE, c_vector(&Vec3::ONE), target));
            engine!(pfnWriteByte(audience));
            engine!(pfnWriteCoord(-1.5));
            engine!(pfnMessageEnd());
        }
        engine!(pfnEmitSound(source, CHAN_BODY, c"BANG.wav".as_ptr(), 1.0, ATTN_NORM, 0, PITCH_NORM));
        engine!(pfnPlaybackEvent(0, far, 1, 0.0, null(), null(), 0.0, 0.0, 7, 0, 0, 0));
        engine!(pfnClientCommand(far, c"rate %d\n".as_ptr(), 9000));
    });
    let describe = |item: &Outgoing| match item {
        Outgoing::Message(message) => format!("{} {:?} {}", message.name, message.data, message.reliable),
        Outgoing::Sound(sound) => sound.path.clone(),
        Outgoing::Event(event) => format!("event {} from {:?}", event.args.iparam1, event.args.origin),
        other => format!("{other:?}"),
    };
    let [near, far] = players.map(|id| rig.host.take_outbox(id).iter().map(describe).collect::<Vec<_>>());
    let to_all = "Hello [2, 244, 255] true";
    assert_eq!(near, [to_all, "Hello [4, 244, 255] false", "BANG.wav"]);
    assert_eq!(
        far,
        [
            to_all,
            "Hello [8, 244, 255] false",
            "event 7 from [2176.0, 0.0, 64.0]",
            r#"StuffText("rate 9000\n")"#
        ]
    );
    assert_eq!(rig.host.missing_files(), ["sound/bang.wav"]);
}
