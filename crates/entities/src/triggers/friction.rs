use sdk::{Edict, Effects, Entity, Handle, Keys, link_entity};

use super::network_share;
use crate::shape;

/// With none at all a player could never walk out again.
const LEAST_PERCENT: f32 = 1.0;
const CHECK_SECONDS: f32 = 0.05;

/// A volume in which players slide, or stick. It is drawn, but not solid: lay it over the floor.
#[derive(Keys)]
#[editor(brush, render)]
struct Friction {
    /// The percentage of ordinary grip: 15 is ice, and 100 changes nothing.
    #[key(name = "modifier", default = 15)]
    percent: f32,
    sliders: Vec<Handle>,
}

link_entity!(func_friction => Friction);

impl Friction {
    fn grip(&self) -> f32 {
        network_share(self.percent.max(LEAST_PERCENT) / 100.0)
    }

    /// Engines keep a player's friction in multiplayer, so it is given back here.
    fn let_go(&mut self, me: Edict, has_left: impl Fn(Edict) -> bool) {
        let grip = self.grip();
        self.sliders.retain(|&handle| {
            let Some(player) = me.world().get(handle) else { return false };
            let left = has_left(player);
            if left && player.friction() == grip {
                player.set_friction(1.0);
            }
            !left
        });
    }
}

impl Entity for Friction {
    fn spawn(&mut self, me: Edict) {
        if shape::trigger_volume(me) {
            me.set_effect(Effects::NO_DRAW, false);
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if other.as_player().is_some() {
            other.set_friction(self.grip());
            if !self.sliders.contains(&other.handle()) {
                self.sliders.push(other.handle());
                me.think_in(CHECK_SECONDS);
            }
        }
    }

    fn think(&mut self, me: Edict) {
        self.let_go(me, |player| !me.contains(player));
        if !self.sliders.is_empty() {
            me.think_in(CHECK_SECONDS);
        }
    }

    fn removed(&mut self, me: Edict) {
        self.let_go(me, |_| true);
    }
}
