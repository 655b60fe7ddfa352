//! Whoever has typed a command that players and the server's console share.

use sdk::{Player, World};

use crate::notice;

#[derive(Clone, Copy)]
pub struct Issuer<'w> {
    pub world: &'w World,
    /// None at the server's console.
    pub player: Option<Player<'w>>,
}

impl<'w> Issuer<'w> {
    pub fn console(world: &'w World) -> Self {
        Self { world, player: None }
    }

    pub fn of(player: Player<'w>) -> Self {
        Self { world: player.world(), player: Some(player) }
    }

    pub fn print(self, line: &str) {
        let line = notice::one_line(line);
        self.player.map_or_else(|| self.world.print(&line), |player| player.print(&line));
    }
}
