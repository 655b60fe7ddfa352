//! Keys and the mouse, on their way to panels.
//!
//! The engine keeps the real cursor captured, so the arrow is ours, and is moved by the mouse's raw counts.

use glam::Vec2;
use vgui_api::Modifiers;

use super::registry::Slot;
use super::{Event, Form, Key, Part, Takes};
use crate::client::Client;

const CONSOLE_KEY: Key = Key::of('`');
const FOCUS_KEYS: [Key; 3] = [Key::TAB, Key::UP, Key::DOWN];

impl Client {
    /// Says whether the key was used, and must not reach its binding.
    pub(crate) fn key_to_parts(&self, key: Key, is_down: bool) -> bool {
        self.settle_panels();
        let is_used = if is_down { self.press(key) } else { self.release(key) };
        // Xash3D tells of a release only if the press was used.
        let (is_held, Modifiers { shift, control }) = (is_down && is_used, self.interface.modifiers.get());
        self.interface.modifiers.set(Modifiers {
            shift: if key == Key::SHIFT { is_held } else { shift },
            control: if key == Key::CONTROL { is_held } else { control },
        });
        self.settle_panels();
        is_used
    }

    /// Says whether there is an arrow to move.
    pub(crate) fn move_cursor(&self, counts: Vec2) -> bool {
        let Some((at, ui)) = self.cursor().and_then(|at| Some((at, self.ui()?))) else { return false };
        if counts != Vec2::ZERO {
            self.interface.cursor.set(Some((at + counts).min(ui.screen().size() - 1.0).max(Vec2::ZERO)));
            self.point();
        }
        true
    }

    pub(super) fn settle_cursor(&self) {
        let is_wanted = self.interface.stack(true).any(|(slot, _)| slot.takes(self) != Takes::Nothing);
        let at = is_wanted.then(|| self.cursor().or_else(|| Some(self.ui()?.screen().centre()))).flatten();
        self.interface.cursor.set(at);
        self.point();
    }

    /// Only the top panel at the arrow has it over itself.
    fn point(&self) {
        let Some(mut at) = self.cursor() else { return };
        for (slot, form) in self.interface.stack(true) {
            let takes = slot.takes(self);
            if takes != Takes::Nothing && (form.point(at) || takes == Takes::Everything) {
                at = Vec2::NEG_ONE;
            }
            self.deliver_events(slot, &form);
        }
    }

    fn press(&self, key: Key) -> bool {
        // With MT the console has F12 instead.
        if key == CONSOLE_KEY && self.mt().is_none() {
            return false;
        }
        for (slot, form) in self.interface.stack(true) {
            let takes = slot.takes(self);
            if slot.call_panel(self, "key", |panel| panel.key(self, &form, key)) == Some(true) {
                return true;
            } else if takes == Takes::Nothing {
                continue;
            } else if key == Key::ESCAPE && slot.call_panel(self, "key", |it| it.may_dismiss()) != Some(true)
            {
                return false;
            }
            // Until a control is clicked, these are a walking player's scoreboard and steps.
            if takes == Takes::Mouse && FOCUS_KEYS.contains(&key) && !form.frame().has_focus() {
                continue;
            }
            let modifiers = self.interface.modifiers.get();
            let typed = key.character(modifiers.shift).filter(|_| !modifiers.control);
            let is_used = match typed {
                Some(typed) => form.type_text(typed.encode_utf8(&mut [0; 4])),
                None => [Key::SHIFT, Key::CONTROL].contains(&key) && form.type_text(""),
            };
            let is_used = is_used || form.press(key, modifiers);
            self.deliver_events(slot, &form);
            if is_used || takes == Takes::Everything {
                return is_used || !(Key::F1.0..=Key::F12.0).contains(&key.0);
            }
        }
        let wants_key = |part: &mut Part| match part {
            Part::Element(element) => element.key(self, key),
            Part::Panel(_) => false,
        };
        self.interface.slots().iter().rev().any(|slot| slot.call(self, "key", wants_key) == Some(true))
            || key.is_mouse() && self.cursor().is_some()
    }

    /// A release always goes on to the engine, or a button held when a panel opened would stay down.
    fn release(&self, key: Key) -> bool {
        for (slot, form) in self.interface.stack(true) {
            form.release(key);
            self.deliver_events(slot, &form);
        }
        false
    }

    fn deliver_events(&self, slot: &Slot, form: &Form) {
        form.take_events(|event| {
            slot.call_panel(self, "event", |panel| {
                if event == Event::Dismissed && panel.may_dismiss() {
                    slot.wanted.set(None);
                }
                panel.event(self, form, event);
            });
        });
    }
}
