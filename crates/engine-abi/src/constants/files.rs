//! The arguments of the file calls.

/// Asks `COM_LoadFile` for memory that `COM_FreeFile` releases. The engine has no name for it.
pub const LOAD_TO_HEAP: i32 = 5;
