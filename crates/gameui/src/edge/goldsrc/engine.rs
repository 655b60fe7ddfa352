//! Valve's engine as an [`Engine`].

use std::cell::Cell;
use std::ffi::c_int;
use std::net::SocketAddrV4;

use engine_abi::{cl_enginefunc_t, net_response_t, netadr_t};
use vgui_api::Key;

use super::GoldSrc;
use super::classes::{BaseUi, Factory, FileSystem, MenuServices};
use crate::edge::{SERVER_PORTS, Text, c_string, copied, guarded, with};
use crate::{Engine, Family, Link, Server, Signal, Video};

const ON_THE_HEAP: c_int = 5;
const BROADCAST: u8 = 2;
const DETAILS: c_int = 4;
const MANY_ANSWERS: c_int = 1;
const SEARCH_SECONDS: f64 = 2.0;
const MOST_MAPS: usize = 65_536;

/// Calls a slot of the engine's table, if it is filled. Slots are read one at a time, as tables differ in length.
macro_rules! call {
    ($engine:expr, $slot:ident($($argument:expr),*)) => {
        // SAFETY: the promise of `Services::new`; and each pointer is to what outlives the call.
        unsafe { (*$engine.table).$slot.map(|slot| slot($($argument),*)).unwrap_or_default() }
    };
}

pub struct Services {
    table: *const cl_enginefunc_t,
    base: BaseUi,
    menu: MenuServices,
    files: FileSystem,
    /// Whether the engine takes the menu to be open.
    pub is_active: Cell<bool>,
    pub is_loading: Cell<bool>,
    has_searched: Cell<bool>,
}

impl Services {
    /// # Safety
    ///
    /// `table` is the engine's, which keeps it until the library is unloaded.
    pub unsafe fn new(table: *const cl_enginefunc_t, factories: &[Factory]) -> Option<Self> {
        Some(Self {
            table: Some(table).filter(|table| !table.is_null())?,
            base: BaseUi::find(factories)?,
            menu: MenuServices::find(factories)?,
            files: FileSystem::find(factories)?,
            is_active: Cell::new(false),
            is_loading: Cell::new(false),
            has_searched: Cell::new(false),
        })
    }

    /// In the engine's own font.
    pub fn draw_line(&self, x: c_int, y: c_int, line: &str) {
        let line = c_string(line);
        call!(self, pfnDrawConsoleString(x, y, line.as_ptr()));
    }

    /// The engine must not call back into a library that has been unloaded.
    pub fn end_search(&self) {
        // SAFETY: the promise of `new`. Each request's number is its port.
        unsafe {
            let cancel = (*self.table).pNetAPI.as_ref().and_then(|network| network.CancelRequest);
            if let Some(cancel) = cancel.filter(|_| self.has_searched.take()) {
                SERVER_PORTS.for_each(|port| cancel(port.into()));
            }
        }
    }
}

unsafe extern "C" fn server_answered(answer: *mut net_response_t) {
    let list = |edge: &GoldSrc| {
        // SAFETY: the engine passes an answer, which for a request for details is an info string.
        let Some(answer) = (unsafe { answer.as_ref() }).filter(|answer| answer.error == 0) else { return };
        let (from, info) = (answer.remote_address, Text(answer.response.cast(), Default::default()));
        let address = SocketAddrV4::new(from.ip.into(), u16::from_be(from.port));
        edge.send(Signal::Server(Server::from_info(address.to_string(), Family::GoldSrc, &info.read())));
    };
    guarded("server_answered", || with(list))
}

fn read(text: *const std::ffi::c_char) -> String {
    Text(text, Default::default()).read()
}

impl Engine for Services {
    fn family(&self) -> Family {
        Family::GoldSrc
    }

    fn game_folder(&self) -> String {
        read(call!(self, pfnGetGameDirectory())).rsplit(['/', '\\']).next().unwrap_or_default().into()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let (path, mut length) = (c_string(path), 0);
        let start = call!(self, COM_LoadFile(path.as_ptr(), ON_THE_HEAP, &mut length));
        // SAFETY: the engine has loaded that many bytes.
        let file = unsafe { copied(start, length) }?;
        call!(self, COM_FreeFile(start.cast()));
        Some(file)
    }

