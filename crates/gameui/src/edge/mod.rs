//! The library's exports, and the boundary that each of them passes.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86")]
mod goldsrc;
mod xash;

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;

use vgui_api::{Output, Ui};

use crate::{Engine, Family, Files, Menu};

/// The state of the library under one engine.
trait Edge: Any {
    fn print(&self, line: &str);
}

thread_local! {
    /// With a destructor it would keep the library from being unloaded.
    static INSTANCE: RefCell<ManuallyDrop<Option<Rc<dyn Edge>>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

/// A call that is under way keeps the old one alive until it returns.
fn set_instance(edge: Option<Rc<dyn Edge>>) {
    drop(INSTANCE.with_borrow_mut(|instance| std::mem::replace(&mut **instance, edge)));
}

fn instance() -> Option<Rc<dyn Edge>> {
    INSTANCE.with_borrow(|instance| (**instance).clone())
}

/// Runs an export's body on an aligned stack. After a panic the engine gets the default answer.
#[inline(always)]
fn guarded<R: Default>(name: &str, body: impl FnOnce() -> R) -> R {
    ::edge::aligned(move || {
        catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
            report(name, &*panic);
            R::default()
        })
    })
}

#[cold]
fn report(name: &str, panic: &(dyn Any + Send)) {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    let line = format!("error: panic in the menu's {name}: {}", cause.unwrap_or("no message"));
    // If this panics too, there is nobody left to tell.
    let _ = catch_unwind(|| instance().inspect(|edge| edge.print(&line)).is_some());
}

/// Runs `body` if the instance is an `E`. Call it inside [`guarded`].
fn with<E: Edge, R: Default>(body: impl FnOnce(&E) -> R) -> R {
    instance().and_then(|edge| (&*edge as &dyn Any).downcast_ref().map(body)).unwrap_or_default()
}

/// The menu, drawing with the engine's OpenGL; or why there can be none.
fn start_menu(engine: Rc<dyn Engine>) -> Result<Menu, String> {
    // Steam's builds load this library from another game's folder.
    let beside = Ui::library_path();
    let in_mod =
        Path::new(&engine.game_folder()).join("cl_dlls").join(beside.file_name().unwrap_or_default());
    let path = if beside.is_file() { beside } else { std::path::absolute(&in_mod).unwrap_or(in_mod) };
    let ui = Ui::load(&path, Files(engine.clone()))
        .map_err(|error| format!("vgui_dll {error}. Install the game again"))?;
    match ui.set_output(if engine.family() == Family::Xash { Output::XASH_OPENGL } else { Output::OPENGL }) {
        true => Ok(Menu::new(engine, ui)),
        false => Err(NO_OPENGL.into()),
    }
}

const NO_OPENGL: &str = "it cannot draw with this renderer. Choose OpenGL";

/// A C string that is lent for one call, or null. Only an engine or a `&CStr` can make one.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
struct Text<'a>(*const c_char, PhantomData<&'a CStr>);

impl<'a> Text<'a> {
    const fn of(text: &'a CStr) -> Self {
        Self(text.as_ptr(), PhantomData)
    }

    fn read(self) -> String {
        if self.0.is_null() {
            return String::new();
        }
        // SAFETY: it is a C string, by how it was made.
        formats::text::decode_c_string(unsafe { CStr::from_ptr(self.0) }.to_bytes()).into_owned()
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// Copies a file that an engine has loaded.
///
/// # Safety
///
/// `start` is null, or points to `length` bytes.
unsafe fn copied(start: *const u8, length: i32) -> Option<Vec<u8>> {
    let length = usize::try_from(length).ok().filter(|_| !start.is_null())?;
    // SAFETY: the caller's promise.
    Some(unsafe { std::slice::from_raw_parts(start, length) }.to_vec())
}

/// Another library of the same kind as this one, unless it is a copy of this one.
fn other_library(path: &str) -> Option<libloading::Library> {
    // SAFETY: it is one of the engine's own libraries, and neither symbol is used.
    unsafe {
        let library = libloading::Library::new(std::path::absolute(path).ok()?).ok()?;
        library.get::<*const ()>(b"MindTeamMenu").is_err().then_some(library)
    }
}

/// Marks this library, under whatever name it has been installed.
#[unsafe(no_mangle)]
extern "C" fn MindTeamMenu() {}

/// The ports on which engines look for servers.
const SERVER_PORTS: std::ops::Range<u16> = 27015..27025;
