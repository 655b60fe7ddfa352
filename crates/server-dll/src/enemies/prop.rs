use sdk::{Edict, Entity, Keys, Vec3, link_entity};

/// A map full of enemies must leave edicts for everything else.
const MOST_PROPS: usize = 256;

/// Something that an enemy carries or sends out. Its behaviours are all that it does.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Prop {}

link_entity!(mt_prop => Prop);

impl Entity for Prop {}

/// A model that nothing collides with, and that goes when `parent` does.
pub fn child_of<'w>(parent: Edict<'w>, model: &str) -> Option<Edict<'w>> {
    let world = parent.world();
    if world.of_class("mt_prop").count() >= MOST_PROPS {
        world.warn_once(&format!(
            "enemies have {MOST_PROPS} bolts and marks between them, and the rest go without"
        ));
        return None;
    }
    let made = world.create(Prop {}, parent.origin());
    let prop = made
        .inspect_err(|cause| world.warn_once(&format!("an enemy goes without its {model}: {cause}")))
        .ok()?;
    prop.set_model(model);
    prop.set_size(Vec3::splat(-8.0), Vec3::splat(8.0));
    prop.set_parent(Some(parent));
    Some(prop)
}

/// Wraps a model in light of this colour, or with none, takes that away.
pub fn glow(thing: Edict, color: Option<Vec3>) {
    const GLOW_SHELL: i32 = 19;
    const THICKNESS: f32 = 20.0;
    thing.set_render_fx(color.map_or(0, |_| GLOW_SHELL));
    thing.set_render_amount(color.map_or(0.0, |_| THICKNESS));
    thing.set_render_color(color.unwrap_or_default());
}
