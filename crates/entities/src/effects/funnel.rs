use sdk::{Edict, Effect, Entity, Keys, Use, link_entity};

const FLARE_SPRITE: &str = "sprites/flare6.spr";

/// When used, draws a wide swarm of green lights down into itself. It works once a round.
#[derive(Keys)]
struct Funnel {
    /// The lights fly outward
    #[flag(1)]
    outward: bool,
}

link_entity!(env_funnel => Funnel);

impl Entity for Funnel {
    fn spawn(&mut self, me: Edict) {
        me.world().precache_model(FLARE_SPRITE);
    }

    fn used(&mut self, me: Edict, _: Use) {
        if let Some(sprite) = &me.world().precache_model(FLARE_SPRITE) {
            me.world().show(Effect::Funnel { at: me.origin(), sprite, outward: self.outward });
        }
        me.remove();
    }
}
