//! How moving brushes hurt.

use sdk::{Damage, DamageKind, Edict};

use super::cooldown::Cooldown;

/// Just under a frame at 100 a second, which is what maps' figures are tuned to.
const CRUSH_INTERVAL: f32 = 0.009;
const HARDEST_THROW: f32 = 2000.0;

pub fn hurt(me: Edict, victim: Edict, amount: f32) {
    let mut damage = Damage::new(amount, DamageKind::Crush);
    damage.attacker = Some(me.handle());
    victim.hurt(damage);
}

/// Hurts what blocks a brush, no faster on a fast server.
#[derive(Default)]
pub struct Crusher(Cooldown);

impl Crusher {
    pub fn crush(&mut self, me: Edict, victim: Edict, amount: f32) {
        if amount > 0.0 && self.0.take(me, CRUSH_INTERVAL) {
            hurt(me, victim, amount);
        }
    }
}

/// Hurts what a blade has touched, and throws it off as fast as it was hurt.
pub fn strike(me: Edict, victim: Edict, amount: f32) {
    if amount > 0.0 && victim.takes_damage() {
        hurt(me, victim, amount);
        // Another brush would slide away for good.
        if victim.move_type() != sdk::MoveType::Push {
            victim.set_velocity(
                (victim.center() - me.center()).normalize_or_zero() * amount.min(HARDEST_THROW),
            );
        }
    }
}
