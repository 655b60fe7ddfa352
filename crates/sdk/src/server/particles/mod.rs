//! Starting particles, and telling each client what every emitter is like.

mod table;

use glam::Vec3;
pub use table::BuiltInEmitters;
use table::{Emitters, PATH};

use super::{Edict, Player, World};
use crate::particles::{Emitter, Spray, WAY_LENGTH};
use crate::table::closest;
use crate::{RenderMode, message};

/// An entity names its emitter in eight bits.
const MOST_EMITTERS: usize = 255;

/// A name keeps its number for the whole map, even if a reload takes its entry away.
#[derive(Default)]
pub(super) struct Numbered {
    emitters: Vec<(String, Emitter)>,
    revision: u32,
}

/// The revision that a client is being told, and how many of its emitters it has had.
#[derive(Clone, Copy, Default)]
pub(super) struct EmittersTold(u32, usize);

impl World {
    /// Shows one spray of an emitter of `config/particles.toml`, along `way`, to those who could see the place.
    ///
    /// Like any [effect](Self::show) it can be lost, and is dropped if there are too many.
    pub fn burst(&self, emitter: &str, at: Vec3, way: Vec3) {
        let spray = match self.emitter(emitter) {
            Ok(found) => {
                Spray { emitter: found.number, at: at.into(), way: way.normalize_or(Vec3::Z) * WAY_LENGTH }
            }
            Err(cause) => return self.warn_once(&cause),
        };
        if at.is_finite() && self.afford_effect(message::size(&spray)) {
            self.send_near(at, &spray);
        }
    }

    pub(super) fn load_emitters(&self) {
        self.number_emitters(&self.reloadable(PATH));
    }

    pub(super) fn post_emitters_to_proxies(&self) {
        let emitters = self.level.borrow().emitters.emitters.clone();
        emitters.into_iter().for_each(|(_, emitter)| self.post_to_proxies(emitter));
    }

    fn number_emitters(&self, table: &Emitters) {
        let before = self.level.borrow().emitters.emitters.clone();
        let mut emitters = before.clone();
        for (name, emitter) in &table.0 {
            let index = emitters.iter().position(|(known, _)| known == name).unwrap_or(emitters.len());
            if index >= MOST_EMITTERS {
                log::warn!("{PATH}: {name} is left out: a map can have {MOST_EMITTERS} emitters");
                continue;
            }
            let entry = (name.clone(), Emitter { number: index as u8 + 1, ..emitter.clone() });
            if index < emitters.len() { emitters[index] = entry } else { emitters.push(entry) }
        }
        let numbered = &mut self.level.borrow_mut().emitters;
        numbered.revision += u32::from(emitters != before);
        numbered.emitters = emitters;
    }

    fn emitter(&self, name: &str) -> Result<Emitter, String> {
        let emitters = &self.level.borrow().emitters.emitters;
        let found = emitters.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, emitter)| emitter.clone()).ok_or_else(|| {
            let meant = closest(name, emitters.iter().map(|(known, _)| known.as_str()));
            format!(
                "{PATH} has no emitter {name:?}{}",
                meant.map(|it| format!("; did you mean {it}?")).unwrap_or_default()
            )
        })
    }
}

impl Edict<'_> {
    /// Has it stream particles of an emitter of `config/particles.toml`; with an empty name, it stops.
    ///
    /// They leave its middle upwards, as its angles have that. One that has no model gets an invisible one, since
    /// clients are told of no other. The error is the cause.
    pub fn set_emitter(self, name: &str) -> Result<(), String> {
        let emitter = (!name.is_empty()).then(|| self.world.emitter(name)).transpose()?;
        if let Some(Emitter { sprite, .. }) =
            emitter.as_ref().filter(|_| self.read(|vars| vars.modelindex) == 0)
        {
            let (corner, opposite) = self.read(|vars| (vars.mins.into(), vars.maxs.into()));
            self.set_model(sprite);
            self.set_size(corner, opposite);
            self.set_render_mode(RenderMode::Additive);
            self.set_render_amount(0.0);
        }
        self.write(|vars| vars.vuser4[0] = emitter.map_or(0, |it| it.number).into());
        Ok(())
    }
}

impl Player<'_> {
    pub(super) fn feed_emitters(self) {
        loop {
            let EmittersTold(told_of, count) = self.feed(|feed| feed.emitters);
            let (revision, index, next) = {
                let Numbered { emitters, revision } = &self.world.level.borrow().emitters;
                let index = if told_of == *revision { count } else { 0 };
                (*revision, index, emitters.get(index).map(|(_, emitter)| emitter.clone()))
            };
            let Some(emitter) = next.filter(|emitter| self.afford(message::size(emitter))) else { return };
            self.send(&emitter);
            self.feed(|feed| feed.emitters = EmittersTold(revision, index + 1));
        }
    }
}
