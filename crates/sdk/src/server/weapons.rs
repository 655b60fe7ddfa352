//! Running a player's weapon on the server, where its actions do harm.

use engine_abi::{FEV_NOTHOST, weapon_data_t};
use glam::Vec3;

use super::{Damage, DamageKind, Hull, Obstacles, Player, Trace, World};
use crate::weapon::{
    Action, ActionKind, Blade, Carried, EVENT_FILE, Gun, Holder, Inventory, RECORDS, Strike, stamp_records,
};
use crate::{Buttons, Channel, Flags, boundary};

/// Bullets lose their table's share of damage over each stretch of this length.
const FALLOFF_DISTANCE: f32 = 500.0;
/// Half the width of the box that a blow sweeps when its centre line misses.
const BLOW_RADIUS: f32 = 16.0;

#[derive(Default)]
pub(super) struct WeaponArt {
    event: Option<u16>,
}

impl World {
    pub(super) fn precache_weapons(&self) {
        for (_, spec) in self.arsenal().iter() {
            for path in [&spec.models.view, &spec.models.held, &spec.models.world] {
                self.precache_model(path);
            }
            for path in spec.sounds() {
                self.precache_sound(path);
            }
        }
        if self.engine.with_file(EVENT_FILE, |_| ()).is_some() {
            let event = self.engine.precache_event(1, self.intern(EVENT_FILE));
            self.level.borrow_mut().weapon_art.event = Some(event);
        } else if self.arsenal().iter().next().is_some() {
            log::warn!(
                "weapons will be silent: the mod folder needs the file {EVENT_FILE}, with any content"
            );
        }
    }
}

