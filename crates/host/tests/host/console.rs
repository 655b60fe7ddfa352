//! Cvars, commands, the log and files.

use engine_abi::*;
use host::Error;

use crate::game::{read, text};
use crate::rig::{Rig, config};

#[test]
fn a_games_cvar_changes_in_the_games_own_memory() {
    let mut cvar = cvar_t {
        name: c"mp_Goal".as_ptr(),
        string: c"40".as_ptr(),
        flags: FCVAR_SERVER,
        ..Default::default()
    };
    let (mut rig, cvar) = (Rig::new(), &raw mut cvar);
    rig.inside(move || engine!(pfnCVarRegister(cvar)));
    assert_eq!(read(cvar).value, 40.0);
    rig.host.take_log();
    assert_eq!(rig.host.command("MP_GOAL \"2.5 kills\"; mp_goal").unwrap(), [r#""mp_Goal" is "2.5 kills""#]);
    assert_eq!((read(cvar).value, text(read(cvar).string)), (2.5, "2.5 kills".into()));
    assert_eq!(rig.host.log(), [r#"L 01/01/2000 - 00:00:00: Server cvar "mp_Goal" = "2.5 kills""#]);
    assert_eq!(rig.host.set_cvar("mp_gaol", "1"), Err(Error::UnknownCvar("mp_gaol".into())));
}

#[test]
fn exec_runs_a_file_in_place_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}echo two // note\r\n\r\nwait\r\necho three"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let mut config = config();
    config.files = config.files.with_file("Match.cfg", utf16).with_file("loop.cfg", "exec loop.cfg");
    let mut rig = Rig::unloaded(config, &[]).unwrap().loaded();
    assert_eq!(rig.host.command("echo one; exec match.cfg; echo four").unwrap(), ["one", "two"]);
    rig.host.take_console();
    rig.host.step().unwrap();
    assert_eq!(rig.host.console(), ["three", "four"]);

    rig.host.command("exec loop.cfg").unwrap();
    assert!(rig.host.errors()[0].cause.contains("execute itself"));
}

#[test]
fn alerts_are_formatted_and_reach_the_log_or_a_developer() {
    let mut rig = Rig::new();
    rig.host.run_for(61.0).unwrap();
    rig.host.take_log();
    let alert =
        |level| engine!(pfnAlertMessage(level, c"%s %d %.1f\n".as_ptr(), c"100%".as_ptr(), 7, 0.5_f64));
    rig.inside(move || [at_logged, at_console].map(alert));
    assert_eq!(rig.host.log(), ["L 01/01/2000 - 00:01:01: 100% 7 0.5"]);
    assert!(rig.host.console().is_empty());
    rig.host.set_cvar("developer", "1").unwrap();
    rig.inside(move || alert(at_console));
    assert_eq!(rig.host.console(), ["100% 7 0.5"]);
}

#[test]
fn files_are_lent_and_checksummed() {
    let mut config = config();
    config.files = config.files.with_file("digits.txt", "123456789");
    let (contents, checksum) = Rig::unloaded(config, &[]).unwrap().inside(|| {
        let (mut length, mut crc) = (0, 0);
        let file = engine!(pfnLoadFileForMe(c"DIGITS.TXT".as_ptr(), &raw mut length));
        engine!(pfnCRC32_Init(&raw mut crc));
        engine!(pfnCRC32_ProcessBuffer(&raw mut crc, file.cast(), length - 1));
        engine!(pfnCRC32_ProcessByte(&raw mut crc, b'9'));
        let contents = text(file.cast());
        engine!(pfnFreeFile(file.cast()));
        (contents, engine!(pfnCRC32_Final(crc)))
    });
    // The standard check value of CRC-32.
    assert_eq!((&*contents, checksum), ("123456789", 0xCBF4_3926));
}
