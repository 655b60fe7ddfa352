use sdk::{
    Angles, Channel, Choice, Edict, Entity, Flags, Keys, Sound, Usable, Use, UseKind, Vec3, link_entity,
};

use super::driver::Driver;
use super::steering::Steering;
use super::track::{self, Place, Track};
use crate::glide::Glide;
use crate::movers::geometry::{self, shape};
use crate::movers::harm::Crusher;

const DEFAULT_SPEED: f32 = 100.0;
/// It heads for where it will be this soon, which rounds the corners.
const FORESIGHT_SECONDS: f32 = 0.1;
const HIGHEST_RIDE: f32 = 8192.0;
const NOTCHES: f32 = 4.0;
/// The most upward speed given to a rider who is caught against something.
const JOLT: f32 = 50.0;

const START_SOUND: &str = "plats/ttrain_start1.wav";
const BRAKE_SOUND: &str = "plats/ttrain_brake1.wav";
const CONTROLS_SOUND: &str = "plats/train_use1.wav";

#[derive(Clone, Copy, Default, PartialEq, Choice)]
enum Rumble {
    #[default]
    Silent = 0,
    /// Rumble 1
    First = 1,
    /// Rumble 2
    Second = 2,
    /// Rumble 3
    Third = 3,
    /// Rumble 4
    Fourth = 4,
    /// Rumble 5
    Fifth = 5,
    /// Rumble 6
    Sixth = 6,
}

impl Rumble {
    fn path(self) -> &'static str {
        match self {
            Self::Silent => "",
            Self::First => "plats/ttrain1.wav",
            Self::Second => "plats/ttrain2.wav",
            Self::Third => "plats/ttrain3.wav",
            Self::Fourth => "plats/ttrain4.wav",
            Self::Fifth => "plats/ttrain6.wav",
            Self::Sixth => "plats/ttrain7.wav",
        }
    }
}

/// A train on a railway of path_track points, of which its target is the first. Build it facing west, with an
/// origin brush. Using it starts and stops it. A rider takes the controls with the use key, and then changes
/// speed with forward and back.
#[derive(Keys)]
#[editor(brush, target, render)]
struct TrackTrain {
    /// Its top speed.
    #[key(name = "speed", default = DEFAULT_SPEED)]
    top_speed: f32,
    /// Its speed as the round begins.
    #[key(name = "startspeed")]
    speed: f32,
    /// How far above the railway its origin rides.
    #[key]
    height: f32,
    /// Damage to whatever blocks it, up to 100 times a second.
    #[key(name = "dmg")]
    damage: f32,
    /// Its sound while it runs.
    #[key(name = "sounds")]
    rumble: Rumble,
    /// How loud it is, from 1 to 10.
    #[key(default = 10)]
    volume: f32,
    #[key(flatten)]
    steering: Steering,
    /// Players cannot drive it
    #[flag(2)]
    is_driverless: bool,
    /// Cannot be driven backwards
    #[flag(4)]
    is_forward_only: bool,
    /// Stops nothing
    #[flag(8)]
    is_passable: bool,
    place: Option<Place>,
    /// Its clock when `place` was last brought up to date.
    placed_at: f32,
    /// The last stretch to a dead end.
    arrival: Glide,
    driver: Driver,
    crusher: Crusher,
    is_aligned: bool,
    is_rumbling: bool,
}

link_entity!(func_tracktrain => TrackTrain);

