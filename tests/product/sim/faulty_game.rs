//! A run in which the game goes wrong still writes its report, and ends with status 1.

use std::mem::offset_of;

use engine_abi::{DLL_FUNCTIONS, enginefuncs_t};
use serde_json::Value;
use tempfile::TempDir;

use super::sim;
use crate::support::fails;
use crate::tools::{c_source, compile};

/// The report of a game that calls the engine function at `offset` with `text`, once it has run for a second.
fn report_of_game(offset: usize, text: &str, cause: &str) -> Value {
    let folder = TempDir::new().unwrap();
    let [library, report] = ["faulty.so", "report.json"].map(|name| folder.path().join(name));
    let flags = [
        format!("-m{}", usize::BITS),
        format!("-DCALL={offset}"),
        format!("-DTEXT={text:?}"),
        format!("-DKEY_VALUE={}", offset_of!(DLL_FUNCTIONS, pfnKeyValue)),
        format!("-DSTART_FRAME={}", offset_of!(DLL_FUNCTIONS, pfnStartFrame)),
    ];
    let flags: Vec<_> = flags.iter().map(String::as_str).chain(["-shared", "-fPIC"]).collect();
    compile(&c_source("faulty_game.c"), &library, &flags);
    fails(sim("--bots 0 --seconds 5 --server-lib").arg(library).arg("--report").arg(&report), 1, cause);
    serde_json::from_slice(&std::fs::read(report).unwrap()).unwrap()
}

#[test]
fn a_panic_is_counted_and_the_run_goes_on() {
    let print = offset_of!(enginefuncs_t, pfnServerPrint);
    let report = report_of_game(print, "error: panic in Think of a crate\n", "panic in Think of a crate");
    assert_eq!([&report["panics"], &report["engine_errors"]], [1, 0]);
    assert_eq!(report["seconds"], 5.0);
}

#[test]
fn a_fatal_engine_error_ends_the_run() {
    let precache = offset_of!(enginefuncs_t, pfnPrecacheSound);
    let report = report_of_game(precache, "late.wav", "PrecacheSound: late.wav is new");
    assert_eq!([&report["panics"], &report["engine_errors"]], [0, 1]);
    assert!(report["seconds"].as_f64().unwrap() < 2.0);
}
