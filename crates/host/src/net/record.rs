//! The networked structures as the bytes that the delta codec works on.

use std::mem::offset_of;

use engine_abi::{clientdata_t, entity_state_t, event_args_t, movevars_t, usercmd_t, weapon_data_t};

/// A structure of plain numbers.
///
/// # Safety
///
/// Every bit pattern is a value, and [`PADDING`](Self::PADDING) lists every byte outside a field.
pub(crate) unsafe trait Record: Copy + Default {
    /// The offset and length of each gap between fields.
    const PADDING: &[(usize, usize)] = &[];

    /// Its bytes. This needs `&mut`, because padding must be given a value before it can be read.
    fn bytes(&mut self) -> &mut [u8] {
        let start = std::ptr::from_mut(self).cast::<u8>();
        // SAFETY: the gaps lie inside `self`, and with them zeroed every byte is initialised.
        unsafe {
            Self::PADDING.iter().for_each(|&(offset, length)| start.add(offset).write_bytes(0, length));
            std::slice::from_raw_parts_mut(start, size_of::<Self>())
        }
    }
}

// SAFETY: `engine-abi` asserts the layout, in which these are the gaps.
unsafe impl Record for entity_state_t {
    const PADDING: &[(usize, usize)] =
        &[(offset_of!(Self, eflags) + 1, 3), (offset_of!(Self, rendercolor) + 3, 1)];
}

// SAFETY: as above.
unsafe impl Record for usercmd_t {
    const PADDING: &[(usize, usize)] = &[
        (offset_of!(Self, msec) + 1, 1),
        (offset_of!(Self, lightlevel) + 1, 1),
        (offset_of!(Self, weaponselect) + 1, 2),
    ];
}

// SAFETY: every field is a multiple of four bytes long, so there are no gaps.
unsafe impl Record for clientdata_t {}
// SAFETY: as above.
unsafe impl Record for weapon_data_t {}
// SAFETY: as above.
unsafe impl Record for event_args_t {}
// SAFETY: as above.
unsafe impl Record for movevars_t {}