    fn map_files(&self) -> Vec<String> {
        let mut search = 0;
        let first = self.files.find_first(Text::of(c"maps/*.bsp"), &mut search, Text::default()).read();
        if first.is_empty() {
            return Vec::new();
        }
        let next = |_: &String| Some(self.files.find_next(search).read()).filter(|name| !name.is_empty());
        let names = std::iter::successors(Some(first), next).take(MOST_MAPS).collect();
        self.files.end_search(search);
        names
    }

    fn cvar(&self, name: &str) -> String {
        let name = c_string(name);
        read(call!(self, pfnGetCvarString(name.as_ptr())))
    }

    fn set_cvar(&self, name: &str, value: &str) {
        let (name, value) = (c_string(name), c_string(value));
        call!(self, Cvar_Set(name.as_ptr(), value.as_ptr()));
    }

    fn run(&self, command: &str) {
        let line = c_string(&format!("{command}\n"));
        call!(self, pfnClientCmd(line.as_ptr()));
    }

    fn print(&self, line: &str) {
        let line = c_string(line);
        call!(self, Con_Printf(c"%s\n".as_ptr(), line.as_ptr()));
    }

    fn link(&self) -> Link {
        match read(call!(self, pfnGetLevelName())).is_empty() {
            _ if self.is_loading.get() => Link::Connecting,
            true => Link::Offline,
            false => Link::Playing,
        }
    }

    fn connect(&self, address: &str, _: Family) {
        self.run(&format!("connect {address}"));
    }

    fn find_servers(&self) {
        self.end_search();
        // SAFETY: the promise of `new`. An address is plain numbers, and the engine copies it.
        unsafe {
            let Some(network) = (*self.table).pNetAPI.as_ref() else { return };
            let Some((start, ask)) = network.InitNetworking.zip(network.SendRequest) else { return };
            start();
            self.has_searched.set(true);
            for port in SERVER_PORTS {
                let mut all = netadr_t { type_: BROADCAST.into(), port: port.to_be(), ..std::mem::zeroed() };
                ask(port.into(), DETAILS, MANY_ANSWERS, SEARCH_SECONDS, &mut all, Some(server_answered));
            }
        }
    }

    fn give_input(&self, to_menu: bool) {
        match (self.is_active.get(), to_menu) {
            (false, true) => self.base.activate_game_ui(),
            (true, false) => self.base.hide_game_ui(),
            _ => {}
        }
    }

    fn key_name(&self, key: Key) -> String {
        self.menu.key_name(key.0).read()
    }

    fn binding(&self, key: Key) -> String {
        self.menu.binding(key.0).read()
    }

    fn bind(&self, key: Key, command: &str) {
        // The engine calls a key that it does not know `<UNKNOWN KEYNUM>`.
        match self.key_name(key) {
            name if name.is_empty() || name.contains([' ', '"']) => {}
            name if command.is_empty() => self.run(&format!("unbind \"{name}\"")),
            name => self.run(&format!("bind \"{name}\" \"{command}\"")),
        }
    }

    fn video_sizes(&self) -> Vec<[u32; 2]> {
        let (mut first, mut count) = (std::ptr::null(), 0);
        self.menu.video_modes(&mut first, &mut count);
        let count = if first.is_null() { 0 } else { count.max(0) as usize };
        // SAFETY: the engine has that many modes, each a width, a height and a depth.
        let modes = (0..count).map(|index| unsafe { first.add(index).read() });
        modes.map(|[width, height, _]| [width as u32, height as u32]).collect()
    }

    fn video(&self) -> Video {
        let ([mut width, mut height, mut bits, mut is_windowed], mut renderer) = ([0; 4], [0; 64]);
        self.menu.video_mode(&mut width, &mut height, &mut bits);
        self.menu.renderer(&mut renderer, 64, &mut is_windowed);
        Video { size: [width as u32, height as u32], is_full_screen: is_windowed == 0 }
    }

    fn set_video(&self, Video { size: [width, height], is_full_screen }: Video) {
        self.run(&format!("_setvideomode {width} {height} 32"));
        self.run(if is_full_screen { "_setrenderer gl fullscreen" } else { "_setrenderer gl windowed" });
        self.run("_restart");
    }
}
