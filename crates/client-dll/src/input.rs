use sdk::client::{Client, Controls};
use sdk::{Angles, Buttons, Input, Vec2};

const STEEPEST_PITCH: f32 = 89.0;
const ORDINARY_FOV: f32 = 90.0;

sdk::cvars! {
    /// Wished speed forwards. The weapon in hand caps it.
    client static FORWARD_SPEED: f32 = ("cl_forwardspeed", "400");
    /// Wished speed backwards.
    client static BACK_SPEED: f32 = ("cl_backspeed", "400");
    /// Wished speed sideways.
    client static SIDE_SPEED: f32 = ("cl_sidespeed", "400");
    /// The share of running speed that is left while `+speed` is held.
    client static WALK_SHARE: f32 = ("cl_movespeedkey", "0.52");
    /// Degrees a second that `+left` and `+right` turn.
    client static TURN_SPEED: f32 = ("cl_yawspeed", "210");
    /// Multiplies the mouse's motion.
    client pub static SENSITIVITY: f32 = ("sensitivity", "3");
}

pub fn read(client: &Client, controls: &Controls) -> Input {
    let held = |button: Buttons| f32::from(u8::from(controls.buttons.contains(button)));
    let key_turn =
        (held(Buttons::TURN_LEFT) - held(Buttons::TURN_RIGHT)) * TURN_SPEED.get(client) * controls.seconds;
    // Zoomed in, the mouse moves the picture as far as it does zoomed out.
    let sensitivity = SENSITIVITY.get(client) * (client.field_of_view() / ORDINARY_FOV).min(1.0);
    let pitch = Angles::wrap(controls.view.pitch) + controls.mouse_turn.pitch * sensitivity;
    let yaw = controls.view.yaw + controls.mouse_turn.yaw * sensitivity + key_turn;

    let mut wish = Vec2::new(
        held(Buttons::FORWARD) * FORWARD_SPEED.get(client) - held(Buttons::BACK) * BACK_SPEED.get(client),
        (held(Buttons::MOVE_RIGHT) - held(Buttons::MOVE_LEFT)) * SIDE_SPEED.get(client),
    );
    if controls.buttons.contains(Buttons::WALK) {
        // Capped first, or a share of 400 would still be nearly a run.
        let top_speed = client.local_player().inventory.speed(&client.arsenal());
        wish = wish.clamp_length_max(top_speed.unwrap_or(f32::MAX)) * WALK_SHARE.get(client);
    }
    Input {
        view: Angles::new(pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH), yaw.rem_euclid(360.0)),
        forward: wish.x,
        right: wish.y,
        buttons: controls.buttons,
        select: controls.select,
    }
}
