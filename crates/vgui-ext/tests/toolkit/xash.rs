//! The Xash3D back end, on tables that keep textures as the engine does.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};

use vgui_api::{Color, Output, Ui};

const UPDATE: c_int = 1 << 18;

#[derive(Default)]
struct Renderer {
    /// Their numbers start at 1.
    textures: Vec<Option<CString>>,
    uploads: usize,
    mistakes: Vec<&'static str>,
}

thread_local! {
    static RENDERER: RefCell<Renderer> = RefCell::default();
}

extern "C" fn parameter(which: c_int, _: c_int) -> isize {
    if matches!(which, 23 | 24) { 600 } else { 0 }
}

unsafe extern "C" fn find(name: *const c_char) -> c_int {
    // SAFETY: a texture's name is a C string.
    let name = Some(unsafe { CStr::from_ptr(name) });
    let found = RENDERER.with_borrow(|it| it.textures.iter().position(|known| known.as_deref() == name));
    found.map_or(0, |index| index as c_int + 1)
}

unsafe extern "C" fn create(
    name: *const c_char,
    _: c_int,
    _: c_int,
    _: *const c_void,
    flags: c_int,
) -> c_int {
    // SAFETY: a texture's name is a C string.
    let (found, name) = unsafe { (find(name), CStr::from_ptr(name)) };
    RENDERER.with_borrow_mut(|it| {
        it.uploads += 1;
        match (found, flags & UPDATE != 0) {
            (0, true) => it.mistakes.push("updated a lost texture"),
            (0, false) => it.textures.push(Some(name.into())),
            (_, false) => it.mistakes.push("made a texture twice"),
            (_, true) => {}
        }
        if found == 0 { it.textures.len() as c_int } else { found }
    })
}

extern "C" fn free(number: u32) {
    RENDERER.with_borrow_mut(|it| it.textures[number as usize - 1] = None);
}

extern "C" fn bind(_: c_int, number: u32) {
    RENDERER.with_borrow_mut(|it| {
        if number != 0 && it.textures.get(number as usize - 1).is_none_or(Option::is_none) {
            it.mistakes.push("bound a lost texture");
        }
    });
}

/// How many textures a frame sends.
fn uploads(ui: &Ui, text: &str) -> usize {
    ui.frame(|canvas| {
        canvas.fill(canvas.screen(), Color::BLACK);
        canvas.text_in(canvas.screen(), canvas.font("Default").colored(Color::WHITE), text);
    });
    RENDERER.with_borrow_mut(|it| std::mem::take(&mut it.uploads))
}

#[test]
fn textures_are_sent_when_they_change_and_after_a_video_restart_and_are_freed_at_the_end() {
    let mut render = [std::ptr::null::<()>(); 34];
    (render[0], render[12], render[16]) = (parameter as _, find as _, create as _);
    (render[19], render[33]) = (free as _, bind as _);
    let triangles = [0_usize; size_of::<engine_abi::triangleapi_t>()];
    let ui = crate::start().1;
    // SAFETY: the slots are where Xash3D has them, and the rest are empty.
    assert!(ui.set_output(unsafe { Output::xash(render.as_ptr().cast(), triangles.as_ptr().cast()) }));
    assert_eq!(["ab", "ba", "abc"].map(|text| uploads(&ui, text)), [2, 0, 1]);
    for are_lost in [false, true] {
        if are_lost {
            RENDERER.with_borrow_mut(|it| it.textures.fill(None));
        }
        ui.video_restarted();
        assert_eq!(["abc", "abc"].map(|text| uploads(&ui, text)), [2, 0]);
    }
    drop(ui);
    let Renderer { textures, mistakes, .. } = RENDERER.take();
    assert_eq!((textures, mistakes), (vec![None; 4], Vec::new()));
}
