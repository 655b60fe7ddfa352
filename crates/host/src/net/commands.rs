//! Running the commands in a client's packet, and standing in for those that were lost.

use delta::{BitReader, DecodeError, Structure};
use engine_abi::{FL_FROZEN, usercmd_t};

use super::connection::Connection;
use super::protocol::{BACKUP_COMMANDS, Level};
use crate::angles::centred;
use crate::server::{Engine, Slot};

/// After this many missed packets in a row, nothing is made up for.
const MAX_DROPPED: u32 = 24;

/// The backup commands and then the new one.
fn decode(level: &Level, bits: &[u8]) -> Result<Vec<usercmd_t>, DecodeError> {
    let (mut input, mut command) = (BitReader::new(bits), usercmd_t::default());
    let mut next = || {
        level.tables.read(Structure::UserCmd, &mut input, command, &mut command, 0.0)?;
        Ok(usercmd_t { viewangles: centred(command.viewangles.into()).into(), ..command })
    };
    (0..=BACKUP_COMMANDS).map(|_| next()).collect()
}

impl Engine {
    pub(super) fn run_packet_commands(
        &self,
        connection: &Connection,
        slot: &Slot,
        level: &Level,
        bits: &[u8],
        dropped: u32,
    ) {
        let Ok(mut commands) = decode(level, bits) else {
            return self.drop_client(slot, "Bad command packet");
        };
        let (player, newest) = (self.player(slot), connection.channel.borrow().incoming);
        let (last, mut dropped) = (connection.last_command.get(), dropped);
        if last.is_none() {
            // The packets before the first with commands were only signing on.
            dropped = dropped.min(BACKUP_COMMANDS);
        }
        let is_frozen = player.has(FL_FROZEN);
        let new = &mut commands[BACKUP_COMMANDS as usize];
        if is_frozen {
            *new = usercmd_t {
                lerp_msec: new.lerp_msec,
                viewangles: player.v_angle().get().into(),
                ..Default::default()
            };
        }
        let new = *new;
        player.v_angle().set(new.viewangles.into());

        let made_up_for = if dropped < MAX_DROPPED && !is_frozen { dropped } else { 0 };
        let recovered = made_up_for.min(BACKUP_COMMANDS);
        if dropped > recovered {
            connection.wire.ledger.borrow_mut().never_arrived(newest - dropped..newest - recovered);
        }
        // A command that is gone for good is replaced by the last one that came, with no seed.
        let stand_ins = (recovered..made_up_for).map(|_| (last.unwrap_or_default(), 0));
        let arrived =
            commands.into_iter().skip((BACKUP_COMMANDS - recovered) as usize).zip(newest - recovered..);
        let to_run: Vec<_> = stand_ins.chain(arrived).collect();
        self.set_time_base(slot, to_run.iter().map(|(command, _)| u32::from(command.msec)).sum());
        for (command, seed) in to_run {
            if connection.client.slot(self).is_some() {
                self.run_command(slot, command, seed);
            }
        }
        connection.last_command.set(Some(new));
        let frame_end = (self.level.time.get() + self.frame_time.get()) as f32;
        player.animtime().update(|time| time.min(frame_end));
    }
}
