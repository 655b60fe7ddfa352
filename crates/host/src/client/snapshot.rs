//! Reading a snapshot into the ring of frames.
//!
//! A slot of the ring is not cleared for its next frame. What neither the packet nor the library's `Txfer`
//! functions fill in is what was there 64 packets ago, as on a real engine.

use delta::{BitReader, DecodeError, Structure};
use engine_abi::*;

use super::ClientEngine;
use super::exports::call;
use crate::net::{BACKLOG, EntityHeader, Level, Snapshot, WEAPON_BITS, find_entity, ring_index};

/// A client whose clock is further than this from the server's jumps to it.
const CLOCK_RESET_SECONDS: f64 = 0.1;

#[derive(Clone)]
pub(super) struct Frame {
    /// The packet that brought it; zero for none.
    pub sequence: u32,
    /// The last command that the server had run.
    pub acknowledged: u32,
    pub time: f64,
    pub client: clientdata_t,
    pub weapons: [weapon_data_t; MAX_LOCAL_WEAPONS],
    /// What `HUD_ProcessPlayerState` kept of each player.
    pub players: [entity_state_t; MAX_CLIENTS],
    /// In order of number.
    pub entities: Vec<entity_state_t>,
}

impl Default for Frame {
    fn default() -> Self {
        let local_state_t { client, weapondata: weapons, playerstate } = Default::default();
        let players = [playerstate; MAX_CLIENTS];
        Self { sequence: 0, acknowledged: 0, time: 0.0, client, weapons, players, entities: Vec::new() }
    }
}

impl Frame {
    pub fn entity(&self, number: i32) -> Option<&entity_state_t> {
        find_entity(&self.entities, number)
    }

    /// The kept state of each player who is in this frame.
    pub fn present_players(&self) -> impl Iterator<Item = &entity_state_t> {
        self.players.iter().filter(|state| state.messagenum == self.sequence as i32 && state.modelindex != 0)
    }
}

pub(super) struct Frames {
    ring: Vec<Frame>,
    newest: Option<u32>,
}

impl Default for Frames {
    fn default() -> Self {
        Self { ring: vec![Frame::default(); BACKLOG as usize], newest: None }
    }
}

impl Frames {
    pub fn newest_sequence(&self) -> Option<u32> {
        self.newest
    }

    pub fn newest(&self) -> Option<&Frame> {
        self.get(self.newest?)
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Frame> {
        let newest = self.newest.unwrap_or(0);
        (1..=newest).rev().take(BACKLOG as usize).filter_map(|sequence| self.get(sequence))
    }

    fn get(&self, sequence: u32) -> Option<&Frame> {
        Some(&self.ring[ring_index(sequence)]).filter(|frame| frame.sequence == sequence)
    }
}

impl ClientEngine {
    pub(super) fn read_snapshot(&self, level: &Level, snapshot: &Snapshot) -> Result<(), DecodeError> {
        let (sequence, acknowledged) = {
            let channel = self.channel.borrow();
            (channel.incoming, channel.acknowledged)
        };
        let time = snapshot.time.into();
        self.follow_clock(time);
        let mut frame =
            Frame { sequence, acknowledged, time, ..self.frames.borrow().ring[ring_index(sequence)].clone() };
        if self.is_active() {
            self.carry_prediction_over(&mut frame);
        }
        {
            let (frames, nothing) = (self.frames.borrow(), Frame::default());
            let base = snapshot.base.and_then(|base| frames.get(base)).unwrap_or(&nothing);
            let mut input = BitReader::new(&snapshot.bits);
            read_own_state(level, &mut input, base, &mut frame)?;
            frame.entities = read_entities(level, &mut input, base, time)?;
        }
        self.process_entities(level, &mut frame);
        self.set_solid_entities(level, &frame.entities);
        let mut frames = self.frames.borrow_mut();
        frames.ring[ring_index(sequence)] = frame;
        frames.newest = Some(sequence);
        Ok(())
    }

    fn follow_clock(&self, server_time: f64) {
        let error = server_time - self.time.get();
        let most = self.frame_seconds() / 10.0;
        let correction = if error.abs() > CLOCK_RESET_SECONDS || !self.is_active() {
            error
        } else {
            error.clamp(-most, most)
        };
        self.time.set(self.time.get() + correction);
    }

    fn carry_prediction_over(&self, frame: &mut Frame) {
        let predicted = self.prediction.after(frame.acknowledged);
        call!(self.pTxferPredictionData(
            &raw mut frame.players[self.player.get() as usize - 1],
            &raw const predicted.playerstate,
            &raw mut frame.client,
            &raw const predicted.client,
            frame.weapons.as_mut_ptr(),
            predicted.weapondata.as_ptr()
        ));
    }

    fn process_entities(&self, level: &Level, frame: &mut Frame) {
        for state in &mut frame.entities {
            (state.messagenum, state.msg_time) = (frame.sequence as i32, frame.time as f32);
            if state.number == self.player.get() {
                call!(self.pTxferLocalOverrides(&raw mut *state, &raw const frame.client));
            }
            self.entities.update(level, state);
            if level.is_player(state.number) {
                let kept = &mut frame.players[state.number as usize - 1];
                (kept.number, kept.messagenum, kept.msg_time) =
                    (state.number, state.messagenum, state.msg_time);
                call!(self.pProcessPlayerState(&raw mut *kept, &raw const *state));
            }
        }
    }
}

fn read_own_state(
    level: &Level,
    input: &mut BitReader,
    base: &Frame,
    frame: &mut Frame,
) -> Result<(), DecodeError> {
    level.tables.read(Structure::ClientData, input, base.client, &mut frame.client, frame.time)?;
    // A record that has not changed is neither sent nor copied from the base.
    while input.read_flag()? {
        let index = input.read(WEAPON_BITS)? as usize;
        level.tables.read(
            Structure::WeaponData,
            input,
            base.weapons[index],
            &mut frame.weapons[index],
            frame.time,
        )?;
    }
    Ok(())
}

fn read_entities(
    level: &Level,
    input: &mut BitReader,
    base: &Frame,
    time: f64,
) -> Result<Vec<entity_state_t>, DecodeError> {
    let mut entities = Vec::with_capacity(base.entities.len());
    let mut old = base.entities.iter().copied().peekable();
    let mut previous = 0;
    while let Some(header) = EntityHeader::read(input, previous, &level.baselines)? {
        let number = header.number;
        previous = number;
        entities.extend(std::iter::from_fn(|| old.next_if(|state| state.number < number)));
        let known = old.next_if(|state| state.number == number);
        if !header.removed {
            let from = known.unwrap_or_else(|| level.baselines.get(number, header.instanced));
            let mut state = entity_state_t {
                number,
                entityType: if header.is_beam { ENTITY_BEAM } else { ENTITY_NORMAL },
                ..from
            };
            level.tables.read(level.structure_of(&state), input, from, &mut state, time)?;
            entities.push(state);
        }
    }
    entities.extend(old);
    Ok(entities)
}
