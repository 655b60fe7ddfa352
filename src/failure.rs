//! How a command fails: one line on standard error, and an exit status.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::process::ExitCode;

/// Why a command stopped. The text is one line, giving the cause and, where there is one, the remedy.
#[derive(Debug)]
pub enum Failure {
    /// A fault in the input or the run: status 1.
    Fault(String),
    /// Wrong usage: status 2, as for clap's own errors.
    Usage(String),
}

impl Failure {
    /// For `map_err`: "cannot `action` `path`: cause".
    pub fn io(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Fault(format!("cannot {action} {}: {cause}", path.display()))
    }

    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Fault(_) => ExitCode::from(1),
            Self::Usage(_) => ExitCode::from(2),
        }
    }
}

impl Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Fault(text) | Self::Usage(text)) = self;
        formatter.write_str(text)
    }
}

/// What went wrong, if this line of a server's console reports a panic in the game.
pub fn panic_told_by(line: &str) -> Option<&str> {
    line.strip_prefix("error: ").filter(|fault| fault.starts_with("panic in "))
}
