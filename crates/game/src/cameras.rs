//! Mind-Team's camera scenes: what each claims, and the messages that start them.

use sdk::camera::{Claim, Policy, Pose};
use sdk::{Message, Vec3};

/// For so long the death camera faces the killer, and for so long again it waits for someone to watch.
pub const DEATH_TICKS: f32 = 40.0;
/// The screen is black this long after a pre-arm.
pub const BLACKOUT_TICKS: f32 = 6.0;
/// How far above its subject the top view is, where nothing is in the way.
pub const TOP_HEIGHT: f32 = 560.0;
/// The most players on a stage.
pub const MOST_ACTORS: usize = 5;
/// What a sequence plays as its squad halts, and as it moves out.
pub const READY_SOUND: &str = "scenes/ready.wav";
pub const GO_SOUND: &str = "scenes/go.wav";
/// Mappers often build one zone of several entities.
const SAME_ZONE: f32 = 400.0;
const MOST_ZONES: usize = 26;

/// A scene that one [`CameraShot`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Opening,
    /// An orbit of the shot's place.
    Bomb,
    /// Its subject is the site's number, from 0.
    Site,
    Top,
    /// Its subject is the killer, its place the anchor, and its angles face the killer.
    Death,
    /// Blacks the screen before a sequence.
    PreArm,
    Intermission,
}

impl Kind {
    const ALL: [Self; 7] =
        [Self::Opening, Self::Bomb, Self::Site, Self::Top, Self::Death, Self::PreArm, Self::Intermission];

    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// The kind that makes this claim.
    pub fn of(claim: Claim) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.claim() == claim)
    }

    pub fn claim(self) -> Claim {
        const OBJECTIVE: u8 = 40;
        let watching = Policy::VIEW_SWITCHING | Policy::HUD | Policy::NOTICES | Policy::SHAKE;
        match self {
            Self::Opening => Claim::new("opening", 20, watching | Policy::MOVEMENT),
            Self::Bomb => Claim::new("c4", OBJECTIVE, watching),
            Self::Site => Claim::new("site", OBJECTIVE, watching),
            Self::Top => Claim::new("top", OBJECTIVE, watching | Policy::MOVEMENT | Policy::LOOKING),
            Self::Death => Claim::new("death", Claim::DEATH, watching),
            Self::PreArm => Claim::new("pre-arm", Claim::INTRO, Policy::empty()).surviving_respawns(),
            Self::Intermission => Claim::new("intermission", 250, Policy::HUD | Policy::NOTICES),
        }
    }
}

/// What a [`Sequence`] marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Intro,
    SideSwitch,
}

impl Occasion {
    pub const ALL: [Self; 2] = [Self::Intro, Self::SideSwitch];

    pub fn claim(self) -> Claim {
        let name = if self == Self::Intro { "intro" } else { "switch" };
        Claim::new(name, Claim::INTRO, Policy::empty()).surviving_respawns()
    }

    /// What it opens with.
    pub fn sound(self) -> &'static str {
        if self == Self::Intro { "scenes/intro.wav" } else { "scenes/switch.wav" }
    }
}

/// Starts a scene of a [`Kind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct CameraShot {
    /// Of the receiver's session.
    pub number: u32,
    pub kind: u8,
    /// On the server's clock.
    pub start: f32,
    /// 0 if it lasts until it is stopped.
    pub ticks: u16,
    pub pose: Pose,
    pub subject: u8,
}

/// One of the actors of the [`Sequence`] that follows. Places are of a standing player's middle.
#[derive(Clone, Debug, Default, PartialEq, Message)]
pub struct Actor {
    /// The sequence's.
    pub number: u32,
    /// Its place in the squad, from 0.
    pub rank: u8,
    pub start: [f32; 3],
    pub end: [f32; 3],
    /// Where its player has spawned, and so where it heads as the scene closes.
    pub spawn: [f32; 3],
    /// The number of the weapon that it holds; 0 for none.
    pub weapon: u8,
    pub model: String,
}

/// Starts an intro or a side switch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct Sequence {
    /// Of the receiver's session.
    pub number: u32,
    pub side: u8,
    /// An [`Occasion`].
    pub phase: u8,
    /// On the server's clock.
    pub start: f32,
    pub ticks: u16,
    /// Two corners. The camera stays in sight of their middle.
    pub area: [[f32; 3]; 2],
    /// The yaw along which the actors walk.
    pub facing: f32,
    /// Where the camera starts and ends.
    pub camera: [Pose; 2],
}

impl Sequence {
    pub fn anchor(&self) -> Vec3 {
        Vec3::from(self.area[0]).midpoint(self.area[1].into())
    }
}

/// One middle for each place that some zones cover, in the map's order, which gives sites their letters.
pub fn distinct_zones(middles: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut found: Vec<Vec3> = Vec::new();
    for middle in middles {
        if found.len() < MOST_ZONES
            && found.iter().all(|other| (*other - middle).truncate().length() > SAME_ZONE)
        {
            found.push(middle);
        }
    }
    found
}
