//! The plain arguments of the table's functions.
#![allow(missing_docs)]

use glam::Vec2;

use super::Str;
use crate::{Color, Key, Modifiers, Rect};

/// A file of the game, and the text that stands in for it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct File<'a> {
    pub path: Str<'a>,
    pub built_in: Str<'a>,
}

/// What applies to anything drawn.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pen {
    pub clip: Rect,
    pub opacity: f32,
    pub adds: bool,
}

impl Pen {
    pub fn within(clip: Rect) -> Self {
        Self { clip, opacity: 1.0, adds: false }
    }

    pub fn clipped(self, to: Rect) -> Self {
        Self { clip: self.clip.intersection(to), ..self }
    }
}

/// A part of a ring.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Arc {
    pub centre: Vec2,
    /// The inner and the outer.
    pub radii: [f32; 2],
    /// Where it begins and ends, clockwise from the top.
    pub degrees: [f32; 2],
    pub color: Color,
}

/// A key of a block of a layout. With layout 0, `key` is a name in the scheme.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Setting<'a> {
    pub layout: u32,
    pub block: Str<'a>,
    pub key: Str<'a>,
}

/// A property of a form's control. An empty name means the form's frame.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Address<'a> {
    pub form: u32,
    pub control: Str<'a>,
    pub property: Property,
    pub row: u32,
    pub column: u32,
}

/// `Text`, `Image` and `Cell` are texts. The rest are numbers: a colour's is its bytes, red lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Property {
    Text,
    Image,
    Cell,
    Visible,
    Enabled,
    Focused,
    Value,
    Minimum,
    Maximum,
    Color,
    Rows,
    RowColor,
    /// A row, or -1.
    Selected,
}

/// Something that the player does to a form.
#[derive(Clone, Copy)]
#[repr(C, u32)]
pub enum Input<'a> {
    Point(Vec2),
    Press(Key, Modifiers),
    Release(Key),
    Type(Str<'a>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum EventKind {
    #[default]
    None,
    Command,
    Changed,
    Submitted,
    Dismissed,
}
