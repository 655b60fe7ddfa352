use sdk::{Edict, Entity, Keys, Use, link_entity};

/// When used, gives its targets its own render settings.
#[derive(Keys)]
#[editor(target, render)]
struct Render {
    /// Leaves their effect alone
    #[flag(1)]
    keeps_fx: bool,
    /// Leaves their opacity alone
    #[flag(2)]
    keeps_amount: bool,
    /// Leaves their mode alone
    #[flag(4)]
    keeps_mode: bool,
    /// Leaves their tint alone
    #[flag(8)]
    keeps_color: bool,
}

link_entity!(env_render => Render);

impl Entity for Render {
    fn used(&mut self, me: Edict, _: Use) {
        for target in me.world().named(&me.target()) {
            if !self.keeps_fx {
                target.set_render_fx(me.render_fx());
            }
            if !self.keeps_amount {
                target.set_render_amount(me.render_amount());
            }
            if !self.keeps_mode && !target.is_beam() {
                target.set_render_mode(me.render_mode());
            }
            if !self.keeps_color {
                target.set_render_color(me.render_color());
            }
        }
    }
}
