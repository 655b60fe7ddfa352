//! Enemies that are no players. `docs/enemies.md` is the manual.
//!
//! An [`Enemy`] sees, hears, finds its way, is hurt and dies. Its attack is a [`Behaviour`](sdk::Behaviour) of its own,
//! attached after it.

mod body;
mod bolts;
mod boss;
mod cadence;
mod grunt;
mod grunt_types;
mod gunner;
mod legs;
mod places;
mod prop;
mod table;

use body::Body;
pub use bolts::{Bolt, Magazine};
pub(crate) use boss::mark_of;
pub(crate) use grunt_types::is_grunt_type;
pub use legs::Footwork;
pub(crate) use places::has_room;
pub use places::hiding_place;
use sdk::{Angles, Damage, DamageKind, Edict, Effects, Hull, Keys, Obstacles, Player, Targets, Vec3, World};

/// Ahead of, right of and below the eyes.
const MUZZLE: Vec3 = Vec3::new(30.0, 4.0, -1.0);
/// The cosine of the widest angle at which a target counts as faced.
const FACED: f32 = 0.97;

sdk::cvars! {
    /// The damage that enemies do, in percent of what their tables say.
    server static DAMAGE: u16 = ("mp_enemy_damage", "100");
}

/// What kind of enemy it is. Start from the default, as in `Breed { health: 50.0, ..Breed::default() }`.
#[derive(Clone, Debug, PartialEq)]
pub struct Breed {
    /// For the log.
    pub name: String,
    /// Any model that would do for a player.
    pub model: String,
    /// Which of the model's bodies it has.
    pub body: u16,
    /// The model in its hand, if any.
    pub held: String,
    /// How it holds that: the end of the names of its upper body's sequences.
    pub pose: String,
    /// How its entries in `config/sounds.toml` begin: `VOICE_alert`, `VOICE_pain` and `VOICE_death`.
    pub voice: String,
    pub health: f32,
    pub speed: f32,
    /// Seconds from seeing or hearing a player to acting.
    pub reaction: f32,
    /// It has the HUD's bar, a hit to its head counts only double, and flashes do not blind it.
    pub is_boss: bool,
}

impl Default for Breed {
    fn default() -> Self {
        Self {
            name: "enemy".into(),
            model: "models/mt/grunt.mdl".into(),
            body: 0,
            held: String::new(),
            pose: "knife".into(),
            voice: "grunt".into(),
            health: 100.0,
            speed: 200.0,
            reaction: 0.5,
            is_boss: false,
        }
    }
}

impl Breed {
    /// Call it from the class's `precache`.
    pub fn precache(&self, world: &World) {
        for path in [&self.model, &self.held].into_iter().filter(|path| !path.is_empty()) {
            world.precache_model(path);
        }
    }
}

/// The keys that every enemy has. Take them in with `#[key(flatten)]`.
#[derive(Default, Keys)]
pub struct Posting {
    /// Its health; 0 for the usual.
    #[key]
    health: f32,
    #[key(flatten)]
    targets: Targets,
    /// It knows where the players are. Otherwise it stands guard until it sees or hears one, or is used.
    #[flag(1)]
    hunts: bool,
}

/// A player whom an enemy sees, and has had time to react to.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Target<'w> {
    pub player: Player<'w>,
    /// Where it believes their chest to be.
    pub point: Vec3,
    /// From its middle to theirs.
    pub distance: f32,
    /// Whether it has turned to them.
    pub is_faced: bool,
}

/// An entity that has been [enlisted](Self::enlist).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Enemy<'w>(Edict<'w>);

impl<'w> std::ops::Deref for Enemy<'w> {
    type Target = Edict<'w>;

    fn deref(&self) -> &Edict<'w> {
        &self.0
    }
}

impl<'w> Enemy<'w> {
    /// Makes an entity an enemy, from its `spawn`. If it is in a wall or has no model, it is reported and removed.
    pub fn enlist(me: Edict<'w>, breed: Breed, posting: &mut Posting) -> Option<Self> {
        match Body::new(me, breed, std::mem::take(posting)) {
            Ok(body) => me.attach(body),
            Err(cause) => {
                sdk::log::warn!("{me} at {} is left out: {cause}", me.origin());
                me.remove();
            }
        }
        Self::of(me)
    }

    pub fn of(edict: Edict<'w>) -> Option<Self> {
        (edict.has::<Body>() && !edict.is_disabled()).then_some(Self(edict))
    }

    pub fn all(world: &'w World) -> impl Iterator<Item = Self> {
        world.having::<Body>().filter_map(Self::of)
    }

