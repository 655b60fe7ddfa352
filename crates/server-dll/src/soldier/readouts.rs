//! What a player's HUD is told of their armour, and of the zone that they stand in.

use entities::zones::Zone;
use game::messages::{Battery, StatusIcon};
use sdk::Player;

/// Finding zones means looking through the map's entities, which is too much for every command.
const ZONE_CHECK_SECONDS: f32 = 0.2;
const ICONS: [(Zone, &str); 3] = [
    (Zone::BombSite, StatusIcon::BOMB_SITE),
    (Zone::Buy, StatusIcon::BUY_ZONE),
    (Zone::Escape, StatusIcon::ESCAPE_ZONE),
];

/// What their client last heard. A fresh HUD shows the defaults.
#[derive(Default)]
pub(super) struct Readouts {
    armour: i16,
    icons: [bool; ICONS.len()],
    zones_due: f32,
}

impl Readouts {
    pub fn update(&mut self, player: Player) {
        let (armour, now) = (player.armor().ceil() as i16, player.world().time());
        if std::mem::replace(&mut self.armour, armour) != armour {
            player.send(&Battery { armour });
        }
        if now < self.zones_due {
            return;
        }
        self.zones_due = now + ZONE_CHECK_SECONDS;
        for ((zone, name), was_shown) in ICONS.into_iter().zip(&mut self.icons) {
            let shown = zone.around(player).is_some();
            if std::mem::replace(was_shown, shown) != shown {
                player.send(&StatusIcon { shown, name: name.to_owned(), red: 0, green: 160, blue: 0 });
            }
        }
    }
}
