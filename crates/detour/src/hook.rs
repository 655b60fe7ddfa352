//! Inline, table-pointer and vtable hooks.
#![allow(unsafe_code)]

use crate::code::LONGEST_FUNCTION;
use crate::relay::Relay;
use crate::relocate::{self, JUMP};
use crate::{Trampoline, Unmovable, memory};

/// Why something cannot be hooked.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("there is no function there")]
    NoFunction,
    #[error(transparent)]
    Unmovable(#[from] Unmovable),
    #[error("it takes an argument in {0}, as link-time optimisation arranges")]
    RegisterArgument(&'static str),
    #[error("something else changed it meanwhile")]
    Changed,
    #[error("there is no free memory near it")]
    NoRoom,
    #[error("the system forbids it: {0}")]
    Forbidden(#[from] region::Error),
}

/// What became of a hook that was removed. In each case its handler gets no more calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    /// Every byte is as it was.
    Restored,
    /// Another hook lies over it, or its module has gone. It passes calls straight on.
    Bypassed,
}

/// A place, and what it holds without the hook and with it.
enum Patch {
    Code(usize, [[u8; JUMP]; 2]),
    Pointer(usize, [usize; 2]),
}

/// A hook, which does nothing until it is installed, and is removed when it is dropped.
pub struct Hook {
    patch: Patch,
    relay: Relay,
    original: usize,
    is_installed: bool,
}

impl Hook {
    /// Catches every call of a function, by a jump in place of its first instructions.
    ///
    /// # Safety
    ///
    /// If there is code at `function`, a function begins there. While the hook is installed or removed, no thread
    /// is part of the way through its first five bytes.
    pub unsafe fn inline(function: usize) -> Result<Self, Refusal> {
        // SAFETY: it is only read during this call.
        let code = unsafe { memory::code_round(function, LONGEST_FUNCTION) }.ok_or(Refusal::NoFunction)?;
        let relay = Relay::near(function)?;
        let trampoline = Trampoline::new(code.at(function), relay.trampoline())?;
        let states =
            [memory::read(function).ok_or(Refusal::NoFunction)?, relocate::jump(function, relay.entry())?];
        Ok(Self::new(Patch::Code(function, states), relay.trampoline(), relay.finish(&trampoline.bytes)?))
    }

    /// Catches the calls that go through one pointer, as in a table of functions.
    ///
    /// # Safety
    ///
    /// If `slot` points to code, it is only ever called through.
    pub unsafe fn pointer(slot: usize) -> Result<Self, Refusal> {
        let function = memory::read_pointer(slot).filter(|_| slot.is_multiple_of(align_of::<usize>()));
        let function = function.filter(|&it| memory::is_code(it)).ok_or(Refusal::NoFunction)?;
        let relay = Relay::near(function)?.finish(&[])?;
        Ok(Self::new(Patch::Pointer(slot, [function, relay.entry()]), function, relay))
    }

    /// Catches a virtual method, for every object of the class of `object`.
    ///
    /// # Safety
    ///
    /// `object` begins with a vtable that has that slot.
    pub unsafe fn vtable(object: usize, slot: usize) -> Result<Self, Refusal> {
        let table = memory::read_pointer(object).ok_or(Refusal::NoFunction)?;
        // SAFETY: the caller's promise.
        unsafe { Self::pointer(table.wrapping_add(slot * size_of::<usize>())) }
    }

    fn new(patch: Patch, original: usize, relay: Relay) -> Self {
        relay.send_to(original);
        Self { patch, relay, original, is_installed: false }
    }

    /// Sends calls to `handler`. Without one they are only counted, which is safe whatever the function takes.
    ///
    /// # Safety
    ///
    /// The handler has the function's signature, and outlives the hook.
    pub unsafe fn handled_by(self, handler: usize, is_method: bool) -> Result<Self, Refusal> {
        if let Patch::Code(function, _) = self.patch {
            // SAFETY: it is only read during this call. The reach takes in the module's thunks.
            let code = unsafe { memory::code_round(function, 1 << 24) }.ok_or(Refusal::NoFunction)?;
            if let Some(register) = code.argument_register(function, is_method) {
                return Err(Refusal::RegisterArgument(register));
            }
        }
        self.relay.send_to(handler);
        Ok(self)
    }

    /// What a handler calls to have the function do its work. It stays good after the hook has gone.
    pub fn original(&self) -> usize {
        self.original
    }

    /// The address that is patched.
    pub fn place(&self) -> usize {
        let (Patch::Code(place, _) | Patch::Pointer(place, _)) = self.patch;
        place
    }

    /// How many calls it has caught.
    pub fn calls(&self) -> u32 {
        self.relay.calls()
    }

    /// Takes it out.
    pub fn remove(mut self) -> Removal {
        self.take_out()
    }

    /// Leaves a method of one argument doing nothing from now on, for when neither the handler nor the original
    /// may be called again.
    pub fn leave_empty(self) {
        self.relay.send_to(self.relay.empty_method());
        std::mem::forget(self);
    }

    fn take_out(&mut self) -> Removal {
        self.relay.send_to(self.original);
        let is_restored = !self.is_installed || self.set(false).is_ok();
        self.is_installed = false;
        if is_restored { Removal::Restored } else { Removal::Bypassed }
    }

    fn set(&mut self, is_on: bool) -> Result<(), Refusal> {
        let (from, to) = (usize::from(!is_on), usize::from(is_on));
        // SAFETY: the constructor's caller vouched for the place, and it still holds what we last saw there.
        unsafe {
            match self.patch {
                Patch::Code(at, states) if memory::read(at) == Some(states[from]) => {
                    memory::write_code(at, states[to])?
                }
                Patch::Pointer(at, states) if memory::read_pointer(at) == Some(states[from]) => {
                    memory::write_pointer(at, states[to])?
                }
                _ => return Err(Refusal::Changed),
            }
        }
        self.is_installed = is_on;
        Ok(())
    }
}

impl Drop for Hook {
    fn drop(&mut self) {
        self.take_out();
    }
}

/// Installs all of the hooks, or none. The error says which one was refused.
pub fn install_together(mut hooks: Vec<Hook>) -> Result<Vec<Hook>, (usize, Refusal)> {
    for (index, hook) in hooks.iter_mut().enumerate() {
        hook.set(true).map_err(|refusal| (index, refusal))?;
    }
    Ok(hooks)
}
