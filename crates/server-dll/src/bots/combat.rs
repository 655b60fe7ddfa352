//! Choosing a weapon, working its trigger, and footwork.

use sdk::weapon::{Blade, Carried, Gun, Selection};
use sdk::{Angles, Buttons, Edict, Hull, Obstacles, Player, Vec3};

use super::senses;
use super::skill::Skill;
use super::steering::{Dodge, SIDESTEP, Stride};

/// Nearer than this a bot sprays on the move.
const CLOSE: f32 = 350.0;
/// Farther than this it taps, and advances between bursts.
const FAR: f32 = 900.0;
/// A bot fires when its view is this near where it means it to be, in degrees.
const ON_TARGET: f32 = 4.0;
const HALF_A_BODY: f32 = 16.0;
const CROUCH_CHANCE: f32 = 0.2;

/// A change to the first gun that has a round left, or else to a blade.
pub fn better_weapon(me: Player) -> Option<Selection> {
    let (inventory, arsenal) = (me.inventory(), me.world().arsenal());
    let usable =
        |weapon: &&Carried| arsenal[weapon.id()].blade.is_some() || weapon.loaded() + weapon.spare() > 0;
    let best = inventory.iter().find(usable)?.id();
    (inventory.active().map(Carried::id) != Some(best)).then(|| Selection::Slot(arsenal[best].slot))
}

/// Whether a quiet moment should go to reloading.
pub fn is_low(me: Player) -> bool {
    me.weapon_in_hand().is_some_and(|weapon| {
        let gun = &me.world().arsenal()[weapon.id()].gun;
        weapon.spare() > 0 && gun.as_ref().is_some_and(|gun| weapon.loaded() < gun.magazine / 2)
    })
}

/// Attacks something in the way, once facing it, with fresh presses that suit any weapon.
pub fn batter(me: Player, obstacle: Vec3) -> Buttons {
    let is_facing = me.view().forward().angle_between(obstacle - me.eyes()) < 3.0 * ON_TARGET.to_radians();
    if is_facing { Buttons::ATTACK - me.buttons() } else { Buttons::empty() }
}

/// What to do about an enemy during one command.
pub struct Tactic {
    pub buttons: Buttons,
    /// With none, the bot makes its way towards the enemy.
    pub stride: Option<Stride>,
}

#[derive(Default)]
pub struct Combat {
    burst_until: f32,
    pause_until: f32,
    dodge: Dodge,
    crouching: bool,
}

impl Combat {
    /// `aim` is the view that the bot is turning to, for an enemy at `enemy`.
    pub fn fight(&mut self, me: Player, enemy: Vec3, aim: Angles, skill: &Skill) -> Tactic {
        let distance = me.eyes().distance(enemy);
        let off_target = me.view().forward().angle_between(aim.forward());
        let on_target = off_target < ON_TARGET.to_radians() + (HALF_A_BODY / distance).atan();
        let (inventory, arsenal) = (me.inventory(), me.world().arsenal());
        let held = inventory.active().map(|weapon| (weapon.loaded(), &arsenal[weapon.id()]));
        let gun = held.and_then(|(loaded, spec)| spec.gun.as_ref().filter(|_| loaded > 0));
        let blade = held.and_then(|(_, spec)| spec.blade.as_ref());
        if let Some(blade) = blade {
            let buttons = if on_target { blow(blade, distance) } else { Buttons::empty() };
            let charge = Stride::along((enemy - me.origin()).truncate());
            return Tactic { buttons, stride: (distance < SIDESTEP).then_some(charge) };
        }

        // An empty gun reloads by itself once the trigger is up.
        let in_range = |gun: &Gun| gun.pellets == 1 || distance < FAR;
        let firing =
            gun.is_some_and(|gun| on_target && in_range(gun) && self.keeps_firing(me, gun, enemy, skill));
        let stride = if firing && distance > CLOSE {
            Some(Stride { duck: self.crouching, ..Stride::default() })
        } else {
            (distance < FAR || gun.is_none()).then(|| self.dodge.stride(*me, enemy))
        };
        let wants_zoom = distance > CLOSE && inventory.zoom(&arsenal).is_none();
        let buttons = match gun {
            // Both need a fresh press.
            Some(gun) if wants_zoom && !gun.zoom.is_empty() => Buttons::ATTACK2 - me.buttons(),
            Some(gun) if firing && !gun.automatic => Buttons::ATTACK - me.buttons(),
            _ if firing => Buttons::ATTACK,
            _ => Buttons::empty(),
        };
        Tactic { buttons, stride }
    }

    fn keeps_firing(&mut self, me: Player, gun: &Gun, enemy: Vec3, skill: &Skill) -> bool {
        let (world, now) = (me.world(), me.world().time());
        if now >= self.pause_until {
            let rounds = match me.eyes().distance(enemy) {
                _ if friend_is_in_the_way(me, enemy) => 0.0,
                ..CLOSE => world.random(4.0..8.0),
                ..FAR => world.random(2.0..5.0),
                _ => world.random(1.0..3.0),
            };
            self.burst_until = now + rounds * f32::from(gun.cycle_ms) / 1000.0;
            self.pause_until = self.burst_until + world.random(skill.burst_pause.clone());
            // Crouching behind cover would only lose sight of the enemy.
            self.crouching = world.random(0.0..1.0) < CROUCH_CHANCE
                && world.trace(me.origin() - Vec3::Z * 8.0, enemy, Hull::Point, Obstacles::Scenery).fraction
                    == 1.0;
        }
        now < self.burst_until
    }
}

fn blow(blade: &Blade, distance: f32) -> Buttons {
    if distance < blade.heavy.reach {
        Buttons::ATTACK2
    } else if distance < blade.light.reach + HALF_A_BODY {
        Buttons::ATTACK
    } else {
        Buttons::empty()
    }
}

fn friend_is_in_the_way(me: Player, enemy: Vec3) -> bool {
    let line = me.world().trace(me.eyes(), enemy, Hull::Point, Obstacles::AllBut(*me));
    line.hit.and_then(Edict::as_player).is_some_and(|other| !senses::is_enemy(*me, *other))
}
