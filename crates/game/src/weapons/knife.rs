use sdk::{Buttons, Hand, Predicted, Weapon, link_entity};

/// A quick slash on one button, and a slow stab on the other.
#[derive(Default, Predicted)]
struct Knife;

link_entity!(weapon_knife => Knife);

impl Weapon for Knife {
    fn ready(&mut self, hand: &mut Hand) {
        if hand.holding(Buttons::ATTACK2) {
            hand.strike_heavy();
        } else if hand.holding(Buttons::ATTACK) {
            hand.strike_light();
        }
    }
}
