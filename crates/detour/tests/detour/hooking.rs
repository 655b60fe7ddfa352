use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use detour::{Hook, Refusal, Removal, Unmovable, install_together};

use crate::{bytes_at, call, place};

/// `mov eax, 7; ret`
const SEVEN: [u8; 6] = [0xB8, 7, 0, 0, 0, 0xC3];

extern "C" fn hundred() -> u32 {
    100
}

extern "C" fn thousand() -> u32 {
    1000
}

fn handled(hook: Result<Hook, Refusal>, handler: extern "C" fn() -> u32) -> Hook {
    unsafe { hook.unwrap().handled_by(handler as usize, false) }.unwrap()
}

fn installed(hook: Hook) -> Hook {
    install_together(vec![hook]).unwrap().remove(0)
}

fn inline(function: usize, handler: extern "C" fn() -> u32) -> Hook {
    installed(handled(unsafe { Hook::inline(function) }, handler))
}

#[test]
fn an_inline_hook_takes_calls_counts_them_and_leaves_no_trace() {
    let function = place(&SEVEN);
    let before = bytes_at(function);
    let hook = inline(function, hundred);
    assert_eq!([call(function), call(function), call(hook.original()), hook.calls()], [100, 100, 7, 2]);
    assert!(!region::query(function as *const u8).unwrap().is_writable());
    assert_eq!(hook.remove(), Removal::Restored);
    assert_eq!((call(function), bytes_at(function)), (7, before));
}

#[test]
fn a_hook_with_no_handler_only_counts() {
    let function = place(&SEVEN);
    let hook = installed(unsafe { Hook::inline(function) }.unwrap());
    assert_eq!([call(function), hook.calls()], [7, 1]);
}

#[test]
fn a_function_that_begins_by_asking_where_it_is_gets_the_old_answer() {
    // call thunk; ret; thunk: mov eax, [esp]; ret
    let function = place(&[0xE8, 1, 0, 0, 0, 0xC3, 0x8B, 0x04, 0x24, 0xC3]);
    assert_eq!(call(inline(function, hundred).original()), function as u32 + 5);
}

#[test]
fn a_short_branch_among_the_moved_bytes_still_lands() {
    // xor eax, eax; jz over; nop; ret; over: mov al, 9; ret
    let function = place(&[0x31, 0xC0, 0x74, 2, 0x90, 0xC3, 0xB0, 9, 0xC3]);
    assert_eq!(call(inline(function, hundred).original()), 9);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn data_that_is_found_from_the_instruction_pointer_is_still_found() {
    // mov eax, [rip + 1]; ret
    let function = place(&[0x8B, 0x05, 1, 0, 0, 0, 0xC3, 42, 0, 0, 0]);
    assert_eq!(call(inline(function, hundred).original()), 42);
}

#[test]
fn what_cannot_be_moved_is_refused_with_the_reason() {
    let cases: [(&[u8], _); 5] = [
        (&[0x31, 0xC0, 0xC3], Unmovable::TooShort),
        (&[0x31, 0xC0, 0xFF, 0xC0, 0x3C, 9, 0x75, 0xFA, 0xC3], Unmovable::JumpedInto),
        (&[0xFF, 0xD0, 0x90, 0x90, 0x90, 0xC3], Unmovable::Branch),
        (&[0xE3, 9, 0x90, 0x90, 0x90, 0xC3], Unmovable::Branch),
        (&[0xFF, 0xFF, 0x90, 0x90, 0x90, 0xC3], Unmovable::Invalid),
    ];
    for (bytes, reason) in cases {
        assert!(matches!(unsafe { Hook::inline(place(bytes)) }, Err(Refusal::Unmovable(it)) if it == reason));
    }
    for nowhere in [0, 16, SEVEN.to_vec().as_ptr() as usize, usize::MAX] {
        assert!(matches!(unsafe { Hook::inline(nowhere) }, Err(Refusal::NoFunction)));
    }
}

#[test]
#[cfg(target_arch = "x86")]
fn a_function_with_an_argument_in_a_register_gets_no_handler() {
    // push ebx; call thunk; mov ebx, edx; pop ebx; ret; thunk: mov ebx, [esp]; ret
    let function = place(&[0x53, 0xE8, 4, 0, 0, 0, 0x89, 0xD3, 0x5B, 0xC3, 0x8B, 0x1C, 0x24, 0xC3]);
    let refused = unsafe { Hook::inline(function).unwrap().handled_by(hundred as *const () as usize, false) };
    assert!(matches!(refused, Err(Refusal::RegisterArgument("edx"))));
}

#[test]
fn vtable_and_pointer_hooks_change_one_read_only_slot() {
    let function = place(&SEVEN);
    let table = place(&[function; 3].map(usize::to_ne_bytes).concat());
    unsafe { region::protect(table as *const u8, 1, region::Protection::READ) }.unwrap();
    let answers = || unsafe { (table as *const [usize; 3]).read_volatile() }.map(call);
    let object = table;
    let hooks = [
        installed(handled(unsafe { Hook::vtable(&raw const object as usize, 2) }, hundred)),
        installed(handled(unsafe { Hook::pointer(table) }, thousand)),
    ];
    assert_eq!((answers(), call(function), hooks[0].original()), ([1000, 7, 100], 7, function));
    assert_eq!(region::query(table as *const u8).unwrap().protection(), region::Protection::READ);
    drop(hooks);
    assert_eq!(unsafe { (table as *const [usize; 3]).read_volatile() }, [function; 3]);
}

#[test]
fn a_hook_that_lies_under_another_is_bypassed_and_the_other_goes_on() {
    let function = place(&SEVEN);
    let (lower, upper) = (inline(function, hundred), inline(function, thousand));
    assert_eq!(call(upper.original()), 100);
    assert_eq!(lower.remove(), Removal::Bypassed);
    assert_eq!([call(function), call(upper.original())], [1000, 7]);
    drop(upper);
    assert_eq!(call(function), 7);
}

#[test]
fn removal_bears_a_module_that_has_been_unloaded() {
    let function = place(&SEVEN);
    let hook = inline(function, hundred);
    unsafe { region::protect(function as *const u8, 1, region::Protection::NONE) }.unwrap();
    assert_eq!(hook.remove(), Removal::Bypassed);
}

#[test]
fn a_group_goes_in_whole_or_not_at_all() {
    let functions = [place(&SEVEN), place(&SEVEN)];
    let group = functions.map(|function| handled(unsafe { Hook::inline(function) }, hundred));
    let _rival = inline(functions[1], thousand);
    assert!(matches!(install_together(group.into()), Err((1, Refusal::Changed))));
    assert_eq!(functions.map(call), [7, 1000]);
}

#[test]
fn another_thread_sees_the_old_function_or_the_new_and_never_a_mixture() {
    // Each of these puts the end of a cache line at another of the five bytes.
    for offset in 59..63 {
        let function = place(&[vec![0xCC; offset], SEVEN.into()].concat()) + offset;
        let (is_over, hooked_calls) = (AtomicBool::new(false), AtomicUsize::new(0));
        std::thread::scope(|scope| {
            let caller = scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    match call(function) {
                        100 => _ = hooked_calls.fetch_add(1, Ordering::Relaxed),
                        other => assert_eq!(other, 7),
                    }
                }
            });
            for round in 0.. {
                let _hook = inline(function, hundred);
                std::thread::yield_now();
                if caller.is_finished() || round >= 50 && hooked_calls.load(Ordering::Relaxed) > 0 {
                    break;
                }
            }
            is_over.store(true, Ordering::Relaxed);
        });
    }
}
