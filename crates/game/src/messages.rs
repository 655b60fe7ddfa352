//! What the server tells its clients. Players are numbered from 1, and 0 is nobody.
//!
//! A message with one of Half-Life's names keeps Half-Life's layout, because admin plugins read it.

mod fight;
mod talk;

pub use fight::{BombState, Damage, EnemyKilled, KillKind, Radar, WaveState};
use sdk::Message;
pub use talk::{KEY_MARK, MOTD, SayText, SendAudio, ServerName, ShowMenu, TextMsg};

/// Forget the last map: the state of this one follows.
#[derive(Debug, Message)]
pub struct InitHUD;

/// Someone died.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct DeathMsg {
    pub killer: u8,
    pub victim: u8,
    pub weapon: String,
}

/// A player's line of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct ScoreInfo {
    pub player: u8,
    pub frags: i16,
    pub deaths: i16,
    pub class: i16,
    pub team: i16,
}

/// The name of a player's team; empty for none.
#[derive(Debug, Message)]
pub struct TeamInfo {
    pub player: u8,
    pub team: String,
}

/// How the round stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct RoundState {
    pub gr_score: u16,
    pub bl_score: u16,
    /// The score that wins; 0 for none.
    pub goal: u16,
    /// The server's time at which the clock runs out; 0 if it is not running.
    pub ends_at: f32,
    pub decided: bool,
    /// The team that won it; 0 for a draw, or while it is open.
    pub winner: u8,
    pub match_over: bool,
    /// The dead wait for the next round.
    pub one_life: bool,
    /// Everyone is hostile. The scores are then the two best players', and `winner` is a player.
    pub no_teams: bool,
    /// Everyone plays for GR.
    pub one_side: bool,
}

/// The mode that is being played, by its name in `mp_gamemode`.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct ModeName {
    pub name: String,
}

/// Who is alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct Living {
    /// A bit for each player, the first lowest.
    pub players: u32,
}

/// Who has the ACE badges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct Aces {
    pub gold: u8,
    /// A bit for each player, the first lowest.
    pub silver: u32,
}

/// The receiver is waiting to respawn between these times of the server's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct RespawnBar {
    pub from: f32,
    pub until: f32,
}

/// The receiver is planting or defusing for this many seconds; 0 when they stop.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
pub struct BarTime {
    pub seconds: i16,
}

/// One line of the bag chooser.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct BagInfo {
    pub number: u8,
    /// The weapons' names, for showing.
    pub contents: String,
}

/// Opens the bag chooser, on the lines that have just been sent. With none, it only refreshes an open one.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
pub struct BagMenu {
    pub chosen: u8,
    /// The server's time until which a choice takes effect at once.
    pub swaps_until: f32,
}

/// The receiver's points of armour.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
pub struct Battery {
    pub armour: i16,
}

/// Shows or hides one of the signs at the left of the receiver's screen.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct StatusIcon {
    pub shown: bool,
    pub name: String,
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl StatusIcon {
    pub const BOMB_SITE: &str = "c4";
    pub const BUY_ZONE: &str = "buyzone";
    pub const ESCAPE_ZONE: &str = "escape";
}
