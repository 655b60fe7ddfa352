//! Running the local player's weapon ahead of the server, and carrying the server's state into that.

use engine_abi::{FL_DUCKING, FL_ONGROUND, clientdata_t, entity_state_t, usercmd_t};
use glam::Vec3;

use super::Client;
use super::engine::NoEdict;
use crate::weapon::records::{self, Records};
use crate::weapon::{Action, ActionKind, Arsenal, Carried, EVENT_FILE, Holder, Holding, Inventory};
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
    /// Whether the server [lets](crate::Player::allow_third_person) the camera leave their eyes.
    pub may_use_third_person: bool,
    pub(super) fov: f32,
    pub(super) watched: u8,
    pub(super) watched_health: i32,
    pub(super) watched_holding: Option<Holding>,
}

impl LocalPlayer {
    /// Whether they are in play: neither dying, dead nor watching.
    pub fn is_alive(&self) -> bool {
        self.dead_flag == DeadFlag::Alive && self.health > 0
    }

    /// With all that is never predicted. A packet that answers every command is drawn with no command being run.
    pub(super) fn as_told(self, data: &clientdata_t, arsenal: &Arsenal) -> Self {
        Self {
            health: data.health as i32,
            dead_flag: data.deadflag.into(),
            observer_mode: data.iuser1.into(),
            team: data.vuser1[0] as u8,
            role: data.vuser1[1] as u8,
            may_use_third_person: data.iuser4 != 0,
            fov: data.fov,
            watched: data.iuser2 as u8,
            watched_health: data.vuser3[0] as i32,
            watched_holding: Holding::read(data, arsenal),
            ..self
        }
    }
}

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
            velocity: data.velocity.into(),
            crouching: data.flags & FL_DUCKING != 0,
            inventory: Inventory::from_records(&state.records, &arsenal),
            ..LocalPlayer::default().as_told(data, &arsenal)
        };
        let holder = Holder {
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
        let (runs, run) =
            (local.is_alive() && !self.is_paused() && !records::is_waiting(&state.records), || {
                inventory.run(&arsenal, holder)
            });
        if let Some(actions) = runs.then(|| boundary::guard(self, || "a predicted weapon", run)).flatten() {
            self.follow_weapon(data, &local.inventory, &inventory);
            (local.inventory, state.records) = (inventory, inventory.to_records());
            if first_run {
                self.show(&actions, &inventory, holder.eyes);
            }
        } else if first_run && !self.is_paused() {
            self.shown_weapon.take();
        }
        records::stamp(&mut state.records, seed);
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

    /// Plays a command's actions through the engine, so that a demo records them.
    fn show(&self, actions: &[Action], inventory: &Inventory, eyes: Vec3) {
        // A draw that the server began, on a spawn or a pickup, is met only in replays.
        let held = inventory.active().map(Carried::id);
        let is_drawing = inventory.is_drawing();
        let before = self.shown_weapon.replace(held.map(|id| (id, is_drawing)));
        let is_news = before.is_none_or(|(id, was_drawing)| Some(id) != held || is_drawing && !was_drawing);
        let missed = held.filter(|_| is_news && actions.iter().all(|action| action.kind != ActionKind::Draw));
        for action in missed.map(|id| Action::draw(id, eyes)).iter().chain(actions) {
            let (args, event) = (action.to_event(), self.engine.event_index(1, EVENT_FILE));
            let ([f1, f2], [i1, i2]) = (args.floats, args.integers);
            self.engine.play_event(0, NoEdict, event, 0.0, args.origin, Vec3::ZERO, f1, f2, i1, i2, 0, 0);
        }
    }

    /// Changes what the server changes when the weapon in hand does.
    fn follow_weapon(&self, data: &mut clientdata_t, before: &Inventory, after: &Inventory) {
        let (arsenal, held) = (self.arsenal(), after.active().map(Carried::id));
        let number = held.map_or(0, |id| id.number());
        let is_switch = data.m_iId != i32::from(number);
        if is_switch {
            (data.m_iId, data.vuser1[2]) = (number.into(), number.into());
            data.viewmodel =
                held.and_then(|id| self.model(&arsenal[id].models.view)).map_or(0, |it| it.index);
        }
        if is_switch || before.speed(&arsenal) != after.speed(&arsenal) {
            data.maxspeed = after.speed(&arsenal).unwrap_or(0.0);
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
