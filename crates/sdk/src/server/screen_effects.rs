//! The screen effects that a map asks its clients for.

use std::rc::Rc;

use formats::shader::Chain;

use super::{Player, World};
use crate::message::MAX_SIZE;
use crate::screen_effects::MapEffects;

pub(super) type EffectsTold = Option<Rc<str>>;

impl World {
    /// Has every client run a chain of screen effects, such as `"fog density=0.3 antialias"`, until the map ends.
    ///
    /// The error is the cause.
    pub fn set_screen_effects(&self, chain: &str) -> Result<(), String> {
        let chain = Chain::parse(chain)?.to_string();
        if chain.len() >= MAX_SIZE {
            return Err(format!("a chain of effects has at most {} bytes", MAX_SIZE - 1));
        }
        self.level.borrow_mut().screen_effects = chain.into();
        Ok(())
    }
}

impl Player<'_> {
    pub(super) fn feed_screen_effects(self) {
        let chain = self.world.level.borrow().screen_effects.clone();
        if self.feed(|feed| feed.effects.as_ref() != Some(&chain)) && self.afford(chain.len() + 1) {
            self.send(&MapEffects(chain.to_string()));
            self.feed(|feed| feed.effects = Some(chain));
        }
    }
}
