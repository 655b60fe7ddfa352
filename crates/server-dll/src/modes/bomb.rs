//! BL must plant the bomb and see it explode; GR must stop them.

use game::Team;
use sdk::{Damage, Handle, Player, World};

use super::bomb_tactics::Tactics;
use crate::bomb::{self, BombEvent};
use crate::link_mode;
use crate::round::{self, Format, Round, Swap, Winner};
use crate::rules::{Mode, Orders, Rules};

pub const FORMAT: Format = Format { swap: Swap::AtHalfTime, ..Format::ONE_LIFE };
pub const SITES: &[&str] = &["func_bomb_target", "info_bomb_target"];

link_mode!(Mode::new::<Bomb>("bomb", FORMAT).needing(SITES, "elimination"));

#[derive(Default)]
pub struct Bomb {
    planted: Option<Handle>,
    tactics: Tactics,
}

impl Rules for Bomb {
    fn round_began(&mut self, round: &mut Round, world: &World) {
        *self = Self { planted: None, tactics: Tactics::new(round, world) };
    }

    /// This also replaces a bomb that is lost, as when its carrier changes team.
    fn think(&mut self, round: &mut Round, world: &World) {
        // The clock has stopped, so a planted bomb that a map or a plugin removes would leave the round with no end.
        if self.planted.is_some_and(|bomb| world.get(bomb).is_none()) {
            round.decide(world, Winner::Nobody, "bomb_lost");
        }
        if round.is_open() && self.planted.is_none() && bomb::whereabouts(world).is_none() {
            let attackers: Vec<Player> = round::living(world, Team::Bl).collect();
            world.pick(&attackers).copied().into_iter().for_each(bomb::hand_to);
        }
    }

    fn time_up(&mut self, round: &mut Round, world: &World) {
        round.decide(world, Team::Gr, "time");
    }

    fn side_eliminated(&mut self, round: &mut Round, world: &World, survivors: Option<Team>) {
        match (self.planted, survivors) {
            // They have still to defuse it.
            (Some(_), Some(Team::Gr)) => {}
            (Some(_), _) => round.decide(world, Team::Bl, "elimination"),
            (None, _) => round.decide(world, survivors, "elimination"),
        }
    }

    fn bomb_event(&mut self, round: &mut Round, world: &World, event: BombEvent) {
        match event {
            BombEvent::Planted(bomb) => {
                self.planted = Some(bomb);
                round.stop_clock();
            }
            BombEvent::Defused => round.decide(world, Team::Gr, "bomb_defused"),
            BombEvent::Exploded => round.decide(world, Team::Bl, "bomb_exploded"),
        }
    }

    fn player_killed(&mut self, _: &mut Round, victim: Player, _: Option<Player>, _: &Damage) {
        self.tactics.note_death(victim);
    }

    fn orders(&mut self, round: &Round, bot: Player) -> Orders {
        self.tactics.orders(round, bot, self.planted.and_then(|bomb| bot.world().get(bomb)))
    }
}
