//! The safe face of the server. It offers what an operator or an admin plugin has, and no more.

mod clients;
mod entities;

use std::collections::BTreeMap;
use std::rc::Rc;

use engine_abi::GameLibrary;

pub use clients::{Client, ClientId};
pub use entities::{Entity, EntityId, Hit};

use crate::server::{Engine, Resource};
use crate::{Config, EngineError, Error, side};

/// A dedicated server with one game library in it.
///
/// Any number can exist at once, on one thread or on many. The same library, configuration and calls give
/// the same run. After a fatal engine error it can still be read, but runs nothing more.
pub struct Host {
    pub(crate) engine: Rc<Engine>,
    pub(crate) remotes: Vec<crate::RemoteClient>,
}

impl Host {
    /// Loads the game and runs its `GameInit`. No map is running yet, and no configuration file has been run.
    pub fn new(library: Box<dyn GameLibrary>, config: Config) -> Result<Self, Error> {
        let host = Self { engine: Engine::start(library, config)?, remotes: Vec::new() };
        host.status().map(|()| host)
    }

    /// Runs something that may call the game, unless the server has stopped.
    pub(crate) fn run<R>(&mut self, call: impl FnOnce(&Engine) -> R) -> Result<R, Error> {
        self.status()?;
        let _entered = side::enter(&*self.engine);
        let result = call(&self.engine);
        self.status().map(|()| result)
    }

    /// [`Error::Fatal`] if the server has stopped.
    pub fn status(&self) -> Result<(), Error> {
        self.engine.status()
    }

    /// Goes on without a precached model, sprite or event that is missing, where GoldSrc would stop.
    ///
    /// It is for running a game whose art is not at hand. Such a model has no data, and is hit as a box.
    pub fn allow_missing_art(&mut self) {
        self.engine.allows_missing_art.set(true);
    }

    /// Starts `maps/<name>.bsp`, as `changelevel` does.
    pub fn load_map(&mut self, name: &str) -> Result<(), Error> {
        self.run(|engine| engine.load_level(name))?
    }

    /// Runs one frame, after the frames that remote clients are due.
    pub fn step(&mut self) -> Result<(), Error> {
        self.status()?;
        self.run_remotes();
        self.run(Engine::run_frame)
    }

    /// Runs the frames that make up `seconds`.
    pub fn run_for(&mut self, seconds: f64) -> Result<(), Error> {
        (0..(seconds / self.engine.frame_time.get()).round() as u64).try_for_each(|_| self.step())
    }

    /// Runs console commands now, and returns the lines that they printed.
    pub fn command(&mut self, text: &str) -> Result<Vec<String>, Error> {
        self.run(|engine| {
            let lines = &engine.console.text.complete;
            let before = lines.borrow().len();
            engine.buffer_commands(text);
            engine.run_buffered_commands();
            lines.borrow()[before..].to_vec()
        })
    }

    /// Whether the engine or the game has a console command of this name.
    pub fn has_command(&self, name: &str) -> bool {
        self.engine.has_command(name)
    }

    /// A cvar's text, if it exists.
    pub fn cvar(&self, name: &str) -> Option<String> {
        self.engine.cvars.find(name).map(|cvar| cvar.text())
    }

    /// Sets a cvar that exists.
    pub fn set_cvar(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let cvar = self.engine.cvars.find(name).ok_or_else(|| Error::UnknownCvar(name.into()))?;
        self.run(|engine| engine.set_cvar(cvar, text))
    }

    /// The game's time, which is 1 when a map starts.
    pub fn time(&self) -> f64 {
        self.engine.level.time.get()
    }

    /// Seconds of frames run, over all maps.
    pub fn elapsed(&self) -> f64 {
        self.engine.clock.get()
    }

    /// The name of the map that is running.
    pub fn map_name(&self) -> String {
        self.engine.level.name()
    }

    /// How many maps have been started.
    pub fn maps_started(&self) -> u32 {
        self.engine.level.count.get()
    }

    /// The flicker that the game has set for a light style.
    pub fn light_style(&self, style: usize) -> Option<String> {
        self.engine.level.light_styles.borrow().get(&style).cloned()
    }

    /// The console's lines that have not been taken.
    pub fn console(&self) -> Vec<String> {
        self.engine.console.text.complete.borrow().clone()
    }

    /// Those of them after the first `skipped`.
    pub fn console_from(&self, skipped: usize) -> Vec<String> {
        self.engine.console.text.complete.borrow().get(skipped..).unwrap_or_default().into()
    }

    /// Removes and returns the console's lines.
    pub fn take_console(&mut self) -> Vec<String> {
        self.engine.console.text.complete.take()
    }

    /// The standard log's lines that have not been taken, each with its `L date - time: `.
    pub fn log(&self) -> Vec<String> {
        self.engine.console.log.complete.borrow().clone()
    }

    /// Removes and returns the log's lines.
    pub fn take_log(&mut self) -> Vec<String> {
        self.engine.console.log.complete.take()
    }

    /// Each different way in which the game has misused the engine.
    pub fn errors(&self) -> Vec<EngineError> {
        self.engine.console.errors.borrow().clone()
    }

    /// Each different thing that was amiss but did no harm here.
    pub fn warnings(&self) -> Vec<String> {
        self.engine.console.warnings.borrow().clone()
    }

    /// The models, the map among them, and the sounds that a player would download if they lacked them.
    pub fn precached_files(&self) -> Vec<String> {
        let precache = self.engine.precache.borrow();
        let models = precache.names(Resource::Model).iter().filter(|name| !name.starts_with('*')).cloned();
        models
            .chain(
                precache
                    .names(Resource::Sound)
                    .iter()
                    .map(|name| format!("sound/{}", name.trim_start_matches('*'))),
            )
            .collect()
    }

    /// The other files that the game has offered them.
    pub fn offered_files(&self) -> Vec<String> {
        self.engine.precache.borrow().names(Resource::Generic).to_vec()
    }

    /// Files that the game precached, and that the server went on without.
    pub fn missing_files(&self) -> Vec<String> {
        self.engine.console.missing_files.borrow().iter().cloned().collect()
    }

    /// This map's classes that have no export of their own, and how many entities each has.
    pub fn ignored_classes(&self) -> BTreeMap<String, usize> {
        self.engine.level.ignored_classes.borrow().clone()
    }

    /// Starts timing the calls into the game library.
    pub fn start_stopwatch(&mut self) {
        self.engine.game.stopwatch.start();
    }

    /// What they have taken since this was last asked.
    pub fn take_game_time(&mut self) -> crate::GameTime {
        self.engine.game.stopwatch.take()
    }

    /// How many entities have been created, on all maps.
    pub fn entities_created(&self) -> u64 {
        self.engine.edicts.handed_out.get()
    }

    /// The most edicts that have been needed at once, with those of empty slots and those resting.
    pub fn edicts_peak(&self) -> usize {
        self.engine.edicts.peak.get()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _entered = side::enter(&*self.engine);
        self.engine.shut_down();
    }
}
