//! What lasts for one map, and the steps from one map to the next.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use super::allowance::Allowance;
use super::armoury::Armoury;
use super::decals::Decals;
use super::delays::Delays;
use super::effects::EffectBudget;
use super::engine::{Pooled, RawEdict};
use super::light_styles::LightStyles;
use super::loops::Loops;
use super::overlay::Ledger;
use super::reset::Placed;
use super::resources::Resources;
use super::{Handle, World};
use crate::boundary;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Phase {
    #[default]
    Absent,
    Loading,
    /// The map's entities have all spawned, and precaching is still allowed.
    Activating,
    Active,
}

#[derive(Default)]
pub(super) struct Level {
    /// The entities that have had a behaviour, and how many have been attached in all.
    pub behaving: BTreeSet<Handle>,
    pub behaviours_attached: u64,
    pub walkers: BTreeSet<Handle>,
    pub ledger: Ledger,
    /// The entity that is about to spawn as one of the map's, with its number in the ledger.
    pub being_placed: Option<(RawEdict, usize)>,
    pub phase: Phase,
    /// The engine never frees a string before the map ends, so each is allocated once.
    strings: BTreeMap<Box<str>, Pooled>,
    pub resources: Resources,
    pub downloads: super::downloads::Downloads,
    pub proxies: super::proxies::Proxies,
    pub armoury: Armoury,
    pub screen_effects: Rc<str>,
    pub emitters: super::particles::Numbered,
    pub message_ids: BTreeMap<&'static str, i32>,
    pub sending_message: bool,
    pub effect_budget: EffectBudget,
    pub sound_allowance: Allowance,
    pub light_styles: LightStyles,
    pub loops: Loops,
    pub decals: Decals,
    /// When edicts that are still resting were freed.
    pub freed_at: VecDeque<f32>,
    /// Each one, and when it was made.
    pub singletons: BTreeMap<TypeId, (Option<Handle>, f32)>,
    pub loaded: Vec<super::reload::Loaded>,
    kept: BTreeMap<TypeId, Rc<dyn Any>>,
    /// The real classname of the entity that is about to be built as `custom`.
    pub disguised_class: Option<Pooled>,
    pub unknown_classes: BTreeMap<String, u32>,
    pub delays: Delays,
    /// The edict that the engine is filling from the map's text.
    pub being_read: Option<RawEdict>,
    /// By edict number.
    pub placed: BTreeMap<u16, Placed>,
    /// Those of `placed` that were removed in this frame.
    pub to_blank: Vec<u16>,
    pub is_rebuilding: bool,
    pub in_frame: bool,
    warnings: std::collections::BTreeSet<String>,
    /// Those of the map that the engine has yet to read, each of which will need an edict.
    pub entities_to_come: usize,
    /// The map that has been asked for, and when.
    pub changing: Option<(String, f32)>,
}

impl World {
    /// Warns in the console, unless this very warning has been given on this map.
    pub fn warn_once(&self, warning: &str) {
        let is_new = self.level.borrow_mut().warnings.insert(warning.to_owned());
        if is_new {
            log::warn!("{warning}");
        }
    }

    /// This map's one `T`, which `make` gives when it is first asked for. It suits what is needed while
    /// the map loads, when there can be no [`singleton`](Self::singleton) yet. A table is better [`reloadable`](Self::reloadable).
    pub fn once_a_map<T: Any>(&self, make: impl FnOnce(&Self) -> T) -> Rc<T> {
        let kept = self.level.borrow().kept.get(&TypeId::of::<T>()).cloned();
        kept.and_then(|kept| kept.downcast().ok()).unwrap_or_else(|| {
            let made = Rc::new(make(self));
            self.level.borrow_mut().kept.insert(TypeId::of::<T>(), made.clone());
            made
        })
    }

    /// The `team` of the players that a map means by a number. See [`Game::team_from_map`](super::Game::team_from_map).
    pub fn team_from_map(&self, number: i32) -> i32 {
        self.call_game("team_from_map", |game| game.team_from_map(number)).unwrap_or(number)
    }

    /// Asks the game to end the match, as a map may.
    pub fn end_match(&self) {
        self.call_game("end_match", |game| game.end_match(self));
    }

    /// Without one, engines crash on any question about the world.
    pub(super) fn has_map(&self) -> bool {
        self.level.borrow().phase != Phase::Absent
    }

