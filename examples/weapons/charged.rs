use sdk::weapon::ActionKind;
use sdk::{Buttons, Hand, Predicted, Weapon, link_entity};

/// Charges while the trigger is held, and fires when it is let go.
#[derive(Default, Predicted)]
pub struct ChargedShot {
    /// `None` until a charge begins.
    held_ms: Option<u16>,
}

link_entity!(weapon_charged => ChargedShot);

impl Weapon for ChargedShot {
    fn interrupted(&mut self, _hand: &mut Hand) {
        self.held_ms = None;
    }

    fn ready(&mut self, hand: &mut Hand) {
        if !hand.holding(Buttons::ATTACK) {
            if let Some(ms) = self.held_ms.take() {
                let charge = (f32::from(ms) / hand.tuning("charge_ms")).min(1.0);
                hand.fire_bullet_with(1.0 + charge * (hand.tuning("full_power") - 1.0));
            }
        } else if let Some(ms) = &mut self.held_ms {
            *ms = ms.saturating_add(hand.holder().msec.into());
        } else {
            self.held_ms = Some(0);
            hand.perform(ActionKind::Prime);
        }
    }
}
