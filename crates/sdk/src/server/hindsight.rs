//! Lag compensation of poses: during a command, other players' hitboxes are as its client drew them.
//!
//! Engines rewind origins only, and by a guess at the latency. A command names its moment instead, and the
//! server keeps what it has told each client.

use std::cell::Cell;

use arrayvec::ArrayVec;
use engine_abi::{SOLID_NOT, entity_state_t, entvars_t, usercmd_t};
use glam::Vec3;

use super::engine::{RawEdict, Setting};
use super::{Edict, Player, World, walks};
use crate::studio::moment;
use crate::studio::track::Glimpse;

/// The engines' own limits: on `lerp_msec`, and on the latency when `sv_maxunlag` is 0.
const LONGEST_INTERPOLATION: f32 = 0.1;
const LONGEST_LATENCY: f32 = 1.5;
/// How much older than its ping a command may be. A ping leaves out the waits for the next packet.
const PING_SLACK: f32 = 0.1;
/// A player whom the engine has further than this from a remembered place was moved out of the client's sight.
const FURTHEST_FROM_ENGINE: f32 = 96.0;
/// How far from a player's origin their hitboxes can be. Crouching, a standing pose is lifted by 18.
const REACH: Vec3 = Vec3::new(48.0, 48.0, 60.0);

/// Every player, and as many walkers, along one line.
const MOST_WIDENED: usize = 64;

#[derive(Default)]
pub(super) struct Hindsight {
    /// The server's own clock. During a command the engine gives the player's, which a client can set back.
    now: Cell<f32>,
    command: Cell<Option<Claim>>,
    /// What the player being linked must cover besides their own box.
    wider_box: Cell<Option<[Vec3; 2]>>,
    /// The ends of the line that is being traced.
    line: Cell<Option<[Vec3; 2]>>,
}

/// What the running command says that its client showed.
#[derive(Clone, Copy)]
struct Claim {
    viewer: super::Handle,
    moment: f32,
    lerp_msec: i16,
}

/// How many seconds back a client may shoot. As in the engines, `limit` leaves out the interpolation.
fn longest_rewind(ping_ms: i32, limit: f32, lerp_msec: i16) -> f32 {
    let limit = if limit > 0.0 { limit.min(LONGEST_LATENCY) } else { LONGEST_LATENCY };
    (ping_ms as f32 / 1000.0 + PING_SLACK).min(limit)
        + (f32::from(lerp_msec) / 1000.0).clamp(0.0, LONGEST_INTERPOLATION)
}

/// Whether a line passes through a box.
fn crosses(from: Vec3, to: Vec3, corners: [Vec3; 2]) -> bool {
    let [low, high] = corners.map(|corner| (corner - from) / (to - from));
    low.min(high).max_element().max(0.0) <= low.max(high).min_element().min(1.0)
}

impl Hindsight {
    pub fn start_frame(&self, ends_at: f32) {
        self.now.set(ends_at);
        self.end_command();
    }

    pub fn start_command(&self, player: Player, command: &usercmd_t) {
        let moment = moment::decode(command.impact_index, self.now.get());
        self.command.set(moment.map(|moment| Claim {
            viewer: player.handle(),
            moment,
            lerp_msec: command.lerp_msec,
        }));
    }

    pub fn end_command(&self) {
        self.command.set(None);
    }

    /// Part of `SetAbsBox`.
    pub fn widen(&self, vars: &mut entvars_t) {
        if let Some([low, high]) = self.wider_box.get() {
            (vars.absmin, vars.absmax) =
                (low.min(vars.absmin.into()).into(), high.max(vars.absmax.into()).into());
        }
    }
}

impl World {
    /// Keeps a player's state that is being sent to `viewer`.
    #[inline]
    pub(super) fn remember_sent(&self, viewer: RawEdict, state: &entity_state_t) {
        let Some(viewer) = self.on(viewer) else { return };
        self.seats.at(viewer.handle.index(), |seat| {
            if !seat.is_bot {
                seat.tracks.record(state, self.hindsight.now.get());
            }
        });
    }

    /// Nobody can hit the player numbered `index` where they were until now.
    pub(super) fn forget_past_of(&self, index: usize) {
        for viewer in 1..=self.max_players() {
            self.seats.at(viewer, |seat| seat.tracks.forget(index));
        }
    }

