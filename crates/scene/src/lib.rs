//! Tests that read as scenes: a server, its players' clients and the network between them, with no engine.
//!
//! ```ignore
//! use scene::{Buttons, Scene};
//! use {client_dll as _, server_dll as _};
//!
//! #[test]
//! fn tapping_reload_under_lag_reloads_once() {
//!     let mut scene = Scene::range().latency_ms(250);
//!     let ada = scene.join_with("weapon_ak47");
//!     scene.press(ada, Buttons::ATTACK, 10);
//!     scene.tap(ada, Buttons::RELOAD, 3000);
//!     assert_eq!(scene.client(ada).animations_played("reload"), 1);
//!     assert_eq!(scene.client(ada).mispredictions(), 0);
//! }
//! ```
//!
//! The game is whichever the test program links. Whatever cannot be done panics, and so fails the test.
#![warn(missing_docs)]

mod brush;
mod client;
mod controls;
mod faults;
mod hud;
mod placing;
mod players;
mod setup;
mod world;

use std::cell::OnceCell;

pub use client::Client;
pub use host::{self, Entity, EntityId};
use host::{Error, Host};
pub use hud::BACKDROP;
pub use players::{Ammo, Player, PlayerState};
pub use sdk::client::ui::Key;
pub use sdk::{Angles, Buttons, Vec3};

/// The longest that a scene waits for something that ought to happen.
const PATIENCE_MS: u32 = 30_000;

/// A game on one map. It starts when it is first used, so settings come first.
///
/// Time passes only inside its methods. The test fails on an engine error, on a value that does not fit its
/// field in `delta.lst` and on a panic in the game, unless [`expect_fault`](Self::expect_fault) names it.
pub struct Scene {
    setup: setup::Setup,
    host: OnceCell<Host>,
    /// Everyone who has connected through a client.
    people: Vec<Player>,
    probes: Vec<(Player, sdk::client::ui::Probe)>,
    faults: faults::Faults,
}

impl Scene {
    /// Lets `ms` milliseconds pass, rounded up to whole frames of the server.
    #[track_caller]
    pub fn wait_ms(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(self.frame_ms()) {
            self.act(Host::step);
        }
    }

    /// Lets time pass until `condition` holds, and returns how many milliseconds that took.
    ///
    /// The test fails if it takes more than `limit_ms`.
    #[track_caller]
    pub fn wait_until(&mut self, limit_ms: u32, condition: impl FnMut(&Self) -> bool) -> u32 {
        let Some(waited) = self.wait_at_most(limit_ms, condition) else {
            panic!("the condition was still false after {limit_ms} ms")
        };
        waited
    }

    /// The game's time in seconds, which is 1 when a map starts.
    pub fn time(&self) -> f64 {
        self.host().time()
    }

    /// The engine underneath, for what a scene has no method for.
    #[track_caller]
    pub fn host(&self) -> &Host {
        if self.host.get().is_none() {
            let started = self.setup.start();
            self.faults.check(self.host.get_or_init(|| started), &[]);
        }
        self.host.get().expect("it has been started")
    }

    /// Does something to the engine, and then checks for faults.
    ///
    /// `None` if the server has stopped, of a fault that the test expects.
    #[track_caller]
    pub fn act<R>(&mut self, action: impl FnOnce(&mut Host) -> Result<R, Error>) -> Option<R> {
        self.host();
        let host = self.host.get_mut()?;
        let result = action(host);
        self.faults.check(host, &self.people);
        match result {
            Ok(result) => Some(result),
            Err(Error::Fatal(_)) => None,
            Err(error) => panic!("{error}"),
        }
    }

    fn frame_ms(&self) -> u32 {
        self.setup.config.frame_msec.into()
    }

    #[track_caller]
    fn wait_at_most(&mut self, limit_ms: u32, mut condition: impl FnMut(&Self) -> bool) -> Option<u32> {
        let mut waited = 0;
        while !condition(self) {
            if waited >= limit_ms {
                return None;
            }
            self.act(Host::step);
            waited += self.frame_ms();
        }
        Some(waited)
    }

    /// Waits for something that the scene itself has set going.
    #[track_caller]
    fn wait_for(&mut self, what: &str, mut condition: impl FnMut(&Self) -> bool) {
        let waited =
            self.wait_at_most(PATIENCE_MS, |scene| scene.host().status().is_err() || condition(scene));
        assert!(
            waited.is_some(),
            "waited in vain for {what}; the server's console:\n{}",
            self.console().join("\n")
        );
    }
}
