//! The server's end of one client's connection: signing on, and the packets in each direction.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use delta::Structure;
use engine_abi::*;

use super::channel::{Channel, WireSize};
use super::protocol::*;
use super::record::Record;
use super::snapshot::SentFrame;
use crate::outgoing::{Event, Outgoing};
use crate::server::{Engine, Slot, Stage};
use crate::{ClientId, cstr};

/// The bytes in one packet.
const MAX_DATAGRAM: usize = 4000;
/// The bytes of reliable messages that can wait for the block in flight.
const MAX_RELIABLE: usize = 3990;
const MAX_EVENTS_IN_A_PACKET: usize = 31;

pub(super) struct Connection {
    pub client: ClientId,
    pub wire: Rc<Wire>,
    pub channel: RefCell<Channel<ToClient>>,
    /// The map that the client was last told to load.
    pub level: RefCell<Option<Rc<Level>>>,
    /// The snapshots sent lately, oldest first.
    pub frames: RefCell<VecDeque<Rc<SentFrame>>>,
    /// The newest of them that the client holds.
    pub base: Cell<Option<u32>>,
    /// The newest command that has arrived on this map.
    pub last_command: Cell<Option<usercmd_t>>,
    /// The round trip in seconds, as last measured.
    pub latency: Cell<f64>,
    next_packet: Cell<u64>,
    unreliable: RefCell<Vec<Outgoing>>,
    told_movevars: Cell<Option<movevars_t>>,
    told_user_infos: RefCell<[Vec<u8>; MAX_CLIENTS]>,
    told_to_leave: Cell<bool>,
}

impl Connection {
    pub fn new(client: ClientId, wire: Rc<Wire>) -> Self {
        Self {
            client,
            wire,
            channel: RefCell::default(),
            level: RefCell::default(),
            frames: RefCell::default(),
            base: Cell::default(),
            last_command: Cell::default(),
            latency: Cell::default(),
            next_packet: Cell::default(),
            unreliable: RefCell::default(),
            told_movevars: Cell::default(),
            told_user_infos: RefCell::default(),
            told_to_leave: Cell::default(),
        }
    }

    pub fn frame(&self, sequence: u32) -> Option<Rc<SentFrame>> {
        self.frames.borrow().iter().rfind(|frame| frame.sequence == sequence).cloned()
    }

    /// Whether the reliable messages that came of the client's packets up to `command` have arrived.
    pub fn has_delivered_up_to(&self, command: u32) -> bool {
        self.channel.borrow().has_delivered_before(command + 1)
    }

    fn queue(&self, message: ToClient) {
        self.channel.borrow_mut().queue(message);
    }
}

impl Engine {
    /// The seconds between a client's snapshots.
    pub(super) fn update_interval(&self, slot: &Slot) -> f64 {
        let (asked, most) = (
            cstr::leading_number(&slot.user_info.get("cl_updaterate")),
            self.cvars.value("sv_maxupdaterate"),
        );
        let rate = if most > 0.0 { asked.min(most) } else { asked };
        1.0 / f64::from(rate.max(self.cvars.value("sv_minupdaterate")).max(1.0))
    }

    pub(super) fn microseconds(&self) -> u64 {
        (self.clock.get() * 1e6).round() as u64
    }

    /// Runs what the clients have sent.
    pub fn read_packets(&self) {
        for connection in self.net.connections() {
            loop {
                let packet = connection.wire.to_server.borrow_mut().receive(self.microseconds());
                let Some(packet) = packet else { break };
                self.read_packet(&connection, packet);
            }
        }
    }

    fn read_packet(&self, connection: &Connection, packet: ClientPacket) {
        let Some(arrival) = connection.channel.borrow_mut().accept(packet.header) else { return };
        // Anything that a client sends may get it dropped.
        let slot = || connection.client.slot(self);
        let level = connection.level.borrow().clone().filter(|level| level.serial == self.level.count.get());
        for message in arrival.reliable.iter() {
            match (message, slot()) {
                (ToServer::Command(line), Some(slot)) => self.client_command(slot, line),
                (&ToServer::Spawn(serial), Some(slot)) if serial == self.level.count.get() => {
                    self.put_in_server(slot)
                }
                _ => {}
            }
        }
        let Some((slot, level)) = slot().filter(|slot| slot.stage.get() == Stage::InGame).zip(level) else {
            return;
        };
        connection.base.set(packet.base);
        self.measure_link(connection, slot);
        if let Some(bits) = packet.commands {
            self.run_packet_commands(connection, slot, &level, &bits, arrival.dropped);
        }
    }

    fn measure_link(&self, connection: &Connection, slot: &Slot) {
        if let Some(frame) = connection.frame(connection.channel.borrow().acknowledged) {
            connection.latency.set((self.clock.get() - frame.sent_at - self.update_interval(slot)).max(0.0));
        }
        let traffic = connection.wire.to_client.borrow().traffic;
        let loss_percent = traffic.lost * 100 / traffic.packets.max(1);
        slot.link_quality.set(((connection.latency.get() * 1000.0).round() as i32, loss_percent as i32));
    }

    /// Sends a packet to each client that is due one.
    pub fn send_packets(&self) {
        for connection in self.net.connections() {
            let slot = connection.client.slot(self);
            if let Some(slot) = slot {
                self.sign_on(&connection, slot);
                self.tell_changes(&connection);
            }
            self.sort_outbox(&connection);
            if self.microseconds() >= connection.next_packet.get() {
                let interval = slot.map_or(0.0, |slot| self.update_interval(slot));
                connection.next_packet.set(self.microseconds() + (interval * 1e6) as u64);
                self.send_packet(&connection);
            }
        }
    }

