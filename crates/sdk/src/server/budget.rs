//! Who has used how much of the engine's tables.

use std::collections::BTreeMap;
use std::fmt;

use engine_abi::{MAX_MODELS, MAX_SOUNDS};

use super::World;
use super::resources::Resources;

const GAME: &str = "the game";
/// A console line is cut at 1,000 bytes.
const USERS_SHOWN: usize = 8;

/// One of the engine's tables. It displays as one line, with the largest users first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// `models`, `sounds` or `edicts`.
    pub name: &'static str,
    /// How many slots can be used.
    pub limit: usize,
    /// Classes and other users, each with its slots. A shared file counts for the first to ask.
    pub users: Vec<(String, usize)>,
}

impl Budget {
    fn new(name: &'static str, limit: usize, users: impl IntoIterator<Item = (String, usize)>) -> Self {
        let mut users: Vec<_> = users.into_iter().filter(|(_, slots)| *slots > 0).collect();
        users.sort_by_key(|(_, slots)| std::cmp::Reverse(*slots));
        Self { name, limit, users }
    }

    /// How many slots are taken.
    pub fn used(&self) -> usize {
        total(&self.users)
    }

    /// Adds whatever the engine has counted beyond the known users.
    fn with_plugins(self, used: usize) -> Self {
        let others = ("plugins".to_owned(), used.saturating_sub(self.used()));
        Self::new(self.name, self.limit, self.users.into_iter().chain([others]))
    }
}

fn total(users: &[(String, usize)]) -> usize {
    users.iter().map(|(_, slots)| slots).sum()
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (shown, rest) = self.users.split_at(self.users.len().min(USERS_SHOWN));
        let mut users: Vec<String> =
            shown.iter().map(|(user, slots)| format!("{user:.40} {slots}")).collect();
        users.extend((!rest.is_empty()).then(|| format!("others {}", total(rest))));
        write!(out, "{}: {} of {} ({})", self.name, self.used(), self.limit, users.join(", "))
    }
}

impl World {
    /// The tables of models, sounds and edicts, as they are now.
    pub fn budgets(&self) -> [Budget; 3] {
        let mut edicts = BTreeMap::from([("player slots".to_owned(), self.max_players())]);
        for edict in self.edicts().filter(|edict| edict.as_player().is_none()) {
            *edicts.entry(edict.classname()).or_default() += 1;
        }
        let resources = &self.level.borrow().resources;
        let brushes = ("the map's brushes".to_owned(), resources.brush_models);
        // Slot 0 of each precache table is never used.
        [
            Budget::new("models", MAX_MODELS - 1, resources.model_users.clone().into_iter().chain([brushes]))
                .with_plugins(resources.models_used.saturating_sub(1)),
            Budget::new("sounds", MAX_SOUNDS - 1, resources.sound_users.clone())
                .with_plugins(resources.sounds_used.saturating_sub(1)),
            Budget::new("edicts", self.engine.global(|globals| globals.maxEntities) as usize, edicts),
        ]
    }

    /// Counts a slot against the entity that is running.
    pub(super) fn charge(&self, users: fn(&mut Resources) -> &mut BTreeMap<String, usize>) {
        let asker = self.dispatcher.running().and_then(|handle| self.get(handle));
        let user = asker.filter(|edict| !edict.is_world()).map_or(GAME.into(), |edict| edict.classname());
        *users(&mut self.level.borrow_mut().resources).entry(user).or_default() += 1;
    }
}
