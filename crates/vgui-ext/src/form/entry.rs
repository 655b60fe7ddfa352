//! A line of text that the player edits.

use std::ops::Range;

use glam::Vec2;
use vgui_api::abi::{EventKind, Pen};
use vgui_api::{Align, Key, Modifiers, Rect};

use super::{Form, Kind, Stage};
use crate::layout::flag;

const LONGEST: usize = 1024;
const MASK: &str = "•";

/// Places are byte offsets.
#[derive(Default)]
pub struct Caret {
    at: usize,
    /// The selection's other end.
    anchor: usize,
    /// How many pixels of the text are out of view on the left.
    scroll: f32,
}

impl Caret {
    pub fn go_to(&mut self, at: usize, selects: bool) {
        (self.at, self.anchor) = (at, if selects { self.anchor } else { at });
    }

    fn selection(&self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }
}

impl Form {
    pub(super) fn type_text(&mut self, stage: &Stage, typed: &str) -> bool {
        let Some(index) = self.focused().filter(|&it| self.specs[it].kind == Kind::Entry) else {
            return false;
        };
        let is_numeric = flag(&self.specs[index].keys, "NumericInputOnly") == Some(true);
        let is_allowed =
            |it: &char| !it.is_control() && (!is_numeric || it.is_ascii_digit() || "-.".contains(*it));
        let typed: String = typed.chars().filter(is_allowed).collect();
        if !typed.is_empty() {
            self.own_text(stage, index);
            self.replace_selection(index, &typed);
        }
        true
    }

    /// Says whether the entry used the key.
    pub(super) fn edit(&mut self, stage: &Stage, index: usize, key: Key, modifiers: Modifiers) -> bool {
        let (text, caret) = self.own_text(stage, index);
        let before = text.floor_char_boundary(caret.at.saturating_sub(1));
        let (after, selection) = (text.ceil_char_boundary(caret.at + 1), caret.selection());
        let collapses = !selection.is_empty() && !modifiers.shift;
        match key {
            Key::LEFT => caret.go_to(if collapses { selection.start } else { before }, modifiers.shift),
            Key::RIGHT => caret.go_to(if collapses { selection.end } else { after }, modifiers.shift),
            Key::HOME => caret.go_to(0, modifiers.shift),
            Key::END => caret.go_to(text.len(), modifiers.shift),
            Key::BACKSPACE | Key::DELETE => {
                if selection.is_empty() {
                    caret.go_to(if key == Key::DELETE { after } else { before }, true);
                }
                self.replace_selection(index, "");
            }
            Key::ENTER => self.raise(EventKind::Submitted, index),
            _ if modifiers.control && key == Key::of('a') => (caret.anchor, caret.at) = (0, text.len()),
            // Its letter comes by itself, and must not be taken for a hot key.
            _ => return key.character(false).is_some(),
        }
        true
    }

    pub(super) fn point_caret(&mut self, stage: &mut Stage, index: usize, x: f32, selects: bool) {
        self.own_text(stage, index);
        let (control, text) =
            (&self.controls[index], self.controls[index].text.as_deref().unwrap_or_default());
        let mut left = x - control.rect.x - stage.padding() + control.caret.scroll;
        let is_past = |&(at, character): &(usize, char)| {
            let width = self.shown_width(stage, index, &text[at..at + character.len_utf8()]);
            left -= width;
            left < -width / 2.0
        };
        let at = text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at);
        self.controls[index].caret.go_to(at, selects);
    }

    pub(super) fn draw_entry(&mut self, stage: &mut Stage, pen: &Pen, index: usize) {
        self.own_text(stage, index);
        let (control, style) = (&self.controls[index], self.style(stage, index, "TextEntry.TextColor"));
        let (text, inside) =
            (control.text.as_deref().unwrap_or_default(), control.rect.inset(stage.padding(), 0.0));
        let (selection, thickness) = (control.caret.selection(), stage.screen.px(1.0));
        let [caret, from, to, whole] = [control.caret.at, selection.start, selection.end, text.len()]
            .map(|end| self.shown_width(stage, index, &text[..end]));
        let room = inside.width - thickness;
        let scroll = control.caret.scroll.min(caret).min(whole - room).max(caret - room).max(0.0);
        let line = inside.place(Vec2::new(0.0, style.font.height()), Align::Left).rounded();
        let span = |from: f32, width| Rect { x: inside.x - scroll + from, width, ..line };
        let (pen, has_focus) = (&pen.clipped(inside), self.focused() == Some(index));
        if has_focus {
            stage.fill(pen, span(from, to - from), "TextEntry.SelectedBgColor");
        }
        let style = vgui_api::TextStyle { align: Align::TopLeft, wraps: false, ..style };
        if self.is_masked(index) {
            let width = stage.painter.width(style.font, MASK);
            for nth in 0..text.chars().count() {
                stage.painter.text(Some(pen), span(nth as f32 * width, 0.0), style, MASK);
            }
        } else {
            stage.painter.text(Some(pen), span(0.0, 0.0), style, text);
        }
        if has_focus && stage.screen.seconds.fract() < 0.6 {
            stage.painter.fill(pen, span(caret, thickness), style.color);
        }
        self.controls[index].caret.scroll = scroll;
    }

    fn is_masked(&self, index: usize) -> bool {
        flag(&self.specs[index].keys, "textHidden") == Some(true)
    }

    fn shown_width(&self, stage: &mut Stage, index: usize, text: &str) -> f32 {
        let font = stage.style(&self.specs[index].keys).font;
        match self.is_masked(index) {
            true => stage.painter.width(font, MASK) * text.chars().count() as f32,
            false => stage.painter.width(font, text),
        }
    }

    /// An entry begins with a copy of the layout's text.
    fn own_text(&mut self, stage: &Stage, index: usize) -> (&mut String, &mut Caret) {
        if self.controls[index].text.is_none() {
            let text = self.caption(&stage.phrases, index).to_owned();
            self.controls[index].caret.go_to(text.len(), false);
            self.controls[index].text = Some(text);
        }
        let control = &mut self.controls[index];
        (control.text.get_or_insert_default(), &mut control.caret)
    }

    fn replace_selection(&mut self, index: usize, with: &str) {
        let (keys, control) = (&self.specs[index].keys, &mut self.controls[index]);
        let (text, selection) = (control.text.get_or_insert_default(), control.caret.selection());
        let limit = keys.number("maxchars").filter(|&it| it > 0.0).map_or(LONGEST, |it| it as usize);
        let room = limit.saturating_sub(text.chars().count() - text[selection.clone()].chars().count());
        let with = &with[..with.char_indices().nth(room).map_or(with.len(), |(at, _)| at)];
        if flag(keys, "editable") != Some(false) && !(with.is_empty() && selection.is_empty()) {
            text.replace_range(selection.clone(), with);
            control.caret.go_to(selection.start + with.len(), false);
            self.raise(EventKind::Changed, index);
        }
    }
}
