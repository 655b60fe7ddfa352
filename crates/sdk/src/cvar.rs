#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ptr::NonNull;

use engine_abi::cvar_t;

use crate::client::Client;
use crate::keys::FromKey;
use crate::{World, text};

/// Declares console variables, each with its side, name, default and help text.
///
/// They are registered when the library starts. One that the engine already has is shared with it. A
/// client's are saved in the player's config.
///
/// ```
/// sdk::cvars! {
///     /// Kills that win a round.
///     server static KILL_GOAL: u32 = ("mp_fraglimit", "40");
///     /// Degrees turned for each mouse count.
///     client static SENSITIVITY: f32 = ("sensitivity", "3");
/// }
///
/// fn goal(world: &sdk::World) -> u32 {
///     KILL_GOAL.get(world)
/// }
/// ```
#[macro_export]
macro_rules! cvars {
    (@owner server) => { $crate::World };
    (@owner client) => { $crate::client::Client };
    (@side server) => { $crate::__private::Side::Server };
    (@side client) => { $crate::__private::Side::Client };
    ($($(#[doc = $help:literal])+ $side:ident $vis:vis static $item:ident: $ty:ty = ($name:literal, $default:literal);)*) => {$(
        $(#[doc = $help])+
        $vis static $item: $crate::Cvar<$crate::cvars!(@owner $side), $ty> = $crate::Cvar::declared($name, $default);
        $crate::__private::submit!($crate::__private::Declaration {
            side: $crate::cvars!(@side $side),
            name: $name,
            default: $default,
            help: concat!($($help),+),
            module: module_path!(),
            reads: |text| <$ty as $crate::keys::FromKey>::from_key(text).is_some(),
        });
    )*};
    ($($other:tt)*) => {
        compile_error!("give each cvar a `///` help line, then `server static NAME: Type = (\"name\", \"default\");`");
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub enum Side {
    Server,
    Client,
}

#[doc(hidden)]
pub struct Declaration {
    pub side: Side,
    pub name: &'static str,
    pub default: &'static str,
    pub help: &'static str,
    pub module: &'static str,
    pub reads: fn(&str) -> bool,
}

inventory::collect!(Declaration);

/// One side's declarations, in order of name. Those that cannot work as meant are reported.
pub(crate) fn declared(side: Side) -> Vec<&'static Declaration> {
    let mut ours: Vec<&Declaration> =
        inventory::iter::<Declaration>().filter(|cvar| cvar.side == side).collect();
    ours.sort_by_key(|cvar| (cvar.name, cvar.default));
    ours.dedup_by(|other, kept| {
        if other.name == kept.name && other.default != kept.default {
            log::error!(
                "{} is declared with the defaults {:?} and {:?}",
                kept.name,
                kept.default,
                other.default
            );
        }
        other.name == kept.name
    });
    for cvar in ours.iter().filter(|cvar| !(cvar.reads)(cvar.default)) {
        log::error!(
            "{} is declared with the default {:?}, which is not of its type",
            cvar.name,
            cvar.default
        );
    }
    ours
}

/// A console variable of a `T`, on the side `S`. Declare it with [`cvars!`](crate::cvars).
pub struct Cvar<S, T> {
    name: &'static str,
    default: &'static str,
    types: PhantomData<fn(&S) -> T>,
}

impl<S, T: FromKey + Default> Cvar<S, T> {
    #[doc(hidden)]
    pub const fn declared(name: &'static str, default: &'static str) -> Self {
        Self { name, default, types: PhantomData }
    }

    fn read(&self, cvars: &Cvars) -> T {
        cvars.read(self.name).or_else(|| T::from_key(self.default)).unwrap_or_default()
    }
}

impl<T: FromKey + Default> Cvar<World, T> {
    /// Its value. One that cannot be read gives a warning and the default.
    pub fn get(&self, world: &World) -> T {
        self.read(&world.cvars)
    }
}

impl<T: FromKey + Default> Cvar<Client, T> {
    /// Its value. One that cannot be read gives a warning and the default.
    pub fn get(&self, client: &Client) -> T {
        self.read(&client.cvars)
    }
}

struct Registered {
    cvar: NonNull<cvar_t>,
    /// Whether its present value has been complained of.
    reported: Cell<bool>,
}

/// Where the engine keeps one side's declared cvars.
#[derive(Default)]
pub(crate) struct Cvars(RefCell<BTreeMap<&'static str, Registered>>);

impl Cvars {
    /// # Safety
    ///
    /// `cvar` is null, or registered with the engine for as long as the library is loaded.
    pub unsafe fn insert(&self, name: &'static str, cvar: *mut cvar_t) {
        if let Some(cvar) = NonNull::new(cvar) {
            self.0.borrow_mut().insert(name, Registered { cvar, reported: Cell::new(false) });
        }
    }

    fn read<T: FromKey>(&self, name: &str) -> Option<T> {
        let cvars = self.0.borrow();
        let registered = cvars.get(name)?;
        // SAFETY: `insert`'s promise, and the text is dropped before the engine can run.
        let text = text::decode(unsafe { text::bytes(registered.cvar.as_ref().string) });
        let value = T::from_key(&text);
        if !registered.reported.replace(value.is_none()) && value.is_none() {
            let text = text.into_owned();
            log::warn!("{name} is {text:?}, not {}; using the default", T::KIND);
        }
        value
    }
}
