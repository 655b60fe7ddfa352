//! A headless client engine, which drives a client library through the C tables in a real engine's order.

mod console;
mod demo;
mod entities;
mod events;
mod exports;
mod funcs;
mod packets;
mod physents;
mod prediction;
mod record;
mod render;
mod senses;
mod snapshot;
mod studio;
mod temp_effects;
mod window;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::CString;
use std::rc::Rc;

use engine_abi::*;
use glam::Vec3;

use self::console::Console;
pub use self::demo::DemoItem;
use self::entities::Entities;
use self::events::QueuedEvent;
use self::exports::call;
use self::prediction::Prediction;
pub use self::record::{
    Animation, ClientRecord, Decal, Effect, FiredEvent, Lettering, Rectangle, Screen, SeenEntity,
};
use self::snapshot::Frames;
pub use self::temp_effects::TempEffect;
use crate::cvars::Cvars;
use crate::net::{Channel, Level, ToServer, Wire};
use crate::outgoing::{Event, Sound};
use crate::side::{self, Services, Side};
use crate::{Error, Files, cstr};

pub(crate) struct ClientEngine {
    exports: cldll_func_t,
    tables: funcs::Tables,
    services: Services,
    pub cvars: Cvars,
    console: Console,
    message_hooks: RefCell<HashMap<String, pfnUserMsgHook>>,
    /// As the library spelled them.
    pub hooked_names: RefCell<BTreeSet<String>>,
    event_hooks: RefCell<HashMap<String, event_handler_t>>,
    /// Text that the library has been given a pointer to.
    lent_text: RefCell<HashMap<Vec<u8>, CString>>,

    pub wire: Rc<Wire>,
    channel: RefCell<Channel<ToServer>>,
    level: RefCell<Option<Rc<Level>>>,
    /// Earlier maps, to whose models the library may still point.
    old_levels: RefCell<Vec<Rc<Level>>>,
    /// The local player's entity number.
    player: Cell<i32>,
    user_infos: RefCell<BTreeMap<usize, Vec<u8>>>,
    frames: RefCell<Frames>,
    entities: Entities,
    prediction: Prediction,
    queued_events: RefCell<Vec<QueuedEvent>>,

    /// The length of each frame, and so of each command.
    pub frame_ms: Cell<u8>,
    /// The host's clock at the last frame, in microseconds.
    now: Cell<u64>,
    /// The client's estimate of the server's time.
    time: Cell<f64>,
    pub view_angles: Cell<Vec3>,
    view_entity: Cell<i32>,
    intermission: Cell<bool>,
    senses: senses::Senses,
    recorder: demo::Recorder,
    studio: studio::Renderer,
    text_colour: Cell<[u8; 3]>,
    screen_size: Cell<[i32; 2]>,
    pub record: RefCell<ClientRecord>,
    /// Last, so that nothing outlives the code and data that it points into.
    library: Box<dyn GameLibrary>,
}

/// Changes part of a structure that the library may hold a pointer to.
fn edit<T: Copy>(cell: &Cell<T>, change: impl FnOnce(&mut T)) {
    let mut value = cell.get();
    change(&mut value);
    cell.set(value);
}

fn cells<T: Default>(count: usize) -> Box<[Cell<T>]> {
    std::iter::repeat_with(Cell::default).take(count).collect()
}

impl ClientEngine {
    /// Starts the library. The engine is boxed because the library keeps pointers into it.
    pub fn start(
        library: Box<dyn GameLibrary>,
        files: Files,
        seed: u64,
        wire: Rc<Wire>,
        now: u64,
    ) -> Result<Box<Self>, Error> {
        let services = Services::new(files, seed);
        // SAFETY: it only copies function pointers.
        let tables = unsafe { services.playermove.edit(|shared| funcs::Tables::new(shared)) };
        let engine = Box::new(Self {
            exports: exports::resolve(&*library)?,
            tables,
            services,
            cvars: Cvars::default(),
            console: Console::default(),
            message_hooks: RefCell::default(),
            hooked_names: RefCell::default(),
            event_hooks: RefCell::default(),
            lent_text: RefCell::default(),
            wire,
            channel: RefCell::default(),
            level: RefCell::default(),
            old_levels: RefCell::default(),
            player: Cell::new(0),
            user_infos: RefCell::default(),
            frames: RefCell::default(),
            entities: Entities::default(),
            prediction: Prediction::default(),
            queued_events: RefCell::default(),
            frame_ms: Cell::new(10),
            now: Cell::new(now),
            time: Cell::new(0.0),
            view_angles: Cell::default(),
            view_entity: Cell::new(0),
            intermission: Cell::new(false),
            senses: senses::Senses::default(),
            recorder: demo::Recorder::default(),
            studio: studio::Renderer::default(),
            text_colour: Cell::default(),
            screen_size: Cell::new(Screen::SIZE),
            record: RefCell::default(),
            library,
        });
        engine.initialise()?;
        Ok(engine)
    }

