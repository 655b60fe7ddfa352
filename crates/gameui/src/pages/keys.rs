//! Binding keys.

use vgui_api::{Event, Form, Key, Rect, Source};

use super::{Page, Request, remark};
use crate::game::{Game, layout};

const DEFAULTS: &str = "defaults.cfg";
/// Engines keep these for the menu and the console, whatever they are bound to.
const RESERVED: [Key; 3] = [Key::ESCAPE, Key::of('`'), Key::of('~')];
/// Xash3D binds these by itself, and they would crowd the list.
const GAMEPAD: std::ops::Range<i32> = 203..Key::WHEEL_DOWN.0;

fn all_keys() -> impl Iterator<Item = Key> {
    (1..256).map(Key).filter(|key| !RESERVED.contains(key) && !GAMEPAD.contains(&key.0))
}

fn shown(game: &Game, key: Key) -> String {
    let name = game.engine.key_name(key).to_uppercase();
    game.named("Button", &name)
}

fn unbind(game: &Game, command: &str) {
    for key in all_keys().filter(|&key| game.engine.binding(key).eq_ignore_ascii_case(command)) {
        game.engine.bind(key, "");
    }
}

/// Running the file would reset the player's other settings too.
fn restore_defaults(game: &Game) -> Option<()> {
    let file = game.engine.read(DEFAULTS)?;
    game.table.keys.iter().for_each(|command| unbind(game, command));
    for line in formats::text::decode(&file).split(['\r', '\n']) {
        let words = line.split("//").next().unwrap_or_default().replace('"', " ");
        let words: Vec<_> = words.split_whitespace().collect();
        let [verb, name, command @ ..] = words.as_slice() else { continue };
        let command = game.table.keys.iter().find(|it| it.eq_ignore_ascii_case(&command.join(" ")));
        let key = all_keys().find(|&key| game.engine.key_name(key).eq_ignore_ascii_case(name));
        if let Some((key, command)) = key.zip(command).filter(|_| verb.eq_ignore_ascii_case("bind")) {
            game.engine.bind(key, command);
        }
    }
    Some(())
}

#[derive(Default)]
pub struct Keys {
    chosen: usize,
    is_listening: bool,
    /// What came of the last change, and whether that is a problem.
    outcome: Option<(String, bool)>,
}

impl Page for Keys {
    fn layout(&self) -> Source<'static> {
        layout!("keys")
    }

    fn opened(&mut self, _: &mut Game, _: &Form) {
        (self.is_listening, self.outcome) = (false, None);
    }

    fn refresh(&mut self, game: &Game, form: &Form) {
        let (ui, list) = (&game.ui, form.control("List"));
        let bindings: Vec<_> = all_keys().map(|key| (key, game.engine.binding(key))).collect();
        for (row, command) in game.table.keys.iter().enumerate() {
            let keys = bindings.iter().filter(|(_, bound)| bound.eq_ignore_ascii_case(command));
            let keys = keys.map(|&(key, _)| shown(game, key)).collect::<Vec<_>>().join(", ");
            let is_asked = self.is_listening && row == self.chosen;
            let color = match keys.is_empty() {
                _ if is_asked => "Label.TextBrightColor",
                true => "MenuUnfit",
                false => "FgColor",
            };
            let keys = if is_asked { ui.tr("#Keys_Press").to_string() } else { keys };
            list.set_row(row, &[&game.named("Key", command), &keys]).set_row_color(row, ui.color(color));
        }
        list.select(Some(self.chosen));
        form.control("Buttons").set_visible(!self.is_listening);
        form.control("Cancel").set_visible(self.is_listening);
        match &self.outcome {
            Some((outcome, is_problem)) => remark(form, outcome, *is_problem),
            None => {
                remark(form, ui.tr(if self.is_listening { "#Keys_Listening" } else { "#Keys_Hint" }), false)
            }
        }
    }

    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request> {
        (self.is_listening, self.outcome) = (false, None);
        match event {
            Event::Changed("List") => self.chosen = form.control("List").selected()?,
            Event::Command("Change") | Event::Submitted("List") => self.is_listening = true,
            Event::Command("Clear") => unbind(game, game.table.keys.get(self.chosen)?),
            Event::Command("Defaults") if restore_defaults(game).is_none() => {
                self.outcome = Some((game.ui.tr("#Keys_NoDefaults").with(&[&DEFAULTS]).to_string(), true))
            }
            _ => {}
        }
        None
    }

    fn claim(&mut self, game: &Game, form: &Form, key: Key) -> bool {
        let Some(command) = game.table.keys.get(self.chosen).filter(|_| self.is_listening) else {
            return false;
        };
        let is_on = |place: Option<Rect>| place.is_some_and(|it| it.contains(game.cursor));
        // Anywhere but on the row that asks, a click is meant for what is under it.
        if key == Key::MOUSE1 && !is_on(form.control("List").row_rect(self.chosen)) {
            // Cancel must still be there when the button comes up.
            self.is_listening = is_on(form.control("Cancel").rect());
            return false;
        }
        self.is_listening = false;
        if all_keys().any(|it| it == key) {
            let before = game.engine.binding(key);
            unbind(game, command);
            game.engine.bind(key, command);
            self.outcome = (!before.is_empty() && !before.eq_ignore_ascii_case(command)).then(|| {
                let (key, lost) = (shown(game, key), game.named("Key", &before));
                (game.ui.tr("#Keys_Taken").with(&[&key, &lost]).to_string(), false)
            });
        } else if key != Key::ESCAPE {
            self.outcome = Some((game.ui.tr("#Keys_Reserved").to_string(), true));
        }
        true
    }

    fn closed(&mut self, game: &Game, _: &Form) {
        game.engine.save_settings();
    }
}
