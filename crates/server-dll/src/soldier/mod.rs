//! A player's body: coming to life, moving, being hurt and dying.

pub(crate) mod corpse;
mod death;
mod dropping;
mod harm;
mod lenses;
mod life;
pub(crate) mod looks;
mod readouts;
mod watching;

use std::rc::Rc;

pub use death::slay;
pub use dropping::drop_all;
pub(crate) use dropping::weapon_taken;
use entities::PlayerEvent;
use game::pose::{Poser, Stance};
pub(crate) use harm::multiplier;
pub use harm::{attacker, protect};
pub use life::{spawn, withdraw};
use sdk::weapon::{Action, ActionKind};
use sdk::{Buttons, Damage, Edict, Entity, Flags, Keys, Model, Player, World, link_entity};

use crate::bags::Kit;
use crate::{idle, motd};

const STILL_SPEED: f32 = 5.0;

/// Whether a flash has left a player seeing nothing.
pub fn is_blind(player: Player) -> bool {
    player.try_with(|soldier: &mut Soldier, me| me.world().time() < soldier.blind_until).unwrap_or(false)
}

/// How long it is since a player moved, used a weapon or was hurt.
pub fn seconds_still(player: Player) -> f32 {
    player.try_with(|soldier: &mut Soldier, me| me.world().time() - soldier.stirred_at).unwrap_or(0.0)
}

/// When a player last came to life.
pub(crate) fn spawned_at(player: Player) -> f32 {
    player.try_with(|soldier: &mut Soldier, _| soldier.spawned_at).unwrap_or_default()
}

/// Whether a player's client has been told the state of the game, and so can be shown a scene.
pub(crate) fn is_briefed(player: Player) -> bool {
    player.try_with(|soldier: &mut Soldier, _| soldier.briefing == Briefing::Given).unwrap_or(false)
}

/// Takes a player's kills and deaths back to none.
pub fn clear_score(player: Player) {
    player.set_frags(0);
    Soldier::tell(player, |soldier, _| soldier.deaths = 0);
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Briefing {
    /// GoldSrc discards messages until the client's commands start to arrive.
    #[default]
    TooEarly,
    Due,
    Given,
}

/// A player. Health, team, frags and whether they are alive are in the engine's fields, not here.
#[derive(Default, Keys)]
#[editor(hidden)]
pub(crate) struct Soldier {
    pub kit: Kit,
    /// When their sight starts to come back after a flash.
    pub blind_until: f32,
    /// When they last moved, used a weapon or were hurt.
    stirred_at: f32,
    spawned_at: f32,
    deaths: i16,
    briefing: Briefing,
    /// Whether the map has been told that they joined.
    is_introduced: bool,
    model: Option<Rc<Model>>,
    poser: Poser,
    readouts: readouts::Readouts,
    watching: watching::Watching,
    protected_until: Option<f32>,
    /// Their downward speed as this command began, if they were in the air.
    fall_speed: f32,
    buttons: Buttons,
}

link_entity!(player => Soldier);

impl Soldier {
    /// Calls a player's soldier, now or as soon as it is free.
    pub fn tell(player: Player, call: impl FnOnce(&mut Self, Player) + 'static) {
        player.with(|soldier, me| {
            if let Some(player) = me.as_player() {
                call(soldier, player);
            }
        });
    }

    pub fn deaths(&self) -> i16 {
        self.deaths
    }

    /// Whether their client needs the whole state of the game. It is taken as sent.
    pub fn take_briefing_request(&mut self) -> bool {
        let due = self.briefing == Briefing::Due;
        if due {
            self.briefing = Briefing::Given;
        }
        due
    }

    pub fn weapon_acted(&mut self, me: Player, action: &Action) {
        self.stirred_at = me.world().time();
        self.poser.act(action.kind, &me.world().arsenal()[action.weapon].pose);
        if !matches!(action.kind, ActionKind::Draw | ActionKind::Zoom) {
            self.kit.seal();
        }
    }

    pub fn before_move(&mut self, me: Player) {
        if self.briefing == Briefing::TooEarly {
            self.briefing = Briefing::Due;
        }
        self.fall_speed = if me.flags().contains(Flags::ON_GROUND) { 0.0 } else { -me.velocity().z };
        if std::mem::replace(&mut self.buttons, me.buttons()) != me.buttons() && !me.is_bot() {
            idle::pressed_or_released(me);
        }
    }

    pub fn after_move(&mut self, me: Player) {
        // A briefing clears the HUD, and with it whatever the map had put there.
        if self.briefing == Briefing::Given {
            if !std::mem::replace(&mut self.is_introduced, true) {
                PlayerEvent::Joined.announce(me);
                if !me.is_bot() {
                    motd::show(me);
                }
            }
            if !me.is_bot() {
                self.readouts.update(me);
                self.watching.update(me);
            }
        }
        if me.is_alive() {
            if me.velocity().length() > STILL_SPEED {
                self.stirred_at = me.world().time();
            }
            self.animate(me);
            self.wear_off_protection(me);
            self.land(me);
        }
    }

    fn animate(&mut self, me: Player) {
        let (Some(model), world) = (&self.model, me.world()) else { return };
        let arsenal = world.arsenal();
        let weapon = me.weapon_in_hand().map(|weapon| arsenal[weapon.id()].pose.as_str());
        let stance = Stance::of(*me, weapon.unwrap_or("knife"));
        me.animate(&self.poser.advance(model, &stance, world.frame_time()));
    }
}

impl Entity for Soldier {
    fn precache(world: &World) {
        looks::precache(world);
    }

    fn spawn(&mut self, me: Edict) {
        match me.as_player() {
            Some(player) => self.arrive(player),
            // Some maps have an entity of this class.
            None => me.remove(),
        }
    }

    fn think(&mut self, me: Edict) {
        if let Some(player) = me.as_player() {
            self.go_on_dying(player);
        }
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        if let Some(player) = me.as_player() {
            self.take_damage(player, damage);
        }
    }
}
