//! Creating a room.

use std::collections::{BTreeMap, BTreeSet};

use formats::main_menu::{MOST_SETTINGS, Mode, Setting};
use formats::room::{MOST_SLOTS, Seats, USUAL_BOTS};
use vgui_api::{Event, Form, Source};

use super::{Page, Request, fill, remark};
use crate::configured::Configured;
use crate::game::{Game, layout};
use crate::maps::{self, Problem};
use crate::pictures;

/// The image of the chosen map.
pub const PICTURE: &str = "mainmenu/map";
/// In a mod that has no bots, as many people fit as this many would leave room for.
const NOTIONAL_BOTS: u8 = 7;
const SETTING_ROWS: [&str; MOST_SETTINGS] = ["Setting1", "Setting2", "Setting3"];

pub struct Room {
    maps: Vec<String>,
    map: Option<String>,
    classes: Result<BTreeSet<String>, Problem>,
    has_picture: bool,
    mode: usize,
    bots: u8,
    /// What the player has chosen, here or elsewhere, by cvar.
    values: BTreeMap<String, String>,
    /// What each cvar was set to elsewhere, when the page last opened.
    configured: BTreeMap<String, String>,
}

impl Default for Room {
    fn default() -> Self {
        let (maps, values, classes) = (Vec::new(), BTreeMap::new(), Err(Problem::Missing));
        Self {
            maps,
            map: None,
            classes,
            has_picture: false,
            mode: 0,
            bots: USUAL_BOTS,
            values,
            configured: BTreeMap::new(),
        }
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

    /// A choice that was made here lasts until its cvar is changed elsewhere.
    fn follow_cvars(&mut self, game: &Game) {
        let (table, configured) = (&game.table, Configured::read(&*game.engine));
        let knows_quota =
            table.room.bot_quota.as_ref().is_some_and(|cvar| self.configured.contains_key(cvar));
        let mut news = |cvar: &String| {
            let value = configured.value(cvar)?.trim().to_owned();
            (self.configured.insert(cvar.clone(), value.clone()).as_ref() != Some(&value)).then_some(value)
        };
        if let Some(name) = table.room.mode.as_ref().and_then(&mut news) {
            self.mode =
                table.modes.iter().position(|it| it.name.eq_ignore_ascii_case(&name)).unwrap_or(self.mode);
        }
        if let Some(quota) = table.room.bot_quota.as_ref().and_then(&mut news).as_deref().and_then(number)
            // Xash3D has the server's default of none from the start, and that is nobody's choice.
            && (quota > 0.0 || knows_quota)
        {
            self.bots = Seats::of_quota(quota as u8, true).bots;
        }
        for (cvar, setting) in &table.settings {
            self.values
                .extend(news(cvar).and_then(|value| as_choice(setting, value)).map(|it| (cvar.clone(), it)));
        }
    }

    /// The table's, and after them any other that the player has set.
    fn choices(&self, game: &Game, cvar: &str) -> Vec<String> {
        let setting = &game.table.settings[cvar];
        let own = self.configured.get(cvar).and_then(|value| as_choice(setting, value.clone()));
        let mut choices = setting.choices.clone();
        for value in own.iter().chain([self.value(game, cvar)]) {
            if !choices.contains(value) {
                choices.push(value.clone());
            }
        }
        choices
    }

    fn seats(&self, game: &Game) -> Seats {
        Seats {
            bots: if game.table.room.bot_quota.is_some() { self.bots } else { NOTIONAL_BOTS },
            has_host: true,
        }
    }

    fn slots(&self, game: &Game) -> usize {
        self.seats(game).slots().into()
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
        cvars.extend(room.bot_quota.clone().map(|cvar| (cvar, self.seats(game).quota().to_string())));
        Some(Request::Host { map, slots: self.slots(game), cvars })
    }
}

fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|&it: &f32| it.is_finite() && it >= 0.0)
}

/// As the table spells it. One that the table lacks will do only as a number among numbers.
fn as_choice(setting: &Setting, value: String) -> Option<String> {
    let is_same = |it: &&String| {
        it.eq_ignore_ascii_case(&value) || number(it).is_some_and(|it| Some(it) == number(&value))
    };
    let listed = setting.choices.iter().find(is_same).cloned();
    let are_numbers = setting.choices.iter().chain([&value]).all(|it| number(it).is_some());
    listed.or(are_numbers.then_some(value))
}

impl Page for Room {
    fn layout(&self) -> Source<'static> {
        layout!("room")
    }

    fn opened(&mut self, game: &mut Game, form: &Form) {
        self.follow_cvars(game);
        self.maps = maps::list(&*game.engine);
        let wanted = self.map.as_ref().unwrap_or(&game.start_map);
        let row = self.maps.iter().position(|map| map.eq_ignore_ascii_case(wanted)).unwrap_or(0);
        self.choose_map(game, row);
        fill(form.control("Maps"), self.maps.iter().map(|map| crate::text::one_line(map)), Some(row));
        form.control("Bots").set_range(0.0, (MOST_SLOTS - 1).into()).set_value(self.bots.into());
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
            let choices = self.choices(game, cvar);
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
        let about = if self.seats(game).are_all_taken() { game.phrase("#Room_Full") } else { about };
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
            Event::Changed("Bots") => self.bots = form.control("Bots").value() as u8,
            Event::Changed(name) => {
                let cvar = self.settings(game).find(|(row, _)| *row == name)?.1?;
                let choice = self.choices(game, cvar).into_iter().nth(form.control(name).selected()?)?;
                self.values.insert(cvar.clone(), choice);
            }
            _ => {}
        }
        None
    }
}
