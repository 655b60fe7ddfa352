//! A console, for an engine that leaves it to the menu's library.

use vgui_api::{Event, Form, Key, Source};

use super::{Page, Request, fill};
use crate::game::{Game, layout};

#[derive(Default)]
pub struct Console {
    history: Vec<String>,
    /// How many commands back the arrows have gone.
    recalled: usize,
    /// How many lines are shown, and the last of them.
    shown: (usize, Option<String>),
}

impl Page for Console {
    fn layout(&self) -> Source<'static> {
        layout!("console")
    }

    fn opened(&mut self, _: &mut Game, form: &Form) {
        self.shown = Default::default();
        form.control("Command").focus();
    }

    fn refresh(&mut self, game: &Game, form: &Form) {
        let lines = || game.console.iter().filter(|line| !line.is_empty());
        let latest = (lines().count(), lines().next_back().cloned());
        // Only then, so that the player can scroll back.
        if latest != self.shown {
            fill(form.control("Lines").select(None), lines(), latest.0.checked_sub(1));
            form.control("Lines").select(None);
            self.shown = latest;
        }
    }

    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request> {
        let entry = form.control("Command");
        if matches!(event, Event::Submitted("Command") | Event::Command("Submit")) && !entry.text().is_empty()
        {
            game.add_to_console(&format!("] {}\n", entry.text()));
            game.engine.run(&entry.text());
            self.history.push(entry.text());
            self.recalled = 0;
            entry.set_text("").focus();
        }
        None
    }

    fn claim(&mut self, _: &Game, form: &Form, key: Key) -> bool {
        self.recalled = match key {
            _ if !form.control("Command").has_focus() => return false,
            Key::UP => (self.recalled + 1).min(self.history.len()),
            Key::DOWN => self.recalled.saturating_sub(1),
            _ => return false,
        };
        let command = self.history.get(self.history.len() - self.recalled);
        form.control("Command").set_text(command.map_or("", |it| it));
        true
    }

    fn text_entries(&self) -> &[&str] {
        &["Command"]
    }
}
