//! Lending a player's view and input to a scene, and making sure that they get them back.

use camera::{Claim, Clock, Director, Owner, Policy, Release, Session, Walls};
use engine_abi::usercmd_t;
use glam::Vec3;

use super::{Edict, Handle, Hull, Obstacles, Player, World};
use crate::scenes::{self, MapCamera, SceneEnd};
use crate::{Contents, DeadFlag};

/// Whether a player can move and shoot while they look through a camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Control {
    Kept,
    Frozen,
}

/// Where the entities that a client is sent are chosen from.
#[derive(Clone, Copy, PartialEq)]
enum Eye {
    Own,
    At(Vec3),
    Keeper,
}

#[derive(Clone, Copy)]
struct Hold {
    keeper: Handle,
    eye: Eye,
}

#[derive(Default)]
pub(super) struct Viewpoint {
    director: Director<Hold>,
    /// What the engine was last told. At first it is unknown: GoldSrc keeps it from the slot's last player.
    told: Option<Handle>,
}

impl<'w> Player<'w> {
    /// Gives a scene their view, unless one of a higher priority has it. Their commands are then held to its policy.
    ///
    /// Send their client the session's number, for [`follow_scene`](crate::client::Client::follow_scene); the SDK
    /// tells it of the end. That comes by itself if `keeper` is removed or disabled, so no bug can leave them locked.
    pub fn start_scene(self, keeper: Edict, claim: Claim, clock: Clock) -> Option<Session> {
        let hold = Hold { keeper: keeper.handle, eye: Eye::Own };
        self.direct(|director| director.start(claim, clock, hold))
    }

    /// Ends a session, if it still has their view.
    pub fn stop_scene(self, session: Session) {
        if self.direct(|director| director.stop(session)) {
            self.tell_end(Release::Stopped);
        }
    }

    /// Ends whichever scene they are in, on the server or on their client, unless it survives that.
    pub fn release_scene(self, why: Release) {
        if self.direct(|director| director.release(why)) || why.is_event() {
            self.tell_end(why);
        }
    }

    /// The scene that has their view.
    pub fn scene(self) -> Option<Owner> {
        self.direct(|director| director.owner())
    }

    /// Whether they may do all of these now.
    pub fn may(self, policy: Policy) -> bool {
        self.scene().is_none_or(|owner| owner.claim.policy.contains(policy))
    }

    /// Has their client sent what can be seen from a place, in place of their eyes, until the session ends.
    pub fn see_from(self, session: Session, place: Vec3) {
        if place.is_finite() {
            self.set_eye(session, Eye::At(place));
        }
    }

    /// Has them see from `camera`'s origin and angles. It needs a model, or clients are not told where it is.
    ///
    /// It is a scene of a [low priority](Claim::MAP_CAMERA), kept by the camera, which also ends if they die.
    pub fn watch_through(self, camera: Edict, control: Control) {
        let is_frozen = control == Control::Frozen;
        if let Some(session) =
            self.start_scene(camera, scenes::map_camera(is_frozen), self.world.time().into())
        {
            self.set_eye(session, Eye::Keeper);
            self.post(MapCamera { number: session.number(), is_frozen });
        }
    }

    /// Ends [`watch_through`](Self::watch_through).
    pub fn stop_watching(self) {
        if self.hold().is_some_and(|hold| hold.eye == Eye::Keeper) {
            self.release_scene(Release::Stopped);
        }
    }

    /// The entity that they are looking through.
    pub fn camera(self) -> Option<Edict<'w>> {
        self.keeper(self.hold().filter(|hold| hold.eye == Eye::Keeper && self.is_alive())?)
    }

    /// Runs as each of their commands begins. The engine is told once at most: each change is a reliable message.
    pub(super) fn update_viewpoint(self) {
        let now = self.world.time();
        match self.hold() {
            None => {}
            Some(hold) if self.keeper(hold).is_none() => self.release_scene(Release::Failure),
            Some(hold) if hold.eye == Eye::Keeper && !self.is_alive() => self.stop_watching(),
            Some(_) if self.direct(|director| director.advance(now)) => self.tell_end(Release::Finished),
            Some(_) => {
                let mut command = self.seat(|seat| seat.command.0);
                self.world.restrain(self.handle.index(), &mut command);
                self.seat(|seat| seat.command.0 = command);
                self.write(|vars| vars.button = command.buttons.into());
            }
        }
        let eyes = self.camera().unwrap_or(*self);
        if self.exists() && self.seat(|seat| seat.viewpoint.told.replace(eyes.handle)) != Some(eyes.handle) {
            self.world.engine.set_view(self.raw, eyes.raw);
        }
    }

    /// They or the map are going. The engine would keep its pointer to the camera.
    pub(super) fn release_viewpoint(self, why: Release) {
        self.direct(|director| director.release(why));
        if self.is_listening() {
            self.update_viewpoint();
        }
    }

    /// Where a scene has them see from.
    pub(super) fn lent_eye(self) -> Option<Vec3> {
        if let Eye::At(place) = self.hold()?.eye { Some(place) } else { None }
    }

    fn direct<R: Default>(self, action: impl FnOnce(&mut Director<Hold>) -> R) -> R {
        self.seat(|seat| action(&mut seat.viewpoint.director))
    }

    fn hold(self) -> Option<Hold> {
        self.direct(|director| director.scene().copied())
    }

    fn keeper(self, hold: Hold) -> Option<Edict<'w>> {
        self.world.get(hold.keeper).filter(|keeper| !keeper.is_disabled())
    }

    fn set_eye(self, session: Session, eye: Eye) {
        self.direct(|director| {
            if director.holds(session) {
                director.scene().into_iter().for_each(|hold| hold.eye = eye);
            }
        });
    }

    /// GoldSrc discards messages until a client's commands start to arrive.
    fn is_listening(self) -> bool {
        self.seat(|seat| seat.viewpoint.told.is_some())
    }

    fn tell_end(self, why: Release) {
        if self.is_listening() {
            self.send(&SceneEnd { through: self.direct(|director| director.over_through()), why: why as u8 });
        }
    }
}

impl World {
    /// Holds a command of the player numbered `index` to their scene's policy.
    pub(super) fn restrain(&self, index: usize, command: &mut usercmd_t) {
        if let Some(Some(owner)) = self.seats.at(index, |seat| seat.viewpoint.director.owner()) {
            let is_alive = self.at_index(index).is_some_and(|player| player.dead_flag() == DeadFlag::Alive);
            scenes::restrain(command, owner.claim.policy, is_alive);
        }
    }
}

impl Walls for World {
    fn clear_share(&self, from: Vec3, to: Vec3) -> f32 {
        let trace = self.trace(from, to, Hull::Point, Obstacles::Scenery);
        if trace.started_solid { 0.0 } else { trace.fraction }
    }

    fn is_sky(&self, at: Vec3) -> bool {
        self.contents(at) == Contents::Sky
    }
}
