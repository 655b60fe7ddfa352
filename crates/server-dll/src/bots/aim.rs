//! Turning the view as a hand on a mouse would.

use sdk::{Angles, Player};

use super::senses::Sighting;
use super::skill::Skill;

/// The share of the remaining turn made in a second, so that a turn slows as it ends.
const EASING: f32 = 12.0;
const STEEPEST_PITCH: f32 = 89.0;

/// The view after turning towards `wanted` for `seconds`.
pub fn turn(view: Angles, wanted: Angles, degrees_a_second: f32, seconds: f32) -> Angles {
    let (pitch, yaw) = (wanted.pitch - view.pitch, Angles::wrap(wanted.yaw - view.yaw));
    let share = (1.0 - (-EASING * seconds).exp()).min(degrees_a_second * seconds / pitch.hypot(yaw));
    let pitch = (view.pitch + pitch * share).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    Angles::new(pitch, Angles::wrap(view.yaw + yaw * share))
}

/// A wandering error.
#[derive(Default)]
pub struct Aim {
    error: Angles,
    until: f32,
}

impl Aim {
    /// The view that the bot believes to be on target.
    pub fn at(&mut self, me: Player, target: &Sighting, skill: &Skill) -> Angles {
        let (world, now) = (me.world(), me.world().time());
        if now >= self.until {
            let settled = ((now - target.noticed_at) / skill.settling).min(1.0);
            let most = skill.first_error + (skill.settled_error - skill.first_error) * settled;
            self.error = Angles::new(world.random(-most..most) / 2.0, world.random(-most..most));
            self.until = now + world.random(0.2..0.45);
        }
        // Aiming ahead by the time that easing takes keeps the view from trailing a runner.
        let exact = Angles::towards(target.expected_at(now + 1.0 / EASING) - me.eyes());
        exact + self.error + Angles::new(-me.punch().pitch * skill.recoil_control, 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_goes_the_short_way_no_faster_than_the_limit() {
        let (mut view, wanted) = (Angles::new(0.0, 100.0), Angles::new(0.0, -100.0));
        for _ in 0..100 {
            let next = turn(view, wanted, Skill::NORMAL.turn_rate, 0.01);
            let step = Angles::wrap(next.yaw - view.yaw);
            assert!((0.0..=Skill::NORMAL.turn_rate * 0.0101).contains(&step), "{step}");
            view = next;
        }
        assert!((view.yaw - wanted.yaw).abs() < 0.1, "{view:?}");
        assert_eq!(turn(wanted, wanted, Skill::NORMAL.turn_rate, 0.01), wanted);
    }
}
