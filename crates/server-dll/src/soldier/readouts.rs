//! What a player's HUD is told of their armour and wounds, of the bomb, and of the zone that they stand in.

use entities::zones::Zone;
use game::messages::{self, Battery, BombState, StatusIcon};
use sdk::{Damage, DamageKind, Player};

use crate::bomb;
use crate::referee::Referee;

/// Finding zones means looking through the map's entities, which is too much for every command.
const ZONE_CHECK_SECONDS: f32 = 0.2;
/// How far back along its way damage is said to come from. Its true source would give an attacker away.
const SOURCE_DISTANCE: f32 = 128.0;
/// A zone that is an objective has its sign only in a mode that needs its class.
const ICONS: [(Zone, &str, Option<&str>); 3] = [
    (Zone::BombSite, StatusIcon::BOMB_SITE, Some("func_bomb_target")),
    (Zone::Buy, StatusIcon::BUY_ZONE, None),
    (Zone::Escape, StatusIcon::ESCAPE_ZONE, Some("func_escapezone")),
];

/// What their client last heard. A fresh HUD shows the defaults.
#[derive(Default)]
pub(super) struct Readouts {
    armour: i16,
    icons: [bool; ICONS.len()],
    bomb: BombState,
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
        let bomb = bomb::state_for(player);
        if std::mem::replace(&mut self.bomb, bomb) != bomb {
            player.send(&bomb);
        }
        let Some(needed) = Referee::ask(player.world(), |contest| contest.mode.objectives) else { return };
        for ((zone, name, class), was_shown) in ICONS.into_iter().zip(&mut self.icons) {
            let shown = class.is_none_or(|class| needed.contains(&class)) && zone.around(player).is_some();
            if std::mem::replace(was_shown, shown) != shown {
                player.send(&StatusIcon { shown, name: name.to_owned(), red: 0, green: 160, blue: 0 });
            }
        }
    }
}

pub(super) fn report_wound(victim: Player, damage: &Damage, [health, armour]: [f32; 2]) {
    let from = victim.origin() - damage.direction.normalize_or_zero() * SOURCE_DISTANCE;
    let kinds = stock_bits(damage.kind);
    victim.send_unreliably(&messages::Damage { armour: armour as u8, health: health as u8, kinds, from });
}

/// Half-Life's `DMG_` bit.
fn stock_bits(kind: DamageKind) -> i32 {
    1 << match kind {
        DamageKind::Crush => 0,
        DamageKind::Bullet => 1,
        DamageKind::Melee => 2,
        DamageKind::Burn => 3,
        DamageKind::Freeze => 4,
        DamageKind::Fall => 5,
        DamageKind::Blast => 6,
        DamageKind::Energy => 8,
        DamageKind::Drown => 14,
        DamageKind::Poison => 17,
        _ => return 0,
    }
}
