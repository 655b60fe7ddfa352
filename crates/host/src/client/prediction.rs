//! Making commands, and running the unacknowledged ones on top of the last snapshot.

use std::cell::Cell;

use engine_abi::*;

use super::exports::call;
use super::{ClientEngine, cells};
use crate::net::{BACKLOG, ring_index};

/// A longer command is run as two halves.
const LONGEST_COMMAND_MS: u8 = 50;
const LONGEST_INTERPOLATION: f32 = 0.1;

#[derive(Clone, Copy, Default)]
struct Command {
    input: usercmd_t,
    /// Whether it has been made and not yet run.
    is_new: bool,
}

pub(super) struct Prediction {
    commands: Box<[Cell<Command>]>,
    /// The state after each command.
    states: Box<[Cell<local_state_t>]>,
    /// The last command that was predicted.
    newest: Cell<u32>,
    first_run: Cell<bool>,
}

impl Default for Prediction {
    fn default() -> Self {
        let count = BACKLOG as usize;
        Self {
            commands: cells(count),
            states: cells(count),
            newest: Cell::new(0),
            first_run: Cell::new(false),
        }
    }
}

impl Prediction {
    pub fn clear(&self) {
        self.commands.iter().for_each(|command| command.set(Command::default()));
        self.states.iter().for_each(|state| state.set(local_state_t::default()));
    }

    pub fn command(&self, number: u32) -> usercmd_t {
        self.commands[ring_index(number)].get().input
    }

    pub fn after(&self, command: u32) -> local_state_t {
        self.states[ring_index(command)].get()
    }

    pub fn state(&self) -> local_state_t {
        self.after(self.newest.get())
    }

    pub fn is_first_run(&self) -> bool {
        self.first_run.get()
    }
}

/// What stays the same for every command of one pass.
struct Pass {
    multiplayer: bool,
    /// Both come from the snapshot, whatever the library has predicted since.
    dead: bool,
    physinfo: [std::ffi::c_char; MAX_PHYSINFO_STRING],
}

/// Copies the members that have the same name and type on both sides.
macro_rules! copy {
    ($from:expr => $to:expr; $($member:ident)*) => { $($to.$member = $from.$member;)* };
}

impl ClientEngine {
    /// The state after the newest command.
    pub fn predicted_state(&self) -> local_state_t {
        self.prediction.state()
    }

    /// How far in the past other entities are shown.
    pub(super) fn interpolation_seconds(&self) -> f32 {
        self.cvars.value("ex_interp").max(1.0 / self.cvars.value("cl_updaterate")).min(LONGEST_INTERPOLATION)
    }

    pub(super) fn create_command(&self) {
        let mut input = usercmd_t::default();
        self.with_solid_players(|| {
            call!(self.pCL_CreateMove(
                self.frame_seconds() as f32,
                &raw mut input,
                (!self.recorder.is_playing.get()).into()
            ))
        });
        input.msec = self.frame_ms.get();
        input.lerp_msec = (self.interpolation_seconds() * 1000.0).round() as i16;
        let number = self.next_sequence();
        self.prediction.commands[ring_index(number)].set(Command { input, is_new: true });
    }

    /// Runs every command from the last one acknowledged up to `newest`.
    pub(super) fn predict(&self, newest: u32) {
        let Some(level) = self.level() else { return };
        let start = self.frames.borrow().newest().map(|frame| {
            let playerstate = frame.players[self.player.get() as usize - 1];
            (
                frame.acknowledged,
                frame.time,
                local_state_t { playerstate, client: frame.client, weapondata: frame.weapons },
            )
        });
        let Some((base, base_time, state)) = start else { return };
        // Real clients freeze when their ring of commands has wrapped.
        if newest - base >= BACKLOG - 1 || self.intermission.get() {
            return;
        }
        let pass = Pass {
            multiplayer: level.max_clients > 1,
            dead: state.client.health as i32 <= 0,
            physinfo: state.client.physinfo,
        };
        let states = &self.prediction.states;
        states[ring_index(base)].set(state);
        let mut time = base_time;
        self.with_solid_players(|| {
            for number in base + 1..=newest {
                let slot = &self.prediction.commands[ring_index(number)];
                let command = slot.replace(Command { is_new: false, ..slot.get() });
                let (from, to) = (&states[ring_index(number - 1)], &states[ring_index(number)]);
                self.prediction.first_run.set(command.is_new);
                self.run_command(&pass, [from, to], command.input, number, &mut time);
                if command.is_new {
                    self.wire.ledger.borrow_mut().predicted(number, base, time - base_time, to.get());
                }
            }
        });
        self.prediction.first_run.set(false);
        self.prediction.newest.set(newest);
    }

