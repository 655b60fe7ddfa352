//! The toolkit in `vgui_dll`: Unicode text, widgets, and VGUI2's layouts, schemes and translations.
//!
//! It is used through `vgui-api`, whether it is loaded or linked. `docs/ui.md` is the manual.
#![warn(missing_docs)]

mod backend;
pub mod check;
mod files;
mod form;
mod layout;
mod paint;
mod phrases;
mod scheme;
mod screen;
mod toolkit;

use vgui_api::abi::Table;

/// The credit and licence of the embedded font, which must go wherever the library does.
pub const FONT_LICENCE: &str = include_str!("../ROBOTO-LICENCE.txt");

/// The table that the library exports, for a program that links the toolkit instead.
pub static TABLE: Table = Table::of::<toolkit::Instance>();

#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn VguiExt_GetTable() -> *const Table {
    &TABLE
}
