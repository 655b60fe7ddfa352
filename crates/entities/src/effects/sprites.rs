use sdk::{Angles, Edict, Effects, Entity, Keys, Use, link_entity};

use super::flipbook::Flipbook;

/// A sprite or a model that stops nothing. Using it shows or hides it.
#[derive(Keys)]
struct Sprite {
    /// Starts shown, though it has a name
    #[flag(1)]
    starts_on: bool,
    /// Plays once, and then hides
    #[flag(2)]
    plays_once: bool,
    #[key(flatten)]
    flipbook: Flipbook,
    on: bool,
}

link_entity!(env_sprite => Sprite);

impl Sprite {
    fn switch(&mut self, me: Edict, on: bool) {
        self.on = on;
        me.set_effect(Effects::NO_DRAW, !on);
        if on && (self.plays_once || self.flipbook.has_frames_to_turn()) {
            self.flipbook.rewind(me);
        } else {
            me.cancel_think();
        }
    }
}

impl Entity for Sprite {
    fn spawn(&mut self, me: Edict) {
        self.flipbook.dress(me);
        // Early editors could set only a yaw, which maps use to roll a sprite.
        let angles = me.angles();
        if angles.roll == 0.0 {
            me.set_angles(Angles { yaw: 0.0, roll: angles.yaw, ..angles });
        }
        self.switch(me, self.starts_on || me.targetname().is_empty());
    }

    fn think(&mut self, me: Edict) {
        if self.flipbook.turn(me) && self.plays_once {
            self.switch(me, false);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if usage.kind.applied_to(self.on) != self.on {
            self.switch(me, !self.on);
        }
    }
}

/// A sprite that is always shown, such as the halo round a lamp.
#[derive(Keys)]
struct Glow {
    #[key(flatten)]
    flipbook: Flipbook,
}

link_entity!(env_glow => Glow);

impl Entity for Glow {
    fn spawn(&mut self, me: Edict) {
        if self.flipbook.dress(me) && self.flipbook.has_frames_to_turn() {
            self.flipbook.rewind(me);
        }
    }

    fn think(&mut self, me: Edict) {
        self.flipbook.turn(me);
    }
}
