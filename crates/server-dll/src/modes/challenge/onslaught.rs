//! One wave being fought: bringing its enemies on, and keeping count of them.

use std::collections::VecDeque;

use game::Team;
use sdk::{Handle, Vec3, World, log};

use super::waves::Recruit;
use crate::enemies::{self, Enemy};
use crate::round::Round;

const ARRIVAL_SECONDS: f32 = 0.8;
/// The most that are alive at once: for one player, for each other, and in all.
const CROWD: [usize; 3] = [3, 2, 20];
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
    has_had_boss: bool,
}

impl Onslaught {
    pub fn new(world: &World, recruits: Vec<Recruit>, players: usize) -> Self {
        let [first, each, most] = CROWD;
        let (crowd, now) = ((first + each * players.saturating_sub(1)).min(most), world.time());
        Self {
            waiting: recruits.into(),
            alive: Vec::new(),
            crowd,
            next_arrival: now,
            placed_at: now,
            has_had_boss: false,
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
        self.has_had_boss && self.bosses(world).next().is_none()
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
                self.has_had_boss |= enemy.is_boss();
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
