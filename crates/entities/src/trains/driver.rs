//! A player at the controls of a train.

use sdk::{Buttons, Edict, Flags, Handle, Player};

/// Whoever is driving. They cannot walk meanwhile: forward and back work the lever.
#[derive(Default)]
pub(super) struct Driver {
    player: Option<Handle>,
    held: Buttons,
}

impl Driver {
    pub fn is_there(&self) -> bool {
        self.player.is_some()
    }

    /// Gives a player the controls, unless someone has them, or takes them back. Says whether they were taken up.
    pub fn toggle(&mut self, train: Edict, player: Player) -> bool {
        if self.player == Some(player.handle()) {
            self.dismiss(train);
        } else if self.player.is_none() {
            (self.player, self.held) = (Some(player.handle()), player.buttons());
            player.set_flag(Flags::ON_TRAIN, true);
        }
        self.player == Some(player.handle())
    }

    pub fn dismiss(&mut self, train: Edict) {
        if let Some(player) = self.player.take().and_then(|player| train.world().get(player)) {
            player.set_flag(Flags::ON_TRAIN, false);
        }
    }

    /// How many notches forward they have just moved the lever. One who jumps, sidesteps or dies lets go.
    pub fn notches(&mut self, train: Edict) -> f32 {
        let player = self.player.and_then(|player| train.world().get(player)?.as_player());
        let stays = |player: &Player| {
            let sidesteps = player.buttons().intersects(Buttons::MOVE_LEFT | Buttons::MOVE_RIGHT);
            player.is_alive() && player.ground() == Some(train) && !sidesteps
        };
        let Some(player) = player.filter(stays) else {
            self.dismiss(train);
            return 0.0;
        };
        let pressed = player.buttons() - std::mem::replace(&mut self.held, player.buttons());
        f32::from(pressed.contains(Buttons::FORWARD)) - f32::from(pressed.contains(Buttons::BACK))
    }
}
