//! BL must get a number of players through a portal that GR holds. Then the sides swap.

use std::cmp::{Ordering, Reverse};

use entities::zones::{self, Zone};
use game::Team;
use sdk::{Player, World};

use crate::round::{self, Format, Round, Scoring, Swap, Winner};
use crate::rules::{Mode, Orders, Rules};
use crate::{journal, link_mode, soldier};

const FORMAT: Format = Format {
    scoring: Scoring::WholeMatch,
    swap: Swap::AfterEachRound,
    round_minutes: &MINUTES,
    rounds: &ROUNDS,
    ..Format::DEATHMATCH
};

link_mode!(Mode::new::<Escape>("escape", FORMAT).needing(&["func_escapezone"], "tdm"));

/// How far from the portal defending bots keep watch.
const WATCH: f32 = 900.0;

sdk::cvars! {
    /// Escapes that end a round of `escape`; 0 for no limit. A change takes effect next round.
    server static GOAL: u16 = ("mp_escape_goal", "15");
    /// Minutes in a round of `escape`; 0 for no limit. A change takes effect next round.
    server static MINUTES: f32 = ("mp_escape_time", "4");
    /// Rounds in a match of `escape`. An even number gives both teams as many turns.
    server static ROUNDS: u32 = ("mp_escape_rounds", "2");
}

/// One team's turns at escaping.
#[derive(Clone, Copy, Default)]
struct Record {
    escapes: u16,
    /// To the last escape of each turn.
    ms: u32,
}

#[derive(Default)]
struct Escape {
    /// By the side that each team is now on.
    records: [Record; 2],
    /// BL's record as this round began.
    before: Record,
}

impl Rules for Escape {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        self.records =
            if round.played() == 0 { Default::default() } else { [self.records[1], self.records[0]] };
        self.before = self.records[Team::Bl.index()];
        round.goal = Some(GOAL.get(world))
            .filter(|&goal| goal > 0)
            .map_or(0, |goal| goal.saturating_add(self.before.escapes));
    }

    fn think(&mut self, round: &mut Round, world: &World) {
        for player in round::living(world, Team::Bl) {
            let Some(portal) = Zone::Escape.around(player).filter(|_| round.is_open()) else { continue };
            let (escapes, ms) = (round.score(Team::Bl), (round.elapsed(world) * 1000.0) as u32);
            self.records[Team::Bl.index()] = Record { escapes, ms: self.before.ms.saturating_add(ms) };
            journal::triggered(player, "Escaped");
            zones::fire_targets(portal, Some(player.handle()));
            soldier::withdraw(player);
            if escapes == round.goal {
                round.decide(world, Team::Bl, "escaped");
            }
        }
    }

    fn time_up(&mut self, round: &mut Round, world: &World) {
        round.decide(world, Team::Gr, "time");
    }

    fn match_winner(&self, _: &Round) -> Winner {
        let [gr, bl] = self.records.map(|record| (record.escapes, Reverse(record.ms)));
        match gr.cmp(&bl) {
            Ordering::Greater => Team::Gr.into(),
            Ordering::Less => Team::Bl.into(),
            Ordering::Equal => Winner::Nobody,
        }
    }

    fn orders(&mut self, _: &Round, bot: Player) -> Orders {
        let portals = || Zone::Escape.all(bot.world());
        let portal = portals().nth(bot.handle().index() % portals().count().max(1));
        portal.map_or(Orders::Roam, |portal| match Team::of(bot) {
            Some(Team::Bl) => Orders::Run(portal.center()),
            _ => Orders::Guard { around: portal.center(), radius: WATCH },
        })
    }
}
