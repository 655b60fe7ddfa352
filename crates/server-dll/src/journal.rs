//! Half-Life's standard log lines, which statistics tools and admin plugins parse.

use game::Team;
use sdk::{Player, World};

/// The format has no escapes, so a name must not be able to end its own field.
fn plain(name: &str) -> String {
    name.replace('"', "'").replace('<', "(").replace('>', ")")
}

fn tag_as(player: Player, name: &str) -> String {
    let team = Team::of(player).map_or("", Team::name);
    format!("\"{}<{}><{}><{team}>\"", plain(name), player.user_id(), player.auth_id())
}

fn tag(player: Player) -> String {
    tag_as(player, &player.name())
}

pub fn player(player: Player, did: &str) {
    player.world().log(&format!("{} {did}", tag(player)));
}

pub fn triggered(who: Player, event: &str) {
    player(who, &format!("triggered \"{event}\""));
}

pub fn renamed(player: Player, old: &str) {
    player.world().log(&format!("{} changed name to \"{}\"", tag_as(player, old), plain(&player.name())));
}

pub fn death(victim: Player, killer: Option<Player>, weapon: &str) {
    match killer.filter(|killer| *killer != victim) {
        Some(killer) => player(killer, &format!("killed {} with \"{weapon}\"", tag(victim))),
        None => player(victim, &format!("committed suicide with \"{weapon}\"")),
    }
}

pub fn world(world: &World, event: &str) {
    world.log(&format!("World triggered \"{event}\""));
}

pub fn round_decided(world: &World, winner: Option<Team>, reason: &str, [gr, bl]: [u16; 2]) {
    let outcome = match winner {
        Some(team) => format!("Team \"{team}\" triggered \"{reason}\""),
        None => "World triggered \"Round_Draw\"".to_owned(),
    };
    world.log(&format!("{outcome} (GR \"{gr}\") (BL \"{bl}\")"));
}
