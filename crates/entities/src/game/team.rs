use sdk::{Edict, Entity, Gate, Keys, Master, Targets, Use, UseKind, link_entity};

use crate::logic::TriggerState;

const NO_TEAM: i32 = -1;
/// What a game_team_set sends for the team of whoever fired it.
const ACTIVATORS_TEAM: i32 = 0;

/// A master that admits the players of one team. Fired by one of them, it also fires its own targets.
#[derive(Keys)]
struct TeamMaster {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    /// Its team: 1 attackers (terrorists), 2 defenders (counter-terrorists), -1 none until a game_team_set says.
    #[key(name = "teamindex", default = -1)]
    map_team: i32,
    /// What it asks of its targets.
    #[key(name = "triggerstate")]
    state: TriggerState,
    /// Fires once a round, and is then gone.
    #[flag(1)]
    once: bool,
    /// Admits everyone while it has no team.
    #[flag(2)]
    open_without_team: bool,
    team: Option<i32>,
}

link_entity!(game_team_master => TeamMaster);

impl TeamMaster {
    fn set_team(&mut self, me: Edict, team: Option<i32>) {
        self.team = team;
        me.set_gate(team.map_or(if self.open_without_team { Gate::Open } else { Gate::Shut }, Gate::Team));
    }
}

impl Entity for TeamMaster {
    fn spawn(&mut self, me: Edict) {
        self.set_team(me, (self.map_team > NO_TEAM).then(|| me.world().team_from_map(self.map_team)));
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if !self.master.allows(me, usage.activator) {
            return;
        }
        let activators_team = crate::activating_player(me, usage).map(|player| player.team());
        if let UseKind::Set(number) = usage.kind {
            let team = match number as i32 {
                ..=NO_TEAM => None,
                ACTIVATORS_TEAM => activators_team,
                number => Some(me.world().team_from_map(number)),
            };
            self.set_team(me, team);
        } else if self.team.map_or(self.open_without_team, |team| activators_team == Some(team)) {
            self.targets.fire(me, usage.activator, self.state.into());
            if self.once {
                me.remove();
            }
        }
    }
}

/// When fired, gives the game_team_masters that it targets a new team.
#[derive(Keys)]
struct TeamSet {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    /// The team: 0 that of whoever fired it, 1 attackers (terrorists), 2 defenders (counter-terrorists), -1 none.
    #[key]
    team: i32,
    /// Works once a round.
    #[flag(1)]
    once: bool,
    /// Leaves them with no team.
    #[flag(2)]
    clears: bool,
}

link_entity!(game_team_set => TeamSet);

impl Entity for TeamSet {
    fn used(&mut self, me: Edict, usage: Use) {
        if self.master.allows(me, usage.activator) {
            let team = if self.clears { NO_TEAM } else { self.team };
            self.targets.fire(me, usage.activator, UseKind::Set(team as f32));
            if self.once {
                me.remove();
            }
        }
    }
}
