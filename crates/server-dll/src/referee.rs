//! The entity that holds the rules, and through which everything else reaches them.

use sdk::{Args, CommandResult, Edict, Entity, Keys, Player, World, link_entity, log};

use crate::modes;
use crate::rules::{Mode, Rules};
use crate::scoreboard::Scoreboard;

const THINK_SECONDS: f32 = 0.05;

sdk::cvars! {
    /// The game mode; `mt_modes` lists them. With players in the game, a change waits for the next map.
    server static GAME_MODE: String = ("mp_gamemode", "tdm");
}

sdk::commands! {
    /// Lists the game modes.
    server "mt_modes" => list_modes;
}

fn list_modes(world: &World, _: &Args) -> CommandResult {
    Mode::all().iter().for_each(|mode| world.print(mode.name));
    Ok(())
}

/// Runs the game mode. The game makes its own, so a map has no need of one.
#[derive(Default, Keys)]
#[editor(hidden)]
pub struct Referee {
    rules: Option<Box<dyn Rules>>,
    /// The value of `mp_gamemode` that the rules were chosen by.
    asked_for: String,
    scoreboard: Scoreboard,
}

link_entity!(mt_referee => Referee);

impl Referee {
    /// Makes sure that there is one: after a panic in the rules, a fresh one starts the match over.
    pub fn attend(world: &World) -> Option<Edict<'_>> {
        world.singleton::<Self>()
    }

    /// Calls the rules, now or as soon as they are free.
    pub fn tell(world: &World, call: impl FnOnce(&mut dyn Rules, &World) + 'static) {
        if let Some(referee) = Self::attend(world) {
            referee.with(|referee: &mut Self, me| {
                if let Some(rules) = &mut referee.rules {
                    call(rules.as_mut(), me.world());
                }
            });
        }
    }

    /// Calls the rules about a player, unless that player has gone by then.
    pub fn tell_of(player: Player, call: impl FnOnce(&mut dyn Rules, Player) + 'static) {
        let handle = player.handle();
        Self::tell(player.world(), move |rules, world| {
            if let Some(player) = world.get(handle).and_then(Edict::as_player) {
                call(rules, player);
            }
        });
    }

    /// Asks the rules now. There is no answer while they are the ones acting.
    pub fn ask<R>(world: &World, call: impl FnOnce(&mut dyn Rules) -> R) -> Option<R> {
        Self::attend(world)?
            .try_with(|referee: &mut Self, _| referee.rules.as_mut().map(|rules| call(rules.as_mut())))?
    }

    fn choose_rules(&mut self, world: &World) {
        let asked_for = GAME_MODE.get(world);
        if self.rules.is_some() && asked_for == self.asked_for {
            return;
        }
        let modes = Mode::all();
        let mode = modes.iter().copied().find(|mode| mode.name.eq_ignore_ascii_case(asked_for.trim()));
        let mode = mode.unwrap_or_else(|| {
            let names: Vec<&str> = modes.iter().map(|mode| mode.name).collect();
            log::warn!(
                "mp_gamemode {asked_for:?} is none of {}; playing {}",
                names.join(", "),
                modes::DEFAULT.name
            );
            &modes::DEFAULT
        });
        if let Some(old) = &mut self.rules {
            old.deactivate(world);
        }
        self.asked_for = asked_for;
        let rules = self.rules.insert((mode.rules)());
        rules.activate(world);
        for player in world.players() {
            rules.player_connected(player);
            if player.team() != 0 {
                rules.player_joined(player);
            }
        }
    }
}

impl Entity for Referee {
    fn spawn(&mut self, me: Edict) {
        if Self::attend(me.world()) != Some(me) {
            return me.remove();
        }
        self.choose_rules(me.world());
        me.think_in(0.0);
    }

    fn think(&mut self, me: Edict) {
        let world = me.world();
        me.think_in(THINK_SECONDS);
        // Engines run `server.cfg` after the map has started.
        if world.players().next().is_none() {
            self.choose_rules(world);
        }
        if let Some(rules) = &mut self.rules {
            rules.think(world);
            self.scoreboard.update(world, rules.state());
        }
    }
}
