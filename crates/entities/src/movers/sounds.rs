//! The numbered sounds that mappers choose from, and the noise of a journey.

use sdk::keys::{FromKey, KeyKind};
use sdk::{Channel, Edict, Sound};

use super::cooldown::Cooldown;

/// Declares keys that are a number in a map and a path here. With 0 the path is empty.
macro_rules! sound_lists {
    ($($name:ident { $($number:literal $label:literal $path:literal,)* })*) => {$(
        #[derive(Clone, Copy, Default)]
        pub struct $name(pub &'static str);

        impl FromKey for $name {
            const KIND: KeyKind = KeyKind::Choice(&[(0, "None"), $(($number, $label)),*]);

            fn from_key(text: &str) -> Option<Self> {
                match i32::from_key(text)? {
                    0 => Some(Self("")),
                    $($number => Some(Self(concat!($path, ".wav"))),)*
                    _ => None,
                }
            }

            fn to_key(&self) -> String {
                match self.0 {
                    $(concat!($path, ".wav") => $number,)*
                    _ => 0,
                }
                .to_string()
            }
        }
    )*};
}

sound_lists! {
    DoorMove {
        1 "Servo" "doors/doormove1",
        2 "Servo and motor" "doors/doormove2",
        3 "Hiss of air" "doors/doormove3",
        4 "Air and rollers" "doors/doormove4",
        5 "Suction" "doors/doormove5",
        6 "Hydraulic ram" "doors/doormove6",
        7 "Heavy rollers" "doors/doormove7",
        8 "Runners" "doors/doormove8",
        9 "Rattling metal" "doors/doormove9",
        10 "Creaking hinge" "doors/doormove10",
    }
    DoorStop {
        1 "Clang and brake" "doors/doorstop1",
        2 "Echoing clang" "doors/doorstop2",
        3 "Ratchet" "doors/doorstop3",
        4 "Thud" "doors/doorstop4",
        5 "Puff of air" "doors/doorstop5",
        6 "Scrape" "doors/doorstop6",
        7 "Bolt" "doors/doorstop7",
        8 "Snap" "doors/doorstop8",
    }
    Click {
        1 "Long zap" "buttons/button1",
        2 "Refusal" "buttons/button2",
        3 "Approval" "buttons/button3",
        4 "Tumblers" "buttons/button4",
        5 "Powered bolt" "buttons/button5",
        6 "Slower powered bolt" "buttons/button6",
        7 "Plunger" "buttons/button7",
        8 "Short zap" "buttons/button8",
        9 "Card reader" "buttons/button9",
        10 "Buzzer" "buttons/button10",
        11 "Falling buzzer" "buttons/button11",
        12 "Latch that holds" "buttons/latchlocked1",
        13 "Latch that gives" "buttons/latchunlocked1",
        14 "Wall switch" "buttons/lightswitch2",
        21 "Lever 1" "buttons/lever1",
        22 "Lever 2" "buttons/lever2",
        23 "Lever 3" "buttons/lever3",
        24 "Lever 4" "buttons/lever4",
        25 "Lever 5" "buttons/lever5",
    }
    LiftMove {
        1 "Large lift 1" "plats/bigmove1",
        2 "Large lift 2" "plats/bigmove2",
        3 "Passenger lift 1" "plats/elevmove1",
        4 "Passenger lift 2" "plats/elevmove2",
        5 "Passenger lift 3" "plats/elevmove3",
        6 "Goods lift 1" "plats/freightmove1",
        7 "Goods lift 2" "plats/freightmove2",
        8 "Heavy" "plats/heavymove1",
        9 "Rack" "plats/rackmove1",
        10 "Rail" "plats/railmove1",
        11 "Squeak" "plats/squeekmove1",
        12 "Quiet 1" "plats/talkmove1",
        13 "Quiet 2" "plats/talkmove2",
    }
    LiftStop {
        1 "Large lift 1" "plats/bigstop1",
        2 "Large lift 2" "plats/bigstop2",
        3 "Goods lift" "plats/freightstop1",
        4 "Heavy" "plats/heavystop2",
        5 "Rack" "plats/rackstop1",
        6 "Rail" "plats/railstop1",
        7 "Squeak" "plats/squeekstop1",
        8 "Quiet" "plats/talkstop1",
    }
    Whirr {
        1 "Whine" "fans/fan1",
        2 "Rush of air" "fans/fan2",
        3 "Rattle" "fans/fan3",
        4 "Chop" "fans/fan4",
        5 "Hum" "fans/fan5",
    }
}

/// A brush that sets itself off could otherwise start a sound on every frame.
pub const SOUND_INTERVAL: f32 = 0.1;

pub fn precache(me: Edict, paths: &[&str]) {
    for path in paths.iter().filter(|path| !path.is_empty()) {
        me.world().precache_sound(path);
    }
}

/// A loop for as long as a brush moves, and a sound as it stops. The default is silent.
#[derive(Default)]
pub struct Noise {
    moving: &'static str,
    stopping: &'static str,
    volume: f32,
    is_playing: bool,
    restart: Cooldown,
}

impl Noise {
    pub fn new(me: Edict, moving: &'static str, stopping: &'static str, volume: f32) -> Self {
        precache(me, &[moving, stopping]);
        Self { moving, stopping, volume, ..Self::default() }
    }

    pub fn start(&mut self, me: Edict) {
        if !self.is_playing && self.restart.take(me, SOUND_INTERVAL) {
            self.is_playing = true;
            me.start_loop(Sound::new(self.moving).volume(self.volume));
        }
    }

    pub fn stop(&mut self, me: Edict) {
        if std::mem::take(&mut self.is_playing) {
            me.stop_loop();
            me.play(Channel::Body, Sound::new(self.stopping).volume(self.volume));
        }
    }
}
