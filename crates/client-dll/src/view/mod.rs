//! The base view: in the player's eyes, behind them, or with the player whom they watch.

mod death_filter;
mod eyes;
pub mod label;
mod relay;
pub mod scenes;
mod sway;

pub use death_filter::NAME as DEATH_FILTER;
use sdk::camera::{Boom, Policy};
use sdk::client::{Client, Pose, Sight, View};
use sdk::{Args, CommandResult, ObserverMode, Vec3};

use crate::hud::centre_print;

/// A wider view than this is a simple sight, through which the gun is still seen.
const WIDEST_SCOPE: f32 = 45.0;
/// Behind, to the right of and above the eyes.
const FOLLOWING: Vec3 = Vec3::new(96.0, 0.0, 20.0);
const OVER_THE_SHOULDER: Vec3 = Vec3::new(68.0, 26.0, 4.0);

sdk::commands! {
    /// Puts the camera behind you, where the server allows it.
    client "thirdperson" => go_behind;
    /// Puts the camera back in your eyes.
    client "firstperson" => |client, _| set_third_person(client, false);
}

fn go_behind(client: &Client, _: &Args) -> CommandResult {
    if !client.local_player().may_use_third_person {
        centre_print::show(client, "#Hud_NoThirdPerson");
        return Err("the server has mp_thirdperson 0".to_owned());
    }
    set_third_person(client, true)
}

fn set_third_person(client: &Client, wanted: bool) -> CommandResult {
    if !client.may(Policy::VIEW_SWITCHING) {
        return Err("a scene has the camera".to_owned());
    }
    client.with_game(|game: &mut crate::MindTeam| game.camera.wants_third_person = wanted);
    Ok(())
}

#[derive(Default)]
pub struct Camera {
    eyes: eyes::Eyes,
    sway: sway::Sway,
    boom: Boom,
    pub relay: relay::Relay,
    wants_third_person: bool,
}

impl Camera {
    pub fn view(&mut self, client: &Client, sight: &Sight) -> View {
        if sight.is_cut {
            *self = Self { wants_third_person: self.wants_third_person, ..Self::default() };
        }
        if client.is_spectating() {
            let pivot = self.relay.anchor(client).map(|origin| Pose { origin, angles: sight.view });
            let camera =
                pivot.map_or(client.camera(), |pivot| self.behind(client, pivot, FOLLOWING, sight.seconds));
            return View { camera, weapon: None };
        }
        let (local, own_eyes) = (client.local_player(), self.eyes.pose(client, sight));
        let is_scoped = client.field_of_view() <= WIDEST_SCOPE;
        let is_behind = self.wants_third_person && local.may_use_third_person && !is_scoped;
        // The camera, and the velocity of whoever holds a weapon before it.
        let (camera, carried_at) = match (local.observer_mode, client.watched()) {
            (ObserverMode::InEyes, Some(watched)) => (watched.eyes, Some(watched.velocity)),
            (_, Some(watched)) => {
                let pivot = Pose { origin: watched.eyes.origin, angles: sight.view };
                (self.behind(client, pivot, FOLLOWING, sight.seconds), None)
            }
            // The target has just gone, and the server is about to name the next.
            (mode, None) if mode.follows() => (client.camera(), None),
            _ if !local.is_alive() => (own_eyes, None),
            _ if is_behind => (self.behind(client, own_eyes, OVER_THE_SHOULDER, sight.seconds), None),
            _ => (own_eyes, Some(if sight.on_ground { sight.velocity } else { Vec3::ZERO })),
        };
        let weapon = carried_at.map(|velocity| self.sway.carry(client, camera, velocity, sight.seconds));
        View { camera, weapon: weapon.filter(|_| !is_scoped) }
    }

    fn behind(&mut self, client: &Client, eyes: Pose, offset: Vec3, seconds: f32) -> Pose {
        let [forward, right, up] = eyes.angles.axes();
        let origin = eyes.origin + right * offset.y + up * offset.z - forward * offset.x;
        self.boom.hold(client, eyes.origin, Pose { origin, ..eyes }, seconds)
    }
}
