use sdk::{Damage, DamageKind, Edict, Entity, Handle, Keys, Use, link_entity};

use super::breakage::{Breakage, drop_load};
use crate::shape::solid_brush;

/// The damage that running into it does, for each unit a second.
const CRASH_DAMAGE: f32 = 0.01;
/// The share of that damage which the player takes.
const CUTS: f32 = 0.25;
const SHORTEST_CREAK: f32 = 0.1;

/// A brush that breaks when it is damaged or triggered, and then fires its targets. It is back in the next round.
#[derive(Keys)]
#[editor(brush, render)]
struct Breakable {
    #[key(flatten)]
    breakage: Breakage,
    /// Breaks when run into, at 100 times its health or faster
    #[flag(2)]
    by_touch: bool,
    /// Breaks when stood on, after its delay
    #[flag(4)]
    by_pressure: bool,
    /// Who stood on it, once it has begun to give way.
    trodden_by: Option<Handle>,
}

link_entity!(func_breakable => Breakable);

impl Entity for Breakable {
    fn spawn(&mut self, me: Edict) {
        self.breakage.prepare(me);
        solid_brush(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let is_player = other.as_player().is_some_and(|player| player.is_alive());
        if !is_player || !me.takes_damage() || !self.breakage.can_break() {
            return;
        }
        let force = other.velocity().length() * CRASH_DAMAGE;
        if self.by_touch && force > 0.0 && force >= me.health() {
            let mut crash = Damage::new(force, DamageKind::Crush);
            (crash.attacker, crash.direction) = (Some(other.handle()), other.velocity().normalize_or_zero());
            self.breakage.hurt(me, crash);
            let mut cuts = Damage::new(force * CUTS, DamageKind::Generic);
            cuts.attacker = Some(me.handle());
            other.hurt(cuts);
        } else if self.by_pressure && self.trodden_by.is_none() && other.ground() == Some(me) {
            self.trodden_by = Some(other.handle());
            self.breakage.creak(me);
            me.think_in(self.breakage.delay().max(SHORTEST_CREAK));
        }
    }

    fn think(&mut self, me: Edict) {
        self.breakage.trigger(me, self.trodden_by);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.breakage.trigger(me, usage.activator);
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        self.breakage.hurt(me, damage);
    }

    fn removed(&mut self, me: Edict) {
        drop_load(me);
    }
}

/// Whether `thing` is a func_breakable that a player can shoot away, and come to no harm by it.
pub fn is_safe_to_break(thing: Edict) -> bool {
    let is_safe = |it: &mut Breakable, _: Edict| it.breakage.can_break() && !it.breakage.explodes();
    thing.takes_damage() && thing.try_with(is_safe) == Some(true)
}
