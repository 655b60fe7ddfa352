//! Editing the running map from a console, and who may.

mod actions;
mod listing;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use sdk::{Args, CommandResult, Handle, Player, World};

use crate::{journal, lobby, notice};

sdk::commands! {
    /// Edits the map's entities, if you are the host or have been given the right. ENTITY is a number from `list`,
    /// `aim` for the one that you look at, or `last`.
    player "edit list [TEXT] | show ENTITY | add CLASS [KEY VALUE]... | set ENTITY KEY VALUE... | move ENTITY [X Y Z] | nudge ENTITY X Y Z | turn ENTITY DEGREES | copy ENTITY [X Y Z] | delete ENTITY | undo | redo | save | status" => by_player;
    /// The same as a player's `edit`. An entity that it adds needs an `origin`.
    server "mt_edit ACTION [ARGUMENT]..." => |world, args| actions::run(Editor { world, player: None }, args);
    /// Gives the player with that number in `mt_players` the right to `edit`, or takes it away. It lasts until they
    /// leave or the map ends.
    server "mt_editor USERID 1|0" => entitle;
}

#[derive(Default)]
struct Desk {
    /// By connection, since a name or a LAN's id can be anyone's.
    entitled: RefCell<BTreeSet<Handle>>,
    /// The entity that was last added, shown or changed.
    last: Cell<Option<usize>>,
}

/// Whoever has typed the command.
#[derive(Clone, Copy)]
struct Editor<'w> {
    world: &'w World,
    /// None at the server's console.
    player: Option<Player<'w>>,
}

impl Editor<'_> {
    fn print(self, line: &str) {
        let line = notice::one_line(line);
        self.player.map_or_else(|| self.world.print(&line), |player| player.print(&line));
    }

    /// Tells them what was done, and logs who did it.
    fn report(self, deed: &str) {
        self.print(deed);
        journal::edited(self.world, self.player, deed);
    }
}

fn desk(world: &World) -> std::rc::Rc<Desk> {
    world.once_a_map(|_| Desk::default())
}

fn by_player(player: Player, args: &Args) -> CommandResult {
    let world = player.world();
    if !lobby::is_host(player) && !desk(world).entitled.borrow().contains(&player.handle()) {
        player.print("You may not edit this map. The server's operator can allow it with mt_editor.");
        return Ok(());
    }
    actions::run(Editor { world, player: Some(player) }, args)
}

fn entitle(world: &World, args: &Args) -> CommandResult {
    let (given, may): (String, bool) = (args.get(0)?, args.get(1)?);
    let is_it = |player: &Player| player.user_id().to_string() == given.trim_start_matches('#');
    let player = lobby::people(world).find(is_it).ok_or(format!("no person has the number {given}"))?;
    let desk = desk(world);
    let mut entitled = desk.entitled.borrow_mut();
    _ = if may { entitled.insert(player.handle()) } else { entitled.remove(&player.handle()) };
    journal::triggered(player, if may { "Editor_Granted" } else { "Editor_Revoked" });
    Ok(())
}
