use sdk::{Edict, Entity, Keys, Master, Player, Targets, Use, UseKind, link_entity};

use super::MapParameters;
use crate::shape;

/// An invisible volume in which the bomb can be planted. It fires its targets when the bomb goes off there,
/// or when it is fired itself.
#[derive(Keys)]
#[editor(brush)]
pub(super) struct BombVolume {
    #[key(flatten)]
    pub targets: Targets,
    #[key(flatten)]
    master: Master,
}

link_entity!(func_bomb_target => BombVolume);

impl BombVolume {
    pub fn admits(&self, me: Edict, player: Player) -> bool {
        me.contains(*player) && self.master.allows(me, Some(player.handle()))
    }
}

impl Entity for BombVolume {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.targets.fire(me, usage.activator, UseKind::Toggle);
    }
}

/// On a map with no func_bomb_target, the bomb can be planted within 256 units of this. It fires its targets
/// when the bomb goes off there, or when it is fired itself.
#[derive(Keys)]
pub(super) struct BombPoint {
    #[key(flatten)]
    pub targets: Targets,
}

link_entity!(info_bomb_target => BombPoint);

impl Entity for BombPoint {
    fn used(&mut self, me: Edict, usage: Use) {
        self.targets.fire(me, usage.activator, UseKind::Toggle);
    }
}

/// An invisible volume in which players can choose their weapons, in the modes that let them.
#[derive(Keys)]
#[editor(brush)]
pub(super) struct BuyZone {
    #[key(flatten)]
    master: Master,
    /// Whom it serves: 0 everyone, 1 attackers (terrorists), 2 defenders (counter-terrorists).
    #[key]
    team: i32,
}

link_entity!(func_buyzone => BuyZone);

impl BuyZone {
    pub fn admits(&self, me: Edict, player: Player) -> bool {
        let serves_team = !matches!(self.team, 1 | 2) || me.world().team_from_map(self.team) == player.team();
        serves_team
            && me.contains(*player)
            && self.master.allows(me, Some(player.handle()))
            && MapParameters::of(me.world()).lets_buy(player)
    }
}

impl Entity for BuyZone {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }
}

/// An invisible volume that the escaping team must reach. It fires its targets when one of them escapes.
#[derive(Keys)]
#[editor(brush)]
pub(super) struct EscapeZone {
    #[key(flatten)]
    pub targets: Targets,
    #[key(flatten)]
    master: Master,
}

link_entity!(func_escapezone => EscapeZone);

impl EscapeZone {
    pub fn admits(&self, me: Edict, player: Player) -> bool {
        me.contains(*player) && self.master.allows(me, Some(player.handle()))
    }
}

impl Entity for EscapeZone {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }
}
