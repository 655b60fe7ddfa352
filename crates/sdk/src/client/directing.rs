//! The client's director: every frame is a scene's, or else the game's base view.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use camera::{Claim, Clock, Director, Owner, Policy, Release, Session, TICK, Walls};
use engine_abi::CONTENTS_SKY;
use glam::Vec3;

use super::{Client, Color, Incoming, Pose, Screen, Sight, View};
use crate::scenes::{self, MapCamera, SceneEnd};
use crate::{Args, CommandResult, ObserverMode, boundary};

crate::commands! {
    /// Prints who owns the camera, with its priority and its time.
    client "cam_status" => print_status;
}

/// Something that has the camera for a while. A closure with the arguments of `shot` is one.
pub trait CameraScene {
    /// What to show at `client.time()`; nothing ends the scene, and so does a panic.
    fn shot(&mut self, client: &Client, sight: &Sight, clock: Clock) -> Option<Shot>;
}

impl<F: FnMut(&Client, &Sight, Clock) -> Option<Shot>> CameraScene for F {
    fn shot(&mut self, client: &Client, sight: &Sight, clock: Clock) -> Option<Shot> {
        self(client, sight, clock)
    }
}

/// One frame of a scene. Make it from a [`Pose`] or a [`View`].
///
/// Its veil and bars lie over the engine's fades and leave those alone. They go with the scene.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Shot {
    /// The view model is shown only if the policy has hands.
    pub view: View,
    /// How black the picture is, from 0 to 1.
    pub veil: f32,
    /// The share of the screen's height that is black at the top, and again at the bottom.
    pub bars: f32,
    /// Leaves out other players, as when [figures](super::Figure) stand in for them.
    pub hides_players: bool,
}

impl From<View> for Shot {
    fn from(view: View) -> Self {
        Self { view, ..Self::default() }
    }
}

impl From<Pose> for Shot {
    fn from(camera: Pose) -> Self {
        View { camera, weapon: None }.into()
    }
}

/// Shared, so that a scene can start or stop one in the middle of its own shot.
type Running = Rc<RefCell<dyn CameraScene>>;

#[derive(Default)]
pub(super) struct Directing {
    director: RefCell<Director<Running>>,
    /// The last frame's, with its session.
    shot: Cell<Option<(Session, Shot)>>,
    /// None while a scene has the view.
    base_since: Cell<Option<f32>>,
    /// The entity that the engine has been told to view from, if that is no player.
    view_entity: Cell<Option<i32>>,
}

impl Client {
    /// Starts a scene that only this client knows of, unless one of a higher priority has the view.
    pub fn start_scene(
        &self,
        claim: Claim,
        clock: Clock,
        scene: impl CameraScene + 'static,
    ) -> Option<Session> {
        self.direct(|director| director.start(claim, clock, Rc::new(RefCell::new(scene))))
    }

    /// Starts a scene that [the server has started](crate::Player::start_scene), by its session's number there.
    pub fn follow_scene(
        &self,
        number: u32,
        claim: Claim,
        clock: Clock,
        scene: impl CameraScene + 'static,
    ) -> Option<Session> {
        self.direct(|director| director.follow_start(number, claim, clock, Rc::new(RefCell::new(scene))))
    }

    /// Ends a session, if it still has the view.
    pub fn stop_scene(&self, session: Session) {
        self.direct(|director| director.stop(session));
    }

    /// The scene that has the view.
    pub fn scene(&self) -> Option<Owner> {
        self.direct(|director| director.owner())
    }

    /// Whether the player may do, or see, all of these now.
    pub fn may(&self, policy: Policy) -> bool {
        self.policy().contains(policy)
    }

    pub(super) fn policy(&self) -> Policy {
        self.direct(|director| director.policy())
    }

    pub(super) fn release_scene(&self, why: Release) {
        self.direct(|director| director.release(why));
    }

    /// Runs each frame, connected or not. Engines do not say when a server has gone.
    pub(super) fn attend_scene(&self) {
        if self.scene().is_some() && !self.engine.has_map() {
            self.release_scene(Release::Disconnect);
        }
    }

    /// Says whether the message was about scenes.
    pub(super) fn receive_scene(&self, incoming: &Incoming) -> bool {
        if let Some(SceneEnd { through, why }) = incoming.read() {
            let why = Release::ALL.get(usize::from(why)).copied().unwrap_or(Release::Stopped);
            self.direct(|director| director.follow_end(through, why));
        } else if let Some(MapCamera { number, is_frozen }) = incoming.read() {
            // The engine may name the entity a packet later.
            let shot = |client: &Client, _: &Sight, _| client.entity_shot().or(Some(client.camera().into()));
            self.follow_scene(number, scenes::map_camera(is_frozen), self.time().into(), shot);
        } else {
            return false;
        }
        true
    }

