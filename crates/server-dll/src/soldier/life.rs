//! Coming into play, and standing out of it.

use game::Team;
use game::pose::Poser;
use sdk::weapon::Inventory;
use sdk::{DeadFlag, Effects, MoveType, ObserverMode, Player, Profile, Solid, Vec3, log};

use super::Soldier;
use crate::referee::Referee;
use crate::spawns::Spot;

const FULL_HEALTH: f32 = 100.0;
const FULL_ARMOUR: u16 = 100;

sdk::cvars! {
    /// Points of armour that players spawn with, up to 100.
    server static ARMOUR: u16 = ("mp_armor", "0");
    /// How players move, from their next spawn: `mt`, or exactly as in `cs` or `hl`.
    server static MOVEMENT: String = ("mp_movement", "mt");
}

/// Brings a member of a team to life at `spot`, or beside it if someone is there.
pub fn spawn(player: Player, spot: Spot) {
    Soldier::tell(player, move |soldier, player| soldier.come_to_life(player, spot));
}

/// Takes a living player out of play, with no death, corpse or score.
pub fn withdraw(player: Player) {
    Soldier::tell(player, |soldier, player| {
        if player.is_alive() {
            soldier.leave_play(player);
            observe(player, ObserverMode::Fixed);
        }
    });
}

/// An observer has health 1: a client takes 0 for a body, and would drop the camera to the floor.
pub(super) fn observe(me: Player, mode: ObserverMode) {
    me.set_health(1.0);
    me.set_dead_flag(DeadFlag::Dead);
    me.set_observer_mode(mode);
    me.set_move_type(MoveType::Noclip);
    me.set_velocity(Vec3::ZERO);
}

fn movement_profile(me: Player) -> Profile {
    let name = MOVEMENT.get(me.world());
    Profile::named(name.trim().to_ascii_lowercase()).unwrap_or_else(|| {
        log::warn!("mp_movement {name:?} is none of mt, cs and hl; using mt");
        Profile::Mt
    })
}

impl Soldier {
    pub(super) fn arrive(&mut self, me: Player) {
        // Engines skip an entity with no model, and prediction needs the player's own.
        me.set_model(&super::looks::model(me.world(), Team::Gr, 0));
        me.reset_movement(movement_profile(me));
        self.leave_play(me);
        observe(me, ObserverMode::Roaming);
        let spot = super::watching::overlook(me.world());
        me.teleport(spot.origin, spot.view);
    }

    pub(super) fn leave_play(&mut self, me: Player) {
        self.end_protection(me);
        self.kit.seal();
        me.appear_plainly();
        me.change_inventory(|inventory| *inventory = Inventory::default());
        me.set_armor(0.0);
        me.set_takes_damage(false);
        me.set_solid(Solid::Not);
        me.set_effect(Effects::NO_DRAW, true);
    }

    fn come_to_life(&mut self, me: Player, spot: Spot) {
        let Some(team) = Team::of(me) else { return };
        self.leave_play(me);
        me.calm_view();
        (self.blind_until, self.spawned_at) = (0.0, me.world().time());
        let look = super::looks::model(me.world(), team, me.handle().index());
        (self.model, self.poser, self.fall_speed) = (me.world().precache_model(&look), Poser::default(), 0.0);
        me.set_model(&look);
        me.reset_movement(movement_profile(me));
        me.set_health(FULL_HEALTH);
        me.set_max_health(FULL_HEALTH);
        me.set_armor(ARMOUR.get(me.world()).min(FULL_ARMOUR).into());
        me.set_dead_flag(DeadFlag::Alive);
        me.set_observer_mode(ObserverMode::Playing);
        me.set_move_type(MoveType::Walk);
        me.set_takes_damage(true);
        me.set_effect(Effects::NO_DRAW, false);
        let spot = spot.free_for(*me);
        me.teleport(spot.origin, spot.view);
        me.set_solid(Solid::SlideBox);
        self.animate(me);
        Referee::tell_of(me, |contest, player| contest.player_spawned(player));
    }
}
