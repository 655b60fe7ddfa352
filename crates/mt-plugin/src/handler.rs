//! The functions that hooks send calls to.

use std::sync::atomic::AtomicUsize;

/// A hook's handler. The original is a static because a hook belongs to the process: a call on a thread with no
/// instance must still go through.
pub struct Handler {
    pub address: *const (),
    pub original: AtomicUsize,
    pub is_method: bool,
}

// SAFETY: the pointer is a function's.
unsafe impl Sync for Handler {}

/// Hands a macro the calling convention of a C++ method, and then the rest.
#[cfg(all(windows, target_arch = "x86"))]
macro_rules! with_method_abi {
    ($then:ident! { $($rest:tt)* }) => { $then! { "thiscall" $($rest)* } };
}
#[cfg(not(all(windows, target_arch = "x86")))]
macro_rules! with_method_abi {
    ($then:ident! { $($rest:tt)* }) => { $then! { "C" $($rest)* } };
}

/// Declares handlers, each a `function`, a `method` or a `system` function, with the original in bars.
///
/// Call the original outside [`with`](crate::plugin::with): an engine's error jumps over the frames above it.
macro_rules! handlers {
    ($($(#[$doc:meta])* $kind:ident $name:ident($($arg:ident: $ty:ty),*) $(-> $ret:ty)? = |$original:ident| $body:expr;)*) => {$(
        $(#[$doc])*
        pub static $name: $crate::handler::Handler = {
            handler_function! { $kind $name ($($arg: $ty),*) ($($ret)?) $original $body }
            $crate::handler::Handler {
                address: handle as *const (),
                original: std::sync::atomic::AtomicUsize::new(0),
                is_method: matches!(stringify!($kind).as_bytes(), b"method"),
            }
        };
    )*};
}

macro_rules! handler_function {
    (function $($rest:tt)*) => { handler_function! { "C" $($rest)* } };
    (system $($rest:tt)*) => { handler_function! { "system" $($rest)* } };
    (method $($rest:tt)*) => { with_method_abi! { handler_function! { $($rest)* } } };
    ($abi:literal $name:ident ($($arg:ident: $ty:ty),*) ($($ret:ty)?) $original:ident $body:expr) => {
        #[allow(clippy::too_many_arguments)]
        unsafe extern $abi fn handle($($arg: $ty),*) $(-> $ret)? {
            // SAFETY: the original was stored before the hook was installed, and has this signature. The engine
            // passes what that signature says.
            edge::aligned(move || unsafe {
                let original = $name.original.load(std::sync::atomic::Ordering::Acquire);
                let $original = std::mem::transmute::<usize, unsafe extern $abi fn($($ty),*) $(-> $ret)?>(original);
                $body
            })
        }
    };
}
