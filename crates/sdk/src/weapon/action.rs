use glam::Vec3;
use serde::Deserialize;

use super::{Arsenal, WeaponId};
use crate::Angles;

/// The one engine event that carries every weapon's actions. The file must exist, and may be empty.
pub(crate) const EVENT_FILE: &str = "events/weapon.sc";

/// Spread travels in whole steps, so the server aims with the very figure that clients get.
const SPREAD_STEPS_PER_DEGREE: f32 = 16.0;

/// The things that a weapon does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ActionKind {
    Draw,
    Fire,
    DryFire,
    Reload,
    LightStrike,
    HeavyStrike,
}

impl ActionKind {
    const ALL: [Self; 6] =
        [Self::Draw, Self::Fire, Self::DryFire, Self::Reload, Self::LightStrike, Self::HeavyStrike];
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
    /// Where the bullet or blow goes: the aim, with the spread that the seed gives.
    pub fn direction(&self) -> Vec3 {
        // A sunflower pattern covers the cone evenly with the 256 seeds.
        const GOLDEN_ANGLE: f32 = 2.399_963;
        let cone = (f32::from(self.spread) / SPREAD_STEPS_PER_DEGREE).to_radians().tan();
        let radius = cone * f32::from(self.seed) / 255.0;
        let (sin, cos) = (f32::from(self.seed) * GOLDEN_ANGLE).sin_cos();
        let [forward, right, up] = self.aim.axes();
        (forward + (right * cos + up * sin) * radius).normalize()
    }

    /// One of `choices`, the same on every machine.
    pub fn pick<'a, T>(&self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(usize::from(self.seed).checked_rem(choices.len())?)
    }

    pub(super) fn spread_steps(degrees: f32) -> u8 {
        (degrees * SPREAD_STEPS_PER_DEGREE).round() as u8
    }

    pub(crate) fn to_event(self) -> EventArgs {
        let pair = |low: u8, high: u8| i32::from(u16::from_le_bytes([low, high]));
        EventArgs {
            origin: self.origin,
            floats: [self.aim.pitch, self.aim.yaw].map(|angle| Angles::wrap(angle).to_radians()),
            integers: [pair(self.weapon.0, self.kind as u8), pair(self.seed, self.spread)],
        }
    }

    pub(crate) fn from_event(event: &EventArgs, arsenal: &Arsenal) -> Option<Self> {
        let [[weapon, kind], [seed, spread]] = event.integers.map(|pair| (pair as u16).to_le_bytes());
        Some(Self {
            weapon: arsenal.id(weapon.into())?,
            kind: *ActionKind::ALL.get(usize::from(kind))?,
            origin: event.origin,
            aim: Angles::new(event.floats[0].to_degrees(), event.floats[1].to_degrees()),
            seed,
            spread,
        })
    }
}
