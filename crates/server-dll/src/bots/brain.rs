//! One life of one bot: from what it senses to its command.

use sdk::weapon::Selection;
use sdk::{Angles, Buttons, Edict, Input, Player, Vec3};

use super::aim::{self, Aim};
use super::atlas::Atlas;
use super::combat::{self, Combat};
use super::errand::{Errand, Hands, Step};
use super::lob::Lob;
use super::senses::{Senses, Sighting};
use super::skill::Skill;
use super::steering::{Recovery, legs};
use super::travel::Travel;
use crate::rules::Orders;

/// How long after a fight a bot feels safe to reload.
const LULL_SECONDS: f32 = 1.2;
/// A lead this near has been looked into.
const LEAD_REACHED: f32 = 96.0;
const CHASE_RANGES: [f32; 4] = [350.0, 450.0, 600.0, 1500.0];

pub struct Brain {
    skill: &'static Skill,
    senses: Senses,
    aim: Aim,
    combat: Combat,
    errand: Errand,
    lob: Lob,
    travel: Travel,
    recovery: Recovery,
    fought_at: f32,
    /// How far it leaves its way to go after an enemy. If all went to every shot, they would meet in one place.
    chase_range: f32,
}

impl Brain {
    pub fn new(me: Player) -> Self {
        let skill = Skill::chosen(me.world());
        Self {
            skill,
            senses: Senses::new(*me, skill.reaction.clone()),
            aim: Aim::default(),
            combat: Combat::default(),
            errand: Errand::default(),
            lob: Lob::default(),
            travel: Travel::default(),
            recovery: Recovery::default(),
            fought_at: 0.0,
            chase_range: me.world().pick(&CHASE_RANGES).copied().unwrap_or_default(),
        }
    }

    pub fn hear(&mut self, me: Edict, source: Edict, earshot: f32) {
        self.senses.hear(me, source, earshot);
    }

    /// Decides the next command, which lasts `seconds`.
    pub fn think(&mut self, me: Player, atlas: &mut Atlas, seconds: f32) -> Input {
        let now = me.world().time();
        self.senses.update(*me);
        self.errand.update(me);
        let Step { stride, gaze, buttons, hands } = match self.senses.target(now) {
            Some(target) if !self.errand.is_absorbing(me) => self.fight(me, atlas, &target),
            _ => self.carry_on(me, atlas),
        };
        if self.recovery.check(*me, stride)
            && let Some(chart) = atlas.chart()
        {
            self.travel.fail(*me, chart);
        }
        let stride = self.recovery.escape(now).unwrap_or(stride);

        let gaze = stride.gaze.map(Angles::towards).or(gaze).unwrap_or(me.view());
        let view = aim::turn(me.view(), gaze, self.skill.turn_rate, seconds);
        let legs = legs::input(*me, stride, view);
        let select = match hands {
            Hands::Best => combat::better_weapon(me),
            Hands::Kept => None,
            Hands::Slot(slot) => Some(Selection::Slot(slot)),
        };
        Input { buttons: buttons | legs.buttons, select, ..legs }
    }

    fn fight(&mut self, me: Player, atlas: &mut Atlas, target: &Sighting) -> Step {
        self.fought_at = me.world().time();
        self.lob.abandon();
        let (enemy, aim) = (target.expected_at(self.fought_at), self.aim.at(me, target, self.skill));
        let tactic = self.combat.fight(me, enemy, aim, self.skill);
        let may_dodge = !matches!(self.errand.orders, Orders::Run(_)) && !me.is_on_ladder();
        let stride = match tactic.stride.filter(|_| may_dodge) {
            Some(footwork) => {
                self.travel.interrupt();
                footwork
            }
            None => self.way(me, atlas, Some(enemy)).stride,
        };
        Step { stride, gaze: Some(aim), buttons: tactic.buttons, hands: Hands::Best }
    }

    fn carry_on(&mut self, me: Player, atlas: &mut Atlas) -> Step {
        let now = me.world().time();
        let lead = self.senses.lead(now).filter(|lead| lead.distance(me.eyes()) > LEAD_REACHED);
        let is_free = matches!(self.errand.orders, Orders::Roam | Orders::Guard { .. });
        if let Some(throwing) = self.lob.step(me, lead.filter(|_| is_free)) {
            self.travel.interrupt();
            return throwing;
        }
        let mut step = self.way(me, atlas, lead);
        if let Some(obstacle) = step.stride.obstacle {
            return Step {
                gaze: Some(Angles::towards(obstacle - me.eyes())),
                buttons: combat::batter(me, obstacle),
                ..step
            };
        }
        if step.buttons.is_empty() && step.hands == Hands::Best {
            let ahead = Some(step.stride.direction.extend(0.0)).filter(|&way| way != Vec3::ZERO);
            step.gaze = lead.map(|lead| lead - me.eyes()).or(ahead).map(Angles::towards).or(step.gaze);
            step.buttons.set(Buttons::RELOAD, now > self.fought_at + LULL_SECONDS && combat::is_low(me));
        }
        step
    }

    /// Goes after an enemy who is near enough, if the orders leave room for that, or else by the orders.
    fn way(&mut self, me: Player, atlas: &mut Atlas, enemy: Option<Vec3>) -> Step {
        let range = match self.errand.orders {
            Orders::Roam => self.chase_range,
            Orders::Guard { radius, .. } => self.chase_range.min(radius),
            _ => 0.0,
        };
        let quarry = enemy.filter(|place| place.distance(me.eyes()) < range);
        let ordered = quarry.is_none().then(|| self.errand.step(me, atlas, &mut self.travel)).flatten();
        ordered.unwrap_or_else(|| self.travel.stride(*me, atlas, quarry).into())
    }
}
