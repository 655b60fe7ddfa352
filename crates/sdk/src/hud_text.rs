//! Text that the server puts on a player's screen.

use glam::{Vec2, Vec3};

/// Travels in place of a percent sign, which Xash would turn into a full stop.
pub(crate) const PERCENT_STAND_IN: &str = "\x1a";

/// Text for [`Player::show_text`](crate::Player::show_text). Times are seconds, up to 255.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HudText {
    /// Shown as it is, and cut at 480 bytes. Long lines are wrapped.
    pub text: String,
    /// There are four, 1 to 4, and new text replaces the old on its channel. Other numbers wrap round.
    pub channel: i32,
    /// In shares of the screen: from the top left, or if negative from the bottom right. -1 centres it.
    pub position: Vec2,
    /// How it appears.
    pub entrance: TextEntrance,
    /// Red, green and blue, from 0 to 255.
    pub color: Vec3,
    /// The colour of a flicker, or of a character that has just been typed.
    pub highlight: Vec3,
    /// How long it takes to appear; if it is typed, how long each character takes.
    pub fade_in: f32,
    /// How long it stays.
    pub hold: f32,
    /// How long it takes to go.
    pub fade_out: f32,
    /// How long a typed character takes to lose its highlight.
    pub highlight_time: f32,
}

/// How a [`HudText`] appears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, crate::Choice)]
pub enum TextEntrance {
    /// Fades in
    #[default]
    Fade = 0,
    /// Fades in, and flickers
    Flicker = 1,
    /// Typed a character at a time
    Typed = 2,
}
