//! What the server does to one player's screen and ears: fades, shakes, text and echo.

use engine_abi::{FFADE_MODULATE, FFADE_OUT, SVC_ROOMTYPE, TE_TEXTMESSAGE};
use glam::Vec3;

use super::Player;
use super::effects::Packet;
use super::feed::Feed;
use crate::hud_text::PERCENT_STAND_IN;
use crate::message::Value;
use crate::{HudText, Message, TextEntrance};

const TEXT_CHANNELS: usize = 4;
/// With the other fields, this fits the 512 bytes past which GoldSrc stops.
const LONGEST_TEXT: usize = 480;
/// The steps in a second, or in a unit, of the fixed-point fields.
const FINE: f32 = 4096.0;
const COARSE: f32 = 256.0;
const SCREEN_STEPS: f32 = 8192.0;
/// A fade's times are in coarse steps.
const LONG_FADE: i32 = 1 << 3;

/// A wash of colour over a player's screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fade {
    /// Red, green and blue, from 0 to 255.
    pub color: Vec3,
    /// How much it covers at its fullest, from 0 to 255.
    pub opacity: f32,
    /// How long the change takes, up to 255.
    pub seconds: f32,
    /// How long it stays at its fullest, up to 255 seconds.
    pub hold: f32,
    /// It starts full and clears, instead of building up and then vanishing.
    pub clears: bool,
    /// It tints the picture like coloured glass, instead of covering it.
    pub tints: bool,
}

impl Fade {
    /// What is left of it after some seconds.
    fn after(self, elapsed: f32) -> Option<Self> {
        let first = if self.clears { self.hold } else { self.seconds };
        let left = Some(self.hold + self.seconds - elapsed.max(0.0)).filter(|&left| left > 0.0)?;
        Some(match (self.clears, elapsed < first) {
            (true, true) => Self { hold: left - self.seconds, ..self },
            (true, false) => {
                Self { opacity: self.opacity * left / self.seconds, seconds: left, hold: 0.0, ..self }
            }
            (false, true) => Self { seconds: left - self.hold, ..self },
            (false, false) => Self { seconds: 0.0, hold: left, ..self },
        })
    }
}

/// A trembling of a player's view, which dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shake {
    /// How far the view moves, up to 16 units.
    pub amplitude: f32,
    /// From 0.1, a jerk, to 255, a rumble.
    pub frequency: f32,
    /// Up to 16.
    pub seconds: f32,
}

#[derive(Default, Message)]
struct ScreenFade {
    duration: u16,
    hold: u16,
    flags: u16,
    red: u8,
    green: u8,
    blue: u8,
    alpha: u8,
}

#[derive(Default, Message)]
struct ScreenShake {
    amplitude: u16,
    duration: u16,
    frequency: u16,
}

/// The messages that a client's engine reads itself, and that its library must not take over.
pub(crate) const ENGINES_OWN_MESSAGES: [&str; 2] = [ScreenFade::LAYOUT.name, ScreenShake::LAYOUT.name];

/// What is waiting to be sent. Of each kind only the latest matters.
#[derive(Default)]
pub(super) struct Senses {
    fade: Option<ScreenFade>,
    /// Their latest fade, and when it began.
    own_fade: Option<(Fade, f32)>,
    /// The same of the player whose eyes they borrow, as their client was told it.
    borrowed_fade: Option<(Fade, f32)>,
    shake: Option<ScreenShake>,
    texts: [Option<HudText>; TEXT_CHANNELS],
    /// Whether there has been a fade or a shake since the view was last calmed.
    disturbed: bool,
    room: u8,
    /// A client keeps its echo from the last map, so at first nothing is known of it.
    room_told: Option<u8>,
}

