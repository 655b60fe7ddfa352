//! Whose eyes the camera is in, and so which bodies are drawn.

use std::cell::Cell;

use camera::Policy;
use engine_abi::cl_entity_t;
use glam::Vec3;

use super::{Client, Pose, Sight, others};
use crate::ObserverMode;

/// A camera that is within this of a player's centre would see the inside of their model.
const BODY: Vec3 = Vec3::new(18.0, 18.0, 48.0);

/// The player whom the local one [follows](crate::Player::follow), as they are drawn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Watched {
    /// Their number.
    pub player: u8,
    /// Points of health.
    pub health: i32,
    /// Where they see from, and where they aim.
    pub eyes: Pose,
    /// In units a second.
    pub velocity: Vec3,
}

/// As of the last view that was worked out.
#[derive(Default)]
pub(super) struct Vantage {
    camera: Cell<Pose>,
    /// Of the local player.
    origin: Cell<Vec3>,
    yaw: Cell<f32>,
    is_third_person: Cell<bool>,
}

fn is_inside(camera: Vec3, origin: Vec3) -> bool {
    (camera - origin).abs().cmplt(BODY).all()
}

impl Client {
    /// The player who is being followed, in first person or from behind.
    pub fn watched(&self) -> Option<Watched> {
        let local = self.local_player();
        let player = Some(local.watched).filter(|_| local.observer_mode.follows())?;
        let (glimpse, newest) = (self.glimpse(player.into())?, self.others.newest_gaze(player)?);
        // The moment that is drawn can be from before the server began to send their gaze.
        let gaze = glimpse.gaze().unwrap_or(newest);
        let eyes = Pose { origin: glimpse.origin() + Vec3::Z * gaze.height, angles: gaze.aim };
        Some(Watched { player, health: local.watched_health, eyes, velocity: glimpse.velocity() })
    }

    /// Whether the camera has left the living local player's body, which is then drawn.
    pub fn is_third_person(&self) -> bool {
        self.vantage.is_third_person.get()
    }

    /// Where the last frame was seen from, without any shake.
    pub fn camera(&self) -> Pose {
        self.vantage.camera.get()
    }

    /// Where the middle of the local player's box was in the last frame.
    pub fn local_origin(&self) -> Vec3 {
        self.vantage.origin.get()
    }

    /// The player who is watched in first person.
    pub(super) fn eyes_borrowed(&self) -> Option<u8> {
        let local = self.local_player();
        (local.observer_mode == ObserverMode::InEyes && self.scene().is_none()).then_some(local.watched)
    }

    /// Whether the view is this player's own.
    pub(super) fn sees_as(&self, player: u8) -> bool {
        let has_hands = || self.shot().is_none_or(|shot| shot.view.weapon.is_some());
        let is_own = || self.is_local(player) && !self.is_third_person() && has_hands();
        self.eyes_borrowed().map_or_else(is_own, |watched| watched == player)
    }

    pub(super) fn body_origin(&self, player: u8) -> Option<Vec3> {
        if self.is_local(player) { Some(self.vantage.origin.get()) } else { self.player_origin(player) }
    }

    pub(super) fn velocity_of(&self, player: u8) -> Vec3 {
        let drawn = || self.glimpse(player.into()).map_or(Vec3::ZERO, |it| it.velocity());
        if self.is_local(player) { self.local_player().velocity } else { drawn() }
    }

    pub(super) fn note_vantage(&self, sight: &Sight, camera: Pose) {
        let vantage = &self.vantage;
        vantage.camera.set(camera);
        vantage.origin.set(sight.origin);
        vantage.yaw.set(sight.view.yaw);
        let is_on_show = self.local_player().is_alive() && self.may(Policy::OWN_MODEL);
        vantage.is_third_person.set(is_on_show && !is_inside(camera.origin, sight.origin));
    }

    /// How the entity of a player is to be moved for drawing. There is no answer if it is to be left out.
    pub(super) fn placing(&self, index: i32) -> Option<impl FnOnce(&mut cl_entity_t) + use<>> {
        let (player, glimpse) = (index as u8, self.glimpse(index));
        let is_away = self.local_player().observer_mode != ObserverMode::Playing || self.scene().is_some();
        let is_in_the_way =
            is_away && glimpse.as_ref().is_some_and(|it| is_inside(self.camera().origin, it.origin()));
        let is_hidden = if self.is_local(player) {
            !self.may(Policy::OWN_MODEL)
        } else {
            self.shot().is_some_and(|shot| shot.hides_players)
        };
        // The server's word of which way the local player faces is a round trip old.
        let own_yaw = self.is_local(player).then(|| self.vantage.yaw.get());
        let place = move |entity: &mut cl_entity_t| match glimpse {
            Some(glimpse) => others::place(entity, &glimpse),
            None => entity.angles[1] = own_yaw.unwrap_or(entity.angles[1]),
        };
        (!is_in_the_way && !is_hidden && self.eyes_borrowed() != Some(player)).then_some(place)
    }
}
