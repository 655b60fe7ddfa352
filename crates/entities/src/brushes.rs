//! Brush entities that stay where they are.

use sdk::{
    Angles, Choice, Contents, Edict, Effects, Entity, Flags, Keys, RenderMode, Solid, Use, link_entity,
};

use crate::shape::{passable_brush, solid_brush};

/// Editors leave angles on brushes, which would swing them round the map's origin.
fn straighten(me: Edict) {
    me.set_angles(Angles::default());
    me.set_spin(Angles::default());
}

/// Solid scenery. Using it switches its textures between their two sets.
#[derive(Keys)]
#[editor(brush, render)]
struct Wall;

link_entity!(func_wall => Wall);

impl Entity for Wall {
    fn spawn(&mut self, me: Edict) {
        straighten(me);
        solid_brush(me);
        me.set_flag(Flags::WORLD_BRUSH, true);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        me.set_frame(usage.kind.applied_to(me.frame() != 0.0).into());
    }
}

/// A wall that appears and disappears when it is used.
#[derive(Keys)]
#[editor(brush, render)]
struct ToggledWall {
    /// Starts absent
    #[flag(1)]
    starts_absent: bool,
}

link_entity!(func_wall_toggle => ToggledWall);

fn show(me: Edict, is_there: bool) {
    me.set_solid(if is_there { Solid::Brush } else { Solid::Not });
    me.set_effect(Effects::NO_DRAW, !is_there);
}

impl Entity for ToggledWall {
    fn spawn(&mut self, me: Edict) {
        Wall.spawn(me);
        // While it is not solid, the engine would take a skin for what fills it.
        me.set_skin(0);
        show(me, !self.starts_absent);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        show(me, usage.kind.applied_to(me.solid() == Solid::Brush));
    }
}

/// Scenery that nothing collides with.
#[derive(Keys)]
#[editor(brush, render)]
struct Illusion {
    /// What fills it.
    #[key(name = "skin")]
    filling: Filling,
}

#[derive(Clone, Copy, Default, Choice)]
enum Filling {
    /// Nothing: it is only seen
    #[default]
    Nothing = 0,
    Air = -1,
    Water = -3,
    Slime = -4,
    Lava = -5,
    /// Light that hangs in the air
    Haze = -7,
    Ladder = -16,
}

link_entity!(func_illusionary => Illusion);

impl Entity for Illusion {
    fn spawn(&mut self, me: Edict) {
        straighten(me);
        me.set_skin(self.filling as i32);
        passable_brush(me);
    }
}

/// An invisible volume that players climb in.
#[derive(Keys)]
#[editor(brush)]
struct Ladder;

link_entity!(func_ladder => Ladder);

impl Entity for Ladder {
    fn spawn(&mut self, me: Edict) {
        straighten(me);
        me.set_contents(Contents::Ladder);
        passable_brush(me);
        // Clients need it for prediction, so it is sent, but fully transparent.
        me.set_render_mode(RenderMode::Texture);
        me.set_render_amount(0.0);
    }
}

/// An invisible wall for monsters that are set to heed it. Players, bullets and everything else pass through.
#[derive(Keys)]
#[editor(brush)]
struct MonsterClip;

link_entity!(func_monsterclip => MonsterClip);

impl Entity for MonsterClip {
    fn spawn(&mut self, me: Edict) {
        straighten(me);
        me.set_flag(Flags::MONSTER_CLIP, true);
        me.set_effect(Effects::NO_DRAW, true);
        solid_brush(me);
    }
}
