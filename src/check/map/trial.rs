//! Starts a map with the real game on the embedded host, and reports what the game says of it.

use std::collections::BTreeSet;

use formats::loading::{Family, Server};
use host::{Config, Files, Host};

use super::{PLAYER_SLOTS, Report};
use crate::sim::plain_map_name;

/// Long enough for what a map sets off as it starts.
const SECONDS: f64 = 2.0;
/// Warnings that come once for each of many things: the heading of their list, and the words round each thing.
const LISTS: [(&str, &str, &str); 4] = [
    ("missing models", " goes without the model \"", "\": no such file"),
    ("missing sounds", " goes without the sound \"", "\": no such file"),
    ("missing decals", " goes without the decal \"", "\": it is not in"),
    ("weapons and items that the game lacks", " hands out ", ", which this game lacks"),
];

pub fn run(name: &str, bytes: &[u8], files: Files, report: &mut Report) {
    let name = plain_map_name(name);
    let mut config = Config::new(files.with_file(&format!("maps/{name}.bsp"), bytes));
    config.max_clients = PLAYER_SLOTS;
    config.max_edicts = Server::with_players(Family::GoldSrc, PLAYER_SLOTS).edicts + PLAYER_SLOTS;
    let start =
        || -> Result<Host, Box<dyn std::error::Error>> { Ok(Host::new(sdk::embed::server()?, config)?) };
    let mut host = match start() {
        Ok(host) => host,
        Err(cause) => return report.error(format!("the game cannot start with these files: {cause}")),
    };
    let outcome = play(&mut host, &name, report);
    match outcome {
        Err(host::Error::Fatal(_)) | Ok(()) => {}
        // The cause has been given already.
        Err(_) if report.has_errors() => {}
        Err(cause) => report.error(cause.to_string()),
    }
    host.errors().iter().for_each(|error| report.error(format!("engine error in {error}")));
    let unknown = host.ignored_classes().into_iter().map(|(class, count)| format!("{class} ({count})"));
    report.warn_of("unknown classes", unknown);
    read_console(&host.console(), report);
}

fn play(host: &mut Host, name: &str, report: &mut Report) -> Result<(), host::Error> {
    // A game that is not built on Mind-Team has no bots, and none of its commands.
    if !host.has_command("mt_spawns") {
        return host.load_map(name).and_then(|()| host.run_for(SECONDS));
    }
    host.set_cvar("bot_quota", "0")?;
    host.load_map(name)?;
    let spawns = host.command("mt_spawns")?;
    report.fact("spawn points", spawns.join("; "));
    if spawns.iter().any(|team| team.ends_with(" 0 in play")) {
        report.error("there is nowhere for a player to stand; add spawn points");
    }
    host.run_for(SECONDS)?;
    for line in host.command("mt_budget")? {
        if let Some((table, usage)) = line.split_once(": ") {
            report.fact(table, usage);
        }
    }
    Ok(())
}

fn read_console(lines: &[String], report: &mut Report) {
    let mut lists = LISTS.map(|_| BTreeSet::new());
    for line in lines {
        if let Some(error) = line.strip_prefix("error: ") {
            report.error(error);
        }
        let Some(warning) = line.strip_prefix("warning: ") else { continue };
        let listed = LISTS.iter().zip(&mut lists).find_map(|((_, before, after), list)| {
            Some((list, warning.split_once(before)?.1.split_once(after)?.0))
        });
        match listed {
            Some((list, item)) => drop(list.insert(item.to_owned())),
            None if warning.contains(" has classes that this game lacks: ") => {}
            None => report.warn(warning),
        }
    }
    for ((heading, ..), list) in LISTS.iter().zip(lists) {
        report.warn_of(heading, list);
    }
}
