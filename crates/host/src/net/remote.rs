//! The public face of remote clients.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use engine_abi::{GameLibrary, clientdata_t, local_state_t, weapon_data_t};
use glam::Vec3;

use super::connection::Connection;
use super::link::Link;
use super::tables::Tables;
use super::{Misfit, Network, Predictions, Traffic, Wire};
use crate::client::{ClientEngine, ClientRecord, DemoItem};
use crate::server::{Engine, Peer, Stage};
use crate::{ClientId, Error, Files, Host, PosedModel, side};

/// How a remote client is set up.
#[derive(Clone, Debug)]
pub struct RemoteConfig {
    /// The player's name.
    pub name: String,
    /// The connection between it and the server.
    pub network: Network,
    /// The length of each of its frames, and so of each command.
    pub command_ms: u8,
    /// Its `config.cfg`: console commands that run before it connects.
    pub commands: String,
    /// Files of its own, by path, over the server's.
    pub files: Vec<(String, Vec<u8>)>,
}

impl RemoteConfig {
    /// A hundred frames a second on a perfect connection.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            network: Network::default(),
            command_ms: 10,
            commands: String::new(),
            files: Vec::new(),
        }
    }
}

/// A headless client with a client library in it, and what its player could do or notice.
pub struct RemoteClient {
    id: ClientId,
    engine: Box<ClientEngine>,
    connection: Rc<Connection>,
}

/// A moment in a client's stream of commands.
#[derive(Clone, Copy, Debug)]
pub struct Mark(u32);

impl RemoteClient {
    /// Types at its console. The commands run at the start of its next frame.
    pub fn command(&self, text: &str) {
        self.engine.queue_text(text);
    }

    /// The text of one of its cvars.
    pub fn cvar(&self, name: &str) -> Option<String> {
        self.engine.cvars.find(name).map(|cvar| cvar.text())
    }

    /// Pitch, yaw and roll.
    pub fn view_angles(&self) -> Vec3 {
        self.engine.view_angles.get()
    }

    /// Turns the view, as the mouse does.
    pub fn set_view_angles(&self, angles: Vec3) {
        self.engine.view_angles.set(angles);
    }

    /// Puts a key down or up, and says whether the library kept it from its binding. None has one here.
    pub fn key(&self, key: i32, is_down: bool) -> bool {
        self.engine.key(key, is_down)
    }

    /// Moves the mouse by so many counts to the right and down.
    pub fn move_mouse(&self, counts: [f32; 2]) {
        self.engine.move_mouse(counts);
    }

    /// Restarts the video with a screen of this width and height.
    pub fn resize(&self, size: [i32; 2]) {
        self.engine.resize(size);
    }

    /// Starts a demo. As on real engines, its first moments are not kept.
    pub fn record_demo(&self) {
        self.engine.record_demo();
    }

    /// Ends the demo, and returns it.
    pub fn stop_demo(&self) -> Vec<DemoItem> {
        self.engine.stop_demo()
    }

    /// Plays a demo through at once. From then on the server's user messages are not passed on.
    pub fn play_demo(&self, demo: &[DemoItem]) {
        self.engine.play_demo(demo);
    }

    /// Hands the library a user message that no server sent.
    pub fn deliver(&self, name: &str, data: &[u8]) {
        self.engine.deliver(name, data);
    }

    /// The messages that the library listens for.
    pub fn hooked_messages(&self) -> Vec<String> {
        self.engine.hooked_names.borrow().iter().cloned().collect()
    }

    /// Runs its frames for a while in which the server does nothing, as if that had been killed.
    pub fn run_alone(&self, milliseconds: u64) {
        self.engine.run_for(milliseconds * 1000);
    }

    /// Has the library work out its view again, with no time passing.
    pub fn recalculate_view(&self) {
        self.engine.recalculate_view();
    }

    /// Has the HUD drawn again, with no time passing.
    pub fn redraw(&self) {
        self.engine.redraw();
    }

    /// Changes the connection for the packets sent from now on.
    pub fn set_network(&self, network: Network) {
        self.engine.wire.to_server.borrow_mut().network = network;
        self.engine.wire.to_client.borrow_mut().network = network;
    }

    /// Whether it is in the game, and has had a snapshot of the map.
    pub fn is_active(&self) -> bool {
        self.engine.is_active()
    }

    /// Whether every console command has run, here or on the server.
    pub fn is_idle(&self) -> bool {
        self.engine.is_idle()
    }

    /// This moment, for [`has_caught_up`](Self::has_caught_up).
    pub fn mark(&self) -> Mark {
        Mark(self.engine.next_sequence())
    }

    /// Whether the server has run a command made after `mark`, and all that it sent until then has arrived
    /// or is lost for good.
    pub fn has_caught_up(&self, mark: Mark) -> bool {
        self.engine.acknowledged_command() >= mark.0 && self.connection.has_delivered_up_to(mark.0)
    }

