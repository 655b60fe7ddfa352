use std::rc::Rc;

use sdk::{Edict, Effect, Entity, Keys, Model, RenderMode, Use, Vec3, link_entity};

use crate::shape;

const BUBBLE_SPRITE: &str = "sprites/bubble.spr";
const FIRST_BURST_SECONDS: f32 = 2.0;

/// An unseen volume through which bubbles rise. Using it switches it.
#[derive(Keys)]
#[editor(brush, angles)]
struct Bubbles {
    /// How many bubbles each burst has, beyond the first.
    #[key]
    density: f32,
    /// From 0, a burst every 2.5 seconds, to 20, two a second.
    #[key]
    frequency: f32,
    /// How fast they drift the way of its yaw, which must not be 0.
    #[key]
    current: f32,
    /// Starts off
    #[flag(1)]
    starts_off: bool,
    sprite: Option<Rc<Model>>,
    on: bool,
}

link_entity!(env_bubbles => Bubbles);

impl Entity for Bubbles {
    fn spawn(&mut self, me: Edict) {
        if !shape::passable_brush(me) {
            return;
        }
        // Clients must be sent the brush, so it is clear instead of hidden. They read the current from its colour.
        me.set_render_mode(RenderMode::Texture);
        me.set_render_amount(0.0);
        let [high, low] = (self.current.abs() as u16).to_be_bytes();
        me.set_render_color(Vec3::new(high.into(), low.into(), (self.current < 0.0).into()));
        (self.sprite, self.on) = (me.world().precache_model(BUBBLE_SPRITE), !self.starts_off);
        if self.on {
            me.think_in(FIRST_BURST_SECONDS);
        }
    }

    fn think(&mut self, me: Edict) {
        if let Some(sprite) = &self.sprite {
            me.world().show(Effect::Fizz { inside: me, sprite, density: self.density as u8 });
            me.think_in(2.5 - self.frequency.min(20.0) / 10.0);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.on = usage.kind.applied_to(self.on);
        if self.on { me.think_in(0.1) } else { me.cancel_think() }
    }
}
