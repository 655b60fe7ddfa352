mod c4;
mod grenade;
mod knife;

use sdk::link_entity;
use sdk::weapon::PlainGun;

sdk::weapon_table!("../../../../assets/root/config/weapons.toml");

// The table alone would do for these. Linked, they are listed in map editors, and plugins can create them.
link_entity!(weapon_ak47 => PlainGun);
link_entity!(weapon_aug => PlainGun);
link_entity!(weapon_awp => PlainGun);
link_entity!(weapon_deagle => PlainGun);
link_entity!(weapon_glock18 => PlainGun);
link_entity!(weapon_m249 => PlainGun);
link_entity!(weapon_m3 => PlainGun);
link_entity!(weapon_m4a1 => PlainGun);
link_entity!(weapon_mp5navy => PlainGun);
link_entity!(weapon_p90 => PlainGun);
link_entity!(weapon_scout => PlainGun);
link_entity!(weapon_usp => PlainGun);
link_entity!(weapon_xm1014 => PlainGun);
