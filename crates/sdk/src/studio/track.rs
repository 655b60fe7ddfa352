//! What one client has been told of one player or walker lately.
//!
//! The client draws from its track, and the server judges that client's shots by its own copy.

use std::collections::VecDeque;

use engine_abi::{EF_NOINTERP, entity_state_t};
use glam::{Affine3A, Vec3};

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

    fn read(state: &entity_state_t) -> Option<Self> {
        let [pitch, yaw, height] = state.vuser1;
        (height > 0.0).then_some(Self { aim: Angles::new(pitch, yaw), height: height - HEIGHT_BIAS })
    }
}

#[derive(Clone, Copy)]
struct Sighting {
    time: f32,
    origin: Vec3,
    yaw: f32,
    model: i32,
    held_model: i32,
    fields: PoseFields,
    gaze: Option<Gaze>,
}

pub(crate) struct Track {
    /// Oldest first.
    sightings: VecDeque<Sighting>,
    last_sent: f32,
}

impl Default for Track {
    fn default() -> Self {
        Self { sightings: VecDeque::with_capacity(LENGTH), last_sent: 0.0 }
    }
}

impl Track {
    pub fn clear(&mut self) {
        self.sightings.clear();
    }

    /// Adds a player's state from the snapshot of the time `sent`. Allocates nothing.
    pub fn record(&mut self, state: &entity_state_t, sent: f32) {
        let mut new = Sighting {
            time: state.animtime.max(sent - OLDEST_COMMAND).min(sent + OLDEST_COMMAND),
            origin: state.origin.into(),
            yaw: state.angles[1],
            model: state.modelindex,
            held_model: state.weaponmodel,
            fields: PoseFields::of_state(state, true),
            gaze: Gaze::read(state),
        };
        let was_absent = (sent - std::mem::replace(&mut self.last_sent, sent)).abs() > LONGEST_ABSENCE;
        if let Some(last) = self.sightings.back() {
            let jumped = state.effects & EF_NOINTERP != 0 || last.origin.distance(new.origin) > LONGEST_STEP;
            if was_absent || jumped || last.model != new.model {
                self.clear();
            } else if new.time < last.time + TIME_STEP {
                new.time = last.time;
                self.sightings.pop_back();
            } else if self.sightings.len() == LENGTH {
                self.sightings.pop_front();
            }
        }
        self.sightings.push_back(new);
    }

    pub fn newest_gaze(&self) -> Option<Gaze> {
        self.sightings.back()?.gaze
    }

    /// The player at `moment`, or at the nearer end of the track. Nothing, if they had left it by then.
    pub fn at(&self, moment: f32) -> Option<Glimpse> {
        let next = self.sightings.partition_point(|sighting| sighting.time <= moment);
        let before = *self.sightings.get(next.saturating_sub(1))?;
        let after = *self.sightings.get(next).unwrap_or(&before);
        let span = after.time - before.time;
        let share = if span > 0.0 { (moment - before.time) / span } else { 0.0 };
        (moment <= self.last_sent + OLDEST_COMMAND).then_some(Glimpse { before, after, share })
    }
}

/// One client's tracks, by entity. Each is made when its entity is first sent.
#[derive(Default)]
pub(crate) struct Tracks(Vec<Option<Track>>);

impl Tracks {
    pub fn record(&mut self, state: &entity_state_t, sent: f32) {
        let Ok(index) = u16::try_from(state.number).map(usize::from) else { return };
        if self.0.len() <= index {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index].get_or_insert_default().record(state, sent);
    }

    pub fn of(&self, entity: usize) -> Option<&Track> {
        self.0.get(entity)?.as_ref()
    }

    pub fn forget(&mut self, entity: usize) {
        self.0.get_mut(entity).into_iter().flatten().for_each(Track::clear);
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
        let (before, after) = self.before.gaze.zip(self.after.gaze)?;
        let turn = <[f32; 3]>::from(after.aim - before.aim).map(Angles::wrap);
        let height = before.height + (after.height - before.height) * self.share;
        Some(Gaze { aim: before.aim + Angles::from(turn) * self.share, height })
    }

    pub fn model(&self) -> i32 {
        self.before.model
    }

    pub fn held_model(&self) -> i32 {
        self.before.held_model
    }

    pub fn placement(&self) -> Affine3A {
        matrices::placement(self.origin().into(), [0.0, self.yaw(), 0.0])
    }

    /// Skeletons are mixed, not fields, so this holds across any change of sequence.
    pub fn bones(&self, rig: &Rig, mouth: u8) -> Bones {
        let pose = |at: &Sighting| rig.local_pose(&PoseFields { mouth, ..at.fields }, at.time.into());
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

    fn walked() -> Track {
        let mut track = Track::default();
        track.record(&state(1.0, 0.0, 350.0), 1.0);
        track.record(&state(1.0, 0.0, 350.0), 1.05);
        track.record(&state(1.1, 20.0, 10.0), 1.12);
        track
    }

    fn x_at(track: &Track, moment: f32) -> Option<f32> {
        track.at(moment).map(|glimpse| glimpse.origin().x.round())
    }

    #[test]
    fn a_player_moves_evenly_between_their_commands_and_turns_the_short_way() {
        let track = walked();
        let places = [0.5, 1.025, 1.15, 2.0].map(|moment| x_at(&track, moment));
        assert_eq!(places, [Some(0.0), Some(5.0), Some(20.0), None]);
        assert!((track.at(1.025).unwrap().yaw() - 355.0).abs() < 0.01);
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
        let mut track = Track::default();
        let capacity = track.sightings.capacity();
        for step in 0..1000_i16 {
            track.record(&state(f32::from(step) / 100.0, step.into(), 0.0), f32::from(step) / 100.0);
        }
        assert_eq!((x_at(&track, 0.0), track.sightings.capacity()), (Some(936.0), capacity));
    }
}
