use sdk::{Channel, Edict, Handle, Keys, Master};

use super::cooldown::Cooldown;
use super::sounds::{Click, precache};

/// A master, and the sounds that tell a player its answer.
#[derive(Keys)]
pub struct Lock {
    #[key(flatten)]
    master: Master,
    /// What it plays when it refuses.
    #[key]
    locked_sound: Click,
    /// What it plays when it gives way.
    #[key]
    unlocked_sound: Click,
    interval: f32,
    refusal: Cooldown,
    consent: Cooldown,
}

impl Lock {
    /// Each sound will be played no more than once in `interval` seconds.
    pub fn prepare(&mut self, me: Edict, interval: f32) {
        precache(me, &[self.locked_sound.0, self.unlocked_sound.0]);
        self.interval = interval;
    }

    pub fn allows(&self, me: Edict, activator: Option<Handle>) -> bool {
        self.master.allows(me, activator)
    }

    pub fn sound_locked(&mut self, me: Edict) {
        if self.refusal.take(me, self.interval) {
            me.play(Channel::Item, self.locked_sound.0);
        }
    }

    pub fn sound_unlocked(&mut self, me: Edict) {
        if self.consent.take(me, self.interval) {
            me.play(Channel::Item, self.unlocked_sound.0);
        }
    }
}
