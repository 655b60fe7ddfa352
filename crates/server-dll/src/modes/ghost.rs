//! `bomb`, against attackers who have only knives, and are invisible when still.

use std::collections::BTreeMap;

use game::Team;
use sdk::{Damage, Handle, Player, Presence, Sound, World};

use super::bomb::{Bomb, FORMAT, SITES};
use crate::bomb::{BombEvent, is_bomb};
use crate::limit::{self, Limit};
use crate::round::Round;
use crate::rules::{Mode, Orders, Rules};
use crate::{bots, link_mode, soldier};

link_mode!(Mode::new::<Ghost>("ghost", FORMAT).needing(SITES, "elimination"));

pub const BREATH: &str = "mt/breath.wav";
const BREATH_SECONDS: f32 = 2.0;
/// A ghost shows for this long after it last moved, acted or was hurt.
const FADING_SECONDS: f32 = 0.4;
/// A defender's client must know of a ghost this near, or it would predict a walk right through.
const BUMPING_DISTANCE: f32 = 128.0;
const RUNNING_SPEED: f32 = 250.0;
/// The share of a running ghost's opacity that the slightest move shows.
const LEAST_SHARE: f32 = 0.35;
const OPACITY_TO_FRIENDS: u8 = 110;

sdk::cvars! {
    /// How opaque a running ghost is to defenders, up to 255. A slower one is fainter.
    server static OPACITY: u8 = ("mp_ghost_opacity", "45");
    /// How far off a ghost can be heard breathing.
    server static EARSHOT: f32 = ("mp_ghost_earshot", "400");
}

#[derive(Default)]
struct Ghost {
    bomb: Bomb,
    next_breath: BTreeMap<Handle, f32>,
}

fn is_ghost(player: Player) -> bool {
    Team::of(player) == Some(Team::Bl)
}

fn veil(ghost: Player) {
    let is_stirring = soldier::seconds_still(ghost) < FADING_SECONDS;
    let share = (ghost.velocity().length() / RUNNING_SPEED).clamp(LEAST_SHARE, 1.0);
    let opacity = (f32::from(OPACITY.get(ghost.world())) * share) as u8;
    ghost.appear(|viewer| match viewer {
        _ if is_ghost(viewer) => Presence::Faint(OPACITY_TO_FRIENDS),
        _ if is_stirring => Presence::Faint(opacity),
        _ if viewer.is_alive() && viewer.origin().distance(ghost.origin()) < BUMPING_DISTANCE => {
            Presence::Faint(0)
        }
        _ => Presence::Absent,
    });
}

/// Only to those in earshot: an ordinary sound would tell every client in that part of the map where it is.
fn breathe(ghost: Player) {
    let (world, earshot) = (ghost.world(), EARSHOT.get(ghost.world()));
    for listener in world.players().filter(|it| it.is_alive() && it.eyes().distance(ghost.eyes()) < earshot) {
        listener.hear(ghost.eyes(), Sound::new(BREATH).range(earshot));
    }
    bots::heard(*ghost, earshot);
}

impl Rules for Ghost {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        let weapons = |player: Player, spec: &_| !is_ghost(player) || is_bomb(spec) || spec.blade.is_some();
        limit::impose(world, Limit { weapons, ..Limit::NONE });
        self.next_breath.clear();
        self.bomb.round_began(round, world);
    }

    fn think(&mut self, round: &mut Round, world: &World) {
        for ghost in world.players().filter(|&player| is_ghost(player) && player.is_alive()) {
            veil(ghost);
            let due = self
                .next_breath
                .entry(ghost.handle())
                .or_insert_with(|| world.time() + world.random(0.0..BREATH_SECONDS));
            if world.time() >= *due {
                *due = world.time() + BREATH_SECONDS;
                breathe(ghost);
            }
        }
        self.bomb.think(round, world);
    }

    fn player_spawned(&mut self, _: &mut Round, player: Player) {
        if is_ghost(player) {
            limit::ensure_class(player, "melee");
            veil(player);
        }
    }

    fn time_up(&mut self, round: &mut Round, world: &World) {
        self.bomb.time_up(round, world);
    }

    fn side_eliminated(&mut self, round: &mut Round, world: &World, survivors: Option<Team>) {
        self.bomb.side_eliminated(round, world, survivors);
    }

    fn bomb_event(&mut self, round: &mut Round, world: &World, event: BombEvent) {
        self.bomb.bomb_event(round, world, event);
    }

    fn player_killed(&mut self, round: &mut Round, victim: Player, killer: Option<Player>, damage: &Damage) {
        self.bomb.player_killed(round, victim, killer, damage);
    }

    fn orders(&mut self, round: &Round, bot: Player) -> Orders {
        self.bomb.orders(round, bot)
    }
}
