//! Table entries of any signature that draw nothing and return zero or null.

use std::any::Any;

use glam::Vec3;

use crate::client::ClientEngine;
use crate::{cstr, side};

/// Says whether an entry's calls are recorded as effects, and under what name.
pub(in crate::client) trait Entry {
    const EFFECT: Option<&'static str>;
}

impl Entry for () {
    const EFFECT: Option<&'static str> = None;
}

pub(in crate::client) trait Stub {
    fn stub<E: Entry>() -> Self;
}

fn called<E: Entry>(arguments: &[&dyn Any]) {
    if let Some(name) = E::EFFECT {
        let first_vector = arguments.iter().find_map(|argument| argument.downcast_ref::<*const f32>());
        // SAFETY: throughout the effects table, a pointer to floats is a vector.
        let at: Option<Vec3> = first_vector.map(|&vector| unsafe { cstr::vector(vector) });
        side::with(|engine: &ClientEngine| engine.record_effect(name, at));
    }
}

macro_rules! arities {
    () => { arities!(@one); };
    ($first:ident: $First:ident $($rest:ident: $Rest:ident)*) => {
        arities!(@one $first: $First $($rest: $Rest)*);
        arities!($($rest: $Rest)*);
    };
    (@one $($argument:ident: $Kind:ident)*) => {
        impl<R: Default, $($Kind: Any),*> Stub for unsafe extern "C" fn($($Kind),*) -> R {
            fn stub<Name: Entry>() -> Self {
                extern "C" fn call<Name: Entry, R: Default, $($Kind: Any),*>($($argument: $Kind),*) -> R {
                    called::<Name>(&[$(&$argument),*]);
                    R::default()
                }
                call::<Name, R, $($Kind),*>
            }
        }
    };
}

arities!(a: A b: B c: C d: D e: E f: F g: G h: H i: I j: J k: K l: L m: M n: N);

/// Fills entries that have nothing to do without a screen, a mouse or Steam.
macro_rules! inert {
    ($table:expr; $($name:ident)*) => {
        $($table.$name = Some($crate::client::funcs::stubs::Stub::stub::<()>());)*
    };
}
pub(in crate::client) use inert;

/// Fills entries whose calls are recorded as effects.
macro_rules! recorded {
    ($table:expr; $($name:ident)*) => {$({
        struct Name;
        impl $crate::client::funcs::stubs::Entry for Name {
            const EFFECT: Option<&'static str> = Some(stringify!($name));
        }
        $table.$name = Some($crate::client::funcs::stubs::Stub::stub::<Name>());
    })*};
}
pub(super) use recorded;
