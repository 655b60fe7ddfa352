//! Running the frames, with a progress bar.

use indicatif::{ProgressBar, ProgressStyle};

use super::Options;
use super::scripted::ScriptedBots;
use super::setup::Server;
use super::tally::Tally;
use crate::failure::panic_told_by;

/// A match that nobody can win is given up after this much game time.
const LONGEST_MATCH_SECONDS: f64 = 1800.0;
/// Positions are noted, and the bar moved, once in this many frames.
const FRAMES_PER_LOOK: u64 = 10;
const BAR_STEPS: u64 = 1000;

/// All that was seen of a run.
#[derive(Default)]
pub struct Played {
    pub tally: Tally,
    pub log: String,
    pub panics: Vec<String>,
    pub warnings: Vec<String>,
}

/// Plays until the time is used, the match ends or the server stops; the host remembers why it stopped.
pub fn play(server: &mut Server, options: &Options) -> Played {
    let template = "{bar:40} {percent:>3}%  {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let bar = ProgressBar::new(BAR_STEPS).with_style(style);
    let mut played = Played::default();
    if let Err(error @ host::Error::Refused(_)) = play_frames(server, options, &mut played, &bar) {
        played.warn(error.to_string());
    }
    bar.finish_and_clear();
    played.read_lines(server);
    played.tally.look(&server.host, false);

    let missing = server.host.missing_files();
    if let Some(first) = missing.first() {
        played.warn(format!(
            "played without {} precached files that are missing, such as {first}",
            missing.len()
        ));
    }
    played
}

fn play_frames(
    server: &mut Server,
    options: &Options,
    played: &mut Played,
    bar: &ProgressBar,
) -> Result<(), host::Error> {
    let limit = options.seconds.unwrap_or(LONGEST_MATCH_SECONDS);
    let mut bots = ScriptedBots::new(options.seed);
    let mut maps_seen = 0;
    for frame in 0_u64.. {
        let is_over = played.tally.matches > 0 || server.host.maps_started() > 1;
        if options.seconds.is_none() && is_over {
            break;
        }
        // Less than any frame, and more than the rounding of their sum.
        if server.host.elapsed() >= limit - 0.0005 {
            if options.seconds.is_none() {
                played.warn(format!(
                    "the match had not ended after {} minutes; give --seconds or a limit",
                    limit / 60.0
                ));
            }
            break;
        }
        bots.play(&mut server.host)?;
        server.host.step()?;
        if maps_seen != server.host.maps_started() {
            maps_seen = server.host.maps_started();
            server.apply_settings()?;
            bots.join(&mut server.host, server.scripted_bots)?;
        }
        played.read_lines(server);
        if frame % FRAMES_PER_LOOK == 0 {
            played
                .tally
                .look(&server.host, options.picture.is_some() && server.host.map_name() == server.map);
            show_progress(bar, server, options, &played.tally);
        }
    }
    Ok(())
}

fn show_progress(bar: &ProgressBar, server: &Server, options: &Options, tally: &Tally) {
    if bar.is_hidden() {
        return;
    }
    let elapsed = server.host.elapsed();
    let limit =
        |cvar| server.host.cvar(cvar).and_then(|text| text.parse::<f64>().ok()).filter(|&limit| limit > 0.0);
    let done = options.seconds.map(|seconds| elapsed / seconds).unwrap_or_else(|| {
        let by_time = elapsed / limit("mp_timelimit").map_or(LONGEST_MATCH_SECONDS, |minutes| minutes * 60.0);
        by_time.max(limit("mp_fraglimit").map_or(0.0, |goal| f64::from(tally.best_score()) / goal))
    });
    bar.set_position((done.min(1.0) * BAR_STEPS as f64) as u64);
    let kills: u32 = tally.players.iter().map(|player| player.kills).sum();
    bar.set_message(format!("{} played, {kills} kills", super::report::clock(elapsed)));
}

impl Played {
    fn read_lines(&mut self, server: &mut Server) {
        for line in server.host.take_log() {
            self.tally.read(&line);
            self.log.extend([&line, "\n"]);
        }
        for line in server.host.take_console() {
            if let Some(panic) = panic_told_by(&line) {
                self.panics.push(panic.into());
            } else if let Some(warning) = line.strip_prefix("warning: ").or(line.strip_prefix("error: ")) {
                self.warn(warning.into());
            }
        }
    }

    fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
