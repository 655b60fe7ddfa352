//! Asking the game what a client should know, and writing it as deltas.

use std::rc::Rc;

use delta::{BitWriter, Structure};
use engine_abi::*;

use super::connection::Connection;
use super::protocol::*;
use super::tables::Tables;
use crate::server::{Engine, Resource, Slot};
use crate::stopwatch::Work;

const MAX_INSTANCED_BASELINES: usize = (1 << INSTANCED_BASELINE_BITS) - 1;

/// A snapshot as the game gave it, before any rounding.
pub(super) struct SentFrame {
    pub sequence: u32,
    /// By the server's clock.
    pub sent_at: f64,
    client: clientdata_t,
    /// `None` if the client does not predict weapons, or the game gave none.
    weapons: Option<[weapon_data_t; MAX_LOCAL_WEAPONS]>,
    /// In order of number.
    entities: Vec<entity_state_t>,
}

impl SentFrame {
    pub fn entity(&self, number: i32) -> Option<&entity_state_t> {
        find_entity(&self.entities, number)
    }
}

/// The running map's baselines, as the game gave them.
#[derive(Default)]
pub(super) struct MapBaselines {
    baselines: Baselines,
    /// The class of each instanced baseline.
    classes: Vec<string_t>,
    /// Made when the first client needs it.
    for_clients: Option<Rc<Level>>,
}

impl Engine {
    /// Asks the game for the state that each entity starts the map in.
    pub fn create_baselines(&self) {
        self.net.map.take();
        let player_model = self.precache.borrow().number(Resource::Model, "models/player.mdl").unwrap_or(0);
        let mut states = Vec::new();
        for (number, ent) in self.edicts.used().iter().enumerate() {
            if !ent.is_free() && (number <= self.config.max_clients || ent.modelindex().get() != 0) {
                let kind = if ent.has(FL_CUSTOMENTITY) { ENTITY_BEAM } else { ENTITY_NORMAL };
                let mut state =
                    entity_state_t { number: number as i32, entityType: kind, ..Default::default() };
                self.game.create_baseline(&mut state, ent, self.slot_of(ent).is_some(), player_model as i32);
                states.resize(number, entity_state_t::default());
                states.push(state);
            }
        }
        self.net.map.borrow_mut().baselines.of_entities = states;
        self.game.create_instanced_baselines();
    }

    /// Returns how many there now are, or zero if there is no room.
    pub(super) fn add_instanced_baseline(&self, class: string_t, state: entity_state_t) -> usize {
        let mut map = self.net.map.borrow_mut();
        if map.classes.len() == MAX_INSTANCED_BASELINES || map.for_clients.is_some() {
            return 0;
        }
        map.baselines.instanced.push(state);
        map.classes.push(class);
        map.classes.len()
    }

    pub(super) fn level_for_clients(&self, tables: &Rc<Tables>) -> Rc<Level> {
        if let Some(level) = self.net.map.borrow().for_clients.clone() {
            return level;
        }
        let names = |kind| [&[String::new()], self.precache.borrow().names(kind)].concat();
        let mut level = Level {
            serial: self.level.count.get(),
            max_clients: self.config.max_clients,
            max_edicts: self.config.max_edicts,
            models: (0..names(Resource::Model).len()).map(|number| self.model(number as i32)).collect(),
            sounds: names(Resource::Sound),
            events: names(Resource::Event),
            tables: tables.clone(),
            baselines: Baselines::default(),
            baseline_bytes: 0,
        };
        let (mut baselines, mut total_bits) = (self.net.map.borrow().baselines.clone(), 0);
        for state in baselines.of_entities.iter_mut().chain(&mut baselines.instanced) {
            let structure = level.structure_of(state);
            let mask = self.fields_to_send(tables, structure, entity_state_t::default(), *state);
            let (received, bits) = tables.round_trip(structure, mask, *state, self.level.time.get());
            (*state, total_bits) = (received, total_bits + bits);
        }
        (level.baselines, level.baseline_bytes) = (baselines, total_bits.div_ceil(8));
        self.net.map.borrow_mut().for_clients.insert(Rc::new(level)).clone()
    }

    pub(super) fn snapshot(&self, connection: &Connection, slot: &Slot, level: &Level) -> Snapshot {
        let (sequence, command) = {
            let channel = connection.channel.borrow();
            (channel.outgoing, channel.incoming)
        };
        let (player, predicts_weapons) = (self.player(slot), slot.predicts_weapons());
        self.sync_time();
        let frame = SentFrame {
            sequence,
            sent_at: self.clock.get(),
            client: self.game.client_data(player, predicts_weapons),
            weapons: predicts_weapons.then(|| self.game.weapon_data(player)).flatten(),
            entities: self.visible_entities(slot, predicts_weapons),
        };
        connection.wire.ledger.borrow_mut().acknowledged(
            &level.tables,
            command,
            frame.client,
            frame.weapons.as_ref(),
        );

        let base = connection.base.get().and_then(|base| connection.frame(base));
        let mut out = BitWriter::default();
        self.write_own_state(&level.tables, &mut out, base.as_deref(), &frame);
        self.write_entities(
            level,
            &mut out,
            base.as_ref().map_or(&[], |base| &base.entities),
            &frame.entities,
        );

        let mut frames = connection.frames.borrow_mut();
        // The client's ring is about to lose the frame that is this old.
        while frames.pop_front_if(|old| sequence - old.sequence >= BACKLOG - 1).is_some() {}
        frames.push_back(Rc::new(frame));
        let (time, base) = (self.level.time.get() as f32, base.map(|base| base.sequence));
        Snapshot { level: level.serial, time, base, bits: out.into_bytes() }
    }

