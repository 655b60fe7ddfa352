//! The parts of the SDK that need no engine.

mod poses;
