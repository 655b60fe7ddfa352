//! Counting mispredictions: what a client first predicted for a command, against what the server made of it.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use delta::{Field, Kind, Structure};
use engine_abi::{MAX_LOCAL_WEAPONS, clientdata_t, local_state_t, weapon_data_t};

use super::record::Record;
use super::tables::Tables;

/// The members of `clientdata_t` that a client is expected to predict, where `delta.lst` sends them.
const PREDICTED: [&str; 14] = [
    "origin",
    "velocity",
    "flags",
    "view_ofs",
    "punchangle",
    "waterlevel",
    "bInDuck",
    "flDuckTime",
    "flSwimTime",
    "flTimeStepSound",
    "waterjumptime",
    "fuser2",
    "m_iId",
    "m_flNextAttack",
];

/// A field in which a prediction was wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Such as `origin[2]` or `weapons[1].m_iClip`.
    pub field: String,
    /// What the client made it.
    pub predicted: f64,
    /// What the server made it.
    pub actual: f64,
}

/// A command whose result the client got wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Misprediction {
    /// The command's number, which is also its random seed.
    pub command: u32,
    /// The last command that the server had acknowledged when the client predicted this one.
    pub base: u32,
    /// Every field that was off by more than the network's rounding explains.
    pub differences: Vec<Difference>,
}

impl fmt::Display for Misprediction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "command {}, predicted from {}", self.command, self.base)?;
        self.differences.iter().try_for_each(|Difference { field, predicted, actual }| {
            write!(f, "; {field} was predicted as {predicted} but is {actual}")
        })
    }
}

/// How well a client has predicted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Predictions {
    /// Commands whose prediction was compared with the server's result.
    pub compared: usize,
    /// Those of them that were wrong.
    pub wrong: Vec<Misprediction>,
    /// Commands that never reached the server.
    pub lost: usize,
    /// Predictions that were made on top of a lost command, and so not compared.
    pub set_aside: usize,
}

struct Prediction {
    command: u32,
    base: u32,
    /// The game time from the base to the end of the command.
    seconds: f64,
    state: Box<local_state_t>,
}

#[derive(Default)]
pub(crate) struct Ledger {
    pub totals: Predictions,
    /// While set, predictions are not entered.
    pub paused: bool,
    pending: VecDeque<Prediction>,
    /// The newest run of commands that never arrived.
    last_lost: Range<u32>,
}

impl Ledger {
    pub fn predicted(&mut self, command: u32, base: u32, seconds: f64, state: local_state_t) {
        if !self.paused {
            self.pending.push_back(Prediction { command, base, seconds, state: Box::new(state) });
        }
    }

    pub fn never_arrived(&mut self, commands: Range<u32>) {
        self.totals.lost += commands.len();
        self.last_lost = commands;
    }

    pub fn pending_count(&self) -> usize {
        self.pending.len()
    }

    /// Forgets predictions that the server will never answer.
    pub fn abandon_pending(&mut self) {
        self.pending.clear();
    }

    /// Takes the state, before rounding, with which the server acknowledges `command`.
    pub fn acknowledged(
        &mut self,
        tables: &Tables,
        command: u32,
        client: clientdata_t,
        weapons: Option<&[weapon_data_t; MAX_LOCAL_WEAPONS]>,
    ) {
        while self.pending.pop_front_if(|prediction| prediction.command < command).is_some() {}
        let Some(prediction) = self.pending.pop_front_if(|prediction| prediction.command == command) else {
            return;
        };
        if self.last_lost.end > prediction.base + 1 {
            self.totals.set_aside += 1;
            return;
        }
        self.totals.compared += 1;
        let differences = prediction.differences(tables, client, weapons.map_or(&[], |weapons| weapons));
        if !differences.is_empty() {
            self.totals.wrong.push(Misprediction { command, base: prediction.base, differences });
        }
    }
}

fn member(field: &Field) -> &str {
    field.name.split('[').next().unwrap_or_default()
}

