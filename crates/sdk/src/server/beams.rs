//! Entities that clients draw as beams. The engine reads their ordinary fields with other meanings.

use engine_abi::{BEAM_ENTPOINT, BEAM_ENTS, BEAM_POINTS, FL_CUSTOMENTITY};
use glam::Vec3;

use super::{BeamEnd, BeamLook, Edict};
use crate::Model;

/// What `delta.lst` carries of an end.
const FARTHEST: f32 = 16_383.0;

/// Which end of a beam fades to nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BeamShade {
    #[default]
    Neither = 0,
    Start = 0x40,
    End = 0x80,
}

impl Edict<'_> {
    /// Makes it a lasting beam, or changes the one that it is. Its origin, angles and box become the beam's.
    ///
    /// Clients follow an end that is an entity, but who is sent the beam depends on where its ends were at
    /// the last call, so repeat it as they move. Nothing happens unless `sprite` is one.
    pub fn set_beam(self, from: BeamEnd, to: BeamEnd, sprite: &Model, look: BeamLook, shade: BeamShade) {
        if !sprite.is_sprite() || !from.position().is_finite() || !to.position().is_finite() {
            return;
        }
        let number = |edict: Edict| edict.handle.index() as i32;
        let (kind, first, last) = match (from, to) {
            (BeamEnd::Point(_), BeamEnd::Point(_)) => (BEAM_POINTS, 0, 0),
            (BeamEnd::Point(_), BeamEnd::Entity(last)) => (BEAM_ENTPOINT, 0, number(last)),
            (BeamEnd::Entity(first), BeamEnd::Entity(last)) => (BEAM_ENTS, number(first), number(last)),
            // The network has no such kind, so it is drawn from the other end.
            (BeamEnd::Entity(_), BeamEnd::Point(_)) => {
                return self.set_beam(to, from, sprite, look, shade.reversed());
            }
        };
        let [start, end] =
            [from, to].map(|end| end.position().clamp(Vec3::splat(-FARTHEST), Vec3::splat(FARTHEST)));
        let byte = |value: f32| f32::from(value as u8);
        let model = self.world.intern(sprite.path()).offset;
        self.write(|vars| {
            vars.flags |= FL_CUSTOMENTITY;
            (vars.model, vars.modelindex, vars.rendermode) = (model, sprite.index, kind | shade as i32);
            (vars.angles, vars.sequence, vars.skin) = (end.into(), first, last);
            (vars.scale, vars.body, vars.animtime) =
                (byte(look.width), byte(look.noise) as i32, byte(look.scroll));
            (vars.rendercolor, vars.renderamt) = (look.color.to_array().map(byte), byte(look.brightness));
            vars.frame = byte(look.first_frame) % sprite.sprite_frames() as f32;
        });
        self.set_size(Vec3::ZERO, end - start);
        self.set_origin(start);
    }

    /// Whether [`set_beam`](Self::set_beam) has made it a beam, whose render mode must then be left alone.
    pub fn is_beam(self) -> bool {
        self.read(|vars| vars.flags & FL_CUSTOMENTITY != 0)
    }
}

impl BeamShade {
    fn reversed(self) -> Self {
        match self {
            Self::Neither => Self::Neither,
            Self::Start => Self::End,
            Self::End => Self::Start,
        }
    }
}
