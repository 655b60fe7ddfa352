//! The ways to find a function in a module. Each gives one address or none: an ambiguous match is no match.

mod pattern;
mod strings;
mod symbols;

use std::collections::BTreeSet;

pub use pattern::Pattern;

use crate::Module;

/// Why a function was not found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Miss {
    #[error("not found")]
    Absent,
    #[error("ambiguous, with {0} matches")]
    Ambiguous(usize),
    #[error("used where no function's start can be told")]
    Unplaced,
    #[error("for another build")]
    OtherBuild,
    #[error("not looked for, because the module's file cannot be read")]
    NoFile,
}

fn only(found: impl IntoIterator<Item = usize>) -> Result<usize, Miss> {
    match Vec::from_iter(BTreeSet::from_iter(found))[..] {
        [] => Err(Miss::Absent),
        [address] => Ok(address),
        ref several => Err(Miss::Ambiguous(several.len())),
    }
}

impl Module {
    /// The address `offset` bytes in, if the module's file has this SHA-256.
    pub fn find_offset(&self, offset: usize, hash: &str) -> Result<usize, Miss> {
        if !self.hash().ok_or(Miss::NoFile)?.eq_ignore_ascii_case(hash) {
            return Err(Miss::OtherBuild);
        }
        only(self.base().checked_add(offset).filter(|&address| self.holds(address)))
    }
}
