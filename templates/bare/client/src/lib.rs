//! The client library: the controls, the camera and the HUD.

use sdk::client::{Client, ClientGame, Color, Controls, Pose, Screen, Sight, View};
use sdk::{Angles, Buttons, Input};
// A crate that no line names is not linked.
use shared as _;

const SPEED: f32 = 400.0;
const WHITE: Color = Color(255, 255, 255, 255);

sdk::cvars! {
    /// Multiplies the mouse's motion.
    client static SENSITIVITY: f32 = ("sensitivity", "3");
}

#[derive(Default)]
struct FirstPerson;

sdk::export_client!(FirstPerson);

impl ClientGame for FirstPerson {
    fn input(&mut self, client: &Client, controls: &Controls) -> Input {
        let held = |button| if controls.buttons.contains(button) { SPEED } else { 0.0 };
        let pitch = Angles::wrap(controls.view.pitch) + controls.mouse_turn.pitch * SENSITIVITY.get(client);
        let yaw = controls.view.yaw + controls.mouse_turn.yaw * SENSITIVITY.get(client);
        Input {
            view: Angles::new(pitch.clamp(-89.0, 89.0), yaw.rem_euclid(360.0)),
            forward: held(Buttons::FORWARD) - held(Buttons::BACK),
            right: held(Buttons::MOVE_RIGHT) - held(Buttons::MOVE_LEFT),
            buttons: controls.buttons,
            select: controls.select,
        }
    }

    fn view(&mut self, _client: &Client, sight: &Sight) -> View {
        let eyes = Pose { origin: sight.origin + sight.eye_offset, angles: sight.view + sight.punch };
        View { camera: eyes, weapon: Some(eyes) }
    }

    fn draw(&mut self, client: &Client, screen: &Screen) {
        let me = client.local_player();
        let rounds = me.inventory.active().map_or(0, |weapon| weapon.loaded());
        screen.fill(screen.width() / 2 - 1, screen.height() / 2 - 1, 2, 2, WHITE);
        screen.text(16, screen.height() - 32, &format!("health {}   rounds {rounds}", me.health), WHITE);
    }
}
