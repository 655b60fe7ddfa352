//! Turns the server's messages into scenes for the SDK's director.

mod death;
mod sequence;
mod title;

use game::Team;
use game::cameras::{Actor, BLACKOUT_TICKS, CameraShot, Kind, MOST_ACTORS, Occasion, Sequence, TOP_HEIGHT};
use sdk::camera::{Boom, Clock, Orbit, Rig, Session};
use sdk::client::{Client, Incoming, Pose, Shot, Sight};
use sdk::{Angles, Vec3};

const ORBIT: Orbit =
    Orbit { centre: Vec3::ZERO, distance: 96.0, angles: Angles::new(28.0, 0.0), degrees_a_second: 24.0 };
/// Straight down, a view has no yaw.
const TOP_PITCH: f32 = 89.9;

/// What the HUD says of a scene.
#[derive(Clone, Copy)]
pub enum Subject {
    Shot(Kind, u8),
    Squad(Occasion, Team),
}

#[derive(Default)]
pub struct Scenes {
    /// By rank. They come just before their sequence.
    actors: [Option<Actor>; MOST_ACTORS],
    latest: Option<(Session, Subject)>,
}

impl Scenes {
    pub fn message(&mut self, client: &Client, incoming: &Incoming) {
        let started = if let Some(shot) = incoming.read() {
            start_shot(client, shot)
        } else if let Some(sequence) = incoming.read() {
            self.start_sequence(client, sequence)
        } else {
            if let Some(actor) = incoming.read::<Actor>() {
                self.actors
                    .get_mut(usize::from(actor.rank))
                    .into_iter()
                    .for_each(|it| *it = Some(actor.clone()));
            }
            None
        };
        self.latest = started.or(self.latest);
    }

    /// The scene that has the view, if it is one of these.
    pub fn subject(&self, client: &Client) -> Option<Subject> {
        let (session, subject) = self.latest?;
        (client.scene()?.session == session).then_some(subject)
    }

    fn start_sequence(&mut self, client: &Client, sequence: Sequence) -> Option<(Session, Subject)> {
        let (occasion, team) =
            (*Occasion::ALL.get(usize::from(sequence.phase))?, Team::from_number(sequence.side)?);
        let actors =
            std::mem::take(&mut self.actors).into_iter().flatten().filter(|it| it.number == sequence.number);
        let scene = sequence::Playing::new(sequence, occasion, actors.collect());
        let clock = Clock::from(sequence.start).lasting(sequence.ticks);
        Some((
            client.follow_scene(sequence.number, occasion.claim(), clock, scene)?,
            Subject::Squad(occasion, team),
        ))
    }
}

fn start_shot(client: &Client, shot: CameraShot) -> Option<(Session, Subject)> {
    let CameraShot { number, kind, start, ticks, pose, subject } = shot;
    let kind = Kind::from_number(kind).filter(|_| pose.is_finite())?;
    let (claim, clock) = (kind.claim(), Clock { start, ticks: Some(ticks).filter(|&ticks| ticks > 0) });
    let session = match kind {
        Kind::Death => client.follow_scene(number, claim, clock, death::Dying::new(client, pose, subject)),
        _ => {
            let (last_seen, mut boom) = (client.camera(), Boom::default());
            client.follow_scene(number, claim, clock, move |client: &Client, sight: &Sight, clock: Clock| {
                Some(match kind {
                    Kind::PreArm => blackout(last_seen, clock.share(client.time(), 0.0, BLACKOUT_TICKS)),
                    Kind::Bomb => {
                        let wanted =
                            Orbit { centre: pose.origin, ..ORBIT }.at(clock.seconds_at(client.time()));
                        boom.hold(client, pose.origin, wanted, sight.seconds).into()
                    }
                    Kind::Top => from_above(client, sight, &mut boom).into(),
                    _ => pose.into(),
                })
            })
        }
    };
    Some((session?, Subject::Shot(kind, subject)))
}

fn blackout(camera: Pose, veil: f32) -> Shot {
    let mut shot = Shot::from(camera);
    shot.veil = veil;
    shot
}

/// Over the player who is followed, or else over the observer, who can fly about and turn the picture.
fn from_above(client: &Client, sight: &Sight, boom: &mut Boom) -> Pose {
    let anchor = client.watched().map_or(sight.eyes(), |watched| watched.eyes).origin;
    let wanted =
        Pose { origin: anchor + Vec3::Z * TOP_HEIGHT, angles: Angles::new(TOP_PITCH, sight.view.yaw) };
    boom.hold(client, anchor, wanted, sight.seconds)
}
