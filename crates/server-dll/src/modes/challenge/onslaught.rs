//! One wave being fought: bringing its enemies on, and keeping count of them.

use std::collections::VecDeque;

use game::Team;
use sdk::{Handle, Vec3, World, log};

use super::waves::Recruit;
use crate::enemies::{self, Enemy};
use crate::round::Round;

const ARRIVAL_SECONDS: f32 = 0.8;
/// The most that are alive at once: for each player, and in all.
const CROWD_EACH: f32 = 2.3;
const LARGEST_CROWD: usize = 20;
/// One that has seen nobody for this long has lost its way, and is brought on again.
const LOST_SECONDS: f32 = 30.0;
/// With no place on the chart for this long, they come from BL's spawn points.
const PATIENCE_SECONDS: f32 = 12.0;

pub struct Onslaught {
    waiting: VecDeque<Recruit>,
    alive: Vec<Handle>,
    crowd: usize,
    next_arrival: f32,
    placed_at: f32,
    /// The classes of the bosses that have come on.
    boss_classes: Vec<String>,
}

impl Onslaught {
    pub fn new(world: &World, recruits: Vec<Recruit>, players: usize) -> Self {
        let (crowd, now) = (((CROWD_EACH * players.max(1) as f32) as usize).min(LARGEST_CROWD), world.time());
        Self {
            waiting: recruits.into(),
            alive: Vec::new(),
            crowd,
            next_arrival: now,
            placed_at: now,
            boss_classes: Vec::new(),
        }
    }

    pub fn left(&self) -> usize {
        self.waiting.len() + self.alive.len()
    }

    pub fn enemies<'w>(&self, world: &'w World) -> impl Iterator<Item = Enemy<'w>> {
        self.alive.iter().filter_map(|&handle| world.get(handle).and_then(Enemy::of))
    }

    pub fn bosses<'w>(&self, world: &'w World) -> impl Iterator<Item = Enemy<'w>> {
        self.enemies(world).filter(|enemy| enemy.is_boss())
    }

    pub fn has_lost_its_boss(&self, world: &World) -> bool {
        let is_boss = |it: &Recruit| it.class == "npc_boss" || self.boss_classes.contains(&it.class);
        !self.boss_classes.is_empty()
            && self.bosses(world).next().is_none()
            && !self.waiting.iter().any(is_boss)
    }

    pub fn think(&mut self, round: &Round, world: &World) {
        // One whose code has failed could never be killed.
        let broken =
            self.alive.iter().filter_map(|&handle| world.get(handle)).filter(|&it| Enemy::of(it).is_none());
        broken.for_each(sdk::Edict::remove);
        self.alive.retain(|&handle| world.get(handle).is_some());
        if world.time() < self.next_arrival {
            return;
        }
        self.next_arrival = world.time() + ARRIVAL_SECONDS;
        let lost = self.enemies(world).find(|enemy| enemy.seconds_unseen() > LOST_SECONDS);
        if let Some(enemy) = lost {
            self.place(round, world).inspect(|&origin| _ = enemy.teleport(origin));
        }
        if self.alive.len() < self.crowd
            && !self.waiting.is_empty()
            && let Some(origin) = self.place(round, world)
            && let Some(recruit) = self.waiting.pop_front()
        {
            self.bring_on(world, &recruit, origin);
        }
    }

    pub fn dismiss(&self, world: &World) {
        self.enemies(world).for_each(|enemy| enemy.remove());
    }

    fn place(&mut self, round: &Round, world: &World) -> Option<Vec3> {
        let found = enemies::hiding_place(world).inspect(|_| self.placed_at = world.time());
        let spawn_point = || {
            world.warn_once(&format!(
                "{} has no room for enemies near the players; BL's spawn points are tried",
                world.map_name()
            ));
            let spot = world.pick(round.spawns.points(Team::Bl))?;
            enemies::has_room(world, spot.origin).then_some(spot.origin)
        };
        found.or_else(|| (world.time() > self.placed_at + PATIENCE_SECONDS).then(spawn_point)?)
    }

    fn bring_on(
        &mut self,
        world: &World,
        Recruit { class, kind, toughness }: &Recruit,
        Vec3 { x, y, z }: Vec3,
    ) {
        let origin = format!("{x} {y} {z}");
        let keys =
            [("origin", origin.as_str())].into_iter().chain(kind.as_deref().map(|kind| ("type", kind)));
        match world.spawn(class, &Vec::from_iter(keys)).map(|made| (made, Enemy::of(made))) {
            Ok((_, Some(enemy))) => {
                enemy.set_max_health(enemy.max_health() * toughness);
                enemy.set_health(enemy.max_health());
                enemy.hunt();
                self.boss_classes.extend(enemy.is_boss().then(|| class.clone()));
                self.alive.push(enemy.handle());
            }
            Ok((made, None)) => {
                world
                    .warn_once(&format!("config/waves.csv names {class}, which does not enlist as an enemy"));
                made.remove();
            }
            Err(cause) => log::warn!("a {class} is left out of the wave: {cause}"),
        }
    }
}
