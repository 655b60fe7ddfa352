//! How map entities set each other off: uses, targets and masters.

use super::{Edict, Handle, World};
use crate::Keys;
use crate::keys::Target;

/// One entity using another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Use {
    /// Who started the chain, most often a player.
    pub activator: Option<Handle>,
    /// The link of the chain before this one.
    pub caller: Option<Handle>,
    /// What is asked.
    pub kind: UseKind,
}

/// What a [`Use`] asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum UseKind {
    #[default]
    Toggle,
    On,
    Off,
    /// Take this value, such as how far round a wheel is.
    Set(f32),
    /// The activator has their use key down on it; see [`Edict::set_usable`].
    Hand,
}

impl UseKind {
    /// Whether a switch that `is_on` is on afterwards.
    pub fn applied_to(self, is_on: bool) -> bool {
        match self {
            Self::On => true,
            Self::Off => false,
            _ => !is_on,
        }
    }
}

/// The keys `target`, `killtarget` and `delay`. Add them to a class with `#[key(flatten)]`.
#[derive(Clone, Debug, Default, Keys)]
#[editor(target)]
pub struct Targets {
    /// The entities that it removes for the rest of the round.
    #[key(name = "killtarget")]
    victims: Target,
    /// Seconds before it acts on its target and kill target.
    #[key]
    delay: f32,
}

impl Targets {
    /// The key `delay`, in seconds.
    pub fn delay(&self) -> f32 {
        self.delay
    }

    /// After the delay, removes the kill targets and uses the targets, even if `me` has gone by then.
    pub fn fire(&self, me: Edict, activator: Option<Handle>, kind: UseKind) {
        let (victims, target) = (self.victims.clone(), me.target());
        let usage = Use { activator, caller: Some(me.handle()), kind };
        if victims.is_empty() && target.is_empty() {
            return;
        }
        let act = move |world: &World| {
            world.named(&victims).for_each(Edict::remove);
            world.fire(&target, usage);
        };
        if self.delay > 0.0 { me.world().after(self.delay, act) } else { act(me.world()) }
    }
}

/// Whom a master lets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Gate {
    Open,
    Shut,
    /// Only the team with this number.
    Team(i32),
}

/// The key `master`. Add it to a class with `#[key(flatten)]`.
#[derive(Clone, Debug, Default, Keys)]
pub struct Master {
    /// A multisource or game_team_master that must let it work.
    #[key]
    master: Target,
}

impl Master {
    /// Whether `me` may work for `activator`. A name that finds no master locks nothing.
    pub fn allows(&self, me: Edict, activator: Option<Handle>) -> bool {
        let world = me.world();
        match world.named(&self.master).find_map(|master| master.slot(|slot| slot.gate)?) {
            None | Some(Gate::Open) => true,
            Some(Gate::Shut) => false,
            Some(Gate::Team(team)) => {
                activator.and_then(|who| world.get(who)).is_some_and(|who| who.team() == team)
            }
        }
    }
}

impl World {
    /// Uses every entity that has this `targetname`.
    pub fn fire(&self, name: &str, usage: Use) {
        let sender = self.dispatcher.running().and_then(|sender| self.get(sender));
        let goes_on = || !sender.is_some_and(Edict::is_disabled) && !self.dispatcher.is_flooded();
        if name.is_empty() || !goes_on() {
            return;
        }
        let mut targets = self.named(name).peekable();
        // A search that finds nothing takes as long as any other.
        if let (None, Some(sender)) = (targets.peek(), sender) {
            sender.spend_signal("a name that nothing has");
        }
        targets.take_while(|_| goes_on()).for_each(|edict| edict.trigger(usage));
    }
}

impl Edict<'_> {
    /// Uses it.
    pub fn trigger(self, usage: Use) {
        self.signal("used", move |entity, me| {
            entity.used(me, usage);
            me.tell_behaviours("used", |behaviour| behaviour.used(me, usage));
        });
    }

    /// Toggles every entity that its `target` names, at once. [`Targets`] adds a delay and kill targets.
    pub fn fire_targets(self, activator: Option<Handle>) {
        self.world.fire(&self.target(), Use { activator, caller: Some(self.handle), kind: UseKind::Toggle });
    }

    /// Makes it a master. Those that name it read this, so they get an answer even while it is busy.
    pub fn set_gate(self, gate: Gate) {
        self.slot(|slot| slot.gate = Some(gate));
    }
}
