use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Weak;

use gameui::{Engine, Family, Link, Menu, Signal, Video};
use vgui_api::Key;

const CVARS: [(&str, &str); 9] = [
    ("name", "Ada"),
    ("cl_language", "english"),
    ("sensitivity", "3"),
    ("m_pitch", "0.022"),
    ("volume", "0.7"),
    ("brightness", "0"),
    ("gl_vsync", "1"),
    ("mt_overlay", "0"),
    ("mt_borderless", "0"),
];
const KEY_NAMES: [(Key, &str); 5] = [
    (Key::UP, "UPARROW"),
    (Key::SPACE, "SPACE"),
    (Key::MOUSE1, "MOUSE1"),
    (Key::MOUSE2, "MOUSE2"),
    (Key(243), "MOUSE3"),
];

pub struct Fake {
    pub family: Family,
    pub files: RefCell<BTreeMap<String, Vec<u8>>>,
    pub cvars: RefCell<BTreeMap<String, String>>,
    pub bindings: RefCell<BTreeMap<i32, String>>,
    /// Commands, and what stands for one.
    pub commands: RefCell<Vec<String>>,
    pub console: RefCell<Vec<String>>,
    pub link: Cell<Link>,
    pub is_in_demo: Cell<bool>,
    pub command_line: &'static str,
    pub video: Cell<Video>,
    pub menu_has_input: Cell<bool>,
    pub expects_text: Cell<bool>,
    pub lacks_mt: Cell<bool>,
    /// Sent from inside the next call that gives or takes the input.
    pub interruptions: RefCell<(Weak<Menu>, Vec<Signal>)>,
}

impl Fake {
    /// With the shipped game, before its server library has been loaded.
    pub fn new() -> Self {
        Self {
            family: Family::Xash,
            files: RefCell::new(content::files().map(|(path, bytes)| (path.into(), bytes.into())).collect()),
            cvars: RefCell::new(CVARS.map(|(name, value)| (name.into(), value.into())).into()),
            bindings: RefCell::default(),
            commands: RefCell::default(),
            console: RefCell::default(),
            link: Cell::default(),
            is_in_demo: Cell::default(),
            command_line: "",
            video: Cell::new(Video { size: [640, 480], is_full_screen: false }),
            menu_has_input: Cell::default(),
            expects_text: Cell::default(),
            lacks_mt: Cell::default(),
            interruptions: RefCell::default(),
        }
    }

    pub fn with_file(self, path: &str, file: impl Into<Vec<u8>>) -> Self {
        self.files.borrow_mut().insert(path.into(), file.into());
        self
    }
}

impl Engine for Fake {
    fn mt_statistics(&self) -> Option<mt_api::Statistics> {
        (!self.lacks_mt.get()).then(|| mt_api::Statistics { frames_a_second: 143.6, ..Default::default() })
    }

    fn family(&self) -> Family {
        self.family
    }

    fn game_folder(&self) -> String {
        "mindteam".into()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.files.borrow().get(path).cloned()
    }

    fn map_files(&self) -> Vec<String> {
        self.files.borrow().keys().filter(|path| path.starts_with("maps/")).cloned().collect()
    }

    fn cvar(&self, name: &str) -> String {
        self.cvars.borrow().get(name).cloned().unwrap_or_default()
    }

    fn command_line(&self) -> Vec<String> {
        self.command_line.split(' ').map(String::from).collect()
    }

    fn is_in_demo(&self) -> bool {
        self.is_in_demo.get()
    }

    fn set_cvar(&self, name: &str, value: &str) {
        self.cvars.borrow_mut().insert(name.into(), value.into());
    }

    fn run(&self, command: &str) {
        self.commands.borrow_mut().push(command.into());
    }

    fn print(&self, line: &str) {
        self.console.borrow_mut().push(line.into());
    }

    fn save_settings(&self) {
        self.run("save");
    }

    fn link(&self) -> Link {
        self.link.get()
    }

    fn connect(&self, address: &str, family: Family) {
        self.run(&format!("connect {address} {family:?}"));
    }

    fn find_servers(&self) {
        self.run("search");
    }

    fn give_input(&self, to_menu: bool) {
        self.menu_has_input.set(to_menu);
        let (menu, signals) = self.interruptions.take();
        signals.into_iter().for_each(|signal| menu.upgrade().unwrap().send(signal));
    }

    fn expect_text(&self, is_expected: bool) {
        self.expects_text.set(is_expected);
    }

    fn clipboard(&self) -> String {
        " 10.0.0.9:27016\n".into()
    }

    fn key_name(&self, key: Key) -> String {
        let named = KEY_NAMES.iter().find(|(it, _)| *it == key).map(|(_, name)| name.to_string());
        named.or(key.character(false).map(String::from)).unwrap_or_else(|| format!("{:#x}", key.0))
    }

    fn binding(&self, key: Key) -> String {
        self.bindings.borrow().get(&key.0).cloned().unwrap_or_default()
    }

    fn bind(&self, key: Key, command: &str) {
        self.bindings.borrow_mut().insert(key.0, command.into());
    }

    fn video_sizes(&self) -> Vec<[u32; 2]> {
        vec![[1920, 1080], [800, 600]]
    }

    fn video(&self) -> Video {
        self.video.get()
    }

    fn set_video(&self, video: Video) {
        self.video.set(video);
    }
}
