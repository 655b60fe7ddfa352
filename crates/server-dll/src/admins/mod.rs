//! Admins: what they can do, and the one place where each request is checked against their rights.

pub mod bans;
mod login;
mod steam_id;
mod table;

use bans::Ban;
pub use login::log_out;
use sdk::{Args, CommandResult, Player, World};
use steam_id::SteamId;
pub use table::Right;

use crate::issuer::Issuer;
use crate::{journal, lobby, map_cycle, notice, referee, voice};

/// Each with the right that it needs, and its arguments.
const ACTIONS: [(&str, Right, &str); 8] = [
    ("kick", Right::Kick, "PLAYER [REASON]"),
    ("gag", Right::Kick, "PLAYER"),
    ("ungag", Right::Kick, "PLAYER"),
    ("ban", Right::Ban, "PLAYER|STEAMID|ADDRESS MINUTES [REASON]"),
    ("unban", Right::Ban, "STEAMID|ADDRESS"),
    ("bans", Right::Ban, ""),
    ("map", Right::Map, "NAME"),
    ("mode", Right::Mode, "NAME"),
];
const LONGEST_REASON: usize = 80;

sdk::commands! {
    /// Lists what you may do as an admin, or does it. `admin login PASSWORD` and `admin logout` are for anyone.
    player "admin [ACTION [ARGUMENT]...]" => by_player;
    /// The same as a player's `admin`, with every right.
    server "mt_admin [ACTION [ARGUMENT]...]" => |world, args| run(Issuer::console(world), &Right::ALL, args);
}

/// So that the mistakes of both files are told as a map loads.
pub fn read(world: &World) {
    table::read(world);
    bans::in_force(world);
}

pub fn may(player: Player, right: Right) -> bool {
    login::rights(player).contains(&right)
}

/// Such a player cannot be kicked, gagged or banned, but from the server's console.
pub fn is_admin(player: Player) -> bool {
    !login::rights(player).is_empty()
}

/// The words of a command. Engines split at `:` and at brackets, so an id or a name would come in pieces.
fn words(args: &Args) -> Vec<String> {
    let text = args.tail();
    let quoted = |(index, part): (usize, &str)| match index % 2 {
        0 => Vec::from_iter(part.split_whitespace().map(String::from)),
        _ => vec![part.to_owned()],
    };
    text.split('"').enumerate().flat_map(quoted).collect()
}

fn by_player(player: Player, args: &Args) -> CommandResult {
    match words(args).first().map(|action| action.to_ascii_lowercase()).as_deref() {
        Some("login") => {
            let tail = args.tail();
            login::log_in(
                player,
                tail.split_once(' ').map_or("", |(_, password)| password.trim().trim_matches('"')),
            )?;
        }
        Some("logout") => log_out(player),
        _ => return run(Issuer::of(player), &login::rights(player), args),
    }
    list(Issuer::of(player), &login::rights(player));
    Ok(())
}

fn list(issuer: Issuer, rights: &[Right]) {
    let names = Vec::from_iter(rights.iter().map(|right| right.name())).join(", ");
    issuer.print(&if rights.is_empty() {
        "You have no rights here. Type: admin login PASSWORD".into()
    } else {
        format!("Your rights: {names}")
    });
    for (action, _, arguments) in ACTIONS.iter().filter(|(_, right, _)| rights.contains(right)) {
        issuer.print(&format!("  {action} {arguments}"));
    }
}