    pub fn target(self) -> Option<Target<'w>> {
        let now = self.world().time();
        let sighting = self.with_body(|body| body.sighting(now))?;
        let player = self.world().get(sighting.who)?.as_player().filter(|player| player.is_alive())?;
        let (point, distance) = (sighting.expected_at(now), self.origin().distance(player.origin()));
        let way = (player.origin() - self.origin()).truncate().normalize_or_zero();
        let is_faced =
            way == sdk::Vec2::ZERO || way.dot(Angles::new(0.0, self.view().yaw).forward().truncate()) > FACED;
        Some(Target { player, point, distance, is_faced })
    }

    /// Its target; or if it hunts, the nearest living player, seen or not.
    pub fn quarry(self) -> Option<Player<'w>> {
        let hunted =
            || nearest_player(*self).filter(|_| self.with_body(|body| body.is_hunting(self.world().time())));
        self.target().map(|target| target.player).or_else(hunted)
    }

    /// From now on it knows where the players are.
    pub fn hunt(self) {
        self.with_body(|body| body.hunts = true);
    }

    /// Seconds since it came, or last had a target.
    pub fn seconds_unseen(self) -> f32 {
        self.world().time() - self.with_body(|body| body.saw_at)
    }

    pub fn set_footwork(self, footwork: Footwork) {
        self.with_body(|body| body.legs.footwork = footwork);
    }

    /// Plays `ref_VERB_POSE` on its upper body, such as `shoot` or `reload`, if its model has that.
    pub fn gesture(self, verb: &'static str) {
        self.with_body(|body| body.poser.gesture(verb));
    }

    /// A shielded one takes no harm.
    pub fn set_shielded(self, is_shielded: bool) {
        self.with_body(|body| body.is_shielded = is_shielded);
    }

    pub fn is_shielded(self) -> bool {
        self.with_body(|body| body.is_shielded)
    }

    pub fn is_boss(self) -> bool {
        self.with_body(|body| body.breed.is_boss)
    }

    /// Where its shots leave from. That is never beyond a wall.
    pub fn muzzle(self) -> Vec3 {
        let [forward, right, up] = self.view().axes();
        let held_out = self.eyes() + forward * MUZZLE.x + right * MUZZLE.y + up * MUZZLE.z;
        self.eyes().lerp(self.world().trace(self.eyes(), held_out, Hull::Point, Obstacles::Scenery).end, 0.95)
    }

    /// Damage of its doing, as `mp_enemy_damage` scales it, in whole points. Other enemies take none of it.
    pub fn damage(self, amount: f32, kind: DamageKind) -> Damage {
        let mut damage = Damage::new((amount * f32::from(DAMAGE.get(self.world())) / 100.0).ceil(), kind);
        damage.attacker = Some(self.handle());
        damage
    }

    /// Moves it in one jump, and says whether it could: not into a wall or anybody.
    pub fn teleport(self, origin: Vec3) -> bool {
        let is_free =
            !self.world().trace(origin, origin, Hull::Standing, Obstacles::AllBut(*self)).started_solid;
        if is_free {
            let now = self.world().time();
            self.set_origin(origin);
            self.set_velocity(Vec3::ZERO);
            self.set_effect(Effects::NO_INTERPOLATION, true);
            self.with_body(|body| body.saw_at = now);
        }
        is_free
    }

    /// Turns it at once.
    pub fn face(self, view: Angles) {
        self.with_body(|body| body.legs.snap_to = Some(view));
    }

    pub(crate) fn dazzle(self, seconds: f32) {
        let until = self.world().time() + seconds;
        self.with_body(|body| body.dazzle(until));
    }

    fn with_body<R: Default>(self, action: impl FnOnce(&mut Body) -> R) -> R {
        self.behaviour(action).unwrap_or_default()
    }
}

pub(crate) fn hear(source: Edict, earshot: f32) {
    for enemy in Enemy::all(source.world()).filter(|_| source.as_player().is_some()) {
        enemy.with_body(|body| body.senses.hear(*enemy, source, earshot));
    }
}

fn nearest_player(me: Edict<'_>) -> Option<Player<'_>> {
    let living = me.world().players().filter(|player| player.is_alive());
    living.min_by_key(|player| player.origin().distance(me.origin()) as u32)
}

/// Any point of a ball of radius 1 is as likely as any other.
pub fn in_unit_sphere(world: &World) -> Vec3 {
    let (height, turn) = (world.random(-1.0..1.0), world.random(0.0..std::f32::consts::TAU));
    let surface = (sdk::Vec2::from_angle(turn) * (1.0 - height * height).sqrt()).extend(height);
    surface * world.random(0.0..1.0).cbrt()
}
