//! An intro or a side switch. The camera, the actors, the veil and the sounds all follow from the one clock.

use game::cameras::{Actor, GO_SOUND, Occasion, READY_SOUND, Sequence};
use game::pose;
use sdk::camera::{Clock, Path, Playhead, Rig, TICK, keep_clear};
use sdk::client::{CameraScene, Client, Figure, Shot, Sight};
use sdk::{Angles, Vec3};

/// Ticks from the start.
const OPENING_SOUND: f32 = 4.0;
pub const FADED_IN: f32 = 8.0;
/// Ticks before the end: the squad moves out, the picture fades, and the player's own view fades in.
const MOVING_OUT: f32 = 22.0;
pub const FADING_OUT: f32 = 14.0;
const HANDING_OVER: f32 = 6.0;
/// The share of the scene by which the leader has halted. Each rank halts a tick later.
const HALTED: f32 = 0.5;
const RUNNING_SPEED: f32 = 190.0;
const TURN_SECONDS: f32 = 0.25;
const BODY_RADIUS: f32 = 18.0;
const BARS: f32 = 0.11;
const NORMAL_PITCH: u8 = 100;

pub struct Playing {
    sequence: Sequence,
    occasion: Occasion,
    actors: Vec<Actor>,
    path: Path,
    playhead: Playhead,
}

/// Where an actor is, and how it has got there.
struct Step {
    origin: Vec3,
    yaw: f32,
    speed: f32,
    distance: f32,
}

impl Playing {
    pub fn new(sequence: Sequence, occasion: Occasion, actors: Vec<Actor>) -> Self {
        let seconds = (f32::from(sequence.ticks) - FADING_OUT) * TICK;
        let path = Path { poses: sequence.camera.into(), seconds };
        Self { sequence, occasion, actors, path, playhead: Playhead::default() }
    }

    fn length(&self) -> f32 {
        self.sequence.ticks.into()
    }

    fn step(&self, client: &Client, actor: &Actor, ticks: f32) -> Step {
        let ([start, end, spawn], yaw) =
            ([actor.start, actor.end, actor.spawn].map(Vec3::from), self.sequence.facing);
        let halts_at = self.length() * HALTED + f32::from(actor.rank);
        let running_seconds = (ticks - (self.length() - MOVING_OUT)) * TICK;
        if ticks < halts_at {
            let (origin, speed) =
                (start.lerp(end, ticks / halts_at), start.distance(end) / (halts_at * TICK));
            return Step { origin, yaw, speed, distance: origin.distance(start) };
        }
        let way = (spawn - end).with_z(0.0);
        if running_seconds <= 0.0 || !way.is_finite() || way.length() < BODY_RADIUS {
            return Step { origin: end, yaw, speed: 0.0, distance: 0.0 };
        }
        let room = way.length() * client.clear_share(end, end + way) - BODY_RADIUS;
        let distance = (running_seconds * RUNNING_SPEED).min(room).max(0.0);
        let turn = Angles::wrap(Angles::towards(way).yaw - yaw) * (running_seconds / TURN_SECONDS).min(1.0);
        let speed = if distance < room { RUNNING_SPEED } else { 0.0 };
        Step { origin: end + way.normalize() * distance, yaw: yaw + turn, speed, distance }
    }

    fn show_actors(&self, client: &Client, ticks: f32) {
        let arsenal = client.arsenal();
        for (actor, model) in
            self.actors.iter().filter_map(|actor| Some((actor, client.model(&actor.model)?)))
        {
            let Step { origin, yaw, speed, distance } = self.step(client, actor, ticks);
            let weapon = arsenal.numbered(actor.weapon.into()).map(|id| &arsenal[id]);
            // So that they do not march in step.
            let lead = f32::from(actor.rank) * 0.37;
            let grip = weapon.map_or("knife", |spec| &spec.pose);
            let animation = pose::marching(&model, grip, speed, distance + lead * 60.0, ticks * TICK + lead);
            let held = weapon.map(|spec| spec.models.held.as_str());
            client.show_figure(&Figure { model: &actor.model, held, origin, yaw, animation });
        }
    }

    fn play_sounds(&mut self, client: &Client, ticks: f32) {
        let (has_come, length) = (self.playhead.advance(ticks), self.length());
        let cues = [
            (OPENING_SOUND, self.occasion.sound()),
            (length * HALTED, READY_SOUND),
            (length - MOVING_OUT, GO_SOUND),
        ];
        cues.into_iter()
            .filter(|&(cue, _)| has_come(cue))
            .for_each(|(_, sound)| client.play(sound, NORMAL_PITCH));
    }
}

impl CameraScene for Playing {
    fn shot(&mut self, client: &Client, sight: &Sight, clock: Clock) -> Option<Shot> {
        let (now, length) = (client.time(), self.length());
        let (ticks, hand_over) = (clock.ticks_at(now), length - HANDING_OVER);
        self.play_sounds(client, ticks);
        if ticks >= hand_over {
            let (mut shot, left) = (Shot::from(sight.eyes()), 1.0 - clock.share(now, hand_over, length));
            (shot.veil, shot.bars) = (left, BARS * left);
            return Some(shot);
        }
        self.show_actors(client, ticks);
        let mut shot =
            Shot::from(keep_clear(client, self.sequence.anchor(), self.path.at(clock.seconds_at(now))));
        shot.veil =
            (1.0 - clock.share(now, 0.0, FADED_IN)).max(clock.share(now, length - FADING_OUT, hand_over));
        (shot.bars, shot.hides_players) = (BARS, true);
        Some(shot)
    }
}
