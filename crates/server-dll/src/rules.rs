//! What makes one game mode differ from another.

use game::Team;
use sdk::{Damage, Player, Vec3, World};

use crate::bomb::BombEvent;
use crate::round::{Format, Round, Winner};
use crate::spawns::Spot;

/// A game mode. One value runs one map; register its type with [`link_mode!`](crate::link_mode).
///
/// Joining, spawning, the clock and the end of the match are run for it, as its [`Format`] says. With no methods at
/// all, a round goes to the side that is ahead on time, or with one life, to the side that is left.
///
/// Calls never nest: what the rules set off, such as a spawn, comes back to them after they return.
#[allow(unused_variables)]
pub trait Rules {
    /// A round begins, on a map that has been reset. Players are about to spawn. This is the time to read goals.
    fn round_began(&mut self, round: &mut Round, world: &World) {}

    /// Runs twenty times a second, in every phase.
    fn think(&mut self, round: &mut Round, world: &World) {}

    /// Who is ahead in the round, and so wins it if it ends now.
    fn leader(&self, round: &Round) -> Winner {
        round.leader().into()
    }

    /// The clock has run out. It is asked again until the round is decided.
    fn time_up(&mut self, round: &mut Round, world: &World) {
        round.decide(world, self.leader(round), "time");
    }

    /// With one life: nobody is alive but on one side, or on neither. It is asked again until the round is decided.
    fn side_eliminated(&mut self, round: &mut Round, world: &World, survivors: Option<Team>) {
        round.decide(world, survivors, "elimination");
    }

    /// Who has won the match, once its last round is over.
    fn match_winner(&self, round: &Round) -> Winner {
        round.match_leader()
    }

    /// Where a player comes to life.
    fn spawn_point(&mut self, round: &mut Round, player: Player, team: Team) -> Spot {
        round.spawns.point_of(player, team)
    }

    /// A player has come to life, with their bag and whatever the map hands out.
    fn player_spawned(&mut self, round: &mut Round, player: Player) {}

    /// Whether two players are enemies. Hurting anyone else takes `mp_friendlyfire`, and costs a frag.
    fn hostile(&self, round: &Round, one: Player, other: Player) -> bool {
        round.format().no_teams || one.team() != other.team()
    }

    /// Whether a living player takes this damage.
    fn allows_damage(&mut self, round: &Round, victim: Player, damage: &Damage) -> bool {
        true
    }

    /// A player has died of this damage. There is a `killer` only if that is an enemy, and the round is open.
    fn player_killed(&mut self, round: &mut Round, victim: Player, killer: Option<Player>, damage: &Damage) {}

    /// A player has killed an [enemy](crate::enemies). That counts for nothing, unless the rules say so.
    fn enemy_killed(&mut self, round: &mut Round, killer: Player) {}

    /// A bomb has been planted or defused, or is exploding.
    fn bomb_event(&mut self, round: &mut Round, world: &World, event: BombEvent) {}

    /// What a living bot should be doing. It asks twice a second, and fights whatever it meets on the way.
    fn orders(&mut self, round: &Round, bot: Player) -> Orders {
        Orders::Roam
    }
}

/// A bot's part in the objective.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Orders {
    /// Look for enemies.
    #[default]
    Roam,
    /// Stand still.
    Wait,
    /// Keep watch from places within a walk of `radius`.
    Guard { around: Vec3, radius: f32 },
    /// Get there without stopping to fight.
    Run(Vec3),
    /// Take the bomb to the site there, and plant it.
    Plant(Vec3),
    /// Go there, and hold the use key.
    Use(Vec3),
}

/// Registers a [`Mode`].
#[macro_export]
macro_rules! link_mode {
    ($mode:expr) => {
        $crate::__submit!($mode);
    };
}

/// A mode that `mp_gamemode` can name. Register one with [`link_mode!`](crate::link_mode).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Mode {
    pub name: &'static str,
    pub format: Format,
    /// Classes of which the map must have at least one; none if any map will do.
    pub objectives: &'static [&'static str],
    /// The mode that is played on a map that lacks them.
    pub fallback: &'static str,
    pub(crate) rules: fn() -> Box<dyn Rules>,
}

inventory::collect!(Mode);

impl Mode {
    /// A mode run by an `R`, for any map.
    pub const fn new<R: Rules + Default + 'static>(name: &'static str, format: Format) -> Self {
        Self { name, format, objectives: &[], fallback: "tdm", rules: || Box::<R>::default() }
    }

    /// Has it need one of `classes` in the map, and give way to the mode `fallback` where there is none.
    pub const fn needing(self, classes: &'static [&'static str], fallback: &'static str) -> Self {
        Self { objectives: classes, fallback, ..self }
    }

    /// Every mode, in order of name.
    pub fn all() -> Vec<&'static Self> {
        let mut modes: Vec<&Self> = inventory::iter::<Self>().collect();
        modes.sort_by_key(|mode| mode.name);
        for pair in modes.windows(2).filter(|pair| pair[0].name == pair[1].name) {
            sdk::log::error!("two modes are called {}; rename one", pair[0].name);
        }
        modes
    }

    /// The mode of that name, in any letter case. The error lists the names.
    pub(crate) fn named(name: &str) -> Result<&'static Self, String> {
        let modes = Self::all();
        let names = || modes.iter().map(|mode| mode.name).collect::<Vec<_>>().join(", ");
        let found = modes.iter().find(|mode| mode.name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| format!("{name:?} is none of {}", names()))
    }
}
