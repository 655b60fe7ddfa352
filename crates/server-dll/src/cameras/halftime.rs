//! The operator's command for intros and side switches.

use formats::bsp::Bsp;
use formats::map_cameras::{self, MapCameras, PHASES, SIDES, index_in};
use game::Team;
use game::cameras::Occasion;
use sdk::{Args, CommandResult, Vec3, World};

use super::{config_path, staging};
use crate::referee::Referee;

sdk::commands! {
    /// Sets up a map's intro and side switch, and saves that in `maps/MAP.vdf`. SIDE is `GR` or `BL`, FROM and TO are
    /// corners as `X,Y,Z`, TICKS is from 60 to 140, and PHASE is `intro` or `switch`.
    server "halftime select MAP SIDE FROM TO | facing MAP SIDE YAW PITCH | duration MAP SIDE TICKS | enable MAP PHASE BOOL | preview MAP SIDE [PHASE]" => halftime;
}

type Pairs = Vec<(&'static str, String)>;

fn halftime(world: &World, args: &Args) -> CommandResult {
    let text = args.text();
    // Engines differ in whether a comma makes a word of its own. Only corners have any: "1,5" is no yaw and pitch.
    let has_corners = text.trim_start().to_ascii_lowercase().starts_with("select");
    let words: Vec<&str> = text
        .split(|it| matches!(it, ' ' | '\t' | '"') || it == ',' && has_corners)
        .filter(|word| !word.is_empty())
        .collect();
    let [action, map, subject, values @ ..] = &words[..] else {
        return Err("there are too few arguments".into());
    };
    if !["select", "facing", "duration", "enable", "preview"].iter().any(|it| it.eq_ignore_ascii_case(action))
    {
        return Err(format!("there is no action {action:?}"));
    }
    let map = Map::named(world, map)?;
    let side = || index_in(SIDES, subject);
    match (action.to_ascii_lowercase().as_str(), values) {
        ("select", _) => map.save(world, Some(side()?), map.area(world, values)?),
        ("facing", [yaw, pitch]) => {
            map.save(world, Some(side()?), vec![("yaw", (*yaw).into()), ("pitch", (*pitch).into())])
        }
        ("duration", [ticks]) => map.save(world, Some(side()?), vec![("ticks", (*ticks).into())]),
        ("enable", [truth]) => {
            let phase = PHASES[index_in(PHASES, subject)?];
            map.save(world, None, vec![(phase, u8::from(map_cameras::truth(truth)?).to_string())])
        }
        ("preview", [] | [_]) => {
            let phase =
                values.first().map_or(Ok(Occasion::SideSwitch as usize), |word| index_in(PHASES, word))?;
            map.preview(world, Team::ALL[side()?], Occasion::ALL[phase])
        }
        _ => Err(format!("{action} takes another number of arguments")),
    }
}

struct Map {
    name: String,
    /// None if it is the one that is running.
    file: Option<Vec<u8>>,
}

impl Map {
    fn named(world: &World, given: &str) -> Result<Self, String> {
        let (name, running) = (given.strip_suffix(".bsp").unwrap_or(given), world.map_name());
        if name.eq_ignore_ascii_case(&running) {
            return Ok(Self { name: running, file: None });
        }
        let is_plain = !name.contains(['/', '\\', ':']) && !name.contains("..");
        let file = is_plain.then(|| world.read_file(&format!("maps/{name}.bsp"))).flatten();
        Ok(Self { name: name.into(), file: Some(file.ok_or(format!("there is no map {name:?}"))?) })
    }

    fn area(&self, world: &World, values: &[&str]) -> Result<Pairs, String> {
        let corners: [f32; 6] = map_cameras::numbers(&values.join(" "), "two corners of three numbers each")?;
        let [from, to] = [&corners[..3], &corners[3..]].map(Vec3::from_slice);
        let has_room = match &self.file {
            None => staging::footing(world, [from, to]).is_some(),
            Some(file) => {
                let map = Bsp::parse(file).map_err(|cause| format!("maps/{}.bsp: {cause}", self.name))?;
                map_cameras::has_room(&map, from, to)
            }
        };
        if !has_room {
            return Err(format!("nobody can stand in the middle of that area of {}", self.name));
        }
        Ok([("from", from), ("to", to)].map(|(key, Vec3 { x, y, z })| (key, format!("{x} {y} {z}"))).into())
    }

    fn save(&self, world: &World, side: Option<usize>, pairs: Pairs) -> CommandResult {
        pairs.iter().try_for_each(|(key, value)| MapCameras::check(side, key, value))?;
        let path = config_path(&self.name);
        let edited = MapCameras::edit(&world.read_file(&path).unwrap_or_default(), side, &pairs);
        let edited = edited.map_err(|error| format!("{path} is left as it is: {error}"))?;
        world.write_file(&path, &edited).map_err(|cause| format!("{path} cannot be saved: {cause}"))?;
        let values: Vec<String> = pairs.iter().map(|(key, value)| format!("{key} {value}")).collect();
        let whose = side.map(|side| format!(" for {}", SIDES[side])).unwrap_or_default();
        world.print(&format!("Saved {}{whose} in {path}", values.join(", ")));
        Ok(())
    }

    fn preview(&self, world: &World, team: Team, occasion: Occasion) -> CommandResult {
        if self.file.is_some() {
            return Err(format!("{} is not running; change to it first", self.name));
        }
        Referee::ask(world, |contest| contest.preview(world, team, occasion))
            .ok_or("no match is running")??;
        world.print(&format!("Showing everyone {team}'s {}", PHASES[occasion as usize]));
        Ok(())
    }
}
