//! Half-Life's standard log lines, which statistics tools and admin plugins parse.

use game::Team;
use game::messages::RoundState;
use sdk::{Damage, Player, World};

use crate::issuer::Issuer;
use crate::round::Winner;
use crate::{notice, soldier};

sdk::cvars! {
    /// Which hits are logged: 0 none, 1 those on enemies, 2 those on team-mates, 3 both.
    server static DETAIL: u8 = ("mp_logdetail", "0");
}

/// The format has no escapes, so a name must not be able to end its own field.
fn plain(name: &str) -> String {
    notice::one_line(name).replace('"', "'").replace('<', "(").replace('>', ")")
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

pub fn triggered_against(who: Player, event: &str, other: Player) {
    player(who, &format!("triggered \"{event}\" against {}", tag(other)));
}

pub fn entered(who: Player) {
    // GoldSrc writes this line for people only. Xash3D, which has this cvar, does so for bots too.
    if who.is_bot() && who.world().cvar_text("host_ver").is_none() {
        player(who, "connected, address \"none\"");
    }
    player(who, "entered the game");
}

pub fn said(who: Player, command: &str, text: &str, is_dead: bool) {
    player(who, &format!("{command} \"{}\"{}", text.replace('"', "'"), if is_dead { " (dead)" } else { "" }));
}

/// Call it once the victim has lost that health and armour.
pub fn attacked(victim: Player, damage: &Damage, [health, armour]: [f32; 2], is_friendly: bool) {
    let world = victim.world();
    let is_wanted = DETAIL.get(world) & if is_friendly { 2 } else { 1 } != 0;
    let Some(attacker) = soldier::attacker(world, damage).filter(|&it| is_wanted && it != victim) else {
        return;
    };
    let arsenal = world.arsenal();
    let weapon = damage.weapon.map_or("world", |id| arsenal[id].short_name());
    let harm = format!("(damage \"{health:.0}\") (damage_armor \"{armour:.0}\")");
    let left = format!("(health \"{:.0}\") (armor \"{:.0}\")", victim.health().max(0.0), victim.armor());
    player(attacker, &format!("attacked {} with \"{weapon}\" {harm} {left}", tag(victim)));
}

pub fn final_scores(world: &World, round: RoundState) {
    for (team, score) in
        Team::ALL.into_iter().zip([round.gr_score, round.bl_score]).filter(|_| !round.no_teams)
    {
        let players = world.players().filter(|&player| Team::of(player) == Some(team)).count();
        world.log(&format!("Team \"{team}\" scored \"{score}\" with \"{players}\" players"));
    }
    for player in world.players().filter(|&player| Team::of(player).is_some()) {
        world.log(&format!("Player {} scored \"{}\"", tag(player), player.frags()));
    }
}

pub fn renamed(player: Player, old: &str) {
    player.world().log(&format!("{} changed name to \"{}\"", tag_as(player, old), plain(&player.name())));
}

pub fn death(victim: Player, killer: Option<Player>, weapon: &str) {
    match killer.filter(|killer| *killer != victim) {
        Some(killer) => player(killer, &format!("killed {} with \"{weapon}\"", tag(victim))),
        None => player(victim, &format!("committed suicide with \"{}\"", plain(weapon))),
    }
}

pub fn enemy_killed(killer: Player, enemy: &str) {
    player(killer, &format!("triggered \"Killed_Enemy\" (enemy \"{}\")", plain(enemy)));
}

pub fn did(issuer: Issuer, event: &str, deed: &str) {
    let who = issuer.player.map_or("World".to_owned(), tag);
    issuer.world.log(&format!("{who} triggered \"{event}\" (deed \"{}\")", plain(deed)));
}

pub fn wave(world: &World, event: &str, number: usize) {
    world.log(&format!("World triggered \"{event}\" (wave \"{number}\")"));
}

pub fn world(world: &World, event: &str) {
    world.log(&format!("World triggered \"{event}\""));
}

pub fn round_decided(world: &World, winner: Winner, reason: &str, [gr, bl]: [u16; 2]) {
    let outcome = match (winner, winning_player(world, winner)) {
        (_, Some(who)) => return player(who, &format!("triggered \"Round_Won\" (reason \"{reason}\")")),
        (Winner::Team(team), _) => format!("Team \"{team}\" triggered \"{reason}\""),
        _ => "World triggered \"Round_Draw\"".to_owned(),
    };
    world.log(&format!("{outcome} (GR \"{gr}\") (BL \"{bl}\")"));
}

pub fn match_won(world: &World, winner: Winner) {
    match (winner, winning_player(world, winner)) {
        (_, Some(who)) => triggered(who, "Match_Won"),
        (Winner::Team(team), _) => world.log(&format!("Team \"{team}\" triggered \"Match_Won\"")),
        _ => self::world(world, "Match_Draw"),
    }
}

fn winning_player(world: &World, winner: Winner) -> Option<Player<'_>> {
    let Winner::Player(handle) = winner else { return None };
    world.get(handle)?.as_player()
}
