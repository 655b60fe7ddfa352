use camera::{Policy, Pose};
use engine_abi::ref_params_t;
use glam::{Vec2, Vec3};

use super::Client;
use crate::Angles;
use crate::ffi::Floats;

const DEFAULT_FOV: f32 = 90.0;
const WALL_CLEARANCE: f32 = 8.0;

/// The local player as prediction has them at this instant, between two commands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sight {
    /// The time since the last frame.
    pub seconds: f32,
    /// The centre of their box.
    pub origin: Vec3,
    /// From there to their eyes.
    pub eye_offset: Vec3,
    /// In units a second.
    pub velocity: Vec3,
    /// Where they look.
    pub view: Angles,
    /// Recoil, on top of that.
    pub punch: Angles,
    /// Standing on something.
    pub on_ground: bool,
    /// The last frame was a scene's, so anything that is smoothed from frame to frame should start afresh.
    pub is_cut: bool,
}

impl Sight {
    /// Where they see from, without recoil.
    pub fn eyes(&self) -> Pose {
        Pose { origin: self.origin + self.eye_offset, angles: self.view }
    }
}

/// What to draw a frame from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// The camera. Outside the living local player's box, it sees their body and no view model.
    pub camera: Pose,
    /// The view model, if it is to be seen.
    pub weapon: Option<Pose>,
}

impl Client {
    /// How many degrees wide the view is: as a scope or the server has it, or else 90. The scope may be that of
    /// a player who is watched in first person. A scene always has 90.
    pub fn field_of_view(&self) -> f32 {
        let local = self.local_player();
        let zoom = local.inventory.zoom(&self.arsenal()).or(Some(local.fov).filter(|&fov| fov > 0.0));
        zoom.filter(|_| self.scene().is_none()).unwrap_or(DEFAULT_FOV)
    }

    /// How far to the right and up the screen's edges are, for each unit ahead of the [camera](Self::camera).
    ///
    /// Engines widen the view on a wide screen, each in its own way, so the engine is asked.
    pub fn half_view(&self) -> Vec2 {
        const AHEAD: f32 = 256.0;
        let (camera, mut place) = (self.camera(), [0.0; 3]);
        let [forward, right, up] = camera.angles.axes();
        self.engine.project(camera.origin + (forward + (right + up) / 4.0) * AHEAD, Floats(&mut place));
        let (measured, screen) = (0.25 / Vec2::from_slice(&place).abs(), super::Screen::of(self));
        let usual = Vec2::new(1.0, screen.height() as f32 / screen.width().max(1) as f32);
        if measured.is_finite() { measured } else { usual * (self.field_of_view() / 2.0).to_radians().tan() }
    }

    pub(super) fn calculate_view(&self, params: &mut ref_params_t) {
        let sight = Sight {
            seconds: params.frametime,
            origin: params.simorg.into(),
            eye_offset: params.viewheight.into(),
            velocity: params.simvel.into(),
            view: params.cl_viewangles.into(),
            punch: self.local_player().inventory.recoil(&self.arsenal()) + params.punchangle.into(),
            on_ground: params.onground != 0,
            is_cut: false,
        };
        self.figures.start_frame();
        let view =
            self.direct_frame(sight, Some(params.viewentity).filter(|&index| index > params.maxclients));

        // The engine's shake must run down even while it is not shown.
        let jolt =
            Some(self.shake_at(view.camera.origin)).filter(|_| self.may(Policy::SHAKE)).unwrap_or_default();
        let shaken =
            |pose: Pose| Pose { origin: pose.origin + jolt.origin, angles: pose.angles + jolt.angles };
        let (camera, weapon) = (shaken(view.camera), view.weapon.map(shaken));
        (params.vieworg, params.viewangles) = (camera.origin.into(), camera.angles.into());
        [params.forward, params.right, params.up] = Angles::from(params.viewangles).axes().map(Into::into);
        (params.nextView, params.onlyClientDraw) = (0, 0);

        self.note_vantage(&sight, view.camera);
        self.show_view_model(weapon);
        self.show_effects(&View { camera, weapon });
    }

    /// How far a shake moves and turns a camera, which it must not push into a wall.
    fn shake_at(&self, camera: Vec3) -> Pose {
        let (mut offset, mut turn) = ([0.0; 3], [0.0; 3]);
        self.engine.update_shake();
        self.engine.apply_shake(Floats(&mut offset), Floats(&mut turn), 1.0);
        let origin = Vec3::from(offset).try_normalize().map_or(Vec3::ZERO, |way| {
            let reach = Vec3::from(offset).length() + WALL_CLEARANCE;
            way * (reach * self.clear_share(camera, camera + way * reach) - WALL_CLEARANCE).max(0.0)
        });
        Pose { origin, angles: turn.into() }
    }
}
