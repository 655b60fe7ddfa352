//! Taking a pusher to a place, or to a heading, at a steady speed.

use sdk::{Angles, Edict, Vec3};

/// A journey takes no less than this, so that even one of no length ends in a think.
const SHORTEST_SECONDS: f32 = 0.001;

#[derive(Clone, Copy)]
enum Goal {
    Origin(Vec3),
    Angles(Angles),
}

/// A pusher's journey. It takes the entity's next think, which comes late if something blocks the way.
#[derive(Default)]
pub struct Glide(Option<Goal>);

impl Glide {
    /// Sets off for an origin, at `speed` units a second.
    pub fn slide(&mut self, me: Edict, to: Vec3, speed: f32) {
        let velocity = self.set_off(me, Goal::Origin(to), to - me.origin(), speed);
        me.set_velocity(velocity);
    }

    /// Starts turning to some angles, at `speed` degrees a second. They are not wrapped, so 720 is two turns.
    pub fn turn(&mut self, me: Edict, to: Angles, speed: f32) {
        let way = <[f32; 3]>::from(to - me.angles()).into();
        let spin = self.set_off(me, Goal::Angles(to), way, speed);
        me.set_spin(spin.to_array().into());
    }

    /// Call it from `think`. If a journey has ended, this sets the entity exactly at its goal, and says so.
    pub fn arrive(&mut self, me: Edict) -> bool {
        match self.0 {
            Some(Goal::Origin(origin)) => me.set_origin(origin),
            Some(Goal::Angles(angles)) => {
                me.set_angles(angles);
                // The engine works out its box only when it is placed.
                me.set_origin(me.origin());
            }
            None => return false,
        }
        self.halt(me);
        true
    }

    /// Stops where it is.
    pub fn halt(&mut self, me: Edict) {
        match self.0.take() {
            Some(Goal::Origin(_)) => me.set_velocity(Vec3::ZERO),
            Some(Goal::Angles(_)) => me.set_spin(Angles::default()),
            None => return,
        }
        me.cancel_think();
    }

    /// Whether it is on its way.
    pub fn is_moving(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the rate of change that covers `way`. With no speed it never arrives.
    fn set_off(&mut self, me: Edict, goal: Goal, way: Vec3, speed: f32) -> Vec3 {
        self.halt(me);
        self.0 = Some(goal);
        let seconds = if way == Vec3::ZERO { 0.0 } else { way.length() / speed.abs() };
        if !seconds.is_finite() {
            me.cancel_think();
            return Vec3::ZERO;
        }
        let seconds = seconds.max(SHORTEST_SECONDS);
        me.think_in(seconds);
        way / seconds
    }
}
