//! One life of one bot: from what it senses to its command.

use sdk::{Angles, Buttons, Flags, Input, MoveType, Player, Vec2, Vec3};

use super::aim::{self, Aim};
use super::atlas::Atlas;
use super::combat::{self, Combat};
use super::senses::Senses;
use super::skill::Skill;
use super::steering::{self, Recovery, Stride};
use super::travel::Travel;

/// More than any weapon allows; movement cuts it down.
const FULL_SPEED: f32 = 400.0;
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
    travel: Travel,
    recovery: Recovery,
    fought_at: f32,
    /// How far it leaves its way to go after an enemy. If all went to every shot, they would meet in one place.
    chase_range: f32,
}

impl Brain {
    pub fn new(me: Player) -> Self {
        let skill = Skill::NORMAL;
        Self {
            skill,
            senses: Senses::new(me, skill),
            aim: Aim::default(),
            combat: Combat::default(),
            travel: Travel::default(),
            recovery: Recovery::default(),
            fought_at: 0.0,
            chase_range: me.world().pick(&CHASE_RANGES).copied().unwrap_or_default(),
        }
    }

    pub fn hear_shot(&mut self, me: Player, shooter: Player) {
        self.senses.hear_shot(me, shooter);
    }

    /// Decides the next command, which lasts `seconds`.
    pub fn think(&mut self, me: Player, atlas: &mut Atlas, seconds: f32) -> Input {
        let now = me.world().time();
        self.senses.update(me);
        let chase_range = self.chase_range;
        let worth_chasing = |place: &Vec3| place.distance(me.eyes()) < chase_range;
        let (gaze, stride, buttons) = if let Some(target) = self.senses.target(now) {
            self.fought_at = now;
            let (enemy, aim) = (target.expected_at(now), self.aim.at(me, &target, self.skill));
            let tactic = self.combat.fight(me, enemy, aim, self.skill);
            if tactic.stride.is_some() {
                self.travel.interrupt();
            }
            (
                aim,
                tactic
                    .stride
                    .unwrap_or_else(|| self.travel.stride(me, atlas, Some(enemy).filter(worth_chasing))),
                tactic.buttons,
            )
        } else {
            let lead = self.senses.lead(now).filter(|lead| lead.distance(me.eyes()) > LEAD_REACHED);
            let stride = self.travel.stride(me, atlas, lead.filter(worth_chasing));
            let gaze = lead.map_or(stride.direction.extend(0.0), |lead| lead - me.eyes());
            let reload = now > self.fought_at + LULL_SECONDS && combat::is_low(me);
            let gaze = if gaze == Vec3::ZERO { me.view() } else { Angles::towards(gaze) };
            (gaze, stride, if reload { Buttons::RELOAD } else { Buttons::empty() })
        };
        if self.recovery.check(me, stride) {
            // Other players move on, and say nothing about the way.
            match atlas.chart().filter(|_| !steering::is_crowded(me)) {
                Some(chart) => self.travel.fail(chart),
                None => self.travel.interrupt(),
            }
        }
        let stride = self.recovery.escape(now).unwrap_or(stride);

        let gaze = stride.gaze.map_or(gaze, Angles::towards);
        let view = aim::turn(me.view(), gaze, self.skill, seconds);
        let facing = Vec2::from_angle(view.yaw.to_radians());
        Input {
            view,
            forward: facing.dot(stride.direction) * FULL_SPEED,
            right: -facing.perp_dot(stride.direction) * FULL_SPEED,
            buttons: buttons | leg_buttons(me, stride),
            select: combat::better_weapon(me),
        }
    }
}

/// A jump needs a fresh press, and tucking the legs in the air makes it higher.
fn leg_buttons(me: Player, stride: Stride) -> Buttons {
    let on_ground = me.flags().contains(Flags::ON_GROUND);
    let mut buttons = Buttons::empty();
    // No route uses a ladder, and whoever brushes against one hangs there until they jump.
    if me.move_type() == MoveType::Fly {
        return Buttons::JUMP;
    }
    if me.water_level() >= steering::WAIST_DEEP {
        return if stride.jump { Buttons::JUMP } else { buttons };
    }
    buttons.set(Buttons::JUMP, stride.jump && on_ground && !me.buttons().contains(Buttons::JUMP));
    buttons.set(Buttons::USE, stride.uses && !me.buttons().contains(Buttons::USE));
    buttons.set(Buttons::DUCK, stride.duck || stride.jump && !on_ground);
    buttons
}
