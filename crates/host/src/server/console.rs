//! What the server writes down: the console, the log, warnings and the game's errors.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use engine_abi::{at_aiconsole, at_error, at_logged, at_notice, at_warning};

use super::Engine;
use crate::EngineError;
use crate::side::Side;

/// A game that repeats a fault with different words must not use up memory.
const MAX_REMEMBERED: usize = 1000;

/// Text that arrives in pieces and is read by the line.
#[derive(Default)]
pub(crate) struct Lines {
    pub complete: RefCell<Vec<String>>,
    unfinished: RefCell<String>,
}

impl Lines {
    pub fn push(&self, text: &str) {
        let mut unfinished = self.unfinished.borrow_mut();
        for piece in text.split_inclusive('\n') {
            unfinished.push_str(piece.trim_end_matches('\n'));
            if piece.ends_with('\n') {
                self.complete.borrow_mut().push(std::mem::take(&mut unfinished));
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Console {
    pub text: Lines,
    pub log: Lines,
    pub errors: RefCell<Vec<EngineError>>,
    pub warnings: RefCell<Vec<String>>,
    /// Precached files that are not in the mod folder.
    pub missing_files: RefCell<BTreeSet<String>>,
    stopped: Cell<bool>,
}

impl Engine {
    /// Stops the server. The call that is running still returns, and must do no harm.
    pub fn fatal(&self, call: &'static str, cause: impl Into<String>) {
        self.record(EngineError { call, cause: cause.into(), fatal: true });
        self.console.stopped.set(true);
    }

    /// Records a misuse that GoldSrc survives, but that loses what the game meant to do.
    pub fn fault(&self, call: &'static str, cause: impl Into<String>) {
        self.record(EngineError { call, cause: cause.into(), fatal: false });
    }

    pub fn unsupported(&self, call: &'static str) {
        self.fault(call, "this host does not support the call");
    }

    fn record(&self, error: EngineError) {
        let mut errors = self.console.errors.borrow_mut();
        // Whatever follows a fatal error is only its echo.
        if !self.is_stopped() && (error.fatal || errors.len() < MAX_REMEMBERED) && !errors.contains(&error) {
            self.print(&format!("engine error: {error}\n"));
            errors.push(error);
        }
    }

    pub fn warn(&self, warning: String) {
        let mut warnings = self.console.warnings.borrow_mut();
        if warnings.len() < MAX_REMEMBERED && !warnings.contains(&warning) {
            self.print(&format!("warning: {warning}\n"));
            warnings.push(warning);
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.console.stopped.get()
    }

    /// Stamped with the host's clock, from the start of 2000, so that a log is the same on every run.
    pub fn log(&self, text: &str) {
        let now = (self.clock.get() + 1e-6) as u64;
        let (day, hour, minute, second) = (1 + now / 86400 % 31, now / 3600 % 24, now / 60 % 60, now % 60);
        self.console.log.push(&format!("L 01/{day:02}/2000 - {hour:02}:{minute:02}:{second:02}: {text}"));
    }

    #[allow(non_upper_case_globals)]
    pub fn alert(&self, level: i32, text: &str) {
        match level {
            at_logged if self.config.max_clients > 1 => self.log(text),
            at_logged => {}
            at_aiconsole if self.settings.developer.value() < 2.0 => {}
            at_notice => self.print_for_developer(&format!("NOTE:  {text}")),
            at_warning => self.print_for_developer(&format!("WARNING:  {text}")),
            at_error => self.print_for_developer(&format!("ERROR:  {text}")),
            _ => self.print_for_developer(text),
        }
    }
}
