//! One life and no objective. On time, the side with more survivors wins.

use game::Team;
use sdk::{Player, World};

use crate::link_mode;
use crate::round::{self, Format, Round};
use crate::rules::{Mode, Orders, Rules};

link_mode!(Mode::new::<Elimination>(
    "elimination",
    Format { freeze_seconds: &FREEZE_TIME, ..Format::ONE_LIFE }
));

/// With this little time left, a side that is ahead lets the others come to it.
const ENDGAME_SECONDS: f32 = 45.0;
const HOME_GROUND: f32 = 700.0;

sdk::cvars! {
    /// Seconds at the start of a round of `elimination` in which players can neither move nor attack.
    server static FREEZE_TIME: f32 = ("mp_elimination_freezetime", "3");
}

#[derive(Default)]
struct Elimination;

fn larger_side(world: &World) -> Option<Team> {
    let alive = round::survivors(world);
    Team::ALL.into_iter().find(|team| alive[team.index()] > alive[team.opponent().index()])
}

impl Rules for Elimination {
    fn time_up(&mut self, round: &mut Round, world: &World) {
        round.decide(world, larger_side(world), "time");
    }

    fn orders(&mut self, round: &Round, bot: Player) -> Orders {
        let is_late = round.time_left(bot.world()).is_some_and(|left| left < ENDGAME_SECONDS);
        let ahead = larger_side(bot.world()).filter(|&team| is_late && Team::of(bot) == Some(team));
        ahead.map_or(Orders::Roam, |team| Orders::Guard {
            around: round.spawns.home(team),
            radius: HOME_GROUND,
        })
    }
}
