use sdk::{Edict, Entity, Keys, Use, link_entity};

use crate::shape;

/// An invisible volume that ends the match when a player enters it, or when it is fired.
#[derive(Keys)]
#[editor(brush)]
struct EndSection {
    /// Works only when fired.
    #[flag(1)]
    use_only: bool,
}

link_entity!(trigger_endsection => EndSection);

impl Entity for EndSection {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if !self.use_only && other.as_player().is_some_and(|player| player.is_alive()) {
            self.used(me, Use::default());
        }
    }

    fn used(&mut self, me: Edict, _: Use) {
        me.world().end_match();
        me.remove();
    }
}
