//! Edit mode: out of play, with a free camera, and with panels that the server keeps up to date.

use std::collections::{BTreeMap, VecDeque};

use game::Team;
use game::editing::{CAMERA, EditLine, EditState, Sheet};
use sdk::camera::{Pose, keep_clear};
use sdk::{Angles, CommandResult, MapEntity, ObserverMode, Player, Vec3};

use super::{Editor, desk, may_edit, sheets};
use crate::referee::Referee;
use crate::{join, lobby};

/// How often the sheets are worked out afresh, for what others have changed.
const REFRESH_SECONDS: f32 = 0.25;
/// Few, so that a newer and more urgent line need not wait behind them.
const MOST_POSTS: usize = 4;
/// From an entity's box to a camera that has flown to it.
const VIEWING_DISTANCE: f32 = 128.0;

#[derive(Default)]
pub struct Session {
    /// To go back to.
    team: Option<Team>,
    answer: String,
    state: EditState,
    told: BTreeMap<(u8, u16), Vec<String>>,
    /// What differs from that, the most urgent first.
    untold: VecDeque<EditLine>,
    refresh_at: f32,
}

fn with_session<R>(player: Player, access: impl FnOnce(&mut Session) -> R) -> Option<R> {
    desk(player.world()).sessions.borrow_mut().get_mut(&player.handle()).map(access)
}

pub fn show_answer(player: Player, line: &str) {
    with_session(player, |session| session.answer = crate::notice::one_line(line));
}

pub fn refresh(player: Player) {
    with_session(player, |session| session.refresh_at = 0.0);
}

pub fn switch(editor: Editor, wanted: Option<bool>) -> CommandResult {
    let player = editor.player.ok_or("give an action; the server's console has no panels")?;
    let is_on = with_session(player, |_| ()).is_some();
    match (is_on, wanted.unwrap_or(!is_on)) {
        (false, true) if lobby::round(editor.world).match_over => return Err("the match is over".into()),
        (false, true) => {
            let session = Session { team: Team::of(player), ..Session::default() };
            desk(editor.world).sessions.borrow_mut().insert(player.handle(), session);
            join::step_out(player);
        }
        (true, false) => leave(player),
        _ => {}
    }
    Ok(())
}

fn leave(player: Player) {
    let session = desk(player.world()).sessions.borrow_mut().remove(&player.handle());
    player.scene().filter(|owner| owner.claim == CAMERA).inspect(|owner| player.stop_scene(owner.session));
    player.post(EditState::default());
    end_pause_of(player);
    if let Some(team) = session.and_then(|session| session.team).filter(|_| Team::of(player).is_none()) {
        join::request(player, Some(team));
    }
}

pub fn player_left(player: Player) {
    desk(player.world()).sessions.borrow_mut().remove(&player.handle());
    end_pause_of(player);
}

pub fn end_pause_of(player: Player) {
    if desk(player.world()).pauser.get() == Some(player.handle()) {
        _ = pause(Editor::of(player), false);
    }
}

pub fn pause(editor: Editor, is_on: bool) -> CommandResult {
    if editor.world.is_paused() == is_on {
        return Err(format!("the game is {} already", if is_on { "paused" } else { "playing" }));
    }
    editor.world.set_paused(is_on);
    desk(editor.world).pauser.set(editor.player.map(|player| player.handle()).filter(|_| is_on));
    editor.report(if is_on { "Paused the game" } else { "Let the game go on" });
    Ok(())
}

/// Puts the map back as a new round would, and leaves the score and the players alone.
pub fn reset(editor: Editor) -> CommandResult {
    editor.world.reset_map();
    editor.report("Put the map back as a round begins");
    Ok(())
}

pub fn reload(editor: Editor) -> CommandResult {
    editor.world.reload()?;
    editor.player.inspect(|player| player.reload_client());
    crate::journal::did(editor.issuer(), "Edit", "Reloaded the tables and scripts");
    Ok(())
}

