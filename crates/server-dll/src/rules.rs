//! What makes one game mode differ from another.

use game::Team;
use game::messages::RoundState;
use sdk::{Damage, Handle, Player, World};

use crate::bomb::BombEvent;

/// A game mode. One value runs one map; register its type with a [`Mode`].
///
/// Calls never nest: what the rules set off, such as a spawn, comes back to them after they return.
#[allow(unused_variables)]
pub trait Rules {
    /// They take charge. All of the map's entities exist.
    fn activate(&mut self, world: &World) {}

    /// The map is ending, or another mode is taking over.
    fn deactivate(&mut self, world: &World) {}

    /// Runs twenty times a second.
    fn think(&mut self, world: &World);

    /// The map asks for the match to end.
    fn end_match(&mut self, world: &World) {}

    /// What every player's HUD should show. Changes are sent for you.
    fn state(&self) -> RoundState;

    /// A player has entered, and is watching until they join a team.
    fn player_connected(&mut self, player: Player) {}

    /// A player is going, or has just gone.
    fn player_disconnected(&mut self, world: &World, player: Handle) {}

    /// Whether a player may join a team. The error is shown to them, and they stay as they were.
    fn can_join(&mut self, player: Player, team: Team) -> Result<(), String> {
        Ok(())
    }

    /// A player has joined a team, and is not alive.
    fn player_joined(&mut self, player: Player) {}

    /// A player has come to life, with empty hands.
    fn player_spawned(&mut self, player: Player) {}

    /// Whether two players are enemies. Hurting anyone else takes `mp_friendlyfire`, and costs a frag.
    fn hostile(&self, one: Player, other: Player) -> bool {
        one.team() != other.team()
    }

    /// Whether a living player takes this damage.
    fn allows_damage(&mut self, victim: Player, damage: &Damage) -> bool {
        true
    }

    /// A player has died of this damage.
    fn player_killed(&mut self, victim: Player, damage: &Damage) {}

    /// A bomb has been planted or defused, or is exploding.
    fn bomb_event(&mut self, world: &World, event: BombEvent) {}
}

/// A mode that `mp_gamemode` can name. Register one with `inventory::submit!`.
pub struct Mode {
    pub name: &'static str,
    pub rules: fn() -> Box<dyn Rules>,
    pub needs: Needs,
}

/// What a mode asks of a map. `mindteam check` reports from it.
#[derive(Clone, Copy)]
pub struct Needs {
    /// For each side. Where a map has fewer, more are found nearby.
    pub spawn_points: usize,
    /// Classes of which the map must have at least one; none if the mode has no objective.
    pub objectives: &'static [&'static str],
}

impl Needs {
    /// Any map will do.
    pub const NOTHING: Self = Self { spawn_points: 1, objectives: &[] };
}

inventory::collect!(Mode);

impl Mode {
    /// Every mode, in order of name.
    pub fn all() -> Vec<&'static Self> {
        let mut modes: Vec<&Self> = inventory::iter::<Self>().collect();
        modes.sort_by_key(|mode| mode.name);
        for pair in modes.windows(2).filter(|pair| pair[0].name == pair[1].name) {
            sdk::log::error!("two modes are called {}; rename one", pair[0].name);
        }
        modes
    }
}
