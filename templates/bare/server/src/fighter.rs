use sdk::{
    Animation, Damage, Edict, Entity, Keys, MoveType, Player, Profile, Solid, Vec3, World, link_entity,
};

const MODEL: &str = "models/mt/gr.mdl";

/// A player. The SDK makes one for each person or bot who enters.
#[derive(Keys)]
#[editor(hidden)]
struct Fighter;

link_entity!(player => Fighter);

impl Entity for Fighter {
    fn precache(world: &World) {
        world.precache_model(MODEL);
    }

    fn spawn(&mut self, me: Edict) {
        match me.as_player() {
            Some(player) => respawn(player),
            // Some maps have an entity of this class.
            None => me.remove(),
        }
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        me.set_health(me.health() - damage.amount);
        let Some(victim) = me.as_player().filter(|victim| victim.health() < 1.0) else { return };
        let killer = damage.attacker.and_then(|handle| me.world().get(handle)?.as_player());
        if let Some(killer) = killer.filter(|&killer| killer != victim) {
            killer.set_frags(killer.frags() + 1);
        }
        respawn(victim);
    }
}

/// Starts a new life at a spawn point where nobody stands.
pub fn respawn(player: Player) {
    let world = player.world();
    player.set_model(MODEL);
    player.reset_movement(Profile::Hl);
    player.set_move_type(MoveType::Walk);
    player.set_solid(Solid::SlideBox);
    player.set_takes_damage(true);
    player.set_health(100.0);
    player.give("weapon_rifle");

    let is_free = |spot: &Edict| world.players().all(|other| other.origin().distance(spot.origin()) > 64.0);
    let spots = world.of_class("info_player_deathmatch").chain(world.of_class("info_player_start"));
    if let Some(spot) = world.pick(&spots.filter(is_free).collect::<Vec<_>>()) {
        player.teleport(spot.origin() + Vec3::Z, spot.angles());
    }
}

/// Aims the upper body, and has the legs stand or run. Hitboxes follow the pose.
pub fn animate(player: Player) {
    let world = player.world();
    let Some(model) = world.precache_model(MODEL) else { return };
    let legs = if player.velocity().length() > 10.0 { "run" } else { "idle1" };
    let [aim, gait] = ["ref_aim_ak47", legs].map(|name| model.sequence(name).unwrap_or_default());
    player.animate(&Animation {
        sequence: aim.index,
        aim_pitch: sdk::Angles::wrap(player.view().pitch),
        gait: gait.index,
        gait_progress: (world.time() / gait.seconds.max(0.1)).fract(),
        ..Animation::default()
    });
}
