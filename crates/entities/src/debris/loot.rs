//! What a broken thing leaves behind.

use sdk::{Choice, Vec3, World, log};

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Loot {
    /// Nothing
    #[default]
    Nothing = 0,
    /// Battery
    Battery = 1,
    /// Health kit
    HealthKit = 2,
    /// Pistol
    Pistol = 3,
    /// Pistol ammunition
    PistolAmmo = 4,
    /// Machine gun
    MachineGun = 5,
    /// Machine gun ammunition
    MachineGunAmmo = 6,
    /// Rifle grenades
    RifleGrenades = 7,
    /// Shotgun
    Shotgun = 8,
    /// Shotgun shells
    Shells = 9,
    /// Crossbow
    Crossbow = 10,
    /// Crossbow bolts
    Bolts = 11,
    /// Revolver
    Revolver = 12,
    /// Revolver ammunition
    RevolverAmmo = 13,
    /// Rocket launcher
    Launcher = 14,
    /// Rockets
    Rockets = 15,
    /// Gauss ammunition
    GaussAmmo = 16,
    /// Hand grenade
    Grenade = 17,
    /// Trip mine
    Mine = 18,
    /// Satchel charge
    Satchel = 19,
    /// Snarks
    Snarks = 20,
    /// Hornet gun
    HornetGun = 21,
}

impl Loot {
    pub fn precache(self, world: &World) {
        self.classname().inspect(|classname| world.precache_class(classname));
    }

    pub fn drop_at(self, world: &World, at: Vec3) {
        let Some(classname) = self.classname() else { return };
        if let Err(cause) = world.spawn(classname, &[("origin", &format!("{} {} {}", at.x, at.y, at.z))]) {
            log::debug!("no {classname} is left behind: {cause}");
        }
    }

    fn classname(self) -> Option<&'static str> {
        Some(match self {
            Self::Nothing => return None,
            Self::Battery => "item_battery",
            Self::HealthKit => "item_healthkit",
            Self::Pistol => "weapon_9mmhandgun",
            Self::PistolAmmo => "ammo_9mmclip",
            Self::MachineGun => "weapon_9mmAR",
            Self::MachineGunAmmo => "ammo_9mmAR",
            Self::RifleGrenades => "ammo_ARgrenades",
            Self::Shotgun => "weapon_shotgun",
            Self::Shells => "ammo_buckshot",
            Self::Crossbow => "weapon_crossbow",
            Self::Bolts => "ammo_crossbow",
            Self::Revolver => "weapon_357",
            Self::RevolverAmmo => "ammo_357",
            Self::Launcher => "weapon_rpg",
            Self::Rockets => "ammo_rpgclip",
            Self::GaussAmmo => "ammo_gaussclip",
            Self::Grenade => "weapon_handgrenade",
            Self::Mine => "weapon_tripmine",
            Self::Satchel => "weapon_satchel",
            Self::Snarks => "weapon_snark",
            Self::HornetGun => "weapon_hornetgun",
        })
    }
}
