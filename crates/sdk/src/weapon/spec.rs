//! One entry of a weapon table. Times are in milliseconds, angles in degrees and distances in units.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ActionKind;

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
    /// What sort it is, such as `pistol`, in whatever words the game's rules go by.
    #[serde(default)]
    pub class: String,
    /// The number key that selects it, 1 to 9.
    pub slot: u8,
    /// Whether it is carried beside others of its slot that say the same, as grenades are.
    #[serde(default)]
    pub shares_slot: bool,
    /// Its holder's running speed.
    pub speed: u16,
    /// From taking it out until it is ready.
    pub draw_ms: u16,
    /// Ends the names of the player model's sequences for it, as in `ref_aim_ak47`.
    pub pose: String,
    /// What it looks like.
    pub models: Models,
    /// A picture for the HUD, white and with the muzzle to the right. Without one, its held model's outline is drawn.
    pub icon: Option<String>,
    /// Present if it has a magazine.
    pub gun: Option<Gun>,
    /// Present if it strikes.
    pub blade: Option<Blade>,
    /// Present if it launches something, or is thrown.
    pub projectile: Option<Projectile>,
    /// What each action looks and sounds like.
    #[serde(default)]
    pub effects: BTreeMap<ActionKind, Effect>,
    /// Figures that only its own code knows the meaning of.
    #[serde(default)]
    pub tuning: BTreeMap<String, f32>,
}

/// A weapon's three models.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Models {
    /// As its holder sees it.
    pub view: String,
    /// The view model's sequence at rest. Without it, that is `idle`, or else the first.
    pub idle: Option<String>,
    /// Whether the view model was made for the left hand, as Counter-Strike's were.
    #[serde(default)]
    pub left_handed: bool,
    /// In another player's hands.
    pub held: String,
    /// On the ground.
    pub world: String,
}

/// The figures of a weapon that has a magazine.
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
    /// Whether it keeps firing while the trigger is held; by default it does.
    #[serde(default = "yes")]
    pub automatic: bool,
    /// To change the magazine, or to get ready for the first single round.
    pub reload_ms: u16,
    /// If not 0, it is loaded a round at a time, each taking this long, and firing stops that.
    #[serde(default)]
    pub round_ms: u16,
    /// Of one bullet or pellet at the muzzle.
    #[serde(default)]
    pub damage: f32,
    /// The share of its damage that a bullet keeps over each 500 units; by default all.
    #[serde(default = "one")]
    pub falloff: f32,
    /// How far a bullet flies; by default 8,192.
    #[serde(default = "across_a_map")]
    pub range: f32,
    /// The share of its damage that armour cannot take; by default half.
    #[serde(default = "half")]
    pub armour_piercing: f32,
    /// How much wall a bullet can pass through in all. It loses damage as that is used up.
    #[serde(default)]
    pub penetration: f32,
    /// Bullets in one shot; by default 1.
    #[serde(default = "one")]
    pub pellets: u8,
    /// The radius of the pellets' pattern.
    #[serde(default)]
    pub scatter: f32,
    /// How far a shot strays.
    #[serde(default)]
    pub spread: Spread,
    /// How far each shot lifts the view.
    #[serde(default)]
    pub kick: f32,
    /// How long the view and the spread take to recover from each shot.
    #[serde(default)]
    pub recovery_ms: u16,
    /// The fields of view that the second attack button steps through.
    #[serde(default)]
    pub zoom: Vec<u8>,
    /// Whether its bullets leave a streak; by default they do.
    #[serde(default = "yes")]
    pub tracer: bool,
    /// What it throws out for each shot.
    #[serde(default)]
    pub casing: Casing,
    /// How long after the shot it does, as when a bolt is worked by hand.
    #[serde(default)]
    pub eject_ms: u16,
}

/// A spent shell, written in lower case. Each is the body of that number in `models/mt/shell.mdl`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Casing {
    #[default]
    Rifle,
    Pistol,
    Shotgun,
    None,
}

