//! One entry of a weapon table. Times are in milliseconds, angles in degrees and distances in units.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ActionKind;

/// The most rounds that a weapon record's fields carry.
const MAX_ROUNDS: u16 = 1023;
pub(super) const SHORTEST_CYCLE_MS: u16 = 20;

/// A weapon's figures and art.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spec {
    /// The entry's key, such as `weapon_ak47`.
    #[serde(skip)]
    pub classname: String,
    /// As players know it.
    pub name: String,
    /// The number key that selects it, 1 to 9. A player carries one weapon in each slot.
    pub slot: u8,
    /// Its holder's running speed.
    pub speed: u16,
    /// From taking it out until it is ready.
    pub draw_ms: u16,
    /// Ends the names of the player model's sequences for it, as in `ref_aim_ak47`.
    pub pose: String,
    /// What it looks like.
    pub models: Models,
    /// Present if it fires bullets.
    pub gun: Option<Gun>,
    /// Present if it strikes.
    pub blade: Option<Blade>,
    /// What each action looks and sounds like.
    #[serde(default)]
    pub effects: BTreeMap<ActionKind, Effect>,
}

/// A weapon's three models.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Models {
    /// As its holder sees it.
    pub view: String,
    /// In another player's hands.
    pub held: String,
    /// On the ground.
    pub world: String,
}

/// The figures of a weapon that fires bullets.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Gun {
    /// Rounds in a full magazine.
    pub magazine: u16,
    /// Spare rounds that it comes with.
    pub reserve: u16,
    /// Between shots; at least 20.
    pub cycle_ms: u16,
    /// To change the magazine.
    pub reload_ms: u16,
    /// Of one bullet at the muzzle.
    pub damage: f32,
    /// The share of its damage that a bullet keeps over each 500 units.
    pub falloff: f32,
    /// How far a bullet flies.
    pub range: f32,
    /// How far a bullet strays.
    pub spread: Spread,
    /// How far each shot lifts the view.
    pub kick: f32,
    /// How long the gun takes to settle from each shot.
    pub recovery_ms: u16,
}

/// The radius of the cone that a bullet leaves in: the sum of the parts that apply.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Spread {
    /// Always.
    pub base: f32,
    /// At full running speed.
    pub running: f32,
    /// Off the ground.
    pub airborne: f32,
    /// For each shot that the gun has not settled from.
    pub per_shot: f32,
    /// Multiplies the sum while crouching.
    pub crouch_factor: f32,
}

/// The figures of a weapon that strikes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Blade {
    /// The quick blow.
    pub light: Strike,
    /// The slow blow.
    pub heavy: Strike,
    /// Played when it meets something that bleeds.
    pub flesh_sound: String,
    /// Played when it meets anything else.
    pub wall_sound: String,
}

/// One kind of blow.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Strike {
    /// Of a hit.
    pub damage: f32,
    /// From the eyes.
    pub reach: f32,
    /// Until the next blow.
    pub cycle_ms: u16,
}

/// What an action looks and sounds like. The action's seed picks from each list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// Of the view model.
    pub sequences: Vec<String>,
    /// Paths under `sound/`.
    pub sounds: Vec<String>,
}

impl Spec {
    /// Its classname without `weapon_`, as logs and kill notices give it.
    pub fn short_name(&self) -> &str {
        self.classname.strip_prefix("weapon_").unwrap_or(&self.classname)
    }

    /// Every sound that it can make.
    pub(crate) fn sounds(&self) -> impl Iterator<Item = &String> {
        let blows = self.blade.iter().flat_map(|blade| [&blade.flesh_sound, &blade.wall_sound]);
        self.effects.values().flat_map(|effect| &effect.sounds).chain(blows)
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        if !(1..=9).contains(&self.slot) {
            return Err(format!("slot is {}; it must be 1 to 9", self.slot));
        }
        if self.gun.as_ref().is_some_and(|gun| gun.magazine.max(gun.reserve) > MAX_ROUNDS) {
            return Err(format!("magazine and reserve can each be at most {MAX_ROUNDS}"));
        }
        if self.gun.as_ref().is_some_and(|gun| gun.cycle_ms < SHORTEST_CYCLE_MS) {
            return Err(format!("cycle_ms must be at least {SHORTEST_CYCLE_MS}"));
        }
        Ok(())
    }
}
