use sdk::{Hand, Predicted, Weapon, link_entity};

/// A few rounds a pull, then a pause.
#[derive(Default, Predicted)]
pub struct BurstRifle {
    queued: u8,
}

link_entity!(weapon_burst => BurstRifle);

impl Weapon for BurstRifle {
    fn interrupted(&mut self, _hand: &mut Hand) {
        self.queued = 0;
    }

    fn trigger_pulled(&mut self, hand: &mut Hand) {
        if self.queued == 0 {
            self.queued = hand.tuning("rounds") as u8;
        }
    }

    fn ready(&mut self, hand: &mut Hand) {
        if self.queued > 0 {
            self.queued -= 1;
            if hand.fire_bullet() && self.queued == 0 {
                hand.wait(hand.tuning("pause_ms") as u16);
            }
        }
    }
}
