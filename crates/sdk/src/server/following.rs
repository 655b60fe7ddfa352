//! Observers who follow another player.

use engine_abi::{clientdata_t, entity_state_t};

use super::engine::RawEdict;
use super::{Edict, Player, Presence, World};
use crate::studio::track::Gaze;
use crate::{Angles, ObserverMode};

impl<'w> Player<'w> {
    /// Has an observer go wherever `target` does, and watch [from their eyes](ObserverMode::InEyes) or
    /// [from behind](ObserverMode::Chasing). From their eyes, the observer shares their weapon, zoom and fade.
    ///
    /// It ends with any other [mode](Self::set_observer_mode). If `target` dies, leaves or is
    /// [absent](Presence::Absent) to them, the observer stays there, and [follows](Self::followed) nobody.
    pub fn follow(self, target: Player, in_eyes: bool) {
        self.set_observer_mode(if in_eyes { ObserverMode::InEyes } else { ObserverMode::Chasing });
        self.seat(|seat| seat.followed = Some(target.handle));
        self.write(|vars| vars.iuser2 = target.handle.index() as i32);
        self.teleport(target.origin(), Angles::new(target.view().pitch, target.view().yaw));
        self.end_own_fade();
    }

    /// The player whom they follow.
    pub fn followed(self) -> Option<Player<'w>> {
        let target = self.world.get(self.seat(|seat| seat.followed)?).and_then(Edict::as_player)?;
        let is_on_show = target != self && target.is_alive() && target.presence_to(self) != Presence::Absent;
        (is_on_show && self.observer_mode().follows()).then_some(target)
    }

    /// Tells their client whether it may put its camera behind them while they are alive. At first it may not.
    pub fn allow_third_person(self, allowed: bool) {
        self.seat(|seat| seat.may_use_third_person = allowed);
    }

    pub(super) fn eyes_borrowed(self) -> Option<Player<'w>> {
        self.followed().filter(|_| self.observer_mode() == ObserverMode::InEyes && self.scene().is_none())
    }

    pub(super) fn add_watching(self, data: &mut clientdata_t) {
        data.iuser4 = self.seat(|seat| seat.may_use_third_person).into();
        let Some(target) = self.followed() else { return };
        data.vuser3[0] = target.health().ceil().min(i16::MAX.into());
        if self.observer_mode() == ObserverMode::InEyes {
            let (arsenal, inventory) = (self.world.arsenal(), target.inventory());
            data.viewmodel = target.seat(|seat| seat.view_model);
            data.fov = inventory.zoom(&arsenal).unwrap_or_else(|| target.read(|vars| vars.fov));
            inventory.holding(&arsenal).into_iter().for_each(|holding| holding.write(data));
        }
    }
}

impl World {
    /// Engines choose a client's sounds and events by where its own entity is, so that must go along.
    pub(super) fn carry_followers(&self) {
        for observer in self.players().filter(|player| player.seat(|seat| seat.followed.is_some())) {
            if let Some(target) = observer.followed() {
                let eye_offset = target.read(|vars| vars.view_ofs);
                observer.write(|vars| vars.view_ofs = eye_offset);
                observer.set_origin(target.origin());
            } else {
                observer.set_observer_mode(observer.observer_mode());
            }
        }
    }

    /// Tells a player's followers, and nobody else, exactly where that player looks.
    #[inline]
    pub(super) fn add_gaze(&self, state: &mut entity_state_t, viewer: RawEdict) {
        if viewer.vars(|vars| vars.iuser2) == state.number
            && let Some(target) = self.on(viewer).and_then(Edict::as_player).and_then(Player::followed)
        {
            let aim = Angles::from(target.seat(|seat| seat.command.0.viewangles)) + target.punch();
            Gaze { aim, height: target.read(|vars| vars.view_ofs[2]) }.write(state);
        }
    }
}
