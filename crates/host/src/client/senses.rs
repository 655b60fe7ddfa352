//! What a client's engine does to the picture and the sound by itself: fades, shakes, echo and loops.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::c_int;

use engine_abi::*;
use glam::Vec3;

use super::{ClientEngine, TempEffect};
use crate::outgoing::{Message, Sound};

const LONG_FADE: c_int = 1 << 3;
const TEXT_CHANNELS: i32 = 4;

#[derive(Default)]
pub(super) struct Senses {
    pub fade: Cell<screenfade_t>,
    shake: Cell<Shake>,
    /// By the name of their channel. The library is lent pointers to them.
    texts: RefCell<BTreeMap<String, Box<Cell<client_textmessage_t>>>>,
}

#[derive(Clone, Copy, Default)]
struct Shake {
    amplitude: f32,
    seconds: f32,
    ends: f32,
    offset: Vec3,
}

impl ClientEngine {
    /// Acts on a message if it is a fade or a shake, and says whether it was.
    pub(super) fn receive_screen_message(&self, message: &Message) -> bool {
        let word = |at: usize| f32::from(u16::from_le_bytes([message.data[at], message.data[at + 1]]));
        let now = self.time.get() as f32;
        match (message.name.as_str(), message.data.as_slice()) {
            ("ScreenShake", [_, _, _, _, _, _]) => {
                let (amplitude, seconds) = (word(0) / 4096.0, word(2) / 4096.0);
                self.senses.shake.set(Shake { amplitude, seconds, ends: now + seconds, offset: Vec3::ZERO });
            }
            ("ScreenFade", &[_, _, _, _, _, _, fader, fadeg, fadeb, fadealpha]) => {
                let flags = word(4) as c_int;
                let steps = if flags & LONG_FADE != 0 { 256.0 } else { 4096.0 };
                let (seconds, hold) = (word(0) / steps, word(2) / steps);
                let mut fade =
                    screenfade_t { fader, fadeg, fadeb, fadealpha, fadeFlags: flags, ..Default::default() };
                let speed = f32::from(fadealpha) / seconds;
                if seconds > 0.0 {
                    (fade.fadeSpeed, fade.fadeEnd, fade.fadeReset) = match flags & FFADE_OUT {
                        0 => (speed, now + hold + seconds, now + hold),
                        _ => (-speed, now + seconds, now + seconds + hold),
                    };
                }
                self.senses.fade.set(fade);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn draw_fade(&self) {
        let (fade, now) = (self.senses.fade.get(), self.time.get() as f32);
        let full = f32::from(fade.fadealpha);
        let alpha = match fade.fadeFlags {
            flags if flags & FFADE_STAYOUT == 0 && now > fade.fadeEnd.max(fade.fadeReset) => 0.0,
            flags => fade.fadeSpeed * (fade.fadeEnd - now) + if flags & FFADE_OUT != 0 { full } else { 0.0 },
        };
        let screen = &mut self.record.borrow_mut().screen;
        screen.fade = [fade.fader, fade.fadeg, fade.fadeb, alpha.clamp(0.0, full) as u8];
        screen.fade_tints = fade.fadeFlags & FFADE_MODULATE != 0;
    }

    /// A real shake is random. This one circles, so that scenes repeat.
    pub(super) fn update_shake(&self) {
        let (shake, now) = (self.senses.shake.get(), self.time.get() as f32);
        let left = if now < shake.ends { (shake.ends - now) / shake.seconds } else { 0.0 };
        let offset = glam::Vec2::from_angle(now * 40.0).extend(0.0) * shake.amplitude * left * left;
        self.senses.shake.set(Shake { offset, ..shake });
    }

    pub(super) fn shake_offset(&self) -> Vec3 {
        self.senses.shake.get().offset
    }

    /// Keeps a `TE_TEXTMESSAGE` for the library to ask for, and returns the message that announces it.
    pub(super) fn keep_text(&self, text: &TempEffect) -> Message {
        let number = |name: &str| text.numbers.get(name).copied().unwrap_or(0);
        let (byte, seconds) = (|name| number(name) as u8, |name| f32::from(number(name) as u16) / 256.0);
        let channel = format!("__NETMESSAGE__{}", number("channel") % TEXT_CHANNELS + 1);
        let kept = client_textmessage_t {
            effect: number("effect"),
            r1: byte("red"),
            g1: byte("green"),
            b1: byte("blue"),
            a1: byte("alpha"),
            r2: byte("red2"),
            g2: byte("green2"),
            b2: byte("blue2"),
            a2: byte("alpha2"),
            x: number("x") as f32 / 8192.0,
            y: number("y") as f32 / 8192.0,
            fadein: seconds("fade_in"),
            fadeout: seconds("fade_out"),
            holdtime: seconds("hold"),
            fxtime: seconds("scan"),
            pName: self.lend_text(&channel),
            // Xash does this to any text that it reads itself.
            pMessage: self.lend_text(text.name.replace('%', ".")),
        };
        let data = channel.bytes().chain([0]).collect();
        self.senses.texts.borrow_mut().entry(channel).or_default().set(kept);
        Message { id: 0, name: "HudText".into(), data, reliable: true }
    }

    pub(super) fn kept_text(&self, channel: &str) -> *mut client_textmessage_t {
        self.senses.texts.borrow().get(channel).map(|text| text.as_ptr()).unwrap_or_default()
    }

    /// As on GoldSrc, a second start on the static channel plays beside the first, and a stop ends only one.
    pub(super) fn track_static_sound(&self, sound: &Sound) {
        let playing = &mut self.record.borrow_mut().static_sounds;
        let same =
            playing.iter().position(|other| (other.entity, &other.path) == (sound.entity, &sound.path));
        let has = |flags| sound.flags & flags != 0;
        match same {
            Some(index) if has(SND_STOP) => drop(playing.remove(index)),
            Some(index) if has(SND_CHANGE_VOL | SND_CHANGE_PITCH) => {
                if has(SND_CHANGE_VOL) {
                    playing[index].volume = sound.volume;
                }
                if has(SND_CHANGE_PITCH) {
                    playing[index].pitch = sound.pitch;
                }
            }
            _ if has(SND_STOP) => {}
            _ => playing.push(sound.clone()),
        }
    }

    pub(super) fn calm_senses(&self) {
        self.senses.fade.take();
        self.senses.shake.take();
        self.record.borrow_mut().static_sounds.clear();
    }
}
