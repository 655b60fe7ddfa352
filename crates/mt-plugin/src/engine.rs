//! The engine's tables, behind safe calls. Under MetaHook they come late, and until then each call does nothing.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char};
use std::path::PathBuf;

use engine_abi::{LOAD_TO_HEAP, cl_enginefunc_t, engine_studio_api_t, net_status_t};
use formats::picture::{self, Decoded};

use crate::xash::Renderer;

/// Calls a slot of a table, if both are there.
macro_rules! call {
    ($table:expr, $slot:ident($($argument:expr),*)) => {{
        let table = $table;
        // SAFETY: the engine keeps its tables, and pointers are to what outlives the call.
        unsafe { if table.is_null() { None } else { (*table).$slot.map(|slot| slot($($argument),*)) } }
    }};
}
pub(crate) use call;

#[derive(Default)]
pub struct Engine {
    pub table: Cell<*const cl_enginefunc_t>,
    pub studio: Cell<*const engine_studio_api_t>,
    pub renderer: Cell<Option<Renderer>>,
    /// Warnings that wait for a console, and those already given for this map.
    unprinted: RefCell<Vec<String>>,
    given: RefCell<BTreeSet<String>>,
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// # Safety
///
/// It is a C string or null.
pub unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: the caller's promise.
    let bytes = if pointer.is_null() { &[] } else { unsafe { CStr::from_ptr(pointer) }.to_bytes() };
    formats::text::decode_c_string(bytes).into_owned()
}

/// The mod folder: MT is in its `plugins`, or its `metahook/plugins`.
pub fn game_folder() -> PathBuf {
    let file = edge::own_file();
    let is_metahooks =
        |folder: &&std::path::Path| folder.file_name().is_some_and(|it| it.eq_ignore_ascii_case("metahook"));
    file.ancestors().skip(2).find(|folder| !is_metahooks(folder)).map(Into::into).unwrap_or_default()
}

impl Engine {
    pub fn is_xash(&self) -> bool {
        call!(self.table.get(), pfnGetCvarPointer(c"host_ver".as_ptr())).is_some_and(|cvar| !cvar.is_null())
    }

    pub fn print(&self, line: &str) {
        const LONGEST_LINE: usize = 900;
        let line = line[..line.floor_char_boundary(LONGEST_LINE)].replace(char::is_control, " ");
        call!(self.table.get(), pfnConsolePrint(c_string(&(line + "\n")).as_ptr()));
    }

    pub fn warn(&self, warning: String) {
        if self.given.borrow_mut().insert(warning.clone()) {
            self.unprinted.borrow_mut().push(warning);
        }
    }

    pub fn print_warnings(&self) {
        if !self.table.get().is_null() {
            self.unprinted.take().iter().for_each(|warning| self.print(&format!("MT: {warning}")));
        }
    }

    pub fn forget_warnings(&self) {
        self.given.take();
    }

    pub fn run(&self, command: &str) {
        call!(self.table.get(), pfnClientCmd(c_string(&format!("{command}\n")).as_ptr()));
    }

    pub fn cvar(&self, name: &CStr) -> f32 {
        call!(self.table.get(), pfnGetCvarFloat(name.as_ptr())).unwrap_or_default()
    }

    pub fn set_cvar(&self, name: &CStr, value: f32) {
        call!(self.table.get(), Cvar_SetValue(name.as_ptr(), value));
    }

    /// Such as `maps/mt_depot.bsp`; empty between maps.
    pub fn map(&self) -> String {
        // SAFETY: the engine returns a C string or null.
        call!(self.table.get(), pfnGetLevelName()).map(|name| unsafe { text(name) }).unwrap_or_default()
    }

    pub fn connection(&self) -> Option<net_status_t> {
        let table = Some(self.table.get()).filter(|table| !table.is_null())?;
        // SAFETY: the engine keeps its table.
        let (network, mut status) = (unsafe { (*table).pNetAPI }, net_status_t::default());
        call!(network, Status(&mut status));
        (status.connected != 0).then_some(status)
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        let (table, mut length) = (self.table.get(), 0);
        let Some(contents) = call!(table, COM_LoadFile(c_string(path).as_ptr(), LOAD_TO_HEAP, &mut length))
        else {
            return std::fs::read(game_folder().join(path)).ok();
        };
        let contents = Some(contents).filter(|contents| !contents.is_null())?;
        // SAFETY: the engine has lent that many bytes, until they are given back.
        let file = unsafe { std::slice::from_raw_parts(contents, length.max(0) as usize) }.to_vec();
        call!(table, COM_FreeFile(contents.cast()));
        Some(file)
    }

    pub fn picture(&self, name: &str) -> Result<Decoded, String> {
        picture::named(name, |path| self.read(path)).map_err(|cause| format!("{name}: {cause}"))
    }
}
