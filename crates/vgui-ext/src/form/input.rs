//! The mouse, the keys and the focus.

use vgui_api::abi::{EventKind, Input};
use vgui_api::{Key, Modifiers};

use super::{Form, Kind, Stage};
use crate::layout::flag;

impl Form {
    /// Says whether the form used it.
    pub fn input(&mut self, stage: &mut Stage, input: Input) -> bool {
        if !self.is_visible(0) {
            return false;
        }
        match input {
            Input::Point(at) => {
                self.cursor = Some(at);
                self.drag(stage, false);
                self.is_under_cursor()
            }
            Input::Press(key, _) if key.is_mouse() => {
                let is_ours = self.is_under_cursor();
                self.press_mouse(stage, key);
                is_ours
            }
            Input::Press(Key::KEYPAD_ENTER, modifiers) => self.press_key(stage, Key::ENTER, modifiers),
            Input::Press(key, modifiers) => self.press_key(stage, key, modifiers),
            Input::Release(Key::MOUSE1) => {
                let released = self.held.take().filter(|&held| self.hovered() == Some(held));
                released.is_some_and(|index| self.activate(index))
            }
            Input::Release(_) => false,
            Input::Type(text) => self.type_text(stage, &text),
        }
    }

    /// A form with no frame is only where its controls are.
    fn is_under_cursor(&self) -> bool {
        let first = usize::from(self.specs[0].kind != Kind::Frame);
        let is_hit = |index: usize| self.is_over(self.controls[index].clip) && self.is_visible(index);
        self.dropped().is_some() || (first..self.specs.len()).any(is_hit)
    }

    fn press_mouse(&mut self, stage: &mut Stage, key: Key) {
        let hovered = self.hovered();
        match (key, hovered) {
            (Key::WHEEL_UP, Some(index)) => self.scroll(stage, index, -1),
            (Key::WHEEL_DOWN, Some(index)) => self.scroll(stage, index, 1),
            (Key::MOUSE1, _) => {
                (self.focus, self.held, self.shows_focus) = (hovered, hovered, false);
                self.drag(stage, true);
                let cross = self.title_bar(stage).and_then(|(_, cross)| cross);
                if hovered.is_none() && cross.is_some_and(|cross| self.is_over(cross)) {
                    self.raise(EventKind::Dismissed, 0);
                }
            }
            _ => {}
        }
    }

    /// Has the held control follow the cursor.
    fn drag(&mut self, stage: &mut Stage, begins: bool) {
        let Some((index, cursor)) = self.held.filter(|&it| self.takes_input(it)).zip(self.cursor) else {
            return;
        };
        match self.specs[index].kind {
            Kind::Slider => {
                let (track, [least, most]) = (self.track(stage, index), self.range(index));
                self.slide(index, least + (most - least) * (cursor.x - track.x) / track.width.max(1.0));
            }
            Kind::Entry => self.point_caret(stage, index, cursor.x, !begins),
            Kind::Combo if begins && self.dropped().is_none() => self.drop_down(stage, index),
            Kind::Combo | Kind::List => self.drag_rows(stage, index, cursor, begins),
            _ => {}
        }
    }

    fn step(&self, index: usize) -> f32 {
        let [least, most] = self.range(index);
        let usual = if most - least >= 10.0 { 1.0 } else { 0.01 };
        self.specs[index].keys.number("step").filter(|&step| step > 0.0).unwrap_or(usual)
    }

    fn slide(&mut self, index: usize, to: f32) {
        let (step, least) = (self.step(index), self.range(index)[0]);
        if self.set_value(index, least + ((to - least) / step).round() * step) {
            self.raise(EventKind::Changed, index);
        }
    }

    /// Presses a button of any kind, and says whether it is one.
    fn activate(&mut self, index: usize) -> bool {
        let kind = self.specs[index].kind;
        let turns_on = kind == Kind::Radio || self.value(index) == 0.0;
        if kind == Kind::Button {
            self.raise(EventKind::Command, index);
        } else if kind.is_button() && self.set_value(index, turns_on.into()) {
            self.raise(EventKind::Changed, index);
        }
        kind.is_button()
    }

    fn press_key(&mut self, stage: &mut Stage, key: Key, modifiers: Modifiers) -> bool {
        if self.focused().is_some_and(|index| self.key_in_control(stage, index, key, modifiers)) {
            return true;
        }
        let button = |wanted: &dyn Fn(&formats::keyvalues::Entry) -> bool| {
            (0..self.specs.len()).find(|&index| self.takes_input(index) && wanted(&self.specs[index].keys))
        };
        let pressed = match key {
            Key::TAB => return self.move_focus(modifiers.shift),
            Key::UP | Key::DOWN => return self.move_focus(key == Key::UP),
            Key::ESCAPE => {
                self.raise(EventKind::Dismissed, 0);
                return true;
            }
            Key::ENTER => button(&|keys| flag(keys, "Default") == Some(true)),
            _ => {
                button(&|keys| keys.text("hotkey").and_then(|it| it.chars().next()).map(Key::of) == Some(key))
            }
        };
        pressed.is_some_and(|index| self.activate(index))
    }

    fn key_in_control(&mut self, stage: &mut Stage, index: usize, key: Key, modifiers: Modifiers) -> bool {
        let (value, step, [least, most]) = (self.value(index), self.step(index), self.range(index));
        match (self.specs[index].kind, key) {
            (Kind::Entry, _) => return self.edit(stage, index, key, modifiers),
            (Kind::Combo | Kind::List, _) => return self.key_in_rows(stage, index, key),
            (Kind::Slider, Key::LEFT) => self.slide(index, value - step),
            (Kind::Slider, Key::RIGHT) => self.slide(index, value + step),
            (Kind::Slider, Key::HOME) => self.slide(index, least),
            (Kind::Slider, Key::END) => self.slide(index, most),
            (Kind::Button, Key::ENTER) | (_, Key::SPACE) => return self.activate(index),
            _ => return false,
        }
        true
    }

    /// Goes round by `tabPosition`, and then through the controls that have none, in the layout's order.
    fn move_focus(&mut self, backwards: bool) -> bool {
        let rank = |index: usize| {
            let position = self.specs[index].keys.number("tabPosition").filter(|&it| it >= 1.0);
            let rank = (position.map_or(i64::MAX, |it| it as i64), index as i64);
            if backwards { (-rank.0, -rank.1) } else { rank }
        };
        let has_passed = |index| self.focused().is_some_and(|focused| rank(index) <= rank(focused));
        let stops = (0..self.specs.len()).filter(|&index| self.takes_input(index));
        self.focus = stops.min_by_key(|&index| (has_passed(index), rank(index)));
        (self.shows_focus, self.dropped) = (true, None);
        self.focus.is_some()
    }
}
