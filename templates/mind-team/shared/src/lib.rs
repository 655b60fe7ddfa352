//! What the server runs and the client predicts: the weapons.

sdk::weapon_table!("../weapons.toml");

mod example;
