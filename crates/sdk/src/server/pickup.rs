use glam::Vec3;

use super::{Edict, Entity, Handle, Player};
use crate::weapon::Carried;
use crate::{Keys, MoveType, Solid};

/// Whoever drops a weapon cannot take it back for this long, or it would never leave their hands.
const LETTING_GO_SECONDS: f32 = 1.0;

/// A weapon on the ground, which a living player with room for it takes by walking over it.
#[derive(Default, Keys)]
#[editor(angles)]
pub struct Pickup {
    weapon: Option<Carried>,
    /// How long it lies there, if not for good.
    lifetime: Option<f32>,
    /// Who let go of it, and when.
    dropped: Option<(Handle, f32)>,
}

impl Pickup {
    /// A weapon that a player let go of, with its ammunition. It goes after `seconds`, if there are any.
    ///
    /// To create one, link this type under a classname of your own, such as `weaponbox`.
    pub fn dropped(weapon: Carried, by: Player, seconds: Option<f32>) -> Self {
        Self { weapon: Some(weapon), lifetime: seconds, dropped: Some((by.handle(), by.world().time())) }
    }

    /// What lies there.
    pub fn weapon(&self) -> Option<&Carried> {
        self.weapon.as_ref()
    }
}

impl Entity for Pickup {
    fn spawn(&mut self, me: Edict) {
        let arsenal = me.world().arsenal();
        self.weapon = self.weapon.or_else(|| Some(Carried::new(&arsenal, arsenal.find(&me.classname())?)));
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
        let is_letting_go =
            |(by, at): (Handle, f32)| by == other.handle() && me.world().time() < at + LETTING_GO_SECONDS;
        let Some(player) = other.as_player().filter(|_| !self.dropped.is_some_and(is_letting_go)) else {
            return;
        };
        if self.weapon.take_if(|weapon| player.take(*weapon)).is_some() {
            me.remove();
        }
    }
}
