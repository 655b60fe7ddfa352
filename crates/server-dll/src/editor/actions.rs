//! What each word after `edit` does.

use sdk::keys::{self, Shape};
use sdk::{Angles, Args, CommandResult, Hull, MapEntity, Obstacles, Player, Vec3};

use super::{Editor, desk, listing};

const REACH: f32 = 4096.0;
/// How far from the line of sight a point entity may be, and still be aimed at.
const POINT_SIZE: f32 = 24.0;

pub fn run(editor: Editor, args: &Args) -> CommandResult {
    let words: Vec<String> = (0..).map_while(|index| args.get(index).ok()).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (action, rest) = words.split_first().ok_or("there is no action")?;
    let (action, overlay) = (action.to_ascii_lowercase(), editor.world.overlay());
    let (deed, number) = match (action.as_str(), rest) {
        ("list", [] | [_]) => return listing::list(editor, rest.first().copied().unwrap_or_default()),
        ("status", []) => return listing::status(editor),
        ("save", []) => return overlay.save().map(|path| editor.report(&format!("Saved {path}"))),
        ("undo", []) => ("Undid an edit of", overlay.undo()?),
        ("redo", []) => ("Redid an edit of", overlay.redo()?),
        ("add", [class, keys @ ..]) => ("Added", add(editor, &class.to_ascii_lowercase(), pairs(keys)?)?),
        ("show", [which]) => {
            let entity = find(editor, which)?;
            desk(editor.world).last.set(Some(entity.number));
            return listing::show(editor, &entity);
        }
        ("set" | "move" | "nudge" | "turn" | "copy" | "delete", [which, values @ ..]) => {
            change(editor, &action, &find(editor, which)?, values)?
        }
        _ => return Err(format!("{action:?} is no action, or takes other arguments")),
    };
    desk(editor.world).last.set(Some(number));
    let entity =
        overlay.entity(number).map_or(format!("{number}, which is now gone"), |it| listing::line(&it));
    editor.report(&format!("{deed} {entity}"));
    Ok(())
}

fn change(
    editor: Editor,
    action: &str,
    entity: &MapEntity,
    values: &[&str],
) -> Result<(&'static str, usize), String> {
    let (overlay, number) = (editor.world.overlay(), entity.number);
    let origin = entity.keys.get::<Vec3>("origin").unwrap_or_default();
    // A brush's origin is not where it is.
    let origin_for = |values: &[&str]| {
        let place = if values.is_empty() { aimed_place(editor, clearance(entity))? } else { vector(values)? };
        Ok::<_, String>(written(origin + place - entity.place))
    };
    let set = |key, value: String| overlay.change(number, &[(key, &value)]);
    match (action, values) {
        ("set", [_, ..]) => overlay.change(number, &pairs(values)?).map(|()| ("Changed", number)),
        ("move", _) => set("origin", origin_for(values)?).map(|()| ("Moved", number)),
        ("nudge", _) => set("origin", written(origin + vector(values)?)).map(|()| ("Moved", number)),
        ("turn", [degrees]) => {
            if entity.keys.get::<String>("model").is_some_and(|model| model.starts_with('*')) {
                return Err("a brush cannot be turned: its `angles` say which way it moves".into());
            }
            let turn = vector(&["0", degrees, "0"]).map_err(|_| format!("{degrees:?} is not a number"))?;
            let angles = entity.keys.get::<Vec3>("angles").unwrap_or_default() + turn;
            set("angles", written(angles.with_y(Angles::wrap(angles.y)))).map(|()| ("Turned", number))
        }
        ("copy", _) => Ok(("Added", overlay.copy(number, &[("origin", &origin_for(values)?)])?)),
        ("delete", []) => overlay.delete(number).map(|()| ("Deleted", number)),
        _ => Err(format!("{action} takes other arguments")),
    }
}

