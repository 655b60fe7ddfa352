//! Joining a team. A player who has entered watches until their `join` succeeds.

use game::Team;
use game::messages::RespawnBar;
use sdk::{Args, CommandResult, Player};

use crate::notice::{self, Notice};
use crate::referee::Referee;
use crate::{balance, journal, soldier};

sdk::commands! {
    /// Joins a team; with none named, the smaller one. A spectator leaves theirs, and watches.
    player "join [gr|bl|spectator]" => join;
}

fn join(player: Player, args: &Args) -> CommandResult {
    if player.world().is_paused() {
        return Err("the game is paused; try again when it goes on".into());
    }
    let named = |name: String| Team::from_name(&name).ok_or_else(|| format!("there is no team {name:?}"));
    match args.optional::<String>(0)? {
        Some(name) if name.eq_ignore_ascii_case("spectator") => step_out(player),
        name => request(player, name.map(named).transpose()?),
    }
    Ok(())
}

pub fn step_out(player: Player) {
    if Team::of(player).is_none() {
        return;
    }
    soldier::withdraw(player);
    journal::player(player, "joined team \"SPECTATOR\"");
    soldier::Soldier::tell(player, |_, player| {
        player.set_team(0);
        // To the contest it is a change of team, so coming back is no way round a wait. Nor is there a bar for it.
        Referee::tell_of(player, |contest, player| {
            contest.player_joined(player);
            player.send(&RespawnBar::default());
        });
    });
}

/// Tries to put a player in a team, by default the smaller. If the rules refuse, the player is told why.
pub fn request(player: Player, team: Option<Team>) {
    Referee::tell_of(player, move |contest, player| {
        let round = contest.state();
        if round.one_side && team == Some(Team::Bl) {
            notice::tell(player, Notice::new("#Join_OneSide").with(Team::Gr));
        }
        let team = if round.one_side { Team::Gr } else { team.unwrap_or_else(|| smaller_team(player)) };
        if Team::of(player) == Some(team) {
            return;
        }
        if round.match_over {
            return notice::tell(player, Notice::new("#Join_MatchOver").with(team));
        }
        if !balance::has_room(player, team, round) {
            return notice::tell(player, Notice::new("#Join_TeamFull").with(team));
        }
        soldier::withdraw(player);
        journal::player(player, &format!("joined team \"{team}\""));
        player.set_team(team as i32);
        // After the withdrawal, which may have had to wait.
        soldier::Soldier::tell(player, |_, player| {
            Referee::tell_of(player, |contest, player| contest.player_joined(player))
        });
    });
}

/// The team with fewer other players. On a tie a member stays, and a newcomer joins GR.
fn smaller_team(player: Player) -> Team {
    let others = |team: Team| {
        player.world().players().filter(|&other| other != player && Team::of(other) == Some(team)).count()
    };
    let preferred = Team::of(player).unwrap_or(Team::Gr);
    if others(preferred.opponent()) < others(preferred) { preferred.opponent() } else { preferred }
}
