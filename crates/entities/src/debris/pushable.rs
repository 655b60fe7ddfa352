use sdk::{
    Angles, Buttons, Channel, Damage, Edict, Entity, Flags, Handle, Keys, MoveType, Solid, Usable, Use,
    UseKind, Vec2, Vec3, link_entity,
};

use super::breakage::{Breakage, drop_load};
use super::material::Takes;
use crate::shape::passable_brush;

const SCRAPES: Takes = Takes(&["debris/pushbox1.wav", "debris/pushbox2.wav", "debris/pushbox3.wav"]);
const SCRAPE_SECONDS: f32 = 0.7;
/// Played over a scrape, to end it.
const SILENCE: &str = "common/null.wav";
/// How often it looks at itself while it moves.
const WATCH_SECONDS: f32 = 0.1;
/// Its top speed with no friction.
const FASTEST: f32 = 400.0;
/// The engine's lift, for each point of buoyancy and square unit of its base.
const LIFT: f32 = 0.0005;
/// The lift is kept in `skin`, and the network carries no more.
const MOST_LIFT: f32 = 511.0;
/// The shares of their speed that a swimmer and another box pass on.
const SWIMMERS_SHOVE: f32 = 0.1;
const BOX_SHOVE: f32 = 0.25;
/// How far it may fall behind whoever pulls it before they lose hold.
const MOST_SLACK: f32 = 48.0;
const CATCH_UP_SECONDS: f32 = 0.25;

#[derive(Clone, Copy)]
struct Grip {
    puller: Handle,
    /// From them to it, when they took hold.
    offset: Vec2,
}

/// A box that players push by walking into it, and pull by holding the use key. It falls, and it can float.
///
/// It collides as its bounding box. Against walls the engine takes it for the nearest of 32 by 32 by 36, 32 by 32 by 72
/// and 64 by 64 by 64 units, so those sizes work best.
#[derive(Keys)]
#[editor(brush, render)]
struct Pushable {
    /// From 0 to 399. Its top speed is 400 less this.
    #[key]
    friction: f32,
    /// How well it floats; 0 sinks. With 20, a 48-unit cube floats a third out of the water.
    #[key]
    buoyancy: f32,
    /// Breakable
    #[flag(128)]
    breakable: bool,
    #[key(flatten)]
    breakage: Breakage,
    grip: Option<Grip>,
    is_watching: bool,
    scrape_ends: Option<f32>,
}

link_entity!(func_pushable => Pushable);

fn is_grounded(thing: Edict) -> bool {
    thing.flags().contains(Flags::ON_GROUND)
}

impl Pushable {
    /// The share of their speed with which `other` moves it.
    fn leverage(me: Edict, other: Edict) -> f32 {
        match other.as_player() {
            _ if other.ground() == Some(me) => 0.0,
            Some(player) if !player.is_alive() => 0.0,
            Some(_) if is_grounded(other) => 1.0,
            Some(_) if me.water_level() > 0 => SWIMMERS_SHOVE,
            None if matches!(other.solid(), Solid::Box | Solid::SlideBox) => BOX_SHOVE,
            _ => 0.0,
        }
    }

    fn slide(&mut self, me: Edict, velocity: Vec2) {
        let top_speed = (FASTEST - self.friction).clamp(1.0, FASTEST);
        me.set_velocity(velocity.clamp_length_max(top_speed).extend(me.velocity().z));
        if !self.is_watching && velocity != Vec2::ZERO {
            self.is_watching = true;
            me.think_in(WATCH_SECONDS / 2.0);
        }
    }

    fn take_hold(&mut self, me: Edict, puller: Edict) {
        if self.grip.is_none() {
            self.grip =
                Some(Grip { puller: puller.handle(), offset: (me.origin() - puller.origin()).truncate() });
            self.is_watching = true;
            me.think_in(0.0);
        }
    }

    /// It keeps pace on the server's own frames, so no client's frame rate can make it lag or run ahead.
    fn follow(&mut self, me: Edict, grip: Grip) -> Option<Grip> {
        let puller = me.world().get(grip.puller)?.as_player()?;
        let slack = (puller.origin() - me.origin()).truncate() + grip.offset;
        let velocity = puller.velocity().truncate();
        let holds_on = puller.buttons().contains(Buttons::USE) && slack.length() < MOST_SLACK;
        if !holds_on || Self::leverage(me, *puller) == 0.0 {
            return None;
        }
        if velocity != Vec2::ZERO {
            // The engine puts the friction back after one frame.
            me.set_friction(0.0);
            self.slide(me, velocity + slack / CATCH_UP_SECONDS);
        }
        Some(grip)
    }

    fn scrape(&mut self, me: Edict, is_scraping: bool) {
        let now = me.world().time();
        if !is_scraping {
            self.scrape_ends.take().inspect(|_| me.play(Channel::Weapon, SILENCE));
        } else if self.scrape_ends.is_none_or(|end| now >= end) {
            self.scrape_ends = Some(now + SCRAPE_SECONDS - WATCH_SECONDS / 2.0);
            SCRAPES.play(me, Channel::Weapon, 0.5);
        }
    }
}

impl Entity for Pushable {
    fn spawn(&mut self, me: Edict) {
        if self.breakable {
            self.breakage.prepare(me);
        }
        me.set_angles(Angles::default());
        if !passable_brush(me) {
            return;
        }
        SCRAPES.precache(me.world());
        me.world().precache_sound(SILENCE);
        me.set_move_type(MoveType::PushStep);
        me.set_solid(Solid::Box);
        // The engine makes a brush's box a unit too large, which would be in the floor.
        me.set_origin(me.origin() + Vec3::Z);
        me.set_flag(Flags::FLOAT, true);
        me.set_skin((self.buoyancy * me.size().x * me.size().y * LIFT).clamp(0.0, MOST_LIFT) as i32);
        me.set_usable(Usable::Hold);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if other.ground() == Some(me) && me.water_level() > 0 {
            me.set_velocity(me.velocity() + Vec3::Z * other.velocity().z * SWIMMERS_SHOVE);
        }
        let shove = other.velocity().truncate() * Self::leverage(me, other);
        let is_pulling = other.as_player().is_some_and(|player| player.buttons().contains(Buttons::USE));
        if shove != Vec2::ZERO && !is_pulling {
            self.slide(me, me.velocity().truncate() + shove);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        match usage.activator.and_then(|who| me.world().get(who)) {
            Some(puller) if usage.kind == UseKind::Hand => self.take_hold(me, puller),
            _ if self.breakable => self.breakage.trigger(me, usage.activator),
            _ => {}
        }
    }

    fn think(&mut self, me: Edict) {
        self.grip = self.grip.and_then(|grip| self.follow(me, grip));
        drop_load(me);
        self.is_watching = self.grip.is_some() || me.velocity() != Vec3::ZERO;
        self.scrape(me, me.velocity().truncate() != Vec2::ZERO && is_grounded(me));
        if self.is_watching {
            me.think_in(if self.grip.is_some() { 0.0 } else { WATCH_SECONDS });
        }
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        self.breakage.hurt(me, damage);
    }

    fn removed(&mut self, me: Edict) {
        me.set_skin(0);
        drop_load(me);
    }
}
