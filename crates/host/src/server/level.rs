//! Starting and ending a map.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use engine_abi::{MOVETYPE_PUSH, SOLID_BSP};
use formats::bsp::Bsp;
use formats::entities::{self, Entity};

use super::{Engine, Stage};
use crate::collision::Map;
use crate::outgoing::Outgoing;
use crate::{Error, cstr};

/// GoldSrc lets a new map settle for this many long frames, during which time stands still.
const SETTLING_FRAMES: usize = 16;
const SETTLING_FRAME_SECONDS: f64 = 0.8;

#[derive(Default)]
pub(crate) struct Level {
    name: RefCell<String>,
    map: RefCell<Option<Rc<Map>>>,
    /// The game's time, which is 1 when a map starts.
    pub time: Cell<f64>,
    /// Whether the game may precache.
    pub loading: Cell<bool>,
    pub active: Cell<bool>,
    /// How many maps have been started.
    pub count: Cell<u32>,
    /// Whether the game has called `ChangeLevel` on this map.
    pub change_requested: Cell<bool>,
    /// The map's classes that have no export, and how many entities each has.
    pub ignored_classes: RefCell<BTreeMap<String, usize>>,
    pub light_styles: RefCell<BTreeMap<usize, String>>,
    /// What every client is sent when it joins this map.
    pub signon: RefCell<Vec<Outgoing>>,
}

impl Level {
    pub fn name(&self) -> String {
        self.name.borrow().clone()
    }

    pub fn map(&self) -> Option<Rc<Map>> {
        self.map.borrow().clone()
    }
}

pub(super) fn map_file(name: &str) -> String {
    format!("maps/{name}.bsp")
}

impl Engine {
    /// Starts a map. If it cannot be read, the old one goes on.
    pub fn load_level(&self, name: &str) -> Result<(), Error> {
        let file = map_file(name);
        let (bsp, entities, checksum) =
            self.read_map(&file).map_err(|cause| Error::Map { file: file.clone(), cause })?;
        self.warn_of_missing_wads(&file, &bsp);
        self.end_level();

        self.log(&format!("Loading map \"{name}\"\n"));
        self.log("Server cvars start\n");
        self.cvars.all().into_iter().for_each(|cvar| self.log_cvar(cvar));
        self.log("Server cvars end\n");
        self.reset_level(name, &file, Rc::new(Map::new(bsp)));
        self.spawn_map_entities(&entities);
        if !self.is_stopped() {
            self.game.activate(&self.edicts, self.config.max_clients);
            self.level.active.set(true);
        }
        self.level.loading.set(false);
        self.settle();
        self.create_baselines();
        self.messages.announce_new();
        self.log(&format!("Started map \"{name}\" (CRC \"{}\")\n", checksum as i32));
        if let Some(file) =
            self.cvars.find("mapchangecfgfile").map(|cvar| cvar.text()).filter(|it| !it.is_empty())
        {
            self.buffer_commands(&format!("exec {file}"));
        }
        self.clients.in_use().for_each(|slot| slot.send(Outgoing::Reconnect));
        self.status()
    }

    fn read_map(&self, file: &str) -> Result<(Bsp, Vec<Entity>, u32), String> {
        if file.len() >= engine_abi::MAX_QPATH {
            return Err(format!(
                "GoldSrc allows a path {} bytes; shorten the name",
                engine_abi::MAX_QPATH - 1
            ));
        }
        let bytes = self.services.files.read(file).ok_or("there is no such map in the mod folder")?;
        let bsp = Bsp::parse(&bytes).map_err(|error| error.to_string())?;
        let mut all = entities::parse(&bsp.entities).map_err(|error| error.to_string())?;
        if all.is_empty() {
            return Err("it has no entities, not even worldspawn; compile it again".into());
        }
        all.extend(
            entities::parse(&self.config.extra_entities).map_err(|error| format!("the extra {error}"))?,
        );
        Ok((bsp, all, crc32fast::hash(&bytes)))
    }

    fn warn_of_missing_wads(&self, file: &str, bsp: &Bsp) {
        let mut missing = bsp.needed_wads();
        missing.retain(|name| !self.services.files.exists(name));
        if !missing.is_empty() {
            self.warn(format!(
                "{file} takes textures from missing WADs, without which GoldSrc stops: {}",
                missing.join(", ")
            ));
        }
    }

    /// Drops the bots and takes people out of the game, in GoldSrc's order.
    pub(super) fn end_level(&self) {
        if !self.level.active.get() {
            return;
        }
        for slot in self.clients.in_use().filter(|slot| slot.is_fake.get()) {
            self.drop_client(slot, "Dropping fakeclient on level change");
        }
        self.sync_time();
        self.game.deactivate();
        for slot in self.clients.in_use() {
            slot.stage.set(Stage::Connected);
            if !self.player(slot).pvPrivateData().get().is_null() {
                self.game.disconnect(self.player(slot));
            }
            slot.physics_info.clear();
            slot.outbox.take();
        }
        self.level.active.set(false);
    }

    fn reset_level(&self, name: &str, file: &str, map: Rc<Map>) {
        self.clear_edicts();
        self.strings.clear();
        let level = &self.level;
        level.name.replace(name.into());
        level.map.replace(Some(map.clone()));
        level.time.set(1.0);
        level.loading.set(true);
        level.count.update(|count| count + 1);
        level.change_requested.set(false);
        level.ignored_classes.take();
        level.light_styles.take();
        level.signon.take();
        self.precache_map(file, &map);
        self.refresh_movevars();
        if let Some(hostname) = self.cvars.find("hostname").filter(|cvar| cvar.text().is_empty()) {
            self.set_cvar(hostname, &self.game.description());
        }

        let coop = self.cvars.value("coop");
        self.globals.coop().set(coop);
        self.globals.deathmatch().set(if coop == 0.0 { self.cvars.value("deathmatch") } else { 0.0 });
        self.globals.mapname().set(self.intern(cstr::terminated(name.as_bytes())));
        self.sync_time();
        let world = self.edicts.world();
        world.model().set(self.intern(file));
        world.modelindex().set(1);
        world.solid().set(SOLID_BSP);
        world.movetype().set(MOVETYPE_PUSH);
    }

    fn settle(&self) {
        let frame_time = self.frame_time.replace(SETTLING_FRAME_SECONDS);
        (0..SETTLING_FRAMES).for_each(|_| self.simulate());
        self.frame_time.set(frame_time);
    }

    /// `ChangeLevel`, of which only the first call on a map counts.
    pub fn request_level(&self, map: &str) {
        if !self.level.change_requested.replace(true) {
            self.buffer_commands(&format!("changelevel {map}"));
        }
    }

    /// Shows the game the server's time, after it has been shown a think's or a command's.
    pub fn sync_time(&self) {
        self.globals.time().set(self.level.time.get() as f32);
    }
}
