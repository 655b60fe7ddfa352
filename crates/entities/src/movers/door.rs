//! What every door does, whichever way it moves.

use sdk::keys::Target;
use sdk::{Edict, Entity, Handle, Keys, Solid, Targets, Usable, Use, UseKind, Vec3};

use super::door_kinds::with_door;
use super::geometry;
use super::harm::Crusher;
use super::lock::Lock;
use super::shuttle::{End, Shuttle};
use super::sounds::{DoorMove, DoorStop, Noise};
use crate::items::Supply;

const USUAL_SPEED: f32 = 100.0;
const LOCK_SOUND_INTERVAL: f32 = 3.0;

/// How a player gets a door to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// By walking into it.
    Touch,
    /// With the use key.
    Use,
}

impl Opening {
    /// How a player or a monster can open `thing`. `None` for a wall, a locked door, and one that only the map opens.
    pub fn of(thing: Edict, who: Edict) -> Option<Self> {
        let opening = |door: &mut Door, me: Edict| {
            let is_admitted = !door.only_players || who.as_player().is_some();
            door.opening(me).filter(|_| is_admitted && door.lock.allows(me, Some(who.handle())))
        };
        with_door(thing, opening).flatten()
    }
}

#[derive(Keys)]
pub struct Door {
    /// Units, or degrees, a second.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// Seconds before it goes back. With 0 it stays. With -1 it stays, and also keeps pushing when blocked.
    #[key]
    wait: f32,
    /// Damage to whatever blocks it, up to 100 times a second.
    #[key(name = "dmg")]
    damage: f32,
    /// What it plays while it moves.
    #[key(name = "movesnd")]
    move_sound: DoorMove,
    /// What it plays as it stops.
    #[key(name = "stopsnd")]
    stop_sound: DoorStop,
    /// The entities to use each time that it has closed. Its target is used at both ends of its travel.
    #[key(name = "netname")]
    on_close: Target,
    /// Health given to the player who opens it.
    #[key(name = "healthvalue")]
    healing: f32,
    /// Starts open, and closes when set off
    #[flag(1)]
    pub starts_open: bool,
    /// Is not solid
    #[flag(8)]
    pub is_passable: bool,
    /// Waits at each end until set off again
    #[flag(32)]
    toggles: bool,
    /// Opens to the use key, and not to touch
    #[flag(256)]
    needs_use: bool,
    /// Only a player's touch opens it
    #[flag(1024)]
    only_players: bool,
    /// Moves silently
    #[flag(2147483648)]
    pub is_silent: bool,
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    lock: Lock,
    pub shuttle: Shuttle,
    /// Its turn for someone who pushes it anticlockwise, if it can also open the other way.
    pub two_way_turn: Option<Vec3>,
    activator: Option<Handle>,
    crusher: Crusher,
}

impl Door {
    fn opening(&self, me: Edict) -> Option<Opening> {
        if self.needs_use { Some(Opening::Use) } else { me.targetname().is_empty().then_some(Opening::Touch) }
    }

    /// Where it would go if it were set off now.
    fn next_end(&self) -> Option<End> {
        self.shuttle.resting().filter(|&end| end == End::Home || self.toggles).map(End::other)
    }

    fn set_off(&mut self, me: Edict, activator: Option<Handle>, in_person: bool) {
        let Some(end) = self.next_end() else { return };
        if !self.lock.allows(me, activator) {
            if in_person {
                self.lock.sound_locked(me);
            }
            return;
        }
        self.activator = activator;
        if end == End::Away {
            self.lock.sound_unlocked(me);
            let opener =
                activator.and_then(|opener| me.world().get(opener)).filter(|opener| !opener.is_world());
            if let Some(turn) = self.two_way_turn {
                self.shuttle.aim(if opener.is_some_and(|opener| pushes_clockwise(me, opener)) {
                    -turn
                } else {
                    turn
                });
            }
            if let Some(player) = opener.and_then(Edict::as_player).filter(|player| player.is_alive()) {
                Supply::Health.give(*player, self.healing.max(0.0));
            }
        }
        self.shuttle.go(me, end);
    }

    fn gives_way(&self) -> bool {
        self.wait >= 0.0
    }

    /// A door of the same name has turned back for `end`.
    fn follow(&mut self, me: Edict, end: End) {
        // One that has finished its cycle stays shut, unless it would then be out of step for good.
        let is_done = self.shuttle.resting() == Some(End::Home) && !self.toggles;
        if self.gives_way() && !is_done {
            self.shuttle.go(me, end);
        }
    }
}

/// Which way, seen from above, a door turns to get away from `opener`.
fn pushes_clockwise(me: Edict, opener: Edict) -> bool {
    /// A door whose middle is this near to its hinge has a leaf on each side.
    const CENTRED: f32 = 4.0;
    let leaf = me.angles().forward().truncate().rotate((me.center() - me.origin()).truncate());
    let to_opener = (opener.center() - me.origin()).truncate();
    if leaf.length() > CENTRED {
        leaf.perp_dot(to_opener) > 0.0
    } else {
        to_opener.perp_dot(opener.angles().forward().truncate()) < 0.0
    }
}

impl Entity for Door {
    fn spawn(&mut self, me: Edict) {
        self.shuttle.speed = geometry::speed(self.speed, USUAL_SPEED);
        if !self.is_silent {
            self.shuttle.noise = Noise::new(me, self.move_sound.0, self.stop_sound.0, 1.0);
        }
        if self.starts_open {
            self.shuttle.swap_ends();
            self.shuttle.place(me, End::Home);
        }
        self.lock.prepare(me, LOCK_SOUND_INTERVAL);
        me.set_usable(if self.needs_use { Usable::Press } else { Usable::No });
    }

    fn think(&mut self, me: Edict) {
        let Some(end) = self.shuttle.advance(me) else { return };
        if !self.toggles && self.wait > 0.0 {
            self.shuttle.return_after(me, self.wait);
        }
        self.targets.fire(me, self.activator, UseKind::Toggle);
        if (end == End::Away) == self.starts_open {
            let usage = Use { activator: self.activator, caller: Some(me.handle()), kind: UseKind::Toggle };
            me.world().fire(&self.on_close, usage);
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let is_thing = !self.only_players && !matches!(other.solid(), Solid::Not | Solid::Trigger);
        if self.next_end().is_none() || !other.as_player().map_or(is_thing, |it| it.is_alive()) {
            return;
        }
        match self.opening(me) {
            Some(Opening::Touch) => self.set_off(me, Some(other.handle()), true),
            Some(Opening::Use) => {}
            None => self.lock.sound_locked(me),
        }
    }

    /// Maps count on any use moving it, even one that says "off".
    fn used(&mut self, me: Edict, usage: Use) {
        self.set_off(me, usage.activator, usage.kind == UseKind::Hand);
    }

    fn blocked(&mut self, me: Edict, other: Edict) {
        self.crusher.crush(me, other, self.damage);
        if self.gives_way()
            && let Some(end) = self.shuttle.rebound(me)
        {
            for partner in me.world().named(&me.targetname()) {
                with_door(partner, |door, partner| door.follow(partner, end));
            }
        }
    }
}
