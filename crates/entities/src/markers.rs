use sdk::{Entity, Keys, link_entity};

/// A place that the game or another entity looks up. It does nothing itself.
#[derive(Keys)]
struct Marker;

impl Entity for Marker {}

link_entity!(info_intermission => Marker);
link_entity!(info_player_deathmatch => Marker);
link_entity!(info_player_start => Marker);
link_entity!(info_target => Marker);
