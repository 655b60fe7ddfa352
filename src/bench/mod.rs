//! `mindteam bench`: the time inside our server library, and inside another game's in the same match.

mod plan;
mod trial;

use std::path::{Path, PathBuf};

use host::{Files, GameTime};
use plan::{ENTITIES, FRAMES_A_SECOND};
use trial::{Cast, Frame, Trial};

use crate::cargo::Cargo;
use crate::failure::Failure;
use crate::install::shipped_folder;
use crate::project::Project;
use crate::target::{Library, Platform};

#[derive(clap::Args)]
pub struct Options {
    /// Another game's server library, built for the same processor as this program
    #[arg(long, value_name = "LIBRARY")]
    peer: Option<PathBuf>,
    /// A folder of that game's own files, such as its delta.lst
    #[arg(long, value_name = "DIR", requires = "peer")]
    peer_game: Option<PathBuf>,
    /// Our server library [default: a release's own, or build it]
    #[arg(long, value_name = "FILE")]
    server_lib: Option<PathBuf>,
    /// The game time of each match
    #[arg(long, value_name = "S", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    seconds: u16,
    /// How often each match is played. Each frame counts at its quickest
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

pub fn run(options: &Options, project: &Project) -> Result<(), Failure> {
    let (ours, files) =
        (options.server_lib.clone().map_or_else(|| our_server(project), Ok)?, project.mounted());
    let crowded = Cast::Scripted { entities: ENTITIES };
    let mut matches = vec![
        (&*ours, files.clone(), crowded),
        (&ours, files.clone(), Cast::Scripted { entities: ENTITIES / 10 }),
        (&ours, files.clone(), Cast::Bots),
    ];
    if let Some(peer) = &options.peer {
        // Half-Life's players have this model, and bullets must meet the same hitboxes in both games.
        let files =
            files.clone().with_file("models/player.mdl", files.read("models/mt/gr.mdl").unwrap_or_default());
        if let Some(folder) = &options.peer_game {
            std::fs::read_dir(folder).map_err(Failure::io("read", folder))?;
        }
        matches.insert(0, (peer, options.peer_game.iter().fold(files, Files::with_folder), crowded));
    }
    let trials = quickest(&matches, options)?;
    if let [peer @ .., crowded, sparse, bots] = &trials[..] {
        compare(crowded, peer.first());
        describe(crowded, sparse, bots);
    }
    Ok(())
}

fn our_server(project: &Project) -> Result<PathBuf, Failure> {
    let platform = match (cfg!(windows), cfg!(target_pointer_width = "32")) {
        (true, _) => Platform::Windows32,
        (false, true) => Platform::Linux32,
        (false, false) => Platform::Linux64,
    };
    if let Some((folder, path)) = shipped_folder().zip(Library::SERVER.paths(platform).next()) {
        return Ok(folder.join(path));
    }
    let (workspace, package) = project.package(Library::SERVER);
    Cargo::at(project.root())?.build_library(&workspace, &package, platform.usual_target())
}

/// The matches take turns, so that a busy spell falls on all. They repeat exactly, so what differs is the machine's doing.
fn quickest(matches: &[(&Path, Files, Cast)], options: &Options) -> Result<Vec<Trial>, Failure> {
    let play = |(library, files, cast): &(&Path, Files, Cast)| {
        trial::play(library, files, *cast, options.seconds.into())
    };
    let mut trials: Vec<Trial> = matches.iter().map(play).collect::<Result<_, _>>()?;
    for _ in 1..options.rounds {
        for (trial, again) in trials.iter_mut().zip(matches) {
            let repeat = play(again)?;
            if (repeat.kills, repeat.bytes_a_client_second) != (trial.kills, trial.bytes_a_client_second) {
                let library = again.0.display();
                return Err(Failure::Fault(format!(
                    "{library} did not play the same match twice; use --rounds 1"
                )));
            }
            for (Frame { time, .. }, other) in trial.frames.iter_mut().zip(repeat.frames) {
                let GameTime { moving, packing, other } = other.time;
                *time = GameTime {
                    moving: moving.min(time.moving),
                    packing: packing.min(time.packing),
                    other: other.min(time.other),
                };
            }
        }
    }
    Ok(trials)
}

fn microseconds(trial: &Trial, part: fn(GameTime) -> std::time::Duration) -> f64 {
    trial.frames.iter().map(|frame| part(frame.time).as_secs_f64()).sum::<f64>() * 1e6
        / trial.frames.len() as f64
}

fn compare(ours: &Trial, peer: Option<&Trial>) {
    let heading = format!("32 scripted players, {ENTITIES} entities");
    println!("{heading:<46}{:>10}{}", "ours", if peer.is_some() { "      peer     ratio" } else { "" });
    let row = |name: &str, figure: fn(&Trial) -> f64| {
        let theirs = peer.map(|peer| format!("{:>10.1}{:>10.2}", figure(peer), figure(ours) / figure(peer)));
        println!("  {name:<44}{:>10.1}{}", figure(ours), theirs.unwrap_or_default());
    };
    row("PM_Move, µs a frame", |it| microseconds(it, |time| time.moving));
    row("AddToFullPack and encoders, µs a frame", |it| microseconds(it, |time| time.packing));
    row("other calls, µs a frame", |it| microseconds(it, |time| time.other));
    row("a whole frame, µs", |it| microseconds(it, GameTime::total));
    row("bytes a second to each client", |it| it.bytes_a_client_second);
    row("players alive, %", |it| it.share_alive * 100.0);
    row("kills", |it| it.kills as f64);
}

fn describe(crowded: &Trial, sparse: &Trial, bots: &Trial) {
    let whole = |trial: &Trial| microseconds(trial, GameTime::total);
    println!("ten times the entities: {:.2} times the time", whole(crowded) / whole(sparse));
    let mut times = Vec::from_iter(bots.frames.iter().map(|frame| frame.time.total()));
    times.sort();
    println!(
        "32 bots: {:.1}% of a core; the slowest frame is {:.1} times the median; {} kills",
        whole(bots) * FRAMES_A_SECOND as f64 / 1e4,
        times[times.len() - 1].div_duration_f64(times[times.len() / 2]),
        bots.kills,
    );
    for (name, trial) in [("scripted players", crowded), ("bots", bots)] {
        let Some(bytes) = trial.heap_bytes else { continue };
        let count = |is_steady: bool| {
            let frames = || trial.frames.iter().filter(move |frame| frame.is_steady == is_steady);
            format!("{} of {}", frames().filter(|frame| frame.allocations > 0).count(), frames().count())
        };
        println!(
            "heap with {name}: {:.1} MB; {} steady frames allocate, and {} with a death, a spawn or a new entity",
            bytes as f64 / 1e6,
            count(true),
            count(false),
        );
    }
}
