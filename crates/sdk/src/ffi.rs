//! The machinery that both sides use to call an engine's tables and to offer their own.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};
use std::ptr::NonNull;

use glam::Vec3;

use crate::Angles;
use crate::text::CText;

/// A Rust value that can stand for a C argument. `Held` owns whatever the argument points to.
pub(crate) trait Argument {
    type Held;
    type Raw;
    fn hold(self) -> Self::Held;
    fn raw(held: &mut Self::Held) -> Self::Raw;
}

macro_rules! arguments {
    ($([$($generics:tt)*] $ty:ty => $held:ty, $raw:ty, |$value:ident| $hold:expr, |$kept:ident| $to_raw:expr;)*) => {$(
        impl<$($generics)*> $crate::ffi::Argument for $ty {
            type Held = $held;
            type Raw = $raw;

            fn hold(self) -> $held {
                let $value = self;
                $hold
            }

            fn raw($kept: &mut $held) -> $raw {
                $to_raw
            }
        }
    )*};
    ($($ty:ty),*) => { $crate::ffi::arguments! { $([] $ty => $ty, $ty, |value| value, |kept| *kept;)* } };
}
pub(crate) use arguments;

/// A vector that the engine writes.
pub(crate) struct Floats<'a>(pub &'a mut [f32; 3]);

arguments!(u8, u16, i32, f32, *mut c_char);
arguments! {
    [] &str => CText, *mut c_char, |text| CText::new(text), |text| text.as_mut_ptr();
    [] Vec3 => [f32; 3], *mut f32, |vector| vector.into(), |vector| vector.as_mut_ptr();
    [] Angles => [f32; 3], *mut f32, |angles| angles.into(), |angles| angles.as_mut_ptr();
    ['a, T] &'a mut T => &'a mut T, *mut T, |place| place, |place| &raw mut **place;
    ['a] Floats<'a> => Self, *mut f32, |place| place, |place| place.0.as_mut_ptr();
}

/// Safe methods over the slots of a C table, which `self.$table()` points to.
///
/// Each argument is an [`Argument`]. Slots are read one at a time, because older engines' tables are
/// shorter than ours. A null table or slot gives the default answer.
macro_rules! table_calls {
    ($table:ident: $(fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)? = $slot:ident;)*) => {$(
        #[allow(clippy::too_many_arguments)]
        #[inline]
        pub fn $name(&self, $($arg: $ty),*) $(-> $ret)? {
            let table = self.$table();
            $(let mut $arg = $crate::ffi::Argument::hold($arg);)*
            // SAFETY: the engine keeps its table for as long as the library is loaded, and every
            // pointer passed is to a held value or to one of the engine's own objects.
            unsafe {
                match if table.is_null() { None } else { (*table).$slot } {
                    Some(call) => call($(<$ty as $crate::ffi::Argument>::raw(&mut $arg)),*),
                    None => Default::default(),
                }
            }
        }
    )*};
}
pub(crate) use table_calls;

/// Functions for an engine to call. Each runs inside `$enter`, its side's boundary, and is handed that
/// side's instance under the name in bars.
macro_rules! entry_points {
    ($enter:path: $(
        $(#[$doc:meta])* fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)? = |$side:pat_param| $body:expr;
    )*) => {$(
        $(#[$doc])*
        #[allow(non_snake_case, unused_variables, clippy::missing_safety_doc, clippy::too_many_arguments)]
        pub unsafe extern "C" fn $name($($arg: $ty),*) $(-> $ret)? {
            // SAFETY: the engine passes pointers that are valid for the call, as its interface says.
            #[allow(unused_unsafe)]
            $crate::boundary::aligned(move || $enter(stringify!($name), move |$side| unsafe { $body }))
        }
    )*};
}
pub(crate) use entry_points;

/// Gives each function of the module `$module` a real symbol.
#[doc(hidden)]
#[macro_export]
macro_rules! __export_symbols {
    ($module:ident: $($abi:literal fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)?;)*) => {
        const _: () = {
            #[allow(unused_imports)]
            use {$crate::__private::abi::*, ::core::ffi::{c_char, c_void}};
            $(
                #[unsafe(no_mangle)]
                unsafe extern $abi fn $name($($arg: $ty),*) $(-> $ret)? {
                    // SAFETY: the engine's arguments are passed on unchanged.
                    unsafe { $crate::__private::$module::$name($($arg),*) }
                }
            )*
        };
    };
}

/// The same list as [`__export_symbols`], as a look-up by name for a game that is linked in.
macro_rules! symbol_lookup {
    ($module:ident: $($abi:literal fn $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)?;)*) => {
        pub(crate) fn symbol(name: &str) -> Option<std::ptr::NonNull<std::ffi::c_void>> {
            match name {
                $(stringify!($name) => $crate::ffi::address($name as *const ()),)*
                _ => None,
            }
        }
    };
}
pub(crate) use symbol_lookup;

pub(crate) fn address(function: *const ()) -> Option<NonNull<c_void>> {
    NonNull::new(function.cast_mut().cast())
}
