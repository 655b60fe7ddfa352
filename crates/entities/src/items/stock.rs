//! Counter-Strike's numbers for what an armoury_entity holds.

use sdk::Choice;

macro_rules! stock {
    ($($variant:ident = $number:tt, $classname:literal, $label:tt;)*) => {
        #[derive(Choice, Clone, Copy)]
        pub(super) enum Stock {
            $(#[doc = $label] $variant = $number,)*
        }

        impl Stock {
            pub fn classname(self) -> &'static str {
                match self {
                    $(Self::$variant => $classname,)*
                }
            }
        }
    };
}

stock! {
    Mp5 = 0, "weapon_mp5navy", "MP5";
    Tmp = 1, "weapon_tmp", "TMP";
    P90 = 2, "weapon_p90", "P90";
    Mac10 = 3, "weapon_mac10", "MAC-10";
    Ak47 = 4, "weapon_ak47", "AK-47";
    Sg552 = 5, "weapon_sg552", "SG 552";
    M4a1 = 6, "weapon_m4a1", "M4A1";
    Aug = 7, "weapon_aug", "AUG";
    Scout = 8, "weapon_scout", "Scout";
    G3sg1 = 9, "weapon_g3sg1", "G3/SG-1";
    Awp = 10, "weapon_awp", "AWP";
    M3 = 11, "weapon_m3", "M3";
    Xm1014 = 12, "weapon_xm1014", "XM1014";
    M249 = 13, "weapon_m249", "M249";
    Flashbang = 14, "weapon_flashbang", "Flashbang";
    HeGrenade = 15, "weapon_hegrenade", "Explosive grenade";
    Kevlar = 16, "item_kevlar", "Armour";
    AssaultSuit = 17, "item_assaultsuit", "Armour and helmet";
    SmokeGrenade = 18, "weapon_smokegrenade", "Smoke grenade";
    Shield = 19, "weapon_shield", "Shield";
    Famas = 20, "weapon_famas", "FAMAS";
    Sg550 = 21, "weapon_sg550", "SG 550";
    Galil = 22, "weapon_galil", "Galil";
    Ump45 = 23, "weapon_ump45", "UMP45";
    Glock18 = 24, "weapon_glock18", "Glock 18";
    Usp = 25, "weapon_usp", "USP";
    Elite = 26, "weapon_elite", "Paired pistols";
    FiveSeven = 27, "weapon_fiveseven", "Five-seven";
    P228 = 28, "weapon_p228", "P228";
    Deagle = 29, "weapon_deagle", "Desert Eagle";
}
