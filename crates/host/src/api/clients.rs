//! Adding players from outside the game, and playing them.

use engine_abi::{FL_FAKECLIENT, usercmd_t};

use super::{EntityId, Host};
use crate::server::{Engine, Peer, Slot, Stage};
use crate::{Error, Outgoing};

/// One player's stay on the server. It finds nothing once they have left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientId {
    slot: usize,
    user_id: i32,
}

impl ClientId {
    /// The number that log lines show, which is never used twice.
    pub fn user_id(self) -> i32 {
        self.user_id
    }

    pub(crate) fn of(slot: &Slot) -> Self {
        Self { slot: slot.index, user_id: slot.user_id.get() }
    }

    pub(crate) fn take_outbox(self, engine: &Engine) -> Vec<Outgoing> {
        let slot = engine.clients.slots.iter().find(|slot| Self::of(slot) == self);
        slot.map(|slot| slot.outbox.take()).unwrap_or_default()
    }

    pub(crate) fn slot(self, engine: &Engine) -> Option<&Slot> {
        engine.clients.in_use().find(|slot| Self::of(slot) == self)
    }
}

/// A copy of what the engine knows of a player.
#[derive(Clone, Debug, PartialEq)]
pub struct Client {
    /// Their handle.
    pub id: ClientId,
    /// Their entity.
    pub entity: EntityId,
    /// As the engine has cleaned it.
    pub name: String,
    /// Whether it has no connection: a bot.
    pub is_fake: bool,
    /// False after a map change, until [`Host::rejoin`].
    pub in_game: bool,
    /// Time spent alive and asking to move, in spells of over half a second within 16 units of one spot.
    pub stuck_seconds: f64,
}

impl Client {
    fn of(engine: &Engine, slot: &Slot) -> Self {
        Self {
            id: ClientId::of(slot),
            entity: EntityId::of(engine, engine.player(slot)),
            name: slot.name(),
            is_fake: slot.is_fake.get(),
            in_game: slot.stage.get() == Stage::InGame,
            stuck_seconds: slot.stuck.get().seconds(),
        }
    }
}

/// Each action for a player who has left gives [`Error::Gone`].
impl Host {
    /// The player, unless they have left.
    pub fn client(&self, id: ClientId) -> Option<Client> {
        id.slot(&self.engine).map(|slot| Client::of(&self.engine, slot))
    }

    /// Every player, the game's own bots included, by slot.
    pub fn clients(&self) -> Vec<Client> {
        self.engine.clients.in_use().map(|slot| Client::of(&self.engine, slot)).collect()
    }

    /// Adds a bot as a bot plugin does. It moves only when given commands, and a map change drops it.
    pub fn add_fake_client(&mut self, name: &str) -> Result<ClientId, Error> {
        self.run(|engine| {
            let slot = engine.create_fake_client(name).ok_or("the server is full, or has no map")?;
            engine.greet_client(slot)?;
            engine.put_in_server(slot);
            engine.player(slot).set_flags(FL_FAKECLIENT, true);
            Ok(ClientId::of(slot))
        })?
        .map_err(Error::Refused)
    }

    /// Adds a player who counts as a person, with no network between. They get an outbox.
    pub fn connect(&mut self, name: &str) -> Result<ClientId, Error> {
        self.connect_from(&Peer::default(), name)
    }

    /// As [`connect`](Self::connect), for the player in whose own game a listen server runs.
    pub fn connect_local(&mut self, name: &str) -> Result<ClientId, Error> {
        self.connect_from(&Peer { address: "loopback".into(), ..Peer::default() }, name)
    }

    /// As [`connect`](Self::connect), from another address or with a Steam id.
    pub fn connect_from(&mut self, peer: &Peer, name: &str) -> Result<ClientId, Error> {
        self.run(|engine| {
            let slot = engine.connect_client(peer, &[("name", name)])?;
            engine.put_in_server(slot);
            Ok(ClientId::of(slot))
        })?
        .map_err(Error::Refused)
    }

    fn act<R>(
        &mut self,
        id: ClientId,
        stage: Stage,
        act: impl FnOnce(&Engine, &Slot) -> R,
    ) -> Result<R, Error> {
        self.run(|engine| {
            id.slot(engine).filter(|slot| slot.stage.get() == stage).map(|slot| act(engine, slot))
        })?
        .ok_or(Error::Gone)
    }

    /// Whether the game lets one player hear another's voice.
    pub fn hears(&self, listener: ClientId, speaker: ClientId) -> bool {
        let slots = listener.slot(&self.engine).zip(speaker.slot(&self.engine));
        slots.is_some_and(|(listener, speaker)| listener.hears.get() >> speaker.index & 1 != 0)
    }

    /// Brings a player from [`Host::connect`] back into the game after a map change.
    pub fn rejoin(&mut self, id: ClientId) -> Result<(), Error> {
        self.act(id, Stage::Connected, |engine, slot| {
            engine.greet_client(slot).map(|()| engine.put_in_server(slot))
        })?
        .map_err(Error::Refused)
    }

    /// Drops a player.
    pub fn disconnect(&mut self, id: ClientId) -> Result<(), Error> {
        self.run(|engine| id.slot(engine).map(|slot| engine.drop_client(slot, "Disconnected")))?
            .ok_or(Error::Gone)
    }

    /// Runs a command now, timed to end when the next frame does. `seed` is the one that `CmdStart` is given.
    pub fn run_command(&mut self, id: ClientId, command: usercmd_t, seed: u32) -> Result<(), Error> {
        self.act(id, Stage::InGame, |engine, slot| {
            if slot.is_fake.get() {
                // Nothing is sent to a bot, so nothing else would clear it.
                engine.player(slot).fixangle().set(0);
            }
            engine.set_time_base(slot, command.msec.into());
            engine.run_command(slot, command, seed);
        })
    }

    /// Runs a line as if the player had typed it.
    pub fn client_command(&mut self, id: ClientId, line: &str) -> Result<(), Error> {
        self.act(id, Stage::InGame, |engine, slot| engine.client_command(slot, line))
    }

    /// Removes and returns what the engine has sent to a player, in order, up to their being dropped.
    pub fn take_outbox(&mut self, id: ClientId) -> Vec<Outgoing> {
        id.take_outbox(&self.engine)
    }
}
