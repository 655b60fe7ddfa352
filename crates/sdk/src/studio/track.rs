//! What one client has been told of one player or walker lately.
//!
//! The client draws from its track, and the server judges that client's shots by its own copy.

use std::collections::VecDeque;

use engine_abi::{EF_NOINTERP, entity_state_t};
use glam::{Affine3A, Vec3};

use super::pose::SentPose;
use super::{Bones, PoseFields, Rig, matrices};
use crate::Angles;

/// As many snapshots as engines keep.
const LENGTH: usize = 64;
/// A player who is further than this from their last place has jumped there.
const LONGEST_STEP: f32 = 128.0;
/// One who has been left out of snapshots for longer than this was dead or out of sight.
const LONGEST_ABSENCE: f32 = 0.3;
/// A state dates from its player's last command, unless that is older than this.
const OLDEST_COMMAND: f32 = 0.1;
/// `animtime` is rounded afresh for each snapshot, so closer times than this are one.
const TIME_STEP: f32 = 0.0015;
/// Keeps a gaze's height above 0, which stands for no gaze.
const HEIGHT_BIAS: f32 = 64.0;

/// Where a player looks from and to. Only their followers are told.
#[derive(Clone, Copy)]
pub(crate) struct Gaze {
    pub aim: Angles,
    /// Of their eyes, above their origin.
    pub height: f32,
}

impl Gaze {
    pub fn write(self, state: &mut entity_state_t) {
        let height = (self.height + HEIGHT_BIAS).clamp(1.0, 2.0 * HEIGHT_BIAS - 1.0);
        state.vuser1 = [Angles::wrap(self.aim.pitch), Angles::wrap(self.aim.yaw), height];
    }

    fn read([pitch, yaw, height]: [f32; 3]) -> Option<Self> {
        (height > 0.0).then_some(Self { aim: Angles::new(pitch, yaw), height: height - HEIGHT_BIAS })
    }
}

/// What one snapshot said of an entity.
#[derive(Clone, Copy)]
struct Sighting {
    time: f32,
    origin: Vec3,
    yaw: f32,
    model: u16,
    held_model: u16,
    pose: SentPose,
    gaze: [f32; 3],
}

impl Sighting {
    fn of(state: &entity_state_t, sent: f32) -> Self {
        Self {
            time: state.animtime.max(sent - OLDEST_COMMAND).min(sent + OLDEST_COMMAND),
            origin: state.origin.into(),
            yaw: state.angles[1],
            model: state.modelindex as u16,
            held_model: state.weaponmodel as u16,
            pose: SentPose::of(state),
            gaze: state.vuser1,
        }
    }
}

/// A sighting, with the number in the log of its entity's one before.
#[derive(Clone, Copy)]
struct Entry {
    sighting: Sighting,
    previous: Option<u64>,
}

#[derive(Clone, Copy)]
struct Latest {
    entry: Entry,
    sent: f32,
}

/// One client's tracks.
#[derive(Default)]
pub(crate) struct Tracks {
    /// By entity.
    latest: Vec<Option<Latest>>,
    /// All their earlier sightings, oldest first. A list for each entity would miss the cache on every write.
    log: VecDeque<Entry>,
    /// How many have left the log.
    dropped: u64,
    /// How many entities have a track, and the most that have had one at once.
    tracked: usize,
    most_tracked: usize,
}

impl Tracks {
    /// Adds an entity's state from the snapshot of the time `sent`. Only a new entity can make it allocate.
    #[inline]
    pub fn record(&mut self, state: &entity_state_t, sent: f32) {
        let Ok(index) = u16::try_from(state.number).map(usize::from) else { return };
        let mut entry = Entry { sighting: Sighting::of(state, sent), previous: None };
        let Some(Some(latest)) = self.latest.get_mut(index) else {
            return self.begin(index, Latest { entry, sent });
        };
        let (last, new) = (&latest.entry.sighting, &mut entry.sighting);
        let goes_on = (sent - latest.sent).abs() <= LONGEST_ABSENCE
            && state.effects & EF_NOINTERP == 0
            && last.origin.distance_squared(new.origin) <= LONGEST_STEP * LONGEST_STEP
            && last.model == new.model;
        if goes_on && new.time < last.time + TIME_STEP {
            (new.time, entry.previous) = (last.time, latest.entry.previous);
        } else if goes_on {
            if self.log.len() == self.most_tracked * (LENGTH - 1) {
                self.log.pop_front();
                self.dropped += 1;
            }
            entry.previous = Some(self.dropped + self.log.len() as u64);
            self.log.push_back(latest.entry);
        }
        *latest = Latest { entry, sent };
    }

    fn begin(&mut self, entity: usize, first: Latest) {
        self.latest.resize(self.latest.len().max(entity + 1), None);
        self.latest[entity] = Some(first);
        self.tracked += 1;
        self.most_tracked = self.most_tracked.max(self.tracked);
        self.log.reserve(self.most_tracked * (LENGTH - 1) - self.log.len());
    }

    pub fn forget(&mut self, entity: usize) {
        self.tracked -= usize::from(self.latest.get_mut(entity).and_then(Option::take).is_some());
    }

    pub fn newest_gaze(&self, entity: usize) -> Option<Gaze> {
        Gaze::read(self.latest.get(entity)?.as_ref()?.entry.sighting.gaze)
    }

