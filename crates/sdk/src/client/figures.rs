//! Models that only this client has, such as a scene's actors.

use std::cell::{Cell, OnceCell};

use engine_abi::{ET_TEMPENTITY, MAX_CLIENTS, cl_entity_t, entity_state_t};
use glam::Vec3;

use super::Client;
use crate::Animation;

/// A model that is posed as a player is.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    /// One that the server has precached.
    pub model: &'a str,
    /// A model in its hands.
    pub held: Option<&'a str>,
    /// Its middle.
    pub origin: Vec3,
    /// Which way it faces.
    pub yaw: f32,
    /// Its pose in this frame. The rate and the layers are not used.
    pub animation: Animation,
}

#[derive(Default)]
pub(crate) struct Figures {
    /// The engine keeps pointers to these until it has drawn the frame.
    entities: OnceCell<Box<[Cell<cl_entity_t>]>>,
    shown: Cell<usize>,
}

impl Figures {
    pub fn start_frame(&self) {
        self.shown.take();
    }

    pub fn has(&self, entity: *mut cl_entity_t) -> bool {
        self.entities.get().is_some_and(|all| all.as_ptr_range().contains(&entity.cast_const().cast()))
    }
}

impl Client {
    /// Adds a figure to this frame, from a scene's [`shot`](super::CameraScene::shot) or the game's `view`.
    /// One whose model is missing is left out, as are any past the 32nd.
    pub fn show_figure(&self, &Figure { model, held, origin, yaw, animation }: &Figure) {
        let entities = self.figures.entities.get_or_init(|| vec![Cell::default(); MAX_CLIENTS].into());
        let Some((entity, body)) = entities.get(self.figures.shown.get()).zip(self.model(model)) else {
            return;
        };
        if !origin.is_finite() || !yaw.is_finite() || body.is_sprite() {
            return;
        }
        let (origin, angles, [aim, legs]) = (origin.into(), [0.0, yaw, 0.0], animation.blending());
        let curstate = entity_state_t {
            origin,
            angles,
            modelindex: body.index,
            weaponmodel: held.and_then(|path| self.model(path)).map_or(0, |held| held.index),
            sequence: animation.sequence.into(),
            frame: animation.frame(),
            gaitsequence: animation.gait.into(),
            fuser1: animation.gait_progress,
            blending: [aim, legs, 0, 0],
            renderamt: u8::MAX.into(),
            ..entity_state_t::default()
        };
        let model = self.engine.raw_model(model, &mut 0);
        entity.set(cl_entity_t { model, origin, angles, curstate, ..cl_entity_t::default() });
        self.figures.shown.update(|shown| shown + 1);
        self.engine.show_entity(ET_TEMPENTITY, entity);
    }
}
