//! Sprites that drift, swell and fade: flashes, smoke, dust, chips and blood. Engines' own cannot swell.

use std::cell::{Cell, OnceCell, RefCell};

use arrayvec::ArrayVec;
use engine_abi::*;
use glam::Vec3;

use super::gunfire::Muzzle;
use crate::client::{Client, View};
use crate::studio::cache::RawModel;
use crate::weapon::dressing::Sprite;

/// GoldSrc draws 512 entities in all.
const MOST_MOTES: usize = 128;
/// Nearer than this, one would fill the screen.
const NEAREST: f32 = 12.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Mote {
    pub at: Vec3,
    pub velocity: Vec3,
    /// Its speed shrinks by e this many times a second.
    pub drag: f32,
    /// In units a second squared.
    pub weight: f32,
    /// How many units across it is at first, and at last.
    pub sizes: [f32; 2],
    pub color: Vec3,
    /// At first, from 0 to 1.
    pub opacity: f32,
    pub seconds: f32,
    /// It is a flash, which adds its light to the picture, and stays on this.
    pub muzzle: Option<Muzzle>,
}

#[derive(Clone, Copy)]
struct Living {
    mote: Mote,
    sprite: RawModel,
    pixels: f32,
    frame: f32,
    roll: f32,
    born: f32,
}

#[derive(Default)]
pub(super) struct Motes {
    /// Oldest first.
    living: RefCell<ArrayVec<Living, MOST_MOTES>>,
    /// The engine keeps pointers to these until it has drawn the frame.
    entities: OnceCell<Box<[Cell<cl_entity_t>]>>,
}

impl Motes {
    pub fn clear(&self) {
        self.living.borrow_mut().clear();
    }
}

impl Living {
    fn entity(&self, age: f32, origin: Vec3) -> cl_entity_t {
        let Mote { sizes: [first, last], color, opacity, seconds, muzzle, .. } = self.mote;
        let left = 1.0 - age / seconds;
        let [r, g, b] = color.to_array().map(|part| (part as u8).max(1));
        let curstate = entity_state_t {
            origin: origin.into(),
            frame: self.frame,
            scale: (last + (first - last) * left.powi(3)) / self.pixels,
            rendermode: if muzzle.is_some() { kRenderTransAdd } else { kRenderTransAlpha },
            renderamt: (255.0 * opacity * (1.5 * left).min(1.0)) as i32,
            rendercolor: color24 { r, g, b },
            // Or Xash3D would blend it with the sprite's first frame.
            effects: EF_NOINTERP,
            ..entity_state_t::default()
        };
        let (origin, angles) = (origin.into(), [0.0, 0.0, self.roll]);
        cl_entity_t { model: self.sprite.0, origin, angles, curstate, ..cl_entity_t::default() }
    }

    fn drifted(&self, age: f32) -> Vec3 {
        let Mote { at, velocity, drag, weight, .. } = self.mote;
        drift(at, velocity, drag, weight, age)
    }
}

/// Where something is after `age` seconds. Its speed shrinks by e `drag` times a second.
pub(in crate::client) fn drift(from: Vec3, velocity: Vec3, drag: f32, weight: f32, age: f32) -> Vec3 {
    let seconds_at_full_speed = if drag > 0.0 { (1.0 - (-drag * age).exp()) / drag } else { age };
    from + velocity * seconds_at_full_speed - Vec3::Z * weight * age * age / 2.0
}

impl Client {
    /// Starts a mote, in place of the oldest if need be. Without its sprite there is none.
    pub(super) fn start_mote(&self, sprite: Sprite, mote: Mote) {
        let Some(model) = self.model(sprite.path) else { return };
        let effects = &self.effects;
        let new = Living {
            mote,
            sprite: RawModel(self.engine.raw_model(sprite.path, &mut 0)),
            pixels: sprite.pixels,
            frame: effects.random(0.0..model.sprite_frames() as f32).floor(),
            roll: effects.random(0.0..360.0),
            born: self.real_time(),
        };
        let mut living = effects.motes.living.borrow_mut();
        if living.is_full() {
            living.remove(0);
        }
        living.push(new);
    }

    pub(super) fn show_motes(&self, view: &View) {
        let (motes, now) = (&self.effects.motes, self.real_time());
        // The client's clock can be set back a little.
        motes.living.borrow_mut().retain(|it| (now - it.born).abs() < it.mote.seconds);
        for index in 0.. {
            let Some(living) = motes.living.borrow().get(index).copied() else { break };
            let age = (now - living.born).max(0.0);
            let origin = match living.mote.muzzle {
                Some(muzzle) => self.place_of(muzzle, view),
                None => Some(living.drifted(age)).filter(|at| at.distance(view.camera.origin) > NEAREST),
            };
            if let Some(origin) = origin {
                let entities = motes.entities.get_or_init(|| vec![Cell::default(); MOST_MOTES].into());
                entities[index].set(living.entity(age, origin));
                self.engine.show_entity(ET_TEMPENTITY, &entities[index]);
            }
        }
    }
}
