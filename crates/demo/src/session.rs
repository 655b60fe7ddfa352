//! A client's side of a connection: what it knows, as packets change it.

use std::collections::BTreeMap;

use delta::{Codec, Structure};
use formats::text::decode_c_string;

use crate::entities::{Baselines, Entities};
use crate::tables::Tables;
use crate::wire::Wire;
use crate::{Error, Fault, LARGEST_PACKET, PROTOCOL, Packet, Record, messages};

/// The size with which a game's message is registered if each carries its own.
const VARIABLE_SIZE: u32 = 255;
const EVENT_BITS: u32 = 10;
const DELAY_BITS: u32 = 16;

/// The world as one packet left it.
///
/// A part is `None` if the packet did not carry it, or only its difference from before the recording began.
#[derive(Debug, Clone, Default)]
pub struct Snapshot {
    /// The receiver's own state.
    pub client: Option<Record>,
    /// By slot; complete if `client` is.
    pub weapons: BTreeMap<u32, Record>,
    /// By number.
    pub entities: Option<BTreeMap<u32, Record>>,
    /// The arguments of the events that had any.
    pub events: Vec<Record>,
}

/// Reads a demo's packets, in order.
#[derive(Default)]
pub struct Session {
    pub(crate) tables: Tables,
    pub(crate) baselines: Baselines,
    /// The name and size of each of the game's own messages.
    registered: BTreeMap<u32, (String, u32)>,
    /// By the low byte of their packet's number, which is how a delta names its base.
    past: BTreeMap<u8, Snapshot>,
    present: Snapshot,
    messages: usize,
    player: u32,
    is_relay: bool,
}

impl Session {
    /// Reads every message of a packet. The last must end exactly where the packet does.
    pub fn receive(&mut self, packet: &Packet) -> Result<&Snapshot, Error> {
        if packet.messages.len() > LARGEST_PACKET {
            return Err(Error::PacketLength { at: packet.at });
        }
        let mut wire = Wire::new(packet.messages);
        self.present = Snapshot::default();
        while let Some(&number) = packet.messages.get(wire.position()) {
            let at = packet.at + wire.position();
            let read = self.message(&mut wire).and_then(|()| wire.align());
            read.map_err(|fault| Error::Message { at, message: self.name(number.into()), fault })?;
            self.messages += 1;
        }
        // A frame with nothing new, or with a block of reliable messages, repeats the last packet's number.
        if self.present.client.is_some() || self.present.entities.is_some() {
            // No delta is made against an event, and a packet can hold thousands.
            let Snapshot { client, weapons, entities, .. } = &self.present;
            let (client, weapons, entities) = (client.clone(), weapons.clone(), entities.clone());
            self.past
                .insert(packet.sequence as u8, Snapshot { client, weapons, entities, events: Vec::new() });
        }
        Ok(&self.present)
    }

    /// How many messages have been read.
    pub fn messages(&self) -> usize {
        self.messages
    }

    /// How many deltas have been read through each table.
    pub fn deltas(&self) -> &BTreeMap<Structure, usize> {
        &self.tables.counts
    }

    /// How many deltas have been read that each describe a field of those tables.
    pub fn descriptions(&self) -> usize {
        self.tables.descriptions
    }

    /// A table, as the server described it.
    pub fn table(&self, structure: Structure) -> Option<&Codec> {
        self.tables.codecs.get(&structure).map(|codec| &**codec)
    }

    /// The recording player's entity number.
    pub fn player(&self) -> u32 {
        self.player
    }

    fn message(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        let number = wire.read(8)?;
        match (self.registered.get(&number), messages::layout(number)) {
            (Some((_, VARIABLE_SIZE)), _) => wire.read(8).and_then(|size| wire.skip(size)),
            (Some(&(_, size)), _) => wire.skip(size),
            (None, Some((_, parts))) => parts.iter().try_for_each(|part| part.read(self, wire)),
            (None, None) => Err(Fault::Unknown),
        }
    }

