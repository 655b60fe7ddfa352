use sdk::{Buttons, Hand, Predicted, Weapon, link_entity};

/// A rifle whose every third round hits harder.
#[derive(Default, Predicted)]
pub struct Example {
    /// Rounds since the last hard one.
    fired: u8,
}

link_entity!(weapon_example => Example);

impl Weapon for Example {
    fn ready(&mut self, hand: &mut Hand) {
        let power = if self.fired == 2 { hand.tuning("third_round_power") } else { 1.0 };
        if hand.holding(Buttons::ATTACK) && hand.fire_bullet_with(power) {
            self.fired = (self.fired + 1) % 3;
        }
    }
}
