//! The camera: in the player's eyes, behind them, or with the player whom they watch.

mod chase;
mod eyes;
mod label;
mod sway;

use sdk::client::{Client, Pose, Sight, View};
use sdk::{Args, CommandResult, ObserverMode, Vec3};

use crate::hud::centre_print;

/// A wider view than this is a simple sight, through which the gun is still seen.
const WIDEST_SCOPE: f32 = 45.0;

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
    client.with_game(|game: &mut crate::MindTeam| game.camera.wants_third_person = wanted);
    Ok(())
}

#[derive(Default)]
pub struct Camera {
    eyes: eyes::Eyes,
    sway: sway::Sway,
    chase: chase::Chase,
    wants_third_person: bool,
    last: Pose,
}

impl Camera {
    pub fn view(&mut self, client: &Client, sight: &Sight) -> View {
        let (local, own_eyes) = (client.local_player(), self.eyes.pose(client, sight));
        let is_scoped = client.field_of_view() <= WIDEST_SCOPE;
        let is_behind = self.wants_third_person && local.may_use_third_person && !is_scoped;
        // The camera, and the velocity of whoever holds a weapon before it.
        let (camera, carried_at) = match (local.observer_mode, client.watched()) {
            (ObserverMode::InEyes, Some(watched)) => (watched.eyes, Some(watched.velocity)),
            (_, Some(watched)) => {
                let pivot = Pose { origin: watched.eyes.origin, angles: sight.view };
                (self.chase.behind(client, pivot, chase::FOLLOWING, sight.seconds), None)
            }
            // The target has just gone, and the server is about to name the next.
            (mode, None) if mode.follows() => (self.last, None),
            _ if self.eyes.has_fallen() => {
                (self.chase.behind(client, own_eyes, chase::OVER_THE_FALLEN, sight.seconds), None)
            }
            _ if !local.is_alive() => (own_eyes, None),
            _ if is_behind => {
                (self.chase.behind(client, own_eyes, chase::OVER_THE_SHOULDER, sight.seconds), None)
            }
            _ => (own_eyes, Some(if sight.on_ground { sight.velocity } else { Vec3::ZERO })),
        };
        self.last = camera;
        let weapon = carried_at.map(|velocity| self.sway.carry(client, camera, velocity, sight.seconds));
        View { camera, weapon: weapon.filter(|_| !is_scoped) }
    }
}
