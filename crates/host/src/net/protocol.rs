//! What the packets hold.
//!
//! Whatever `delta.lst` describes travels as real bits. The rest travels as values, and is counted at its
//! size in protocol 48.

use std::cell::RefCell;
use std::rc::Rc;

use delta::{BitReader, BitWriter, DecodeError, Structure};
use engine_abi::{ENTITY_BEAM, entity_state_t, movevars_t};

use super::channel::{Header, WireSize};
use super::ledger::Ledger;
use super::link::Link;
use super::tables::Tables;
use crate::collision::Model;
use crate::outgoing::{Event, Outgoing};

/// How many frames and commands each end remembers.
pub(crate) const BACKLOG: u32 = 64;
/// How many earlier commands ride with each new one: the default of `cl_cmdbackup`.
pub(crate) const BACKUP_COMMANDS: u32 = 2;
pub(crate) const ENTITY_BITS: u32 = 11;
pub(crate) const WEAPON_BITS: u32 = 6;
pub(crate) const INSTANCED_BASELINE_BITS: u32 = 6;
const ENTITY_STEP_BITS: u32 = 6;

/// Where a frame or command is kept in a ring of [`BACKLOG`].
pub(crate) fn ring_index(sequence: u32) -> usize {
    (sequence % BACKLOG) as usize
}

/// An entity in a list that is in order of number.
pub(crate) fn find_entity(entities: &[entity_state_t], number: i32) -> Option<&entity_state_t> {
    entities.binary_search_by_key(&number, |state| state.number).ok().map(|index| &entities[index])
}

/// Everything between the server and one client.
pub(crate) struct Wire {
    pub to_server: RefCell<Link<ClientPacket>>,
    pub to_client: RefCell<Link<ServerPacket>>,
    /// Both ends write in it, and neither library can see it.
    pub ledger: RefCell<Ledger>,
}

/// What a client is told when it signs on to a map.
pub(crate) struct Level {
    /// Tells this map from the ones before it.
    pub serial: u32,
    pub max_clients: usize,
    pub max_edicts: usize,
    /// By model index. The first is empty, and the second is the world.
    pub models: Vec<Option<Rc<Model>>>,
    pub sounds: Vec<String>,
    pub events: Vec<String>,
    pub tables: Rc<Tables>,
    /// As they arrive.
    pub baselines: Baselines,
    pub baseline_bytes: usize,
}

impl Level {
    pub fn model(&self, index: i32) -> Option<&Model> {
        self.models.get(usize::try_from(index).ok()?)?.as_deref()
    }

    pub fn is_player(&self, entity: i32) -> bool {
        (1..=self.max_clients as i32).contains(&entity)
    }

    /// The table that an entity is sent with.
    pub fn structure_of(&self, state: &entity_state_t) -> Structure {
        match state.entityType {
            ENTITY_BEAM => Structure::Custom,
            _ if self.is_player(state.number) => Structure::Player,
            _ => Structure::Entity,
        }
    }
}

/// The states that entities are sent against when a client has not seen them lately.
#[derive(Clone, Default)]
pub(crate) struct Baselines {
    /// By entity number, for those that were there when the map started.
    pub of_entities: Vec<entity_state_t>,
    /// For classes that appear later.
    pub instanced: Vec<entity_state_t>,
}

impl Baselines {
    pub fn get(&self, entity: i32, instanced: Option<usize>) -> entity_state_t {
        let state =
            instanced.map_or(self.of_entities.get(entity as usize), |index| self.instanced.get(index));
        state.copied().unwrap_or_default()
    }
}

#[derive(Clone)]
pub(crate) enum ToClient {
    Level {
        level: Rc<Level>,
        entity: usize,
    },
    MoveVars(movevars_t),
    /// A player's entity number and info string.
    UserInfo(usize, Vec<u8>),
    /// An event whose arguments have been through the codec, in so many bits.
    Event(Event, usize),
    Game(Outgoing),
}

#[derive(Clone)]
pub(crate) enum ToServer {
    Command(String),
    /// The client has loaded the level with this serial.
    Spawn(u32),
}

pub(crate) struct ServerPacket {
    pub header: Header<ToClient>,
    pub snapshot: Option<Snapshot>,
    pub unreliable: Vec<ToClient>,
}

