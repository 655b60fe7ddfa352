use sdk::keys::{SpriteFile, Target};
use sdk::{BeamEnd, BeamShade, Edict, Effects, Entity, Handle, Keys, RenderMode, Use, Vec3, link_entity};

use super::{Ray, TICK, any_named};

/// A beam from here towards an entity, which stops at the first thing in its way. Using it switches it.
#[derive(Keys)]
struct Laser {
    /// What it points at. If several have this name, it jumps between them.
    #[key(name = "LaserTarget")]
    aim: Target,
    /// Its width in tenths of a unit, up to 255.
    #[key(default = 20)]
    width: f32,
    /// A sprite that glows where it stops.
    #[key(name = "EndSprite")]
    end_sprite: SpriteFile,
    #[key(flatten)]
    ray: Ray,
    /// Where its target was last seen.
    aimed_at: Option<Vec3>,
    glow: Option<Handle>,
    last_burn: f32,
}

link_entity!(env_laser => Laser);

impl Laser {
    fn glow<'w>(&self, me: Edict<'w>) -> Option<Edict<'w>> {
        me.world().get(self.glow?)
    }

    fn switch(&mut self, me: Edict, on: bool) {
        (self.ray.on, self.last_burn) = (on, me.world().time());
        // It shows again once it has been aimed.
        self.set_shown(me, false);
        if on { me.think_in(0.0) } else { me.cancel_think() }
    }

    fn set_shown(&self, me: Edict, shown: bool) {
        for part in [me].into_iter().chain(self.glow(me)) {
            part.set_effect(Effects::NO_DRAW, !shown);
        }
    }
}

impl Entity for Laser {
    fn spawn(&mut self, me: Edict) {
        self.ray.spawn(me);
        if !self.end_sprite.is_empty() && me.world().precache_model(&self.end_sprite).is_none() {
            self.end_sprite = SpriteFile::default();
        }
    }

    fn start(&mut self, me: Edict) {
        if !self.end_sprite.is_empty()
            && let Ok(glow) = me.world().spawn("env_glow", &[("model", &self.end_sprite)])
        {
            glow.set_render_mode(RenderMode::Glow);
            glow.set_render_color(me.render_color());
            glow.set_render_amount(me.render_amount());
            glow.set_render_fx(me.render_fx());
            self.glow = Some(glow.handle());
        }
        self.switch(me, self.ray.on);
    }

    fn think(&mut self, me: Edict) {
        let (world, start) = (me.world(), me.origin());
        me.think_in(TICK);
        let seconds = world.time() - std::mem::replace(&mut self.last_burn, world.time());
        self.aimed_at = any_named(world, &self.aim).map(Edict::origin).or(self.aimed_at);
        let Some(aimed_at) = self.aimed_at else { return };
        let end = self.ray.burn(me, start, aimed_at, seconds).end;
        if let Some(sprite) = &self.ray.sprite {
            let look = self.ray.look(me, self.width);
            me.set_beam(BeamEnd::Point(start), BeamEnd::Point(end), sprite, look, BeamShade::Neither);
        }
        if let Some(glow) = self.glow(me) {
            glow.set_origin(end);
        }
        self.set_shown(me, true);
        self.ray.spark(world, start, end);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if usage.kind.applied_to(self.ray.on) != self.ray.on {
            self.switch(me, !self.ray.on);
        }
    }

    fn removed(&mut self, me: Edict) {
        if let Some(glow) = self.glow(me) {
            glow.remove();
        }
    }
}
