//! The server: one [`Engine`], with its methods spread over a file for each job.

mod clients;
mod commands;
mod console;
mod edict;
mod edicts;
mod frame;
mod funcs;
mod game;
mod level;
mod links;
mod messages;
mod physics;
mod precache;
mod settings;
mod skeleton;
mod sounds;
mod spawn;
mod strings;
mod stuck;
mod trace;
mod usercmd;
mod visibility;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use engine_abi::{GameLibrary, MAX_CLIENTS};

pub use clients::Peer;
pub(crate) use clients::{Slot, Stage};
pub(crate) use edict::Edict;
pub(crate) use precache::Resource;
pub(crate) use trace::Probe;

use crate::cvars::Cvars;
use crate::outgoing::{Event, Sound};
use crate::side::{self, Services, Side};
use crate::{Config, Error};

pub(crate) struct Engine {
    pub config: Config,
    pub services: Services,
    pub game: game::Game,
    pub globals: edict::Globals,
    pub strings: strings::Strings,
    pub edicts: edicts::Edicts,
    pub clients: clients::Clients,
    pub cvars: Cvars,
    pub settings: settings::Settings,
    pub console: console::Console,
    pub commands: commands::Commands,
    pub level: level::Level,
    pub precache: RefCell<precache::Precache>,
    pub messages: messages::Messages,
    pub net: crate::net::Net,
    links: links::Links,
    skeleton: skeleton::Skeleton,
    sets: visibility::Sets,
    /// Seconds since the host started. The game's own time starts again with each map.
    pub clock: Cell<f64>,
    /// The length of the frame that is being run.
    pub frame_time: Cell<f64>,
    pub allows_missing_art: Cell<bool>,
    table: Cell<engine_abi::enginefuncs_t>,
    /// Last, so that it is unloaded after all that points into it has gone.
    library: Box<dyn GameLibrary>,
}

impl Engine {
    /// Hands the library its tables and runs `GameInit`. The `Rc` keeps what it points to in place.
    pub fn start(library: Box<dyn GameLibrary>, mut config: Config) -> Result<Rc<Self>, Error> {
        config.max_clients = config.max_clients.clamp(1, MAX_CLIENTS);
        config.max_edicts = config.max_edicts.max(config.max_clients + 1);
        config.frame_msec = config.frame_msec.max(1);
        let cvars = Cvars::default();
        let edicts = edicts::Edicts::new(config.max_edicts);
        let engine = Rc::new(Self {
            services: Services::new(config.files.clone(), config.seed),
            game: Default::default(),
            globals: Default::default(),
            strings: Default::default(),
            links: links::Links::new(edicts.all().len()),
            edicts,
            clients: clients::Clients::new(config.max_clients),
            settings: settings::Settings::define(&cvars),
            cvars,
            console: Default::default(),
            commands: Default::default(),
            level: Default::default(),
            precache: Default::default(),
            messages: Default::default(),
            net: Default::default(),
            skeleton: Default::default(),
            sets: Default::default(),
            clock: Cell::new(0.0),
            frame_time: Cell::new(f64::from(config.frame_msec) / 1000.0),
            allows_missing_art: Cell::new(false),
            table: Cell::new(funcs::table()),
            config,
            library,
        });
        let entered = side::enter(&*engine);
        engine.globals.pStringBase().set(engine.strings.base());
        engine.globals.maxClients().set(engine.config.max_clients as i32);
        engine.globals.maxEntities().set(engine.config.max_edicts as i32);
        engine.load_game()?;
        engine.connect_blending();
        engine.run_buffered_commands();
        drop(entered);
        Ok(engine)
    }

    pub fn shut_down(&self) {
        self.end_level();
        for slot in self.clients.in_use() {
            self.drop_client(slot, "Server shutting down");
        }
        self.clear_edicts();
        self.game.shut_down();
    }

    /// The error that stopped the server, if one has.
    pub fn status(&self) -> Result<(), Error> {
        let errors = self.console.errors.borrow();
        errors.iter().find(|error| error.fatal).cloned().map(Error::Fatal).map_or(Ok(()), Err)
    }
}

impl Side for Engine {
    fn as_server(&self) -> Option<&Engine> {
        Some(self)
    }

    fn library(&self) -> &dyn GameLibrary {
        &*self.library
    }

    fn services(&self) -> &Services {
        &self.services
    }

    fn print(&self, text: &str) {
        self.console.text.push(text);
    }

    fn print_for_developer(&self, text: &str) {
        if self.settings.developer.value() != 0.0 {
            self.print(text);
        }
    }

    fn clock(&self) -> f64 {
        self.clock.get()
    }

    fn movement_sound(&self, sound: Sound) {
        // The mover's own client predicts it.
        if let Some(slot) = self.clients.current() {
            self.emit_sound(self.player(slot), sound, Some(slot));
        }
    }

    fn movement_event(&self, event: Event) {
        let invoker = self.edicts.get(event.args.entindex as usize);
        self.play_event(Event { flags: event.flags | engine_abi::FEV_NOTHOST, ..event }, invoker);
    }
}
