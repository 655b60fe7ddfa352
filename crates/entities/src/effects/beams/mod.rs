//! What beams and lasers share: their look, their sparks and their harm.

mod beam;
mod laser;
mod stray;

use std::rc::Rc;

use sdk::keys::{Rgb, SpriteFile};
use sdk::{
    BeamLook, Damage, DamageKind, Edict, Effect, Hull, Keys, Model, Obstacles, Trace, Vec3, World, log,
};

/// How often a lasting beam follows its ends and hurts.
const TICK: f32 = 0.1;
const DEADLIEST: f32 = 1e6;
/// Stands in for a missing texture, so that nobody is killed by what they cannot see.
const PLAIN_TEXTURE: &str = "sprites/laserbeam.spr";
const SCORCHES: [&str; 5] = ["{shot1", "{shot2", "{shot3", "{shot4", "{shot5"];
/// A beam that stays this near its last mark leaves no other.
const SCORCH_SPACING: f32 = 4.0;

#[derive(Keys)]
struct Ray {
    /// The sprite that is stretched along it.
    #[key]
    texture: SpriteFile,
    /// How bright it is, from 0 (unseen) to 255.
    #[key(name = "renderamt")]
    brightness: f32,
    /// Its colour.
    #[key(name = "rendercolor")]
    color: Rgb,
    /// How far it zigzags, up to 255.
    #[key(name = "NoiseAmplitude")]
    noise: f32,
    /// How fast the texture runs along it, up to 255.
    #[key(name = "TextureScroll")]
    scroll: f32,
    /// The frame of the sprite that it starts on.
    #[key(name = "framestart")]
    first_frame: f32,
    /// Damage to the first thing in its way: each second, or at each strike if it comes in strikes.
    #[key]
    damage: f32,
    /// Starts on, though it has a name
    #[flag(1)]
    starts_on: bool,
    /// Sparks at its start
    #[flag(16)]
    sparks_at_start: bool,
    /// Sparks at its end
    #[flag(32)]
    sparks_at_end: bool,
    /// Marks the wall that it hits
    #[flag(64)]
    scorches: bool,
    sprite: Option<Rc<Model>>,
    last_scorch: Option<Vec3>,
    /// Games count whole points, so the part of one that a tick leaves over is carried to the next.
    owed: f32,
    on: bool,
}

impl Ray {
    fn spawn(&mut self, me: Edict) {
        if self.texture.is_empty() {
            log::warn!("{me} is left out: it has no texture");
            return me.remove();
        }
        let sprite = |path: &str| me.world().precache_model(path).filter(|model| model.is_sprite());
        self.sprite = sprite(&self.texture).or_else(|| sprite(PLAIN_TEXTURE));
        self.on = self.starts_on || me.targetname().is_empty();
        // The look is read back from these fields, so that an env_render can change it.
        me.set_render_amount(self.brightness);
        me.set_render_color(self.color.0);
    }

    fn look(&self, me: Edict, width: f32) -> BeamLook {
        let (color, brightness) = (me.render_color(), me.render_amount());
        let Self { noise, scroll, first_frame, .. } = *self;
        BeamLook { width, noise, color, brightness, scroll, first_frame, frame_rate: 0.0 }
    }

    fn spark(&self, world: &World, start: Vec3, end: Vec3) {
        for (sparks, at) in [(self.sparks_at_start, start), (self.sparks_at_end, end)] {
            if sparks {
                world.show(Effect::Sparks { at });
            }
        }
    }

    /// Does `seconds` worth of harm to the first thing between two points.
    fn burn<'w>(&mut self, me: Edict<'w>, start: Vec3, end: Vec3, seconds: f32) -> Trace<'w> {
        let world = me.world();
        let trace = world.trace(start, end, Hull::Point, Obstacles::All);
        let Some(hit) = trace.hit else { return trace };
        let due = self.owed + self.damage.clamp(0.0, DEADLIEST) * seconds.max(0.0);
        self.owed = due.fract();
        if due >= 1.0 {
            let mut damage = Damage::new(due.trunc(), DamageKind::Energy);
            (damage.attacker, damage.direction) = (Some(me.handle()), (end - start).normalize_or_zero());
            hit.hurt(damage);
        }
        let is_new_spot = self.last_scorch.is_none_or(|last| last.distance(trace.end) > SCORCH_SPACING);
        if self.scorches
            && is_new_spot
            && let Some(name) = world.pick(&SCORCHES)
            && world.show(Effect::Decal { at: trace.end, name, on: hit })
        {
            self.last_scorch = Some(trace.end);
        }
        trace
    }
}

/// One of the entities of a name, at random.
fn any_named<'w>(world: &'w World, name: &'w str) -> Option<Edict<'w>> {
    world.pick(&world.named(name).collect::<Vec<_>>()).copied()
}
