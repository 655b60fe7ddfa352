//! Text and vectors as they cross the C boundary.

use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};

use glam::Vec3;

/// The bytes of a C string; none for null.
///
/// # Safety
///
/// `text` is null or a terminated string that stays unchanged for `'a`.
pub(crate) unsafe fn bytes<'a>(text: *const c_char) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() }
}

/// A C string as text; empty for null.
///
/// # Safety
///
/// As for [`bytes`].
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Cow<'a, str> {
    // SAFETY: the caller's promise.
    String::from_utf8_lossy(unsafe { bytes(text) })
}

/// Reads a `float[3]` argument; zero for null.
///
/// # Safety
///
/// `vector` is null or points to three floats.
pub(crate) unsafe fn vector(vector: *const f32) -> Vec3 {
    // SAFETY: the caller's promise.
    if vector.is_null() { Vec3::ZERO } else { unsafe { vector.cast::<Vec3>().read() } }
}

/// `text` up to its first NUL, as a C string.
pub(crate) fn owned(text: impl AsRef<[u8]>) -> CString {
    CString::new(terminated(text.as_ref())).unwrap_or_default()
}

/// `buffer` up to its first NUL.
pub(crate) fn terminated(buffer: &[u8]) -> &[u8] {
    &buffer[..buffer.iter().position(|&byte| byte == 0).unwrap_or(buffer.len())]
}

/// As much of `text` as fits a `char[N]` with its terminator.
pub(crate) fn array<const N: usize>(text: &[u8]) -> [c_char; N] {
    let mut array = [0; N];
    array.iter_mut().zip(text).take(N - 1).for_each(|(to, &from)| *to = from as c_char);
    array
}

/// The number that `text` starts with, or zero, as C's `atof` reads it.
pub(crate) fn leading_number(text: &str) -> f32 {
    let text = text.trim_start();
    let digits = text.find(|c: char| !c.is_ascii_digit() && !"+-.".contains(c)).unwrap_or(text.len());
    (1..=digits.min(64)).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(0.0)
}
