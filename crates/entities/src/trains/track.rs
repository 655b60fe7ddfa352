//! Railways: their points, and journeys along them.

use sdk::keys::Target;
use sdk::{Edict, Entity, Handle, Keys, Use, Vec3, World, link_entity};

/// A ring of points in one place has no end and no length.
const MOST_POINTS_AT_ONCE: usize = 64;

/// A point on the railway of a func_tracktrain. Its target is the next one. Using it switches to its branch and
/// back or, if it has none, closes and opens it.
#[derive(Keys)]
#[editor(target)]
pub(super) struct Track {
    /// The point that the branch leads to.
    #[key(name = "altpath")]
    branch_name: Target,
    /// The entities to use when a train passes.
    #[key(name = "message")]
    on_passing: Target,
    /// The entities to use when a train can go no further than here.
    #[key(name = "netname")]
    on_dead_end: Target,
    /// The new speed of a passing train that nobody can drive; 0 keeps the last.
    #[key]
    speed: f32,
    /// Starts closed
    #[flag(1)]
    is_closed: bool,
    /// Acts for the first train only
    #[flag(2)]
    fires_once: bool,
    /// The branch is for trains that go backwards
    #[flag(4)]
    branches_backwards: bool,
    /// Takes away the controls of a passing train
    #[flag(8)]
    takes_controls: bool,
    /// Starts switched to its branch
    #[flag(32768)]
    is_switched: bool,
    next: Option<Handle>,
    previous: Option<Handle>,
    branch: Option<Handle>,
}

link_entity!(path_track => Track);

/// The path_track that has this name.
pub(super) fn find(world: &World, name: &str) -> Option<Handle> {
    world.named(name).find(|point| point.classname() == "path_track").map(Edict::handle)
}

impl Entity for Track {
    fn start(&mut self, me: Edict) {
        let (world, here, name) = (me.world(), me.handle(), me.targetname());
        (self.next, self.branch) = (find(world, &me.target()), find(world, &self.branch_name));
        for onward in [self.next, self.branch].into_iter().filter_map(|onward| world.get(onward?)) {
            let name = name.clone();
            onward.with(move |onward: &mut Self, _| {
                // A point reaches its own branch only by being switched.
                if *onward.branch_name != name {
                    onward.previous = Some(here);
                }
            });
        }
    }

    fn used(&mut self, _: Edict, usage: Use) {
        let diverts = if self.branch.is_some() { &mut self.is_switched } else { &mut self.is_closed };
        *diverts = !usage.kind.applied_to(!*diverts);
    }
}

/// What passing a point does to a train.
#[derive(Default)]
pub(super) struct Signal {
    pub takes_controls: bool,
    pub speed: f32,
}

impl Track {
    /// Uses what the point names for a passing train.
    pub fn pass(point: Handle, train: Edict) -> Signal {
        let passed = Self::read(train.world(), point, |track| {
            let name = if track.fires_once {
                std::mem::take(&mut track.on_passing)
            } else {
                track.on_passing.clone()
            };
            (name, Signal { takes_controls: track.takes_controls, speed: track.speed })
        });
        let (name, signal) = passed.unwrap_or_default();
        super::announce(train, &name);
        signal
    }

    /// Uses what the point names for a train that has had to stop there.
    pub fn halt(point: Handle, train: Edict) {
        let name = Self::read(train.world(), point, |track| track.on_dead_end.clone());
        super::announce(train, &name.unwrap_or_default());
    }

    fn read<R>(world: &World, point: Handle, look: impl FnOnce(&mut Self) -> R) -> Option<R> {
        world.get(point)?.try_with(|track, _| look(track))
    }

    fn neighbour(world: &World, point: Handle, backwards: bool) -> Option<Handle> {
        Self::read(world, point, |track| {
            let branch = track.branch.filter(|_| track.is_switched && track.branches_backwards == backwards);
            branch.or(if backwards { track.previous } else { track.next })
        })?
    }
}

/// Somewhere on a railway.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The last point at or behind it, as the railway runs.
    pub behind: Handle,
    pub at: Vec3,
}

/// How a journey ended.
pub(super) struct Journey {
    pub place: Place,
    /// It fell short, at `place.behind`.
    pub met_dead_end: bool,
}

impl Place {
    /// Goes `distance` along the railway, backwards if it is negative, and tells `passing` of each point reached.
    pub fn travel(mut self, world: &World, distance: f32, mut passing: impl FnMut(Handle)) -> Journey {
        let (backwards, mut left) = (distance < 0.0, distance.abs());
        for _ in 0..MOST_POINTS_AT_ONCE {
            let Some((point, goal)) = self.goal(world, backwards) else {
                return Journey { place: self, met_dead_end: true };
            };
            let gap = self.at.distance(goal);
            if backwards {
                self.behind = point;
            }
            if gap > left {
                self.at = self.at.move_towards(goal, left);
                break;
            }
            (self, left) = (Self { behind: point, at: goal }, left - gap);
            passing(point);
        }
        Journey { place: self, met_dead_end: false }
    }

    /// The next point to reach, unless the railway ends here or that point is closed.
    fn goal(self, world: &World, backwards: bool) -> Option<(Handle, Vec3)> {
        let last = world.get(self.behind)?.origin();
        if backwards && last != self.at {
            return Some((self.behind, last));
        }
        let point = Track::neighbour(world, self.behind, backwards)?;
        let is_open = Track::read(world, point, |track| !track.is_closed)?;
        is_open.then_some((point, world.get(point)?.origin()))
    }
}
