use sdk::weapon::ActionKind;
use sdk::{Hand, Predicted, Weapon, link_entity};

/// It goes when it is set down, as the view model lets go.
const PLACING_MS: u16 = 400;

/// Planted by holding the trigger while standing in a bomb site. The server makes the planted bomb.
#[derive(Default, Predicted)]
struct C4 {
    armed_ms: Option<u16>,
}

link_entity!(weapon_c4 => C4);

impl Weapon for C4 {
    fn interrupted(&mut self, _hand: &mut Hand) {
        self.armed_ms = None;
    }

    fn put_away(&mut self, hand: &mut Hand) {
        if self.armed_ms.take().is_some() {
            hand.perform(ActionKind::Cancel);
        }
    }

    fn ready(&mut self, hand: &mut Hand) {
        let is_planting = hand.is_firing() && hand.is_at_site() && hand.holder().on_ground;
        let elapsed = u16::from(hand.holder().msec);
        let armed_ms = is_planting.then(|| self.armed_ms.map_or(0, |ms| ms.saturating_add(elapsed)));
        match (std::mem::replace(&mut self.armed_ms, armed_ms), armed_ms) {
            (None, Some(_)) => hand.perform(ActionKind::Prime),
            (Some(_), None) => hand.perform(ActionKind::Cancel),
            (_, Some(ms)) if ms >= hand.tuning("plant_ms") as u16 => {
                hand.perform(ActionKind::Place);
                hand.discard(PLACING_MS);
            }
            _ => {}
        }
        hand.set_pace(if is_planting { 0.0 } else { 1.0 });
    }
}
