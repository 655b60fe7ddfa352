//! What is showing, and how it follows the engine in and out of games.

mod actions;
mod input;

use vgui_api::{Form, Key, Modifiers};

use crate::backdrop::Backdrop;
use crate::game::{Game, layout};
use crate::loading::{Goal, Loading, Outcome};
use crate::pages::{Pages, Tab};
use crate::{Family, Link, Signal, text};

#[derive(Clone, Copy, Default)]
pub struct Status {
    pub is_open: bool,
    pub uses_escape: bool,
    pub shows_console: bool,
}

pub struct Screen {
    game: Game,
    is_open: bool,
    /// From the bottom up. Either of the last two takes all input.
    backdrop: Backdrop,
    home: Form,
    pages: Pages,
    loading: Option<Loading>,
    dialog: Option<Form>,
    /// The engine's last message.
    reason: Option<String>,
    /// There has been a game since the player last chose to leave one.
    was_playing: bool,
    /// The player has asked to leave, and the engine has not yet done so.
    is_leaving: bool,
    /// The last game was a demo, whose end is no news.
    was_in_demo: bool,
    /// The engine has been refused the screen, and may have taken the keys all the same.
    must_retake_input: bool,
    language: Option<String>,
    modifiers: Modifiers,
    held: Option<Key>,
}

impl Screen {
    pub fn new(game: Game) -> Self {
        Self {
            is_open: false,
            backdrop: Backdrop::default(),
            home: Form::open(&game.ui, layout!("home")),
            pages: Pages::default(),
            loading: None,
            dialog: None,
            reason: None,
            was_playing: false,
            is_leaving: false,
            was_in_demo: false,
            must_retake_input: false,
            language: None,
            modifiers: Modifiers::default(),
            held: None,
            game,
        }
    }

    pub fn status(&self) -> Status {
        Status {
            is_open: self.is_open,
            uses_escape: self.is_open && (self.modal().is_some() || self.pages.tab().is_some()),
            shows_console: self.is_open && self.pages.tab() == Some(Tab::Console),
        }
    }

    /// Those that take input, from the top down.
    pub fn forms(&self) -> Vec<&Form> {
        match self.modal() {
            _ if !self.is_open => Vec::new(),
            Some(form) => vec![form],
            None => self.pages.form().into_iter().chain([&self.home]).collect(),
        }
    }

    fn modal(&self) -> Option<&Form> {
        self.dialog.as_ref().or(self.loading.as_ref().map(|loading| &loading.form))
    }

    pub fn handle(&mut self, signal: Signal) {
        match signal {
            Signal::Open => self.open(),
            Signal::Close => self.give_way(),
            Signal::Frame(size, seconds) => {
                self.game.seconds = seconds;
                self.game.ui.set_screen(size, seconds);
                for warning in self.game.warnings.drain(..) {
                    self.game.engine.print(&format!("warning: {warning}"));
                }
                if std::mem::take(&mut self.must_retake_input) && self.is_open {
                    self.game.engine.give_input(true);
                }
                self.follow_language();
                self.follow_link();
            }
            Signal::Draw => self.draw(),
            Signal::VideoRestarted => self.game.ui.video_restarted(),
            Signal::Point(at) => self.point(at),
            Signal::Press(key) => self.press(key),
            Signal::Release(key) => self.release(key),
            Signal::Type(character) => self.type_character(character),
            Signal::Server(server) => self.game.add_server(server),
            Signal::Loading(_) if self.loading.is_some() => {}
            Signal::Loading(name) if self.is_staying() => _ = self.begin_loading(Goal::NextMap(name)),
            Signal::Loading(name) => _ = self.begin_loading(Goal::Other(name)),
            Signal::Progress(share) => self.loading.iter_mut().for_each(|it| it.progress = Some(share)),
            Signal::Stage(stage) => self.loading.iter_mut().for_each(|it| it.stage = text::one_line(&stage)),
            Signal::Message(message) => self.give_reason(text::readable(&message)),
            Signal::Console(true) => {
                self.open();
                self.pages.show(&mut self.game, Some(Tab::Console));
            }
            Signal::Console(false) if self.pages.tab() == Some(Tab::Console) => {
                self.pages.show(&mut self.game, None)
            }
            Signal::Console(false) => {}
            Signal::Print(printed) => self.game.add_to_console(&printed),
            Signal::ClearConsole => self.game.console.clear(),
        }
    }

    fn open(&mut self) {
        // So a player who is editing a layout sees it by opening the menu, or by closing the console.
        self.game.ui.reload();
        (self.is_open, self.modifiers, self.held) = (true, Modifiers::default(), None);
        self.game.engine.give_input(true);
    }

    fn close(&mut self) {
        self.pages.show(&mut self.game, None);
        (self.is_open, self.loading, self.dialog) = (false, None, None);
        self.game.engine.give_input(false);
    }

    /// Xash3D asks for the screen at each step of a change of map, whatever the player is doing.
    fn give_way(&mut self) {
        let link = self.game.engine.link();
        if link == Link::Connecting && self.is_open && self.is_staying() {
            self.follow_link();
        }
        let keeps_page =
            self.game.engine.family() == Family::Xash && link == Link::Playing && self.is_staying();
        if let Some(loading) = &mut self.loading {
            // One of those steps is a server's first answer.
            loading.silent_since.take_if(|_| link != Link::Offline);
            self.follow_link();
        } else if keeps_page && self.has_page_in_use() {
            self.game.engine.give_input(true);
            self.must_retake_input = true;
        } else {
            self.close();
        }
    }

