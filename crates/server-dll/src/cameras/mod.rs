//! The scenes that the server starts. Each player's director, in the SDK, decides between them.

mod ceremony;
mod halftime;
pub mod places;
mod staging;

pub use ceremony::{Ceremony, expect_someone};
use formats::map_cameras::MapCameras;
use game::cameras::{CameraShot, GO_SOUND, Kind, Occasion, READY_SOUND};
use sdk::camera::{Clock, Owner, Pose, Session};
use sdk::{Angles, Edict, Player, World};

pub fn precache(world: &World) {
    for path in Occasion::ALL.map(Occasion::sound).into_iter().chain([READY_SOUND, GO_SOUND]) {
        world.precache_sound(path);
    }
    // So that a mistake is reported as the map loads, and not in the middle of a match.
    settings(world);
}

fn config_path(map: &str) -> String {
    format!("maps/{map}.vdf")
}

/// What the map's config file says now. It is small and seldom needed, so it is read each time.
fn settings(world: &World) -> MapCameras {
    let path = config_path(&world.map_name());
    let Some(file) = world.read_file(&path) else { return MapCameras::default() };
    let cameras = MapCameras::parse(&file)
        .unwrap_or_else(|error| MapCameras { skipped: vec![error], ..Default::default() });
    cameras.skipped.iter().for_each(|error| world.warn_once(&format!("{path}: {error}")));
    cameras
}

/// Starts a scene that lasts until it is stopped, and is seen from about `pose`.
pub fn show(player: Player, kind: Kind, pose: Pose, subject: u8) -> Option<Session> {
    let session = start(player, *player, kind, player.world().time().into(), pose, subject)?;
    player.see_from(session, pose.origin);
    Some(session)
}

fn start(
    player: Player,
    keeper: Edict,
    kind: Kind,
    clock: Clock,
    pose: Pose,
    subject: u8,
) -> Option<Session> {
    let session = player.start_scene(keeper, kind.claim(), clock)?;
    let (number, ticks) = (session.number(), clock.ticks.unwrap_or(0));
    player.send(&CameraShot { number, kind: kind as u8, start: clock.start, ticks, pose, subject });
    Some(session)
}

/// The player's scene, if it is of this kind.
pub fn running(player: Player, kind: Kind) -> Option<Owner> {
    player.scene().filter(|owner| owner.claim == kind.claim())
}

pub fn stop(player: Player, kind: Kind) {
    running(player, kind).inspect(|owner| player.stop_scene(owner.session));
}

/// Starts the death camera of someone who is still standing where they were hit.
pub fn show_death(victim: Player, killer: Option<Edict>) {
    // Eyes can be hard against a low ceiling.
    let origin = victim.origin().midpoint(victim.eyes());
    let angles = killer.map_or(victim.view(), |killer| Angles::towards(killer.center() - origin));
    let subject = killer.map_or(0, |it| it.handle().index().try_into().unwrap_or(u8::MAX));
    if !victim.is_bot() {
        show(victim, Kind::Death, Pose { origin, angles }, subject);
    }
}
