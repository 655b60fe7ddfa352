//! Drawing particles. Each is worked out from its age alone, so none depends on the frame rate.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::rc::Rc;

use engine_abi::{
    TRI_FRONT, TRI_NONE, TRI_QUADS, entity_state_t, kRenderNormal, kRenderTransAdd, kRenderTransAlpha,
};
use glam::{FloatExt, Quat, Vec2, Vec3};

use super::effects::drift;
use super::{Client, Incoming};
use crate::Angles;
use crate::particles::{Emitter, Spray};
use crate::studio::cache::RawModel;

/// A longer gap between frames, as when a map loads, is not made up for.
const LONGEST_STEP: f32 = 0.25;
/// Nearer than this, one would fill the screen.
const NEAREST: f32 = 8.0;
const MOST_EVER: usize = 16_384;
/// The share of its life in which it fades in.
const ENTRANCE: f32 = 0.1;

crate::cvars! {
    /// The most particles of emitters at once; the oldest give way.
    client static LIMIT: u32 = ("cl_particles", "2000");
}

struct Particle {
    emitter: Rc<Emitter>,
    at: Vec3,
    velocity: Vec3,
    born: f32,
    seconds: f32,
    /// In radians, and radians a second.
    roll: f32,
    spin: f32,
    /// From 0 to 1: which of the sprite's frames it has.
    variant: f32,
}

#[derive(Default)]
pub(super) struct Particles {
    emitters: RefCell<BTreeMap<u8, Rc<Emitter>>>,
    living: RefCell<Vec<Particle>>,
    /// The time of the last frame.
    drawn_at: Cell<f32>,
}

impl Particles {
    pub fn forget_map(&self) {
        self.living.borrow_mut().clear();
    }

    fn emitter(&self, number: u8) -> Option<Rc<Emitter>> {
        self.emitters.borrow().get(&number).cloned()
    }
}

impl Particle {
    fn place(&self, now: f32) -> Vec3 {
        drift(self.at, self.velocity, self.emitter.drag, self.emitter.gravity, (now - self.born).max(0.0))
    }
}

impl Client {
    /// Says whether the message was about particles.
    pub(super) fn receive_particles(&self, incoming: &Incoming) -> bool {
        if let Some(emitter) = incoming.read::<Emitter>() {
            self.particles.emitters.borrow_mut().insert(emitter.number, Rc::new(emitter));
        } else if let Some(Spray { emitter, at, way }) = incoming.read() {
            for emitter in self.particles.emitter(emitter).iter() {
                (0..emitter.count)
                    .for_each(|_| self.emit(emitter, at.into(), way.normalize_or(Vec3::Z), self.time()));
            }
        } else {
            return false;
        }
        true
    }

    /// Starts what an entity has emitted since the last frame.
    pub(super) fn stream_particles(&self, state: &entity_state_t, origin: Vec3, angles: Angles) {
        let Some(emitter) = self.particles.emitter(state.iuser3 as u8) else { return };
        let (now, rate) = (self.time(), f64::from(emitter.rate.min(1000.0)));
        let since = self.particles.drawn_at.get().max(now - LONGEST_STEP);
        let (middle, [_, _, up]) =
            (origin + Vec3::from(state.mins).midpoint(state.maxs.into()), angles.axes());
        let [first, last] = [since, now].map(|time| (f64::from(time) * rate) as i64);
        (first + 1..=last).for_each(|count| self.emit(&emitter, middle, up, (count as f64 / rate) as f32));
    }

    fn emit(&self, emitter: &Rc<Emitter>, from: Vec3, way: Vec3, born: f32) {
        let random = |[least, most]: [f32; 2]| self.effects.random(least..most);
        // Evenly over the part of a sphere that is within `degrees` of the way.
        let near_way = |degrees: f32| {
            let height = random([degrees.to_radians().cos(), 1.0]);
            let across = Vec2::from_angle(random([0.0, TAU])) * (1.0 - height * height).max(0.0).sqrt();
            Quat::from_rotation_arc(Vec3::Z, way) * across.extend(height)
        };
        let particle = Particle {
            emitter: emitter.clone(),
            at: from + near_way(180.0) * emitter.radius * random([0.0, 1.0]).cbrt(),
            velocity: near_way(emitter.spread) * random(emitter.speed),
            born,
            seconds: random(emitter.seconds),
            roll: random([0.0, TAU]),
            spin: random([-emitter.spin, emitter.spin]).to_radians(),
            variant: random([0.0, 1.0]),
        };
        let mut living = self.particles.living.borrow_mut();
        if living.len() < MOST_EVER {
            living.push(particle);
        }
    }

    pub(super) fn draw_particles(&self) {
        let (now, camera, engine) = (self.time(), self.camera(), &self.engine);
        self.particles.drawn_at.set(now);
        let mut living = self.particles.living.take();
        // The client's clock can be set back a little.
        living.retain(|it| (now - it.born).abs() < it.seconds);
        if !living.is_empty() {
            let surplus = living.len().saturating_sub(LIMIT.get(self) as usize);
            if surplus > 0 {
                living.sort_unstable_by(|one, other| one.born.total_cmp(&other.born));
                living.drain(..surplus);
            }
            let [forward, right, up] = camera.angles.axes();
            let depth = |particle: &Particle| (particle.place(now) - camera.origin).dot(forward);
            living.sort_unstable_by(|one, other| depth(other).total_cmp(&depth(one)));
            engine.cull_faces(TRI_NONE);
            let in_front = &living[..living.partition_point(|particle| depth(particle) > NEAREST)];
            for run in in_front.chunk_by(|one, other| Rc::ptr_eq(&one.emitter, &other.emitter)) {
                self.draw_alike(run, now, [right, up]);
            }
            engine.set_render_mode(kRenderNormal);
            engine.cull_faces(TRI_FRONT);
        }
        self.particles.living.replace(living);
    }

    fn draw_alike(&self, particles: &[Particle], now: f32, [right, up]: [Vec3; 2]) {
        let (engine, emitter) = (&self.engine, &particles[0].emitter);
        let Some(model) = self.model(&emitter.sprite).filter(|model| model.is_sprite()) else { return };
        let sprite = RawModel(engine.raw_model(&emitter.sprite, &mut 0));
        engine.set_render_mode(if emitter.adds_light { kRenderTransAdd } else { kRenderTransAlpha });
        for particle in particles {
            let frame = (particle.variant * model.sprite_frames() as f32) as i32;
            if sprite.0.is_null() || engine.bind_sprite(sprite, frame) == 0 {
                return;
            }
            let age = (now - particle.born).max(0.0);
            let (share, middle) = (age / particle.seconds, particle.place(now));
            let between = |[first, last]: [f32; 2]| first.lerp(last, share);
            let [red, green, blue] =
                [0, 1, 2].map(|part| between(emitter.color.map(|it| f32::from(it[part]) / 255.0)));
            engine.set_color(red, green, blue, between(emitter.opacity) * (share / ENTRANCE).min(1.0));
            let turn = Vec2::from_angle(particle.roll + particle.spin * age) * between(emitter.size);
            engine.begin_shape(TRI_QUADS);
            for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
                let offset = turn.rotate(corner - 0.5);
                engine.set_texture_place(corner.x, corner.y);
                engine.add_corner(middle + right * offset.x - up * offset.y);
            }
            engine.end_shape();
        }
    }
}
