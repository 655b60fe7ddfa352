//! `mindteam sim`.

mod bad_input;
mod challenge;
#[cfg(target_os = "linux")]
mod faulty_game;
mod maps;
mod matches;
mod other_games;

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{mindteam, succeeds};

fn sim(arguments: &str) -> Command {
    let mut command = mindteam();
    command.arg("sim").args(arguments.split_whitespace());
    command
}

/// What a run that succeeded has printed and written.
struct Run {
    scoreboard: String,
    report_text: String,
    report: Value,
    log: String,
}

impl Run {
    #[track_caller]
    fn of(command: &mut Command) -> Self {
        let folder = TempDir::new().unwrap();
        let [report, log] = ["report.json", "server.log"].map(|name| folder.path().join(name));
        let scoreboard = succeeds(command.arg("--report").arg(&report).arg("--log").arg(&log));
        let [report_text, log] = [report, log].map(|path| fs::read_to_string(path).unwrap());
        Self { scoreboard, report: serde_json::from_str(&report_text).unwrap(), report_text, log }
    }

    fn players(&self) -> &[Value] {
        self.report["players"].as_array().unwrap()
    }

    fn total(&self, field: &str) -> usize {
        self.players().iter().map(|player| player[field].as_u64().unwrap() as usize).sum()
    }

    fn kills_of(&self, team: &str) -> u64 {
        let members = self.players().iter().filter(|player| player["team"] == team);
        members.map(|player| player["kills"].as_u64().unwrap()).sum()
    }
}

/// How the server library for this build's platform ends.
const OWN_ENDING: &str = match (cfg!(windows), cfg!(target_pointer_width = "64")) {
    (true, _) => ".dll",
    (false, true) => "_amd64.so",
    (false, false) => ".so",
};
