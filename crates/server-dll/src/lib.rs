//! Mind-Team's server: players, rules, modes and bots.

mod ace;
mod admins;
pub mod bags;
mod balance;
pub mod bomb;
mod bots;
mod cameras;
mod chat;
mod contest;
mod editor;
pub mod enemies;
mod extras;
mod fixed_table;
mod grenades;
mod idle;
mod inspecting;
mod issuer;
mod join;
mod journal;
pub mod limit;
mod lobby;
mod map_cycle;
mod map_table;
mod menu;
mod modes;
mod motd;
pub mod notice;
mod radar;
mod radio;
mod referee;
pub mod round;
pub mod rules;
mod scoreboard;
mod sight;
pub mod soldier;
mod sounds;
pub mod spawns;
mod spray;
mod voice;
mod votes;

use entities::PlayerEvent;
pub use game::Team;
#[doc(hidden)]
pub use inventory::submit as __submit;
use lobby::Lobby;
use referee::Referee;
use scripts as _;
use sdk::weapon::{Action, Burst, WeaponId};
use sdk::{Game, Player, World};
use soldier::Soldier;

struct MindTeam;

sdk::export_server!(MindTeam);
sdk::emitter_table!("../../../assets/root/config/particles.toml");

impl Game for MindTeam {
    fn name(&self) -> &'static str {
        "Mind-Team"
    }

    fn precache(&self, world: &World) {
        sounds::precache(world);
        radio::precache(world);
        cameras::precache(world);
        world.precache_sound(modes::BREATH);
        modes::read_waves(world);
        extras::precache(world);
        admins::read(world);
    }

    fn activate(&self, world: &World) {
        Referee::attend(world);
        Lobby::attend(world);
        editor::warn_of_buried_edits(world);
    }

    fn deactivate(&self, world: &World) {
        Lobby::ask(world, |lobby| lobby.log_scores(world));
        map_table::withdraw(world);
    }

    fn end_match(&self, world: &World) {
        Referee::tell(world, |contest, world| contest.end_match(world));
    }

    fn team_from_map(&self, number: i32) -> i32 {
        match number {
            1 => Team::Bl as i32,
            2 => Team::Gr as i32,
            other => other,
        }
    }

    fn frame(&self, world: &World) {
        Referee::attend(world);
        Lobby::attend(world);
        bots::frame(world);
    }

    fn brief_proxies(&self, world: &World) {
        Referee::brief_proxies(world);
    }

    fn admit(&self, world: &World, _: &str, address: &str) -> Result<(), String> {
        admins::bans::admit(world, address)?;
        votes::admit(world, address).inspect(|()| cameras::expect_someone(world))
    }

    fn player_entered(&self, player: Player) {
        journal::entered(player);
        admins::bans::enforce(player);
    }

    fn player_left(&self, player: Player) {
        editor::player_left(player);
        admins::log_out(player);
        voice::player_left(player);
        journal::player(player, "disconnected");
        if bomb::is_carried_by(player) {
            soldier::drop_all(player);
        }
        PlayerEvent::Left.announce(player);
        let (handle, is_person) = (player.handle(), !player.is_bot());
        Referee::tell(player.world(), move |contest, _| contest.player_left(handle, is_person));
    }

    fn player_renamed(&self, player: Player, old: &str) {
        journal::renamed(player, old);
    }

    fn player_suicide(&self, player: Player) {
        soldier::slay(player);
    }

    fn before_move(&self, player: Player) {
        Soldier::tell(player, Soldier::before_move);
        bomb::find_site(player);
        editor::attend(player);
    }

    fn weapon_acted(&self, player: Player, action: &Action) {
        let done = *action;
        Soldier::tell(player, move |soldier, me| soldier.weapon_acted(me, &done));
        bots::weapon_acted(player, action);
        bomb::weapon_acted(player, action);
    }

    fn projectile_burst(&self, burst: &Burst) {
        grenades::burst(burst);
    }

    fn may_take(&self, player: Player, weapon: WeaponId) -> bool {
        limit::may_take(player, weapon)
    }

    fn weapon_taken(&self, player: Player, weapon: WeaponId) {
        soldier::weapon_taken(player, weapon);
    }

    fn after_move(&self, player: Player) {
        Soldier::tell(player, Soldier::after_move);
    }
}
