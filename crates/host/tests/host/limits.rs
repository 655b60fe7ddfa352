//! What stops GoldSrc stops the host, and only that.

use std::ffi::CString;
use std::ptr::{null, null_mut};

use engine_abi::*;
use glam::Vec3;
use host::Config;

use crate::game::c_vector;
use crate::rig::{Rig, config, thing};

fn send(id: i32, length: usize) {
    engine!(pfnMessageBegin(MSG_ALL, id, null(), null_mut()));
    (0..length).for_each(|_| engine!(pfnWriteByte(0)));
    engine!(pfnMessageEnd());
}

#[test]
fn a_message_must_fit_its_registration() {
    let (varying, fixed) = (FIRST_USER_MESSAGE, FIRST_USER_MESSAGE + 1);
    for (id, allowed, refused, cause) in
        [(varying, 192, 193, "limit is 192"), (fixed, 2, 1, "registered with 2")]
    {
        let mut rig = Rig::precaching(|| {
            engine!(pfnRegUserMsg(c"ElevenChars".as_ptr(), -1));
            engine!(pfnRegUserMsg(c"Fixed".as_ptr(), 2));
        });
        rig.inside(move || send(id, allowed));
        assert_eq!(rig.host.errors(), []);
        rig.inside(move || send(id, refused));
        rig.assert_stopped("MessageEnd", cause);
    }
}

#[test]
fn a_message_is_unknown_in_the_frame_that_registers_it() {
    let rig = Rig::precaching(|| send(engine!(pfnRegUserMsg(c"Early".as_ptr(), 0)), 0));
    assert!(rig.host.warnings()[0].contains("Early was dropped"));
}

#[test]
fn the_edicts_run_out_without_a_crash() {
    let mut rig = Rig::new();
    let room = MAX_EDICTS - rig.host.edicts_peak();
    rig.inside(move || (0..room).for_each(|_| _ = engine!(pfnCreateEntity())));
    assert_eq!(rig.host.errors(), []);
    // A game that does not check gets an edict, and one that loops until null gets that too.
    let more = rig.inside(|| (0..).take_while(|_| !engine!(pfnCreateEntity()).is_null()).count());
    assert!(more > 0);
    rig.assert_stopped("CreateEntity", "no free edicts");
}

#[test]
fn each_precache_list_has_its_limit() {
    fn name(number: usize) -> CString {
        CString::new(format!("file{number}")).unwrap()
    }
    // Entry 0 of each list is taken, and the map has five models.
    let fillers: [(&str, fn()); 3] = [
        ("PrecacheModel", || (6..=512).for_each(|n| _ = engine!(pfnPrecacheModel(name(n).as_ptr())))),
        ("PrecacheSound", || (1..=512).for_each(|n| _ = engine!(pfnPrecacheSound(name(n).as_ptr())))),
        ("PrecacheEvent", || (1..=256).for_each(|n| _ = engine!(pfnPrecacheEvent(1, name(n).as_ptr())))),
    ];
    for ((call, fill), limit) in fillers.into_iter().zip([512, 512, 256]) {
        let mut rig = Rig::unloaded(config(), &[]).unwrap();
        rig.host.allow_missing_art();
        rig.game.on_activate.set(Some(fill));
        rig.loaded().assert_stopped(call, &format!("file{limit} is over the limit of {limit}"));
    }
}

#[test]
fn a_missing_model_is_fatal_unless_allowed() {
    let config = Config { extra_entities: thing("model=models/absent.mdl"), ..config() };
    Rig::unloaded(config.clone(), &[]).unwrap().loaded().assert_stopped("PrecacheModel", "models/absent.mdl");
    let mut rig = Rig::unloaded(config, &[]).unwrap();
    rig.host.allow_missing_art();
    rig.host.load_map("lab").unwrap();
    assert_eq!(rig.host.missing_files(), ["models/absent.mdl"]);
}

#[test]
fn a_damaged_model_is_always_fatal() {
    let mut config = Config { extra_entities: thing("model=models/post.mdl"), ..config() };
    let start = config.files.read("models/post.mdl").unwrap()[..300].to_vec();
    config.files = config.files.with_file("models/post.mdl", start);
    let mut rig = Rig::unloaded(config, &[]).unwrap();
    rig.host.allow_missing_art();
    rig.loaded().assert_stopped("PrecacheModel", "models/post.mdl: ");
}

#[test]
fn each_fatal_misuse_is_named() {
    type Misuse = fn(*mut edict_t);
    let misuses: [(&str, &str, Misuse); 10] = [
        ("PrecacheSound", "already loaded", |_| _ = engine!(pfnPrecacheSound(c"late.wav".as_ptr()))),
        ("SetModel", "not precached", |ent| engine!(pfnSetModel(ent, c"models/post.mdl".as_ptr()))),
        ("SetModel", "null", |_| engine!(pfnSetModel(null_mut(), c"*1".as_ptr()))),
        ("RemoveEntity", "stray", |ent| engine!(pfnRemoveEntity(ent.wrapping_byte_add(4)))),
        ("SetSize", "mins above", |ent| engine!(pfnSetSize(ent, c_vector(&Vec3::X), c_vector(&Vec3::ZERO)))),
        ("RegUserMsg", "11 characters", |_| _ = engine!(pfnRegUserMsg(c"TwelveLetter".as_ptr(), 0))),
        ("MessageBegin", "names none", |ent| engine!(pfnMessageBegin(MSG_ONE, SVC_NOP, null(), ent))),
        ("MessageBegin", "not a message id", |_| send(0, 1)),
        ("Write", "no message", |_| engine!(pfnWriteByte(0))),
        ("EmitSound", "volume", |ent| engine!(pfnEmitSound(ent, 0, c"a.wav".as_ptr(), 1.5, 1.0, 0, 100))),
    ];
    for (call, cause, misuse) in misuses {
        let mut rig = Rig::new();
        let ent = rig.edict("near");
        rig.inside(move || misuse(ent));
        rig.assert_stopped(call, cause);
    }
    Rig::with(&["movetype=3"]).assert_stopped("Physics", "movetype 3");
}

#[test]
fn lesser_faults_are_recorded_once_and_the_server_goes_on() {
    let mut rig = Rig::new();
    let ent = rig.edict("near");
    for _ in 0..2 {
        rig.inside(move || {
            engine!(pfnEmitSound(ent, 0, c"a.wav".as_ptr(), 1.0, 1.0, 0, 100));
            engine!(pfnServerCommand(c"no newline".as_ptr()));
            engine!(pfnEndSection(c"end".as_ptr()));
        });
    }
    rig.host.step().unwrap();
    let calls: Vec<_> = rig.host.errors().iter().map(|error| error.call).collect();
    assert_eq!(calls, ["EmitSound", "ServerCommand", "EndSection"]);
}
