//! Which hooks are on, and why the others are not.

pub mod resolve;
mod targets;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::atomic::Ordering;

use detour::Hook;
use edge::has_option;
use resolve::Resolver;
use targets::{OWN_FILE, Target};

use crate::engine::game_folder;
use crate::exports::MetaHook;
use crate::features::{self, key_values};
use crate::handler::Handler;
use crate::plugin::Plugin;

/// The moments at which hooks go in, in the engine's order. The client library gives only the third and the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    EngineLoaded,
    ClientLoaded,
    ClientStarted,
    UiStarted,
    StudioConnected,
}

impl Stage {
    /// An engine may start its interface before the client, so that stage says nothing of the others.
    fn implies(self, other: Self) -> bool {
        other == self || other < self && self != Self::UiStarted
    }
}

/// Hooks that are of no use without each other. They go in together or not at all.
pub struct Group {
    pub hooks: &'static [(&'static str, &'static Handler)],
    pub stage: Stage,
    /// Whether it is too late for them at any later stage.
    pub cannot_wait: bool,
}

enum State {
    Waiting,
    Off(String),
    On(Hook, String),
}

struct Entry {
    target: Target,
    state: RefCell<State>,
}

#[derive(Default)]
pub struct Hooks {
    pub metahook: Cell<Option<MetaHook>>,
    /// The client library's table, which MetaHook lets plugins change.
    pub client_table: Cell<usize>,
    entries: OnceCell<Vec<Entry>>,
}

/// Valve's anti-cheat may take a detour for a cheat, so there the player must ask for them.
fn prohibition(is_xash: bool) -> Option<&'static str> {
    if has_option("-nomtdetours") {
        Some("the game was started with -nomtdetours")
    } else if is_xash || has_option("-mtdetours") && has_option("-insecure") {
        None
    } else if has_option("-mtdetours") {
        Some("-mtdetours needs -insecure too")
    } else {
        Some("on this engine detours need -mtdetours and -insecure")
    }
}

impl Plugin {
    /// Installs the hooks whose time has come.
    pub fn reach(&self, stage: Stage) {
        let is_xash = self.engine.is_xash();
        let entries = self.hooks.entries.get_or_init(|| self.read_targets(is_xash));
        let resolver = Resolver::new(self);
        for group in features::groups(is_xash).iter().filter(|group| stage.implies(group.stage)) {
            let members =
                group.hooks.iter().filter_map(|&(name, it)| Some((self.hooks.named(name)?, Some(it))));
            let members: Vec<_> = members.collect();
            if group.cannot_wait && group.stage < stage {
                members.iter().for_each(|(entry, _)| entry.give_up("too late; it needs MetaHook".into()));
            }
            install(&resolver, &members);
        }
        // Those that are left have no handler, and only count.
        for entry in entries.iter().filter(|_| stage == Stage::StudioConnected) {
            install(&resolver, &[(entry, None)]);
        }
    }

    fn read_targets(&self, is_xash: bool) -> Vec<Entry> {
        let (own_file, prohibition) =
            (std::fs::read(game_folder().join(OWN_FILE)).ok(), prohibition(is_xash));
        let report = |error| self.engine.warn(format!("{OWN_FILE}: {error}"));
        let entry = |target: Target| {
            let obstacle = match prohibition {
                _ if target.routes.is_empty() => Some("not needed on this engine"),
                _ if !target.is_enabled => Some("its entry has enabled 0"),
                prohibition => prohibition,
            };
            Entry { target, state: obstacle.map_or(State::Waiting, |why| State::Off(why.into())).into() }
        };
        targets::read(is_xash, own_file.as_deref(), report).into_iter().map(entry).collect()
    }

    /// What `mt_hooks` prints.
    pub fn report(&self) -> String {
        let entries = self.hooks.entries();
        let engine = if self.engine.is_xash() { "Xash3D" } else { "GoldSrc" };
        let loader = if self.hooks.metahook.get().is_some() { "MetaHook" } else { "the client library" };
        let (on, version) = (entries.iter().filter(|entry| entry.is_on()).count(), env!("CARGO_PKG_VERSION"));
        let title =
            format!("MT {version} on {engine}, loaded by {loader}: {on} of {} hooks are on", entries.len());
        entries.iter().fold(title, |report, entry| report + "\n" + &entry.line())
    }
}

fn install(resolver: &Resolver, members: &[(&Entry, Option<&Handler>)]) {
    let give_up = |culprit: usize, why: String| {
        members[culprit].0.give_up(why);
        let needed = &members[culprit].0.target.name;
        members.iter().for_each(|(entry, _)| entry.give_up(format!("it needs {needed}")));
    };
    if let Some(settled) =
        members.iter().position(|(entry, _)| !matches!(*entry.state.borrow(), State::Waiting))
    {
        return give_up(settled, String::new());
    }
    let (mut hooks, mut ways) = (Vec::new(), Vec::new());
    for (index, &(entry, handler)) in members.iter().enumerate() {
        let (hook, way) = match resolver.prepare(&entry.target, handler) {
            Ok(prepared) => prepared,
            Err(why) => return give_up(index, why),
        };
        handler.inspect(|handler| handler.original.store(hook.original(), Ordering::Release));
        hooks.push(hook);
        ways.push(way);
    }
    match detour::install_together(hooks) {
        Ok(hooks) => {
            for (((entry, _), hook), way) in members.iter().zip(hooks).zip(ways) {
                entry.state.replace(State::On(hook, way));
            }
        }
        Err((index, why)) => give_up(index, format!("found, but {why}")),
    }
}

impl Entry {
    fn is_on(&self) -> bool {
        matches!(*self.state.borrow(), State::On(..))
    }

    fn give_up(&self, why: String) {
        if let state @ State::Waiting = &mut *self.state.borrow_mut() {
            *state = State::Off(why);
        }
    }

    fn line(&self) -> String {
        let Target { name, instead, .. } = &self.target;
        let instead = instead.as_ref().map(|text| format!(". Instead, {text}")).unwrap_or_default();
        match &*self.state.borrow() {
            State::On(hook, way) => format!("{name}: on ({way}), calls: {}", hook.calls()),
            State::Off(why) => format!("{name}: off ({why}), calls: 0{instead}"),
            State::Waiting => format!("{name}: off (the engine has not come that far), calls: 0{instead}"),
        }
    }
}

impl Hooks {
    fn entries(&self) -> &[Entry] {
        self.entries.get().map_or(&[], Vec::as_slice)
    }

    fn named(&self, name: &str) -> Option<&Entry> {
        self.entries().iter().find(|entry| entry.target.name == name)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.named(name).is_some_and(Entry::is_on)
    }

    pub fn remove_all(&self) {
        for entry in self.entries() {
            if let State::On(hook, _) = entry.state.replace(State::Off("removed".into()))
                && entry.target.name == key_values::FREE_NAME
                && key_values::abandon_blocks()
            {
                hook.leave_empty();
            }
        }
    }
}
