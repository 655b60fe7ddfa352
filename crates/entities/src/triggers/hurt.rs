use sdk::{Damage, DamageKind, Edict, Entity, Handle, Keys, MoveType, Targets, Use, UseKind, link_entity};

use super::{is_on, switch};
use crate::items::Supply;
use crate::shape;

const BEAT_SECONDS: f32 = 0.5;

/// The bits of `damagetype` that differ in effect. The first that is set decides.
const KINDS: [(i32, DamageKind); 9] = [
    (32, DamageKind::Fall),
    (16384, DamageKind::Drown),
    (64, DamageKind::Blast),
    (1, DamageKind::Crush),
    (2, DamageKind::Bullet),
    (8 | 2_097_152, DamageKind::Burn),
    (256 | 1024, DamageKind::Energy),
    (16 | 4_194_304, DamageKind::Freeze),
    (65_536 | 131_072 | 262_144 | 1_048_576, DamageKind::Poison),
];

/// An invisible volume that hurts or heals whatever is in it, twice a second. Firing it switches it over.
#[derive(Keys)]
#[editor(brush)]
struct Hurt {
    #[key(flatten)]
    targets: Targets,
    /// Points of health taken each second. A negative number heals.
    #[key(name = "dmg")]
    per_second: f32,
    /// Another name for dmg, which it overrides.
    #[key]
    damage: Option<f32>,
    /// The sort of harm: 1 crush, 2 bullet, 8 burn, 16 freeze, 32 fall, 64 blast, 256 shock, 16384 drown, 131072 poison. Armour is no
    /// help against falling and drowning. Any other number is plain harm.
    #[key(name = "damagetype")]
    kinds: i32,
    /// Fires its targets only the first time that it hurts.
    #[flag(1)]
    fires_once: bool,
    /// Starts switched off.
    #[flag(2)]
    starts_off: bool,
    /// Leaves players alone.
    #[flag(8)]
    no_players: bool,
    /// Fires its targets only when it hurts a player.
    #[flag(16)]
    fires_for_players_only: bool,
    /// Hurts only players.
    #[flag(32)]
    players_only: bool,
    has_fired: bool,
    victims: Vec<Victim>,
}

link_entity!(trigger_hurt => Hurt);

/// Each has its own beat, kept by the server's clock, so a client's frame rate changes nothing.
struct Victim {
    handle: Handle,
    due: f32,
    /// The part of a point that the last beat left over.
    owed: f32,
}

impl Hurt {
    fn affects(&self, other: Edict) -> bool {
        other.takes_damage()
            && if other.as_player().is_some() { !self.no_players } else { !self.players_only }
    }

    fn beat(&mut self, me: Edict, other: Edict, victim: &mut Victim) {
        let exact = self.damage.unwrap_or(self.per_second) * BEAT_SECONDS + victim.owed;
        (victim.due, victim.owed) = (victim.due + BEAT_SECONDS, exact.fract());
        if exact < 0.0 {
            Supply::Health.give(other, -exact.trunc());
        } else {
            let kind = KINDS.iter().find(|(bits, _)| self.kinds & bits != 0);
            let mut damage = Damage::new(exact.trunc(), kind.map_or(DamageKind::Generic, |&(_, kind)| kind));
            damage.attacker = Some(me.handle());
            other.hurt(damage);
        }
        let spent = self.fires_once && self.has_fired;
        if !spent && (!self.fires_for_players_only || other.as_player().is_some()) {
            self.has_fired = true;
            self.targets.fire(me, Some(victim.handle), UseKind::Toggle);
        }
    }

    fn plan(&self, me: Edict) {
        if let Some(due) = self.victims.iter().map(|victim| victim.due).reduce(f32::min) {
            me.think_in(due - me.world().time());
        }
    }
}

impl Entity for Hurt {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
        switch(me, !self.starts_off);
    }

    /// Maps rely on its changing over whatever is asked, since a relay's default is "off".
    fn used(&mut self, me: Edict, _: Use) {
        switch(me, !is_on(me));
        // The engine reports only what moves.
        let is_caught =
            |other: &Edict| is_on(me) && other.move_type() != MoveType::Push && me.contains(*other);
        for other in me.world().edicts().filter(|other| other.takes_damage()).filter(is_caught) {
            self.touched(me, other);
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if self.affects(other) && self.victims.iter().all(|victim| victim.handle != other.handle()) {
            let mut victim = Victim { handle: other.handle(), due: me.world().time(), owed: 0.0 };
            self.beat(me, other, &mut victim);
            self.victims.push(victim);
            self.plan(me);
        }
    }

    fn think(&mut self, me: Edict) {
        let mut victims = std::mem::take(&mut self.victims);
        victims.retain_mut(|victim| {
            if victim.due > me.world().time() {
                return true;
            }
            let other = me.world().get(victim.handle);
            let inside = other.filter(|&other| is_on(me) && self.affects(other) && me.contains(other));
            inside.map(|other| self.beat(me, other, victim)).is_some()
        });
        self.victims = victims;
        self.plan(me);
    }
}

/// The health that `volume` takes from a player each second while it is on, if it is a trigger_hurt.
pub fn harm_of(volume: Edict) -> Option<f32> {
    volume.try_with(
        |hurt: &mut Hurt, _| if hurt.no_players { 0.0 } else { hurt.damage.unwrap_or(hurt.per_second) },
    )
}
