//! Drawing with the engine's own rectangles and font.

pub mod ace;
pub mod canvas;
pub mod digits;
pub mod panel;
