//! Runs [`pmove`] on the engine's `playermove_t`, on either side.
//!
//! The engine reads and writes that block during each of its callbacks. So the player is copied out,
//! moved, and copied back, and no reference to the block lives across a call.
#![allow(unsafe_code)]

mod fields;
mod surroundings;

use engine_abi::{LOAD_TO_HEAP, playermove_t};
use pmove::Materials;
use std::cell::RefCell;
use surroundings::Surroundings;

/// One side's player movement.
#[derive(Default)]
pub(crate) struct Movement {
    materials: RefCell<Materials>,
}

impl Movement {
    /// Loads the materials. Without their file, every texture is concrete.
    ///
    /// # Safety
    ///
    /// `pm` is the block that the engine passed to `PM_Init`.
    pub(crate) unsafe fn init(&self, pm: *mut playermove_t) {
        // SAFETY: the caller vouches for `pm`.
        let (Some(load), Some(free)) = (unsafe { ((*pm).COM_LoadFile, (*pm).COM_FreeFile) }) else { return };
        let mut length = 0;
        // SAFETY: the engine returns null or `length` bytes, which stay valid until they are freed.
        let bytes = unsafe {
            let file = load(Materials::PATH.as_ptr(), LOAD_TO_HEAP, &mut length);
            if file.is_null() {
                return;
            }
            let bytes = std::slice::from_raw_parts(file, usize::try_from(length).unwrap_or(0)).to_vec();
            free(file.cast());
            bytes
        };
        let (materials, skipped) = Materials::parse(&formats::text::decode(&bytes));
        if let Some(first) = skipped.first() {
            log::warn!("{}, {first} (lines skipped: {})", Materials::PATH.to_string_lossy(), skipped.len());
        }
        self.materials.replace(materials);
    }

    /// Runs the command in `pm`.
    ///
    /// # Safety
    ///
    /// `pm` is the block that the engine passed to the `PM_Move` now running.
    pub(crate) unsafe fn run(&self, pm: *mut playermove_t) {
        let (mut player, command, physics) = {
            // SAFETY: the block and its settings are valid, and these references end before any callback.
            let (pm, settings) = unsafe { (&mut *pm, &*(*pm).movevars) };
            pm.numtouch = 0;
            fields::read(pm, settings)
        };
        // SAFETY: the block outlives this call.
        let mut surroundings = unsafe { Surroundings::new(pm, self) };
        pmove::advance(&mut player, command, &physics, &mut surroundings);
        // SAFETY: the last callback has returned.
        fields::write(unsafe { &mut *pm }, &player);
    }

    /// The letter of a texture's material.
    pub(crate) fn texture_type(&self, name: &[u8]) -> u8 {
        self.material(name).letter()
    }

    pub(crate) fn material(&self, texture: &[u8]) -> pmove::Material {
        self.materials.borrow().of(texture)
    }
}
