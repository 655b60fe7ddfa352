//! The menu as an edge sees it: signals in, a few answers out.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;
use vgui_api::{Host, Key, Ui};

use crate::game::Game;
use crate::screen::{Screen, Status};
use crate::{Engine, Server};

/// Only an engine that answers each call with another could send so many at once.
const MOST_WAITING: usize = 1024;

/// Something that an engine tells the menu.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// The player or the engine wants the menu.
    Open,
    /// The game is to have the screen. A menu that is showing a load stays until that ends, and on Xash3D so
    /// does a page that is in use during a game.
    Close,
    /// A frame has begun, on a screen of this size, at this many seconds by any clock.
    Frame(Vec2, f64),
    /// Now is the time to draw.
    Draw,
    /// The engine may have lost its textures.
    VideoRestarted,
    /// The cursor has moved.
    Point(Vec2),
    /// A key or a mouse button has gone down, or is repeating.
    Press(Key),
    /// It has come up.
    Release(Key),
    /// A character has been typed.
    Type(char),
    /// A server has answered.
    Server(Server),
    /// The engine has begun to load this map or join this server; empty if it does not say.
    Loading(String),
    /// How much of that is done, from 0 to 1.
    Progress(f32),
    /// What it is doing.
    Stage(String),
    /// An error, or the reason for a kick.
    Message(String),
    /// For an engine that has no console of its own: show or hide the menu's.
    Console(bool),
    /// Text for that console.
    Print(String),
    /// Empty it.
    ClearConsole,
}

/// An engine's files and console, for the toolkit.
pub struct Files(pub Rc<dyn Engine>);

impl Host for Files {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.0.read(path)
    }

    fn warn(&self, message: &str) {
        self.0.print(&format!("warning: {message}"));
    }

    fn fault(&self, message: &str) {
        self.0.print(&format!("error: {message}"));
    }
}

/// The main menu. It starts closed.
pub struct Menu {
    screen: RefCell<Screen>,
    waiting: RefCell<VecDeque<Signal>>,
    /// A copy, for an engine that asks in the middle of a call.
    status: Cell<Status>,
    ui: Rc<Ui>,
}

impl Menu {
    /// `ui` should read the same engine's [`Files`].
    pub fn new(engine: Rc<dyn Engine>, ui: Ui) -> Self {
        let game = Game::new(engine, ui);
        let ui = game.ui.clone();
        Self { screen: Screen::new(game).into(), waiting: RefCell::default(), status: Cell::default(), ui }
    }

    /// A signal that comes while another is being handled waits for its turn.
    pub fn send(&self, signal: Signal) {
        if self.waiting.borrow().len() < MOST_WAITING {
            self.waiting.borrow_mut().push_back(signal);
        }
        let Ok(mut screen) = self.screen.try_borrow_mut() else { return };
        for signal in std::iter::from_fn(|| self.waiting.borrow_mut().pop_front()).take(MOST_WAITING) {
            screen.handle(signal);
            self.status.set(screen.status());
        }
    }

    /// Whether it is on the screen.
    pub fn is_open(&self) -> bool {
        self.status.get().is_open
    }

    /// Whether Escape would close something inside it, and not the menu itself.
    pub fn uses_escape(&self) -> bool {
        self.status.get().uses_escape
    }

    /// Whether its own console is showing.
    pub fn shows_console(&self) -> bool {
        self.status.get().shows_console
    }

    /// Its instance of the toolkit, which holds the last frame.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// Looks at the forms that are showing, from the top down. There is no answer in the middle of a signal.
    pub fn with_forms<R>(&self, look: impl FnOnce(&[&vgui_api::Form]) -> R) -> Option<R> {
        Some(look(&self.screen.try_borrow().ok()?.forms()))
    }
}