    /// Decides what this frame is seen from.
    pub(super) fn direct_frame(&self, sight: Sight, view_entity: Option<i32>) -> View {
        let (directing, now) = (&self.directing, self.time());
        directing.view_entity.set(view_entity);
        self.direct(|director| director.advance(now));
        // A plugin can move the view without the game's knowledge.
        if view_entity.is_some() && self.scene().is_none_or(|it| it.claim.priority < Claim::MAP_CAMERA) {
            let shot = |client: &Client, _: &Sight, _| client.entity_shot();
            self.start_scene(scenes::map_camera(false), now.into(), shot);
        }
        directing.shot.set(self.scene_shot(&sight));
        if let Some((_, Shot { view, .. })) = directing.shot.get() {
            directing.base_since.take();
            let recoil = if self.may(Policy::RECOIL) { sight.punch } else { Default::default() };
            let kicked = |pose: Pose| Pose { angles: pose.angles + recoil, ..pose };
            let weapon = view.weapon.filter(|_| self.may(Policy::HANDS)).map(kicked);
            return View { camera: kicked(view.camera), weapon };
        }
        let since = directing.base_since.get();
        directing.base_since.set(since.or(Some(now)));
        let sight = Sight { is_cut: since.is_none(), ..sight };
        let view = self.call_game("view", |game| game.view(self, &sight));
        view.unwrap_or(View { camera: sight.eyes(), weapon: None })
    }

    /// The last frame's shot, while its scene has the view.
    pub(super) fn shot(&self) -> Option<Shot> {
        let (session, shot) = self.directing.shot.get()?;
        self.direct(|director| director.holds(session)).then_some(shot)
    }

    pub(super) fn draw_veil(&self, screen: &Screen) {
        let Some(Shot { veil, bars, .. }) = self.shot() else { return };
        let (width, height) = (screen.width(), screen.height());
        let bar = (height as f32 * bars.clamp(0.0, 0.5)) as i32;
        let parts = [(0, height, (veil * 255.0) as u8), (0, bar, u8::MAX), (height - bar, bar, u8::MAX)];
        for (top, tall, opacity) in parts.into_iter().filter(|&(_, tall, opacity)| tall > 0 && opacity > 0) {
            screen.fill(0, top, width, tall, Color(0, 0, 0, opacity));
        }
    }

    fn direct<R>(&self, action: impl FnOnce(&mut Director<Running>) -> R) -> R {
        action(&mut self.directing.director.borrow_mut())
    }

    fn scene_shot(&self, sight: &Sight) -> Option<(Session, Shot)> {
        let (owner, scene) = self.direct(|director| director.owner().zip(director.scene().cloned()))?;
        let culprit = || format!("the scene {}; it is ended", owner.claim.name);
        let why = match boundary::guard(self, culprit, || scene.borrow_mut().shot(self, sight, owner.clock)) {
            Some(Some(shot)) if shot.view.camera.is_finite() => return Some((owner.session, shot)),
            Some(None) => Release::Finished,
            Some(Some(_)) => {
                log::warn!("the scene {} put the camera at no real place, and is ended", owner.claim.name);
                Release::Failure
            }
            None => Release::Failure,
        };
        self.direct(|director| director.holds(owner.session) && director.release(why));
        None
    }

    fn entity_shot(&self) -> Option<Shot> {
        let index = self.directing.view_entity.get()?;
        self.engine.entity(index, |at| Pose { origin: at.origin.into(), angles: at.angles.into() }.into())
    }
}

impl Walls for Client {
    fn clear_share(&self, from: Vec3, to: Vec3) -> f32 {
        // The engine's tree walk need not end on anything else.
        if from.is_finite() && to.is_finite() { Client::clear_share(self, from, to) } else { 0.0 }
    }

    fn is_sky(&self, at: Vec3) -> bool {
        at.is_finite() && self.engine.point_contents(at, &mut 0) == CONTENTS_SKY
    }
}

fn print_status(client: &Client, _: &Args) -> CommandResult {
    let now = client.time();
    client.print(&match client.scene() {
        Some(Owner { claim: Claim { name, priority, .. }, clock, .. }) => {
            let whole = clock.ticks.map(|ticks| format!(" of {:.2}", f32::from(ticks) * TICK));
            format!(
                "{name}: priority {priority}, {:.2}{} s",
                clock.seconds_at(now),
                whole.unwrap_or_default()
            )
        }
        None => {
            let view = match client.local_player().observer_mode {
                ObserverMode::Playing if client.is_third_person() => "third person",
                ObserverMode::Playing => "first person",
                _ => "observer",
            };
            let seconds = client.directing.base_since.get().map_or(0.0, |since| (now - since).max(0.0));
            format!("base: priority 0, {seconds:.2} s, {view}")
        }
    });
    if let Some((claim, why)) = client.direct(|director| director.last_release()) {
        client.print(&format!("The last scene, {}, was released by {why}", claim.name));
    }
    Ok(())
}
