//! The maps that a room can be made on.

use std::collections::BTreeSet;

use formats::bsp::Bsp;
use formats::loading::{self, Server};
use formats::main_menu::Mode;
use formats::room;

use crate::Engine;

/// Engines keep `maps/NAME.bsp` in 64 bytes, and the name alone in 32.
const LONGEST_NAME: usize = 31;

pub enum Problem {
    /// The console would not read its name as one word.
    Name,
    Missing,
    Refused(String),
}

pub fn list(engine: &dyn Engine) -> Vec<String> {
    let name = |file: String| {
        let (name, ending) = file.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
        ending.eq_ignore_ascii_case("bsp").then(|| name.to_owned())
    };
    let mut names: Vec<_> = engine.map_files().into_iter().filter_map(name).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup_by(|one, other| one.eq_ignore_ascii_case(other));
    names
}

pub fn read(engine: &dyn Engine, name: &str) -> Option<Vec<u8>> {
    engine.read(&format!("maps/{name}.bsp"))
}

/// The classes of a map's entities, if the engine would survive loading it.
pub fn inspect(engine: &dyn Engine, name: &str, slots: usize) -> Result<BTreeSet<String>, Problem> {
    if !room::is_map_name(name) || name.len() > LONGEST_NAME {
        return Err(Problem::Name);
    }
    let file = read(engine, name).ok_or(Problem::Missing)?;
    let find_wad = |wad: &str| engine.read(wad).map(|it| loading::wad_textures(&it));
    loading::check(&file, Server::with_players(engine.family(), slots), find_wad)
        .map_err(|refusal| Problem::Refused(refusal.to_string()))?;
    let entities = Bsp::parse(&file).ok().and_then(|bsp| formats::entities::parse(&bsp.entities).ok());
    Ok(entities.iter().flatten().filter_map(|entity| Some(entity.classname()?.to_owned())).collect())
}

pub fn holds(classes: &BTreeSet<String>, mode: &Mode) -> bool {
    mode.needs.is_empty() || mode.needs.iter().any(|class| classes.contains(class))
}
