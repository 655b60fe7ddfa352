//! The server side.

mod allowance;
mod animation;
mod armoury;
mod beams;
mod behaviours;
mod blast;
mod brush;
mod budget;
mod common_keys;
mod configs;
mod console;
mod damage;
mod decals;
mod delays;
mod dispatch;
mod downloads;
mod edict;
mod effects;
mod encoders;
mod engine;
mod entity;
pub mod exports;
mod fallback;
mod family;
mod feed;
mod fields;
mod flood;
mod following;
mod game;
mod hindsight;
mod keyed_behaviours;
mod level;
mod light_styles;
mod loops;
mod map_change;
mod messages;
mod network;
mod obstacles;
mod overlay;
mod particles;
mod pause;
mod pickup;
mod player;
mod posts;
mod presence;
mod presets;
mod prints;
mod projectile;
mod proxies;
mod reach;
mod reload;
mod reset;
mod resources;
mod saving;
mod screen_effects;
mod seats;
mod senses;
mod slots;
mod sounds;
mod spawning;
mod targets;
mod trace;
mod viewpoint;
mod walker;
mod weapon_harm;
mod weapons;
mod world;

pub use animation::Animation;
pub use beams::BeamShade;
pub use behaviours::Behaviour;
pub use brush::Brush;
pub use budget::Budget;
pub use damage::{Damage, DamageKind, HitGroup};
pub(crate) use decals::{WipeDecal, WipeMarks};
pub use edict::Edict;
pub use effects::{BeamEnd, BeamLook, Effect, ShardKind};
pub(crate) use engine::RawEdict;
pub use entity::Entity;
pub use family::Mount;
pub use game::{Game, LinkedServer};
pub use keyed_behaviours::LinkedBehaviour;
pub(crate) use keyed_behaviours::declared as behaviour_keys;
pub use overlay::{MapEntity, Overlay};
pub use particles::BuiltInEmitters;
pub use pickup::Pickup;
pub use player::Player;
pub use presence::Presence;
pub use projectile::Burst;
pub use reach::Usable;
pub use reload::Reloadable;
pub use reset::Lifespan;
pub(crate) use senses::ENGINES_OWN_MESSAGES;
pub use senses::{Fade, Shake};
pub use slots::Handle;
pub use sounds::Sound;
pub(crate) use sounds::SoundAt;
pub use spawning::SpawnError;
pub use targets::{Gate, Master, Targets, Use, UseKind};
pub use trace::{Hull, Obstacles, Trace};
pub use viewpoint::Control;
pub use walker::Walker;
pub(crate) use walker::walks;
pub use world::World;

use crate::instance::Instance;

thread_local! {
    pub(crate) static INSTANCE: Instance<World> = const { Instance::new() };
}

#[inline]
pub(crate) fn with_current<R>(action: impl FnOnce(&World) -> R) -> Option<R> {
    INSTANCE.with(|instance| instance.with(action))
}

/// The boundary of every server export.
#[inline]
pub(crate) fn enter<R: Default>(export: &'static str, body: impl FnOnce(&World) -> R) -> R {
    let inside = |world: &World| {
        crate::boundary::export(world, export, || {
            let result = body(world);
            if world.boundary.is_outermost() {
                world.deliver_deferred();
            }
            result
        })
    };
    with_current(inside).unwrap_or_default()
}