    fn name(&self, number: u32) -> String {
        match (self.registered.get(&number), messages::layout(number)) {
            (Some((name, _)), _) => format!("the game's message {name:?}"),
            (None, Some((name, _))) => (*name).into(),
            (None, None) => format!("message {number}"),
        }
    }

    pub(crate) fn register_message(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        let (number, size, name) = (wire.read(8)?, wire.read(8)?, wire.bytes(16)?);
        self.registered.insert(number, (decode_c_string(&name).into_owned(), size));
        Ok(())
    }

    pub(crate) fn version(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        match wire.read(32)? {
            PROTOCOL => Ok(()),
            other => Err(Fault::Protocol(other)),
        }
    }

    pub(crate) fn new_map(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        self.past.clear();
        self.baselines = Baselines::default();
        (self.baselines.player_slots, self.player) = (wire.read(8)?, wire.read(8)? + 1);
        wire.skip(1)?;
        let _game_host_map_and_cycle = (wire.text()?, wire.text()?, wire.text()?, wire.text()?);
        // A secure server of old added a module's name and checksum.
        if wire.read(8)? != 0 {
            wire.read(8).and_then(|length| wire.skip(length + 16))?;
        }
        Ok(())
    }

    pub(crate) fn time(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        self.tables.now = f32::from_bits(wire.read(32)?).into();
        Ok(())
    }

    /// What an HLTV proxy says of itself.
    pub(crate) fn relay(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        match wire.read(8)? {
            0 => self.is_relay = true,
            1 => wire.skip(10)?,
            2 => drop(wire.text()?),
            number => return Err(Fault::NoSuch { what: "HLTV command", number }),
        }
        Ok(())
    }

    pub(crate) fn client_data(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        if self.is_relay {
            return Ok(());
        }
        let base = wire.optional(8)?.map(|sequence| self.past.get(&(sequence as u8)));
        let from = base.flatten().and_then(|base| base.client.as_ref());
        let client = self.tables.read(wire, Structure::ClientData, from)?;
        let mut weapons = base.flatten().map(|base| base.weapons.clone()).unwrap_or_default();
        while let Some(slot) = wire.optional(6)? {
            weapons.insert(slot, self.tables.read(wire, Structure::WeaponData, weapons.get(&slot))?);
        }
        self.present.client = (base.is_none() || from.is_some()).then_some(client);
        self.present.weapons = weapons;
        Ok(())
    }

    pub(crate) fn all_entities(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        let announced = wire.read(16)?;
        let entities = self.baselines.read_whole(wire, &mut self.tables)?;
        self.keep(entities, announced)
    }

    pub(crate) fn changed_entities(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        let (announced, sequence) = (wire.read(16)?, wire.read(8)? as u8);
        let base = self.past.get(&sequence).and_then(|base| base.entities.clone());
        let is_known = base.is_some();
        let entities = self.baselines.read_changes(wire, &mut self.tables, base.unwrap_or_default())?;
        if is_known { self.keep(entities, announced) } else { Ok(()) }
    }

    fn keep(&mut self, entities: Entities, announced: u32) -> Result<(), Fault> {
        let (announced, found) = (announced as usize, entities.len());
        self.present.entities = Some(entities);
        if announced == found { Ok(()) } else { Err(Fault::EntityCount { announced, found }) }
    }

    pub(crate) fn events(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        for _ in 0..wire.read(5)? {
            wire.read(EVENT_BITS)?;
            // Only an event that names an entity of the packet can have arguments.
            if wire.optional(11)?.is_some() && wire.flag()? {
                self.present.events.push(self.tables.read(wire, Structure::Event, None)?);
            }
            wire.optional(DELAY_BITS)?;
        }
        Ok(())
    }

    pub(crate) fn reliable_event(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        wire.read(EVENT_BITS)?;
        self.present.events.push(self.tables.read(wire, Structure::Event, None)?);
        wire.optional(DELAY_BITS).map(drop)
    }
}
