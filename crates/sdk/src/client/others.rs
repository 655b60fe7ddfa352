//! Other players and walkers, shown a little in the past.
//!
//! Engines interpolate only origins and angles, by rules that differ. The SDK does it all itself, and tells
//! the server the moment, so that a shot is judged against the picture that it was aimed at.

use std::cell::{Cell, RefCell};

use engine_abi::{cl_entity_t, entity_state_t};

use super::Client;
use crate::studio::moment;
use crate::studio::track::{Gaze, Glimpse, Tracks};

/// Engines allow no more `ex_interp` than this.
const LONGEST_DELAY: f32 = 0.1;

#[derive(Default)]
pub(super) struct Others {
    tracks: RefCell<Tracks>,
    newest_snapshot: Cell<f32>,
    /// The moment of the last frame, which is what the next command is aimed at.
    shown: Cell<Option<f32>>,
}

impl Others {
    pub fn record(&self, state: &entity_state_t) {
        self.tracks.borrow_mut().record(state, state.msg_time);
        self.newest_snapshot.set(state.msg_time);
    }

    pub fn newest_gaze(&self, player: u8) -> Option<Gaze> {
        self.tracks.borrow().newest_gaze(player.into())
    }

    pub fn clear(&self) {
        self.tracks.take();
        self.shown.take();
    }
}

impl Client {
    /// Where the player numbered `player` is drawn, if they are another than the local one and the server sends them.
    pub fn player_origin(&self, player: u8) -> Option<glam::Vec3> {
        let is_sent = |entity: &cl_entity_t| entity.curstate.msg_time == self.others.newest_snapshot.get();
        self.engine
            .entity(player.into(), is_sent)?
            .then(|| self.glimpse(player.into()))?
            .map(|it| it.origin())
    }

    fn moment_to_show(&self) -> f32 {
        let delay = self.engine.cvar_number("ex_interp").clamp(0.0, LONGEST_DELAY);
        (self.real_time() - delay).min(self.others.newest_snapshot.get())
    }

    pub(super) fn note_moment_shown(&self) {
        self.others.shown.set(Some(self.moment_to_show()));
    }

    /// A command's `impact_index`.
    pub(super) fn moment_for_command(&self) -> i32 {
        self.others.shown.get().filter(|_| self.engine.cvar_number("cl_lc") != 0.0).map_or(0, moment::encode)
    }

    /// How `entity` is shown, if it is another player or a walker. The local player is predicted, and not in the past.
    pub(crate) fn glimpse(&self, entity: i32) -> Option<Glimpse> {
        let number = entity.try_into().ok()?;
        let moment = (self.engine.is_local(entity - 1) == 0).then(|| self.moment_to_show())?;
        self.others.tracks.borrow().at(number, moment)
    }

    /// Engines report only players' states as they arrive, so a walker's is noted as it is about to be drawn.
    pub(super) fn glimpse_walker(&self, state: &entity_state_t) -> Option<Glimpse> {
        (state.movetype == engine_abi::MOVETYPE_WALK).then(|| self.others.record(state))?;
        self.glimpse(state.number)
    }
}

/// Moves a player's entity to where it is shown, for the engine's lighting, culling and effects.
pub(super) fn place(entity: &mut cl_entity_t, glimpse: &Glimpse) {
    (entity.origin, entity.angles[1]) = (glimpse.origin().into(), glimpse.yaw());
    entity.attachment = [entity.origin; 4];
}
