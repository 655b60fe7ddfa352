//! Writing the functions of a C table as safe Rust: each argument's kind says how it is read.

use std::borrow::Cow;
use std::ffi::{c_char, c_int};
use std::marker::PhantomData;

use glam::Vec3;

use crate::cstr;

/// A kind of argument to the callbacks of side `S`.
pub(crate) trait Arg<S: ?Sized> {
    type Raw;
    type Value<'a>
    where
        S: 'a;

    /// `None` makes `call` do nothing.
    ///
    /// # Safety
    ///
    /// `raw` is what the ABI says that a library passes here, and stays valid during the call.
    unsafe fn read<'a>(side: &'a S, call: &'static str, raw: Self::Raw) -> Option<Self::Value<'a>>;
}

/// Sets fields of a table to C functions with these bodies. The first parameter is the current side.
macro_rules! callbacks {
    ($table:expr, $side:ty; $(fn $name:ident($this:pat $(, $arg:ident: $kind:ty)*) $(-> $result:ty)? $body:block)*) => {$({
        unsafe extern "C" fn call($($arg: <$kind as $crate::callback::Arg<$side>>::Raw),*) $(-> $result)? {
            $crate::side::with::<$side, _>(|side| {
                $(
                    // SAFETY: the library called this function with the arguments that the ABI gives it.
                    let read = unsafe { <$kind as $crate::callback::Arg<$side>>::read(side, stringify!($name), $arg) };
                    let Some($arg) = read else { return Default::default() };
                )*
                let $this = side;
                $body
            })
        }
        $table.$name = Some(call);
    })*};
}
pub(crate) use callbacks;

macro_rules! kinds {
    ($([$($generic:ident)?] $kind:ty: $raw:ty => $value:ty, $read:expr;)*) => {$(
        impl<S: ?Sized $(, $generic)?> Arg<S> for $kind {
            type Raw = $raw;
            type Value<'a> = $value where S: 'a;

            #[inline]
            #[allow(unused_unsafe)]
            unsafe fn read<'a>(_: &'a S, _: &'static str, raw: $raw) -> Option<Self::Value<'a>> {
                // SAFETY: the caller's promise.
                Some(unsafe { $read(raw) })
            }
        }
    )*};
}

/// A C string, as text. Null is empty.
pub(crate) struct Text;
/// A C string, as it is. Null is empty.
pub(crate) struct Bytes;
/// An argument that is passed through as it is.
pub(crate) struct Raw<T>(PhantomData<T>);
/// Somewhere to put a result, or null.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn put(&self, value: T) {
        self.put_with(|| value);
    }

    /// Works the value out only if it is wanted.
    pub fn put_with(&self, value: impl FnOnce() -> T) {
        if !self.0.is_null() {
            // SAFETY: an `Out` is only made from a callback's result argument.
            unsafe { self.0.write(value()) }
        }
    }
}

kinds! {
    [] Text: *const c_char => Cow<'a, str>, cstr::text;
    [] Bytes: *const c_char => &'a [u8], cstr::bytes;
    [] Vec3: *const f32 => Vec3, cstr::vector;
    [] c_int: c_int => c_int, std::convert::identity;
    [] f32: f32 => f32, std::convert::identity;
    [] u8: u8 => u8, std::convert::identity;
    [] u16: u16 => u16, std::convert::identity;
    [T] Raw<T>: T => T, std::convert::identity;
    [T] Out<T>: *mut T => Out<T>, Out;
    [] OutVec3: *mut f32 => Out<Vec3>, |raw: *mut f32| Out(raw.cast());
}

/// Somewhere to put three floats, or null.
pub(crate) struct OutVec3;