    fn visible_entities(&self, slot: &Slot, predicts_weapons: bool) -> Vec<entity_state_t> {
        let viewer = self.player(slot);
        let visible =
            self.game.setup_visibility(slot.camera.get().and_then(|camera| self.edicts.get(camera)), viewer);
        let players = self.clients.in_game().map(|slot| slot.index + 1);
        let (edicts, max_clients) = (self.edicts.all(), self.config.max_clients);
        // ReHLDS does not ask about what cannot be seen, so no game can count on being asked.
        let is_drawn = |&number: &usize| {
            edicts[number].modelindex().get() != 0 && edicts[number].effects().get() & EF_NODRAW == 0
        };
        let mut numbers =
            Vec::from_iter(players.chain((max_clients + 1..self.edicts.used().len()).filter(is_drawn)));
        let mut states = vec![entity_state_t::default(); numbers.len().min(MAX_PACKET_ENTITIES + 1)];
        let mut count = 0;
        self.game.stopwatch.time(Work::Packing, || {
            numbers.retain(|&number| {
                let is_added = states.get_mut(count).is_some_and(|state| {
                    self.game.add_to_full_pack(
                        state,
                        (number, &edicts[number]),
                        viewer,
                        predicts_weapons,
                        number <= max_clients,
                        visible,
                    )
                });
                count += usize::from(is_added);
                is_added
            })
        });
        if count > MAX_PACKET_ENTITIES {
            self.fault(
                "AddToFullPack",
                format!("a client sees over {MAX_PACKET_ENTITIES} entities, and the rest are left out"),
            );
        }
        states.truncate(count.min(MAX_PACKET_ENTITIES));
        let mut numbers = numbers.into_iter();
        states.retain(|state| {
            let number = numbers.next().unwrap_or_default();
            let is_sound = state.number == number as i32 && number >> ENTITY_BITS == 0;
            if !is_sound {
                self.fault(
                    "AddToFullPack",
                    format!("{} cannot be sent as entity {}", self.describe(&edicts[number]), state.number),
                );
            }
            is_sound
        });
        states
    }

    fn write_own_state(
        &self,
        tables: &Tables,
        out: &mut BitWriter,
        base: Option<&SentFrame>,
        frame: &SentFrame,
    ) {
        let now = self.level.time.get();
        let from = base.map(|base| base.client).unwrap_or_default();
        let mask = self.fields_to_send(tables, Structure::ClientData, from, frame.client);
        tables.write(Structure::ClientData, out, mask, frame.client, now);
        let base_weapons = base.and_then(|base| base.weapons.as_ref());
        for (index, &weapon) in frame.weapons.iter().flatten().enumerate() {
            let from = base_weapons.map(|weapons| weapons[index]).unwrap_or_default();
            let mask = self.fields_to_send(tables, Structure::WeaponData, from, weapon);
            if !mask.is_empty() {
                out.write_flag(true);
                out.write(index as u32, WEAPON_BITS);
                tables.write(Structure::WeaponData, out, mask, weapon, now);
            }
        }
        out.write_flag(false);
    }

    fn write_entities(
        &self,
        level: &Level,
        out: &mut BitWriter,
        old: &[entity_state_t],
        new: &[entity_state_t],
    ) {
        let mut numbers: Vec<_> = old.iter().chain(new).map(|state| state.number).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let mut previous = 0;
        for number in numbers {
            let mut begin = |out: &mut BitWriter, header: EntityHeader| {
                header.write(out, std::mem::replace(&mut previous, number), &level.baselines);
            };
            let Some(&state) = find_entity(new, number) else {
                begin(out, EntityHeader { number, removed: true, ..Default::default() });
                continue;
            };
            let known = find_entity(old, number).copied();
            let (from, instanced) = known.map_or_else(|| self.baseline_for(number), |known| (known, None));
            let structure = level.structure_of(&state);
            let mask = self.fields_to_send(&level.tables, structure, from, state);
            if known.is_none() || !mask.is_empty() {
                begin(
                    out,
                    EntityHeader {
                        number,
                        removed: false,
                        is_beam: structure == Structure::Custom,
                        instanced,
                    },
                );
                level.tables.write(structure, out, mask, state, self.level.time.get());
            }
        }
        EntityHeader::write_end(out);
    }

    /// The state to send a newly seen entity against, and its index if it is an instanced one.
    fn baseline_for(&self, number: i32) -> (entity_state_t, Option<usize>) {
        let map = self.net.map.borrow();
        let class = self.edicts.get(number as usize).map(|ent| ent.classname().get());
        let instanced = map.classes.iter().position(|&known| Some(known) == class);
        let instanced = instanced.filter(|_| number as usize >= map.baselines.of_entities.len());
        (map.baselines.get(number, instanced), instanced)
    }
}
