use sdk::{Predicted, Weapon, link_entity};

/// Fires for as long as the trigger is held.
#[derive(Default, Predicted)]
struct Ak47;

link_entity!(weapon_ak47 => Ak47);

impl Weapon for Ak47 {}