    fn run_command(
        &self,
        pass: &Pass,
        [from, to]: [&Cell<local_state_t>; 2],
        mut input: usercmd_t,
        seed: u32,
        time: &mut f64,
    ) {
        if input.msec > LONGEST_COMMAND_MS {
            let (middle, half) = (Cell::default(), usercmd_t { msec: input.msec / 2, ..input });
            self.run_command(pass, [from, &middle], half, seed, time);
            return self.run_command(
                pass,
                [&middle, to],
                usercmd_t { impulse: 0, weaponselect: 0, ..half },
                seed,
                time,
            );
        }
        let (mut state, first_run) = (from.get(), self.prediction.is_first_run().into());
        let playermove = &self.services.playermove;
        let (maxspeed, player_index) = (playermove.movevars.get().maxspeed, self.player.get() - 1);
        let begin = |pm: &mut playermove_t| {
            (pm.player_index, pm.server, pm.multiplayer) = (player_index, 0, pass.multiplayer.into());
            (pm.runfuncs, pm.dead, pm.spectator, pm.physinfo) =
                (first_run, pass.dead.into(), 0, pass.physinfo);
            (pm.time, pm.frametime) = ((*time * 1000.0) as f32, f32::from(input.msec) / 1000.0);
            (pm.cmd, pm.maxspeed) = (input, maxspeed);
            load_move(&state, pm);
        };
        // SAFETY: it calls nothing and adds no physent.
        unsafe { playermove.edit(begin) };
        call!(self.pClientMove(playermove.as_ptr(), 0));
        // SAFETY: as above.
        unsafe { playermove.edit(|pm| store_move(pm, &mut state)) };
        to.set(state);
        call!(self.pPostRunCmd(from.as_ptr(), to.as_ptr(), &raw mut input, first_run, *time, seed));
        *time += f64::from(input.msec) / 1000.0;
    }
}

fn load_move(local_state_t { playerstate, client, .. }: &local_state_t, pm: &mut playermove_t) {
    copy!(playerstate => pm; origin angles basevelocity usehull iStepLeft flFallVelocity effects gravity friction
        oldbuttons movetype onground);
    copy!(client => pm; velocity view_ofs bInDuck flTimeStepSound punchangle flags deadflag waterlevel watertype
        iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4 vuser1 vuser2 vuser3 vuser4);
    (pm.oldangles, pm.movedir, pm.clientmaxspeed) = (playerstate.angles, [0.0; 3], client.maxspeed);
    [pm.flDuckTime, pm.flSwimTime, pm.waterjumptime] =
        [client.flDuckTime, client.flSwimTime, client.waterjumptime].map(|timer| timer as f32);
}

fn store_move(pm: &playermove_t, local_state_t { playerstate, client, .. }: &mut local_state_t) {
    copy!(pm => playerstate; origin angles basevelocity usehull iStepLeft flFallVelocity effects friction movetype
        onground);
    copy!(pm => client; velocity view_ofs bInDuck flTimeStepSound punchangle flags deadflag waterlevel watertype
        iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4 vuser1 vuser2 vuser3 vuser4);
    (playerstate.oldbuttons, client.maxspeed) = (pm.cmd.buttons.into(), pm.clientmaxspeed);
    [client.flDuckTime, client.flSwimTime, client.waterjumptime] =
        [pm.flDuckTime, pm.flSwimTime, pm.waterjumptime].map(|timer| timer as i32);
}
