use sdk::weapon::Burst;
use sdk::{Edict, Effect, Fade, Hull, Obstacles, Player, Vec3};

use crate::enemies::Enemy;
use crate::soldier::Soldier;

/// The cosine of the widest angle from the middle of the view at which a flash is still seen: 75 degrees.
const SEEN_COSINE: f32 = 0.26;
/// The share of the time for which the screen is wholly white, before it clears.
const BLIND_SHARE: f32 = 0.6;

pub struct Flash {
    pub seconds: f32,
    /// Within this it blinds for the whole time.
    pub radius: f32,
    /// Beyond this it blinds nobody.
    pub range: f32,
}

impl Flash {
    pub fn go_off(&self, burst: &Burst) {
        let world = burst.projectile.world();
        world.show(Effect::Sparks { at: burst.at });
        for victim in world.characters().filter(|&it| sees(it, burst.at)) {
            let beyond = (victim.eyes().distance(burst.at) - self.radius).max(0.0);
            let seconds = self.seconds * (1.0 - beyond / (self.range - self.radius).max(1.0));
            if seconds > 0.0 {
                victim.as_player().into_iter().for_each(|player| blind(player, seconds));
                Enemy::of(victim).into_iter().for_each(|enemy| enemy.dazzle(seconds * BLIND_SHARE));
            }
        }
    }
}

fn sees(player: Edict, place: Vec3) -> bool {
    let is_in_view = player.view().forward().dot((place - player.eyes()).normalize_or_zero()) > SEEN_COSINE;
    is_in_view && player.world().trace(player.eyes(), place, Hull::Point, Obstacles::Scenery).hit.is_none()
}

fn blind(player: Player, seconds: f32) {
    Soldier::tell(player, move |soldier, me| {
        let (hold, now) = (seconds * BLIND_SHARE, me.world().time());
        // A weaker flash must not cure a stronger one.
        if now + hold > soldier.blind_until {
            soldier.blind_until = now + hold;
            let color = Vec3::splat(255.0);
            me.fade(Fade {
                color,
                opacity: 255.0,
                seconds: seconds - hold,
                hold,
                clears: true,
                tints: false,
            });
        }
    });
}
