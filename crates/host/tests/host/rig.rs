//! A host with the tiny game in it, on the map `lab`.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use engine_abi::{edict_t, entvars_t, usercmd_t};
use glam::Vec3;
use host::{ClientId, Config, Entity, Error, Files, Host};

use crate::game::{Game, Library, edit};

pub fn config() -> Config {
    static BAKED: LazyLock<bake::Files> = LazyLock::new(|| {
        bake::bake(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/host/assets")).unwrap()
    });
    let files = Files::default().with_embedded(BAKED.iter().map(|(name, bytes)| (&**name, &**bytes)));
    Config::new(files.with_file("events/shot.sc", ""))
}

/// Entity text for a `thing`, from `key=value` pairs with commas between them.
pub fn thing(keys: &str) -> String {
    let pairs = keys.split(", ").filter_map(|pair| pair.split_once('='));
    let keys: String = pairs.map(|(key, value)| format!("\"{key}\" \"{value}\" ")).collect();
    format!("{{ \"classname\" \"thing\" {keys}}}\n")
}

pub struct Rig {
    pub host: Host,
    pub game: Rc<Game>,
}

impl Rig {
    /// With no map yet.
    pub fn unloaded(config: Config, hidden: &'static [&'static str]) -> Result<Self, Error> {
        let game = Rc::new(Game::default());
        game.hidden.set(hidden);
        Ok(Self { host: Host::new(Box::new(Library(game.clone())), config)?, game })
    }

    /// With a [`thing`] for each of `things`, and without a blending interface.
    pub fn with(things: &[&str]) -> Self {
        let config = Config { extra_entities: things.iter().map(|keys| thing(keys)).collect(), ..config() };
        Self::unloaded(config, &["Server_GetBlendingInterface"]).unwrap().loaded()
    }

    pub fn new() -> Self {
        Self::with(&[])
    }

    /// Runs `precache` while the map loads.
    pub fn precaching(precache: fn()) -> Self {
        let rig = Self::unloaded(config(), &[]).unwrap();
        rig.game.on_activate.set(Some(precache));
        rig.loaded()
    }

    /// A fatal error is left for the test to find.
    pub fn loaded(mut self) -> Self {
        let result = self.host.load_map("lab");
        assert!(matches!(result, Ok(()) | Err(Error::Fatal(_))), "{result:?}");
        self.calls();
        self
    }

    /// Runs `code` as the game. It must not panic, so assert on what it returns.
    pub fn inside<R: 'static>(&mut self, code: impl FnOnce() -> R + 'static) -> R {
        let result = Rc::new(Cell::new(None));
        let slot = result.clone();
        self.game.command.set(Some(Box::new(move || slot.set(Some(code())))));
        let outcome = self.host.command("run");
        result.take().unwrap_or_else(|| panic!("the command did not run: {outcome:?}"))
    }

    /// The calls that the game has had since this was last asked.
    pub fn calls(&self) -> Vec<String> {
        self.game.calls.take()
    }

    pub fn named(&self, name: &str) -> Entity {
        self.host.entity_named(name).unwrap_or_else(|| panic!("there is no {name}"))
    }

    pub fn edict(&self, name: &str) -> *mut edict_t {
        self.named(name).vars.pContainingEntity
    }

    pub fn player(&self, id: ClientId) -> Entity {
        self.host.entity(self.host.client(id).unwrap().entity).unwrap()
    }

    pub fn edit(&self, name: &str, change: impl FnOnce(&mut entvars_t)) {
        edit(self.edict(name), |ent| change(&mut ent.v));
    }

    /// Sends a player east, a frame at a time.
    pub fn walk(&mut self, id: ClientId, speed: f32, frames: usize) {
        for _ in 0..frames {
            self.host
                .run_command(id, usercmd_t { msec: 10, forwardmove: speed, ..Default::default() }, 0)
                .unwrap();
            self.host.step().unwrap();
        }
    }

    /// Asserts that the server has stopped, in `call` and with `cause`.
    #[track_caller]
    pub fn assert_stopped(&mut self, call: &str, cause: &str) {
        let before = self.host.elapsed();
        let Err(Error::Fatal(error)) = self.host.step() else { panic!("{call} did not stop the server") };
        assert!(error.call == call && error.cause.contains(cause), "{error}");
        assert_eq!((self.host.errors(), self.host.elapsed()), (vec![error], before));
    }
}

#[track_caller]
pub fn assert_near(actual: impl Into<Vec3>, expected: [f32; 3], within: f32) {
    let actual = actual.into();
    assert!(actual.distance(expected.into()) <= within, "{actual} is not near {expected:?}");
}
