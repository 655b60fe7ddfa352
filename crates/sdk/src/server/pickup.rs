use glam::Vec3;

use super::{Edict, Entity};
use crate::weapon::Carried;
use crate::{Keys, MoveType, Solid};

/// A weapon on the ground, which a living player with that slot free takes by walking over it.
#[derive(Default, Keys)]
#[editor(angles)]
pub struct Pickup {
    weapon: Option<Carried>,
    /// How long it lies there, if not for good.
    lifetime: Option<f32>,
}

impl Pickup {
    /// A weapon that someone let go of, with its ammunition. It goes after `seconds`.
    ///
    /// To create one, link this type under a classname of your own, such as `weaponbox`.
    pub fn dropped(weapon: Carried, seconds: f32) -> Self {
        Self { weapon: Some(weapon), lifetime: Some(seconds) }
    }
}

impl Entity for Pickup {
    fn spawn(&mut self, me: Edict) {
        let arsenal = me.world().arsenal();
        self.weapon = self.weapon.or_else(|| Some(Carried::new(arsenal, arsenal.find(&me.classname())?)));
        let Some(weapon) = self.weapon else { return me.remove() };
        me.set_model(&arsenal[weapon.id()].models.world);
        me.write(|vars| vars.iuser2 = weapon.id().number().into());
        // A point falls right to the floor, and players' boxes reach it there.
        me.set_size(Vec3::ZERO, Vec3::ZERO);
        me.set_move_type(MoveType::Toss);
        me.set_solid(Solid::Trigger);
        if let Some(seconds) = self.lifetime {
            me.think_in(seconds);
        }
    }

    fn think(&mut self, me: Edict) {
        me.remove();
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let arsenal = me.world().arsenal();
        let Some(player) = other.as_player().filter(|player| player.is_alive()) else { return };
        let has_room = |weapon: &mut Carried| player.inventory().slot(arsenal[weapon.id()].slot).is_none();
        if let Some(weapon) = self.weapon.take_if(has_room) {
            player.change_inventory(|inventory| inventory.insert(arsenal, weapon));
            me.remove();
        }
    }
}
