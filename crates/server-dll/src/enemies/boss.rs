//! The boss: it marks the floor, and a moment later is there. Each third of its health has its own pattern.

use sdk::machine::{StateMachine, when};
use sdk::{
    Angles, BeamLook, Behaviour, Channel, DamageKind, Edict, Effect, Entity, Handle, Keys, Mount, Player,
    RenderMode, Shake, Vec3, World, link_entity,
};

use super::table::{self, Entry};
use super::{Enemy, Footwork, Magazine, Posting, places, prop};
use crate::spawns::Spot;
use crate::{bots, sounds};

/// Its body 0 is a small ring, and 1 is as wide as a slam.
const MARK: &str = "models/mt/boss_mark.mdl";
const SHIELD: &str = "sprites/mt/boss_shield.spr";
const WAVE: &str = "sprites/laserbeam.spr";
/// The slowest weapon carries its holder further than this in the shortest warning.
const SLAM_RADIUS: f32 = 160.0;
const RAGE_SECONDS: f32 = 2.5;
/// After a pattern it stands still for this long: the time to shoot it.
const RECOVERY_SECONDS: f32 = 1.8;
const FAN_DEGREES: f32 = 9.0;
const FLANK: std::ops::Range<f32> = 280.0..620.0;
const POUNCE: std::ops::Range<f32> = 48.0..130.0;
const HALF_HEIGHT: f32 = 36.0;

struct Pattern {
    /// Teleports in a row.
    blinks: i32,
    /// Seconds for which each is marked.
    warning: f32,
    /// Whether it lands on a player with a slam, or flanks them with a fan of bolts.
    slams: bool,
    /// Bolts to each side of the middle one.
    fan: i16,
}

const PHASES: [Pattern; 3] = [
    Pattern { blinks: 1, warning: 1.4, slams: false, fan: 1 },
    Pattern { blinks: 1, warning: 1.4, slams: true, fan: 2 },
    Pattern { blinks: 3, warning: 1.2, slams: true, fan: 2 },
];

/// An enemy that teleports, after marking where to. It fires its targets as it dies.
#[derive(Keys)]
#[editor(player_sized, angles)]
struct Boss {
    #[key(flatten)]
    posting: Posting,
}

link_entity!(npc_boss => Boss);

impl Entity for Boss {
    fn precache(world: &World) {
        table::entry(world, "boss").precache(world);
        [MARK, SHIELD, WAVE].into_iter().for_each(|path| _ = world.precache_model(path));
    }

    fn spawn(&mut self, me: Edict) {
        let entry = table::entry(me.world(), "boss");
        if let Some(me) = Enemy::enlist(me, entry.breed.clone(), &mut self.posting) {
            me.attach(Stalking::new(entry));
        }
    }
}

/// The middle and the radius of the slam that a boss has marked, if it has.
pub fn mark_of(boss: Enemy) -> Option<(Vec3, f32)> {
    let mark = boss.behaviour(|it: &mut Stalking| it.mark.filter(|_| PHASES[it.phase].slams))??;
    Some((mark.origin, SLAM_RADIUS))
}

#[derive(Clone, Copy)]
struct Mark {
    origin: Vec3,
    /// The player whom it is for.
    victim: Handle,
    sign: Handle,
}

struct Stalking {
    entry: Entry,
    magazine: Magazine,
    mind: StateMachine,
    phase: usize,
    blinks: i32,
    mark: Option<Mark>,
    shield: Option<Handle>,
    next_search: f32,
    next_shot: f32,
}

impl Stalking {
    fn new(entry: Entry) -> Self {
        let time = when("time");
        let mind = StateMachine::new(&["stalk", "choose", "warn", "arrive", "recover", "rage"])
            .trigger("wounded")
            .parameter("marked", false)
            .parameter("warned", false)
            .parameter("blinks", 0)
            .from_any("rage", [when("wounded").is_raised()])
            .transition("rage", "choose", [time.at_least(RAGE_SECONDS)])
            .transition("stalk", "choose", [time.at_least(entry.reload)])
            .transition("choose", "warn", [when("marked").equal(true)])
            .transition("choose", "stalk", [time.at_least(1.0)])
            .transition("warn", "arrive", [when("warned").equal(true)])
            .transition("arrive", "choose", [when("blinks").greater(0), time.at_least(0.3)])
            .transition("arrive", "recover", [time.at_least(0.6)])
            .transition("recover", "stalk", [time.at_least(RECOVERY_SECONDS)]);
        let magazine = Magazine::new(entry.bolt.clone(), entry.magazine);
        let blinks = PHASES[0].blinks;
        Self {
            entry,
            magazine,
            mind,
            phase: 0,
            blinks,
            mark: None,
            shield: None,
            next_search: 0.0,
            next_shot: 0.0,
        }
    }

    fn choose(&mut self, me: Enemy, quarry: Player) -> Option<Mark> {
        let (world, slams) = (me.world(), PHASES[self.phase].slams);
        let is_exposed = |player: &Player| player.is_alive() && places::is_seen_by(*me, player.origin());
        let exposed: Vec<Player> = world.players().filter(is_exposed).collect();
        let victim = world.pick(&exposed).copied().unwrap_or(quarry);
        let band = if slams { POUNCE } else { FLANK };
        let suitable = places::round(victim, band.end, 1.0).filter(|&it| places::is_seen_by(*victim, it));
        let shortfall = |origin: &Vec3| (band.start - origin.distance(victim.origin())).max(0.0) as u32;
        let origin = suitable.min_by_key(shortfall)?;
        let sign = prop::child_of(*me, MARK)?;
        sign.set_origin(origin - Vec3::Z * HALF_HEIGHT);
        sign.set_size(Vec3::new(-SLAM_RADIUS, -SLAM_RADIUS, 0.0), Vec3::splat(SLAM_RADIUS));
        sign.set_body(slams.into());
        prop::glow(sign, Some(self.entry.bolt.glow));
        sounds::play(sign, Channel::Item, "boss_mark");
        Some(Mark { origin, victim: victim.handle(), sign: sign.handle() })
    }

