//! Lag compensation: other players are put back where a client saw them, for the length of its command.

use engine_abi::{EF_NOINTERP, entity_state_t};
use glam::Vec3;

use super::connection::Connection;
use super::snapshot::SentFrame;
use crate::cstr;
use crate::server::{Edict, Engine, Slot};

const LONGEST_INTERPOLATION: f64 = 0.1;
/// A player who moved further than this along an axis between two snapshots is left where they are.
const TELEPORT_DISTANCE: f32 = 128.0;

/// A player who has been moved back.
pub(crate) struct Rewound<'a> {
    player: &'a Edict,
    true_origin: Vec3,
    past_origin: Vec3,
}

/// Where a player was at `moment`, given the frames from the last one before it onwards.
fn past_origin(frames: &[&SentFrame], entity: i32, moment: f64) -> Option<Vec3> {
    let origin = |state: &entity_state_t| Vec3::from(state.origin);
    let states: Vec<_> = frames.iter().filter_map(|frame| frame.entity(entity)).collect();
    let died_or_jumped = states.iter().any(|state| state.health <= 0 || state.effects & EF_NOINTERP != 0)
        || states
            .windows(2)
            .any(|pair| (origin(pair[0]) - origin(pair[1])).abs().max_element() > TELEPORT_DISTANCE);
    let before = origin(frames[0].entity(entity).filter(|_| !died_or_jumped)?);
    let after = frames.get(1).and_then(|next| Some((origin(next.entity(entity)?), next.sent_at)));
    Some(after.map_or(before, |(after, sent_at)| {
        before.lerp(after, ((moment - frames[0].sent_at) / (sent_at - frames[0].sent_at)) as f32)
    }))
}

impl Engine {
    pub fn rewind_others(&self, slot: &Slot) -> Vec<Rewound<'_>> {
        if slot.is_fake.get() {
            return Vec::new();
        }
        let connection = self.net.connections().into_iter().find(|it| it.client == crate::ClientId::of(slot));
        let Some(connection) = connection.filter(|_| self.compensates_lag(slot)) else { return Vec::new() };
        let moment = self.moment_seen(&connection, slot);
        let frames = connection.frames.borrow().clone();
        let Some(first) = frames.iter().rposition(|frame| frame.sent_at < moment) else { return Vec::new() };
        let frames: Vec<_> = frames.range(first..).map(|frame| &**frame).collect();
        let others = self.clients.in_game().filter(|other| other.index != slot.index);
        let rewind = |other: &Slot| {
            let (player, past_origin) =
                (self.player(other), past_origin(&frames, other.index as i32 + 1, moment)?);
            let true_origin = player.origin().get();
            (past_origin != true_origin).then(|| {
                self.set_origin(player, past_origin);
                Rewound { player, true_origin, past_origin }
            })
        };
        others.filter_map(rewind).collect()
    }

    pub fn restore_others(&self, rewound: Vec<Rewound>) {
        // A player whom the game has moved meanwhile stays moved.
        for Rewound { player, true_origin, .. } in
            rewound.iter().filter(|it| it.player.origin().get() == it.past_origin)
        {
            self.set_origin(player, *true_origin);
        }
    }

    fn compensates_lag(&self, slot: &Slot) -> bool {
        let is_wanted = slot.predicts_weapons() && cstr::leading_number(&slot.user_info.get("cl_lc")) != 0.0;
        is_wanted && self.cvars.value("sv_unlag") != 0.0 && self.game.allows_lag_compensation()
    }

    /// The server's clock when it sent what the client had on its screen.
    fn moment_seen(&self, connection: &Connection, slot: &Slot) -> f64 {
        let limit = f64::from(self.cvars.value("sv_maxunlag"));
        let latency =
            if limit > 0.0 { connection.latency.get().min(limit) } else { connection.latency.get() };
        let asked =
            connection.last_command.get().map_or(0.0, |command| f64::from(command.lerp_msec) / 1000.0);
        self.clock.get() - latency - asked.min(LONGEST_INTERPOLATION).max(self.update_interval(slot))
    }
}
