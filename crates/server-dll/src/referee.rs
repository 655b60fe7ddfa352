//! The entity that holds the contest, and through which everything else reaches it.

use sdk::{Args, CommandResult, Edict, Entity, Keys, Player, World, link_entity, log};

use crate::contest::Contest;
use crate::map_table::{self, MapEntry};
use crate::modes;
use crate::radar::Radar;
use crate::rules::Mode;
use crate::scoreboard::Scoreboard;

const THINK_SECONDS: f32 = 0.05;
/// Engines run `server.cfg` after the map has started, and it may change the quota or the mode.
pub const SETTLING_SECONDS: f32 = 1.0;

sdk::cvars! {
    /// The game mode, where the map table gives none; `mt_modes` lists them. With players in the game, a change waits
    /// for the next map.
    server static GAME_MODE: String = ("mp_gamemode", "tdm");
    /// The mode that is being played. The game sets it.
    server static PLAYED_MODE: String = ("mt_mode", "");
}

sdk::commands! {
    /// Lists the game modes.
    server "mt_modes" => list_modes;
}

fn list_modes(world: &World, _: &Args) -> CommandResult {
    Mode::all().iter().for_each(|mode| world.print(mode.name));
    Ok(())
}

/// Starts this map again in another mode. The error says why it would not be played.
pub fn change_mode(world: &World, name: &str) -> CommandResult {
    let mode = Mode::named(name).map_err(|cause| format!("the mode {cause}"))?;
    let is_fixed =
        |referee: &mut Referee, _: Edict| referee.map_entry.mode.is_some_and(|fixed| fixed.name != mode.name);
    if Referee::attend(world).and_then(|referee| referee.try_with(is_fixed)) == Some(true) {
        return Err(format!("{} gives this map a mode of its own", map_table::path(world)));
    } else if !fits(world, mode) {
        return Err(format!("this map has no {}", mode.objectives.join(" or ")));
    }
    world.change_map(&world.map_name()).map(|()| world.set_cvar("mp_gamemode", mode.name))
}

fn fits(world: &World, mode: &Mode) -> bool {
    mode.objectives.is_empty() || mode.objectives.iter().any(|class| world.of_class(class).next().is_some())
}

/// Runs the game mode. The game makes its own, so a map has no need of one.
#[derive(Default, Keys)]
#[editor(hidden)]
pub struct Referee {
    contest: Option<Contest>,
    /// The values of `mp_gamemode` and `mp_maptable` that the mode was chosen by.
    chosen_by: [String; 2],
    map_entry: MapEntry,
    /// When `server.cfg` is sure to have run.
    settled_at: f32,
    scoreboard: Scoreboard,
    radar: Radar,
}

link_entity!(mt_referee => Referee);

impl Referee {
    /// Makes sure that there is one: after a panic in the rules, a fresh one starts the match over.
    pub fn attend(world: &World) -> Option<Edict<'_>> {
        world.singleton::<Self>()
    }

    /// Calls the contest, now or as soon as it is free.
    pub fn tell(world: &World, call: impl FnOnce(&mut Contest, &World) + 'static) {
        if let Some(referee) = Self::attend(world) {
            referee.with(|referee: &mut Self, me| {
                if let Some(contest) = &mut referee.contest {
                    call(contest, me.world());
                }
            });
        }
    }

    /// Calls the contest about a player, unless that player has gone by then.
    pub fn tell_of(player: Player, call: impl FnOnce(&mut Contest, Player) + 'static) {
        let handle = player.handle();
        Self::tell(player.world(), move |contest, world| {
            if let Some(player) = world.get(handle).and_then(Edict::as_player) {
                call(contest, player);
            }
        });
    }

    /// Asks the contest now. There is no answer while it is the one acting.
    pub fn ask<R>(world: &World, call: impl FnOnce(&mut Contest) -> R) -> Option<R> {
        Self::attend(world)?.try_with(|referee: &mut Self, _| referee.contest.as_mut().map(call))?
    }

    pub fn brief_proxies(world: &World) {
        Self::attend(world).and_then(|referee| {
            referee.try_with(|referee: &mut Self, _| {
                referee.contest.as_ref().map(|it| referee.scoreboard.brief_proxies(world, it.mode.name))
            })
        });
    }

    fn choose_mode(&mut self, world: &World) {
        let chosen_by = [GAME_MODE.get(world), map_table::path(world)];
        if self.contest.is_some() && chosen_by == self.chosen_by {
            return;
        }
        if self.contest.is_none() || chosen_by[1] != self.chosen_by[1] {
            map_table::withdraw(world);
            self.map_entry = MapEntry::read(world);
        }
        let wanted =
            self.map_entry.mode.map_or_else(|| Mode::named(&chosen_by[0]), Ok).unwrap_or_else(|cause| {
                log::warn!("mp_gamemode {cause}; playing {}", modes::DEFAULT.name);
                &modes::DEFAULT
            });
        let mode = playable(world, wanted);
        self.chosen_by = chosen_by;
        if PLAYED_MODE.get(world) != mode.name {
            world.set_cvar("mt_mode", mode.name);
        }
        if self.contest.as_ref().is_none_or(|contest| contest.mode.name != mode.name) {
            // A contest takes the map to be as it was loaded.
            if self.contest.as_ref().is_some_and(Contest::has_begun) {
                world.reset_map();
            }
            self.contest = Some(Contest::new(world, mode));
        }
    }
}

/// The mode itself if the map has what it needs, or else its fallback.
fn playable(world: &World, mode: &'static Mode) -> &'static Mode {
    if fits(world, mode) {
        return mode;
    }
    let fallback =
        Mode::named(mode.fallback).ok().filter(|mode| fits(world, mode)).unwrap_or(&modes::DEFAULT);
    let (map, needed) = (world.map_name(), mode.objectives.join(" or "));
    log::warn!("{map} cannot hold {}: it has no {needed}; playing {}", mode.name, fallback.name);
    fallback
}

impl Entity for Referee {
    fn spawn(&mut self, me: Edict) {
        if Self::attend(me.world()) != Some(me) {
            return me.remove();
        }
        self.settled_at = me.world().time() + SETTLING_SECONDS;
        self.choose_mode(me.world());
        me.think_in(0.0);
    }

    fn think(&mut self, me: Edict) {
        let world = me.world();
        me.think_in(THINK_SECONDS);
        let is_empty = world.players().next().is_none();
        if is_empty {
            self.choose_mode(world);
        }
        if !is_empty || world.time() >= self.settled_at {
            self.map_entry.apply(world);
        }
        if let Some(contest) = &mut self.contest {
            contest.think(world);
            self.scoreboard.update(world, contest.mode.name, contest.state());
            self.radar.update(world, contest);
        }
    }
}
