use sdk::{Edict, Entity, Keys, Use, link_entity};

/// A picture painted on the nearest surface. One with a name appears when it is used, and goes with the round.
#[derive(Keys)]
struct Decal {
    /// Its name in decals.wad, such as `{scorch1`.
    #[key]
    texture: String,
    /// Left out of multiplayer games
    #[flag(2048)]
    single_player_only: bool,
}

link_entity!(infodecal => Decal);

impl Decal {
    fn paint(&self, me: Edict) {
        me.world().paint_decal(me.origin(), &self.texture);
        me.remove();
    }
}

impl Entity for Decal {
    fn spawn(&mut self, me: Edict) {
        if self.single_player_only && me.world().max_players() > 1 {
            me.remove();
        } else if me.targetname().is_empty() {
            self.paint(me);
        }
    }

    fn used(&mut self, me: Edict, _: Use) {
        self.paint(me);
    }
}
