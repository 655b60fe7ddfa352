//! What both sides share of pausing: the game's clock, which stands still while the engine's runs on.

use engine_abi::playermove_t;

use crate::Message;

#[derive(Clone, Copy, Default, PartialEq, Message)]
pub(crate) struct Pause {
    pub is_on: bool,
    /// The game's time at which it began.
    pub since: f32,
    /// The seconds that earlier pauses of this map took.
    pub lost: f32,
}

crate::lasting!(Pause);

impl Pause {
    #[inline]
    pub fn game_time(self, engine_time: f32) -> f32 {
        if self.is_on { self.since } else { engine_time - self.lost }
    }

    /// Observers go on flying.
    #[inline]
    pub fn holds(self, observer_mode: i32) -> bool {
        self.is_on && observer_mode == 0
    }

    /// Has a command take no time. It is still run, since engines read what it leaves behind.
    #[inline]
    pub fn restrain(self, pm: &mut playermove_t) {
        if self.holds(pm.iuser1) {
            let command = &mut pm.cmd;
            (command.msec, command.buttons) = (0, pm.oldbuttons as u16);
            (command.forwardmove, command.sidemove, command.upmove) = (0.0, 0.0, 0.0);
        }
    }
}
