//! The editor's panels. They only show what the server says, and send it `edit` commands.

mod browser;
mod commands;
mod effects;
mod inspector;
mod markers;
mod paused;
mod sheets;

use browser::{Browser, Subject, Tab};
use game::editing::{CAMERA, EditState, Listed, Sheet};
use game::messages::InitHUD;
use inspector::Inspector;
use markers::Lens;
use sdk::Vec2;
use sdk::client::ui::{Event, Form, Key, Panel, Source, Takes};
use sdk::client::{Client, Incoming, Sight};
use sheets::Sheets;

const LAYOUT: Source =
    Source::new("resource/ui/panel_editor.res", include_str!("../../resource/ui/panel_editor.res"));
/// The parts of the screen that are not the view.
const PLATES: [&str; 4] = ["Toolbar", "Browser", "Inspector", "Status"];

sdk::translations!("resource/editor":
    english = include_str!("../../resource/editor_english.txt"),
    schinese = include_str!("../../resource/editor_schinese.txt"),
);

/// What the next click in the view does.
#[derive(Clone, Default, PartialEq)]
enum Tool {
    #[default]
    Select,
    Add(String),
    Move,
    Copy,
}

#[derive(Default)]
struct Editor {
    sheets: Sheets,
    browser: Browser,
    inspector: Inspector,
    tool: Tool,
    /// The effect that is being inspected.
    effect: Option<String>,
    /// The mouse turns the camera, and there is no arrow.
    is_looking: bool,
    /// A mistake that the server has not heard of.
    complaint: Option<String>,
    /// The entity whose class was last opened in the hierarchy.
    revealed: u16,
}

sdk::panel!(Editor, LAYOUT);

fn title(entity: &Listed) -> &str {
    if entity.name.is_empty() { &entity.class } else { &entity.name }
}

fn is_world(entity: &Listed) -> bool {
    entity.class == "worldspawn"
}

impl Editor {
    fn follow(&mut self, client: &Client, state: EditState) {
        if !state.is_on {
            *self = Self::default();
        } else if state.scene != self.sheets.state.scene && state.scene != 0 {
            let eyes = |_: &Client, sight: &Sight, _| Some(sight.eyes().into());
            client.follow_scene(state.scene, CAMERA, client.time().into(), eyes);
        }
        self.sheets.state = state;
    }

    fn inspected_effect(&self) -> Option<&str> {
        self.effect.as_deref().filter(|_| self.browser.tab == Tab::Effects)
    }

    fn refresh_inspector(&mut self, client: &Client, form: &Form) {
        let is_effect = self.browser.tab == Tab::Effects;
        let effect = self.inspected_effect().and_then(|name| effects::find(client, name));
        let entity = self.sheets.selected().filter(|_| !is_effect);
        let (title, items) = match (&effect, entity) {
            (Some(effect), _) => (effect.name.clone(), inspector::of_effect(effect)),
            (_, Some(entity)) => (
                format!("{} {}", self.sheets.state.selected, entity.class),
                inspector::of_entity(&self.sheets),
            ),
            _ => (form.ui().tr("#Edit_NothingSelected").to_string(), Vec::new()),
        };
        self.inspector.refresh(form, &title, items);
        form.control("Placing")
            .set_visible(!is_effect)
            .set_enabled(entity.is_some_and(|entity| !is_world(entity)));
        form.control("Keeping").set_visible(is_effect).set_enabled(effect.is_some());
        form.control("Help").set_visible(!is_effect);
        form.control("Move").set_checked(self.tool == Tool::Move);
        form.control("Copy").set_checked(self.tool == Tool::Copy);
    }

    fn refresh_status(&self, client: &Client, form: &Form) {
        let (ui, hint) = (form.ui(), form.control("Hint"));
        match &self.tool {
            _ if self.is_looking => hint.set_text(ui.tr("#Edit_HintLooking")),
            _ if self.browser.tab == Tab::Effects && !client.can_run_screen_effects() => {
                hint.set_text(ui.tr("#Edit_NoOpenGL"))
            }
            _ if self.browser.tab == Tab::Effects => hint.set_text(ui.tr("#Edit_HintEffects")),
            Tool::Select => hint.set_text(ui.tr("#Edit_HintSelect")),
            Tool::Add(class) => hint.set_text(ui.tr("#Edit_HintAdd").with(&[class])),
            Tool::Move | Tool::Copy => hint.set_text(ui.tr("#Edit_HintPlace")),
        };
        let fault = self.inspected_effect().and_then(|name| effects::find(client, name)?.fault);
        let answer =
            fault.as_deref().or(self.complaint.as_deref()).unwrap_or(self.sheets.text(Sheet::Answer, 0));
        form.control("Answer").set_text(answer);
        form.control("Save").set_checked(self.sheets.state.is_unsaved);
        form.control("Pause").set_text(ui.tr(if client.is_paused() { "#Edit_Play" } else { "#Edit_Pause" }));
    }
}

impl Panel for Editor {
    fn takes(&self) -> Takes {
        if self.is_looking { Takes::Nothing } else { Takes::Mouse }
    }

    fn may_dismiss(&self) -> bool {
        false
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if client.is_playing_demo() || incoming.read::<InitHUD>().is_some() {
            *self = Self::default();
        } else if let Some(state) = incoming.read() {
            self.follow(client, state);
        } else if let Some(line) = incoming.read() {
            self.sheets.take(line);
        }
    }

    fn think(&mut self, client: &Client) {
        if self.sheets.state.is_on != client.is_open::<Self>() {
            client.toggle::<Self>();
        }
        // One that the game shows only now and then, such as the death filter, must be seen to be tuned.
        self.inspected_effect()
            .filter(|&name| name == crate::view::DEATH_FILTER)
            .inspect(|name| client.show_effect(name, 1.0));
    }

    fn opened(&mut self, _: &Client, _: &Form) {
        self.browser.forget_form();
        self.inspector.forget_form();
    }

    fn refresh(&mut self, client: &Client, form: &Form) {
        let selected = self.sheets.state.selected;
        if let Some(entity) = self.sheets.selected().filter(|_| self.revealed != selected) {
            self.browser.open.insert(entity.class.clone());
            self.revealed = selected;
        }
        let chosen = match (self.browser.tab, &self.tool, &self.effect) {
            (Tab::Add, Tool::Add(class), _) => Subject::Class(class.clone()),
            (Tab::Effects, _, Some(name)) => Subject::Effect(name.clone()),
            _ => Subject::Entity(selected),
        };
        self.browser.refresh(client, form, &self.sheets, &chosen);
        self.refresh_inspector(client, form);
        self.refresh_status(client, form);
    }

    fn key(&mut self, client: &Client, form: &Form, key: Key) -> bool {
        let is_over = |at: Vec2, name: &str| form.control(name).rect().is_some_and(|rect| rect.contains(at));
        let in_view = client.cursor().filter(|&at| !PLATES.iter().any(|name| is_over(at, name)));
        match (key, in_view) {
            (Key::MOUSE2, _) => self.is_looking = !self.is_looking,
            (Key::ESCAPE, _) if self.is_looking || self.tool != Tool::Select => {
                (self.is_looking, self.tool) = (false, Tool::Select)
            }
            (Key::MOUSE1, Some(at)) => {
                self.click_in_view(client, &Lens::new(client, form.ui().screen()), at);
                // The form has it too, and so takes the focus from whatever has it.
                return false;
            }
            _ => return false,
        }
        true
    }

    fn event(&mut self, client: &Client, form: &Form, event: Event) {
        self.complaint = self.handle(client, form, event).err();
    }
}
