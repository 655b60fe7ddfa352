//! Running the local player's weapon ahead of the server, and carrying the server's state into that.

use engine_abi::{FL_DUCKING, FL_ONGROUND, clientdata_t, entity_state_t, usercmd_t, weapon_data_t};
use glam::Vec3;

use super::Client;
use super::engine::NoEdict;
use crate::weapon::{EVENT_FILE, Holder, Inventory, RECORDS, stamp_records};
use crate::{Buttons, DeadFlag, ObserverMode, boundary};

/// The local player as of their latest command.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LocalPlayer {
    /// Points of health. An observer has 1.
    pub health: i32,
    /// How far along dying they are.
    pub dead_flag: DeadFlag,
    /// How they are watching, if they are.
    pub observer_mode: ObserverMode,
    /// Their team's number; 0 for none.
    pub team: u8,
    /// Their part in the mode; 0 for none.
    pub role: u8,
    /// In units a second.
    pub velocity: Vec3,
    /// Fully crouched.
    pub crouching: bool,
    /// Their weapons.
    pub inventory: Inventory,
    pub(super) fov: f32,
}

impl LocalPlayer {
    /// Whether they are in play: neither dying, dead nor watching.
    pub fn is_alive(&self) -> bool {
        self.dead_flag == DeadFlag::Alive && self.health > 0
    }
}

pub(super) type Records = [weapon_data_t; RECORDS];

/// The parts of the engine's predicted state that a weapon reads and changes.
pub(super) struct Predicted {
    pub origin: Vec3,
    pub data: clientdata_t,
    pub records: Records,
}

impl Client {
    /// Runs one command's weapon, after its movement. `first_run` is false when it is being replayed.
    pub(super) fn predict_weapon(
        &self,
        state: &mut Predicted,
        command: &usercmd_t,
        seed: u32,
        first_run: bool,
    ) {
        let (arsenal, data) = (self.arsenal(), &mut state.data);
        let mut local = LocalPlayer {
            health: data.health as i32,
            dead_flag: data.deadflag.into(),
            observer_mode: data.iuser1.into(),
            team: data.vuser1[0] as u8,
            role: data.vuser1[1] as u8,
            velocity: data.velocity.into(),
            crouching: data.flags & FL_DUCKING != 0,
            inventory: Inventory::from_records(&state.records, arsenal),
            fov: data.fov,
        };
        let mut holder = Holder {
            eyes: state.origin + Vec3::from(data.view_ofs),
            view: command.viewangles.into(),
            punch: data.punchangle.into(),
            velocity: local.velocity,
            on_ground: data.flags & FL_ONGROUND != 0,
            crouching: local.crouching,
            msec: command.msec,
            buttons: Buttons::from_bits_retain(command.buttons),
            impulse: command.impulse,
            seed,
        };
        let mut inventory = local.inventory;
        let run = || inventory.run(arsenal, &mut holder);
        let actions = local.is_alive().then(|| boundary::guard(self, || "a predicted weapon", run)).flatten();
        if let Some(actions) = actions {
            local.inventory = inventory;
            state.records = inventory.to_records();
            data.punchangle = holder.punch.into();
            self.follow_weapon(data, &inventory);
            for action in actions.iter().filter(|_| first_run) {
                // Through the engine, so that a demo records it.
                let (args, event) = (action.to_event(), self.engine.event_index(1, EVENT_FILE));
                let ([f1, f2], [i1, i2]) = (args.floats, args.integers);
                self.engine.play_event(0, NoEdict, event, 0.0, args.origin, Vec3::ZERO, f1, f2, i1, i2, 0, 0);
            }
        }
        stamp_records(&mut state.records, seed);
        self.local.set(local);
        self.kept_records.set(None);
    }

    /// What a packet's weapon records start as, given the engine's `predicted` ones.
    ///
    /// Those are right only for the first packet of a frame: later ones are offered a prediction from a
    /// whole ring ago. After a stall a server leaves out even records in use, and that would then stand.
    pub(super) fn records_to_keep(&self, predicted: Records) -> Records {
        let records = self.kept_records.get().unwrap_or(predicted);
        self.kept_records.set(Some(records));
        records
    }

    /// Changes what the server changes when the weapon in hand does.
    fn follow_weapon(&self, data: &mut clientdata_t, inventory: &Inventory) {
        let Some(id) = inventory.active().map(|weapon| weapon.id()) else { return };
        if data.m_iId != i32::from(id.number()) {
            let spec = &self.arsenal()[id];
            data.m_iId = id.number().into();
            data.vuser1[2] = id.number().into();
            data.maxspeed = spec.speed.into();
            data.viewmodel = self.model(&spec.models.view).map_or(0, |model| model.index);
        }
    }
}

/// The local player's entity comes without the fields that their client data has.
pub(super) fn apply_local_overrides(state: &mut entity_state_t, data: &clientdata_t) {
    (state.origin, state.iuser1, state.iuser2) = (data.origin, data.iuser1, data.iuser2);
}

/// A player's state for prediction and drawing: all that arrived, under the engine's own bookkeeping.
pub(super) fn player_state(kept: entity_state_t, received: entity_state_t) -> entity_state_t {
    entity_state_t { number: kept.number, messagenum: kept.messagenum, msg_time: kept.msg_time, ..received }
}
