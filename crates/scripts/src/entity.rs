//! An entity, as scripts have it. One that has gone reads as zeros, and ignores changes.

use rhai::{Dynamic, Engine};
use sdk::{
    Angles, Channel, Damage, DamageKind, Edict, Effects, Handle, HudText, RenderMode, Use, UseKind, Vec2,
    Vec3,
};

use crate::deeds::later;
use crate::sandbox::{Outcome, in_world};
use crate::vector::{number, within};

/// What the network carries.
pub const FURTHEST: f32 = 16_000.0;
const FASTEST: f32 = 2000.0;
const MOST_HEALTH: f32 = 1e6;
/// What a move counts for, in operations: the engine files the entity anew.
const MOVE_COST: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub struct Entity(pub Handle);

impl Entity {
    /// `()` stands for none.
    pub fn or_none(handle: Option<Handle>) -> Dynamic {
        handle.map_or(Dynamic::UNIT, |handle| Dynamic::from(Self(handle)))
    }

    fn with<R: Default>(self, action: impl FnOnce(Edict) -> R) -> Outcome<R> {
        in_world(|world, _| Ok(world.get(self.0).map(action).unwrap_or_default()))
    }

    fn later(self, deed: impl FnOnce(Edict) + 'static) -> Outcome<()> {
        later(move |world| world.get(self.0).map_or((), deed))
    }

    /// The map itself must stay where and as it is.
    fn change(self, change: impl FnOnce(Edict)) -> Outcome<()> {
        if self.with(|me| me.is_world())? {
            Err("the world cannot be changed".into())
        } else {
            self.with(change)
        }
    }
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Entity>("entity")
        .register_fn("==", |one: Entity, other: Entity| one == other)
        .register_fn("!=", |one: Entity, other: Entity| one != other)
        .register_fn("to_string", |it: Entity| it.with(|me| me.to_string()));
    register_facts(engine);
    register_changes(engine);
    register_deeds(engine);
}

fn register_facts(engine: &mut Engine) {
    fn fact<T: Default + Clone + 'static>(engine: &mut Engine, name: &str, read: fn(Edict) -> T) {
        engine.register_get(name, move |it: &mut Entity| it.with(read).map(Dynamic::from));
    }
    fact(engine, "classname", |me| me.classname());
    fact(engine, "name", |me| me.as_player().map_or_else(|| me.targetname(), |player| player.name()));
    fact(engine, "target", |me| me.target());
    fact(engine, "origin", |me| me.origin());
    fact(engine, "center", |me| me.center());
    fact(engine, "angles", |me| Vec3::from_array(me.angles().into()));
    fact(engine, "velocity", |me| me.velocity());
    fact(engine, "color", |me| me.render_color());
    fact(engine, "opacity", |me| f64::from(opacity(me)));
    fact(engine, "health", |me| f64::from(me.health()));
    fact(engine, "team", |me| i64::from(me.team()));
    fact(engine, "is_visible", |me| !me.effects().contains(Effects::NO_DRAW));
    fact(engine, "is_player", |me| me.as_player().is_some());
    fact(engine, "is_alive", |me| me.is_alive());
    fact(engine, "exists", |_| true);
}

fn opacity(me: Edict) -> f32 {
    if me.render_mode() == RenderMode::Normal { 1.0 } else { me.render_amount() / 255.0 }
}

fn register_changes(engine: &mut Engine) {
    engine
        .register_set("origin", |it: &mut Entity, to: Vec3| {
            let to = within(to, FURTHEST, "origin")?;
            in_world(|_, call| {
                call.charge(MOVE_COST);
                it.change(|me| {
                    me.as_player().map_or_else(|| me.set_origin(to), |it| it.teleport(to, it.view()))
                })
            })
        })
        .register_set("angles", |it: &mut Entity, to: Vec3| {
            let to = Angles::from(within(to, f32::MAX, "angles")?.to_array().map(Angles::wrap));
            it.change(|me| match me.as_player() {
                Some(player) => player.teleport(me.origin(), to),
                None => {
                    me.set_angles(to);
                    // A turned brush needs another box.
                    me.set_origin(me.origin());
                }
            })
        })
        .register_set("velocity", |it: &mut Entity, to: Vec3| {
            let to = within(to, FASTEST, "velocity")?;
            it.change(|me| me.set_velocity(to))
        })
        .register_set("color", |it: &mut Entity, to: Vec3| {
            it.change(|me| me.set_render_color(to.clamp(Vec3::ZERO, Vec3::splat(255.0))))
        })
        .register_set("opacity", |it: &mut Entity, to: Dynamic| {
            let to = number(&to)?.clamp(0.0, 1.0);
            it.change(|me| {
                if me.render_mode() == RenderMode::Normal && to < 1.0 {
                    me.set_render_mode(RenderMode::Texture);
                }
                me.set_render_amount(to * 255.0);
            })
        })
        // Only `hurt` kills, and the dead stay dead.
        .register_set("health", |it: &mut Entity, to: Dynamic| {
            let to = number(&to)?.clamp(1.0, MOST_HEALTH);
            it.change(|me| me.set_health(if me.is_alive() { to } else { me.health() }))
        })
        .register_set("is_visible", |it: &mut Entity, is_visible: bool| {
            it.change(|me| me.set_effect(Effects::NO_DRAW, !is_visible))
        });
}

fn register_deeds(engine: &mut Engine) {
    for (name, kind) in [("toggle", UseKind::Toggle), ("turn_on", UseKind::On), ("turn_off", UseKind::Off)] {
        engine.register_fn(name, move |it: Entity| {
            it.later(move |me| me.trigger(Use { kind, ..Use::default() }))
        });
    }
    engine
        .register_fn("hurt", |it: Entity, amount: Dynamic| {
            let amount = number(&amount)?.clamp(0.0, MOST_HEALTH);
            it.later(move |me| me.hurt(Damage::new(amount, DamageKind::Generic)))
        })
        .register_fn("remove", |it: Entity| it.later(|me| me.remove()))
        .register_fn("play", |it: Entity, path: String| {
            it.later(move |me| me.play(Channel::Auto, path.as_str()))
        })
        .register_fn("emit", |it: Entity, emitter: &str| -> Outcome<()> {
            it.with(|me| me.set_emitter(emitter).err())?.map_or(Ok(()), |cause| Err(cause.into()))
        })
        .register_fn("tell", |it: Entity, text: String| {
            it.later(move |me| me.as_player().map_or((), |player| player.show_text(&caption(text))))
        });
}

fn caption(text: String) -> HudText {
    let (position, color) = (Vec2::new(-1.0, 0.7), Vec3::splat(255.0));
    HudText { text, channel: 4, position, color, hold: 3.0, fade_out: 0.5, ..HudText::default() }
}