    fn initialise(&self) -> Result<(), Error> {
        let _entered = side::enter(self);
        self.define_engine_cvars();
        if call!(self.pInitFunc(self.tables.link(), CLDLL_INTERFACE_VERSION)) == 0 {
            return Err(Error::Library(format!(
                "the client library refused interface version {CLDLL_INTERFACE_VERSION}"
            )));
        }
        call!(self.pClientMoveInit(self.services.playermove.as_ptr()));
        call!(self.pHudInitFunc());
        Ok(())
    }

    /// Runs every frame that is due by `now`, in microseconds.
    pub fn run_until(&self, now: u64) {
        let _entered = side::enter(self);
        loop {
            let next = self.now.get() + u64::from(self.frame_ms.get()) * 1000;
            if next > now || self.record.borrow().disconnected.is_some() {
                return;
            }
            self.now.set(next);
            self.frame();
        }
    }

    pub fn run_for(&self, microseconds: u64) {
        self.run_until(self.now.get() + microseconds);
        // At its menu an engine still runs the console, and calls the library in each frame.
        if self.record.borrow().disconnected.is_some() {
            let _entered = side::enter(self);
            call!(self.pHudFrame(self.frame_seconds()));
            self.execute_buffer();
        }
    }

    fn frame(&self) {
        self.time.set(self.time.get() + self.frame_seconds());
        self.execute_buffer();
        if self.is_active() {
            self.update_client_data();
            self.create_command();
            self.predict(self.next_sequence());
        }
        self.send_packet();
        call!(self.pHudFrame(self.frame_seconds()));
        let received_snapshot = self.read_packets();
        if self.is_active() {
            if received_snapshot {
                self.predict(self.next_sequence() - 1);
            }
            self.render();
        }
    }

    /// Whether it has a snapshot of the current map.
    pub fn is_active(&self) -> bool {
        self.frames.borrow().newest_sequence().is_some()
    }

    /// Whether the server has acknowledged every console command.
    pub fn is_idle(&self) -> bool {
        self.console.is_idle() && self.channel.borrow().has_delivered_before(u32::MAX)
    }

    /// The number of the next packet, and of the command in it.
    pub fn next_sequence(&self) -> u32 {
        self.channel.borrow().outgoing
    }

    /// The last command that the newest snapshot accounts for.
    pub fn acknowledged_command(&self) -> u32 {
        self.frames.borrow().newest().map_or(0, |frame| frame.acknowledged)
    }

    fn level(&self) -> Option<Rc<Level>> {
        self.level.borrow().clone()
    }

    fn frame_seconds(&self) -> f64 {
        f64::from(self.frame_ms.get()) / 1000.0
    }

    /// A C string that lasts as long as the engine.
    fn lend_text(&self, text: impl AsRef<[u8]>) -> *const std::ffi::c_char {
        let mut lent = self.lent_text.borrow_mut();
        lent.entry(text.as_ref().into()).or_insert_with(|| cstr::owned(text)).as_ptr()
    }

    fn fail(&self, error: String) {
        let errors = &mut self.record.borrow_mut().errors;
        if !errors.contains(&error) {
            errors.push(error);
        }
    }
}

impl Drop for ClientEngine {
    fn drop(&mut self) {
        let _entered = side::enter(self);
        call!(self.pShutdown());
    }
}

impl Side for ClientEngine {
    fn library(&self) -> &dyn GameLibrary {
        &*self.library
    }

    fn services(&self) -> &Services {
        &self.services
    }

    fn print(&self, text: &str) {
        self.record.borrow_mut().console.push_str(text);
    }

    fn print_for_developer(&self, text: &str) {
        if self.cvars.value("developer") != 0.0 {
            self.print(text);
        }
    }

    fn clock(&self) -> f64 {
        self.now.get() as f64 / 1e6
    }

    fn movement_sound(&self, sound: Sound) {
        if self.prediction.is_first_run() {
            let origin = self.prediction.state().playerstate.origin.into();
            self.play_sound(Sound { entity: self.player.get() as usize, origin, ..sound });
        }
    }

    fn movement_event(&self, event: Event) {
        self.play_local_event(event);
    }
}
