//! Bots that roam and fight. They act only through the commands that a person's client would send.

pub(crate) mod aim;
pub(crate) mod atlas;
mod brain;
mod clock;
mod combat;
mod errand;
mod lob;
mod quota;
pub(crate) mod senses;
mod skill;
pub(crate) mod steering;
pub(crate) mod travel;

use atlas::Atlas;
use brain::Brain;
use clock::CommandClock;
use quota::Quota;
use sdk::camera::Policy;
use sdk::weapon::{Action, ActionKind};
use sdk::{Edict, Entity, Handle, Input, Keys, Player, World, link_entity};

use crate::{enemies, soldier};

/// Where a sound of normal attenuation fades to nothing.
pub const GUNSHOT_RANGE: f32 = 1250.0;

sdk::cvars! {
    /// Keeps bots still and harmless.
    server static STOP: bool = ("bot_stop", "0");
}

/// Runs the bots. The game makes its own, so a map has no need of one.
///
/// It is an entity so that a panic costs only the bots' memories: a fresh one adopts them.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Bots {
    bots: Vec<Bot>,
    quota: Quota,
    /// Made in the first frame. Its survey begins when the first bot or enemy arrives.
    atlas: Option<Atlas>,
    is_atlas_shared: bool,
}

link_entity!(mt_bots => Bots);

struct Bot {
    handle: Handle,
    clock: CommandClock,
    /// Each life starts with a new one.
    brain: Option<Brain>,
    born_at: f32,
}

#[derive(Clone, Copy)]
struct Command {
    bot: Handle,
    input: Input,
    msec: u8,
}

/// Keeps the quota, and runs the commands that are due.
pub fn frame(world: &World) {
    let plan = |bots: &mut Bots, me: Edict| bots.plan(me.world());
    let Some(commands) = world.singleton::<Bots>().and_then(|bots| bots.try_with(plan)) else { return };
    // The entity is free by now, so the shots that these fire reach it without being queued.
    for Command { bot, input, msec } in commands.into_iter().flatten() {
        if let Some(player) = player_of(world, bot) {
            player.run_bot_command(&input, msec);
        }
    }
}

/// Lets the bots hear a weapon.
pub fn weapon_acted(player: Player, action: &Action) {
    if action.kind == ActionKind::Fire {
        heard(*player, GUNSHOT_RANGE);
    }
}

/// Lends the atlas, to those who are not bots. The first call starts its survey.
pub fn with_atlas<R>(world: &World, action: impl FnOnce(&mut Atlas) -> R) -> Option<R> {
    world.singleton::<Bots>()?.try_with(|bots: &mut Bots, _| {
        bots.is_atlas_shared = true;
        bots.atlas.as_mut().map(action)
    })?
}

/// Lets the bots and the enemies within `earshot` hear someone.
pub fn heard(source: Edict, earshot: f32) {
    let world = source.world();
    enemies::hear(source, earshot);
    if let Some(bots) = world.singleton::<Bots>() {
        bots.try_with(|bots: &mut Bots, _| {
            for bot in &mut bots.bots {
                if let (Some(me), Some(brain)) = (player_of(world, bot.handle), &mut bot.brain) {
                    brain.hear(*me, source, earshot);
                }
            }
        });
    }
}

fn player_of(world: &World, handle: Handle) -> Option<Player<'_>> {
    world.get(handle)?.as_player()
}

impl Entity for Bots {
    fn spawn(&mut self, me: Edict) {
        self.bots.extend(me.world().players().filter(|&player| quota::is_ours(player)).map(Bot::new));
    }
}

impl Bots {
    fn plan(&mut self, world: &World) -> [Option<Command>; sdk::MOST_PLAYERS as usize] {
        self.bots.retain(|bot| world.get(bot.handle).is_some());
        let added = self.quota.review(world, self.bots.iter().filter_map(|bot| player_of(world, bot.handle)));
        self.bots.extend(added.map(Bot::new));

        let mut commands = [None; sdk::MOST_PLAYERS as usize];
        let atlas = self.atlas.get_or_insert_with(|| Atlas::new(world));
        if self.bots.is_empty() && !self.is_atlas_shared {
            return commands;
        }
        atlas.frame(world);
        let stopped = STOP.get(world);
        for (bot, command) in self.bots.iter_mut().zip(&mut commands) {
            *command = bot.command(world, atlas, stopped);
        }
        commands
    }
}

impl Bot {
    fn new(player: Player) -> Self {
        let handle = player.handle();
        Self {
            handle,
            clock: CommandClock::new(player.world().time(), handle.index()),
            brain: None,
            born_at: 0.0,
        }
    }

    fn command(&mut self, world: &World, atlas: &mut Atlas, stopped: bool) -> Option<Command> {
        let msec = self.clock.take(world.time())?;
        let me = player_of(world, self.handle)?;
        // A survivor starts the next round without ever having been dead.
        let born_at = soldier::spawned_at(me);
        if std::mem::replace(&mut self.born_at, born_at) != born_at {
            self.brain = None;
        }
        let input = if me.is_alive() && !stopped && me.may(Policy::MOVEMENT) {
            self.brain.get_or_insert_with(|| Brain::new(me)).think(me, atlas, f32::from(msec) / 1000.0)
        } else {
            self.brain = None;
            Input { view: me.view(), ..Input::default() }
        };
        Some(Command { bot: self.handle, input, msec })
    }
}
