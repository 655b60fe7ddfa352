//! Editing the running map, from a console or from a client's panels, and who may.

mod actions;
mod aiming;
mod listing;
mod mode;
mod placing;
mod sheets;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use mode::player_left;
pub use placing::warn_of_buried_edits;
use sdk::{Angles, Args, CommandResult, Handle, Player, World};

use crate::admins::{self, Right};
use crate::issuer::Issuer;
use crate::{journal, lobby};

sdk::commands! {
    /// Edits the map, if you have the right; alone, it turns the editor's panels on or off.
    /// `edit help` lists the actions.
    player "edit [ACTION [ARGUMENT]...]" => by_player;
    /// The same as a player's `edit`. An entity that it adds needs an `origin`.
    server "mt_edit ACTION [ARGUMENT]..." => |world, args| actions::run(Editor { world, player: None, aim: None }, &words(args));
    /// Gives the player with that number in `mt_players` the right to `edit`, or takes it away. It lasts until they
    /// leave or the map ends.
    server "mt_editor USERID 1|0" => entitle;
}

#[derive(Default)]
struct Desk {
    /// By connection, since a name or a LAN's id can be anyone's.
    entitled: RefCell<BTreeSet<Handle>>,
    /// The entity that each editor last added, showed or changed. The console has no handle.
    selected: RefCell<BTreeMap<Option<Handle>, usize>>,
    /// For each player who has edited on this map, how far they have been told of the console's faults.
    faults_told: RefCell<BTreeMap<Handle, u32>>,
    sessions: RefCell<BTreeMap<Handle, mode::Session>>,
    /// The player who has paused the game, which goes on if they leave or lose the right.
    pauser: std::cell::Cell<Option<Handle>>,
}

/// Whoever has typed the command.
#[derive(Clone, Copy)]
struct Editor<'w> {
    world: &'w World,
    /// None at the server's console.
    player: Option<Player<'w>>,
    /// Where their mouse points, if not where they look.
    aim: Option<Angles>,
}

impl<'w> Editor<'w> {
    fn of(player: Player<'w>) -> Self {
        Self { world: player.world(), player: Some(player), aim: None }
    }

    fn issuer(self) -> Issuer<'w> {
        Issuer { world: self.world, player: self.player }
    }

    fn print(self, line: &str) {
        self.issuer().print(line);
    }

    /// Also shows it in their panels.
    fn answer(self, line: &str) {
        self.print(line);
        self.player.inspect(|&player| mode::show_answer(player, line));
    }

    /// Tells them what was done, and logs who did it.
    fn report(self, deed: &str) {
        self.answer(deed);
        journal::did(self.issuer(), "Edit", deed);
    }

    fn selected(self) -> Option<usize> {
        desk(self.world).selected.borrow().get(&self.player.map(|it| it.handle())).copied()
    }

    fn select(self, number: usize) {
        desk(self.world).selected.borrow_mut().insert(self.player.map(|it| it.handle()), number);
    }
}

fn desk(world: &World) -> Rc<Desk> {
    world.once_a_map(|_| Desk::default())
}

fn may_edit(player: Player) -> bool {
    admins::may(player, Right::Editor) || desk(player.world()).entitled.borrow().contains(&player.handle())
}

fn words(args: &Args) -> Vec<String> {
    (0..).map_while(|index| args.get(index).ok()).collect()
}

fn by_player(player: Player, args: &Args) -> CommandResult {
    if !may_edit(player) {
        player.print("You may not edit this map. The server's operator can allow it with mt_editor.");
        return Ok(());
    }
    let (outcome, said) = player.world().overhear(|| actions::run(Editor::of(player), &words(args)));
    mode::refresh(player);
    player
        .world()
        .fault_since(desk(player.world()).faults_told.borrow_mut().entry(player.handle()).or_default());
    // The host has the server's console already.
    said.iter().filter(|_| !player.is_host()).for_each(|line| Editor::of(player).print(line));
    if let Some(line) =
        outcome.as_ref().err().or(said.iter().find(|line| has_line_number(line)).or(said.first()))
    {
        mode::show_answer(player, line);
    }
    outcome
}

/// Such a fault is in a file that someone is writing, and so the likeliest news.
fn has_line_number(fault: &str) -> bool {
    fault.split(':').nth(1).is_some_and(|place| place.parse::<u32>().is_ok())
}

/// Runs with each of a player's commands, even in a pause.
pub fn attend(player: Player) {
    if player.is_bot() {
        return;
    }
    let desk = desk(player.world());
    // A script can fail, or a file be reloaded, long after the command.
    let news =
        desk.faults_told.borrow_mut().get_mut(&player.handle()).map(|seen| player.world().fault_since(seen));
    // They have never edited.
    let Some(fault) = news else { return };
    if let Some(fault) = fault.filter(|_| may_edit(player)) {
        mode::show_answer(player, &fault);
        if !player.is_host() {
            Editor::of(player).print(&fault);
        }
    }
    mode::attend(player);
}

fn entitle(world: &World, args: &Args) -> CommandResult {
    let (given, may): (String, bool) = (args.get(0)?, args.get(1)?);
    let is_it = |player: &Player| player.user_id().to_string() == given.trim_start_matches('#');
    let player = lobby::people(world).find(is_it).ok_or(format!("no person has the number {given}"))?;
    let entitled = &desk(world).entitled;
    _ = if may {
        entitled.borrow_mut().insert(player.handle())
    } else {
        entitled.borrow_mut().remove(&player.handle())
    };
    if !may_edit(player) {
        mode::end_pause_of(player);
    }
    journal::triggered(player, if may { "Editor_Granted" } else { "Editor_Revoked" });
    Ok(())
}
