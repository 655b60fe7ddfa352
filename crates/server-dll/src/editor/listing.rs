//! What the editor prints.

use sdk::keys::KeyKind;
use sdk::{CommandResult, MapEntity, Vec3};

use super::Editor;

/// A player's console is sent only so much a second.
const MOST_LINES: usize = 40;

const ACTIONS: [&str; 6] = [
    "on | off | pause | play | reset | reload | status | save | undo | redo",
    "list [TEXT] | show ENTITY | select ENTITY | goto ENTITY",
    "add CLASS [KEY VALUE]... | copy ENTITY [X Y Z] | delete ENTITY",
    "set ENTITY KEY VALUE... | flag ENTITY BIT 1|0",
    "move ENTITY [X Y Z] | nudge ENTITY X Y Z | turn ENTITY DEGREES | towards PITCH YAW ACTION...",
    "ENTITY is a number from list, aim for the one that you look at, or last",
];

pub fn help(editor: Editor) -> CommandResult {
    ACTIONS.iter().for_each(|line| editor.print(line));
    Ok(())
}

pub fn line(entity: &MapEntity) -> String {
    let Vec3 { x, y, z } = entity.place.round() + 0.0;
    let name = entity.keys.get::<String>("targetname").map(|name| format!(" {name:?}")).unwrap_or_default();
    let mark = if entity.is_edited { " (edited)" } else { "" };
    format!("{} {}{name} at {x} {y} {z}{mark}", entity.number, entity.classname())
}

/// For a player, the nearest come first.
pub fn list(editor: Editor, wanted: &str) -> CommandResult {
    let is_wanted = |entity: &MapEntity| line(entity).to_lowercase().contains(&wanted.to_lowercase());
    let mut found: Vec<MapEntity> = editor.world.overlay().entities().filter(is_wanted).collect();
    let shown = editor.player.map_or(found.len(), |player| {
        found.sort_by_key(|entity| entity.place.distance(player.origin()) as u32);
        found.len().min(MOST_LINES)
    });
    found[..shown].iter().for_each(|entity| editor.print(&line(entity)));
    editor.print(&format!("{shown} of {} entities", found.len()));
    Ok(())
}

/// Its keys, and then those that its class has besides.
pub fn show(editor: Editor, entity: &MapEntity) -> CommandResult {
    editor.print(&line(entity));
    for (key, value) in entity.keys.iter().filter(|&(key, _)| key != "classname") {
        editor.print(&format!("  {key} \"{value}\""));
    }
    for key in entity.declared() {
        match key.kind {
            KeyKind::Flag(bit) => editor.print(&format!("  spawnflags +{bit}: {}", key.help)),
            _ if entity.keys.get::<String>(key.name).is_some() => {}
            _ => editor.print(&format!("  {} (not set; \"{}\"): {}", key.name, key.default, key.help)),
        }
    }
    Ok(())
}

pub fn status(editor: Editor) -> CommandResult {
    let overlay = editor.world.overlay();
    let edited = overlay.entities().filter(|entity| entity.is_edited).count();
    let state = if overlay.is_unsaved() { "there are edits to save" } else { "all is saved" };
    editor.print(&format!("{edited} entities are added or changed; {state}"));
    overlay.leftovers().iter().for_each(|line| editor.print(line));
    editor.world.budgets().iter().for_each(|budget| editor.print(&budget.to_string()));
    Ok(())
}
