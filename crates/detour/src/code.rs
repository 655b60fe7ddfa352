//! Machine code, and what can be learnt by following a function through it.

use std::collections::BTreeSet;
use std::ops::Range;

use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, Register,
};

/// No function of an engine's is longer.
pub(crate) const LONGEST_FUNCTION: usize = 0x8000;

/// Bytes of this processor's code, and the address that they run at.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Code<'a> {
    pub bytes: &'a [u8],
    pub address: usize,
}

impl<'a> Code<'a> {
    pub(crate) fn range(self) -> Range<usize> {
        self.address..self.address + self.bytes.len()
    }

    /// From `address` on; empty if that is elsewhere.
    pub(crate) fn at(self, address: usize) -> Self {
        Self { bytes: self.bytes.get(address.wrapping_sub(self.address)..).unwrap_or_default(), address }
    }

    pub(crate) fn decoder(self) -> Decoder<'a> {
        Decoder::with_ip(usize::BITS, self.bytes, self.address as u64, DecoderOptions::NONE)
    }

    /// Each instruction that the function at `start` can come to by direct jumps. Jump tables are not followed.
    pub(crate) fn function(self, start: usize) -> Vec<Instruction> {
        let (mut found, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![start]);
        while let Some(address) = waiting.pop() {
            if (start..start.saturating_add(LONGEST_FUNCTION)).contains(&address) && seen.insert(address) {
                let instruction = self.at(address).decoder().decode();
                waiting.extend(self.successors(&instruction).into_iter().flatten());
                found.push(instruction);
            }
        }
        found
    }

    fn successors(self, instruction: &Instruction) -> [Option<usize>; 2] {
        let next = instruction.next_ip() as usize;
        let goes_on = match instruction.flow_control() {
            // Padding follows a call that never returns, and then another function.
            FlowControl::Call => self.at(next).decoder().decode().mnemonic() != Mnemonic::Nop,
            _ => falls_through(instruction),
        };
        [goes_on.then_some(next), jump_target(instruction)]
    }

    /// A scratch register that the function at `start` reads before it writes it, and so takes an argument in.
    ///
    /// Link-time optimisation passes arguments that way on 32 bits, and a handler would spoil them.
    pub fn argument_register(self, start: usize, is_method: bool) -> Option<&'static str> {
        const SCRATCH: [(Register, &str); 3] =
            [(Register::EAX, "eax"), (Register::ECX, "ecx"), (Register::EDX, "edx")];
        let holds_this = |register| is_method && cfg!(windows) && register == Register::ECX;
        let mut scratch = SCRATCH.into_iter().filter(|it| usize::BITS == 32 && !holds_this(it.0));
        scratch.find(|&(register, _)| self.reads_first(start, register)).map(|(_, name)| name)
    }

    fn reads_first(self, start: usize, register: Register) -> bool {
        let (mut seen, mut waiting, mut factory) =
            (BTreeSet::new(), vec![start], InstructionInfoFactory::new());
        while let Some(address) = waiting.pop() {
            if !self.range().contains(&address) || seen.len() >= LONGEST_FUNCTION || !seen.insert(address) {
                continue;
            }
            let instruction = self.at(address).decoder().decode();
            let uses = factory.info(&instruction).used_registers().iter();
            let uses = uses.filter(|it| it.register().full_register32() == register).map(|it| it.access());
            let uses: Vec<_> = uses.collect();
            let reads =
                uses.iter().any(|it| matches!(it, OpAccess::Read | OpAccess::CondRead | OpAccess::ReadWrite));
            if reads && !ignores_its_register(&instruction) {
                return true;
            }
            let is_written = uses.iter().any(|it| matches!(it, OpAccess::Write | OpAccess::ReadWrite));
            let is_spoilt = match instruction.flow_control() {
                FlowControl::Call => self
                    .thunk_register(instruction.near_branch_target() as usize)
                    .is_none_or(|it| it == register),
                flow => flow == FlowControl::IndirectCall,
            };
            if !is_written && !is_spoilt {
                waiting.extend(self.successors(&instruction).into_iter().flatten());
            }
        }
        false
    }

    /// The one register that a `get_pc_thunk` at `address` changes.
    fn thunk_register(self, address: usize) -> Option<Register> {
        let mut decoder = self.at(address).decoder();
        let (load, end) = (decoder.decode(), decoder.decode());
        let is_thunk = load.mnemonic() == Mnemonic::Mov && load.memory_base() == Register::ESP;
        (is_thunk && load.memory_displacement32() == 0 && end.mnemonic() == Mnemonic::Ret)
            .then(|| load.op0_register())
    }
}

/// Compilers' idioms that name a register without using what it holds.
fn ignores_its_register(instruction: &Instruction) -> bool {
    let register = instruction.op0_register();
    match instruction.mnemonic() {
        // MSVC makes room for one local so.
        Mnemonic::Push => cfg!(windows) && register == Register::ECX,
        Mnemonic::Sbb => register != Register::None && register == instruction.op1_register(),
        Mnemonic::Or => {
            register != Register::None && instruction.try_immediate(1).is_ok_and(|it| it as i32 == -1)
        }
        _ => false,
    }
}

pub(crate) fn falls_through(instruction: &Instruction) -> bool {
    use FlowControl::*;
    let ends =
        matches!(instruction.flow_control(), UnconditionalBranch | IndirectBranch | Return | Exception);
    !ends && !matches!(instruction.mnemonic(), Mnemonic::Int3 | Mnemonic::Hlt)
}

pub(crate) fn jump_target(instruction: &Instruction) -> Option<usize> {
    let jumps = matches!(
        instruction.flow_control(),
        FlowControl::UnconditionalBranch | FlowControl::ConditionalBranch
    );
    jumps.then(|| instruction.near_branch_target() as usize)
}
