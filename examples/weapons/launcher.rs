use sdk::weapon::Burst;
use sdk::{Buttons, Hand, Predicted, Weapon, link_entity};

/// Fires a shell that throws players back. The second button lobs it.
#[derive(Default, Predicted)]
pub struct Launcher;

link_entity!(weapon_launcher => Launcher);

impl Weapon for Launcher {
    fn ready(&mut self, hand: &mut Hand) {
        if hand.is_firing() {
            hand.launch(1.0);
        } else if hand.holding(Buttons::ATTACK2) {
            hand.launch(hand.tuning("lob_power"));
        }
    }

    /// This runs only on the server, so it can reach the world.
    fn burst(burst: &Burst) {
        let world = burst.projectile.world();
        let tuning = &world.arsenal()[burst.weapon].tuning;
        for player in world.players().filter(|player| player.is_alive()) {
            let away = player.origin() - burst.at;
            let nearness = 1.0 - away.length() / tuning["push_radius"];
            if nearness > 0.0 {
                player.set_velocity(player.velocity() + away.normalize_or_zero() * nearness * tuning["push"]);
            }
        }
    }
}
