//! The packed 32-bit libraries against movement recorded from Half-Life and Counter-Strike.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::{packed_libraries, shared, succeeds};
use crate::tools::compile;

/// The program that plays the engine's part on the reference course.
struct Probe {
    folder: TempDir,
    references: PathBuf,
}

impl Probe {
    fn build() -> Option<Self> {
        let probe = Self { references: shared("movement")?, folder: TempDir::new().unwrap() };
        let flags = ["-m32", "-O2", "-msse2", "-mfpmath=sse", "-mstackrealign", "-ldl", "-lm"];
        compile(&probe.references.join("pmove_probe.c"), &probe.folder.path().join("probe"), &flags);
        Some(probe)
    }

    fn command(&self, job: &str, library: &Path, profile: &str) -> Command {
        let mut command = Command::new(self.folder.path().join("probe"));
        command.current_dir(&self.references).arg(job).arg(library).arg(profile);
        command
    }
}

/// The rows of those runs in which every command lasts 10 ms.
fn ten_millisecond_runs(trace: &str) -> Vec<&str> {
    let column = |row: &str, index| row.split('\t').nth(index).unwrap().to_owned();
    let rows: Vec<_> = trace.lines().skip(1).collect();
    let runs = rows.chunk_by(|one, next| column(one, 0) == column(next, 0));
    runs.filter(|run| run.iter().all(|row| column(row, 1) == "10")).flatten().copied().collect()
}

#[test]
fn both_libraries_move_like_half_life_and_counter_strike() {
    let Some(libraries) = packed_libraries(".so") else { return };
    let Some(probe) = Probe::build() else { return };
    for library in &libraries {
        for profile in ["hl", "cs"] {
            succeeds(probe.command("check", library, profile).arg(format!("{profile}.tsv")));
        }
        let crossed = probe.command("check", library, "hl").arg("cs.tsv").output().unwrap();
        assert_eq!(crossed.status.code(), Some(1), "the probe must tell the two games apart");
    }
}

#[test]
fn our_movement_is_the_same_on_both_sides_and_equals_counter_strike_at_ten_milliseconds() {
    let Some([server, client]) = packed_libraries(".so") else { return };
    let Some(probe) = Probe::build() else { return };
    for seed in ["1", "5", "77"] {
        let record = |library, profile| succeeds(probe.command("record", library, profile).arg(seed));
        let ours = record(&server, "mt");
        assert!(ours == record(&client, "mt"), "the two sides differ with seed {seed}");

        let counter_strike = record(&server, "cs");
        let steady = ten_millisecond_runs(&ours);
        assert!(!steady.is_empty());
        assert!(steady == ten_millisecond_runs(&counter_strike), "mt is not cs with seed {seed}");
    }
}
