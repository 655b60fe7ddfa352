//! The conditional encoders, which keep from a client the fields that it will work out for itself.

use std::ffi::CStr;

use engine_abi::{BEAM_ENTPOINT, BEAM_ENTS, BEAM_HOSE, BEAM_POINTS, MOVETYPE_FOLLOW, entity_state_t};

/// Every encoder's fields are the first few of these, so one set of masks serves all three.
const FIELDS: &[&CStr] = &[
    c"origin[0]",
    c"origin[1]",
    c"origin[2]",
    c"angles[0]",
    c"angles[1]",
    c"angles[2]",
    c"skin",
    c"sequence",
    c"animtime",
];
const ORIGIN: u32 = 0b111;
const ANGLES: u32 = 0b111 << 3;
const END_ENTITIES: u32 = 0b11 << 6;
const SCROLL_SPEED: u32 = 1 << 8;

// A beam's kind, in the low bits of its render mode.
const BEAM_KIND: i32 = 0x0f;

/// A conditional encoder, which the engine consults before it sends an entity.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoder {
    /// For everything but players and beams.
    Entity,
    /// For players.
    Player,
    /// For beams.
    Custom,
}

/// An encoder's answer, as masks over [`Encoder::fields`]. No bit is in both.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Decision {
    /// Fields to send even though they have not changed.
    pub force: u32,
    /// Fields to leave out even though they have changed.
    pub drop: u32,
}

impl Encoder {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Entity, Self::Player, Self::Custom];

    /// The name by which `delta.lst` asks for it.
    pub fn name(self) -> &'static CStr {
        match self {
            Self::Entity => c"Entity_Encode",
            Self::Player => c"Player_Encode",
            Self::Custom => c"Custom_Encode",
        }
    }

    /// The fields that it decides on.
    pub fn fields(self) -> &'static [&'static CStr] {
        match self {
            Self::Player => &FIELDS[..3],
            Self::Entity => &FIELDS[..6],
            Self::Custom => FIELDS,
        }
    }

    /// Decides on the delta between two states. `is_receiver` says that the entity is the player it is for.
    #[inline]
    pub fn decide(self, from: &entity_state_t, to: &entity_state_t, is_receiver: bool) -> Decision {
        let unused = |state| self.unused(state, is_receiver);
        let drop = unused(to);
        // The server takes a dropped field as delivered, so the client's copy is stale once it matters again.
        let force = unused(from) & !drop;
        let same_speed = self == Self::Custom && from.animtime as i32 == to.animtime as i32;
        Decision { force, drop: if same_speed { drop | SCROLL_SPEED } else { drop } }
    }

    #[inline]
    fn unused(self, state: &entity_state_t, is_receiver: bool) -> u32 {
        let attached = state.movetype == MOVETYPE_FOLLOW && state.aiment != 0;
        match self {
            Self::Custom => match state.rendermode & BEAM_KIND {
                BEAM_POINTS | BEAM_HOSE => END_ENTITIES,
                BEAM_ENTPOINT => ANGLES,
                BEAM_ENTS => ORIGIN | ANGLES,
                _ => 0,
            },
            // The client moves such a projectile along its line.
            Self::Entity if state.impacttime != 0.0 && state.starttime != 0.0 => ORIGIN | ANGLES,
            // The receiver's origin travels, more finely, in its client data.
            _ if attached || is_receiver => ORIGIN,
            _ => 0,
        }
    }
}
