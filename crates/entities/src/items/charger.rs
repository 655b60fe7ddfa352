use sdk::{Channel, Edict, Entity, Keys, Sound, Usable, Use, link_entity};

use super::Supply;
use crate::shape;

const POINT_SECONDS: f32 = 0.1;
/// It winds down when nobody has drawn on it for this long.
const IDLE_SECONDS: f32 = 0.25;
/// The hum begins as the starting sound ends.
const START_SECONDS: f32 = 0.56;
const REFUSAL_SECONDS: f32 = 0.62;
/// The frames of its textures: `+0` while it holds something, and `+a` when it is empty.
const FULL_FRAME: f32 = 0.0;
const EMPTY_FRAME: f32 = 1.0;

struct Make {
    supply: Supply,
    capacity: u32,
    refill_seconds: f32,
    start_sound: &'static str,
    hum_sound: &'static str,
    refusal_sound: &'static str,
}

const HEALTH: Make = Make {
    supply: Supply::Health,
    capacity: 50,
    refill_seconds: 60.0,
    start_sound: "items/medshot4.wav",
    hum_sound: "items/medcharge4.wav",
    refusal_sound: "items/medshotno1.wav",
};

const ARMOUR: Make = Make {
    supply: Supply::Armour,
    capacity: 30,
    refill_seconds: 30.0,
    start_sound: "items/suitchargeok1.wav",
    hum_sound: "items/suitcharge1.wav",
    refusal_sound: "items/suitchargeno1.wav",
};

fn make(me: Edict) -> &'static Make {
    if me.classname() == "func_recharge" { &ARMOUR } else { &HEALTH }
}

/// A solid brush that gives ten points a second to a player who holds the use key on it.
///
/// A func_healthcharger holds 50 points of health, and a func_recharge 30 of armour. While it is empty its
/// textures show their alternate frames.
#[derive(Keys)]
#[editor(brush, render)]
struct Charger {
    /// Seconds from empty to full again; 0 for the usual 60 (health) or 30 (armour).
    #[key(name = "dmdelay")]
    refill_seconds: f32,
    left: u32,
    flow: Flow,
    next_point_at: f32,
    quiet_until: f32,
}

link_entity!(func_healthcharger => Charger);
link_entity!(func_recharge => Charger);

#[derive(Clone, Copy, Default, PartialEq)]
enum Flow {
    #[default]
    Stopped,
    Starting,
    Humming,
}

impl Charger {
    fn sound_flow(&mut self, me: Edict, make: &Make, now: f32) {
        match self.flow {
            Flow::Stopped => {
                me.play(Channel::Item, make.start_sound);
                (self.flow, self.quiet_until, self.next_point_at) =
                    (Flow::Starting, now + START_SECONDS, now);
            }
            Flow::Starting if now >= self.quiet_until => {
                me.start_loop(Sound::new(make.hum_sound));
                self.flow = Flow::Humming;
            }
            Flow::Starting | Flow::Humming => {}
        }
    }

    fn stop(&mut self, me: Edict) {
        self.flow = Flow::Stopped;
        me.stop_loop();
    }
}

impl Entity for Charger {
    fn spawn(&mut self, me: Edict) {
        let make = make(me);
        shape::solid_brush(me);
        me.set_usable(Usable::Hold);
        for sound in [make.start_sound, make.hum_sound, make.refusal_sound] {
            me.world().precache_sound(sound);
        }
        self.left = make.capacity;
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let (make, now) = (make(me), me.world().time());
        let player = crate::activating_player(me, usage).filter(|player| player.is_alive());
        let Some(player) = player.filter(|_| now >= self.next_point_at) else { return };
        if self.left == 0 || !make.supply.give(*player, 1.0) {
            if now >= self.quiet_until && self.flow == Flow::Stopped {
                self.quiet_until = now + REFUSAL_SECONDS;
                me.play(Channel::Item, make.refusal_sound);
            }
            return;
        }
        self.sound_flow(me, make, now);
        // From when the point was due, so that the rate does not depend on the length of a command.
        self.next_point_at = self.next_point_at.max(now - POINT_SECONDS) + POINT_SECONDS;
        self.left -= 1;
        if self.left > 0 {
            return me.think_in(IDLE_SECONDS);
        }
        self.stop(me);
        me.set_frame(EMPTY_FRAME);
        me.think_in(if self.refill_seconds > 0.0 { self.refill_seconds } else { make.refill_seconds });
    }

    fn think(&mut self, me: Edict) {
        self.stop(me);
        if self.left == 0 {
            self.left = make(me).capacity;
            me.set_frame(FULL_FRAME);
            me.play(Channel::Item, make(me).start_sound);
        }
    }
}
