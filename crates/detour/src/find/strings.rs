//! Finds a function by a text that it uses, with no symbols or unwinding tables.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use iced_x86::Instruction;

use super::{Miss, only};
use crate::code::LONGEST_FUNCTION;
use crate::{Code, Module};

const CALL: u8 = 0xE8;
const LEA: u8 = 0x8D;

impl Module {
    /// The one function that refers to a C string that holds `text`. It must be called directly somewhere.
    pub fn find_user_of(&self, text: &str) -> Result<usize, Miss> {
        let strings = self.strings_holding(text.as_bytes());
        let is_string = |address: usize| strings.iter().any(|it| it.contains(&address));
        let mut users = Vec::new();
        for code in self.code().filter(|_| !strings.is_empty()) {
            let called = call_targets(code);
            for (place, _) in
                operands(code).filter(|&(place, value)| self.meanings(code, place, value).any(is_string))
            {
                users.push(function_holding(code, &called, place));
            }
        }
        // A use that cannot be placed may be the very function that is wanted.
        only(users.into_iter().collect::<Option<Vec<_>>>().ok_or(Miss::Unplaced)?)
    }

    /// For each, the addresses that it may be referred to by: linkers merge a string with another's tail.
    fn strings_holding(&self, text: &[u8]) -> Vec<RangeInclusive<usize>> {
        let is_text = |byte: &&u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let mut found = Vec::new();
        for Code { bytes, address } in self.contents().filter(|_| !text.is_empty()) {
            for (offset, _) in
                bytes.windows(text.len()).enumerate().filter(|(_, it)| it[0] == text[0] && *it == text)
            {
                let before = bytes[..offset].iter().rev().take_while(is_text).count();
                found.push(address + offset - before..=address + offset);
            }
        }
        found
    }

    /// The addresses that a 32-bit operand at `place` might stand for. A distance is a small number, which much
    /// else looks like, so it counts only in a `lea`.
    fn meanings(&self, code: Code, place: usize, value: i32) -> impl Iterator<Item = usize> {
        let is_lea = matches!(code.bytes[..place - code.address], [.., LEA, _]);
        let (absolute, base) =
            if usize::BITS == 32 { (Some(0), self.offset_table) } else { (None, Some(place + 4)) };
        let origins = absolute.into_iter().chain(base.filter(|_| is_lea));
        origins.map(move |origin| origin.wrapping_add_signed(value as isize))
    }
}

/// Every four bytes, whether or not they are an operand.
fn operands(code: Code) -> impl Iterator<Item = (usize, i32)> {
    (code.address..).zip(code.bytes.array_windows().map(|&bytes| i32::from_le_bytes(bytes)))
}

fn call_targets(code: Code) -> BTreeSet<usize> {
    let calls = code.bytes.iter().zip(operands(code).skip(1)).filter(|(opcode, _)| **opcode == CALL);
    let targets = calls.map(|(_, (place, value))| (place + 4).wrapping_add_signed(value as isize));
    targets.filter(|&target| code.range().contains(&target) && follows_an_end(code, target)).collect()
}

/// Whether what comes before could be the end of another function. It weeds out bytes that only look like a call.
fn follows_an_end(code: Code, address: usize) -> bool {
    address.is_multiple_of(16)
        || matches!(
            code.bytes[..address - code.address],
            [.., 0xCC | 0x90 | 0xC3] | [.., 0xC2, _, 0] | [.., 0xEB, _] | [.., 0xE9 | CALL, _, _, _, _]
        )
}

/// The nearest called function from which the instruction that has its operand at `place` can be reached.
fn function_holding(code: Code, called: &BTreeSet<usize>, place: usize) -> Option<usize> {
    let covers = |it: &Instruction| (it.ip() as usize) < place && place + 4 <= it.next_ip() as usize;
    called
        .range(place.saturating_sub(LONGEST_FUNCTION)..place)
        .next_back()
        .copied()
        .filter(|&start| code.function(start).iter().any(covers))
}
