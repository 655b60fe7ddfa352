//! What flash and smoke grenades do. Any projectile does it whose table entry has the same `tuning` keys.

mod flash;
pub(crate) mod smoke;

use sdk::weapon::Burst;

pub fn burst(burst: &Burst) {
    let arsenal = burst.projectile.world().arsenal();
    let figure = |key: &str| arsenal[burst.weapon].tuning.get(key).copied();
    if let (Some(ms), Some(radius), Some(range)) =
        (figure("blind_ms"), figure("blind_radius"), figure("blind_range"))
    {
        flash::Flash { seconds: ms / 1000.0, radius, range }.go_off(burst);
    }
    if let (Some(ms), Some(radius)) = (figure("smoke_ms"), figure("smoke_radius")) {
        smoke::billow(burst.projectile.world(), burst.at, radius, ms / 1000.0);
    }
}
