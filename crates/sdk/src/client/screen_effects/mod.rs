//! The chain of screen effects, which runs over the view and beneath the HUD. `docs/shaders.md` is the manual.

mod gl;
mod library;
mod settings;

use std::cell::{Cell, RefCell};

use formats::shader::{Chain, Link, Value};
use gl::Pass;
use library::Library;
pub use settings::ScreenEffect;

use super::Client;
use crate::screen_effects::MapEffects;
use crate::text::ShortText;

/// What a line of a config can hold.
const LONGEST_CHAIN: usize = 480;

crate::cvars! {
    /// Your screen effects, in order: names of files in `shaders`, each followed by any `property=value`. Try "antialias".
    client static OWN_CHAIN: ShortText<LONGEST_CHAIN> = ("cl_effects", "");
}

#[derive(Default)]
pub(super) struct ScreenEffects {
    maps: RefCell<String>,
    /// What `cl_effects` has been told to be. The engine sets it only in its next frame.
    asked: RefCell<Option<Chain>>,
    /// Those that the game has ever shown, each with its amount in this frame.
    games: RefCell<Vec<(String, f32)>>,
    is_settled: Cell<bool>,
    wants_reload: Cell<bool>,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    library: Library,
    /// The value of `cl_effects` that the steps were made from.
    own: ShortText<LONGEST_CHAIN>,
    steps: Vec<Step>,
}

struct Step {
    name: String,
    /// Of each property, with its texture if it is a picture.
    values: Vec<(Value, u32)>,
}

impl ScreenEffects {
    pub fn set_maps(&self, MapEffects(chain): MapEffects) {
        self.maps.replace(chain);
        self.is_settled.take();
    }

    pub fn video_restarted(&self) {
        self.is_settled.take();
    }

    fn amount(&self, name: &str) -> f32 {
        self.games.borrow().iter().find(|(known, _)| known == name).map_or(1.0, |&(_, amount)| amount)
    }
}

impl Client {
    /// Runs the effect of `shaders/NAME.glsl` in this frame, with a `u_Amount` from 0 to 1. Call it from a `think`.
    ///
    /// From the first call on, the effect runs only in frames in which some call gives it more than 0.
    pub fn show_effect(&self, name: &str, amount: f32) {
        let (effects, amount) = (&self.screen_effects, if amount > 0.0 { amount.min(1.0) } else { 0.0 });
        let mut games = effects.games.borrow_mut();
        match games.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, known)) => *known = known.max(amount),
            None => {
                games.push((name.to_ascii_lowercase(), amount));
                effects.is_settled.take();
            }
        }
    }

    pub(super) fn reload_screen_effects(&self) {
        self.screen_effects.wants_reload.set(true);
        self.screen_effects.is_settled.take();
    }

    pub(super) fn run_screen_effects(&self) {
        let effects = &self.screen_effects;
        effects.asked.take();
        self.with_chain(|State { library, steps, .. }| {
            let passes = steps.iter().filter_map(|step| {
                let (loaded, amount) = (library.shaders.get(&step.name)?, effects.amount(&step.name));
                let (program, reads_source) =
                    (loaded.program.as_ref()?, loaded.shader.as_ref()?.reads_source);
                (amount > 0.0).then_some(Pass { program, reads_source, amount, values: &step.values })
            });
            if let Some(renderer) = library.renderer.as_mut().filter(|_| passes.clone().next().is_some()) {
                renderer.run(self.time(), passes);
            }
        });
        effects.games.borrow_mut().iter_mut().for_each(|(_, amount)| *amount = 0.0);
    }

    /// Lends the chain, once it is up to date. It is out of its cell meanwhile, in case the engine calls back.
    fn with_chain<R>(&self, action: impl FnOnce(&mut State) -> R) -> R {
        let (effects, own) = (&self.screen_effects, OWN_CHAIN.get(self));
        let mut state = effects.state.take();
        if !effects.is_settled.replace(true) || state.own != own {
            state.library.check_context();
            if effects.wants_reload.take() {
                state.library.outdate();
            }
            state.own = own;
            state.steps = self
                .whole_chain(&own.0)
                .0
                .into_iter()
                .map(|link| self.step(&mut state.library, link))
                .collect();
        }
        let result = action(&mut state);
        effects.state.replace(state);
        result
    }

    /// The player's settings come after the map's, and so count.
    fn whole_chain(&self, own: &str) -> Chain {
        let own = Chain::parse(own)
            .map_err(|cause| log::warn!("cl_effects is not used: {cause}"))
            .unwrap_or_default();
        let mut chain = Chain::parse(&format!("{} {own}", self.maps_screen_effects())).unwrap_or(own);
        for (name, _) in self.screen_effects.games.borrow().iter() {
            _ = chain.add(name).map_err(|cause| log::warn!("{cause}"));
        }
        chain
    }

    fn step(&self, library: &mut Library, Link { name, settings }: Link) -> Step {
        let shader = library.shader(self, &name).shader.as_ref();
        let Some(mut properties) = shader.map(|shader| shader.properties.clone()) else {
            return Step { name, values: Vec::new() };
        };
        for (wanted, text) in settings {
            let property = properties.iter_mut().find(|property| property.name.eq_ignore_ascii_case(&wanted));
            let outcome = property
                .ok_or("there is no such property".to_owned())
                .and_then(|property| property.value.like(&text).map(|value| property.value = value));
            _ = outcome.map_err(|cause| log::warn!("the effect {name} goes without {wanted}: {cause}"));
        }
        let with_texture = |value: Value| {
            let texture = if let Value::Picture(path) = &value { library.texture(self, path) } else { 0 };
            (value, texture)
        };
        Step {
            values: properties.into_iter().map(|property| property.value).map(with_texture).collect(),
            name,
        }
    }
}
