//! MT: engine detours and the features built on them.
