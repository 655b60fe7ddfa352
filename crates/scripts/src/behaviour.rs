//! The behaviour that runs an entity's scripts.

use std::rc::Rc;

use rhai::{Dynamic, Map};
use sdk::{Behaviour, Damage, Edict, Keys, Use, log};

use crate::entity::Entity;
use crate::script::{self, Hook, Script};

/// Runs scripts for the entity.
#[derive(Keys)]
struct Scripted {
    /// The scripts that it runs: names of files in `scripts`, with spaces between.
    #[key(name = "script")]
    names: String,
    /// Any text, which its scripts find in `this.data`.
    #[key(name = "script_data")]
    data: String,
    running: Vec<Running>,
}

sdk::link_behaviour!(Scripted);

/// One script, on one entity.
struct Running {
    path: String,
    /// None until it has started.
    version: Option<Rc<Script>>,
    /// What the script keeps between calls, and through a reload.
    this: Dynamic,
    is_stopped: bool,
    /// The time before which it gets no `update`.
    rests_until: f32,
}

impl Running {
    fn call(&mut self, me: Edict, hook: Hook, arguments: impl FnOnce() -> Vec<Dynamic>) {
        let Some(script) = self.version.as_ref().filter(|script| !self.is_stopped && script.has(hook)) else {
            return;
        };
        let arguments = [Dynamic::from(Entity(me.handle()))].into_iter().chain(arguments()).collect();
        match script.call(me.world(), hook, &mut self.this, arguments) {
            Ok(rest) => self.rests_until = if rest > 0.0 { me.world().time() + rest } else { 0.0 },
            Err((line, cause)) => {
                self.is_stopped = true;
                log::error!("{}:{line}: {cause}; the script is stopped for {me}", self.path);
            }
        }
    }

    /// Starts the script, and again whenever a reload has changed it or found it stopped.
    fn follow(&mut self, me: Edict) {
        let newest = me.world().reloadable::<Script>(&self.path);
        if self.version.as_ref().is_some_and(|known| Rc::ptr_eq(known, &newest)) {
            return;
        }
        if !newest.is_sound() && self.version.is_none() {
            log::warn!("{me} goes without {}", self.path);
        }
        let is_new = self.version.as_ref().is_none_or(|known| known.text != newest.text);
        (self.version, self.rests_until) = (Some(newest), 0.0);
        if std::mem::take(&mut self.is_stopped) || is_new {
            self.call(me, Hook::START, Vec::new);
        }
    }
}

impl Scripted {
    fn call(&mut self, me: Edict, hook: Hook, arguments: impl Fn() -> Vec<Dynamic>) {
        self.running.iter_mut().for_each(|running| running.call(me, hook, &arguments));
    }
}

impl Behaviour for Scripted {
    fn start(&mut self, me: Edict) {
        let this = Dynamic::from(Map::from([("data".into(), self.data.as_str().into())]));
        for name in self.names.split([' ', ',']).filter(|name| !name.is_empty()) {
            let mut running = Running {
                path: script::path_of(name),
                version: None,
                this: this.clone(),
                is_stopped: false,
                rests_until: 0.0,
            };
            running.follow(me);
            self.running.push(running);
        }
    }

    fn update(&mut self, me: Edict, seconds: f32) {
        self.running.iter_mut().for_each(|running| running.follow(me));
        let awake = self.running.iter_mut().filter(|running| running.rests_until <= me.world().time());
        awake.for_each(|running| running.call(me, Hook::UPDATE, || vec![f64::from(seconds).into()]));
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        self.call(me, Hook::TOUCHED, || vec![Entity::or_none(Some(other.handle()))]);
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        self.call(me, Hook::DAMAGED, || {
            vec![f64::from(damage.amount).into(), Entity::or_none(damage.attacker)]
        });
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.call(me, Hook::USED, || vec![Entity::or_none(usage.activator)]);
    }
}
