//! Places that the game or another entity looks up. They do nothing themselves.

use sdk::{Edict, Entity, Keys, link_entity};

/// Where a player of the first team, GR, comes to life.
#[derive(Keys)]
#[editor(player_sized, angles)]
struct FirstTeamStart;

link_entity!(info_player_start => FirstTeamStart);

impl Entity for FirstTeamStart {}

/// Where a player of the second team, BL, comes to life.
#[derive(Keys)]
#[editor(player_sized, angles)]
struct SecondTeamStart;

link_entity!(info_player_deathmatch => SecondTeamStart);

impl Entity for SecondTeamStart {}

/// Where a player who has no team yet looks at the map from. It faces its target, if it has one.
#[derive(Keys)]
#[editor(target, angles)]
struct Overlook;

link_entity!(info_intermission => Overlook);

impl Entity for Overlook {}

/// A place for a beam, a camera or a teleporter to aim at.
#[derive(Keys)]
#[editor(angles)]
struct Mark;

link_entity!(info_target => Mark);

impl Entity for Mark {}

/// A place for the map compiler to aim a light_spot at. It is not there during play.
#[derive(Keys)]
struct CompilerMark;

link_entity!(info_null => CompilerMark);

impl Entity for CompilerMark {
    fn spawn(&mut self, me: Edict) {
        me.remove();
    }
}