pub fn fly_to(editor: Editor, entity: &MapEntity) -> CommandResult {
    let player = editor.player.filter(|&player| with_session(player, |_| ()).is_some());
    let player = player.ok_or("only the editor's camera can fly; type `edit on`")?;
    let (angles, size) =
        (Angles::new(20.0, player.view().yaw), entity.edict.map_or(Vec3::ZERO, |it| it.size()));
    let wanted = Pose::backed_from(entity.place, angles, VIEWING_DISTANCE + size.max_element().min(1024.0));
    // From the middle of a brush, no line is clear.
    let is_brush = entity.edict.is_some_and(|edict| edict.brush().is_some());
    let origin =
        if is_brush { wanted } else { keep_clear(editor.world, entity.place + Vec3::Z, wanted) }.origin;
    player.teleport(origin - (player.eyes() - player.origin()), angles);
    Ok(())
}

pub fn attend(player: Player) {
    let world = player.world();
    let Some(refresh_at) = with_session(player, |session| session.refresh_at) else { return };
    if !may_edit(player) || Team::of(player).is_some() || lobby::round(world).match_over {
        return leave(player);
    }
    hold_camera(player);
    if world.real_time() >= refresh_at {
        compare_sheets(player);
    }
    while player.posts_waiting() < MOST_POSTS
        && let Some(line) = with_session(player, Session::next_line).flatten()
    {
        player.post(line);
    }
}

/// A new round ends every scene, and a higher one can take the view for a while.
fn hold_camera(player: Player) {
    let is_free = player.scene().is_none_or(|owner| owner.claim.priority < CAMERA.priority);
    if let Some(keeper) = Referee::attend(player.world()).filter(|_| is_free) {
        player.start_scene(keeper, CAMERA, player.world().time().into());
        refresh(player);
    }
    if player.scene().is_some_and(|owner| owner.claim == CAMERA)
        && player.observer_mode() != ObserverMode::Roaming
    {
        player.set_observer_mode(ObserverMode::Roaming);
    }
}

fn compare_sheets(player: Player) {
    let (world, editor) = (player.world(), Editor::of(player));
    let selected = editor.selected().and_then(|number| world.overlay().entity(number).ok());
    let state = EditState {
        is_on: true,
        is_unsaved: world.overlay().is_unsaved(),
        selected: selected.as_ref().map_or(0, |entity| entity.number as u16),
        scene: player.scene().filter(|owner| owner.claim == CAMERA).map_or(0, |owner| owner.session.number()),
    };
    let lines = sheets::all(player, selected.as_ref());
    let is_news = with_session(player, |session| {
        let answer = EditLine { sheet: Sheet::Answer as u8, index: 0, cells: vec![session.answer.clone()] };
        session.plan([answer].into_iter().chain(lines).collect(), state.selected);
        session.refresh_at = world.real_time() + REFRESH_SECONDS;
        std::mem::replace(&mut session.state, state) != state
    });
    if is_news == Some(true) {
        player.post(state);
    }
}

impl Session {
    fn plan(&mut self, wanted: Vec<EditLine>, selected: u16) {
        let mut gone = self.told.clone();
        let changed = wanted
            .into_iter()
            .filter(|line| gone.remove(&(line.sheet, line.index)).as_ref() != Some(&line.cells));
        let mut untold = Vec::from_iter(changed);
        untold.extend(gone.into_keys().map(|(sheet, index)| EditLine { sheet, index, cells: Vec::new() }));
        // The inspector waits for the selected entity's row, and a large map's others take many seconds.
        untold.sort_by_key(|line| {
            if (line.sheet, line.index) == (Sheet::Entities as u8, selected) { 0 } else { line.sheet }
        });
        self.untold = untold.into();
    }

    fn next_line(&mut self) -> Option<EditLine> {
        let line = self.untold.pop_front()?;
        let place = (line.sheet, line.index);
        _ = if line.cells.is_empty() {
            self.told.remove(&place)
        } else {
            self.told.insert(place, line.cells.clone())
        };
        Some(line)
    }
}
