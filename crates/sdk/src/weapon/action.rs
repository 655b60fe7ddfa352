use glam::Vec3;
use serde::Deserialize;

use super::{Arsenal, Gun, WeaponId};
use crate::Angles;

/// The one engine event that carries every weapon's actions. The file must exist, and may be empty.
pub(crate) const EVENT_FILE: &str = "events/weapon.sc";

/// Spread and power travel in whole steps, so the server works with the very figures that clients get.
const SPREAD_STEPS_PER_DEGREE: f32 = 16.0;
const POWER_STEPS: f32 = 32.0;
/// Points this far apart round a circle, at growing radii, cover it evenly, as a sunflower's seeds do.
const GOLDEN_ANGLE: f32 = 2.399_963;

macro_rules! action_kinds {
    ($($(#[$doc:meta])* $kind:ident = $key:literal,)*) => {
        /// The things that a weapon does. Each is a key of its table entry's `effects`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[non_exhaustive]
        pub enum ActionKind {
            $($(#[$doc])* #[doc = concat!("Its key is `", $key, "`.")] #[serde(rename = $key)] $kind,)*
        }

        impl ActionKind {
            const ALL: &[Self] = &[$(Self::$kind),*];

            pub(super) fn key(self) -> &'static str {
                match self {
                    $(Self::$kind => $key,)*
                }
            }
        }
    };
}

action_kinds! {
    /// It is taken out.
    Draw = "draw",
    /// A bullet, or a pattern of pellets, leaves.
    Fire = "fire",
    /// The trigger is pulled on an empty gun.
    DryFire = "dry_fire",
    /// A reload begins.
    Reload = "reload",
    /// A single round starts to go in.
    LoadRound = "load_round",
    /// The last single round is in.
    EndReload = "end_reload",
    /// The quick blow.
    LightStrike = "light_strike",
    /// The slow blow.
    HeavyStrike = "heavy_strike",
    /// The zoom changes.
    Zoom = "zoom",
    /// The projectile leaves.
    Launch = "launch",
    /// Something starts to get ready: a pin is pulled, or a charge builds.
    Prime = "prime",
    /// What was primed is given up.
    Cancel = "cancel",
    /// It is set down, as a bomb is.
    Place = "place",
    /// Whatever the weapon's own code means by it.
    Special = "special",
}

/// Something that a weapon did, as the server and every client that perceives it know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    /// Which weapon.
    pub weapon: WeaponId,
    /// What it did.
    pub kind: ActionKind,
    /// Its holder's eyes.
    pub origin: Vec3,
    pub(super) aim: Angles,
    pub(super) seed: u8,
    pub(super) spread: u8,
    pub(super) power: u8,
}

/// An action in the fields of an engine event.
///
/// The aim is in the float parameters because engines rescale the pitch in a player's event angles.
pub(crate) struct EventArgs {
    pub origin: Vec3,
    pub floats: [f32; 2],
    pub integers: [i32; 2],
}

impl Action {
    /// Where the shot or blow goes: the aim, with the spread that the seed gives.
    pub fn direction(&self) -> Vec3 {
        let (seed, cone) = (f32::from(self.seed), f32::from(self.spread) / SPREAD_STEPS_PER_DEGREE);
        stray(self.aim, cone * seed / 255.0, seed * GOLDEN_ANGLE)
    }

    /// What multiplies a bullet's damage or a projectile's speed; usually 1.
    pub fn power(&self) -> f32 {
        f32::from(self.power) / POWER_STEPS
    }

    /// One of `choices`, the same on every machine.
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(usize::from(self.seed).checked_rem(choices.len())?)
    }

    /// Where each pellet goes: an even pattern, turned by the seed.
    pub(crate) fn pellets(&self, gun: &Gun) -> impl Iterator<Item = Vec3> + use<> {
        let (middle, seed) = (self.direction(), f32::from(self.seed));
        let (count, scatter) = (gun.pellets, gun.scatter);
        (0..count).map(move |pellet| match f32::from(pellet) {
            0.0 => middle,
            pellet => {
                let radius = scatter * (pellet / f32::from(count - 1)).sqrt();
                stray(Angles::towards(middle), radius, seed + pellet * GOLDEN_ANGLE)
            }
        })
    }

    /// A draw that the client shows by itself, having learnt of it too late to predict it.
    pub(crate) fn draw(weapon: WeaponId, origin: Vec3) -> Self {
        Self { weapon, kind: ActionKind::Draw, origin, aim: Angles::default(), seed: 0, spread: 0, power: 0 }
    }

    pub(super) fn spread_steps(degrees: f32) -> u8 {
        (degrees * SPREAD_STEPS_PER_DEGREE).round() as u8
    }

    pub(super) fn power_steps(power: f32) -> u8 {
        (power * POWER_STEPS).round() as u8
    }

    pub(crate) fn to_event(self) -> EventArgs {
        EventArgs {
            origin: self.origin,
            floats: [self.aim.pitch, self.aim.yaw].map(|angle| Angles::wrap(angle).to_radians()),
            integers: [[self.weapon.0, self.kind as u8, 0, 0], [self.seed, self.spread, self.power, 0]]
                .map(i32::from_le_bytes),
        }
    }

    pub(crate) fn from_event(event: &EventArgs, arsenal: &Arsenal) -> Option<Self> {
        let [[weapon, kind, ..], [seed, spread, power, _]] = event.integers.map(i32::to_le_bytes);
        Some(Self {
            weapon: arsenal.numbered(weapon.into())?,
            kind: *ActionKind::ALL.get(usize::from(kind))?,
            origin: event.origin,
            aim: Angles::new(event.floats[0].to_degrees(), event.floats[1].to_degrees()),
            seed,
            spread,
            power,
        })
    }
}

/// The direction `degrees` away from `aim`, at `bearing` radians round it.
fn stray(aim: Angles, degrees: f32, bearing: f32) -> Vec3 {
    let ((sin, cos), [forward, right, up]) = (bearing.sin_cos(), aim.axes());
    (forward + (right * cos + up * sin) * degrees.to_radians().tan()).normalize()
}
