use glam::Vec3;

use super::Handle;
use crate::weapon::WeaponId;

/// Harm on its way to an entity, before armour or rules have had their say.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Damage {
    /// In points of health.
    pub amount: f32,
    /// What sort of harm it is.
    pub kind: DamageKind,
    /// The share of it that armour cannot take.
    pub piercing: f32,
    /// Who gets the credit.
    pub attacker: Option<Handle>,
    /// What it was done with.
    pub weapon: Option<WeaponId>,
    /// Where on the body it landed.
    pub hit_group: HitGroup,
    /// The way it was travelling; zero if it has no direction.
    pub direction: Vec3,
    /// Where a bullet or a blade struck.
    pub point: Option<Vec3>,
}

impl Damage {
    /// Harm from nobody, to no part in particular, of which armour can take half.
    pub fn new(amount: f32, kind: DamageKind) -> Self {
        Self {
            amount,
            kind,
            piercing: 0.5,
            attacker: None,
            weapon: None,
            hit_group: HitGroup::Generic,
            direction: Vec3::ZERO,
            point: None,
        }
    }
}

/// The sorts of harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DamageKind {
    Generic,
    Bullet,
    Melee,
    Fall,
    Crush,
    Blast,
    Burn,
    /// A beam or a shock.
    Energy,
    Drown,
    Freeze,
    /// Gas, acid or radiation.
    Poison,
}

/// The parts of a body, as a model's hitboxes number them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum HitGroup {
    Generic,
    Head,
    Chest,
    Stomach,
    Arm,
    Leg,
}

impl HitGroup {
    pub(super) fn from_number(group: i32) -> Self {
        match group {
            1 => Self::Head,
            2 => Self::Chest,
            3 => Self::Stomach,
            4 | 5 => Self::Arm,
            6 | 7 => Self::Leg,
            _ => Self::Generic,
        }
    }
}
