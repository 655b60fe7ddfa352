//! Chat, notices, menus and the message of the day. All have Half-Life's or Counter-Strike's layouts.

use sdk::Message;

/// On both sides of a word in a [`SayText`] or a [`ShowMenu`], it makes that word a key for the client to translate.
/// No player's text holds a control character.
pub const KEY_MARK: char = '\x07';

/// A line of chat, which is shown as it is.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct SayText {
    pub sender: u8,
    pub text: String,
}

impl SayText {
    /// At the start of the text, it asks for the sender's name in their team's colour.
    pub const FROM_PLAYER: char = '\x02';
}

/// A notice. A text that is one `#Key` is translated.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct TextMsg {
    pub place: u8,
    pub text: String,
    /// What stands for each `%s`. Without any, the text is shown as it is.
    pub fillers: Vec<String>,
}

impl TextMsg {
    pub const CONSOLE: u8 = 2;
    pub const CHAT: u8 = 3;
    pub const CENTRE: u8 = 4;
}

/// A part of a menu, which the client answers with `menuselect`. One with no keys closes the last.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct ShowMenu {
    /// A bit for each number key that it takes, from 1 to 9 and then 0.
    pub keys: u16,
    /// How long it stays open; -1 for ever.
    pub seconds: i8,
    pub has_more: bool,
    pub text: String,
}

/// A part of the message of the day.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct MOTD {
    pub is_last: bool,
    pub text: String,
}

impl MOTD {
    /// The most bytes in all the parts together.
    pub const LONGEST: usize = 1536;
}

/// The server's `hostname`.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct ServerName {
    pub name: String,
}

/// A sound from a player's radio.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct SendAudio {
    pub sender: u8,
    /// A path under `sound/`.
    pub sound: String,
    pub pitch: i16,
}
