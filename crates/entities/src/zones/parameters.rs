use sdk::keys::MapKeys;
use sdk::{Choice, Entity, Keys, Player, World, link_entity};

const LARGEST_BOMB_RADIUS: f32 = 2048.0;

#[derive(Choice, Clone, Copy, Debug, Default)]
enum Buyers {
    /// Everyone
    #[default]
    Everyone = 0,
    /// Only defenders (counter-terrorists)
    Defenders = 1,
    /// Only attackers (terrorists)
    Attackers = 2,
    /// Nobody
    Nobody = 3,
}

/// The map's settings for the modes that have buying or a bomb. Only the first one counts.
#[derive(Clone, Copy, Debug, Keys)]
pub struct MapParameters {
    /// Who can use the buy zones.
    #[key]
    buying: Buyers,
    /// How far the bomb's blast reaches, up to 2048.
    #[key(name = "bombradius", default = 500)]
    bomb_radius: f32,
}

link_entity!(info_map_parameters => MapParameters);

impl Entity for MapParameters {}

impl MapParameters {
    /// The running map's, or the defaults if it has none.
    pub fn of(world: &World) -> Self {
        let given =
            world.of_class("info_map_parameters").find_map(|edict| edict.try_with(|it: &mut Self, _| *it));
        given.unwrap_or_else(|| Self::from_keys(&MapKeys::default()))
    }

    /// Whether the map lets this player's team buy.
    pub fn lets_buy(self, player: Player) -> bool {
        let is_on = |map_team: i32| player.team() == player.world().team_from_map(map_team);
        match self.buying {
            Buyers::Everyone => true,
            Buyers::Defenders => is_on(2),
            Buyers::Attackers => is_on(1),
            Buyers::Nobody => false,
        }
    }

    /// How far the bomb's blast reaches.
    pub fn bomb_radius(self) -> f32 {
        self.bomb_radius.clamp(0.0, LARGEST_BOMB_RADIUS)
    }
}
