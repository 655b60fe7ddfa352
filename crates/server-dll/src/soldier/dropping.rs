//! Letting go of weapons, by choice or by dying, and picking them up.

use sdk::weapon::{Spec, WeaponId};
use sdk::{Angles, Args, Channel, CommandResult, Pickup, Player, Vec3};

use super::Soldier;
use crate::{bomb, sounds};

const LIES_SECONDS: f32 = 20.0;
const TOSS_SPEED: f32 = 260.0;
const FALL_SPEED: f32 = 80.0;

sdk::commands! {
    /// Drops the gun or the bomb in your hands.
    player "drop" => drop_held;
}

fn can_be_dropped(spec: &Spec) -> bool {
    spec.gun.is_some() || bomb::is_bomb(spec)
}

fn drop_held(player: Player, _: &Args) -> CommandResult {
    if !player.may(sdk::camera::Policy::HANDS) {
        return Err("not during this scene".into());
    }
    let id = player.weapon_in_hand().ok_or("your hands are empty")?.id();
    let spec = &player.world().arsenal()[id];
    if !can_be_dropped(spec) {
        return Err(format!("the {} cannot be dropped", spec.name));
    }
    Soldier::tell(player, |soldier, _| soldier.kit.seal());
    let_go(player, id, player.view().forward() * TOSS_SPEED);
    Ok(())
}

/// Drops all of a player's guns, and any bomb.
pub fn drop_all(player: Player) {
    let (arsenal, ahead) = (player.world().arsenal(), Angles::new(0.0, player.view().yaw).forward());
    for weapon in player.inventory().iter().filter(|weapon| can_be_dropped(&arsenal[weapon.id()])) {
        let scatter = ahead.cross(Vec3::Z) * player.world().random(-0.5..0.5);
        let_go(player, weapon.id(), (ahead + scatter) * FALL_SPEED);
    }
}

fn let_go(player: Player, id: WeaponId, velocity: Vec3) {
    let world = player.world();
    let Some(weapon) = player.let_go(id) else { return };
    let is_bomb = bomb::is_bomb(&world.arsenal()[id]);
    // With no edict to spare, it just goes.
    if let Ok(dropped) =
        world.create(Pickup::dropped(weapon, player, (!is_bomb).then_some(LIES_SECONDS)), player.origin())
    {
        dropped.set_angles(Angles::new(0.0, player.view().yaw));
        dropped.set_velocity(player.velocity() * 0.5 + velocity + Vec3::Z * FALL_SPEED);
    }
    if is_bomb {
        crate::journal::triggered(player, "Dropped_The_Bomb");
    }
}

pub(crate) fn weapon_taken(player: Player, id: WeaponId) {
    sounds::play(*player, Channel::Item, "pickup");
    Soldier::tell(player, |soldier, _| soldier.kit.seal());
    if bomb::is_bomb(&player.world().arsenal()[id]) {
        crate::journal::triggered(player, "Got_The_Bomb");
    }
}
