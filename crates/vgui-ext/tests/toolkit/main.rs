//! The toolkit by itself, through its C table.

mod controls;
mod files;
mod images;
mod interface;
mod memory;
mod xash;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use vgui_api::{Form, Host, Ui};

/// A mod folder and a console.
#[derive(Clone, Default)]
struct Game {
    files: Rc<RefCell<BTreeMap<String, Vec<u8>>>>,
    console: Rc<RefCell<Vec<String>>>,
}

impl Host for Game {
    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.borrow().get(path).cloned()
    }

    fn warn(&self, message: &str) {
        self.console.borrow_mut().push(message.into());
    }

    fn fault(&self, message: &str) {
        self.warn(&format!("fault: {message}"));
    }
}

impl Game {
    fn write(&self, path: &str, file: impl Into<Vec<u8>>) {
        self.files.borrow_mut().insert(path.into(), file.into());
    }

    fn faults(&self) -> Vec<String> {
        self.console.borrow().iter().filter(|line| line.starts_with("fault: ")).cloned().collect()
    }
}

fn start() -> (Game, Rc<Ui>) {
    let game = Game::default();
    (game.clone(), Ui::linked(&vgui_ext::TABLE, game).unwrap().into())
}

fn texts(form: &Form) -> Vec<String> {
    form.ui().frame(|_| form.draw());
    form.ui().drawn_texts().into_iter().map(|it| it.text).collect()
}
