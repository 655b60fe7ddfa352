//! What a scene asks for, and why it ends.

use std::fmt;

bitflags::bitflags! {
    /// What a player keeps during a scene. Chat, the console, Escape, menus and the scores always work.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Policy: u16 {
        /// Walking, jumping and ducking; for an observer, flying.
        const MOVEMENT = 1;
        /// Turning.
        const LOOKING = 1 << 1;
        /// The use key.
        const USE = 1 << 2;
        /// Third person, and an observer's choice of player or camera.
        const VIEW_SWITCHING = 1 << 3;
        /// Using and changing weapons, and the view model.
        const HANDS = 1 << 4;
        /// The HUD, but for chat and notices.
        const HUD = 1 << 5;
        /// Their own body, if the camera is outside it.
        const OWN_MODEL = 1 << 6;
        /// The kill feed, banners and messages in the middle of the screen.
        const NOTICES = 1 << 7;
        /// Explosions and the map shake the camera.
        const SHAKE = 1 << 8;
        /// Recoil and falls turn the camera.
        const RECOIL = 1 << 9;
    }
}

/// A scene's claim on the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Claim {
    /// As `cam_status` prints it.
    pub name: &'static str,
    /// It replaces a scene whose own is no higher. The base view's is 0.
    pub priority: u8,
    /// What the player keeps meanwhile.
    pub policy: Policy,
    /// Whether it goes on when the player respawns.
    pub survives_respawn: bool,
}

impl Claim {
    /// The priority of a `trigger_camera`.
    pub const MAP_CAMERA: u8 = 30;
    /// The priority of an editor's camera.
    pub const EDITOR: u8 = 50;
    /// The priority of the death camera.
    pub const DEATH: u8 = 100;
    /// The priority of an intro or a side switch.
    pub const INTRO: u8 = 200;

    /// A claim that ends at a respawn.
    pub const fn new(name: &'static str, priority: u8, policy: Policy) -> Self {
        Self { name, priority, policy, survives_respawn: false }
    }

    /// The same, going on through respawns.
    pub const fn surviving_respawns(self) -> Self {
        Self { survives_respawn: true, ..self }
    }
}

/// Why a scene has lost the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Release {
    Stopped,
    /// Its time is up, or it has no more to show.
    Finished,
    Preempted,
    /// Its code has panicked, or its entity has gone.
    Failure,
    Respawn,
    SideSwitch,
    Reset,
    MatchEnd,
    Disconnect,
    MapChange,
}

impl Release {
    /// In the order of their numbers.
    pub const ALL: [Self; 10] = [
        Self::Stopped,
        Self::Finished,
        Self::Preempted,
        Self::Failure,
        Self::Respawn,
        Self::SideSwitch,
        Self::Reset,
        Self::MatchEnd,
        Self::Disconnect,
        Self::MapChange,
    ];

    /// Whether it happens to the player, and so ends whichever scene they are in.
    pub fn is_event(self) -> bool {
        !matches!(self, Self::Stopped | Self::Finished | Self::Preempted | Self::Failure)
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Stopped => "a stop",
            Self::Finished => "its own end",
            Self::Preempted => "another scene",
            Self::Failure => "a failure",
            Self::Respawn => "a respawn",
            Self::SideSwitch => "a change of sides",
            Self::Reset => "a reset",
            Self::MatchEnd => "the end of the match",
            Self::Disconnect => "a disconnection",
            Self::MapChange => "a change of map",
        })
    }
}