    /// Tells a client about the running map, if it has not been told.
    fn sign_on(&self, connection: &Connection, slot: &Slot) {
        let told = connection.level.borrow().as_ref().map(|level| level.serial);
        let Some(tables) = self.net.tables.get().filter(|_| told != Some(self.level.count.get())) else {
            return;
        };
        // `Reconnect` goes first, and what the game sends from `ClientConnect` follows the map.
        if told.is_some() {
            self.sort_outbox(connection);
        }
        let level = self.level_for_clients(tables);
        connection.level.replace(Some(level.clone()));
        connection.queue(ToClient::Level { level, entity: slot.index + 1 });
        connection.frames.take();
        connection.base.take();
        connection.last_command.take();
        connection.unreliable.take();
        connection.told_user_infos.take();
        if told.is_some() {
            // A refusal drops the client, which then reads the reason in its outbox.
            let _ = self.greet_client(slot);
        }
    }

    fn tell_changes(&self, connection: &Connection) {
        let movevars = self.movevars();
        if connection.told_movevars.replace(Some(movevars)).is_none_or(|told| !same_movevars(told, movevars))
        {
            connection.queue(ToClient::MoveVars(movevars));
        }
        for (slot, told) in self.clients.slots.iter().zip(connection.told_user_infos.borrow_mut().iter_mut())
        {
            let info = slot.user_info.to_array().map(|byte| byte as u8);
            if cstr::terminated(&info) != *told {
                *told = cstr::terminated(&info).into();
                connection.queue(ToClient::UserInfo(slot.index + 1, told.clone()));
            }
        }
    }

    fn sort_outbox(&self, connection: &Connection) {
        for item in connection.client.take_outbox(self) {
            connection.told_to_leave.update(|told| told || matches!(item, Outgoing::Disconnect(_)));
            match item {
                _ if !item.is_reliable() => connection.unreliable.borrow_mut().push(item),
                Outgoing::Event(event) => {
                    self.encode_event(event, false).into_iter().for_each(|it| connection.queue(it))
                }
                _ => connection.queue(ToClient::Game(item)),
            }
        }
        let waiting: usize = connection.channel.borrow().waiting().iter().map(ToClient::wire_size).sum();
        match connection.client.slot(self) {
            // Another client has taken the slot, and with it the outbox.
            None if !connection.told_to_leave.replace(true) => {
                connection.queue(ToClient::Game(Outgoing::Disconnect("Dropped by the server".into())));
            }
            // What is sent while signing on goes in fragments, which have no limit.
            Some(slot) if waiting > MAX_RELIABLE && connection.base.get().is_some() => {
                self.fault(
                    "MessageEnd",
                    format!("over {MAX_RELIABLE} bytes of reliable messages waited for one client"),
                );
                self.drop_client(slot, "Reliable channel overflowed");
            }
            _ => {}
        }
    }

    fn send_packet(&self, connection: &Connection) {
        let slot = connection.client.slot(self).filter(|slot| slot.stage.get() == Stage::InGame);
        let level = connection.level.borrow().clone();
        let snapshot = slot
            .zip(level)
            .map(|(slot, level)| self.clients.acting_for(slot, || self.snapshot(connection, slot, &level)));
        let unreliable = if snapshot.is_some() { self.take_unreliable(connection) } else { Vec::new() };
        let mut packet =
            ServerPacket { header: connection.channel.borrow_mut().next_header(), snapshot, unreliable };
        if packet.wire_size() - packet.header.wire_size() > MAX_DATAGRAM {
            self.warn(format!(
                "a packet passed {MAX_DATAGRAM} bytes, and its unreliable messages were dropped"
            ));
            packet.unreliable.clear();
        }
        let bytes = packet.wire_size();
        connection.wire.to_client.borrow_mut().send(self.microseconds(), packet, bytes);
    }

    fn take_unreliable(&self, connection: &Connection) -> Vec<ToClient> {
        let frame = connection.frames.borrow().back().cloned();
        let is_in_packet = |entity| frame.as_ref().is_some_and(|frame| frame.entity(entity).is_some());
        let mut event_count = 0;
        let encode = |item| match item {
            Outgoing::Event(event) => {
                event_count += 1;
                self.encode_event(event, is_in_packet(event.args.entindex))
                    .filter(|_| event_count <= MAX_EVENTS_IN_A_PACKET)
            }
            _ => Some(ToClient::Game(item)),
        };
        connection.unreliable.take().into_iter().filter_map(encode).collect()
    }

    fn encode_event(&self, event: Event, invoker_is_in_packet: bool) -> Option<ToClient> {
        let (tables, mut args) = (self.net.tables.get()?, event.args);
        // The client takes what the game did not give from the invoker's entity.
        if invoker_is_in_packet {
            let if_given = |flag, vector| if args.flags & flag != 0 { vector } else { [0.0; 3] };
            let (origin, angles) =
                (if_given(FEVENT_ORIGIN, args.origin), if_given(FEVENT_ANGLES, args.angles));
            args = event_args_t { origin, angles, entindex: 0, ducking: 0, ..args };
        }
        let mask = self.fields_to_send(tables, Structure::Event, event_args_t::default(), args);
        let (mut args, bits) = tables.round_trip(Structure::Event, mask, args, self.level.time.get());
        if invoker_is_in_packet {
            args.entindex = event.args.entindex;
        }
        Some(ToClient::Event(Event { args, delay: (event.delay * 100.0).trunc() / 100.0, ..event }, bits))
    }
}

fn same_movevars(mut one: movevars_t, mut other: movevars_t) -> bool {
    one.bytes() == other.bytes()
}
