//! The mouse and the keys, on their way to the forms.

use glam::Vec2;
use vgui_api::{Key, Modifiers};

use super::Screen;

/// The command that opens the menu. The key that is bound to it closes the menu too.
const MENU_COMMAND: &str = "escape";
/// What Ctrl+A and Ctrl+V type.
const SELECT_ALL: char = '\u{1}';
const PASTE: char = '\u{16}';

impl Screen {
    pub(super) fn point(&mut self, at: Vec2) {
        self.game.cursor = at;
        // Only the top form at the cursor has it over itself.
        let mut at = at;
        for form in self.forms() {
            if form.point(at) {
                at = Vec2::NEG_ONE;
            }
        }
        self.take_events();
    }

    pub(super) fn press(&mut self, key: Key) {
        let is_wheel = [Key::WHEEL_UP, Key::WHEEL_DOWN].contains(&key);
        let is_repeat = !is_wheel && self.held.replace(key) == Some(key);
        self.set_modifier(key, true);
        if !self.is_open || is_repeat && (key.is_mouse() || [Key::ENTER, Key::ESCAPE].contains(&key)) {
            return;
        }
        if self.modal().is_none() && self.pages.claim(&self.game, key) {
            return;
        }
        if key.is_mouse() {
            // A form that has just opened does not yet know where the cursor is.
            self.point(self.game.cursor);
        }
        let forms = self.forms();
        let mut takers = forms.iter().take(if key.is_mouse() { forms.len() } else { 1 });
        let is_used = takers.any(|form| form.press(key, self.modifiers));
        // A form takes every mouse button that is pressed over it, and acts only on the first.
        let is_spare = !is_used || key.is_mouse() && key != Key::MOUSE1;
        if is_spare && !self.status().uses_escape && self.game.engine.binding(key) == MENU_COMMAND {
            self.resume();
        }
        self.take_events();
    }

    pub(super) fn release(&mut self, key: Key) {
        self.held.take_if(|held| *held == key);
        self.set_modifier(key, false);
        self.forms().iter().for_each(|form| form.release(key));
        self.take_events();
    }

    pub(super) fn type_character(&mut self, character: char) {
        if let Some(form) = self.forms().first() {
            match character {
                SELECT_ALL => form.press(Key::of('a'), Modifiers { control: true, shift: false }),
                PASTE => form.type_text(self.game.engine.clipboard().trim()),
                _ => form.type_text(character.encode_utf8(&mut [0; 4])),
            };
        }
        self.take_events();
    }

    fn set_modifier(&mut self, key: Key, is_down: bool) {
        match key {
            Key::SHIFT => self.modifiers.shift = is_down,
            Key::CONTROL => self.modifiers.control = is_down,
            _ => {}
        }
    }
}
