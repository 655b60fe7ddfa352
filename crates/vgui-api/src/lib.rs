//! The C interface of `vgui_dll`, and the safe types that its users call it through.
//!
//! It holds none of the toolkit, so a library that uses it stays small. `docs/ui.md` is the manual.
#![warn(missing_docs)]

pub mod abi;
mod canvas;
mod element;
mod form;
mod geometry;
mod glyph;
mod key;
mod load;
mod phrase;
mod snapshot;
mod style;
mod ui;

pub use abi::{Host, Output};
pub use canvas::Canvas;
pub use element::Element;
pub use form::{Control, Event, Form};
pub use geometry::{Align, Rect, Vertex};
pub use glyph::GlyphBox;
pub use key::{Key, Modifiers};
pub use load::LoadError;
pub use phrase::Phrase;
pub use snapshot::{DrawnText, Picture};
pub use style::{Color, Font, Image, TextStyle};
pub use ui::{Source, Ui};
