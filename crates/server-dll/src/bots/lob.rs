//! Throwing a grenade at an enemy who is out of sight.

use std::ops::Range;

use sdk::weapon::{Projectile, WeaponId};
use sdk::{Angles, Buttons, Hull, Obstacles, Player, Vec3};

use super::errand::{Hands, Step};

const DISTANCES: Range<f32> = 450.0..1100.0;
/// Of each new lead that is at such a distance.
const CHANCE: f32 = 0.3;
const PONDER_SECONDS: f32 = 4.0;
/// A throw that has not left by then is given up.
const LONGEST_SECONDS: f32 = 3.0;
const AIMING_SECONDS: f32 = 1.2;
/// Longer than the limit on changes of weapon, so that one press is one step through the slot.
const PRESS_SECONDS: f32 = 0.15;
/// It lands this share of the way, and bounces the rest.
const CARRY: f32 = 0.7;
const CLEARANCE: f32 = 300.0;
const GRAVITY: f32 = 800.0;

struct Throw {
    grenade: WeaponId,
    view: Angles,
    began_at: f32,
    /// When the grenade was last seen not to be in hand, and asked for.
    asked_at: f32,
}

#[derive(Default)]
pub struct Lob {
    throw: Option<Throw>,
    next_thought: f32,
}

impl Lob {
    pub fn abandon(&mut self) {
        self.throw = None;
    }

    /// There is a step only while a throw is under way.
    pub fn step(&mut self, me: Player, lead: Option<Vec3>) -> Option<Step> {
        let (world, now, inventory) = (me.world(), me.world().time(), me.inventory());
        if let Some(lead) =
            lead.filter(|lead| now >= self.next_thought && DISTANCES.contains(&lead.distance(me.eyes())))
        {
            self.next_thought = now + PONDER_SECONDS;
            self.throw = (world.random(0.0..1.0) < CHANCE).then(|| plan(me, lead)).flatten();
        }
        self.throw.take_if(|throw| {
            now > throw.began_at + LONGEST_SECONDS || inventory.get(throw.grenade).is_none()
        });
        let throw = self.throw.as_mut()?;
        let mut step = Step { gaze: Some(throw.view), hands: Hands::Kept, ..Step::default() };
        if inventory.active().is_some_and(|held| held.id() == throw.grenade) {
            step.buttons.set(Buttons::ATTACK, now < throw.asked_at + AIMING_SECONDS);
        } else if now >= throw.asked_at + PRESS_SECONDS {
            throw.asked_at = now;
            step.hands = Hands::Slot(world.arsenal()[throw.grenade].slot);
        }
        Some(step)
    }
}

fn plan(me: Player, lead: Vec3) -> Option<Throw> {
    let (world, arsenal, inventory) = (me.world(), me.world().arsenal(), me.inventory());
    let (grenade, projectile) = inventory.iter().find_map(|weapon| {
        let spec = &arsenal[weapon.id()];
        Some((weapon.id(), spec.projectile.as_ref().filter(|it| spec.gun.is_none() && it.damage > 0.0)?))
    })?;
    let mut view = Angles::towards(lead - me.eyes());
    view.pitch -= elevation(projectile, lead.distance(me.eyes()) * CARRY)?;
    // Or it would come back off the nearest wall.
    let start = world.trace(
        me.eyes(),
        me.eyes() + view.forward() * CLEARANCE,
        Hull::Crouching,
        Obstacles::AllBut(*me),
    );
    view.pitch += projectile.lift;
    start.hit.is_none().then(|| Throw { grenade, view, began_at: world.time(), asked_at: 0.0 })
}

/// The degrees above level at which it flies that far, if it can.
fn elevation(projectile: &Projectile, distance: f32) -> Option<f32> {
    let sine = distance * GRAVITY * projectile.gravity / projectile.speed.powi(2);
    (sine <= 1.0).then(|| sine.asin().to_degrees() / 2.0)
}
