//! Team deathmatch with one class of weapon, or with headshots only.

use sdk::{Damage, HitGroup, Player, World};

use super::tdm::TeamDeathmatch;
use crate::limit::{self, Limit};
use crate::link_mode;
use crate::round::{Format, Round};
use crate::rules::{Mode, Rules};

link_mode!(Mode::new::<Special>("special", Format::DEATHMATCH));

sdk::cvars! {
    /// What `special` allows besides melee: `melee`, `pistols`, `shotguns`, `snipers` or `headshots`. A change takes
    /// effect next round.
    server static VARIANT: String = ("mp_special", "pistols");
}

macro_rules! only {
    ($class:literal) => {
        ($class, Limit { weapons: |_, spec| spec.class == $class || spec.blade.is_some(), ..Limit::NONE })
    };
}

/// Each one's name, the class of weapon that everyone needs, and its limit.
const VARIANTS: [(&str, (&str, Limit)); 5] = [
    ("pistols", only!("pistol")),
    ("melee", only!("melee")),
    ("shotguns", only!("shotgun")),
    ("snipers", only!("sniper")),
    ("headshots", ("melee", Limit { damage: |damage| damage.hit_group == HitGroup::Head, ..Limit::NONE })),
];

#[derive(Default)]
struct Special {
    class: &'static str,
}

impl Rules for Special {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        let wanted = VARIANT.get(world);
        let found = VARIANTS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted.trim()));
        let (_, (class, limit)) = found.unwrap_or_else(|| {
            let names = VARIANTS.map(|(name, _)| name);
            world.warn_once(&format!(
                "mp_special {wanted:?} is none of {}; playing {}",
                names.join(", "),
                names[0]
            ));
            VARIANTS[0]
        });
        self.class = class;
        limit::impose(world, limit);
        TeamDeathmatch.round_began(round, world);
    }

    fn player_spawned(&mut self, _: &mut Round, player: Player) {
        limit::ensure_class(player, self.class);
    }

    fn allows_damage(&mut self, round: &Round, victim: Player, damage: &Damage) -> bool {
        TeamDeathmatch.allows_damage(round, victim, damage)
    }

    fn player_killed(&mut self, round: &mut Round, victim: Player, killer: Option<Player>, damage: &Damage) {
        TeamDeathmatch.player_killed(round, victim, killer, damage);
    }
}
