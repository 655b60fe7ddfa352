//! The results of a run, as JSON and as a scoreboard.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Options;
use super::play::Played;
use super::setup::Server;
use super::tally::Round;

/// Goes up when a field is removed or changes its meaning.
const FORMAT_VERSION: u32 = 1;
/// A long run has too many rounds to list on a terminal.
const ROUNDS_SHOWN: usize = 10;

#[derive(Serialize)]
pub struct Report<'a> {
    version: u32,
    map: &'a str,
    mode: Option<String>,
    seed: u64,
    seconds: f64,
    matches: u32,
    rounds: &'a [Round],
    players: Vec<Row<'a>>,
    ignored_classes: BTreeMap<String, usize>,
    edicts_peak: usize,
    panics: usize,
    engine_errors: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    team: Option<&'a str>,
    kills: u32,
    deaths: u32,
    stuck_seconds: f64,
    living_seconds: f64,
    distance: u64,
}

/// Minutes and seconds.
pub fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn to_hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl<'a> Report<'a> {
    pub fn new(server: &'a Server, options: &Options, played: &'a Played) -> Self {
        let rows = played.tally.players.iter().map(|player| Row {
            name: &player.name,
            team: player.team.as_deref(),
            kills: player.kills,
            deaths: player.deaths,
            stuck_seconds: to_hundredths(player.stuck_seconds()),
            living_seconds: to_hundredths(player.living_seconds),
            distance: player.distance as u64,
        });
        let mut players: Vec<_> = rows.collect();
        players.sort_by_key(|row| (Reverse(row.team), Reverse(row.kills), row.deaths, row.name));
        Self {
            version: FORMAT_VERSION,
            map: &server.map,
            mode: server.mode(),
            seed: options.seed,
            seconds: to_hundredths(server.host.elapsed()),
            matches: played.tally.matches,
            rounds: &played.tally.rounds,
            players,
            ignored_classes: server.host.ignored_classes(),
            edicts_peak: server.host.edicts_peak(),
            panics: played.panics.len(),
            engine_errors: server.host.errors().len(),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }

    pub fn scoreboard(&self) -> String {
        let mode = self.mode.as_ref().map_or(String::new(), |mode| format!(", {mode}"));
        let mut lines =
            vec![format!("{}{mode}, seed {}: {} played", self.map, self.seed, clock(self.seconds))];
        let width = self.players.iter().map(|row| row.name.chars().count() + 2).fold(12, usize::max);
        for team in self.players.chunk_by(|one, other| one.team == other.team) {
            lines.push(format!("\n{:width$}  kills  deaths  stuck", team[0].team.unwrap_or("Players")));
            lines.extend(team.iter().map(|Row { name, kills, deaths, stuck_seconds, .. }| {
                format!("{:width$}  {kills:5}  {deaths:6}  {stuck_seconds:4.1}s", format!("  {name}"))
            }));
        }
        if !self.rounds.is_empty() {
            lines.push(String::new());
        }
        let hidden = self.rounds.len().saturating_sub(ROUNDS_SHOWN);
        lines.extend(self.rounds.iter().zip(1..).skip(hidden).map(|(round, number)| describe(round, number)));
        if !self.ignored_classes.is_empty() {
            let (entities, classes) =
                (self.ignored_classes.values().sum::<usize>(), self.ignored_classes.len());
            lines.push(format!(
                "
Ignored: {entities} of the map's entities, in {classes} of its classes. --report lists them."
            ));
        }
        lines.join("\n") + "\n"
    }
}

fn describe(round: &Round, number: usize) -> String {
    let scores: Vec<_> = round.scores.iter().rev().map(|(team, score)| format!("{team} {score}")).collect();
    let outcome = match &round.winner {
        Some(winner) => format!("{winner} wins by {}", round.reason.replace('_', " ")),
        None => "a draw".into(),
    };
    let scores = if scores.is_empty() { String::new() } else { format!(" ({})", scores.join(", ")) };
    format!("Round {number}: {outcome}{scores}")
}
