//! Failing the test when the game does wrong, unless that is what the test is about.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use host::Host;

use crate::{Player, Scene};

/// How the SDK reports a panic that it has caught.
const PANIC_PREFIX: &str = "error: panic in ";

#[derive(Default)]
pub(crate) struct Faults {
    /// Each text that the test expects, and whether a fault has held it.
    expected: Vec<(String, Cell<bool>)>,
    /// How much of each console has been read: lines of the server's, and bytes of a client's.
    server_lines_read: Cell<usize>,
    client_bytes_read: RefCell<HashMap<Player, usize>>,
}

impl Faults {
    #[track_caller]
    pub fn check(&self, host: &Host, people: &[Player]) {
        let is_panic = |line: &&str| line.starts_with(PANIC_PREFIX);
        let lines = host.console_from(self.server_lines_read.get());
        self.server_lines_read.update(|read| read + lines.len());
        let mut faults: Vec<_> =
            lines.iter().map(String::as_str).filter(is_panic).map(String::from).collect();
        faults.extend(host.errors().iter().map(|error| format!("engine error: {error}")));
        faults.extend(host.misfits().iter().map(|misfit| format!("a value does not fit: {misfit}")));
        for (player, remote) in people.iter().filter_map(|player| Some((player, host.remote(player.0)?))) {
            let record = remote.record();
            let read = self.client_bytes_read.borrow_mut().insert(*player, record.console.len()).unwrap_or(0);
            let errors = record.errors.iter().map(String::as_str);
            faults.extend(
                record.console[read..]
                    .lines()
                    .filter(is_panic)
                    .chain(errors)
                    .map(|it| format!("on a client: {it}")),
            );
        }
        for fault in faults {
            let expecting = self.expected.iter().filter(|(text, _)| fault.contains(text));
            assert!(
                expecting.map(|(_, seen)| seen.set(true)).count() > 0,
                "at {:.2} s, {fault}",
                host.time()
            );
        }
    }
}

impl Drop for Faults {
    fn drop(&mut self) {
        if let Some((text, _)) =
            self.expected.iter().find(|(_, seen)| !seen.get() && !std::thread::panicking())
        {
            panic!("the scene expected a fault that mentions {text:?}, but none came");
        }
    }
}

impl Scene {
    /// Expects an engine error, a value that does not fit or a panic whose message holds `text`.
    ///
    /// The test then fails if the scene ends without one.
    pub fn expect_fault(mut self, text: &str) -> Self {
        self.faults.expected.push((text.into(), Cell::new(false)));
        self
    }
}
