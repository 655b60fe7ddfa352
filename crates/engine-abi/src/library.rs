use std::ffi::c_void;
use std::ptr::NonNull;

/// A game library as an engine sees it: a set of exports found by name.
///
/// A loaded file is one. So is a game linked into the program, which cannot look up its own symbols.
///
/// # Safety
///
/// Each address returned must be a function with the signature that engines expect of an export of
/// that name, and must stay callable for as long as `self` lives.
pub unsafe trait GameLibrary {
    /// The export called `name`.
    fn symbol(&self, name: &str) -> Option<NonNull<c_void>>;

    /// Makes this the instance that the exports act on, until another is activated on this thread.
    ///
    /// An engine calls it before calling into the library, unless the library is already running.
    fn activate(&self) {}
}
