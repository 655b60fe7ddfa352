//! Turning a weapon's actions into bullets, blows and projectiles.

use glam::Vec3;

use super::projectile::Flight;
use super::{Damage, DamageKind, Hull, Obstacles, Player, Trace};
use crate::Channel;
use crate::weapon::bullet::{self, Range, Stop};
use crate::weapon::dressing::Bleeding;
use crate::weapon::{Action, ActionKind, Blade, Gun, Spec, Strike};

/// Half the width of the box that a blow sweeps when its centre line misses.
const BLOW_RADIUS: f32 = 16.0;

impl<'w> Range for Player<'w> {
    type Thing = Trace<'w>;

    fn first_stop(&self, from: Vec3, to: Vec3) -> Option<Stop<Trace<'w>>> {
        let trace = self.world.trace(from, to, Hull::Point, Obstacles::AllBut(**self));
        let hit = trace.hit?;
        let is_wall = !trace.started_solid && (hit.is_world() || hit.has_brush_model());
        Some(Stop { at: trace.end, is_wall, what: trace })
    }

    fn far_side(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let trace = self.world.trace(from, to, Hull::Point, Obstacles::Scenery);
        (!trace.started_solid).then_some(trace.end)
    }
}

impl Player<'_> {
    pub(super) fn do_harm(self, action: &Action, spec: &Spec) {
        match (action.kind, &spec.gun, &spec.blade, &spec.projectile) {
            (ActionKind::Fire, Some(gun), ..) => self.shoot(action, gun),
            (ActionKind::LightStrike, _, Some(blade), _) => self.strike(action, blade, &blade.light),
            (ActionKind::HeavyStrike, _, Some(blade), _) => self.strike(action, blade, &blade.heavy),
            (ActionKind::Launch, .., Some(projectile)) => Flight::launch(self, action, projectile),
            _ => {}
        }
    }

    fn shoot(self, action: &Action, gun: &Gun) {
        for direction in action.pellets(gun) {
            bullet::fly(&self, gun, action.origin, direction, |stop, share| {
                let damage = Damage::new(gun.damage * action.power() * share, DamageKind::Bullet);
                self.deal(action, &stop.what, Damage { direction, piercing: gun.armour_piercing, ..damage });
            });
        }
    }

    fn strike(self, action: &Action, blade: &Blade, strike: &Strike) {
        let direction = action.direction();
        let sweep = |hull: Hull, reach: f32| {
            self.world.trace(action.origin, action.origin + direction * reach, hull, Obstacles::AllBut(*self))
        };
        let mut trace = sweep(Hull::Point, strike.reach);
        if trace.hit.is_none() {
            let wide = sweep(Hull::Crouching, (strike.reach - BLOW_RADIUS).max(0.0));
            if wide.hit.is_some_and(|edict| edict.takes_damage()) {
                trace = wide;
            }
        }
        let Some(hit) = trace.hit else { return };
        self.play(Channel::Item, if hit.is_creature() { &blade.flesh_sound } else { &blade.wall_sound });
        let damage = Damage::new(strike.damage, DamageKind::Melee);
        self.deal(action, &trace, Damage { direction, piercing: blade.armour_piercing, ..damage });
    }

    fn deal(self, action: &Action, trace: &Trace, damage: Damage) {
        if let Some(victim) = trace.hit {
            let (attacker, weapon) = (Some(self.handle), Some(action.weapon));
            let health = victim.health();
            victim.hurt(Damage {
                attacker,
                weapon,
                hit_group: trace.hit_group,
                point: Some(trace.end),
                ..damage
            });
            if victim.is_creature() && victim.health() < health {
                self.world.send_near(trace.end, &Bleeding::new(trace.end, damage.direction));
            }
        }
    }
}
