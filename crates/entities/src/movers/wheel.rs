use sdk::{Channel, Edict, Entity, Handle, Keys, Master, Usable, Use, UseKind, Vec3, link_entity};

use super::geometry::{self, Axis, angles_of, as_angles, shape};
use super::sounds::{Click, precache};
use crate::glide::Glide;

const USUAL_SPEED: f32 = 100.0;
/// How long one use keeps it turning, which bridges the gaps between a player's commands.
const GRIP_SECONDS: f32 = 0.2;
/// How often it tells its targets where it is, as it runs back.
const STEP_SECONDS: f32 = 0.1;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Still,
    Held {
        until: f32,
    },
    RunningBack,
}

/// A wheel that turns about its origin brush while the use key is held on it, and the other way at the next
/// press. It tells its target, most often a momentary_door, how far round it is. Wheels with one target turn
/// together.
#[derive(Keys)]
#[editor(brush, angles, render, target)]
struct Wheel {
    /// Degrees a second.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// Degrees from end to end. With less than 0 it starts fully on, and turns back from there.
    #[key]
    distance: f32,
    /// Degrees a second at which it runs back, if it is set to.
    #[key(name = "returnspeed")]
    return_speed: f32,
    /// What it plays as it starts to turn.
    #[key(name = "sounds")]
    sound: Click,
    /// Is solid, and is turned only by other wheels
    #[flag(1)]
    is_door: bool,
    /// Runs back when let go
    #[flag(16)]
    runs_back: bool,
    #[key(flatten)]
    axis: Axis,
    #[key(flatten)]
    master: Master,
    /// Its angles when it is fully off.
    off: Vec3,
    state: State,
    /// Whether the last press turned it towards on.
    winds_on: bool,
    /// Of wheels that turn together, only the one that was used tells the target.
    is_leading: bool,
    activator: Option<Handle>,
    last_told: Option<f32>,
    glide: Glide,
}

link_entity!(momentary_rot_button => Wheel);

impl Wheel {
    /// Degrees from fully off.
    fn position(&self, me: Edict) -> f32 {
        (angles_of(me) - self.off).dot(self.axis.degree())
    }

    /// Turns at `rate` degrees a second for `seconds`, or to its stop. Says whether there was any way to go.
    fn turn(&mut self, me: Edict, rate: f32, seconds: f32) -> bool {
        const NO_WAY: f32 = 0.01;
        let from = self.position(me);
        let to = (from + rate * seconds).clamp(0.0, self.distance);
        self.glide.turn(me, as_angles(self.off + self.axis.degree() * to), rate);
        let share = if self.distance > 0.0 { to / self.distance } else { 0.0 };
        if self.is_leading && self.last_told.replace(share) != Some(share) {
            let usage =
                Use { activator: self.activator, caller: Some(me.handle()), kind: UseKind::Set(share) };
            me.world().fire(&me.target(), usage);
        }
        (to - from).abs() > NO_WAY
    }

    fn hold(&mut self, me: Edict, winds_on: bool, is_leading: bool) {
        let was_held = matches!(self.state, State::Held { .. });
        (self.winds_on, self.is_leading) = (winds_on, is_leading);
        self.state = State::Held { until: me.world().time() + GRIP_SECONDS };
        if self.turn(me, if winds_on { self.speed } else { -self.speed }, GRIP_SECONDS) && !was_held {
            me.play(Channel::Voice, self.sound.0);
        }
    }
}

impl Entity for Wheel {
    fn spawn(&mut self, me: Edict) {
        /// The engine wraps a pusher's angles here.
        const MOST_DEGREES: f32 = 3600.0;
        shape(me, self.is_door);
        precache(me, &[self.sound.0]);
        me.set_usable(if self.is_door { Usable::No } else { Usable::Hold });
        let distance = self.distance.clamp(-MOST_DEGREES, MOST_DEGREES);
        self.off = angles_of(me) + self.axis.degree() * distance.min(0.0);
        (self.distance, self.winds_on) = (distance.abs(), distance < 0.0);
        self.speed = geometry::speed(self.speed, USUAL_SPEED);
    }

    fn think(&mut self, me: Edict) {
        self.glide.arrive(me);
        let now = me.world().time();
        match self.state {
            State::Held { until } if now < until => me.think_in(until - now),
            State::Held { .. } if self.runs_back && self.return_speed > 0.0 => {
                (self.state, self.winds_on) = (State::RunningBack, false);
                me.think_in(STEP_SECONDS);
            }
            State::RunningBack => {
                if !self.turn(me, -self.return_speed, STEP_SECONDS) {
                    self.state = State::Still;
                }
            }
            _ => self.state = State::Still,
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        // Its own word would keep it turning for ever.
        if usage.caller == Some(me.handle()) || !self.master.allows(me, usage.activator) {
            return;
        }
        let winds_on = self.winds_on == matches!(self.state, State::Held { .. });
        self.activator = usage.activator;
        self.hold(me, winds_on, true);
        let (target, class) = (me.target(), me.classname());
        for partner in
            me.world().of_class(&class).filter(|other| !target.is_empty() && other.target() == target)
        {
            partner.try_with(|wheel: &mut Self, partner| wheel.hold(partner, winds_on, false));
        }
    }
}