    /// The player was in a game, and has not left it.
    fn is_staying(&self) -> bool {
        self.was_playing && !self.is_leaving
    }

    /// The console is where a change of map is asked for, and has nothing to lose.
    fn has_page_in_use(&self) -> bool {
        self.pages.tab().is_some_and(|tab| tab != Tab::Console)
    }

    fn begin_loading(&mut self, goal: Goal) -> &mut Loading {
        if !(matches!(goal, Goal::NextMap(_)) && self.has_page_in_use()) {
            self.pages.show(&mut self.game, None);
        }
        (self.dialog, self.was_playing, self.is_leaving) = (None, false, false);
        self.open();
        self.loading.insert(Loading::new(&self.game, goal))
    }

    fn tell(&mut self, message: &str) {
        let form = Form::open(&self.game.ui, layout!("message"));
        form.control("Text").set_text(message);
        self.dialog = Some(form);
        self.open();
    }

    /// The engine's word is better than the menu's guess. Its first word counts: Xash3D follows the reason for a
    /// refusal with a message that it never filled in.
    fn give_reason(&mut self, reason: String) {
        let has_one = self.dialog.as_ref().is_some_and(|it| Some(it.control("Text").text()) == self.reason);
        if !has_one && !reason.trim().is_empty() {
            let was_joining = self.loading.take().is_some_and(|it| matches!(it.goal, Goal::Server(_)));
            // Engines give no code for it, only words.
            if was_joining && reason.to_lowercase().contains("password") {
                self.pages.show(&mut self.game, Some(Tab::Join));
                self.pages.form().inspect(|form| _ = form.control("Password").focus());
            }
            self.is_leaving = true;
            self.tell(&reason);
            self.reason = Some(reason);
        }
    }

    fn follow_language(&mut self) {
        let language = self.game.engine.cvar("cl_language");
        if self.language.as_ref() != Some(&language) {
            self.game.ui.set_language(&language);
            self.language = Some(language);
        }
    }

    fn follow_link(&mut self) {
        if let Some(loading) = &mut self.loading {
            let is_next_map = matches!(loading.goal, Goal::NextMap(_));
            match loading.follow(&self.game) {
                None => return,
                Some(Outcome::Arrived) if is_next_map && self.has_page_in_use() => self.loading = None,
                Some(Outcome::Arrived) => self.close(),
                Some(Outcome::Failed(message)) => {
                    self.loading = None;
                    self.tell(&message);
                }
            }
        }
        match self.game.engine.link() {
            Link::Playing => {
                (self.was_playing, self.was_in_demo) = (true, self.game.engine.is_in_demo());
                self.is_leaving &= self.is_open;
            }
            // Except in developer mode, Xash3D opens the menu as it drops the old map.
            Link::Connecting if self.is_open && self.is_staying() => {
                _ = self.begin_loading(Goal::NextMap(String::new()))
            }
            // Otherwise, between two maps of one server the game keeps the keys, or one that is let go would stay down.
            Link::Connecting if self.was_playing || self.is_open => {}
            Link::Connecting => _ = self.begin_loading(Goal::Other(String::new())),
            Link::Offline => {
                let was_asked_for = std::mem::take(&mut self.is_leaving);
                if std::mem::take(&mut self.was_playing) && !was_asked_for && !self.was_in_demo {
                    self.tell(&self.game.ui.tr("#Disconnected").to_string());
                } else if self.is_open && self.dialog.is_none() && !self.game.problems.is_empty() {
                    let problems = std::mem::take(&mut self.game.problems).join("\n");
                    self.tell(&self.game.ui.tr("#Broken_Table").with(&[&problems]).to_string());
                }
            }
        }
    }

    fn is_playing(&self) -> bool {
        self.game.engine.link() == Link::Playing
    }

    fn draw(&mut self) {
        if !self.is_open {
            return;
        }
        let (ui, is_playing) = (self.game.ui.clone(), self.is_playing());
        self.refresh_home(is_playing);
        self.pages.refresh(&self.game);
        self.game.engine.expect_text(self.modal().is_none() && self.pages.is_typing());
        ui.frame(|canvas| {
            match &mut self.loading {
                None if is_playing => Backdrop::draw_over_game(canvas),
                None => self.backdrop.draw(&self.game, canvas, self.pages.tab().is_none()),
                Some(loading) => {
                    self.backdrop.draw(&self.game, canvas, false);
                    return loading.draw(&self.game, canvas);
                }
            }
            self.home.draw();
            self.pages.form().into_iter().for_each(Form::draw);
            if let Some(dialog) = &self.dialog {
                Backdrop::draw_over_game(canvas);
                dialog.draw();
            }
        });
    }

    fn refresh_home(&self, is_playing: bool) {
        self.home.control("Title").set_text(&self.game.title);
        self.home.control("InGame").set_visible(is_playing);
        for tab in Tab::ALL {
            let button = self.home.control(tab.name());
            button.set_checked(self.pages.tab() == Some(tab));
            if !tab.is_offered(&self.game) {
                button.set_visible(false);
            }
        }
    }
}
