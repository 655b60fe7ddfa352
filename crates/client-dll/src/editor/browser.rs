//! The list on the left: the hierarchy, the classes to add, the map's resources, or the screen effects.

use std::collections::{BTreeMap, BTreeSet};

use game::editing::{Listed, Sheet};
use sdk::client::Client;
use sdk::client::ui::Form;

use super::sheets::Sheets;

/// Shaders that come with the game, and can be offered though a folder cannot be listed.
const SHIPPED_EFFECTS: [&str; 1] = ["antialias"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Entities,
    Add,
    Resources,
    Effects,
}

impl Tab {
    /// With the name of each one's button.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Entities, "Entities"),
        (Self::Add, "Add"),
        (Self::Resources, "Resources"),
        (Self::Effects, "Effects"),
    ];
}

/// What a row stands for.
#[derive(Clone, PartialEq)]
pub enum Subject {
    Group(String),
    Entity(u16),
    Class(String),
    Effect(String),
    Fact,
}

#[derive(PartialEq)]
struct Row {
    subject: Subject,
    text: String,
    note: String,
    color: &'static str,
}

#[derive(Default)]
pub struct Browser {
    pub tab: Tab,
    /// The classes whose entities are listed.
    pub open: BTreeSet<String>,
    rows: Vec<Row>,
    /// The row that was last brought into view.
    shown: Option<usize>,
}

fn row(subject: Subject, text: impl ToString, note: impl ToString) -> Row {
    Row { subject, text: text.to_string(), note: note.to_string(), color: "BaseText" }
}

impl Browser {
    pub fn subject(&self, row: usize) -> Option<Subject> {
        self.rows.get(row).map(|row| row.subject.clone())
    }

    /// The form is new, or the player has moved its selection.
    pub fn forget_form(&mut self) {
        (self.rows, self.shown) = (Vec::new(), Some(usize::MAX));
    }

    pub fn refresh(&mut self, client: &Client, form: &Form, sheets: &Sheets, chosen: &Subject) {
        let (list, filter) = (form.control("List"), form.control("Filter").text().trim().to_lowercase());
        let is_wanted = |text: &str| text.to_lowercase().contains(&filter);
        let rows = match self.tab {
            Tab::Entities => self.hierarchy(sheets, &filter),
            Tab::Add => {
                let names =
                    sheets.lines(Sheet::Classes).map(|(_, cells)| &cells[0]).filter(|name| is_wanted(name));
                names.map(|name| row(Subject::Class(name.clone()), name, "")).collect()
            }
            Tab::Resources => {
                let files =
                    sheets.lines(Sheet::Files).map(|(_, cells)| &cells[0]).filter(|path| is_wanted(path));
                budgets(form, sheets).chain(files.map(|path| row(Subject::Fact, path, ""))).collect()
            }
            Tab::Effects => effects(client, form),
        };
        if rows != self.rows || rows.is_empty() {
            list.set_rows(rows.len());
            for (index, Row { text, note, color, .. }) in rows.iter().enumerate() {
                list.set_row(index, &[text, note]).set_row_color(index, form.ui().color(color));
            }
            self.rows = rows;
        }
        let wanted = self.rows.iter().position(|row| row.subject == *chosen && *chosen != Subject::Fact);
        if std::mem::replace(&mut self.shown, wanted) != wanted {
            list.select(wanted);
        }
        for (tab, name) in Tab::ALL {
            form.control(name).set_checked(tab == self.tab);
        }
    }

    /// Classes, then their entities, and under the selected one those that it targets.
    fn hierarchy(&self, sheets: &Sheets, filter: &str) -> Vec<Row> {
        let mut classes: BTreeMap<&str, Vec<(u16, &Listed)>> = BTreeMap::new();
        for (&number, entity) in &sheets.entities {
            if format!("{} {}", entity.class, entity.name).to_lowercase().contains(filter) {
                classes.entry(&entity.class).or_default().push((number, entity));
            }
        }
        let member = |number: u16, entity: &Listed, lead: &str| Row {
            color: if entity.is_edited { "Accent" } else { "BaseText" },
            ..row(Subject::Entity(number), format!("{lead}{}", super::title(entity)), number)
        };
        let mut rows = Vec::new();
        for (class, members) in classes {
            let is_open = !filter.is_empty() || self.open.contains(class);
            let heading = format!("{} {class}", if is_open { '-' } else { '+' });
            rows.push(Row { color: "DimText", ..row(Subject::Group(class.into()), heading, members.len()) });
            for (number, entity) in members.into_iter().filter(|_| is_open) {
                rows.push(member(number, entity, "    "));
                if number == sheets.state.selected && !entity.target.is_empty() {
                    let targets = sheets.entities.iter().filter(|(_, other)| other.name == entity.target);
                    rows.extend(targets.map(|(&number, other)| member(number, other, "        > ")));
                }
            }
        }
        rows
    }
}

fn budgets<'a>(form: &'a Form, sheets: &'a Sheets) -> impl Iterator<Item = Row> + 'a {
    sheets.lines(Sheet::Budgets).filter_map(|(_, cells)| {
        let [name, used, limit] = cells else { return None };
        let left = limit.parse::<u32>().ok()?.saturating_sub(used.parse().ok()?);
        let text = form.ui().tr("#Edit_Budget").with(&[name, &left, limit]).to_string();
        Some(Row { color: "Accent", ..row(Subject::Fact, text, "") })
    })
}

fn effects(client: &Client, form: &Form) -> Vec<Row> {
    let (running, maps) = (client.screen_effects(), client.maps_screen_effects());
    let idle = SHIPPED_EFFECTS.into_iter().filter(|name| running.iter().all(|effect| effect.name != *name));
    let idle = idle.map(|name| Row { color: "DimText", ..row(Subject::Effect(name.into()), name, "") });
    let rows = running.iter().map(|effect| {
        let note = if maps.get(&effect.name).is_some() {
            form.ui().tr("#Edit_OfMap").to_string()
        } else {
            String::new()
        };
        let color = if effect.fault.is_some() { "Danger" } else { "BaseText" };
        Row { color, ..row(Subject::Effect(effect.name.clone()), &effect.name, note) }
    });
    rows.chain(idle).collect()
}
