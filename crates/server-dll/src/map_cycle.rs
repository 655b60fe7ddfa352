//! Which map comes next.

use sdk::{Args, CommandResult, World, log};

sdk::cvars! {
    /// The file that lists the maps to play in turn.
    server static CYCLE_FILE: String = ("mapcyclefile", "mapcycle.txt");
    /// The entry of the map cycle that was last started, from 1. It tells a map's two entries apart.
    /// The game sets it.
    server static POSITION: u32 = ("mt_cycle_position", "0");
}

sdk::commands! {
    /// Changes map, unless loading that one would stop the server. `changelevel` does not check.
    server "mt_map NAME" => change_map;
    /// Lists the map cycle, and why any of its maps will be skipped.
    server "mt_cycle" => list_cycle;
}

#[derive(Debug, PartialEq)]
struct Entry {
    map: String,
    fewest_players: usize,
    most_players: usize,
}

fn change_map(world: &World, args: &Args) -> CommandResult {
    world.change_map(bare_name(&args.get::<String>(0)?))
}

fn list_cycle(world: &World, _: &Args) -> CommandResult {
    for Entry { map, .. } in read(world)? {
        world.print(&world.check_map(&map).map_or_else(|cause| format!("skipped: {cause}"), |()| map));
    }
    Ok(())
}

/// The cycle's maps, once each.
pub fn maps(world: &World) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    let maps = read(world).unwrap_or_default().into_iter().map(|entry| entry.map);
    maps.filter(|map| seen.insert(map.to_ascii_lowercase())).collect()
}

/// Changes to the cycle's next map that the server can load, or else starts this one again.
pub fn advance(world: &World) -> Result<(), String> {
    if world.next_map().is_some() {
        return Ok(());
    }
    let cycle = read(world).inspect_err(|cause| log::warn!("{cause}")).unwrap_or_default();
    let (current, players) = (world.map_name(), world.players().count());
    let is_current = |at: &usize| cycle.get(*at).is_some_and(|it| it.map.eq_ignore_ascii_case(&current));
    let remembered = (POSITION.get(world) as usize).checked_sub(1);
    let next = remembered.into_iter().chain(0..cycle.len()).find(is_current).map_or(0, |at| at + 1);
    for (at, entry) in cycle.iter().enumerate().cycle().skip(next).take(cycle.len()) {
        if !(entry.fewest_players..=entry.most_players).contains(&players) {
            continue;
        }
        match world.change_map(&entry.map) {
            Ok(()) => {
                world.set_cvar("mt_cycle_position", &(at + 1).to_string());
                return Ok(());
            }
            Err(cause) => log::warn!("skipping a map of the cycle: {cause}"),
        }
    }
    world.change_map(&current)
}

fn read(world: &World) -> Result<Vec<Entry>, String> {
    let file = CYCLE_FILE.get(world);
    let bytes = world.read_file(&file).ok_or_else(|| format!("there is no map cycle {file:?}"))?;
    Ok(formats::text::decode(&bytes).split(['\n', '\r']).flat_map(entries_in).collect())
}

/// A line is a map's name, perhaps with Half-Life's `"\minplayers\4\maxplayers\12\"` after it.
fn entries_in(line: &str) -> Vec<Entry> {
    let line = line.split("//").next().unwrap_or_default();
    let words = line.split(|c: char| c.is_whitespace() || c == '"').filter(|word| !word.is_empty());
    let mut entries: Vec<Entry> = Vec::new();
    for word in words.take_while(|word| !word.starts_with([';', '#'])) {
        match (word.strip_prefix('\\'), entries.last_mut()) {
            (Some(settings), Some(entry)) => {
                let number = |key| {
                    settings.split('\\').skip_while(|it| !it.eq_ignore_ascii_case(key)).nth(1)?.parse().ok()
                };
                entry.fewest_players = number("minplayers").unwrap_or(0);
                entry.most_players = number("maxplayers").filter(|most| *most > 0).unwrap_or(usize::MAX);
            }
            _ => entries.push(Entry {
                map: bare_name(word).into(),
                fewest_players: 0,
                most_players: usize::MAX,
            }),
        }
    }
    entries
}

pub fn bare_name(word: &str) -> &str {
    word.rsplit_once('.')
        .filter(|(_, ending)| ending.eq_ignore_ascii_case("bsp"))
        .map_or(word, |(name, _)| name)
}
