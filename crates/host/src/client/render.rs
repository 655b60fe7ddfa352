//! The calls that a real engine makes to draw a frame.

use std::ffi::c_int;

use engine_abi::*;

use super::exports::call;
use super::{Animation, ClientEngine, Screen, SeenEntity, edit};
use crate::collision::Model;
use crate::net::Level;
use crate::outgoing::Sound;
use crate::side;

const DEFAULT_FOV: f32 = 90.0;
/// A library asks for another view by leaving `nextView` set, and could do so for ever.
const MAX_VIEWS: usize = 16;

fn sequence_name(model: Option<&Model>, sequence: i32) -> String {
    let found = model.and_then(|model| model.studio()?.model.sequences().get(sequence as usize));
    found.map(|sequence| sequence.name.clone()).unwrap_or_default()
}

impl ClientEngine {
    /// The client data of the newest snapshot.
    pub fn client_data(&self) -> clientdata_t {
        self.frames.borrow().newest().map(|frame| frame.client).unwrap_or_default()
    }

    pub(super) fn update_client_data(&self) {
        let fov = self.record.borrow().screen.fov;
        let mut data = client_data_t {
            origin: self
                .entities
                .get(self.view_entity.get())
                .map(|entity| entity.get().origin)
                .unwrap_or_default(),
            viewangles: self.view_angles.get().into(),
            iWeaponBits: self.client_data().weapons,
            fov: if fov == 0.0 { DEFAULT_FOV } else { fov },
        };
        if call!(self.pHudUpdateClientDataFunc(&raw mut data, self.time.get() as f32)) != 0 {
            self.view_angles.set(data.viewangles.into());
            self.record.borrow_mut().screen.fov = data.fov;
        }
    }

    pub(super) fn render(&self) {
        let Some(level) = self.level() else { return };
        let fov = self.record.borrow().screen.fov;
        self.record.borrow_mut().screen = Screen { fov, time: self.time.get() as f32, ..Screen::default() };
        self.link_entities(&level);
        call!(self.pCreateEntities());
        self.update_temporary_entities();
        self.fire_events();
        call!(self.pCamThink());
        self.draw_view(&level);
        call!(self.pDrawNormalTriangles());
        call!(self.pDrawTransparentTriangles());
        self.draw_fade();
        call!(self.pHudRedrawFunc(self.time.get() as f32, self.intermission.get().into()));
    }

    fn link_entities(&self, level: &Level) {
        let states = self.frames.borrow().newest().map(|frame| frame.entities.clone()).unwrap_or_default();
        for state in states.iter().filter(|state| state.effects & EF_NODRAW == 0) {
            let Some((entity, model)) = self.entities.get(state.number).zip(level.model(state.modelindex))
            else {
                continue;
            };
            let (origin, angles) = self.shown_place(state);
            edit(entity, |entity| {
                (entity.origin, entity.angles, entity.attachment) =
                    (origin.into(), angles.into(), [origin.into(); 4]);
            });
            let kind = match state.entityType {
                ENTITY_BEAM => ET_BEAM,
                _ if level.is_player(state.number) => ET_PLAYER,
                _ => ET_NORMAL,
            };
            self.offer_entity(kind, entity.as_ptr(), model);
        }
    }

    /// Draws an entity, unless the library objects or the camera is inside it.
    fn offer_entity(&self, kind: c_int, entity: *mut cl_entity_t, model: &Model) -> bool {
        if call!(self.pAddEntity(kind, entity, self.lend_text(&model.name))) == 0 {
            return false;
        }
        // SAFETY: the entity is one of the engine's or the library's own, and no call is in progress on it.
        let (index, origin, state) = unsafe { ((*entity).index, (*entity).origin, (*entity).curstate) };
        let is_drawn =
            kind != ET_PLAYER || index != self.view_entity.get() || call!(self.pCL_IsThirdPerson()) != 0;
        if is_drawn {
            let seen = SeenEntity { model: model.name.clone(), origin: origin.into(), state };
            self.record.borrow_mut().screen.entities.push(seen);
        }
        is_drawn
    }

    /// Draws an entity of the library's making.
    ///
    /// # Safety
    ///
    /// `entity` is null or valid, and its model is null or one that the engine gave out.
    pub(super) unsafe fn offer_own_entity(&self, kind: c_int, entity: *mut cl_entity_t) -> c_int {
        // SAFETY: the caller's promise.
        let model = unsafe { entity.as_ref().and_then(|entity| Model::from_ptr(entity.model)) };
        model.is_some_and(|model| self.offer_entity(kind, entity, model)).into()
    }

