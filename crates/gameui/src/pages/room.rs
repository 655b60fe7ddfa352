//! Creating a room.

use std::collections::{BTreeMap, BTreeSet};

use vgui_api::{Event, Form, Source};

use super::{Page, Request, fill, remark};
use crate::game::{Game, layout};
use crate::maps::{self, Problem};
use crate::pictures;
use crate::table::{MOST_SETTINGS, Mode};

/// The image of the chosen map.
pub const PICTURE: &str = "mainmenu/map";
const MOST_SLOTS: usize = 32;
/// Slots left for people beside the bots, where the engine's limit allows.
const FREE_SLOTS: usize = 8;
const SETTING_ROWS: [&str; MOST_SETTINGS] = ["Setting1", "Setting2", "Setting3"];

pub struct Room {
    maps: Vec<String>,
    map: Option<String>,
    classes: Result<BTreeSet<String>, Problem>,
    has_picture: bool,
    mode: usize,
    bots: usize,
    /// What the player has chosen, by cvar.
    values: BTreeMap<String, String>,
}

impl Default for Room {
    fn default() -> Self {
        let (maps, values, classes) = (Vec::new(), BTreeMap::new(), Err(Problem::Missing));
        Self { maps, map: None, classes, has_picture: false, mode: 0, bots: 9, values }
    }
}

impl Room {
    fn choose_map(&mut self, game: &Game, row: usize) {
        self.map = self.maps.get(row).cloned();
        self.inspect(game);
        self.has_picture = self.map.as_ref().is_some_and(|map| pictures::paint_map(game, PICTURE, map));
    }

    fn inspect(&mut self, game: &Game) {
        let inspect = |map: &String| maps::inspect(&*game.engine, map, self.slots(game));
        self.classes = self.map.as_ref().map_or(Err(Problem::Missing), inspect);
    }

    fn slots(&self, game: &Game) -> usize {
        let bots = if game.table.room.bot_quota.is_some() { self.bots } else { FREE_SLOTS - 1 };
        (bots + 1 + FREE_SLOTS).min(MOST_SLOTS)
    }

    fn mode<'a>(&self, game: &'a Game) -> Option<&'a Mode> {
        game.table.modes.get(self.mode)
    }

    fn holds(&self, mode: &Mode) -> bool {
        self.classes.as_ref().map_or(true, |classes| maps::holds(classes, mode))
    }

    /// Each combo box that sets a cvar, with the cvar that it sets now.
    fn settings<'a>(
        &self,
        game: &'a Game,
    ) -> impl Iterator<Item = (&'static str, Option<&'a String>)> + use<'a> {
        let mode = self.mode(game);
        let rows = SETTING_ROWS.into_iter().enumerate();
        rows.map(move |(index, row)| (row, mode.and_then(|mode| mode.settings.get(index))))
            .chain([("Skill", game.table.room.bot_skill.as_ref())])
    }

    fn value<'a>(&'a self, game: &'a Game, cvar: &str) -> &'a String {
        self.values.get(cvar).unwrap_or(&game.table.settings[cvar].default)
    }

    /// Why it cannot start.
    fn problem(&self, game: &Game) -> Option<String> {
        let (ui, map) = (&game.ui, self.map.as_deref().unwrap_or_default());
        match &self.classes {
            Err(Problem::Missing) if self.maps.is_empty() => Some(ui.tr("#Room_NoMaps").to_string()),
            Err(Problem::Missing) => Some(ui.tr("#Room_Unreadable").with(&[&map]).to_string()),
            Err(Problem::Name) => Some(ui.tr("#Room_BadName").to_string()),
            Err(Problem::Refused(cause)) => Some(ui.tr("#Room_Refused").with(&[&map, cause]).to_string()),
            Ok(_) => self.mode(game).filter(|mode| !self.holds(mode)).map(|mode| {
                let (name, needed) = (game.named("Mode", &mode.name), game.named("Class", &mode.needs[0]));
                ui.tr("#Room_Lacks").with(&[&map, &name, &needed]).to_string()
            }),
        }
    }

    fn request(&self, game: &Game) -> Option<Request> {
        let (room, map) = (&game.table.room, self.map.clone().filter(|_| self.problem(game).is_none())?);
        let mut cvars: Vec<_> = room.fixed.clone().into_iter().collect();
        cvars.extend(room.mode.clone().zip(self.mode(game).map(|mode| mode.name.clone())));
        let chosen = self.settings(game).filter_map(|(_, cvar)| cvar);
        cvars.extend(chosen.map(|cvar| (cvar.clone(), self.value(game, cvar).clone())));
        // The quota counts the host too.
        let quota = if self.bots == 0 { 0 } else { self.bots + 1 };
        cvars.extend(room.bot_quota.clone().map(|cvar| (cvar, quota.to_string())));
        Some(Request::Host { map, slots: self.slots(game), cvars })
    }
}