    /// What it has shown and played.
    pub fn record(&self) -> Ref<'_, ClientRecord> {
        self.engine.record.borrow()
    }

    /// Has the library's studio renderer draw an entity of the last frame: its model, then any that it holds.
    pub fn draw(&self, entity: usize) -> Vec<PosedModel> {
        self.engine.draw_studio_entity(entity as i32)
    }

    /// Its own data in the newest snapshot.
    pub fn client_data(&self) -> clientdata_t {
        self.engine.client_data()
    }

    /// What it predicts after its newest command. The origin is in `playerstate`.
    pub fn predicted(&self) -> local_state_t {
        self.engine.predicted_state()
    }

    /// How well it has predicted.
    pub fn predictions(&self) -> Predictions {
        self.engine.wire.ledger.borrow().totals.clone()
    }

    /// Stops or resumes the checking of predictions. Those already made are checked either way.
    pub fn check_predictions(&self, check: bool) {
        self.engine.wire.ledger.borrow_mut().paused = !check;
    }

    /// How many of its predictions the server has yet to answer.
    pub fn unchecked_predictions(&self) -> usize {
        self.engine.wire.ledger.borrow().pending_count()
    }

    /// What the server has sent it.
    pub fn received(&self) -> Traffic {
        self.engine.wire.to_client.borrow().traffic
    }

    /// What it has sent the server.
    pub fn sent(&self) -> Traffic {
        self.engine.wire.to_server.borrow().traffic
    }
}

impl Engine {
    pub(super) fn lay_wire(&self, network: Network, seeds: &mut fastrand::Rng) -> Result<Rc<Wire>, Error> {
        if self.net.tables.get().is_none() {
            let tables = Tables::load(&self.services.files).map_err(Error::Refused)?;
            self.net.tables.get_or_init(|| Rc::new(tables));
        }
        Ok(Rc::new(Wire {
            to_server: Link::new(network, seeds.u64(..)).into(),
            to_client: Link::new(network, seeds.u64(..)).into(),
            ledger: RefCell::default(),
        }))
    }
}

impl Host {
    /// Starts a client with `library` in it, and connects it. It signs on during the frames that follow, and
    /// again by itself after a map change.
    pub fn connect_remote(
        &mut self,
        library: Box<dyn GameLibrary>,
        config: &RemoteConfig,
    ) -> Result<ClientId, Error> {
        let server = &self.engine;
        let mut seeds = fastrand::Rng::with_seed(server.config.seed ^ (self.remotes.len() as u64 + 1) << 32);
        let wire = server.lay_wire(config.network, &mut seeds)?;
        let with_own = |files: Files, (path, bytes): &(String, Vec<u8>)| files.with_file(path, &bytes[..]);
        let files = config.files.iter().fold(server.services.files.clone(), with_own);
        let engine = ClientEngine::start(library, files, seeds.u64(..), wire.clone(), server.microseconds())?;
        engine.frame_ms.set(config.command_ms.max(1));
        let info = engine.configure(&config.name, &config.commands);
        let info: Vec<_> = info.iter().map(|(key, value)| (key.as_str(), value.as_str())).collect();
        let id = self
            .run(|server| server.connect_client(&Peer::default(), &info).map(ClientId::of))?
            .map_err(Error::Refused)?;
        let connection = Rc::new(Connection::new(id, wire));
        self.engine.net.connections.borrow_mut().push(connection.clone());
        self.remotes.push(RemoteClient { id, engine, connection });
        Ok(id)
    }

    /// A client from [`Host::connect_remote`]. It can still be read after it has left.
    pub fn remote(&self, id: ClientId) -> Option<&RemoteClient> {
        self.remotes.iter().find(|remote| remote.id == id)
    }

    /// What the game would now tell a player of themselves, before any rounding.
    pub fn own_state(&self, id: ClientId) -> Option<(clientdata_t, Vec<weapon_data_t>)> {
        let server = &*self.engine;
        let slot =
            id.slot(server).filter(|slot| slot.stage.get() == Stage::InGame && !server.is_stopped())?;
        let (_entered, player) = (side::enter(server), server.player(slot));
        Some((
            server.game.client_data(player, true),
            server.game.weapon_data(player).map(Vec::from).unwrap_or_default(),
        ))
    }

    /// Each field of `delta.lst` that has been given a value that it cannot hold.
    pub fn misfits(&self) -> Vec<Misfit> {
        self.engine.net.tables.get().map(|tables| tables.misfits.borrow().clone()).unwrap_or_default()
    }

    /// Runs the clients' frames up to the server's clock.
    pub(crate) fn run_remotes(&self) {
        let server: &Engine = &self.engine;
        for remote in &self.remotes {
            remote.engine.run_until(server.microseconds());
            if remote.record().disconnected.is_some() {
                server.net.connections.borrow_mut().retain(|connection| connection.client != remote.id);
            }
        }
    }
}
