//! Write GoldSrc (Half-Life 1) game libraries in safe Rust.
//!
//! A server library is a [`Game`] named by [`export_server!`], and the [`Entity`] and [`Weapon`] types
//! that [`link_entity!`] names. A client library is a [`client::ClientGame`] named by [`export_client!`].
//! Movement, networking and prediction come with them. `docs/sdk.md` explains the design.
#![warn(missing_docs)]

extern crate self as sdk;

mod boundary;
mod class;
pub mod client;
mod command;
pub mod console;
mod cvar;
pub mod embed;
mod ffi;
mod hud_text;
mod hulls;
mod instance;
pub mod keys;
mod lent;
pub mod machine;
pub mod message;
mod model;
mod movement;
mod particles;
mod pause;
mod protocol;
mod rounding;
mod scenes;
mod screen_effects;
mod server;
mod state;
pub mod studio;
pub mod table;
mod text;
mod watch;
pub mod weapon;

pub use camera::{self, Angles};
pub use command::{Args, CommandResult};
pub use cvar::Cvar;
pub use glam::{Vec2, Vec3};
pub use hud_text::{HudText, TextEntrance};
pub use keys::Keys;
pub use log;
pub use message::Message;
pub use model::{Model, Sequence};
pub use pmove::Profile;
pub use sdk_macros::{Choice, Keys, Message, Predicted};
pub use server::Budget;
pub use server::{
    Animation, Control, Damage, DamageKind, Edict, Entity, Game, Gate, Handle, HitGroup, Hull, Lifespan,
    Master, Obstacles, Pickup, Player, Presence, Sound, SpawnError, Targets, Trace, Usable, Use, UseKind,
    World,
};
pub use server::{BeamEnd, BeamLook, BeamShade, Brush, Effect, Fade, Shake, ShardKind};
pub use server::{Behaviour, MapEntity, Mount, Overlay, Reloadable, Walker};
pub use state::{
    Buttons, Channel, Contents, DeadFlag, Effects, Flags, Input, MoveType, ObserverMode, RenderMode, Solid,
};
pub use weapon::{Hand, Predicted, Weapon};

/// The most players that any engine has room for. They are numbered from 1.
pub const MOST_PLAYERS: u8 = engine_abi::MAX_CLIENTS as u8;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use engine_abi as abi;
    pub use inventory::submit;

    pub use crate::class::{Blueprint, Class, Lacking, Probe};
    pub use crate::client::exports as client_exports;
    pub use crate::client::{Lasting, LinkedClient};
    pub use crate::command::{Command, Handler};
    pub use crate::cvar::{Declaration, Side};
    pub use crate::server::exports as server_exports;
    pub use crate::server::{BuiltInEmitters, LinkedBehaviour, LinkedServer};
}