fn add(editor: Editor, class: &str, given: Vec<(&str, &str)>) -> Result<usize, String> {
    let mut usual = Vec::new();
    if !given.iter().any(|(key, _)| key.eq_ignore_ascii_case("origin")) {
        usual.push(("origin", written(aimed_place(editor, clearance_of(class))?)));
        usual.extend(editor.player.map(|player| ("angles", format!("0 {:.0} 0", player.view().yaw))));
    }
    let keys = usual.iter().map(|(key, value)| (*key, value.as_str())).chain(given);
    editor.world.overlay().add(class, &Vec::from_iter(keys))
}

fn find<'w>(editor: Editor<'w>, which: &str) -> Result<MapEntity<'w>, String> {
    let overlay = editor.world.overlay();
    match which.to_ascii_lowercase().as_str() {
        "last" => overlay.entity(desk(editor.world).last.get().ok_or("no entity has been named yet")?),
        "aim" => aimed_entity(editor.player.ok_or("the server's console looks at nothing; give a number")?),
        number => {
            overlay.entity(number.parse().map_err(|_| format!("{which:?} is no number, `aim` or `last`"))?)
        }
    }
}

/// The solid that is looked at, unless some point entity is nearer on that line.
fn aimed_entity(player: Player<'_>) -> Result<MapEntity<'_>, String> {
    let (world, eyes, way) = (player.world(), player.eyes(), player.view().forward());
    let sight = world.trace(eyes, eyes + way * REACH, Hull::Point, Obstacles::AllBut(*player));
    let distance = |entity: &MapEntity| {
        let (offset, limit) = (entity.place - eyes, eyes.distance(sight.end));
        let is_near = offset.reject_from_normalized(way).length() < POINT_SIZE
            && (POINT_SIZE..limit + POINT_SIZE).contains(&offset.dot(way));
        let is_hit = entity.edict.is_some() && entity.edict == sight.hit;
        is_hit.then_some(limit).or((is_near && entity.edict.is_some()).then(|| offset.dot(way)))
    };
    let seen = world.overlay().entities().filter_map(|entity| Some((distance(&entity)? as u32, entity)));
    seen.min_by_key(|&(distance, _)| distance)
        .map(|(_, entity)| entity)
        .ok_or("you are looking at no entity".into())
}

/// Half of the box that an entity needs, clear of whatever it is put on.
fn clearance(entity: &MapEntity) -> Vec3 {
    let brush = entity.edict.filter(|edict| edict.brush().is_some());
    brush.map_or_else(|| clearance_of(entity.classname()), |edict| edict.size() / 2.0 - 1.0)
}

fn clearance_of(class: &str) -> Vec3 {
    let is_player_sized = keys::classes().iter().any(|it| it.name == class && it.shape == Shape::PlayerSized);
    if is_player_sized { Vec3::new(17.0, 17.0, 37.0) } else { Vec3::ONE }
}

fn aimed_place(editor: Editor, clearance: Vec3) -> Result<Vec3, String> {
    let player = editor.player.ok_or("the server's console looks at nothing; give a place")?;
    let sight = editor.world.trace(
        player.eyes(),
        player.eyes() + player.view().forward() * REACH,
        Hull::Point,
        Obstacles::Scenery,
    );
    if sight.started_solid || sight.fraction == 1.0 {
        return Err("you are looking at no floor or wall".into());
    }
    Ok((sight.end + sight.normal * sight.normal.abs().dot(clearance)).round())
}

fn pairs<'a>(words: &[&'a str]) -> Result<Vec<(&'a str, &'a str)>, String> {
    match words.as_chunks() {
        (pairs, []) => Ok(pairs.iter().map(|&[key, value]| (key, value)).collect()),
        _ => Err("each key needs one value; put quotes round a value with spaces".into()),
    }
}

fn vector(words: &[&str]) -> Result<Vec3, String> {
    formats::map_cameras::numbers(&words.join(" "), "X Y Z").map(Vec3::from_array)
}

fn written(vector: Vec3) -> String {
    let Vec3 { x, y, z } = (vector * 100.0).round() / 100.0 + 0.0;
    format!("{x} {y} {z}")
}
