mod ak47;
mod knife;

sdk::weapon_table!("../../../../assets/tables/weapons.toml");
