//! A headless, deterministic engine for GoldSrc game libraries, as strict as the real one.
//!
//! It knows the ABI and nothing of any game. Start at [`Host`]; `docs/host.md` says what is modelled.
#![allow(unsafe_code)]

mod angles;
mod api;
mod callback;
mod client;
mod collision;
mod command_line;
mod config;
mod cstr;
mod cvars;
mod error;
mod files;
mod heap;
mod heap_meter;
mod info;
mod library;
mod net;
mod outgoing;
mod playermove;
mod random;
mod server;
mod side;
mod stopwatch;
mod variadic;

pub use api::{Client, ClientId, Entity, EntityId, Hit, Host};
pub use client::{
    Animation, ClientRecord, Decal, DemoItem, Effect, FiredEvent, Lettering, Rectangle, Screen, SeenEntity,
    TempEffect,
};
pub use collision::PosedModel;
pub use config::Config;
pub use error::{EngineError, Error};
pub use files::Files;
pub use heap_meter::HeapUse;
pub use library::LoadedLibrary;
pub use net::{
    Difference, Listener, Mark, Misfit, Misprediction, Network, Predictions, RemoteClient, RemoteConfig,
    Traffic,
};
pub use outgoing::{Event, Message, Outgoing, Sound};
pub use server::Peer;
pub use stopwatch::GameTime;
