//! `GameUI007`. Valve's own is told of the engine's life, since its console needs that. It is asked to show
//! anything else only when this menu cannot run.

use std::ffi::{c_int, c_void};

use super::GoldSrc;
use super::classes::{Factory, GameUi, Object, methods, object};
use crate::Signal;
use crate::edge::{Text, set_instance};

/// The engine redraws the screen when a step of a load is answered with this.
const REDRAW: c_int = 1;

#[rustfmt::skip]
pub static GAME_UI: Object = object![
    destructor, initialize, start, shutdown, activate, activate_demo_player, has_exclusive_input, run_frame,
    connected, disconnected, hide, is_active, loading_started, loading_finished, start_progress,
    continue_progress, stop_progress, set_stage, set_second_progress, set_second_stage,
];

impl GoldSrc {
    fn pass_on<R: Default>(&self, call: impl FnOnce(GameUi) -> R) -> R {
        self.valve.as_ref().map(|valve| call(valve.game_ui)).unwrap_or_default()
    }

    /// Does what is `ours`, unless Valve's menu has taken over.
    fn either<R: Default>(&self, valves: impl FnOnce(GameUi) -> R, ours: impl FnOnce() -> R) -> R {
        if self.started.get().is_none() {
            return self.pass_on(valves);
        }
        let answer = ours();
        self.show_sheet();
        answer
    }

    fn set_active(&self, is_active: bool) {
        self.engine().inspect(|engine| engine.is_active.set(is_active));
        self.send(if is_active { Signal::Open } else { Signal::Close });
    }

    fn set_loading(&self, is_loading: bool) {
        self.engine().inspect(|engine| engine.is_loading.set(is_loading));
    }

    fn begin_loading(&self, name: String) {
        self.set_loading(true);
        self.send(Signal::Loading(name));
    }

    fn set_progress(&self, share: f32) -> c_int {
        self.send(Signal::Progress(share));
        REDRAW
    }

    fn set_stage(&self, stage: Text) -> c_int {
        self.send(Signal::Stage(in_words(&stage.read())));
        REDRAW
    }
}

/// The engine sends tokens of Valve's translations, which a mod does not have: `#GameUI_ServerIsFull`.
fn in_words(text: &str) -> String {
    let Some(token) =
        text.trim_end().strip_prefix("#GameUI_").filter(|it| it.chars().all(char::is_alphanumeric))
    else {
        return text.into();
    };
    let mut words = String::new();
    for letter in token.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

methods! {
    fn initialize(factories: *const Option<Factory>, count: c_int) = |edge| {
        let listed = if factories.is_null() { 0 } else { count.max(0) as usize };
        // SAFETY: the engine passes that many factories.
        edge.factories.replace((0..listed).filter_map(|index| unsafe { *factories.add(index) }).collect());
        edge.pass_on(|valve| valve.initialize(factories, count))
    };
    fn start(engine: *const c_void, version: c_int, system: *const c_void) = |edge| {
        edge.pass_on(|valve| valve.start(engine, version, system));
        // SAFETY: this is the engine's table for a client.
        unsafe { edge.start(engine.cast()) };
    };
    fn shutdown() = |edge| {
        edge.stop();
        edge.pass_on(GameUi::shutdown);
        set_instance(None)
    };
    fn activate() -> c_int = |edge| edge.either(GameUi::activate, || {
        edge.set_active(true);
        1
    });
    fn activate_demo_player() -> c_int = |edge| edge.pass_on(GameUi::activate_demo_player);
    fn has_exclusive_input() -> c_int = |edge| {
        edge.either(GameUi::has_exclusive_input, || edge.menu().is_some_and(|menu| menu.uses_escape()).into())
    };
    fn run_frame() = |edge| {
        edge.pass_on(GameUi::run_frame);
        edge.think()
    };
    fn connected(game: Text, address: c_int, port: c_int) = |edge| {
        edge.pass_on(|valve| valve.connected(game, address, port))
    };
    fn disconnected() = |edge| {
        edge.set_loading(false);
        edge.pass_on(GameUi::disconnected)
    };
    fn hide() = |edge| edge.either(GameUi::hide, || edge.set_active(false));
    fn is_active() -> c_int = |edge| {
        edge.either(GameUi::is_active, || edge.engine().is_some_and(|it| it.is_active.get()).into()).into()
    };
    fn loading_started(kind: Text, name: Text) = |edge| {
        edge.either(|valve| valve.loading_started(kind, name), || edge.begin_loading(name.read()))
    };
    fn loading_finished(kind: Text, name: Text) = |edge| {
        edge.either(|valve| valve.loading_finished(kind, name), || edge.set_loading(false))
    };
    fn start_progress(kind: Text, steps: c_int) = |edge| edge.either(|valve| valve.start_progress(kind, steps), || {
        edge.steps.set(steps);
        edge.begin_loading(String::new())
    });
    fn continue_progress(step: c_int, share: f32) -> c_int = |edge| edge.either(
        |valve| valve.continue_progress(step, share),
        || edge.set_progress((step as f32 + share) / edge.steps.get().max(1) as f32),
    );
    fn stop_progress(has_failed: bool, reason: Text, detail: Text) = |edge| edge.either(
        |valve| valve.stop_progress(has_failed, reason, detail),
        || {
            edge.set_loading(false);
            if has_failed && !reason.read().is_empty() {
                edge.send(Signal::Message([reason, detail].map(|it| in_words(&it.read())).join("\n")));
            }
        },
    );
    fn set_stage(stage: Text) -> c_int = |edge| edge.either(|valve| valve.set_stage(stage), || edge.set_stage(stage));
    fn set_second_progress(share: f32) = |edge| {
        edge.either(|valve| valve.set_second_progress(share), || _ = edge.set_progress(share))
    };
    fn set_second_stage(stage: Text) = |edge| {
        edge.either(|valve| valve.set_second_stage(stage), || _ = edge.set_stage(stage))
    };
}
