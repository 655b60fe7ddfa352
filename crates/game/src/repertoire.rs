//! A model's sequences by name, remembered: a search of all its names is too slow for each of a player's commands.

use arrayvec::{ArrayString, ArrayVec};
use sdk::{Model, Sequence};

use crate::pose::upper_body;

/// A gait or a flinch; or with whether they crouch, a verb of the upper body.
type Wanted = (&'static str, Option<bool>);

#[derive(Default)]
pub(crate) struct Repertoire {
    model: ArrayString<64>,
    weapon: ArrayString<32>,
    found: ArrayVec<(Wanted, Option<Sequence>), 16>,
}

/// A repertoire that is known to be for this model and this way to hold a weapon.
pub(crate) struct Finder<'a> {
    model: &'a Model,
    weapon: &'a str,
    found: &'a mut ArrayVec<(Wanted, Option<Sequence>), 16>,
}

impl Repertoire {
    pub fn of<'a>(&'a mut self, model: &'a Model, weapon: &'a str) -> Finder<'a> {
        if *self.model != *model.path() || *self.weapon != *weapon {
            // A name that is too long to keep never matches, which costs only time.
            self.model = ArrayString::from(model.path()).unwrap_or_default();
            self.weapon = ArrayString::from(weapon).unwrap_or_default();
            self.found.clear();
        }
        Finder { model, weapon, found: &mut self.found }
    }
}

impl Finder<'_> {
    pub fn named(&mut self, name: &'static str) -> Option<Sequence> {
        self.find((name, None))
    }

    pub fn upper_body(&mut self, crouching: bool, verb: &'static str) -> Option<Sequence> {
        self.find((verb, Some(crouching)))
    }

    fn find(&mut self, wanted @ (name, crouching): Wanted) -> Option<Sequence> {
        if let Some(&(_, known)) = self.found.iter().find(|(known, _)| *known == wanted) {
            return known;
        }
        let sequence = match crouching {
            Some(crouching) => upper_body(self.model, crouching, name, self.weapon),
            None => self.model.sequence(name),
        };
        if self.found.is_full() {
            self.found.clear();
        }
        self.found.push((wanted, sequence));
        sequence
    }
}
