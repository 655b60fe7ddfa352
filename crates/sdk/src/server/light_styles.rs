//! How the map's lights flicker. The engine sends every change to every client reliably, so they are paced.

use std::collections::{BTreeMap, VecDeque};

use engine_abi::MAX_LIGHTSTYLES;

use super::World;
use super::allowance::{Allowance, Rate};

const LONGEST_PATTERN: usize = 63;
/// The message's number, the style's, and the end of the text.
const OVERHEAD: usize = 3;
const RATE: Rate = Rate { burst: 600.0, each_second: 800.0 };

#[derive(Default)]
pub(super) struct LightStyles {
    /// What the engine has.
    told: BTreeMap<u8, String>,
    /// The latest pattern of each style that differs from that, the longest waiting first.
    waiting: VecDeque<(u8, String)>,
    allowance: Allowance,
}

impl LightStyles {
    fn want(&mut self, style: u8, pattern: &str) {
        if self.told.get(&style).is_some_and(|told| told == pattern) {
            self.waiting.retain(|(other, _)| *other != style);
        } else if let Some((_, waiting)) = self.waiting.iter_mut().find(|(other, _)| *other == style) {
            pattern.clone_into(waiting);
        } else {
            self.waiting.push_back((style, pattern.to_owned()));
        }
    }

    /// With no time given, nobody is listening and there is no limit.
    fn next_to_tell(&mut self, now: Option<f32>) -> Option<(u8, String)> {
        let (style, pattern) = self.waiting.pop_front_if(|(_, pattern)| {
            now.is_none_or(|now| self.allowance.spend(OVERHEAD + pattern.len(), RATE, now))
        })?;
        self.told.insert(style, pattern.clone());
        Some((style, pattern))
    }
}

impl World {
    /// Sets how the lights of a style, 0 to 63, flicker: ten letters a second, from `a` (dark) to `z`.
    ///
    /// Past 800 bytes of changes a second, each style waits its turn and skips to its latest pattern.
    pub fn set_light_style(&self, style: u8, pattern: &str) {
        if !self.has_map() {
            log::warn!("light style {style} cannot be set: no map is running");
        } else if usize::from(style) < MAX_LIGHTSTYLES {
            self.level.borrow_mut().light_styles.want(style, crate::text::clip(pattern, LONGEST_PATTERN));
            self.tell_light_styles();
        } else {
            log::warn!("light style {style} is past the engine's {MAX_LIGHTSTYLES}");
        }
    }

    pub(super) fn tell_light_styles(&self) {
        let now = self.is_active().then(|| self.real_time());
        let next = || self.level.borrow_mut().light_styles.next_to_tell(now);
        while let Some((style, pattern)) = next() {
            self.engine.light_style(style.into(), self.intern(&pattern));
        }
    }
}
