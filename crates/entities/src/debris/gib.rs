//! A piece that the server throws, so that everyone sees the same one.

use sdk::{
    Angles, Channel, Edict, Effect, Entity, Flags, Hull, Keys, MoveType, Obstacles, RenderMode, Solid, Vec3,
    World, link_entity,
};

use super::material::Material;

/// A snapshot has room for 256 entities of all kinds.
const MOST_ALIVE: usize = 64;
/// How long past its time it may go on flying.
const GRACE_SECONDS: f32 = 5.0;
const FADE_STEP_SECONDS: f32 = 0.1;
const FADE_STEP: f32 = 16.0;
const BLOOD: [&str; 6] = ["{blood1", "{blood2", "{blood3", "{blood4", "{blood5", "{blood6"];
/// The speed at which a landing is loudest, and that below which it is silent.
const HARD_LANDING: f32 = 450.0;
const SOFT_LANDING: f32 = 60.0;

#[derive(Default, Keys)]
#[editor(hidden)]
pub struct Gib {
    pub material: Material,
    /// The bloodstains that it has yet to leave.
    pub stains: u8,
    pub fades_at: f32,
}

link_entity!(gib => Gib);

impl Gib {
    /// Nothing is thrown while there are too many.
    pub fn throw<'w>(self, world: &'w World, model: &str, from: Vec3, velocity: Vec3) -> Option<Edict<'w>> {
        if world.of_class("gib").count() >= MOST_ALIVE {
            return None;
        }
        world.precache_model(model)?;
        let gib = world.create(self, from).ok()?;
        gib.set_model(model);
        // Engines size a sprite or a model, and only a point lands right on the floor.
        gib.set_size(Vec3::ZERO, Vec3::ZERO);
        gib.set_velocity(velocity);
        Some(gib)
    }

    fn stain(&mut self, me: Edict) {
        let (world, at) = (me.world(), me.origin());
        let floor = world.trace(at + Vec3::Z * 8.0, at - Vec3::Z * 16.0, Hull::Point, Obstacles::Scenery);
        if let Some((on, name)) = floor.hit.zip(world.pick(&BLOOD)) {
            self.stains -= 1;
            world.show(Effect::Decal { at: floor.end, name, on });
        }
    }
}

impl Entity for Gib {
    fn spawn(&mut self, me: Edict) {
        let world = me.world();
        me.set_move_type(MoveType::Bounce);
        // It stops no bullet, player or door, yet it is told of its landings.
        me.set_solid(Solid::Trigger);
        me.set_friction(0.55);
        me.set_spin(Angles::new(world.random(100.0..200.0), world.random(100.0..300.0)));
        me.think_in(self.fades_at - world.time());
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if other.solid() != Solid::Brush {
            return;
        }
        let (velocity, angles) = (me.velocity(), me.angles());
        if velocity.z.abs() > SOFT_LANDING {
            let volume = 0.8 * (velocity.z.abs() / HARD_LANDING).min(1.0);
            self.material.struck().play(me, Channel::Body, volume);
            if self.stains > 0 {
                self.stain(me);
            }
        } else if me.flags().contains(Flags::ON_GROUND) {
            // The engine would let it skate for ever.
            me.set_velocity(velocity * 0.01_f32.powf(me.world().frame_time()));
            me.set_angles(Angles::new(0.0, angles.yaw));
            me.set_spin(Angles::default());
        }
    }

    fn think(&mut self, me: Edict) {
        me.think_in(FADE_STEP_SECONDS);
        if me.velocity() != Vec3::ZERO && me.world().time() < self.fades_at + GRACE_SECONDS {
            return;
        }
        if me.render_mode() == RenderMode::Normal {
            me.set_render_mode(RenderMode::Texture);
            me.set_render_amount(255.0);
        }
        match me.render_amount().min(255.0) - FADE_STEP {
            amount if amount > 0.0 => me.set_render_amount(amount),
            _ => me.remove(),
        }
    }
}
