//! Moves the first instructions of a function elsewhere, to make room for a jump.

use iced_x86::{ConstantOffsets, FlowControl, Instruction};

use crate::code::{Code, falls_through, jump_target};

/// The length of `jmp rel32`.
pub(crate) const JUMP: usize = 5;
const JMP: u8 = 0xE9;

/// Why the start of a function cannot be moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[allow(missing_docs)]
pub enum Unmovable {
    #[error("it does not begin with valid instructions")]
    Invalid,
    #[error("it ends within its first five bytes")]
    TooShort,
    #[error("it jumps back into its first five bytes")]
    JumpedInto,
    #[error("it begins with a kind of call or jump that cannot be moved")]
    Branch,
    #[error("it refers to an address that is out of the trampoline's reach")]
    OutOfReach,
}

/// Code that does what the start of a function did, and then goes on with the rest of it.
pub struct Trampoline {
    /// The instructions.
    pub bytes: Vec<u8>,
    /// How many bytes of the function they stand for.
    pub displaced: usize,
    address: usize,
}

impl Trampoline {
    /// For the function that `function` begins with, to be run at `address`.
    pub fn new(function: Code, address: usize) -> Result<Self, Unmovable> {
        let mut trampoline = Self { bytes: Vec::new(), displaced: 0, address };
        let mut decoder = function.decoder();
        while trampoline.displaced < JUMP {
            let instruction = decoder.decode();
            if instruction.is_invalid() {
                return Err(Unmovable::Invalid);
            }
            let bytes = &function.bytes[trampoline.displaced..][..instruction.len()];
            trampoline.displaced += bytes.len();
            if !falls_through(&instruction) && trampoline.displaced < JUMP {
                return Err(Unmovable::TooShort);
            }
            trampoline.add(&instruction, bytes, decoder.get_constant_offsets(&instruction))?;
        }
        // A loop back to the very first byte would run the hook again, with registers that it does not keep.
        let gone = function.address..function.address + trampoline.displaced;
        if function.function(gone.start).iter().filter_map(jump_target).any(|target| gone.contains(&target)) {
            return Err(Unmovable::JumpedInto);
        }
        trampoline.jump(&[JMP], gone.end)?;
        Ok(trampoline)
    }

    fn add(
        &mut self,
        instruction: &Instruction,
        bytes: &[u8],
        offsets: ConstantOffsets,
    ) -> Result<(), Unmovable> {
        let target = instruction.near_branch_target() as usize;
        match instruction.flow_control() {
            // The callee must see the old return address: position-independent code finds its data by it.
            // A call is five bytes, so that address is beyond the patch.
            FlowControl::Call if instruction.is_call_near() && bytes.len() >= JUMP => {
                self.push(instruction.next_ip() as usize);
                self.jump(&[JMP], target)
            }
            FlowControl::UnconditionalBranch if instruction.is_jmp_short_or_near() => {
                self.jump(&[JMP], target)
            }
            FlowControl::ConditionalBranch if instruction.is_jcc_short_or_near() => {
                let condition = bytes[offsets.immediate_offset() - 1] & 0x0F;
                self.jump(&[0x0F, 0x80 | condition], target)
            }
            FlowControl::Next | FlowControl::Return | FlowControl::IndirectBranch => {
                let start = self.bytes.len();
                self.bytes.extend(bytes);
                if instruction.is_ip_rel_memory_operand() {
                    let distance = distance(self.end(), instruction.ip_rel_memory_address() as usize)?;
                    self.bytes[start + offsets.displacement_offset()..][..4].copy_from_slice(&distance);
                }
                Ok(())
            }
            _ => Err(Unmovable::Branch),
        }
    }

    fn end(&self) -> usize {
        self.address + self.bytes.len()
    }

    fn jump(&mut self, opcode: &[u8], target: usize) -> Result<(), Unmovable> {
        self.bytes.extend(opcode);
        self.bytes.extend(distance(self.end() + 4, target)?);
        Ok(())
    }

    /// It changes no register or flag.
    fn push(&mut self, value: usize) {
        const PUSH: u8 = 0x68;
        const SET_UPPER_HALF_ON_THE_STACK: [u8; 4] = [0xC7, 0x44, 0x24, 0x04];
        let bytes = value.to_le_bytes();
        let (lower, upper) = bytes.split_at(4);
        self.bytes.extend([PUSH].iter().chain(lower));
        if !upper.is_empty() {
            self.bytes.extend(SET_UPPER_HALF_ON_THE_STACK.iter().chain(upper));
        }
    }
}

/// The operand that leads from the end of an instruction to `target`.
pub(crate) fn distance(end: usize, target: usize) -> Result<[u8; 4], Unmovable> {
    i32::try_from(target.wrapping_sub(end) as isize).map(i32::to_le_bytes).map_err(|_| Unmovable::OutOfReach)
}

/// The patch that sends a function at `from` to `to`.
pub(crate) fn jump(from: usize, to: usize) -> Result<[u8; JUMP], Unmovable> {
    distance(from + JUMP, to).map(|[a, b, c, d]| [JMP, a, b, c, d])
}
