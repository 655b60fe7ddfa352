//! What both sides share of camera scenes.

use camera::{Claim, Policy};
use engine_abi::usercmd_t;

use crate::{Buttons, Message};

/// The receiver's scenes up to a number are over.
#[derive(Message)]
pub(crate) struct SceneEnd {
    pub through: u32,
    /// A `Release`, by its number.
    pub why: u8,
}

/// The receiver looks through the entity that the engine names.
#[derive(Message)]
pub(crate) struct MapCamera {
    pub number: u32,
    pub is_frozen: bool,
}

crate::lasting!(SceneEnd, MapCamera);

pub(crate) fn map_camera(is_frozen: bool) -> Claim {
    let control = Policy::MOVEMENT | Policy::LOOKING | Policy::USE | Policy::HANDS;
    let shown = Policy::HUD | Policy::NOTICES | Policy::OWN_MODEL | Policy::SHAKE;
    Claim::new("trigger_camera", Claim::MAP_CAMERA, if is_frozen { shown } else { shown | control })
}

/// Takes out of a command what a policy forbids. The client does so to predict rightly, and the server to be sure.
pub(crate) fn restrain(command: &mut usercmd_t, policy: Policy, is_alive: bool) {
    if policy.is_all() {
        return;
    }
    let hands = Buttons::ATTACK | Buttons::ATTACK2 | Buttons::RELOAD;
    let steps = Buttons::FORWARD | Buttons::BACK | Buttons::MOVE_LEFT | Buttons::MOVE_RIGHT;
    let needs = [
        (steps | Buttons::DUCK | Buttons::WALK, Policy::MOVEMENT),
        (Buttons::TURN_LEFT | Buttons::TURN_RIGHT, Policy::LOOKING),
        (Buttons::USE, Policy::USE),
        // With these an observer chooses what to watch.
        (Buttons::JUMP, if is_alive { Policy::MOVEMENT } else { Policy::VIEW_SWITCHING }),
        (hands, if is_alive { Policy::HANDS } else { Policy::VIEW_SWITCHING }),
    ];
    for (buttons, _) in needs.into_iter().filter(|&(_, needed)| !policy.contains(needed)) {
        command.buttons &= !buttons.bits();
    }
    if !policy.contains(Policy::MOVEMENT) {
        (command.forwardmove, command.sidemove, command.upmove) = (0.0, 0.0, 0.0);
    }
    if !policy.contains(Policy::HANDS) {
        command.impulse = 0;
    }
}
