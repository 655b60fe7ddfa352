//! Behaviours that a mapper or the editor attaches, by giving an entity a key.

use super::{Behaviour, Edict};
use crate::Keys;
use crate::class::Class;
use crate::keys::{Key, KeyKind, MapKeys};

/// Attaches a [`Behaviour`](crate::Behaviour) to each entity that has the first of its [`Keys`](crate::Keys).
///
/// The editor then offers those keys for every class that has no use of its own for them.
///
/// ```
/// /// Heals the entity.
/// #[derive(sdk::Keys)]
/// struct Mending {
///     /// Points of health a second.
///     #[key(name = "mends")]
///     rate: f32,
/// }
///
/// sdk::link_behaviour!(Mending);
///
/// impl sdk::Behaviour for Mending {
///     fn update(&mut self, me: sdk::Edict, seconds: f32) {
///         me.set_health((me.health() + self.rate * seconds).min(me.max_health()));
///     }
/// }
/// ```
#[macro_export]
macro_rules! link_behaviour {
    ($behaviour:ty) => {
        $crate::__private::submit!($crate::__private::LinkedBehaviour::of::<$behaviour>());
    };
}

#[doc(hidden)]
pub struct LinkedBehaviour {
    keys: fn() -> Vec<Key>,
    attach: fn(Edict, &MapKeys),
}

inventory::collect!(LinkedBehaviour);

impl LinkedBehaviour {
    pub const fn of<B: Behaviour + Keys>() -> Self {
        Self { keys: B::declared, attach: |edict, keys| edict.attach(B::from_keys(keys)) }
    }
}

/// Each with the key that attaches it, in order of that.
pub(super) type Keyed = Vec<(&'static str, &'static LinkedBehaviour)>;

pub(super) fn linked() -> Keyed {
    let keyed = |linked: &'static LinkedBehaviour| Some(((linked.keys)().first()?.name, linked));
    let mut all: Keyed = inventory::iter::<LinkedBehaviour>().filter_map(keyed).collect();
    all.sort_by_key(|&(key, _)| key);
    all
}

/// The keys of the behaviours that a class with these keys of its own can have.
pub(crate) fn declared(own: &[Key]) -> Vec<Key> {
    linked()
        .into_iter()
        .filter(|(key, _)| is_free(key, own))
        .flat_map(|(_, linked)| (linked.keys)())
        .collect()
}

fn is_free(name: &str, own: &[Key]) -> bool {
    !own.iter().any(|key| key.kind == KeyKind::TargetKeys || key.name.eq_ignore_ascii_case(name))
}

impl Edict<'_> {
    pub(super) fn attach_by_keys(self, class: &Class, keys: &MapKeys) {
        for (key, linked) in &self.world.keyed_behaviours {
            if keys.text(key).is_some() && is_free(key, &(class.blueprint.keys)()) {
                let culprit = || format!("{self} while reading its key {key}");
                crate::boundary::guard(self.world, culprit, || (linked.attach)(self, keys));
            }
        }
    }
}
