//! One library playing one match, frame by frame.

use std::path::Path;

use engine_abi::{DEAD_NO, MAX_CLIENTS, usercmd_t};
use glam::Vec3;
use host::{Config, Entity, Error, Files, GameTime, HeapUse, Host, Listener, LoadedLibrary};

use super::plan::{
    FRAMES_A_DECISION, FRAMES_A_SECOND, MAP, SETTINGS, UPDATES_A_SECOND, moment_shown, next_command, sprites,
};
use crate::failure::{Failure, panic_told_by};

/// For signing on, and for buffers to reach their size.
const WARMING_FRAMES: usize = 10 * FRAMES_A_SECOND;

#[derive(Clone, Copy)]
pub enum Cast {
    /// People on connections, with this many other entities.
    Scripted { entities: usize },
    /// The game's own bots.
    Bots,
}

#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub time: GameTime,
    pub allocations: u64,
    /// Nobody died or came to life in it, and no entity was created.
    pub is_steady: bool,
}

#[derive(Default)]
pub struct Trial {
    pub frames: Vec<Frame>,
    /// The most that the library held, where that can be counted.
    pub heap_bytes: Option<isize>,
    pub bytes_a_client_second: f64,
    /// Evidence that the players played.
    pub kills: usize,
    pub share_alive: f64,
}

/// Room for a player, on a grid over the ground.
fn free_places(host: &mut Host) -> Result<Vec<Vec3>, Error> {
    let mut places = Vec::new();
    for cell in 0..256 {
        let place =
            Vec3::new((cell % 16) as f32 - 8.0, (cell / 16) as f32 - 8.0, 0.0) * 128.0 + Vec3::Z * 40.0;
        let corners = (0..8).map(|bits: u8| {
            Vec3::select([1, 2, 4].map(|bit| bits & bit == 0).into(), Vec3::ONE, Vec3::NEG_ONE)
                * Vec3::new(24.0, 24.0, 38.0)
        });
        let hits = corners
            .map(|corner| host.trace_line(place, place + corner, None))
            .collect::<Result<Vec<_>, _>>()?;
        if hits.iter().all(Option::is_none) && host.trace_line(place, place.with_z(-8.0), None)?.is_some() {
            places.push(place);
        }
    }
    fastrand::Rng::with_seed(1).shuffle(&mut places);
    Ok(places)
}

struct Person {
    listener: Listener,
    command: usercmd_t,
    was_alive: bool,
}

impl Person {
    /// Half-Life kills whoever is near a spawn point that it needs, so newcomers are moved away at once.
    fn place_if_new(&mut self, host: &mut Host, place: Vec3) -> Result<(), Error> {
        let body =
            host.client(self.listener.id).and_then(|client| host.entity(client.entity)).ok_or(Error::Gone)?;
        let is_new = !std::mem::replace(&mut self.was_alive, is_alive(&body)) && self.was_alive;
        if is_new { host.set_origin(body.id, place) } else { Ok(()) }
    }
}

fn is_alive(body: &Entity) -> bool {
    body.vars.deadflag == DEAD_NO && body.vars.iuser1 == 0
}

/// A bit for each player.
fn living(host: &Host) -> u32 {
    let bodies = host.clients().into_iter().filter_map(|client| host.entity(client.entity));
    bodies.fold(0, |bits, body| bits << 1 | u32::from(is_alive(&body)))
}

pub fn play(library: &Path, files: &Files, cast: Cast, seconds: usize) -> Result<Trial, Failure> {
    let mut library = LoadedLibrary::open(library)?;
    let (is_metered, heap_before) = (library.meter_heap(), HeapUse::now().bytes);
    let (entities, people, settings) = match cast {
        Cast::Scripted { entities } => (entities, MAX_CLIENTS, ""),
        Cast::Bots => (0, 0, "mp_gamemode tdm; bot_quota 32"),
    };
    let config = Config {
        max_clients: MAX_CLIENTS,
        max_edicts: 1365,
        extra_entities: sprites(entities),
        ..Config::new(files.clone())
    };
    let mut host = Host::new(Box::new(library), config)?;
    host.allow_missing_art();
    host.command(&format!("{}; {settings}", SETTINGS.join("; ")))?;
    host.load_map(MAP)?;
    let places = free_places(&mut host)?;
    if places.len() < people {
        return Err(Failure::Fault(format!("{MAP} has room for only {} players", places.len())));
    }
    let connect = |number| {
        let listener = host.connect_listener(&format!("Player {number}"), UPDATES_A_SECOND)?;
        Ok(Person { listener, command: usercmd_t::default(), was_alive: false })
    };
    let mut players: Vec<Person> = (1..=people).map(connect).collect::<Result<_, Error>>()?;

    let (mut trial, mut random, mut sent_before) = (Trial::default(), fastrand::Rng::with_seed(1), 0);
    let sent = |players: &[Person]| players.iter().map(|it| it.listener.received().bytes).sum::<u64>();
    let (measured, mut last) = (seconds * FRAMES_A_SECOND, (0, 0));
    for frame in 0..WARMING_FRAMES + measured {
        if frame == WARMING_FRAMES {
            (trial, sent_before) = (Trial::default(), sent(&players));
            host.take_log();
            host.start_stopwatch();
        }
        let allocations = HeapUse::now().allocations;
        for (person, &place) in players.iter_mut().zip(&places) {
            person.listener.acknowledge();
            if frame == FRAMES_A_SECOND {
                host.client_command(person.listener.id, "join")?;
            }
            if frame % FRAMES_A_DECISION == 0 {
                person.command = next_command(&mut random, person.command);
            }
            if frame >= FRAMES_A_SECOND {
                let command = usercmd_t { impact_index: moment_shown(host.time() as f32), ..person.command };
                host.run_command(person.listener.id, command, random.u32(..))?;
                person.place_if_new(&mut host, place)?;
            }
        }
        host.step()?;
        let heap = HeapUse::now();
        let now = (living(&host), host.entities_created());
        let is_steady = std::mem::replace(&mut last, now) == now;
        trial.frames.push(Frame {
            time: host.take_game_time(),
            allocations: heap.allocations - allocations,
            is_steady,
        });
        trial.heap_bytes = trial.heap_bytes.max(is_metered.then_some(heap.bytes - heap_before));
        trial.share_alive += f64::from(now.0.count_ones()) / (MAX_CLIENTS * measured) as f64;
    }
    // An entity that has been disabled costs no time.
    if let Some(panic) = host.take_console().iter().find_map(|line| panic_told_by(line)) {
        return Err(Failure::Fault(format!("the match cannot be measured: {panic}")));
    }
    trial.kills = host.log().iter().filter(|line| line.contains("\" killed \"")).count();
    trial.bytes_a_client_second = (sent(&players) - sent_before) as f64 / (MAX_CLIENTS * seconds) as f64;
    Ok(trial)
}
