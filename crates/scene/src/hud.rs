//! Looking at a player's HUD and panels, and working them with the mouse and the keys.

use std::rc::Rc;

use sdk::Vec2;
use sdk::client::ui::{Color, Control, DrawnText, Form, Key, Picture, Probe, Rect, Ui};

use crate::{Client, Player, Scene};

/// What a picture has where nothing is drawn, since a scene draws no world.
pub const BACKDROP: Color = Color(96, 112, 128, 255);

impl Client<'_> {
    /// The texts on its HUD and panels at this moment, in the order drawn.
    #[track_caller]
    pub fn texts(self) -> Vec<DrawnText> {
        self.look().drawn_texts()
    }

    /// Whether one of them holds `part`.
    #[track_caller]
    pub fn shows(self, part: &str) -> bool {
        self.texts().iter().any(|drawn| drawn.text.contains(part))
    }

    /// The topmost that is exactly `text`. The test fails if there is none.
    #[track_caller]
    pub fn text(self, text: &str) -> DrawnText {
        let texts = self.texts();
        let Some(found) = texts.iter().rfind(|drawn| drawn.text == text) else {
            panic!(
                "{text:?} is not on the screen, which has {:?}",
                Vec::from_iter(texts.iter().map(|it| &it.text))
            )
        };
        found.clone()
    }

    /// Its HUD and panels at this moment, over [`BACKDROP`].
    #[track_caller]
    pub fn picture(self) -> Picture {
        self.look().picture(BACKDROP)
    }

    /// Has it draw a frame, and returns the toolkit that holds the frame. This allocates nothing itself.
    #[track_caller]
    pub fn look(self) -> Rc<Ui> {
        let ui = self.probe().look(|| self.engine().redraw());
        ui.expect("this client's toolkit has stopped")
    }

    /// The type names of its open panels, from the top down.
    #[track_caller]
    pub fn panels(self) -> Vec<&'static str> {
        self.probe().panels().into_iter().map(|(name, _)| name).collect()
    }

    /// Reads the control called `name` in the topmost panel that has one. The test fails if none has.
    #[track_caller]
    pub fn control<R>(self, name: &str, read: impl FnOnce(Control) -> R) -> R {
        read(self.form_with(name).control(name))
    }

    /// Where the mouse's arrow is, while a panel has brought it out.
    #[track_caller]
    pub fn cursor(self) -> Option<Vec2> {
        self.probe().cursor()
    }

    #[track_caller]
    fn form_with(self, name: &str) -> Rc<Form> {
        self.look();
        let mut forms = self.probe().panels().into_iter().map(|(_, form)| form);
        let Some(form) = forms.find(|form| form.control(name).rect().is_some()) else {
            panic!("there is no control {name:?} in the open panels {:?}", self.panels())
        };
        form
    }

    #[track_caller]
    fn probe(&self) -> &Probe {
        self.1.expect("this scene's clients have no toolkit to look through")
    }
}

/// None of these takes time. Keys go to the library as an engine sends them, but there are no bindings.
impl Scene {
    /// Puts a key or mouse button down or up. Says whether the client kept it from its binding.
    #[track_caller]
    pub fn set_key(&mut self, player: Player, key: Key, is_down: bool) -> bool {
        let is_kept = self.remote(player).key(key.0, is_down);
        self.act(|_| Ok(()));
        is_kept
    }

    /// Presses a key or mouse button and lets go. Says whether the client kept it from its binding.
    #[track_caller]
    pub fn press_key(&mut self, player: Player, key: Key) -> bool {
        let is_kept = self.set_key(player, key, true);
        self.set_key(player, key, false);
        is_kept
    }

    /// Types ASCII text, key by key.
    #[track_caller]
    pub fn type_text(&mut self, player: Player, text: &str) {
        for character in text.chars() {
            let Some((key, shift)) = Key::typing(character) else { panic!("no key types {character:?}") };
            self.set_key(player, Key::SHIFT, shift);
            self.press_key(player, key);
        }
        self.set_key(player, Key::SHIFT, false);
    }

    /// Moves the mouse until the arrow is at `to`. The test fails if no panel has brought it out.
    #[track_caller]
    pub fn point_at(&mut self, player: Player, to: impl Into<Vec2>) {
        self.client(player).look();
        let from = self.client(player).cursor().expect("no open panel takes the mouse");
        self.remote(player).move_mouse((to.into() - from).into());
        self.act(|_| Ok(()));
    }

    /// Clicks the middle of a rectangle.
    #[track_caller]
    pub fn click_in(&mut self, player: Player, rect: Rect) {
        self.point_at(player, rect.centre());
        self.press_key(player, Key::MOUSE1);
    }

    /// Clicks the control called `name`.
    #[track_caller]
    pub fn click(&mut self, player: Player, name: &str) {
        let rect = self.client(player).control(name, |control| control.rect());
        self.click_in(player, rect.unwrap_or_default());
    }

    /// Clicks where `text` is drawn, such as on a button or in a list.
    #[track_caller]
    pub fn click_text(&mut self, player: Player, text: &str) {
        self.click_in(player, self.client(player).text(text).rect);
    }

    /// Changes the size of a player's screen, which is 1280 by 720 at first, as a video restart does.
    #[track_caller]
    pub fn resize(&mut self, player: Player, width: i32, height: i32) {
        self.remote(player).resize([width, height]);
        self.act(|_| Ok(()));
    }

    /// Has clients look for the `vgui_dll` file, as under a real engine. They find none.
    #[track_caller]
    pub fn without_vgui(self) -> Self {
        self.with(|setup| setup.links_vgui = false)
    }
}
