//! The client side: input, the view and the HUD.

mod armoury;
mod console;
mod controls;
mod demo;
mod demo_names;
mod directing;
mod effects;
mod engine;
#[doc(hidden)]
pub mod exports;
mod figures;
mod game;
mod hud_text;
mod mouse;
mod mt;
mod others;
mod particles;
mod prediction;
mod reload;
mod screen;
mod screen_effects;
mod state;
mod temporary;
pub mod ui;
mod view;
mod view_model;
mod watching;

pub use camera::Pose;
pub use console::Incoming;
pub use controls::Controls;
pub(crate) use controls::command_names;
#[doc(hidden)]
pub use demo::Lasting;
pub use directing::{CameraScene, Shot};
pub use figures::Figure;
pub use formats::shader::{Chain as EffectChain, Property as EffectProperty, Value as EffectValue};
pub use game::ClientGame;
#[doc(hidden)]
pub use game::LinkedClient;
pub use prediction::LocalPlayer;
pub use screen::Screen;
pub use screen_effects::ScreenEffect;
pub use state::Client;
pub use vgui_api::Color;
pub use view::{Sight, View};
pub use watching::Watched;

use crate::instance::Instance;

thread_local! {
    pub(crate) static INSTANCE: Instance<Client> = const { Instance::new() };
}

#[inline]
pub(crate) fn with_current<R>(action: impl FnOnce(&Client) -> R) -> Option<R> {
    INSTANCE.with(|instance| instance.with(action))
}

/// The boundary of every client export.
#[inline]
pub(crate) fn enter<R: Default>(export: &'static str, body: impl FnOnce(&Client) -> R) -> R {
    with_current(|client| crate::boundary::export(client, export, || body(client))).unwrap_or_default()
}

/// The boundary of the exports that an engine may call first.
fn enter_first<R: Default>(export: &'static str, body: impl FnOnce(&Client) -> R) -> R {
    INSTANCE.with(|instance| instance.or_create(Client::linked));
    enter(export, body)
}
