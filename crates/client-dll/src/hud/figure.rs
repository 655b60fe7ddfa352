//! The little soldier who stands, runs, crouches and jumps as the player does.

use sdk::client::LocalPlayer;

use super::icons::Stencil;

const RUNNING_SPEED: f32 = 40.0;
/// Faster up or down than stairs and slopes take anyone.
const LEAPING_SPEED: f32 = 60.0;

/// Joints, on a stencil's square.
pub struct Stance {
    neck: [f32; 2],
    hip: [f32; 2],
    /// Each a knee and a foot.
    legs: [[[f32; 2]; 2]; 2],
}

const STANDING: Stance = Stance {
    neck: [-0.14, -0.48],
    hip: [-0.16, 0.08],
    legs: [[[-0.02, 0.48], [0.02, 0.9]], [[-0.26, 0.5], [-0.38, 0.9]]],
};
const RUNNING: Stance = Stance {
    neck: [-0.06, -0.44],
    hip: [-0.2, 0.1],
    legs: [[[0.18, 0.38], [0.16, 0.88]], [[-0.3, 0.54], [-0.66, 0.68]]],
};
const CROUCHING: Stance = Stance {
    neck: [-0.1, 0.0],
    hip: [-0.3, 0.52],
    legs: [[[0.16, 0.5], [0.16, 0.9]], [[-0.14, 0.88], [-0.56, 0.9]]],
};
const JUMPING: Stance = Stance {
    neck: [-0.1, -0.52],
    hip: [-0.2, 0.02],
    legs: [[[0.2, 0.12], [0.04, 0.5]], [[-0.14, 0.4], [-0.54, 0.5]]],
};

impl Stance {
    pub fn of(local: &LocalPlayer) -> &'static Self {
        match local.velocity {
            _ if local.crouching => &CROUCHING,
            velocity if velocity.z.abs() > LEAPING_SPEED => &JUMPING,
            velocity if velocity.length() > RUNNING_SPEED => &RUNNING,
            _ => &STANDING,
        }
    }

    pub fn draw(&self, stencil: Stencil) {
        let from_neck = |x: f32, y: f32| [self.neck[0] + x, self.neck[1] + y];
        stencil.disc(from_neck(0.05, -0.29), 0.17);
        stencil.path(&[from_neck(0.0, 0.06), self.hip], 0.3);
        self.legs.iter().for_each(|&[knee, foot]| stencil.path(&[self.hip, knee, foot], 0.18));
        stencil.path(&[from_neck(0.0, 0.04), from_neck(0.26, 0.28), from_neck(0.48, 0.08)], 0.12);
        stencil.line(from_neck(0.0, 0.03), from_neck(0.55, 0.03), 0.14);
        stencil.line(from_neck(0.5, 0.01), from_neck(0.8, 0.01), 0.06);
    }
}
