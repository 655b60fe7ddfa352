//! Dying: weapons drop, a corpse falls, and the player goes from dying to dead to watching.

use entities::PlayerEvent;
use game::messages::{DeathMsg, KillKind};
use sdk::{Channel, Damage, DamageKind, DeadFlag, MoveType, ObserverMode, Player};

use super::harm::Verdict;
use super::{Soldier, attacker, corpse, drop_all, life};
use crate::referee::Referee;
use crate::{cameras, journal, sounds};

const LONGEST_DYING_SECONDS: f32 = 3.0;
const DEAD_SECONDS: f32 = 0.1;

/// Kills a living player by their own hand, whatever protects them.
pub fn slay(player: Player) {
    Soldier::tell(player, |soldier, me| {
        if me.is_alive() {
            soldier.die(me, Damage::new(me.health(), DamageKind::Generic), Verdict::Fair);
        }
    });
}

impl Soldier {
    pub(super) fn die(&mut self, me: Player, damage: Damage, verdict: Verdict) {
        self.deaths = self.deaths.saturating_add(1);
        credit(me, &damage, verdict);
        let killer = damage.attacker.and_then(|handle| me.world().get(handle));
        cameras::show_death(me, killer.filter(|it| *it != *me && it.is_creature()));
        me.lose_grip();
        drop_all(me);
        sounds::play(*me, Channel::Voice, "death");
        let falling_seconds = self.model.as_deref().map_or(0.0, |model| corpse::leave(*me, model).1);
        self.leave_play(me);
        me.set_health(0.0);
        me.set_dead_flag(DeadFlag::Dying);
        me.set_move_type(MoveType::Toss);
        me.think_in(falling_seconds.min(LONGEST_DYING_SECONDS));
        Referee::tell_of(me, move |contest, victim| contest.player_killed(victim, &damage));
        PlayerEvent::Died.announce(me);
        if let Some(killer) = attacker(me.world(), &damage).filter(|&killer| killer != me) {
            PlayerEvent::Killed.announce(killer);
        }
    }

    pub(super) fn go_on_dying(&mut self, me: Player) {
        match me.dead_flag() {
            DeadFlag::Dying => {
                me.set_dead_flag(DeadFlag::Dead);
                me.think_in(DEAD_SECONDS);
            }
            DeadFlag::Dead if me.observer_mode() == ObserverMode::Playing => {
                life::observe(me, ObserverMode::Fixed)
            }
            _ => {}
        }
    }
}

fn credit(victim: Player, damage: &Damage, verdict: Verdict) {
    let world = victim.world();
    let killer = attacker(world, damage).filter(|&killer| killer != victim);
    if let Some(killer) = killer {
        killer.set_frags(killer.frags() + if verdict == Verdict::FriendlyFire { -1 } else { 1 });
    }
    let arsenal = world.arsenal();
    let source = damage.attacker.and_then(|handle| world.get(handle)).filter(|it| it.as_player().is_none());
    let class = source.map_or_else(|| "world".to_owned(), |entity| entity.classname());
    let weapon = damage.weapon.map_or(class.as_str(), |id| arsenal[id].short_name());
    journal::death(victim, killer, weapon);
    let number = |player: Player| player.handle().index() as u8;
    world.broadcast(&KillKind::of(damage));
    world.broadcast(&DeathMsg {
        killer: killer.map_or(0, number),
        victim: number(victim),
        weapon: weapon.to_owned(),
    });
}
