//! The pages that open beside the home column, one at a time.

mod bags;
mod console;
mod join;
mod keys;
mod options;
pub mod room;

use std::fmt::Display;

use vgui_api::{Control, Event, Form, Key, Source};

use crate::Family;
use crate::game::Game;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Room,
    Join,
    Bags,
    Options,
    Keys,
    Console,
}

impl Tab {
    pub const ALL: [Self; 6] = [Self::Room, Self::Join, Self::Bags, Self::Options, Self::Keys, Self::Console];

    /// Its button in the home layout.
    pub fn name(self) -> &'static str {
        ["Room", "Join", "Bags", "Options", "Keys", "Console"][self as usize]
    }

    pub fn is_offered(self, game: &Game) -> bool {
        match self {
            Self::Bags => !game.table.bags.is_empty() && !game.weapons.is_empty(),
            Self::Keys => !game.table.keys.is_empty(),
            _ => true,
        }
    }
}

/// What a page cannot do by itself.
pub enum Request {
    Close,
    Host { map: String, slots: usize, cvars: Vec<(String, String)> },
    Join { address: String, family: Family },
}

/// A page outlives its form, so it remembers the player's choices.
trait Page {
    fn layout(&self) -> Source<'static>;
    fn opened(&mut self, _game: &mut Game, _form: &Form) {}
    /// Sets every text, so that they follow the language.
    fn refresh(&mut self, game: &Game, form: &Form);
    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request>;
    /// Says whether it has used a key before its form could.
    fn claim(&mut self, _game: &Game, _form: &Form, _key: Key) -> bool {
        false
    }
    fn text_entries(&self) -> &[&str] {
        &[]
    }
    fn closed(&mut self, _game: &Game, _form: &Form) {}
}

pub struct Pages {
    /// In the order of [`Tab`].
    all: [Box<dyn Page>; 6],
    open: Option<(Tab, Form)>,
}

impl Default for Pages {
    fn default() -> Self {
        let all: [Box<dyn Page>; 6] = [
            Box::<room::Room>::default(),
            Box::<join::Join>::default(),
            Box::<bags::Bags>::default(),
            Box::<options::Options>::default(),
            Box::<keys::Keys>::default(),
            Box::<console::Console>::default(),
        ];
        Self { all, open: None }
    }
}

impl Pages {
    pub fn tab(&self) -> Option<Tab> {
        self.open.as_ref().map(|(tab, _)| *tab)
    }

    pub fn form(&self) -> Option<&Form> {
        self.open.as_ref().map(|(_, form)| form)
    }

    fn current(&mut self) -> Option<(&mut dyn Page, &Form)> {
        let (tab, form) = self.open.as_ref()?;
        Some((&mut *self.all[*tab as usize], form))
    }

    pub fn show(&mut self, game: &mut Game, tab: Option<Tab>) {
        if let Some((page, form)) = self.current() {
            page.closed(game, form);
        }
        self.open = tab.map(|tab| (tab, Form::open(&game.ui, self.all[tab as usize].layout())));
        if let Some((page, form)) = self.current() {
            page.opened(game, form);
            page.refresh(game, form);
        }
    }

    pub fn refresh(&mut self, game: &Game) {
        if let Some((page, form)) = self.current() {
            page.refresh(game, form);
        }
    }

    pub fn claim(&mut self, game: &Game, key: Key) -> bool {
        self.current().is_some_and(|(page, form)| page.claim(game, form, key))
    }

    pub fn is_typing(&mut self) -> bool {
        let Some((page, form)) = self.current() else { return false };
        page.text_entries().iter().any(|name| form.control(name).has_focus())
    }

    pub fn take_events(&mut self, game: &mut Game) -> Option<Request> {
        let ((page, form), mut request) = (self.current()?, None);
        form.take_events(|event| {
            let wish = match event {
                Event::Dismissed | Event::Command("Close") => Some(Request::Close),
                _ => page.event(game, form, event),
            };
            request = request.take().or(wish);
            page.refresh(game, form);
        });
        request
    }
}

/// Fills a list or a combo box that has one column.
fn fill(control: Control, rows: impl IntoIterator<Item = impl Display>, selected: Option<usize>) {
    let mut count = 0;
    for text in rows {
        control.set_row(count, &[&text]);
        count += 1;
    }
    control.set_rows(count).select(selected);
}

/// Writes in the page's line for remarks, which is red for a problem.
fn remark(form: &Form, text: impl Display, is_problem: bool) {
    let color = form.ui().color(if is_problem { "MenuProblem" } else { "Label.TextDullColor" });
    form.control("Remark").set_text(text).set_color(color);
}