    /// Whose command is running, and its moment, as far back as the server allows.
    fn moment_seen(&self) -> Option<(usize, f32)> {
        let claim = self.hindsight.command.get().filter(|_| self.engine.setting(Setting::Unlag) != 0.0)?;
        let (mut ping, now) = (0, self.hindsight.now.get());
        self.engine.player_stats(self.get(claim.viewer)?.raw, &mut ping, &mut 0);
        let limit = self.engine.setting(Setting::MaxUnlag);
        let earliest = now - longest_rewind(ping, limit, claim.lerp_msec);
        Some((claim.viewer.index(), claim.moment.max(earliest).min(now)))
    }

    fn glimpse_at(&self, (viewer, moment): (usize, f32), player: Edict) -> Option<Glimpse> {
        let seen = self.seats.at(viewer, |seat| seat.tracks.at(player.handle().index(), moment))??;
        let is_same_body = seen.model() == player.read(|vars| vars.modelindex)
            && (player.read(walks) || seen.origin().distance(player.origin()) <= FURTHEST_FROM_ENGINE);
        is_same_body.then_some(seen)
    }

    /// A player or a walker as the running command's client drew them. Nothing, if they are to be met as they are.
    pub(crate) fn as_seen(&self, player: RawEdict) -> Option<Glimpse> {
        self.glimpse_at(
            self.moment_seen()?,
            self.on(player).filter(|it| it.as_player().is_some() || it.read(walks))?,
        )
    }

    /// Whether the line that is being traced, if one is, passes too far from a player of that `size` to hit them.
    ///
    /// Engines ask for the pose of everyone in the box round a line, which for a long shot is most of the map.
    pub(crate) fn line_misses(&self, origin: Vec3, size: Vec3) -> bool {
        let reach = REACH.max(size / 2.0);
        self.hindsight
            .line
            .get()
            .is_some_and(|[from, to]| !crosses(from, to, [origin - reach, origin + reach]))
    }

    /// Runs a line's `trace` so that it meets hitboxes that are outside their player's box.
    ///
    /// Engines try only the entities whose box overlaps the line's. That would spare the head of someone who
    /// has crouched since the shooter saw them.
    pub(super) fn with_hitboxes_in_reach(&self, from: Vec3, to: Vec3, trace: impl FnOnce()) {
        let relink = |player: Edict, wider_box| {
            self.hindsight.wider_box.set(wider_box);
            self.engine.set_origin(player.raw, player.origin());
            self.hindsight.wider_box.set(None);
        };
        let (moment, mut widened) = (self.moment_seen(), ArrayVec::<Edict, MOST_WIDENED>::new());
        for body in self.players().map(|player| *player).chain(self.walkers()) {
            if body.read(|vars| vars.solid) != SOLID_NOT && !crosses(from, to, body.bounds().into()) {
                let seen = moment.and_then(|moment| self.glimpse_at(moment, body));
                let origin = seen.map_or(body.origin(), |seen| seen.origin());
                let reach = [origin - REACH, origin + REACH];
                if crosses(from, to, reach) && widened.try_push(body).is_ok() {
                    relink(body, Some(reach));
                }
            }
        }
        let outer = self.hindsight.line.replace(Some([from, to]));
        trace();
        self.hindsight.line.set(outer);
        widened.into_iter().for_each(|body| relink(body, None));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_crosses_a_box_only_between_its_ends() {
        let crossed = |from: [f32; 3], to: [f32; 3]| crosses(from.into(), to.into(), [Vec3::ZERO, Vec3::ONE]);
        assert!(crossed([-5.0, 0.5, 0.5], [5.0, 0.5, 0.5]) && crossed([0.5; 3], [0.5; 3]));
        assert!(!crossed([-5.0, 0.5, 0.5], [-1.0, 0.5, 0.5]) && !crossed([-5.0, 2.0, 0.5], [5.0, 2.0, 0.5]));
        assert!(!crossed([-5.0, 0.5, 3.0], [50.0, 0.5, 0.0]));
    }

    #[test]
    fn a_rewind_is_bounded_by_the_ping_and_by_the_servers_limit() {
        for (ping, limit, lerp_msec, milliseconds) in [
            (200, 0.5, 100, 400.0),
            (0, 0.5, i16::MAX, 200.0),
            (900, 0.5, i16::MAX, 600.0),
            (900, 0.2, -50, 200.0),
            (i32::MAX, 0.0, 0, 1500.0),
            (i32::MAX, f32::NAN, 0, 1500.0),
        ] {
            assert_eq!((longest_rewind(ping, limit, lerp_msec) * 1000.0).round(), milliseconds);
        }
    }
}