    /// An entity at `moment`, or at the nearer end of its track. Nothing, if it had left that by then.
    pub fn at(&self, entity: usize, moment: f32) -> Option<Glimpse> {
        let latest = self.latest.get(entity)?.as_ref().filter(|it| moment <= it.sent + OLDEST_COMMAND)?;
        let previous = |of: &Entry| self.log.get(of.previous?.checked_sub(self.dropped)? as usize);
        let (mut before, mut after) = (&latest.entry, &latest.entry);
        while before.sighting.time > moment {
            after = before;
            let Some(earlier) = previous(before) else { break };
            before = earlier;
        }
        let (before, after) = (before.sighting, after.sighting);
        let span = after.time - before.time;
        let share = if span > 0.0 { (moment - before.time) / span } else { 0.0 };
        Some(Glimpse { before, after, share })
    }
}

/// A player between two snapshots.
pub(crate) struct Glimpse {
    before: Sighting,
    after: Sighting,
    share: f32,
}

impl Glimpse {
    pub fn origin(&self) -> Vec3 {
        self.before.origin.lerp(self.after.origin, self.share)
    }

    pub fn yaw(&self) -> f32 {
        self.before.yaw + Angles::wrap(self.after.yaw - self.before.yaw) * self.share
    }

    pub fn velocity(&self) -> Vec3 {
        (self.after.origin - self.before.origin) / (self.after.time - self.before.time).max(TIME_STEP)
    }

    pub fn gaze(&self) -> Option<Gaze> {
        let (before, after) = Gaze::read(self.before.gaze).zip(Gaze::read(self.after.gaze))?;
        let turn = <[f32; 3]>::from(after.aim - before.aim).map(Angles::wrap);
        let height = before.height + (after.height - before.height) * self.share;
        Some(Gaze { aim: before.aim + Angles::from(turn) * self.share, height })
    }

    pub fn model(&self) -> i32 {
        self.before.model.into()
    }

    pub fn held_model(&self) -> i32 {
        self.before.held_model.into()
    }

    pub fn placement(&self) -> Affine3A {
        matrices::placement(self.origin().into(), [0.0, self.yaw(), 0.0])
    }

    /// Skeletons are mixed, not fields, so this holds across any change of sequence.
    pub fn bones(&self, rig: &Rig, mouth: u8) -> Bones {
        let pose = |at: &Sighting| rig.local_pose(&PoseFields { mouth, ..at.pose.decode() }, at.time.into());
        let mut mixed = pose(&self.before);
        if self.share > 0.0 {
            rig.model().mix(&mut mixed, &pose(&self.after), self.share);
        }
        rig.place(&mixed, self.placement())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(animtime: f32, x: f32, yaw: f32) -> entity_state_t {
        entity_state_t { animtime, origin: [x, 0.0, 0.0], angles: [0.0, yaw, 0.0], ..Default::default() }
    }

    fn walked() -> Tracks {
        let mut track = Tracks::default();
        track.record(&state(1.0, 0.0, 350.0), 1.0);
        track.record(&state(1.0, 0.0, 350.0), 1.05);
        track.record(&state(1.1, 20.0, 10.0), 1.12);
        track
    }

    fn x_at(track: &Tracks, moment: f32) -> Option<f32> {
        track.at(0, moment).map(|glimpse| glimpse.origin().x.round())
    }

    #[test]
    fn a_player_moves_evenly_between_their_commands_and_turns_the_short_way() {
        let track = walked();
        let places = [0.5, 1.025, 1.15, 2.0].map(|moment| x_at(&track, moment));
        assert_eq!(places, [Some(0.0), Some(5.0), Some(20.0), None]);
        assert!((track.at(0, 1.025).unwrap().yaw() - 355.0).abs() < 0.01);
    }

    #[test]
    fn a_jump_an_absence_or_another_model_starts_the_track_again() {
        let next = state(1.2, 40.0, 0.0);
        for (state, sent, expected) in [
            (next, 1.2, 0.0),
            (next, 1.5, 40.0),
            (state(1.2, 400.0, 0.0), 1.2, 400.0),
            (entity_state_t { effects: EF_NOINTERP, ..next }, 1.2, 40.0),
            (entity_state_t { modelindex: 7, ..next }, 1.2, 40.0),
        ] {
            let mut track = walked();
            track.record(&state, sent);
            assert_eq!(x_at(&track, 1.0), Some(expected));
        }
    }

    #[test]
    fn a_full_track_drops_its_oldest_and_never_grows() {
        let mut track = Tracks::default();
        track.record(&state(0.0, 0.0, 0.0), 0.0);
        let capacity = track.log.capacity();
        for step in 0..1000_i16 {
            track.record(&state(f32::from(step) / 100.0, step.into(), 0.0), f32::from(step) / 100.0);
        }
        assert_eq!((x_at(&track, 0.0), track.log.capacity()), (Some(936.0), capacity));
    }

    #[test]
    fn respawning_does_not_make_the_log_grow() {
        let mut tracks = walked();
        let capacity = tracks.log.capacity();
        for _ in 0..100 {
            [0, 0, 5].into_iter().for_each(|entity| tracks.forget(entity));
            tracks.record(&state(2.0, 0.0, 0.0), 2.0);
        }
        assert_eq!((x_at(&tracks, 1.0), tracks.log.capacity()), (Some(0.0), capacity));
    }

    #[test]
    fn entities_that_share_the_log_each_keep_their_own_past() {
        let mut tracks = Tracks::default();
        for step in 0..200_i16 {
            let time = f32::from(step) / 100.0;
            for number in 0..3_i16 {
                let state = state(time, (step + 1000 * number).into(), 0.0);
                tracks.record(&entity_state_t { number: number.into(), ..state }, time);
            }
        }
        tracks.forget(1);
        let places =
            |moment| [0, 1, 2].map(|entity| tracks.at(entity, moment).map(|it| it.origin().x.round()));
        assert_eq!(places(1.5), [Some(150.0), None, Some(2150.0)]);
        assert_eq!(places(0.0), [Some(136.0), None, Some(2136.0)]);
    }
}
