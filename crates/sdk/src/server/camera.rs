//! Lending a player's view to an entity, and making sure that they get it back.

use super::{Edict, Handle, Player};
use crate::Flags;

/// Whether a player can move and shoot while they look through a camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Control {
    Kept,
    Frozen,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Viewpoint {
    camera: Option<(Handle, Control)>,
    /// What the engine was last told. At first it is unknown: GoldSrc keeps it from the slot's last player.
    told: Option<Handle>,
}

impl<'w> Player<'w> {
    /// Has them see from `camera`'s origin and angles. It needs a model, or clients are not told where it is.
    ///
    /// The view and their control come back by themselves if they die or respawn, or if the camera is removed,
    /// disabled or reset. A second camera takes over from the first.
    pub fn watch_through(self, camera: Edict, control: Control) {
        self.stop_watching();
        self.seat(|seat| seat.viewpoint.camera = Some((camera.handle, control)));
        if control == Control::Frozen {
            self.set_flag(Flags::FROZEN, true);
        }
    }

    /// Gives them back their own view, and their control.
    pub fn stop_watching(self) {
        if let Some((_, Control::Frozen)) = self.seat(|seat| seat.viewpoint.camera.take()) {
            self.set_flag(Flags::FROZEN, false);
        }
    }

    /// The entity that they are looking through.
    pub fn camera(self) -> Option<Edict<'w>> {
        let (camera, _) = self.seat(|seat| seat.viewpoint.camera)?;
        self.world.get(camera).filter(|camera| self.is_alive() && !camera.is_disabled())
    }

    /// Tells the engine, once a command at most: each change is a reliable message.
    pub(super) fn update_viewpoint(self) {
        let eyes = self.camera().unwrap_or_else(|| {
            self.stop_watching();
            *self
        });
        if self.exists() && self.seat(|seat| seat.viewpoint.told.replace(eyes.handle)) != Some(eyes.handle) {
            self.world.engine.set_view(self.raw, eyes.raw);
        }
    }

    /// They or the map are going. The engine would keep its pointer to the camera.
    pub(super) fn release_viewpoint(self) {
        self.stop_watching();
        if self.seat(|seat| seat.viewpoint.told).is_some() {
            self.update_viewpoint();
        }
    }
}
