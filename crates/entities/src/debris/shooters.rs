use sdk::keys::ModelFile;
use sdk::{Choice, Edict, Entity, Keys, Use, Vec3, link_entity};

use super::gib::Gib;
use super::material::Material;

const BODY_PARTS: &str = "models/hgibs.mdl";
/// The engine's own limit.
const FASTEST: f32 = 2000.0;
const LONGEST_LIFE: f32 = 120.0;
const SHORTEST_PAUSE: f32 = 0.01;

/// Throwing a number of pieces, one after another.
#[derive(Keys)]
#[editor(angles)]
struct Volley {
    /// How many pieces it throws. No more than 64 exist at once, from all shooters together.
    #[key(name = "m_iGibs", default = 3)]
    count: i32,
    /// Seconds between them; 0 means 0.1.
    #[key(name = "delay")]
    pause: f32,
    /// Their speed along its angles.
    #[key(name = "m_flVelocity", default = 200)]
    speed: f32,
    /// How far they stray from that line: 0 is not at all, and 1 about 45 degrees.
    #[key(name = "m_flVariance")]
    spread: f32,
    /// Seconds before each fades, up to 120; 0 means 25.
    #[key(name = "m_flGibLife")]
    life: f32,
    /// Repeatable
    #[flag(1)]
    repeatable: bool,
    aim: Vec3,
    left: i32,
}

impl Volley {
    fn begin(&mut self, me: Edict) {
        if self.left == 0 {
            self.left = self.count.max(1);
            me.think_in(0.0);
        }
    }

    fn throw<'w>(&self, me: Edict<'w>, model: &str, material: Material, stains: u8) -> Option<Edict<'w>> {
        let world = me.world();
        let stray = Vec3::from([(); 3].map(|()| world.random(-1.0..1.0))) * self.spread.clamp(-1e3, 1e3);
        let velocity = (self.aim + stray).normalize_or_zero() * self.speed.clamp(-FASTEST, FASTEST);
        let life = if self.life > 0.0 { self.life.min(LONGEST_LIFE) } else { 25.0 };
        let fades_at = world.time() + life * world.random(0.95..1.05);
        Gib { material, stains, fades_at }.throw(world, model, me.origin(), velocity)
    }

    fn go_on(&mut self, me: Edict) {
        self.left = (self.left - 1).max(0);
        if self.left > 0 {
            me.think_in(if self.pause > 0.0 { self.pause.max(SHORTEST_PAUSE) } else { 0.1 });
        } else if !self.repeatable {
            me.remove();
        }
    }
}

/// Throws bloody body parts when it is triggered.
#[derive(Keys)]
struct GibShooter {
    #[key(flatten)]
    volley: Volley,
}

link_entity!(gibshooter => GibShooter);

impl Entity for GibShooter {
    fn spawn(&mut self, me: Edict) {
        me.world().precache_model(BODY_PARTS);
        self.volley.aim = crate::shape::direction(me);
    }

    fn used(&mut self, me: Edict, _: Use) {
        self.volley.begin(me);
    }

    fn think(&mut self, me: Edict) {
        if let Some(gib) = self.volley.throw(me, BODY_PARTS, Material::Nothing, 2) {
            // Body 0 is the skull.
            gib.set_body(me.world().random(1.0..6.0) as i32);
        }
        self.volley.go_on(me);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
enum Landing {
    /// Silent
    #[default]
    Silent = -1,
    /// Glass
    Glass = 0,
    /// Wood
    Wood = 1,
    /// Metal
    Metal = 2,
    /// Flesh
    Flesh = 3,
    /// Concrete
    Concrete = 4,
}

impl Landing {
    fn material(self) -> Material {
        match self {
            Self::Silent => Material::Nothing,
            Self::Glass => Material::Glass,
            Self::Wood => Material::Wood,
            Self::Metal => Material::Metal,
            Self::Flesh => Material::Flesh,
            Self::Concrete => Material::Rocks,
        }
    }
}

/// Throws copies of a model or a sprite when it is triggered. They are drawn as its render keys say.
#[derive(Keys)]
#[editor(render)]
struct Shooter {
    /// What it throws. Each piece is a random one of a model's bodies.
    #[key(name = "shootmodel")]
    model: ModelFile,
    /// What they sound like when they land.
    #[key(name = "shootsounds")]
    landing: Landing,
    /// How large a sprite is drawn.
    #[key(default = 1)]
    scale: f32,
    /// Which of a model's skins they wear.
    #[key]
    skin: i32,
    #[key(flatten)]
    volley: Volley,
}

link_entity!(env_shooter => Shooter);

impl Entity for Shooter {
    fn spawn(&mut self, me: Edict) {
        me.world().precache_model(&self.model);
        self.landing.material().struck().precache(me.world());
        self.volley.aim = crate::shape::direction(me);
    }

    fn used(&mut self, me: Edict, _: Use) {
        self.volley.begin(me);
    }

    fn think(&mut self, me: Edict) {
        if let Some(gib) = self.volley.throw(me, &self.model, self.landing.material(), 0) {
            // Engines count round a model's bodies, however few it has.
            gib.set_body(me.world().random(0.0..240.0) as i32);
            gib.set_skin(self.skin.clamp(0, 255));
            gib.set_scale(self.scale.clamp(0.0, 255.0));
            gib.set_render_mode(me.render_mode());
            gib.set_render_amount(me.render_amount());
            gib.set_render_color(me.render_color());
            gib.set_render_fx(me.render_fx());
        }
        self.volley.go_on(me);
    }
}
