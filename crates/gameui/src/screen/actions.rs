//! What the buttons do.

use vgui_api::{Event, Form};

use super::Screen;
use crate::Link;
use crate::game::layout;
use crate::loading::Goal;
use crate::pages::{Request, Tab};

/// Stands for Escape among the buttons' commands.
const DISMISS: &str = "Dismiss";

fn commands(form: Option<&Form>) -> Vec<String> {
    let mut commands = Vec::new();
    form.inspect(|form| {
        form.take_events(|event| match event {
            Event::Command(command) => commands.push(command.into()),
            Event::Dismissed => commands.push(DISMISS.into()),
            _ => {}
        })
    });
    commands
}

impl Screen {
    pub(super) fn take_events(&mut self) {
        for command in commands(self.dialog.as_ref()) {
            self.dialog = None;
            if command == "Quit" {
                self.quit();
            }
        }
        if !commands(self.loading.as_ref().map(|loading| &loading.form)).is_empty() {
            self.loading = None;
            self.disconnect();
        }
        match self.pages.take_events(&mut self.game) {
            Some(Request::Close) => self.pages.show(&mut self.game, None),
            Some(Request::Host { map, slots, cvars }) => self.host(map, slots, cvars),
            Some(Request::Join { address, family }) => {
                self.disconnect_if_linked();
                self.game.engine.connect(&address, family);
                self.begin_loading(Goal::Server(address));
            }
            None => {}
        }
        for command in commands(Some(&self.home)) {
            self.obey(&command);
        }
    }

    fn obey(&mut self, command: &str) {
        match command {
            "Resume" | DISMISS => self.resume(),
            "Disconnect" => self.disconnect(),
            "Console" => self.game.engine.run("toggleconsole"),
            "Quit" if self.is_playing() => self.dialog = Some(Form::open(&self.game.ui, layout!("quit"))),
            "Quit" => self.quit(),
            _ => match Tab::ALL.into_iter().find(|tab| tab.name() == command) {
                Some(tab) => self.pages.show(&mut self.game, Some(tab)),
                None => self.game.engine.print(&format!("warning: the menu has no command {command:?}")),
            },
        }
    }

    pub(super) fn resume(&mut self) {
        if self.is_playing() {
            self.close();
        }
    }

    fn quit(&mut self) {
        self.pages.show(&mut self.game, None);
        self.game.engine.run("quit");
    }

    fn disconnect(&mut self) {
        self.is_leaving = true;
        self.game.engine.run("disconnect");
    }

    fn disconnect_if_linked(&mut self) {
        if self.game.engine.link() != Link::Offline {
            self.disconnect();
        }
    }

    fn host(&mut self, map: String, slots: usize, cvars: Vec<(String, String)>) {
        self.disconnect_if_linked();
        let engine = &self.game.engine;
        // Otherwise the last room's bots would start a round by the last room's rules.
        for (name, value) in cvars.iter().filter(|(name, _)| !engine.cvar(name).is_empty()) {
            engine.set_cvar(name, value);
        }
        let commands = vec!["sv_lan 1".into(), format!("maxplayers {slots}"), format!("map {map}")];
        self.begin_loading(Goal::Room(map, cvars)).commands = commands;
    }
}
