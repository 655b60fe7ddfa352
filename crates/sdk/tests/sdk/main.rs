//! The parts of the SDK that need no engine.

#[cfg(target_arch = "x86_64")]
mod misuse;
mod poses;
