use sdk::weapon::ActionKind;
use sdk::{Buttons, Hand, Predicted, Weapon, link_entity};

/// Either button pulls the pin, and letting go throws it: far with the first, and underarm with the second.
#[derive(Default, Predicted)]
enum Grenade {
    #[default]
    Safe,
    Throwing,
    Lobbing,
}

link_entity!(weapon_hegrenade => Grenade);
link_entity!(weapon_flashbang => Grenade);
link_entity!(weapon_smokegrenade => Grenade);

impl Weapon for Grenade {
    fn interrupted(&mut self, _hand: &mut Hand) {
        *self = Self::Safe;
    }

    fn holder_died(&mut self, hand: &mut Hand) {
        if !matches!(self, Self::Safe) {
            hand.launch(0.0);
            hand.discard(0);
        }
    }

    fn ready(&mut self, hand: &mut Hand) {
        let is_held = hand.holding(Buttons::ATTACK) || hand.holding(Buttons::ATTACK2);
        match self {
            Self::Safe if is_held => {
                *self = if hand.holding(Buttons::ATTACK) { Self::Throwing } else { Self::Lobbing };
                hand.perform(ActionKind::Prime);
                hand.wait(hand.tuning("pin_ms") as u16);
            }
            Self::Throwing | Self::Lobbing if !is_held => {
                hand.launch(if matches!(self, Self::Lobbing) { hand.tuning("lob_power") } else { 1.0 });
                hand.discard(hand.tuning("throw_ms") as u16);
            }
            _ => {}
        }
    }
}
