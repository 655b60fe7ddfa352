//! Other players, shown a little in the past.
//!
//! Engines interpolate only origins and angles, by rules that differ. The SDK does it all itself, and tells
//! the server the moment, so that a shot is judged against the picture that it was aimed at.

use std::cell::{Cell, RefCell};

use engine_abi::{MAX_CLIENTS, cl_entity_t, entity_state_t};

use super::Client;
use crate::studio::moment;
use crate::studio::track::{Gaze, Glimpse, Track};

/// Engines allow no more `ex_interp` than this.
const LONGEST_DELAY: f32 = 0.1;

#[derive(Default)]
pub(super) struct Others {
    tracks: RefCell<[Track; MAX_CLIENTS]>,
    newest_snapshot: Cell<f32>,
    /// The moment of the last frame, which is what the next command is aimed at.
    shown: Cell<Option<f32>>,
}

impl Others {
    pub fn record(&self, state: &entity_state_t) {
        if let Some(track) = self.tracks.borrow_mut().get_mut((state.number as usize).wrapping_sub(1)) {
            track.record(state, state.msg_time);
            self.newest_snapshot.set(state.msg_time);
        }
    }

    pub fn newest_gaze(&self, player: u8) -> Option<Gaze> {
        self.tracks.borrow().get(usize::from(player).wrapping_sub(1))?.newest_gaze()
    }

    pub fn clear(&self) {
        self.tracks.borrow_mut().iter_mut().for_each(Track::clear);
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
        (self.time() - delay).min(self.others.newest_snapshot.get())
    }

    pub(super) fn note_moment_shown(&self) {
        self.others.shown.set(Some(self.moment_to_show()));
    }

    /// A command's `impact_index`.
    pub(super) fn moment_for_command(&self) -> i32 {
        self.others.shown.get().filter(|_| self.engine.cvar_number("cl_lc") != 0.0).map_or(0, moment::encode)
    }

    /// How `entity` is shown, if it is another player. The local one is predicted, and so is not in the past.
    pub(crate) fn glimpse(&self, entity: i32) -> Option<Glimpse> {
        let slot = usize::try_from(entity - 1).ok().filter(|&slot| slot < MAX_CLIENTS)?;
        let moment = (self.engine.is_local(slot as i32) == 0).then(|| self.moment_to_show())?;
        self.others.tracks.borrow()[slot].at(moment)
    }
}

/// Moves a player's entity to where it is shown, for the engine's lighting, culling and effects.
pub(super) fn place(entity: &mut cl_entity_t, glimpse: &Glimpse) {
    (entity.origin, entity.angles[1]) = (glimpse.origin().into(), glimpse.yaw());
    entity.attachment = [entity.origin; 4];
}
