//! Being hurt.

use sdk::{Channel, Damage, DamageKind, Edict, Flags, HitGroup, Player, RenderMode, World};

use super::{Soldier, readouts};
use crate::contest::Contest;
use crate::referee::Referee;
use crate::{journal, sounds};

/// A landing hurts from the first speed, and takes all of a player's health at the second.
const HARMLESS_FALL: f32 = 580.0;
const FATAL_FALL: f32 = 1024.0;
const PROTECTED_OPACITY: f32 = 170.0;

sdk::cvars! {
    /// Whether players can hurt their own team.
    server static FRIENDLY_FIRE: bool = ("mp_friendlyfire", "0");
}

/// The player behind some damage, if there is one and they are still here.
pub fn attacker<'w>(world: &'w World, damage: &Damage) -> Option<Player<'w>> {
    world.get(damage.attacker?).and_then(Edict::as_player)
}

/// Keeps other players and enemies from hurting this one for a while, during which they are see-through.
pub fn protect(player: Player, seconds: f32) {
    let until = player.world().time() + seconds;
    Soldier::tell(player, move |soldier, me| {
        if seconds > 0.0 {
            soldier.protected_until = Some(until);
            me.set_render_mode(RenderMode::Texture);
            me.set_render_amount(PROTECTED_OPACITY);
        }
    });
}

/// What the part that is hit makes of some damage.
pub(crate) fn multiplier(damage: &Damage) -> f32 {
    match damage.hit_group {
        HitGroup::Head if damage.kind == DamageKind::Melee => 2.0,
        HitGroup::Head => 4.0,
        HitGroup::Stomach => 1.25,
        HitGroup::Leg => 0.75,
        _ => 1.0,
    }
}

/// Wears the victim's armour down, a point for a point, and returns the harm that it took. It leaves the legs bare.
fn absorb(victim: Player, damage: &Damage, amount: f32) -> f32 {
    if matches!(damage.kind, DamageKind::Fall | DamageKind::Drown) || damage.hit_group == HitGroup::Leg {
        return 0.0;
    }
    let absorbed = (amount * (1.0 - damage.piercing)).floor().min(victim.armor()).max(0.0);
    victim.set_armor(victim.armor() - absorbed);
    absorbed
}

fn hit_sound(hit_group: HitGroup, is_armoured: bool) -> &'static str {
    match (hit_group, is_armoured) {
        (HitGroup::Head, true) => "hit_helmet",
        (HitGroup::Head, false) => "hit_head",
        (_, true) => "hit_armour",
        (_, false) => "hit_flesh",
    }
}

/// How the rules see some damage that they allow.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Fair,
    FriendlyFire,
}

fn judge(contest: &mut Contest, victim: Player, damage: &Damage) -> Option<Verdict> {
    let other = attacker(victim.world(), damage).filter(|&other| other != victim);
    let friendly = other.is_some_and(|other| !contest.hostile(other, victim));
    let allowed = (!friendly || FRIENDLY_FIRE.get(victim.world())) && contest.allows_damage(victim, damage);
    allowed.then_some(if friendly { Verdict::FriendlyFire } else { Verdict::Fair })
}

impl Soldier {
    pub(super) fn take_damage(&mut self, me: Player, damage: Damage) {
        let source = damage.attacker.and_then(|handle| me.world().get(handle));
        let by_another = source.is_some_and(|other| other != *me && other.is_creature());
        if by_another && self.is_protected(me) || me.flags().contains(Flags::GOD_MODE) {
            return;
        }
        match Referee::ask(me.world(), |contest| judge(contest, me, &damage)) {
            Some(verdict) => self.suffer(me, damage, verdict),
            // The rules are busy, most likely dealing this very damage.
            None => Referee::tell_of(me, move |contest, me| {
                let verdict = judge(contest, me, &damage);
                Self::tell(me, move |soldier, me| soldier.suffer(me, damage, verdict));
            }),
        }
    }

    fn suffer(&mut self, me: Player, damage: Damage, verdict: Option<Verdict>) {
        let amount = (damage.amount * multiplier(&damage)).floor();
        let Some(verdict) = verdict.filter(|_| amount > 0.0 && me.takes_damage()) else { return };
        let absorbed = absorb(me, &damage, amount);
        if damage.kind == DamageKind::Bullet {
            sounds::play(*me, Channel::Item, hit_sound(damage.hit_group, absorbed > 0.0));
        }
        self.stirred_at = me.world().time();
        if damage.weapon.is_some() {
            self.kit.seal();
        }
        me.set_health(me.health() - (amount - absorbed));
        readouts::report_wound(me, &damage, [amount - absorbed, absorbed]);
        journal::attacked(me, &damage, [amount - absorbed, absorbed], verdict == Verdict::FriendlyFire);
        if me.health() <= 0.0 {
            return self.die(me, damage, verdict);
        }
        self.poser.flinch(damage.hit_group);
        sounds::play(*me, Channel::Voice, "pain");
    }

    pub(super) fn land(&mut self, me: Player) {
        let landed = me.flags().contains(Flags::ON_GROUND) && me.water_level() == 0;
        if landed && self.fall_speed > HARMLESS_FALL {
            let share = (self.fall_speed - HARMLESS_FALL) / (FATAL_FALL - HARMLESS_FALL);
            self.take_damage(me, Damage::new(100.0 * share, DamageKind::Fall));
        }
    }

    fn is_protected(&self, me: Player) -> bool {
        self.protected_until.is_some_and(|until| me.world().time() < until)
    }

    pub(super) fn wear_off_protection(&mut self, me: Player) {
        if self.protected_until.is_some() && !self.is_protected(me) {
            self.end_protection(me);
        }
    }

    pub(super) fn end_protection(&mut self, me: Player) {
        self.protected_until = None;
        me.set_render_mode(RenderMode::Normal);
        me.set_render_amount(0.0);
    }
}