/// The radius of the cone that a shot leaves in: the sum of the parts that apply.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Spread {
    /// Always.
    pub base: f32,
    /// At full running speed.
    pub running: f32,
    /// Off the ground.
    pub airborne: f32,
    /// For each shot that the gun has not recovered from.
    pub per_shot: f32,
    /// While not zoomed in.
    pub unzoomed: f32,
    /// Multiplies the sum while crouching.
    pub crouch_factor: f32,
}

impl Default for Spread {
    fn default() -> Self {
        Self { base: 0.0, running: 0.0, airborne: 0.0, per_shot: 0.0, unzoomed: 0.0, crouch_factor: 1.0 }
    }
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
    /// The share of its damage that armour cannot take; by default half.
    #[serde(default = "half")]
    pub armour_piercing: f32,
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

/// What a weapon launches. It flies on the server, and is not predicted.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Projectile {
    /// What flies; by default the weapon's world model.
    pub model: Option<String>,
    /// In units a second, at a power of 1.
    pub speed: f32,
    /// How far above the aim it leaves.
    #[serde(default)]
    pub lift: f32,
    /// The share of ordinary gravity that it feels; by default all.
    #[serde(default = "one")]
    pub gravity: f32,
    /// It bounces for this long, then bursts. With 0 it bursts on whatever it meets.
    #[serde(default)]
    pub fuse_ms: u16,
    /// At the middle of the burst.
    #[serde(default)]
    pub damage: f32,
    /// Where the damage has fallen to nothing. With no radius and no fuse, all of it goes to what is hit.
    #[serde(default)]
    pub radius: f32,
    /// The share of its damage that armour cannot take; by default half.
    #[serde(default = "half")]
    pub armour_piercing: f32,
    /// The burst's fireball.
    pub sprite: Option<String>,
    /// The burst's sound.
    pub sound: Option<String>,
    /// Played at each hard bounce.
    pub bounce_sound: Option<String>,
}

/// What an action looks and sounds like. The action's seed picks from each list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// Of the view model.
    pub sequences: Vec<String>,
    /// Whether the view model then stays on its last frame, rather than go back to `idle`.
    pub hold: bool,
    /// Paths under `sound/`.
    pub sounds: Vec<String>,
}

fn yes() -> bool {
    true
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn half() -> f32 {
    0.5
}

fn across_a_map() -> f32 {
    8192.0
}

impl Spec {
    /// Its classname without `weapon_`, as logs and kill notices give it.
    pub fn short_name(&self) -> &str {
        self.classname.strip_prefix("weapon_").unwrap_or(&self.classname)
    }

    /// Every model and sprite that it names, after the key that names it.
    pub(crate) fn model_files(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let Models { view, held, world, .. } = &self.models;
        let launched = self.projectile.iter().flat_map(|projectile| {
            [("projectile.model", &projectile.model), ("projectile.sprite", &projectile.sprite)]
        });
        let launched = launched.filter_map(|(key, path)| Some((key, path.as_ref()?)));
        [("models.view", view), ("models.held", held), ("models.world", world)].into_iter().chain(launched)
    }

    /// Every sound that it names, after the key that names it.
    pub(crate) fn sound_files(&self) -> impl Iterator<Item = (String, &String)> {
        let effects = self.effects.iter().flat_map(|(kind, effect)| {
            effect.sounds.iter().map(move |sound| (format!("effects.{}.sounds", kind.key()), sound))
        });
        let blows = self.blade.iter().flat_map(|blade| {
            [("blade.flesh_sound", Some(&blade.flesh_sound)), ("blade.wall_sound", Some(&blade.wall_sound))]
        });
        let launched = self.projectile.iter().flat_map(|it| {
            [("projectile.sound", it.sound.as_ref()), ("projectile.bounce_sound", it.bounce_sound.as_ref())]
        });
        effects.chain(blows.chain(launched).filter_map(|(key, path)| Some((key.to_owned(), path?))))
    }
}