fn run(issuer: Issuer, rights: &[Right], args: &Args) -> CommandResult {
    let (world, words) = (issuer.world, words(args));
    if !world.is_active() {
        return Err("no map is running here; on another's server, type `admin`".into());
    }
    let Some((action, rest)) = words.split_first() else {
        list(issuer, rights);
        return Ok(());
    };
    // It is not repeated, since it may be a password that has lost its `login`.
    let known = ACTIONS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(action));
    let &(action, right, arguments) = known.ok_or("there is no such action; give none, to list them")?;
    if !rights.contains(&right) {
        return Err(format!("you lack the right {:?}", right.name()));
    }
    let reason = |words: &[String]| {
        notice::one_line(&words.join(" ")).chars().take(LONGEST_REASON).collect::<String>()
    };
    let deed = match (action, rest) {
        ("kick", [who, why @ ..]) => {
            let (target, why) = (target(issuer, who)?, reason(why));
            target.kick(if why.is_empty() { "An admin has removed you" } else { &why });
            format!("Kicked {}", target.name())
        }
        ("gag" | "ungag", [who]) => {
            let target = target(issuer, who)?;
            voice::set_gagged(target, action == "gag");
            format!("{} {}", if action == "gag" { "Gagged" } else { "Ungagged" }, target.name())
        }
        ("ban", [who, minutes, why @ ..]) => ban(issuer, who, minutes, reason(why))?,
        ("unban", [who]) => bans::lift(world, who).map(|()| format!("Unbanned {who}"))?,
        ("bans", []) => {
            let bans = bans::in_force(world);
            bans.iter().for_each(|ban| issuer.print(&ban.to_string()));
            issuer.print(&format!("Bans in force: {}", bans.len()));
            return Ok(());
        }
        ("map", [name]) => {
            world.change_map(map_cycle::bare_name(name)).map(|()| format!("Changed the map to {name}"))?
        }
        ("mode", [name]) => {
            referee::change_mode(world, name).map(|()| format!("Changed the mode to {name}"))?
        }
        _ => return Err(format!("write {action} {arguments}")),
    };
    issuer.print(&deed);
    journal::did(issuer, "Admin", &deed);
    Ok(())
}

fn target<'w>(issuer: Issuer<'w>, who: &str) -> Result<Player<'w>, String> {
    let target = lobby::person(issuer.world, who)?;
    if target.is_host() || issuer.player.is_some() && is_admin(target) {
        return Err(format!("{} is an admin", target.name()));
    }
    Ok(target)
}

fn ban(issuer: Issuer, who: &str, minutes: &str, reason: String) -> Result<String, String> {
    let world = issuer.world;
    let minutes: u32 =
        minutes.parse().map_err(|_| format!("{minutes:?} is no number of minutes; 0 is for ever"))?;
    let ban =
        Ban { until: (minutes > 0).then(|| bans::now() + 60 * u64::from(minutes)), reason, ..Ban::default() };
    // An id or an address comes first, so that nobody can draw a ban on themselves away by taking it for a name.
    let ban = match (SteamId::parse(who), who.parse::<std::net::IpAddr>().or(lobby::host_of(who).parse())) {
        (Some(id), _) => Ban { steam_id: Some(id.to_string()), ..ban },
        (_, Ok(address)) => Ban { address: Some(address.to_string()), ..ban },
        _ => {
            let target = target(issuer, who)?;
            let steam_id = SteamId::of(target).map(|id| id.to_string());
            // Many people can share an address, so it is used only where there is nothing better.
            let address = steam_id.is_none().then(|| lobby::host_of(&target.address()).to_owned());
            Ban { steam_id, address, name: target.name(), ..ban }
        }
    };
    let is_struck = |person: &Player| {
        ban.names(lobby::host_of(&person.address()))
            || SteamId::of(*person).is_some_and(|id| ban.names(&id.to_string()))
    };
    if let Some(admin) =
        lobby::people(world).filter(is_struck).find(|&person| issuer.player.is_some() && is_admin(person))
    {
        return Err(format!("that would also ban {}, who is an admin", admin.name()));
    }
    let saved = bans::add(world, &ban);
    lobby::people(world).filter(is_struck).for_each(bans::enforce);
    Ok(match saved {
        Ok(None) => format!("Banned {ban}"),
        Ok(Some(old)) => format!("Banned {ban}, and no longer {}", old.length()),
        Err(fault) => format!("Banned {ban}, but only until the server stops: {fault}"),
    })
}