    fn update_temporary_entities(&self) {
        unsafe extern "C" fn show(entity: *mut cl_entity_t) -> c_int {
            // SAFETY: the library passes the entity of one of its temporaries.
            side::with(|engine: &ClientEngine| unsafe { engine.offer_own_entity(ET_TEMPENTITY, entity) })
        }
        unsafe extern "C" fn bounce(_: *mut TEMPENTITY, _: f32) {
            side::with(|engine: &ClientEngine| engine.record_effect("bounce sound", None));
        }
        call!(self.pTempEntUpdate(
            self.frame_seconds(),
            self.time.get(),
            self.services.playermove.movevars.get().gravity.into(),
            self.entities.free_temporary.as_ptr(),
            self.entities.active_temporary.as_ptr(),
            Some(show as _),
            Some(bounce as _)
        ));
    }

    fn draw_view(&self, level: &Level) {
        self.prepare_view_model(level, self.prediction.state().client.viewmodel);
        let view = self.calculate_view(level);
        self.record_view(&view);
    }

    pub(super) fn calculate_view(&self, level: &Level) -> ref_params_t {
        let (state, health) = (self.prediction.state(), self.client_data().health as i32);
        let mut command = self.prediction.command(self.next_sequence() - 1);
        let mut view = ref_params_t {
            frametime: self.frame_seconds() as f32,
            time: self.time.get() as f32,
            intermission: self.intermission.get().into(),
            onground: (state.client.flags & FL_ONGROUND != 0).into(),
            waterlevel: state.client.waterlevel,
            simvel: state.client.velocity,
            simorg: state.playerstate.origin,
            viewheight: state.client.view_ofs,
            punchangle: state.client.punchangle,
            cl_viewangles: self.view_angles.get().into(),
            health,
            viewsize: 120.0,
            maxclients: level.max_clients as i32,
            viewentity: self.view_entity.get(),
            playernum: self.player.get() - 1,
            max_entities: level.max_edicts as i32,
            hardware: 1,
            cmd: &raw mut command,
            movevars: self.services.playermove.movevars.as_ptr(),
            viewport: [0, 0, self.screen_size.get()[0], self.screen_size.get()[1]],
            ..Default::default()
        };
        for _ in 0..MAX_VIEWS {
            call!(self.pCalcRefdef(&raw mut view));
            if view.nextView == 0 {
                break;
            }
        }
        self.view_angles.set(view.cl_viewangles.into());
        view
    }

    fn record_view(&self, view: &ref_params_t) {
        let cl_entity_t { model, curstate, .. } = self.entities.view_model.get();
        let in_first_person =
            call!(self.pCL_IsThirdPerson()) == 0 && self.view_entity.get() == self.player.get();
        // SAFETY: a library leaves the model as it is, clears it, or gives it another of the engine's.
        let model = unsafe { Model::from_ptr(model) };
        let screen = &mut self.record.borrow_mut().screen;
        (screen.origin, screen.angles) = (view.vieworg.into(), view.viewangles.into());
        let model = model.filter(|_| in_first_person && view.health > 0);
        screen.view_model = model.map(|model| model.name.clone());
        screen.view_sequence = sequence_name(model, curstate.sequence);
        screen.view_sequence_seconds = view.time - curstate.animtime;
    }

    /// A sequence is only a number until now, when it is known which model it plays on.
    fn prepare_view_model(&self, level: &Level, index: i32) {
        let (model, started) = (level.model(index), self.entities.started_sequences.take());
        edit(&self.entities.view_model, |entity| {
            (entity.index, entity.curstate.number) = (self.player.get(), self.player.get());
            (entity.model, entity.curstate.modelindex) =
                (model.map(Model::as_ptr).unwrap_or_default(), index);
            if !started.is_empty() {
                entity.curstate.animtime = self.time.get() as f32;
            }
        });
        self.record.borrow_mut().animations.extend(started.into_iter().map(|sequence| Animation {
            model: model.map(|model| model.name.clone()).unwrap_or_default(),
            sequence,
            name: sequence_name(model, sequence),
        }));
    }

    /// Plays a sound that comes from nowhere in particular.
    pub(super) fn play_local_sound(&self, path: &str, volume: f32, pitch: i32) {
        let (entity, origin) = (self.player.get() as usize, self.record.borrow().screen.origin);
        self.play_sound(Sound {
            entity,
            origin,
            channel: CHAN_ITEM,
            path: path.into(),
            volume,
            pitch,
            ..Sound::default()
        });
    }
}