impl Player<'_> {
    /// A copy of their weapons.
    pub fn inventory(self) -> Inventory {
        self.seat(|seat| seat.inventory)
    }

    /// Changes their weapons. Their models and running speed follow, and their client is told.
    pub fn change_inventory<R>(self, change: impl FnOnce(&mut Inventory) -> R) -> R {
        let mut inventory = self.inventory();
        let result = change(&mut inventory);
        self.set_inventory(inventory);
        result
    }

    /// Gives them a new weapon in place of any in its slot, and says whether the game has that class.
    pub fn give(self, classname: &str) -> bool {
        let arsenal = self.world.arsenal();
        let Some(id) = arsenal.find(classname) else { return false };
        self.change_inventory(|inventory| inventory.insert(arsenal, Carried::new(arsenal, id)));
        true
    }

    pub(super) fn weapon_records(self) -> [weapon_data_t; RECORDS] {
        let (mut records, seed) = self.seat(|seat| (seat.inventory.to_records(), seat.command.1));
        stamp_records(&mut records, seed);
        records
    }

    fn set_inventory(self, inventory: Inventory) {
        let held = inventory.active().map(Carried::id);
        if self.seat(|seat| std::mem::replace(&mut seat.inventory, inventory).active().map(Carried::id))
            == held
        {
            return;
        }
        let spec = held.map(|id| &self.world.arsenal()[id]);
        let model = |path: &String| self.world.precache_model(path).map(|model| model.index);
        let view = spec.and_then(|spec| model(&spec.models.view)).unwrap_or(0);
        let third_person = spec.and_then(|spec| model(&spec.models.held)).unwrap_or(0);
        self.seat(|seat| (seat.view_model, seat.held_model) = (view, third_person));
        self.write(|vars| vars.maxspeed = spec.map_or(0.0, |spec| spec.speed.into()));
    }

    pub(super) fn run_weapon(self) {
        if !self.is_alive() {
            return;
        }
        let (arsenal, mut inventory, mut holder) = (self.world.arsenal(), self.inventory(), self.holder());
        // The weapon may change as the command begins, so its name is looked up afterwards.
        let running = std::cell::RefCell::new(&mut inventory);
        let culprit = || {
            let weapon = running.borrow().active().map(|weapon| &arsenal[weapon.id()].classname);
            format!("{} held by {}; it is taken away", weapon.map_or("a weapon", |name| name), *self)
        };
        let actions = boundary::guard(self.world, culprit, || running.borrow_mut().run(arsenal, &mut holder));
        let Some(actions) = actions else {
            inventory.remove(inventory.active().map_or(0, |weapon| arsenal[weapon.id()].slot));
            return self.set_inventory(inventory);
        };
        self.set_inventory(inventory);
        self.write(|vars| vars.punchangle = holder.punch.into());
        actions.iter().for_each(|action| self.carry_out(action));
    }

    fn holder(self) -> Holder {
        let (command, seed) = self.seat(|seat| seat.command);
        Holder {
            eyes: self.eyes(),
            view: command.viewangles.into(),
            punch: self.punch(),
            velocity: self.velocity(),
            on_ground: self.flags().contains(Flags::ON_GROUND),
            crouching: self.flags().contains(Flags::DUCKING),
            msec: command.msec,
            buttons: Buttons::from_bits_retain(command.buttons),
            impulse: command.impulse,
            // The engine gives every bot's command the seed 0.
            seed: if self.is_bot() { self.world.engine.random_integer(0, 1 << 24) as u32 } else { seed },
        }
    }

    fn carry_out(self, action: &Action) {
        let event = self.world.level.borrow().weapon_art.event;
        if let Some(event) = event.filter(|_| self.exists()) {
            let args = action.to_event();
            let ([f1, f2], [i1, i2], none) = (args.floats, args.integers, Vec3::ZERO);
            // The holder's own client has predicted it.
            self.world.engine.play_event(
                FEV_NOTHOST,
                self.raw,
                event,
                0.0,
                args.origin,
                none,
                f1,
                f2,
                i1,
                i2,
                0,
                0,
            );
        }
        self.world.call_game("weapon_acted", |game| game.weapon_acted(self, action));
        let spec = &self.world.arsenal()[action.weapon];
        match (action.kind, &spec.gun, &spec.blade) {
            (ActionKind::Fire, Some(gun), _) => self.shoot(action, gun),
            (ActionKind::LightStrike, _, Some(blade)) => self.strike(action, blade, &blade.light),
            (ActionKind::HeavyStrike, _, Some(blade)) => self.strike(action, blade, &blade.heavy),
            _ => {}
        }
    }

    fn shoot(self, action: &Action, gun: &Gun) {
        let end = action.origin + action.direction() * gun.range;
        let trace = self.world.trace(action.origin, end, Hull::Point, Obstacles::AllBut(*self));
        let kept = gun.falloff.powf(trace.fraction * gun.range / FALLOFF_DISTANCE);
        self.deal(action, &trace, Damage::new(gun.damage * kept, DamageKind::Bullet));
    }

    fn strike(self, action: &Action, blade: &Blade, strike: &Strike) {
        let sweep = |hull: Hull, reach: f32| {
            let end = action.origin + action.direction() * reach;
            self.world.trace(action.origin, end, hull, Obstacles::AllBut(*self))
        };
        let mut trace = sweep(Hull::Point, strike.reach);
        if trace.hit.is_none() {
            let wide = sweep(Hull::Crouching, (strike.reach - BLOW_RADIUS).max(0.0));
            if wide.hit.is_some_and(|edict| edict.takes_damage()) {
                trace = wide;
            }
        }
        let Some(hit) = trace.hit else { return };
        let bleeds = hit.flags().intersects(Flags::CLIENT | Flags::MONSTER);
        self.play(Channel::Item, if bleeds { &blade.flesh_sound } else { &blade.wall_sound });
        self.deal(action, &trace, Damage::new(strike.damage, DamageKind::Melee));
    }

    fn deal(self, action: &Action, trace: &Trace, damage: Damage) {
        if let Some(victim) = trace.hit {
            let (attacker, weapon) = (Some(self.handle), Some(action.weapon));
            let (hit_group, direction) = (trace.hit_group, action.direction());
            victim.hurt(Damage { attacker, weapon, hit_group, direction, point: Some(trace.end), ..damage });
        }
    }
}
