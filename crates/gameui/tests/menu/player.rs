use std::cell::Cell;
use std::rc::Rc;

use gameui::{Files, Link, Menu, Signal};
use glam::{UVec2, Vec2};
use vgui_api::{Control, Key, Ui};

use crate::engine::Fake;

/// Two clicks that are further apart than this are no double click.
const FRAME_SECONDS: f64 = 0.25;

/// Someone in front of an open menu.
pub struct Player {
    pub engine: Rc<Fake>,
    pub menu: Rc<Menu>,
    seconds: Cell<f64>,
}

impl Player {
    pub fn new() -> Self {
        Self::on(Fake::new())
    }

    pub fn on(engine: Fake) -> Self {
        let engine = Rc::new(engine);
        let ui = Ui::linked(&vgui_ext::TABLE, Files(engine.clone())).unwrap();
        let player = Self { menu: Menu::new(engine.clone(), ui).into(), engine, seconds: Cell::new(0.0) };
        player.send(Signal::Open);
        player
    }

    pub fn wait(&self, frames: usize) -> &Self {
        for _ in 0..frames {
            self.seconds.set(self.seconds.get() + FRAME_SECONDS);
            let size = UVec2::from(self.engine.video.get().size).as_vec2();
            self.menu.send(Signal::Frame(size, self.seconds.get()));
            self.menu.send(Signal::Draw);
        }
        self
    }

    pub fn send(&self, signal: Signal) -> &Self {
        self.menu.send(signal);
        self.wait(1)
    }

    pub fn link(&self, link: Link) -> &Self {
        self.engine.link.set(link);
        self.wait(1)
    }

    pub fn press(&self, key: Key) -> &Self {
        self.menu.send(Signal::Press(key));
        self.send(Signal::Release(key)).wait(1)
    }

    pub fn type_text(&self, text: &str) -> &Self {
        text.chars().for_each(|character| self.menu.send(Signal::Type(character)));
        self.wait(1)
    }

    /// Replaces what a text entry holds.
    pub fn enter(&self, name: &str, text: &str) -> &Self {
        self.click(name).type_text("\u{1}").press(Key::BACKSPACE).type_text(text)
    }

    /// Looks at the topmost control of that name.
    #[track_caller]
    pub fn control<R>(&self, name: &str, look: impl FnOnce(Control) -> R) -> R {
        let find = |forms: &[&vgui_api::Form]| {
            forms.iter().map(|form| form.control(name)).find(|it| it.rect().is_some()).map(look)
        };
        self.menu.with_forms(find).flatten().unwrap_or_else(|| panic!("there is no {name}"))
    }

    pub fn click_at(&self, at: Vec2) -> &Self {
        self.menu.send(Signal::Point(at));
        self.press(Key::MOUSE1)
    }

    #[track_caller]
    pub fn click(&self, name: &str) -> &Self {
        assert!(self.has(name), "{name} is hidden");
        self.click_at(self.control(name, |it| it.rect().unwrap().centre()))
    }

    /// Clicks a share of the way along a slider.
    pub fn slide(&self, name: &str, share: f32) -> &Self {
        let rect = self.control(name, |it| it.rect().unwrap().inset(1.0, 0.0));
        self.click_at(Vec2::new(rect.x + rect.width * share, rect.centre().y))
    }

    /// Clicks the row of a list or a combo box that has this text, dropping it down and scrolling as needed.
    #[track_caller]
    pub fn choose(&self, name: &str, text: &str) -> &Self {
        let is_wanted = |it: Control, row| (0..2).any(|column| it.cell(row, column) == text);
        let row = self.control(name, |it| (0..it.rows()).find(|&row| is_wanted(it, row))).expect(text);
        if self.control(name, |it| (0..it.rows()).all(|row| it.row_rect(row).is_none())) {
            self.click(name);
        }
        self.menu.send(Signal::Point(self.control(name, |it| it.rect().unwrap().centre())));
        for wheel in [[Key::WHEEL_UP; 20], [Key::WHEEL_DOWN; 20]].concat() {
            if let Some(rect) = self.control(name, |it| it.row_rect(row)) {
                return self.click_at(rect.centre());
            }
            self.menu.send(Signal::Press(wheel));
        }
        panic!("{text} never came into view");
    }

    #[track_caller]
    pub fn has(&self, name: &str) -> bool {
        self.control(name, |it| it.is_visible())
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        self.control(name, |it| it.text())
    }

    pub fn texts(&self) -> Vec<String> {
        self.menu.ui().drawn_texts().into_iter().map(|it| it.text).collect()
    }

    #[track_caller]
    pub fn sees(&self, part: &str) -> &Self {
        assert!(self.texts().iter().any(|text| text.contains(part)), "{part:?} is not in {:?}", self.texts());
        self
    }

    /// Those since the last call.
    pub fn commands(&self) -> Vec<String> {
        self.engine.commands.take()
    }

    pub fn cvar(&self, name: &str) -> String {
        gameui::Engine::cvar(&*self.engine, name)
    }
}
