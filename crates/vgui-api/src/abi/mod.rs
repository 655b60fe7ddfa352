//! The table that `vgui_dll` exports, and everything that crosses it. All of it has C's layout.
//!
//! The library has one symbol, `const Table *VguiExt_GetTable(void)`. Functions are cdecl, and take an
//! instance first. Within a [`VERSION`] the table only grows at its end. No memory changes owner.

mod borrowed;
mod host;
mod table;
mod values;

pub use borrowed::{Sink, Span, Str};
pub use host::{Host, Output, Services, Surface};
pub(crate) use table::Connection;
pub use table::{Table, Toolkit};
pub use values::{Address, Arc, EventKind, File, Input, Pen, Property, Setting};

/// Changes whenever an existing function or type does.
pub const VERSION: u32 = 1;
/// The name of the library's one export.
pub const EXPORT: &str = "VguiExt_GetTable";