impl Player<'_> {
    /// Fades their screen, in place of any earlier fade.
    pub fn fade(self, fade: Fade) {
        let now = self.world.time();
        self.feed(|feed| feed.senses.own_fade = Some((fade, now)));
        self.show_fade(fade);
    }

    pub(super) fn end_own_fade(self) {
        if self.feed(|feed| feed.senses.own_fade.take()).is_some() {
            self.feed(|Feed { senses, .. }| {
                (senses.fade, senses.borrowed_fade) = (Some(ScreenFade::default()), None)
            });
        }
    }

    /// Keeps their screen as that of the player whose eyes they borrow.
    fn borrow_fade(self) {
        let wanted = self.eyes_borrowed().and_then(|target| target.feed(|feed| feed.senses.own_fade));
        if self.feed(|feed| std::mem::replace(&mut feed.senses.borrowed_fade, wanted)) != wanted {
            let left = wanted.and_then(|(fade, began)| fade.after(self.world.time() - began));
            self.show_fade(left.unwrap_or_default());
        }
    }

    fn show_fade(self, fade: Fade) {
        let is_long = fade.seconds.max(fade.hold) * FINE > u16::MAX.into();
        let steps = |seconds: f32| (seconds * if is_long { COARSE } else { FINE }) as u16;
        let flags = [(!fade.clears, FFADE_OUT), (fade.tints, FFADE_MODULATE), (is_long, LONG_FADE)];
        let flags = flags.iter().filter(|(on, _)| *on).map(|&(_, flag)| flag as u16).sum();
        let [red, green, blue] = fade.color.to_array().map(|part| part as u8);
        // Engines ignore the hold of a fade that takes no time.
        let (duration, hold) = (steps(fade.seconds).max(1), steps(fade.hold));
        let message = ScreenFade { duration, hold, flags, red, green, blue, alpha: fade.opacity as u8 };
        self.feed(|feed| (feed.senses.fade, feed.senses.disturbed) = (Some(message), true));
    }

    /// Shakes their view. Their aim is not moved.
    pub fn shake(self, shake: Shake) {
        let message = ScreenShake {
            amplitude: (shake.amplitude * FINE) as u16,
            duration: (shake.seconds * FINE) as u16,
            frequency: (shake.frequency * COARSE) as u16,
        };
        self.feed(|feed| (feed.senses.shake, feed.senses.disturbed) = (Some(message), true));
    }

    /// Ends their fade, their shake and their echo. A round reset does this to everyone.
    pub fn calm_view(self) {
        self.feed(|Feed { senses, .. }| {
            (senses.room, senses.own_fade, senses.borrowed_fade) = (0, None, None);
            if std::mem::take(&mut senses.disturbed) {
                (senses.fade, senses.shake) = (Some(ScreenFade::default()), Some(ScreenShake::default()));
            }
        });
    }

    /// Puts text on their screen.
    pub fn show_text(self, text: &HudText) {
        let slot = text.channel.wrapping_sub(1).rem_euclid(TEXT_CHANNELS as i32) as usize;
        // Channel 0 is the same as 4 on GoldSrc, but on Xash it is any channel.
        let text = HudText {
            text: crate::text::clip(&text.text, LONGEST_TEXT).replace('%', PERCENT_STAND_IN),
            channel: slot as i32 + 1,
            ..*text
        };
        self.feed(|feed| feed.senses.texts[slot] = Some(text));
    }

    /// Sets the echo that they hear everything with: one of the engine's room types, from 0 (none) to 28.
    pub fn set_room_type(self, room: u8) {
        const LAST_ROOM: u8 = 28;
        self.feed(|feed| feed.senses.room = room.min(LAST_ROOM));
    }

    pub(super) fn feed_senses(self) {
        self.borrow_fade();
        self.feed_message(|senses| &mut senses.fade);
        self.feed_message(|senses| &mut senses.shake);
        let (room, told) = self.feed(|feed| (feed.senses.room, feed.senses.room_told));
        if told != Some(room) && self.afford(3) {
            self.feed(|feed| feed.senses.room_told = Some(room));
            self.send_values(SVC_ROOMTYPE, &[Value::Short(room.into())]);
        }
        for slot in 0..TEXT_CHANNELS {
            let Some(text) = self.feed(|feed| feed.senses.texts[slot].take()) else { continue };
            if !encode(&text).feed_to(self) {
                self.feed(|feed| feed.senses.texts[slot] = Some(text));
            }
        }
    }

    fn feed_message<M: Message>(self, waiting: impl Fn(&mut Senses) -> &mut Option<M>) {
        if self.feed(|feed| waiting(&mut feed.senses).is_some())
            && self.afford(1 + M::LAYOUT.least_size)
            && let Some(message) = self.feed(|feed| waiting(&mut feed.senses).take())
        {
            self.send(&message);
        }
    }
}

fn encode(text: &HudText) -> Packet<'_> {
    let share = |share: f32| (share.clamp(-1.0, 1.0) * SCREEN_STEPS) as i32;
    let colors = [text.color, text.highlight].map(|color| color.extend(255.0).to_array());
    let highlight_time = (text.entrance == TextEntrance::Typed).then_some(text.highlight_time);
    let times = [text.fade_in, text.fade_out, text.hold].into_iter().chain(highlight_time);
    let packet = Packet::everywhere(TE_TEXTMESSAGE)
        .byte(text.channel as u8)
        .short(share(text.position.x))
        .short(share(text.position.y))
        .byte(text.entrance as u8);
    let packet = colors.into_iter().flatten().fold(packet, Packet::byte);
    let packet = times.fold(packet, |packet, seconds| packet.short(((seconds * COARSE) as u16).into()));
    packet.with(Value::Text(&text.text))
}
