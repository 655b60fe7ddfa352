//! Runs a few instructions on the processor itself, one at a time, and says what they did.
//!
//! It decodes nothing, so it shares no mistake with the relocator.

use std::arch::asm;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ops::Range;

use libc::{REG_EDI, REG_EFL, REG_EIP, REG_ESP, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};

const TRAP_FLAG: i32 = 0x100;
const ARITHMETIC_FLAGS: i32 = 0x8D5;
const MOST_STEPS: u32 = 64;
pub const MEMORY_WORDS: usize = 2048;

/// EDI, ESI, EBP, ESP, EBX, EDX, ECX and EAX, as the kernel orders them.
pub type Registers = [i32; 8];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    LeftFor(usize),
    Signal(c_int),
    Endless,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub end: End,
    pub registers: Registers,
    pub flags: i32,
    pub memory: Vec<u32>,
}

struct Run {
    inside: Range<usize>,
    registers: Registers,
    flags: i32,
    steps: u32,
    end: End,
    /// The test's own registers, while the run has the processor.
    saved: Option<[i32; 19]>,
}

thread_local!(static RUN: Cell<*mut Run> = const { Cell::new(std::ptr::null_mut()) });

extern "C" fn on_signal(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    let Some(run) = (unsafe { RUN.get().as_mut() }) else { std::process::abort() };
    let cpu = unsafe { &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs };
    let (next, flags, general) = (REG_EIP as usize, REG_EFL as usize, REG_EDI as usize..REG_EDI as usize + 8);
    let Some(saved) = run.saved else {
        run.saved = Some(*cpu);
        cpu[general].copy_from_slice(&run.registers);
        cpu[next] = run.inside.start as i32;
        cpu[flags] = cpu[flags] & !ARITHMETIC_FLAGS | run.flags & ARITHMETIC_FLAGS | TRAP_FLAG;
        return;
    };
    run.steps += 1;
    run.end = match cpu[next] as usize {
        address if !run.inside.contains(&address) => End::LeftFor(address),
        _ if signal != SIGTRAP => End::Signal(signal),
        _ if run.steps > MOST_STEPS => End::Endless,
        _ => return,
    };
    run.registers.copy_from_slice(&cpu[general]);
    run.flags = cpu[flags] & ARITHMETIC_FLAGS;
    *cpu = saved;
}

pub struct Processor {
    /// What every register and argument points into. The stack starts in its middle.
    memory: &'static mut [u32; MEMORY_WORDS],
}

impl Processor {
    pub fn new() -> Self {
        let stack = Vec::leak(vec![0_u8; 1 << 18]);
        unsafe {
            let stack = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.len() };
            assert_eq!(libc::sigaltstack(&stack, std::ptr::null_mut()), 0);
            let mut action: libc::sigaction = std::mem::zeroed();
            (action.sa_sigaction, action.sa_flags) =
                (on_signal as *const () as usize, libc::SA_SIGINFO | libc::SA_ONSTACK);
            for signal in [SIGTRAP, SIGSEGV, SIGBUS, SIGILL, SIGFPE] {
                assert_eq!(libc::sigaction(signal, &action, std::ptr::null_mut()), 0);
            }
        }
        // Guard pages lie round it, so that a far write faults and spoils nothing.
        let (guard, length) = (1 << 24, size_of::<[u32; MEMORY_WORDS]>());
        let pages =
            std::mem::ManuallyDrop::new(region::alloc(2 * guard + length, region::Protection::NONE).unwrap());
        let memory = (pages.as_range().start + guard) as *mut [u32; MEMORY_WORDS];
        unsafe { region::protect(memory, length, region::Protection::READ_WRITE) }.unwrap();
        Self { memory: unsafe { &mut *memory } }
    }

    /// Runs from the start of `inside` until it leaves that. The seed chooses the registers, flags and memory.
    pub fn run(&mut self, inside: Range<usize>, seed: u64) -> Outcome {
        let (mut random, base) = (fastrand::Rng::with_seed(seed), self.memory.as_ptr() as u32);
        let middle = base + 2 * MEMORY_WORDS as u32;
        // Null pointers take the branches that others do not.
        let mut pointer =
            || if random.u8(..4) == 0 { 0 } else { base + 16 * random.u32(..MEMORY_WORDS as u32 / 8) };
        self.memory.fill_with(&mut pointer);
        let mut registers = [0; 8].map(|_| pointer() as i32);
        registers[(REG_ESP - REG_EDI) as usize] = middle as i32 - 4;
        let mut run =
            Run { inside, registers, flags: random.i32(..), steps: 0, end: End::Endless, saved: None };
        RUN.set(&raw mut run);
        unsafe { asm!("int3", "fninit", clobber_abi("C")) };
        RUN.set(std::ptr::null_mut());
        Outcome { end: run.end, registers: run.registers, flags: run.flags, memory: self.memory.to_vec() }
    }
}