    /// Whether a map is being played. Xash3D's client has a server library, and its commands, even with none.
    pub fn is_active(&self) -> bool {
        self.level.borrow().phase == Phase::Active
    }

    pub(super) fn has_all_entities(&self) -> bool {
        let level = self.level.borrow();
        level.phase >= Phase::Activating && !level.is_rebuilding
    }

    pub(super) fn intern(&self, text: &str) -> Pooled {
        let known = self.level.borrow().strings.get(text).copied();
        known.unwrap_or_else(|| {
            let pooled = self.engine.pool(text);
            self.level.borrow_mut().strings.insert(text.into(), pooled);
            pooled
        })
    }

    /// The world's first key is the first that a game hears of a new map.
    pub(super) fn begin_level(&self) {
        // A map that failed to load was never deactivated.
        self.forget_level();
        self.level.borrow_mut().phase = Phase::Loading;
        self.boundary.forget_faults();
        self.measure_map();
        self.read_overlay();
        self.register_messages();
        self.load_weapons();
    }

    /// Claims the game's own models and sounds before the map's entities can use up the budget.
    pub(super) fn precache_level(&self) {
        self.reset_hitboxes();
        for sound in pmove::SOUNDS {
            self.precache_sound(sound);
        }
        self.call_game("precache", |game| game.precache(self));
        for class in self.classes.values() {
            boundary::guard(
                self,
                || format!("{}'s precache", class.name),
                || (class.blueprint.precache)(self),
            );
        }
        // Last, since an operator's table can ask for any number, and a player needs a model to be sent at all.
        self.precache_weapons();
        self.load_emitters();
    }

    /// Xash3D names a nameless server after its game. GoldSrc calls it Half-Life, whatever the game.
    fn name_server(&self) {
        if self.cvar_text("hostname").as_deref() == Some("Half-Life") {
            self.engine.set_cvar("hostname", self.game.name());
        }
    }

    pub(super) fn activate(&self) {
        self.level.borrow_mut().entities_to_come = 0;
        self.finish_overlay();
        self.deliver_deferred();
        self.level.borrow_mut().phase = Phase::Activating;
        self.report_unknown_classes();
        self.name_server();
        self.start_entities();
        self.call_game("activate", |game| game.activate(self));
        self.deliver_deferred();
        self.settle_decals();
        self.offer_downloads();
        self.level.borrow_mut().phase = Phase::Active;
    }

    pub(super) fn frame(&self) {
        if self.is_active() {
            self.hindsight.start_frame(self.real_time() + self.frame_time());
            self.notice_silent_departure();
            self.watch_files();
            self.attend_proxies();
            self.blank_removed();
            self.dispatcher.recover(self.frame_time());
            self.tell_light_styles();
            if self.is_paused() {
                return self.hold_entities();
            }
            self.run_delays();
            self.deliver_deferred();
            self.level.borrow_mut().in_frame = true;
            self.call_game("frame", |game| game.frame(self));
            self.level.borrow_mut().in_frame = false;
            self.deliver_deferred();
            self.update_behaviours();
            self.carry_followers();
        }
    }

    /// Engines call this more than once for a map.
    pub(super) fn deactivate(&self) {
        if self.is_active() {
            self.earlier_seconds.set(self.uptime());
            self.explain_coming_failure();
            self.call_game("deactivate", |game| game.deactivate(self));
            self.players().for_each(|player| player.release_viewpoint(camera::Release::MapChange));
            self.deliver_deferred();
        }
        self.forget_level();
    }

    /// Touches no edict: their memory may have gone already.
    fn forget_level(&self) {
        let count = self.slots.borrow().len();
        for edict in (0..count).filter_map(|index| self.at_index(index)) {
            let slot = self.slots.borrow_mut().vacate(edict.handle);
            edict.drop_guarded(slot);
        }
        self.drop_delays();
        self.level.take();
        self.pause.take();
    }

    /// Runs one of the game's callbacks. It is not disabled by a panic: no server could go on without.
    pub(super) fn call_game<R>(&self, callback: &str, call: impl FnOnce(&dyn super::Game) -> R) -> Option<R> {
        boundary::guard(self, || format!("the game's {callback}"), || call(self.game))
    }
}