impl TrackTrain {
    fn sound<'a>(&self, path: &'a str) -> Sound<'a> {
        Sound::new(path).volume(if self.volume > 0.0 { self.volume / 10.0 } else { 1.0 })
    }

    fn sound_speed(&mut self, me: Edict) {
        let is_running = self.speed != 0.0 && self.rumble != Rumble::Silent;
        if std::mem::replace(&mut self.is_rumbling, is_running) != is_running {
            me.play(Channel::Item, self.sound(if is_running { START_SOUND } else { BRAKE_SOUND }));
        }
        let path = if is_running { self.rumble.path() } else { "" };
        me.start_loop(self.sound(path).pitch(60.0 + self.speed.abs() * 0.14));
    }

    fn set_speed(&mut self, me: Edict, speed: f32) {
        self.speed = if self.place.is_some() { geometry::speed(speed, 0.0).copysign(speed) } else { 0.0 };
        self.placed_at = me.clock();
        self.arrival.halt(me);
        self.sound_speed(me);
        self.aim(me);
    }

    fn shift(&mut self, me: Edict, notches: f32) {
        let notch = (self.speed / self.top_speed * NOTCHES).round() + notches;
        let lowest = if self.is_forward_only { 0.0 } else { -NOTCHES };
        self.set_speed(me, notch.clamp(lowest, NOTCHES) / NOTCHES * self.top_speed);
    }

    /// Moves its place on, and obeys the points that it passes.
    fn advance(&mut self, me: Edict, distance: f32) {
        let Some(place) = self.place.filter(|_| distance != 0.0) else { return };
        let mut obey = |point| {
            let signal = Track::pass(point, me);
            self.is_driverless |= signal.takes_controls;
            if self.is_driverless && signal.speed != 0.0 {
                self.speed = signal.speed;
            }
        };
        self.place = Some(place.travel(me.world(), distance, &mut obey).place);
        if self.is_driverless {
            self.driver.dismiss(me);
        }
    }

    /// Sets its motion for the coming frame.
    fn aim(&mut self, me: Edict) {
        let running = self.place.filter(|_| self.speed != 0.0);
        me.set_velocity(Vec3::ZERO);
        me.set_spin(Angles::default());
        me.set_flag(Flags::ALWAYS_THINK, running.is_some() || self.driver.is_there());
        // It thinks after every frame, and this keeps a long one from carrying it past its goal.
        me.think_in(FORESIGHT_SECONDS);
        let Some(place) = running else { return };
        let foresight = self.speed * FORESIGHT_SECONDS;
        let journey = place.travel(me.world(), foresight, |_| {});
        let goal = journey.place.at + Vec3::Z * self.height;
        if journey.met_dead_end {
            me.set_flag(Flags::ALWAYS_THINK, false);
            self.arrival.slide(me, goal, self.speed);
            self.advance(me, foresight);
        } else {
            me.set_velocity((goal - me.origin()) / FORESIGHT_SECONDS);
            self.steering.steer(me, place, FORESIGHT_SECONDS);
        }
    }
}

impl Entity for TrackTrain {
    fn spawn(&mut self, me: Edict) {
        shape(me, !self.is_passable);
        self.height = self.height.clamp(-HIGHEST_RIDE, HIGHEST_RIDE);
        self.top_speed = geometry::speed(self.top_speed, DEFAULT_SPEED);
        if self.rumble != Rumble::Silent {
            for path in [self.rumble.path(), START_SOUND, BRAKE_SOUND] {
                me.world().precache_sound(path);
            }
        }
        if !self.is_driverless {
            me.world().precache_sound(CONTROLS_SOUND);
            me.set_usable(Usable::Aboard);
        }
    }

    fn start(&mut self, me: Edict) {
        let first = track::find(me.world(), &me.target()).and_then(|first| me.world().get(first));
        self.place = first.map(|first| Place { behind: first.handle(), at: first.origin() });
        if let Some(first) = first {
            me.set_origin(first.origin() + Vec3::Z * self.height);
        }
        // It can tell which way to face only once every point has started.
        me.think_in(0.0);
    }

    fn think(&mut self, me: Edict) {
        let since = std::mem::replace(&mut self.placed_at, me.clock());
        if let Some(place) = self.place.filter(|_| !std::mem::replace(&mut self.is_aligned, true)) {
            me.set_angles(self.steering.heading(me, place).unwrap_or_default());
            me.set_origin(me.origin());
        } else if self.arrival.arrive(me) {
            self.set_speed(me, 0.0);
            return self.place.into_iter().for_each(|end| Track::halt(end.behind, me));
        } else {
            self.advance(me, self.speed * (self.placed_at - since));
        }
        match self.driver.notches(me) {
            0.0 if self.speed == 0.0 && !self.driver.is_there() => {}
            0.0 => self.set_speed(me, self.speed),
            notches => self.shift(me, notches),
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let player = usage.activator.and_then(|user| me.world().get(user)?.as_player());
        match (usage.kind, player) {
            (UseKind::Hand, Some(player)) if !self.is_driverless => {
                if self.driver.toggle(me, player) {
                    player.play(Channel::Item, CONTROLS_SOUND);
                    self.set_speed(me, self.speed);
                }
            }
            (UseKind::Hand, _) => {}
            (UseKind::Set(notches), _) => self.shift(me, notches),
            (kind, _) => match (self.speed != 0.0, kind.applied_to(self.speed != 0.0)) {
                (false, true) => self.set_speed(me, self.top_speed),
                (true, false) => self.set_speed(me, 0.0),
                _ => {}
            },
        }
    }

    fn blocked(&mut self, me: Edict, other: Edict) {
        if other.ground() != Some(me) {
            other.set_velocity((other.origin() - me.origin()).normalize_or_zero() * self.damage);
            self.crusher.crush(me, other, self.damage);
        } else if other.velocity().z == 0.0 {
            other.set_velocity(other.velocity().with_z(self.speed.abs().min(JOLT)));
        }
    }

    fn removed(&mut self, me: Edict) {
        self.driver.dismiss(me);
    }
}
