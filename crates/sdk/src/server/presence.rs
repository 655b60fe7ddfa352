//! What each client is told of a player who is hiding.

use engine_abi::{MAX_CLIENTS, entity_state_t};

use super::engine::RawEdict;
use super::{Player, World};
use crate::RenderMode;

/// How a player appears to one other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    /// As their fields say.
    #[default]
    Plain,
    /// With this opacity, out of 255. With 0 they are unseen, but the viewer's client still bumps into them.
    Faint(u8),
    /// The viewer's client is told nothing, so no change to it can show them.
    Absent,
}

/// By the viewer's slot.
pub(super) type Presences = [Presence; MAX_CLIENTS];

impl Player<'_> {
    /// Sets how they appear to each player, until it is set again. To anyone who joins meanwhile they are absent.
    ///
    /// Their sounds and their weapon's actions still reach everyone near.
    pub fn appear(self, to: impl Fn(Player) -> Presence) {
        let mut presences = [Presence::Absent; MAX_CLIENTS];
        for viewer in self.world.players() {
            presences[viewer.handle.index() - 1] = to(viewer);
        }
        self.seat(|seat| seat.presences = Some(presences));
    }

    /// Undoes [`appear`](Self::appear).
    pub fn appear_plainly(self) {
        self.seat(|seat| seat.presences = None);
    }

    /// How they appear to another player.
    pub fn presence_to(self, viewer: Player) -> Presence {
        self.seat(|seat| seat.presences.map(|all| all[viewer.handle.index() - 1]).unwrap_or_default())
    }
}

impl World {
    /// Changes another player's state to what `viewer` is to see, and says whether it is to be sent at all.
    #[inline]
    pub(super) fn present(&self, state: &mut entity_state_t, viewer: RawEdict) -> bool {
        let Some(presences) = self.seats.at(state.number as usize, |seat| seat.presences).flatten() else {
            return true;
        };
        match presences.get((self.engine.index_of(viewer) as usize).wrapping_sub(1)) {
            Some(Presence::Plain) => true,
            Some(&Presence::Faint(opacity)) => {
                (state.rendermode, state.renderamt) = (RenderMode::Texture.into(), opacity.into());
                true
            }
            Some(Presence::Absent) | None => false,
        }
    }
}