    fn unmark(&mut self, world: &World) -> Option<Mark> {
        self.mark.take().inspect(|mark| world.get(mark.sign).into_iter().for_each(Edict::remove))
    }

    /// Whoever is on the mark gets the slam, and the boss lands beside them, or else stays away.
    fn arrive(&mut self, me: Enemy) {
        let world = me.world();
        let Some(Mark { origin, victim, .. }) = self.unmark(world) else { return };
        self.blinks -= 1;
        self.ring(world, me.origin(), SLAM_RADIUS / 3.0);
        if me.teleport(Spot { origin, ..Spot::default() }.free_for(*me).origin) {
            world.get(victim).inspect(|victim| me.face(Angles::towards(victim.origin() - me.origin())));
        }
        sounds::play(*me, Channel::Body, "boss_blink");
        if PHASES[self.phase].slams {
            me.gesture("slam");
            sounds::play(*me, Channel::Weapon, "boss_slam");
            self.ring(world, origin, SLAM_RADIUS);
            world.blast(origin, SLAM_RADIUS - 16.0, me.damage(self.entry.slam, DamageKind::Blast));
            for player in world.players().filter(|it| it.origin().distance(origin) < 3.0 * SLAM_RADIUS) {
                player.shake(Shake { amplitude: 6.0, frequency: 60.0, seconds: 0.5 });
            }
        } else {
            self.ring(world, origin, SLAM_RADIUS / 3.0);
        }
    }

    fn ring(&self, world: &World, origin: Vec3, radius: f32) {
        let look =
            BeamLook { width: 24.0, color: self.entry.bolt.glow, brightness: 255.0, ..BeamLook::default() };
        let at = origin - Vec3::Z * HALF_HEIGHT / 2.0;
        world
            .precache_model(WAVE)
            .inspect(|sprite| _ = world.show(Effect::Shockwave { at, radius, sprite, look, seconds: 0.3 }));
    }

    fn fire_fan(&mut self, me: Enemy) {
        let Some(target) = me.target().filter(|target| target.is_faced) else { return };
        let (world, muzzle, fan) = (me.world(), me.muzzle(), PHASES[self.phase].fan);
        let middle = Angles::towards(self.entry.aim(world, muzzle, target.point) - muzzle);
        for step in -fan..=fan {
            self.magazine
                .fire(me, muzzle + (middle + Angles::new(0.0, f32::from(step) * FAN_DEGREES)).forward());
        }
        self.next_shot = world.time() + self.entry.cycle;
        me.gesture("shoot");
        sounds::play(*me, Channel::Weapon, "boss_fire");
        bots::heard(*me, bots::GUNSHOT_RANGE);
    }

    fn shield(&mut self, me: Enemy, is_up: bool) {
        me.set_shielded(is_up);
        self.shield.take().and_then(|handle| me.world().get(handle)).into_iter().for_each(Edict::remove);
        self.shield = is_up.then(|| prop::child_of(*me, SHIELD)).flatten().map(|bubble| {
            bubble.attach(Mount { offset: Vec3::ZERO });
            bubble.set_render_mode(RenderMode::Additive);
            bubble.set_render_amount(255.0);
            bubble.set_render_color(self.entry.bolt.glow);
            bubble.handle()
        });
    }

    fn enter(&mut self, me: Enemy, state: &str) {
        self.shield(me, state == "rage");
        prop::glow(*me, (state == "warn").then_some(self.entry.bolt.glow));
        me.set_footwork(if state == "stalk" { Footwork::Dodge } else { Footwork::Stand });
        match state {
            "rage" => {
                self.unmark(me.world());
                self.blinks = PHASES[self.phase].blinks;
                me.gesture("rage");
                sounds::play(*me, Channel::Weapon, "boss_alert");
            }
            "stalk" => self.blinks = PHASES[self.phase].blinks,
            "warn" => me.gesture("cast"),
            "arrive" => self.arrive(me),
            "recover" if !PHASES[self.phase].slams => self.fire_fan(me),
            _ => {}
        }
    }
}

impl Behaviour for Stalking {
    fn update(&mut self, me: Edict, seconds: f32) {
        let Some(me) = Enemy::of(me) else { return };
        let now = me.world().time();
        let phase =
            (((1.0 - me.health() / me.max_health()) * PHASES.len() as f32) as usize).min(PHASES.len() - 1);
        if phase > self.phase {
            self.phase = phase;
            self.mind.raise("wounded");
        }
        match (self.mind.state(), me.quarry()) {
            ("choose", Some(quarry)) if self.mark.is_none() && now >= self.next_search => {
                (self.mark, self.next_search) = (self.choose(me, quarry), now + 0.25);
            }
            ("stalk", _) if now >= self.next_shot => self.fire_fan(me),
            _ => {}
        }
        self.mind.set("marked", self.mark.is_some());
        self.mind.set("warned", self.mind.time() >= PHASES[self.phase].warning);
        self.mind.set("blinks", self.blinks);
        self.mind.step(seconds).inspect(|state| self.enter(me, state));
    }
}