impl Page for Room {
    fn layout(&self) -> Source<'static> {
        layout!("room")
    }

    fn opened(&mut self, game: &mut Game, form: &Form) {
        self.maps = maps::list(&*game.engine);
        let wanted = self.map.as_ref().unwrap_or(&game.start_map);
        let row = self.maps.iter().position(|map| map.eq_ignore_ascii_case(wanted)).unwrap_or(0);
        self.choose_map(game, row);
        fill(form.control("Maps"), self.maps.iter().map(|map| crate::text::one_line(map)), Some(row));
        form.control("Bots").set_range(0.0, (MOST_SLOTS - 1) as f32).set_value(self.bots as f32);
    }

    fn refresh(&mut self, game: &Game, form: &Form) {
        let (modes, list) = (&game.table.modes, form.control("Mode"));
        fill(list, modes.iter().map(|mode| game.named("Mode", &mode.name)), Some(self.mode));
        for (row, mode) in modes.iter().enumerate() {
            list.set_row_color(row, game.ui.color(if self.holds(mode) { "FgColor" } else { "MenuUnfit" }));
        }
        form.control("ModeRow").set_visible(!modes.is_empty());
        for (row, cvar) in self.settings(game) {
            form.control(&format!("{row}Row")).set_visible(cvar.is_some());
            let Some(cvar) = cvar else { continue };
            let choices = &game.table.settings[cvar].choices;
            let selected = choices.iter().position(|choice| choice == self.value(game, cvar));
            fill(form.control(row), choices.iter().map(|choice| game.named(cvar, choice)), selected);
            form.control(&format!("{row}Label")).set_text(game.named("Setting", cvar));
        }
        form.control("BotsRow").set_visible(game.table.room.bot_quota.is_some());
        form.control("BotCount").set_text(self.bots);
        form.control("SkillRow").set_enabled(self.bots > 0);
        form.control("Picture").set_image(PICTURE).set_visible(self.has_picture);

        let problem = self.problem(game);
        form.control("Start").set_enabled(problem.is_none());
        let about = self.mode(game).and_then(|Mode { name, .. }| {
            game.phrase(&format!("#About_{name}")).or_else(|| game.phrase(&format!("#Aim_{name}")))
        });
        remark(form, problem.as_ref().or(about.as_ref()).map_or("", |it| it), problem.is_some());
    }

    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request> {
        match event {
            Event::Command("Start") | Event::Submitted("Maps") => {
                // The number of slots decides how many entities fit.
                self.inspect(game);
                return self.request(game);
            }
            Event::Changed("Maps") => self.choose_map(game, form.control("Maps").selected()?),
            Event::Changed("Mode") => self.mode = form.control("Mode").selected()?,
            Event::Changed("Bots") => self.bots = form.control("Bots").value() as usize,
            Event::Changed(name) => {
                let cvar = self.settings(game).find(|(row, _)| *row == name)?.1?;
                let choice = game.table.settings[cvar].choices.get(form.control(name).selected()?)?;
                self.values.insert(cvar.clone(), choice.clone());
            }
            _ => {}
        }
        None
    }
}
