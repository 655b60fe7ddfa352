//! The engine's numbered states and flag words, as types.
#![allow(missing_docs)]

use engine_abi as abi;

use crate::Angles;
use crate::weapon::Selection;

bitflags::bitflags! {
    /// What a player is holding down.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Buttons: u16 {
        const ATTACK = abi::IN_ATTACK as u16;
        const JUMP = abi::IN_JUMP as u16;
        const DUCK = abi::IN_DUCK as u16;
        const FORWARD = abi::IN_FORWARD as u16;
        const BACK = abi::IN_BACK as u16;
        const USE = abi::IN_USE as u16;
        const TURN_LEFT = abi::IN_LEFT as u16;
        const TURN_RIGHT = abi::IN_RIGHT as u16;
        const MOVE_LEFT = abi::IN_MOVELEFT as u16;
        const MOVE_RIGHT = abi::IN_MOVERIGHT as u16;
        const ATTACK2 = abi::IN_ATTACK2 as u16;
        const WALK = abi::IN_RUN as u16;
        const RELOAD = abi::IN_RELOAD as u16;
        const SCORES = abi::IN_SCORE as u16;
    }

    /// An entity's `flags`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: i32 {
        const CONVEYOR = abi::FL_CONVEYOR;
        const CLIENT = abi::FL_CLIENT;
        const MONSTER = abi::FL_MONSTER;
        const GOD_MODE = abi::FL_GODMODE;
        const NO_TARGET = abi::FL_NOTARGET;
        const ON_GROUND = abi::FL_ONGROUND;
        const FROZEN = abi::FL_FROZEN;
        const FAKE_CLIENT = abi::FL_FAKECLIENT;
        const DUCKING = abi::FL_DUCKING;
        const WATER_JUMP = abi::FL_WATERJUMP;
        /// A pusher with a think ahead of it thinks after every frame.
        const ALWAYS_THINK = abi::FL_ALWAYSTHINK;
        const ON_TRAIN = abi::FL_ONTRAIN;
        const BASE_VELOCITY = abi::FL_BASEVELOCITY;
        const FLOAT = abi::FL_FLOAT;
        const MONSTER_CLIP = abi::FL_MONSTERCLIP;
        const WORLD_BRUSH = abi::FL_WORLDBRUSH;
        const _ = !0;
    }

    /// An entity's `effects`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: i32 {
        const MUZZLE_FLASH = abi::EF_MUZZLEFLASH;
        const BRIGHT_LIGHT = abi::EF_BRIGHTLIGHT;
        const DIM_LIGHT = abi::EF_DIMLIGHT;
        /// It has jumped rather than moved: neither smoothed nor rewound.
        const NO_INTERPOLATION = abi::EF_NOINTERP;
        const NO_DRAW = abi::EF_NODRAW;
        const _ = !0;
    }
}

/// An enum over engine constants. A number that it does not list reads as the first variant.
macro_rules! numbered {
    ($($(#[$doc:meta])* $name:ident {
        $(#[$first_doc:meta])* $first:ident = $first_value:ident,
        $($(#[$variant_doc:meta])* $variant:ident = $value:ident,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[repr(i32)]
        #[non_exhaustive]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            $first = abi::$first_value,
            $($(#[$variant_doc])* $variant = abi::$value,)*
        }

        impl From<i32> for $name {
            fn from(number: i32) -> Self {
                match number {
                    $(abi::$value => Self::$variant,)*
                    _ => Self::$first,
                }
            }
        }

        impl From<$name> for i32 {
            fn from(value: $name) -> Self {
                value as Self
            }
        }
    )*};
}

numbered! {
    /// How the engine moves an entity.
    MoveType {
        None = MOVETYPE_NONE,
        /// For players only.
        Walk = MOVETYPE_WALK,
        Step = MOVETYPE_STEP,
        Fly = MOVETYPE_FLY,
        Toss = MOVETYPE_TOSS,
        /// Brush models, which push what is in their way.
        Push = MOVETYPE_PUSH,
        Noclip = MOVETYPE_NOCLIP,
        Bounce = MOVETYPE_BOUNCE,
        Follow = MOVETYPE_FOLLOW,
        PushStep = MOVETYPE_PUSHSTEP,
    }

    /// How an entity collides.
    Solid {
        Not = SOLID_NOT,
        /// Touched, but passed through.
        Trigger = SOLID_TRIGGER,
        Box = SOLID_BBOX,
        SlideBox = SOLID_SLIDEBOX,
        /// By the shape of its brush model.
        Brush = SOLID_BSP,
    }

    /// How far along dying is.
    DeadFlag {
        Alive = DEAD_NO,
        Dying = DEAD_DYING,
        Dead = DEAD_DEAD,
    }

    /// How a player who is out of play watches it.
    ObserverMode {
        Playing = OBS_NONE,
        /// From one place.
        Fixed = OBS_CHASE_LOCKED,
        /// Circling the player whom they [follow](crate::Player::follow).
        Chasing = OBS_CHASE_FREE,
        /// Through that player's eyes.
        InEyes = OBS_IN_EYE,
        /// Flying freely.
        Roaming = OBS_ROAMING,
    }

    /// How an entity is blended with what is behind it.
    RenderMode {
        Normal = kRenderNormal,
        Color = kRenderTransColor,
        Texture = kRenderTransTexture,
        Glow = kRenderGlow,
        Masked = kRenderTransAlpha,
        Additive = kRenderTransAdd,
    }

    /// What fills a place.
    Contents {
        Empty = CONTENTS_EMPTY,
        Solid = CONTENTS_SOLID,
        Water = CONTENTS_WATER,
        Slime = CONTENTS_SLIME,
        Lava = CONTENTS_LAVA,
        Sky = CONTENTS_SKY,
        Ladder = CONTENTS_LADDER,
    }

    /// A new sound cuts off the entity's last one on the same channel, except on `Auto`.
    Channel {
        Auto = CHAN_AUTO,
        Weapon = CHAN_WEAPON,
        Voice = CHAN_VOICE,
        Item = CHAN_ITEM,
        Body = CHAN_BODY,
    }
}

/// What a player or a bot wants to do during one command.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Where to look.
    pub view: Angles,
    /// Wished speed forwards, in units a second.
    pub forward: f32,
    /// Wished speed to the right.
    pub right: f32,
    /// What is held down.
    pub buttons: Buttons,
    /// A change of weapon.
    pub select: Option<Selection>,
}

impl ObserverMode {
    /// Whether it goes with another player.
    pub fn follows(self) -> bool {
        matches!(self, Self::Chasing | Self::InEyes)
    }
}

impl Contents {
    /// Whether it can be swum in.
    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Slime | Self::Lava)
    }
}