impl Prediction {
    fn differences(
        &self,
        tables: &Tables,
        mut client: clientdata_t,
        weapons: &[weapon_data_t],
    ) -> Vec<Difference> {
        let fields = tables.codec(Structure::ClientData).fields();
        let velocity = fields.iter().filter(|field| member(field) == "velocity");
        let drift = velocity.map(Field::rounding).fold(0.0, f64::max) * self.seconds;
        // Engines leave the predicted origin in the player's entity.
        let mut predicted = clientdata_t { origin: self.state.playerstate.origin, ..self.state.client };
        let records = [&*predicted.bytes(), &*client.bytes()];
        let mut differences: Vec<_> = fields
            .iter()
            .filter(|field| PREDICTED.contains(&member(field)))
            .filter_map(|field| {
                self.compare(field, records, if member(field) == "origin" { drift } else { 0.0 })
            })
            .collect();
        for (index, (mut predicted, mut actual)) in
            self.state.weapondata.into_iter().zip(weapons.iter().copied()).enumerate()
        {
            let records = [&*predicted.bytes(), &*actual.bytes()];
            if records[0] != records[1] {
                let fields = tables.codec(Structure::WeaponData).fields().iter();
                differences.extend(fields.filter_map(|field| self.compare(field, records, 0.0)).map(
                    |difference| Difference {
                        field: format!("weapons[{index}].{}", difference.field),
                        ..difference
                    },
                ));
            }
        }
        differences
    }

    /// `drift` is how far the rounding of other fields can have moved this one.
    fn compare(&self, field: &Field, records: [&[u8]; 2], drift: f64) -> Option<Difference> {
        let [predicted, actual] = records.map(|record| field.value(record));
        // The base was rounded on three axes, and a wall can turn all that onto one.
        let mut tolerance = 3.0_f64.sqrt() * (field.rounding() + drift);
        if field.kind == Kind::Float {
            // Sums that start from different floats round differently, once a command.
            tolerance += f64::from(self.command - self.base) * f64::from(f32::EPSILON) * actual.abs();
        }
        let agree = (predicted - actual).abs() <= tolerance;
        (!agree).then(|| Difference { field: field.name.clone(), predicted, actual })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Files;

    /// The totals after command 12, predicted from 10 as all zeros, is answered with `actual`.
    fn settle(lost: Range<u32>, actual: impl FnOnce(&mut local_state_t)) -> Predictions {
        let files = Files::default().with_file("delta.lst", include_bytes!("../../../../assets/delta.lst"));
        let (mut ledger, mut state) = (Ledger::default(), local_state_t::default());
        ledger.predicted(12, 10, 0.02, state);
        ledger.never_arrived(lost);
        actual(&mut state);
        ledger.acknowledged(&Tables::load(&files).unwrap(), 12, state.client, Some(&state.weapondata));
        ledger.totals
    }

    #[test]
    fn rounding_is_forgiven_and_nothing_more() {
        assert_eq!(
            settle(0..0, |state| state.client.origin[0] = 0.0001),
            Predictions { compared: 1, ..Default::default() }
        );
        assert_eq!(settle(0..0, |state| state.client.origin[0] = 0.0002).wrong.len(), 1);
        assert_eq!(settle(0..0, |state| state.client.velocity[2] = f32::NAN).wrong.len(), 1);
        let wrong = settle(0..0, |state| state.weapondata[3].m_iClip = 1).wrong;
        assert_eq!(
            wrong[0].to_string(),
            "command 12, predicted from 10; weapons[3].m_iClip was predicted as 0 but is 1"
        );
    }

    #[test]
    fn only_a_loss_after_the_base_excuses_a_prediction() {
        let moved = |state: &mut local_state_t| state.client.origin[0] = 5.0;
        assert_eq!(settle(11..12, moved), Predictions { lost: 1, set_aside: 1, ..Default::default() });
        assert_eq!(settle(8..10, moved).wrong.len(), 1);
    }
}
