//! Carrying a camera along path_corners.

use sdk::keys::Target;
use sdk::{Edict, Handle, Keys};

use crate::trains::Corner;

const USUAL_RATE: f32 = 500.0;

#[derive(Keys)]
pub(super) struct Dolly {
    /// The first path_corner of its path. It counts as reached at once, so put the camera there.
    #[key(name = "moveto")]
    path: Target,
    /// Its speed at the start, and until a path_corner gives another.
    #[key(name = "speed")]
    initial_speed: f32,
    /// How fast it gains speed, in units a second each second.
    #[key(default = 500)]
    acceleration: f32,
    /// How fast it loses speed, as it does before a corner with a wait and at the end of the path.
    #[key(default = 500)]
    deceleration: f32,
    leg: Option<Leg>,
    speed: f32,
    cruising_speed: f32,
    rest_seconds: f32,
}

#[derive(Clone, Copy)]
enum Leg {
    Leaving(Handle),
    Towards { corner: Handle, stops: bool },
}

impl Dolly {
    pub fn start(&mut self, me: Edict) {
        self.leg = me.world().named(&self.path).next().map(|first| Leg::Leaving(first.handle()));
        self.speed = self.initial_speed.max(0.0);
        (self.cruising_speed, self.rest_seconds) = (self.speed, 0.0);
    }

    /// Passes one corner at most, so that a ring of corners in one place cannot hold up the frame.
    pub fn advance(&mut self, me: Edict, seconds: f32) {
        if self.rest_seconds > 0.0 {
            self.rest_seconds -= seconds;
            return;
        }
        match self.leg {
            Some(Leg::Leaving(corner)) => self.pass(me, corner),
            Some(Leg::Towards { corner, stops }) => {
                let Some(goal) = me.world().get(corner).map(Edict::origin) else { return };
                self.adjust_speed(seconds, stops.then(|| me.origin().distance(goal)));
                me.set_origin(me.origin().move_towards(goal, self.speed * seconds));
                if me.origin() == goal {
                    self.pass(me, corner);
                }
            }
            None => {}
        }
    }

    fn adjust_speed(&mut self, seconds: f32, to_stop: Option<f32>) {
        let rate = |rate: f32| if rate > 0.0 { rate } else { USUAL_RATE };
        let (gain, loss) = (rate(self.acceleration), rate(self.deceleration));
        let eased = self.cruising_speed.min(self.speed + gain * seconds).max(self.speed - loss * seconds);
        self.speed = to_stop.map_or(eased, |distance| eased.min((2.0 * loss * distance).sqrt()));
    }

    fn pass(&mut self, me: Edict, corner: Handle) {
        self.leg = None;
        let Some(stop) = me.world().get(corner) else { return };
        let (here, next_name) = (Corner::of(stop), stop.target());
        Corner::arrive(stop, me);
        if here.speed > 0.0 {
            self.cruising_speed = here.speed;
        }
        if here.wait > 0.0 {
            (self.rest_seconds, self.speed) = (here.wait, 0.0);
        }
        let Some(next) = me.world().named(&next_name).next() else { return };
        let there = Corner::of(next);
        if there.is_jumped_to {
            me.set_origin(next.origin());
        }
        self.leg =
            Some(Leg::Towards { corner: next.handle(), stops: there.wait > 0.0 || next.target().is_empty() });
    }
}
