//! What the server runs and the client predicts: the weapons.

use sdk::{Predicted, Weapon, link_entity};

sdk::weapon_table!("../weapons.toml");

/// With no methods of its own, a weapon fires for as long as the trigger is held.
#[derive(Default, Predicted)]
pub struct Rifle;

link_entity!(weapon_rifle => Rifle);

impl Weapon for Rifle {}
