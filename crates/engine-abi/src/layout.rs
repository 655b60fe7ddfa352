//! Fails the build unless every row of `layout.tsv` holds on this target.

use crate::types::*;
use core::mem::offset_of;

const fn size_of_field<S, F>(_field: fn(&S) -> &F) -> usize {
    size_of::<F>()
}

macro_rules! structure {
    ($name:ident, $size:literal) => {
        const _: () = assert!(size_of::<$name>() == $size, concat!("size of ", stringify!($name)));
    };
}

macro_rules! field {
    ($name:ident, $field:ident, $offset:literal, $size:literal) => {
        const _: () = assert!(
            offset_of!($name, $field) == $offset && size_of_field(|it: &$name| &it.$field) == $size,
            concat!("offset or size of ", stringify!($name), ".", stringify!($field))
        );
    };
}

include!(concat!(env!("OUT_DIR"), "/layout.rs"));
