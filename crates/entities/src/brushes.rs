//! Brush entities that stay where they are.

use sdk::{Angles, Contents, Edict, Entity, Flags, Keys, MoveType, RenderMode, Solid, link_entity};

/// Gives a brush entity its shape, or removes it if the map gave it none.
fn shape(me: Edict) {
    // Editors leave angles on brushes, which would swing them round the map's origin.
    me.set_angles(Angles::default());
    if !me.set_model(&me.model()) {
        me.remove();
    }
}

/// Solid scenery.
#[derive(Keys)]
struct Wall;

link_entity!(func_wall => Wall);

impl Entity for Wall {
    fn spawn(&mut self, me: Edict) {
        shape(me);
        me.set_solid(Solid::Brush);
        me.set_flag(Flags::WORLD_BRUSH, true);
    }
}

/// Scenery that nothing collides with.
#[derive(Keys)]
struct Illusion;

link_entity!(func_illusionary => Illusion);

impl Entity for Illusion {
    fn spawn(&mut self, me: Edict) {
        shape(me);
    }
}

/// An invisible volume that players climb in.
#[derive(Keys)]
struct Ladder;

link_entity!(func_ladder => Ladder);

impl Entity for Ladder {
    fn spawn(&mut self, me: Edict) {
        me.set_contents(Contents::Ladder);
        me.set_move_type(MoveType::Push);
        shape(me);
        // Clients need it for prediction, so it is sent, but fully transparent.
        me.set_render_mode(RenderMode::Texture);
        me.set_render_amount(0.0);
    }
}

/// A volume that players swim in. Its `skin` says of what.
#[derive(Keys)]
struct Water;

link_entity!(func_water => Water);

impl Entity for Water {
    fn spawn(&mut self, me: Edict) {
        if me.skin() == 0 {
            me.set_contents(Contents::Water);
        }
        me.set_move_type(MoveType::Push);
        shape(me);
    }
}
