//! The settings of movement: which game it feels like, and the server's tuning.

/// A style of movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// Half-Life.
    Hl,
    /// Counter-Strike 1.6, including its dependence on the frame rate.
    Cs,
    /// Counter-Strike as it is at 100 frames a second, at any frame rate.
    #[default]
    Mt,
}

impl Profile {
    /// The physics-info key that holds a player's profile.
    pub const KEY: &str = "mv";
    pub const ALL: [Self; 3] = [Self::Hl, Self::Cs, Self::Mt];

    /// The value of [`Self::KEY`] that selects this profile.
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hl => "hl",
            Self::Cs => "cs",
            Self::Mt => "mt",
        }
    }

    /// The profile with this name, in either case.
    #[inline]
    pub fn named(name: impl AsRef<[u8]>) -> Option<Self> {
        Self::ALL.into_iter().find(|profile| profile.name().as_bytes().eq_ignore_ascii_case(name.as_ref()))
    }

    /// The height of the eye above the centre of the standing hull.
    #[inline]
    pub const fn standing_eye(self) -> f32 {
        match self {
            Self::Hl => 28.0,
            Self::Cs | Self::Mt => 17.0,
        }
    }

    /// The height of the eye above the centre of the ducked hull.
    #[inline]
    pub const fn ducked_eye(self) -> f32 {
        12.0
    }

    #[inline]
    pub(crate) const fn rules(self) -> &'static Rules {
        match self {
            Self::Hl => &HALF_LIFE,
            Self::Cs => &COUNTER_STRIKE,
            Self::Mt => &Rules { even_at_any_frame_rate: true, ..COUNTER_STRIKE },
        }
    }
}

/// Every way in which the profiles differ, eye height aside.
pub(crate) struct Rules {
    /// A take-off faster than this multiple of the speed limit is punished...
    pub hop_limit: f32,
    /// ...by cutting the speed to this share of that multiple.
    pub hop_penalty: f32,
    /// The fatigue that a jump brings on, in milliseconds.
    pub jump_fatigue: f32,
    pub has_long_jump: bool,
    /// A faster landing is heard and jolts the view.
    pub hard_landing: f32,
    /// The same, in shallow water.
    pub hard_wet_landing: f32,
    pub groans_on_landing: bool,
    /// Holding use on the ground cuts the speed to a third, for dragging crates.
    pub use_slows: bool,
    /// Ducking slows from the key press on, and not only once it is complete.
    pub duck_slows_at_once: bool,
    pub corpse_unducks: bool,
    pub gait: Gait,
    /// Effects that the original applies once a command are scaled by the command's length.
    pub even_at_any_frame_rate: bool,
}

/// When footsteps fall and when they are heard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gait {
    /// Steps at any speed, slower and softer at a walk. In multiplayer only a sprint is heard.
    Paced,
    /// No steps at a walk.
    SilentWalk,
}

const HALF_LIFE: Rules = Rules {
    hop_limit: 1.7,
    hop_penalty: 0.65,
    jump_fatigue: 0.0,
    has_long_jump: true,
    hard_landing: 350.0,
    hard_wet_landing: 350.0,
    groans_on_landing: true,
    use_slows: true,
    duck_slows_at_once: false,
    corpse_unducks: true,
    gait: Gait::Paced,
    even_at_any_frame_rate: false,
};

const COUNTER_STRIKE: Rules = Rules {
    hop_limit: 1.2,
    hop_penalty: 0.8,
    jump_fatigue: 1315.7894,
    has_long_jump: false,
    hard_landing: 290.0,
    hard_wet_landing: 250.0,
    groans_on_landing: false,
    use_slows: false,
    duck_slows_at_once: true,
    corpse_unducks: false,
    gait: Gait::SilentWalk,
    even_at_any_frame_rate: false,
};

/// The server's tuning. Most fields are the `sv_` variable of the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physics {
    pub profile: Profile,
    pub gravity: f32,
    /// Below this speed, friction is as strong as at it.
    pub stop_speed: f32,
    pub max_speed: f32,
    pub spectator_max_speed: f32,
    pub accelerate: f32,
    pub air_accelerate: f32,
    pub friction: f32,
    /// Multiplies friction just before a drop.
    pub edge_friction: f32,
    /// How much a player with low friction rebounds from walls.
    pub bounce: f32,
    pub step_size: f32,
    /// The limit on each axis of the velocity.
    pub max_velocity: f32,
    /// The lean when moving sideways at `roll_speed` or more.
    pub roll_angle: f32,
    pub roll_speed: f32,
    pub multiplayer: bool,
    /// Whether footsteps are heard in multiplayer.
    pub footsteps: bool,
}

impl Default for Physics {
    /// Counter-Strike's values.
    fn default() -> Self {
        Self {
            profile: Profile::default(),
            gravity: 800.0,
            stop_speed: 75.0,
            max_speed: 320.0,
            spectator_max_speed: 500.0,
            accelerate: 5.0,
            air_accelerate: 10.0,
            friction: 4.0,
            edge_friction: 2.0,
            bounce: 1.0,
            step_size: 18.0,
            max_velocity: 2000.0,
            roll_angle: 0.0,
            roll_speed: 0.0,
            multiplayer: true,
            footsteps: true,
        }
    }
}
