use sdk::keys::SoundFile;
use sdk::{Edict, Entity, Keys, Sound, Use, Vec3, link_entity};

use super::geometry::{self, Axis, as_angles, or_usual, shape, within_map};
use super::harm::{Crusher, strike};
use super::sounds::{Whirr, precache};

/// One that starts on waits this long, which maps are timed by.
const START_SECONDS: f32 = 1.5;
/// How often its speed changes as it gathers or loses it.
const STEP_SECONDS: f32 = 0.1;
/// The engine moves a pusher only while it has a think to come.
const CRUISE_SECONDS: f32 = 10.0;
const FULL_VOLUME: f32 = 10.0;

/// Spins about its origin brush, as a fan does. Using it starts and stops it.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct Rotating {
    /// Degrees a second, anticlockwise.
    #[key]
    speed: f32,
    /// The percentage of that speed which it gains or loses in a tenth of a second. With 0, all of it.
    #[key(name = "fanfriction")]
    friction: f32,
    /// Damage to whatever blocks it, up to 100 times a second.
    #[key(name = "dmg")]
    damage: f32,
    /// What it plays while it spins.
    #[key(name = "sounds")]
    whirr: Whirr,
    /// A looping sound of your own to play instead.
    #[key(name = "message")]
    sound: SoundFile,
    /// How loud it is, up to 10.
    #[key(default = FULL_VOLUME)]
    volume: f32,
    /// Where its origin is moved to as the map starts, unless this is 0 0 0.
    #[key(name = "spawnorigin")]
    place: Vec3,
    /// Starts on
    #[flag(1)]
    is_about_to_start: bool,
    /// Turns the other way
    #[flag(2)]
    is_reversed: bool,
    /// Turns about the X axis
    #[flag(4)]
    about_x: bool,
    /// Turns about the Y axis
    #[flag(8)]
    about_y: bool,
    /// Gathers speed gradually
    #[flag(16)]
    accelerates: bool,
    /// Hurts what it touches, by a tenth of its speed
    #[flag(32)]
    hurts: bool,
    /// Is not solid
    #[flag(64)]
    is_passable: bool,
    /// Is heard within 500 units
    #[flag(128)]
    is_heard_near: bool,
    /// Is heard within 800 units
    #[flag(256)]
    is_heard_midway: bool,
    is_on: bool,
    /// The share of its speed that it has now.
    pace: f32,
    crusher: Crusher,
}

link_entity!(func_rotating => Rotating);

impl Rotating {
    fn switch(&mut self, me: Edict) {
        (self.is_on, self.is_about_to_start) = (!self.is_on, false);
        if self.is_on && !self.accelerates {
            self.set_pace(me, 1.0);
        }
        me.think_in(STEP_SECONDS);
    }

    fn set_pace(&mut self, me: Edict, pace: f32) {
        /// Each change of tone is a message to every client.
        const TONES: f32 = 20.0;
        const LOWEST_PITCH: f32 = 30.0;
        self.pace = pace;
        let degree = Axis { about_x: self.about_x, about_y: self.about_y }.degree();
        me.set_spin(as_angles(degree * pace * if self.is_reversed { -self.speed } else { self.speed }));
        if pace == 0.0 {
            return me.stop_loop();
        }
        let tone = (pace * TONES).ceil() / TONES;
        let attenuation = match (self.is_heard_near, self.is_heard_midway) {
            (true, _) => 2.0,
            (_, true) => 1.25,
            _ => 0.8,
        };
        // GoldSrc's mixer cannot change the pitch of a sound that began at exactly 100.
        let pitch = LOWEST_PITCH + (99.0 - LOWEST_PITCH) * tone;
        let volume = tone * self.volume / FULL_VOLUME;
        me.start_loop(Sound::new(&self.sound).volume(volume).pitch(pitch).attenuation(attenuation));
    }
}

impl Entity for Rotating {
    fn spawn(&mut self, me: Edict) {
        shape(me, !self.is_passable);
        if self.place != Vec3::ZERO {
            me.set_origin(within_map(self.place));
        }
        if self.sound.is_empty() {
            self.sound = self.whirr.0.into();
        }
        precache(me, &[&self.sound]);
        self.speed = geometry::speed(self.speed.max(0.0), 0.0);
        self.friction = or_usual(self.friction.max(0.0), 100.0);
        self.volume = or_usual(self.volume.clamp(0.0, FULL_VOLUME), FULL_VOLUME);
        if self.is_about_to_start {
            me.think_in(START_SECONDS);
        }
    }

    fn think(&mut self, me: Edict) {
        if self.is_about_to_start {
            return self.switch(me);
        }
        let (goal, step) = (f32::from(self.is_on), self.friction / 100.0);
        // Steps such as a fifth do not add up exactly.
        let is_last = (goal - self.pace).abs() < step * 1.001;
        self.set_pace(me, if is_last { goal } else { self.pace + step.copysign(goal - self.pace) });
        if !is_last || self.is_on {
            me.think_in(if is_last { CRUISE_SECONDS } else { STEP_SECONDS });
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if self.hurts {
            strike(me, other, self.pace * self.speed / 10.0);
        }
    }

    /// Maps count on any use switching it, even one that says "off".
    fn used(&mut self, me: Edict, _: Use) {
        self.switch(me);
    }

    fn blocked(&mut self, me: Edict, other: Edict) {
        self.crusher.crush(me, other, self.damage);
    }
}