/// The client's own data, its weapons and the entities that it sees, each as a delta.
pub(crate) struct Snapshot {
    pub level: u32,
    pub time: f32,
    /// The packet whose snapshot this one is a delta against.
    pub base: Option<u32>,
    pub bits: Vec<u8>,
}

pub(crate) struct ClientPacket {
    pub header: Header<ToServer>,
    /// The newest packet whose snapshot the client holds.
    pub base: Option<u32>,
    /// The backup commands and then the new one, each a delta against the one before.
    pub commands: Option<Vec<u8>>,
}

/// What precedes an entity's delta in a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct EntityHeader {
    pub number: i32,
    pub removed: bool,
    pub is_beam: bool,
    pub instanced: Option<usize>,
}

impl EntityHeader {
    /// Sixteen zero bits end the list, and read as an entity no further on than the last.
    pub fn write_end(out: &mut BitWriter) {
        out.write(0, 16);
    }

    pub fn write(self, out: &mut BitWriter, previous: i32, baselines: &Baselines) {
        let step = (self.number - previous) as u32;
        let is_far = step >> ENTITY_STEP_BITS != 0;
        out.write_flag(self.removed);
        out.write_flag(is_far);
        if is_far {
            out.write(self.number as u32, ENTITY_BITS);
        } else {
            out.write(step, ENTITY_STEP_BITS);
        }
        if !self.removed {
            out.write_flag(self.is_beam);
            if !baselines.instanced.is_empty() {
                out.write_flag(self.instanced.is_some());
                self.instanced.into_iter().for_each(|index| out.write(index as u32, INSTANCED_BASELINE_BITS));
            }
        }
    }

    pub fn read(
        input: &mut BitReader,
        previous: i32,
        baselines: &Baselines,
    ) -> Result<Option<Self>, DecodeError> {
        let removed = input.read_flag()?;
        let is_far = input.read_flag()?;
        let number = if is_far {
            input.read(ENTITY_BITS)? as i32
        } else {
            previous + input.read(ENTITY_STEP_BITS)? as i32
        };
        if number == previous {
            return Ok(None);
        }
        let is_beam = !removed && input.read_flag()?;
        let is_instanced = !removed && !baselines.instanced.is_empty() && input.read_flag()?;
        let instanced = is_instanced.then(|| input.read(INSTANCED_BASELINE_BITS)).transpose()?;
        Ok(Some(Self { number, removed, is_beam, instanced: instanced.map(|index| index as usize) }))
    }
}

impl WireSize for ToClient {
    fn wire_size(&self) -> usize {
        let payload = match self {
            Self::Level { level, .. } => {
                let models = level.models.iter().flatten().map(|model| &model.name);
                let names = models.chain(&level.sounds).chain(&level.events);
                level.baseline_bytes + names.map(|name| name.len() + 7).sum::<usize>()
            }
            Self::MoveVars(_) => 98,
            Self::UserInfo(_, info) => info.len() + 22,
            Self::Event(_, bits) => (bits + 24).div_ceil(8),
            Self::Game(Outgoing::Message(message)) => {
                message.data.len() + usize::from(!message.name.is_empty())
            }
            Self::Game(Outgoing::Sound(_)) => 13,
            Self::Game(Outgoing::LightStyle(_, text)) => text.len() + 2,
            Self::Game(
                Outgoing::StuffText(text)
                | Outgoing::Print(text)
                | Outgoing::CenterPrint(text)
                | Outgoing::Disconnect(text),
            ) => text.len() + 1,
            Self::Game(Outgoing::SetAngles(_)) => 6,
            Self::Game(_) => 2,
        };
        1 + payload
    }
}

impl WireSize for ToServer {
    fn wire_size(&self) -> usize {
        match self {
            Self::Command(text) => text.len() + 2,
            Self::Spawn(_) => 20,
        }
    }
}

impl WireSize for ServerPacket {
    fn wire_size(&self) -> usize {
        // Three message numbers, the time, the count of entities and the base twice.
        let snapshot = self.snapshot.as_ref().map_or(0, |snapshot| 11 + snapshot.bits.len());
        self.header.wire_size() + snapshot + self.unreliable.iter().map(ToClient::wire_size).sum::<usize>()
    }
}

impl WireSize for ClientPacket {
    fn wire_size(&self) -> usize {
        let commands = self.commands.as_ref().map_or(0, |bits| 6 + bits.len());
        self.header.wire_size() + commands + 2 * usize::from(self.base.is_some())
    }
}
