//! Travel between two positions, which is what doors, buttons and lifts have in common.

use sdk::{Edict, Vec3};

use super::cooldown::Cooldown;
use super::geometry::{angles_of, as_angles};
use super::sounds::Noise;
use crate::glide::Glide;

/// A brush that is blocked both ways would otherwise turn back on every frame.
const REBOUND_INTERVAL: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum End {
    /// Where it rests until something sets it off.
    #[default]
    Home,
    Away,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Home { Self::Away } else { Self::Home }
    }
}

/// It owns the entity's thinks, except while it rests at home.
#[derive(Default)]
pub struct Shuttle {
    /// Whether the ends are angles, and not origins.
    turns: bool,
    /// In the order of [`End`].
    ends: [Vec3; 2],
    /// Where it is, or is going.
    end: End,
    glide: Glide,
    rebound: Cooldown,
    pub speed: f32,
    pub noise: Noise,
}

impl Shuttle {
    /// From where it is to an origin.
    pub fn sliding(me: Edict, to: Vec3) -> Self {
        Self { ends: [me.origin(), to], ..Self::default() }
    }

    /// From the angles that it has, through a `turn` of pitch, yaw and roll.
    pub fn turning(me: Edict, turn: Vec3) -> Self {
        Self { turns: true, ends: [angles_of(me), angles_of(me) + turn], ..Self::default() }
    }

    /// Makes the far end its home.
    pub fn swap_ends(&mut self) {
        self.ends.reverse();
    }

    /// Puts the far end at an `offset` from home.
    pub fn aim(&mut self, offset: Vec3) {
        self.ends[End::Away as usize] = self.ends[End::Home as usize] + offset;
    }

    /// Sets it at an end, with no journey.
    pub fn place(&mut self, me: Edict, end: End) {
        self.end = end;
        if self.turns {
            me.set_angles(as_angles(self.ends[end as usize]));
        }
        me.set_origin(if self.turns { me.origin() } else { self.ends[end as usize] });
    }

    /// The end that it rests at, unless it is moving.
    pub fn resting(&self) -> Option<End> {
        (!self.glide.is_moving()).then_some(self.end)
    }

    /// Sets off, unless it is at that end or on its way there.
    pub fn go(&mut self, me: Edict, end: End) {
        if std::mem::replace(&mut self.end, end) == end {
            return;
        }
        let goal = self.ends[end as usize];
        if self.turns {
            self.glide.turn(me, as_angles(goal), self.speed);
        } else {
            self.glide.slide(me, goal, self.speed);
        }
        self.noise.start(me);
    }

    /// Turns back from what blocks it, unless it has only just done so. Returns its new goal.
    pub fn rebound(&mut self, me: Edict) -> Option<End> {
        (self.glide.is_moving() && self.rebound.take(me, REBOUND_INTERVAL)).then(|| {
            self.go(me, self.end.other());
            self.end
        })
    }

    /// If it rests away, has it go home after `seconds`.
    pub fn return_after(&self, me: Edict, seconds: f32) {
        if self.resting() == Some(End::Away) {
            me.think_in(seconds);
        }
    }

    /// Call it from `think`. Returns the end that it has just reached.
    pub fn advance(&mut self, me: Edict) -> Option<End> {
        if !self.glide.is_moving() {
            self.go(me, End::Home);
        } else if self.glide.arrive(me) {
            self.noise.stop(me);
            return Some(self.end);
        }
        None
    }
}
