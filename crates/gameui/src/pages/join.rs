//! Joining a server, from the local network's list or by its address.

use vgui_api::{Event, Form, Source};

use super::{Page, Request, remark};
use crate::game::{Game, layout};
use crate::{Family, text};

/// Servers on a local network have answered long before this.
const SEARCH_SECONDS: f64 = 2.0;

#[derive(Default)]
pub struct Join {
    address: String,
    is_goldsrc: bool,
    searched_at: f64,
    /// The token of what is wrong with the last attempt.
    problem: Option<&'static str>,
}

impl Join {
    fn search(&mut self, game: &mut Game) {
        game.servers.clear();
        (self.searched_at, self.problem) = (game.seconds, None);
        game.engine.find_servers();
    }

    fn request(&self, game: &Game, form: &Form) -> Result<Request, &'static str> {
        let (address, password) = (self.address.trim().to_owned(), form.control("Password").text());
        text::check_address(&address)?;
        text::check_password(&password)?;
        if password.is_empty() && game.servers.iter().any(|it| it.address == address && it.has_password) {
            form.control("Password").focus();
            return Err("#Password_Needed");
        }
        game.engine.set_cvar("password", &password);
        Ok(Request::Join {
            address,
            family: if self.is_goldsrc { Family::GoldSrc } else { game.engine.family() },
        })
    }
}

impl Page for Join {
    fn layout(&self) -> Source<'static> {
        layout!("join")
    }

    fn opened(&mut self, game: &mut Game, _: &Form) {
        self.search(game);
    }

    fn refresh(&mut self, game: &Game, form: &Form) {
        let (ui, list) = (&game.ui, form.control("Servers").set_rows(game.servers.len()));
        for (row, server) in game.servers.iter().enumerate() {
            let name = ui.tr(if server.has_password { "#Join_Locked" } else { "%s1" });
            let players = format!("{} / {}", server.players, server.slots);
            let engine = if server.family == Family::Xash { "Xash3D" } else { "GoldSrc" };
            list.set_row(row, &[&name.with(&[&server.name]), &server.map, &players, &engine]);
        }
        list.select(game.servers.iter().position(|server| server.address == self.address));
        let is_searching = game.seconds - self.searched_at < SEARCH_SECONDS;
        let emptiness = ui.tr(if is_searching { "#Join_Searching" } else { "#Join_None" });
        form.control("Empty").set_text(emptiness).set_visible(game.servers.is_empty());
        form.control("Address").set_text(&self.address);
        form.control("GoldSrc")
            .set_checked(self.is_goldsrc)
            .set_visible(game.engine.family() == Family::Xash);
        remark(form, ui.tr(self.problem.unwrap_or("#Join_Hint")), self.problem.is_some());
    }

    fn event(&mut self, game: &mut Game, form: &Form, event: Event) -> Option<Request> {
        self.problem = None;
        match event {
            Event::Command("Refresh") => self.search(game),
            Event::Command("Connect") | Event::Submitted(_) => {
                return self.request(game, form).map_err(|problem| self.problem = Some(problem)).ok();
            }
            Event::Changed("Servers") => {
                let server = game.servers.get(form.control("Servers").selected()?)?;
                (self.address, self.is_goldsrc) = (server.address.clone(), server.family == Family::GoldSrc);
            }
            Event::Changed("Address") => self.address = form.control("Address").text(),
            Event::Changed("GoldSrc") => self.is_goldsrc = form.control("GoldSrc").is_checked(),
            _ => {}
        }
        None
    }

    fn text_entries(&self) -> &[&str] {
        &["Address", "Password"]
    }
}
