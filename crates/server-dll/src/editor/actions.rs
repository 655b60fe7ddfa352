//! What each word after `edit` does.

use sdk::{Angles, CommandResult, MapEntity, Vec3};

use super::{Editor, aiming, listing, mode, placing};

pub fn run(editor: Editor, words: &[String]) -> CommandResult {
    let all: Vec<&str> = words.iter().map(String::as_str).collect();
    let Some((action, rest)) = all.split_first() else { return mode::switch(editor, None) };
    let (action, overlay) = (action.to_ascii_lowercase(), editor.world.overlay());
    let (deed, number) = match (action.as_str(), rest) {
        ("on" | "off", []) => return mode::switch(editor, Some(action == "on")),
        ("pause" | "play", []) => return mode::pause(editor, action == "pause"),
        ("reset", []) => return mode::reset(editor),
        ("reload", []) => return mode::reload(editor),
        ("list", [] | [_]) => return listing::list(editor, rest.first().copied().unwrap_or_default()),
        ("help", []) => return listing::help(editor),
        ("status", []) => return listing::status(editor),
        ("save", []) => return overlay.save().map(|path| editor.report(&format!("Saved {path}"))),
        ("towards", [pitch, yaw, _, ..]) if editor.aim.is_none() => {
            let Vec3 { x: pitch, y: yaw, .. } =
                vector(&[pitch, yaw, "0"]).map_err(|_| "PITCH and YAW are numbers")?;
            return run(Editor { aim: Some(Angles::new(pitch, yaw)), ..editor }, &words[3..]);
        }
        ("undo", []) => ("Undid an edit of", overlay.undo()?),
        ("redo", []) => ("Redid an edit of", overlay.redo()?),
        ("add", [class, keys @ ..]) => ("Added", add(editor, &class.to_ascii_lowercase(), pairs(keys)?)?),
        ("show" | "select" | "goto", [which]) => {
            let entity = find(editor, which)?;
            editor.select(entity.number);
            return match action.as_str() {
                "show" => listing::show(editor, &entity),
                "goto" => mode::fly_to(editor, &entity),
                _ => Ok(()),
            };
        }
        ("set" | "flag" | "move" | "nudge" | "turn" | "copy" | "delete", [which, values @ ..]) => {
            change(editor, &action, &find(editor, which)?, values)?
        }
        _ => return Err(format!("{action:?} is no action, or takes other arguments; `help` lists them")),
    };
    editor.select(number);
    overlay.entity(number).iter().for_each(|entity| placing::warn_if_buried(editor.world, entity));
    placing::free_players(editor.world);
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
        let place = if values.is_empty() {
            aiming::place(editor, aiming::clearance(entity))?
        } else {
            vector(values)?
        };
        Ok::<_, String>(written(origin + place - entity.place))
    };
    let set = |key, value: String| overlay.change(number, &[(key, &value)]);
    match (action, values) {
        ("set", [_, ..]) => overlay.change(number, &pairs(values)?).map(|()| ("Changed", number)),
        ("flag", [bit, state @ ("0" | "1")]) => {
            let bit = bit
                .parse()
                .ok()
                .filter(|bit: &u32| bit.is_power_of_two())
                .ok_or("a flag's BIT is 1, 2, 4, 8 and so on")?;
            let flags = entity.keys.flags() & !bit | if *state == "1" { bit } else { 0 };
            set("spawnflags", flags.cast_signed().to_string()).map(|()| ("Changed", number))
        }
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
        usual.push(("origin", written(aiming::place(editor, aiming::clearance_of(class))?)));
        usual.extend(editor.player.map(|player| ("angles", format!("0 {:.0} 0", player.view().yaw))));
    }
    let keys = usual.iter().map(|(key, value)| (*key, value.as_str())).chain(given);
    editor.world.overlay().add(class, &Vec::from_iter(keys))
}

fn find<'w>(editor: Editor<'w>, which: &str) -> Result<MapEntity<'w>, String> {
    let overlay = editor.world.overlay();
    match which.to_ascii_lowercase().as_str() {
        "last" => overlay.entity(editor.selected().ok_or("no entity has been named yet")?),
        "aim" => aiming::entity(editor),
        number => {
            overlay.entity(number.parse().map_err(|_| format!("{which:?} is no number, `aim` or `last`"))?)
        }
    }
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
