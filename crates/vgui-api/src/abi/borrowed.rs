//! Slices, strings and callbacks that are lent for one call.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::marker::PhantomData;
use std::ops::Deref;

/// A pointer and a count.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Span<'a, T>(*const T, usize, PhantomData<&'a [T]>);

impl<'a, T> From<&'a [T]> for Span<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self(items.as_ptr(), items.len(), PhantomData)
    }
}

impl<T> Deref for Span<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: it was made from a slice that is still borrowed. C may pass null for an empty one.
        if self.1 == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.0, self.1) } }
    }
}

/// UTF-8, with no terminator. Bytes that are not UTF-8 read as empty.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Str<'a>(Span<'a, u8>);

impl<'a> From<&'a str> for Str<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes().into())
    }
}

impl Deref for Str<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

/// Where an answer of any length is written, so that each side keeps to its own allocator.
#[repr(C)]
pub struct Sink<'a, T> {
    context: *mut c_void,
    write: unsafe extern "C" fn(*mut c_void, Span<T>),
    borrow: PhantomData<&'a mut ()>,
}

impl<T> Sink<'_, T> {
    /// Adds to the answer.
    pub fn write(&mut self, items: &[T]) {
        // SAFETY: the function was made for this context, which is still borrowed.
        unsafe { (self.write)(self.context, items.into()) }
    }
}

impl<'a, T: Copy> From<&'a mut Vec<T>> for Sink<'a, T> {
    fn from(items: &'a mut Vec<T>) -> Self {
        unsafe extern "C" fn write<T: Copy>(context: *mut c_void, items: Span<T>) {
            // SAFETY: the context is the vector below.
            unsafe { &mut *context.cast::<Vec<T>>() }.extend_from_slice(&items);
        }
        Self { context: (&raw mut *items).cast(), write: write::<T>, borrow: PhantomData }
    }
}

impl<'a> From<&'a mut String> for Sink<'a, u8> {
    fn from(text: &'a mut String) -> Self {
        unsafe extern "C" fn write(context: *mut c_void, bytes: Span<u8>) {
            // SAFETY: the context is the string below.
            unsafe { &mut *context.cast::<String>() }.push_str(&Str(bytes));
        }
        Self { context: (&raw mut *text).cast(), write, borrow: PhantomData }
    }
}
