//! Running a player's weapon on the server.

use arrayvec::ArrayVec;
use engine_abi::FEV_NOTHOST;
use glam::Vec3;

use super::Player;
use crate::weapon::records::{self, Records};
use crate::weapon::{Action, Actions, Arsenal, Carried, Holder, Inventory, Signal, Spec, WeaponId};
use crate::{Buttons, Flags, boundary};

impl Player<'_> {
    /// A copy of their weapons.
    pub fn inventory(self) -> Inventory {
        self.seat(|seat| seat.inventory)
    }

    /// The weapon in their hand. It is cheaper than the whole [`inventory`](Self::inventory).
    pub fn weapon_in_hand(self) -> Option<Carried> {
        self.seat(|seat| seat.inventory.active().copied())
    }

    /// Whether they have a weapon whose entry is `wanted`, in hand or not.
    pub fn carries(self, wanted: impl Fn(&Spec) -> bool) -> bool {
        let held: ArrayVec<WeaponId, { Inventory::CAPACITY }> =
            self.seat(|seat| seat.inventory.iter().map(Carried::id).collect());
        let arsenal = self.world.arsenal();
        held.into_iter().any(|id| wanted(&arsenal[id]))
    }

    /// Changes their weapons. Their models and running speed follow, and their client is told.
    pub fn change_inventory<R>(self, change: impl FnOnce(&mut Inventory) -> R) -> R {
        let mut inventory = self.inventory();
        let result = change(&mut inventory);
        self.set_inventory(&inventory, &self.world.arsenal());
        result
    }

    /// Gives them a new weapon in place of any in its slot. It fails if the game lacks that class, or they are full.
    pub fn give(self, classname: &str) -> bool {
        let arsenal = self.world.arsenal();
        let Some(id) = arsenal.find(classname) else { return false };
        self.change_inventory(|inventory| inventory.insert(Carried::new(&arsenal, id)))
    }

    /// Has them pick a weapon up, if they are alive, have room for it and [may](super::Game::may_take).
    pub fn take(self, weapon: Carried) -> bool {
        let taken = self.is_alive()
            && self.inventory().has_room(&weapon)
            && self.may_take(weapon.id())
            && self.change_inventory(|inventory| inventory.insert(weapon));
        if taken {
            self.world.call_game("weapon_taken", |game| game.weapon_taken(self, weapon.id()));
        }
        taken
    }

    /// Takes a weapon from them, to be [dropped](super::Pickup::dropped). One in hand is first
    /// [put away](crate::Weapon::put_away), and only other players are shown what it does then.
    pub fn let_go(self, weapon: WeaponId) -> Option<Carried> {
        if self.weapon_in_hand().is_some_and(|active| active.id() == weapon) {
            self.work_weapon(|inventory, arsenal, holder| {
                inventory.empty_hands(arsenal, holder, Signal::PutAway)
            });
        }
        self.change_inventory(|inventory| inventory.remove(weapon))
    }

    /// Tells the weapon in hand that [they are dying](crate::Weapon::holder_died), and leaves their hands empty.
    ///
    /// A game calls it before it drops or clears their weapons. Only other players are shown what the weapon does.
    pub fn lose_grip(self) {
        self.work_weapon(|inventory, arsenal, holder| {
            inventory.empty_hands(arsenal, holder, Signal::HolderDied)
        });
    }

    /// What the game answers to [`Game::may_take`](super::Game::may_take).
    pub fn may_take(self, weapon: WeaponId) -> bool {
        self.world.call_game("may_take", |game| game.may_take(self, weapon)).unwrap_or(false)
    }

    pub(super) fn weapon_records(self) -> Records {
        let (mut records, seed) = self.seat(|seat| (seat.inventory.to_records(), seat.command.1));
        records::stamp(&mut records, seed);
        if self.awaits_weapon_table() {
            records::mark_waiting(&mut records);
        }
        records
    }

    /// Fields are written only when they change, so that a plugin's values last.
    fn set_inventory(self, inventory: &Inventory, arsenal: &Arsenal) {
        let fit = |inventory: &Inventory| (inventory.active().map(Carried::id), inventory.speed(arsenal));
        let before = self.seat(|seat| {
            let before = fit(&seat.inventory);
            seat.inventory = *inventory;
            before
        });
        let after = fit(inventory);
        self.fit_weapon_in_hand(after.0 != before.0, after != before);
    }

    /// Has their models and their running speed follow the weapon's entry.
    pub(super) fn fit_weapon_in_hand(self, sets_models: bool, sets_speed: bool) {
        if !sets_models && !sets_speed {
            return;
        }
        let (arsenal, inventory) = (self.world.arsenal(), self.inventory());
        if sets_models {
            let models = inventory.active().map(|weapon| &arsenal[weapon.id()].models);
            let index = |path: &String| self.world.precache_model(path).map(|model| model.index);
            let view = models.and_then(|models| index(&models.view)).unwrap_or(0);
            let third_person = models.and_then(|models| index(&models.held)).unwrap_or(0);
            self.seat(|seat| (seat.view_model, seat.held_model) = (view, third_person));
        }
        if sets_speed {
            self.write(|vars| vars.maxspeed = inventory.speed(&arsenal).unwrap_or(0.0));
        }
    }

    pub(super) fn run_weapon(self) {
        if self.is_alive() && !self.awaits_weapon_table() {
            self.work_weapon(Inventory::run);
        }
    }

    /// Runs weapon code inside a panic boundary, and carries out what it did.
    fn work_weapon(self, work: fn(&mut Inventory, &Arsenal, Holder) -> Actions) {
        let (arsenal, mut inventory, holder) = (self.world.arsenal(), self.inventory(), self.holder());
        // The weapon may change as the command begins, so its name is looked up afterwards.
        let running = std::cell::RefCell::new(&mut inventory);
        let culprit = || {
            let weapon = running.borrow().active().map(|weapon| &arsenal[weapon.id()].classname);
            format!("{} held by {}; it is taken away", weapon.map_or("a weapon", |name| name), *self)
        };
        let actions =
            boundary::guard(self.world, culprit, || work(&mut running.borrow_mut(), &arsenal, holder));
        if let (None, Some(id)) = (&actions, inventory.active().map(Carried::id)) {
            inventory.remove(id);
        }
        self.set_inventory(&inventory, &arsenal);
        for action in actions.iter().flatten() {
            self.show_to_others(action);
            self.world.call_game("weapon_acted", |game| game.weapon_acted(self, action));
            self.do_harm(action, &arsenal[action.weapon]);
            let culprit = || format!("{}'s acted for {}", arsenal[action.weapon].classname, *self);
            boundary::guard(self.world, culprit, || (arsenal.code(action.weapon).acted)(self, action));
        }
    }

    fn holder(self) -> Holder {
        let (command, seed) = self.seat(|seat| seat.command);
        Holder {
            eyes: self.eyes(),
            view: command.viewangles.into(),
            punch: self.read(|vars| vars.punchangle.into()),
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

    /// The holder's own client has predicted it.
    fn show_to_others(self, action: &Action) {
        let event = self.world.level.borrow().armoury.event;
        if let Some(event) = event.filter(|_| self.exists()) {
            let (engine, args) = (&self.world.engine, action.to_event());
            let ([f1, f2], [i1, i2], at) = (args.floats, args.integers, args.origin);
            engine.play_event(FEV_NOTHOST, self.raw, event, 0.0, at, Vec3::ZERO, f1, f2, i1, i2, 0, 0);
        }
    }
}
