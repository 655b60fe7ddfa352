//! A player's input.

use glam::Vec3;

bitflags::bitflags! {
    /// The buttons that movement reads, with the engine's bit values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        const ATTACK = 1 << 0;
        const JUMP = 1 << 1;
        const DUCK = 1 << 2;
        const FORWARD = 1 << 3;
        const BACK = 1 << 4;
        const USE = 1 << 5;
        const LEFT = 1 << 9;
        const RIGHT = 1 << 10;
    }
}

/// What a player asked for over a few milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Command {
    pub msec: u8,
    /// Pitch, yaw and roll, in degrees.
    pub view: Vec3,
    /// The speeds wanted forward, to the right and upward.
    pub wish: Vec3,
    pub buttons: Buttons,
}

impl Command {
    /// The command without any number that would poison a position. Clients can send anything.
    #[inline]
    pub(crate) fn sanitised(self) -> Self {
        let sane = |v: Vec3| if v.length_squared() < 1e12 { v } else { Vec3::ZERO };
        Self { view: sane(self.view), wish: sane(self.wish), ..self }
    }
}
