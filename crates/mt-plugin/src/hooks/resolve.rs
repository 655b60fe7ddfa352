//! Follows a target's routes, in order, to a hook that is ready to install.

use std::cell::OnceCell;
use std::ffi::{c_char, c_void};
use std::fmt::{self, Display};

use detour::{Hook, Module};

use super::targets::{Home, Route, Table, Target};
use crate::engine::c_string;
use crate::handler::Handler;
use crate::plugin::Plugin;

pub type Factory = unsafe extern "C" fn(*const c_char, *mut i32) -> *mut c_void;

/// What a route leads to.
enum Found {
    Method { object: usize, slot: usize },
    Address(usize),
}

/// It keeps modules' files in memory, so it lives for one round of installing.
pub struct Resolver<'a> {
    plugin: &'a Plugin,
    modules: [OnceCell<Option<Module>>; 3],
}

impl Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Interface(name, slot) => write!(out, "slot {slot} of {name}"),
            Self::Table(table, slot) => {
                write!(out, "slot {slot} of the {} table", format!("{table:?}").to_lowercase())
            }
            Self::Symbol(name) => write!(out, "symbol {name}"),
            Self::String(text) => write!(out, "string {text:?}"),
            Self::Pattern(_) => write!(out, "pattern"),
            Self::Build { offset, .. } => write!(out, "address {offset:#X}"),
        }
    }
}

impl<'a> Resolver<'a> {
    pub fn new(plugin: &'a Plugin) -> Self {
        Self { plugin, modules: Default::default() }
    }

    /// The hook and how it was found, or else what each route came to.
    pub fn prepare(&self, target: &Target, handler: Option<&Handler>) -> Result<(Hook, String), String> {
        let mut misses = Vec::new();
        for route in &target.routes {
            let found = match self.follow(target, route) {
                Ok(found) => found,
                Err(miss) => {
                    misses.push(format!("{route} {miss}"));
                    continue;
                }
            };
            // SAFETY: the data file vouches for what its routes find, and `features::groups` for the handler's
            // signature. The engine calls these functions on this thread only. `plugin::stop` removes the hook.
            let (kind, hook) = unsafe {
                let (kind, hook) = match found {
                    Found::Method { object, slot } => ("vtable", Hook::vtable(object, slot)),
                    Found::Address(slot) if target.is_pointer => ("pointer", Hook::pointer(slot)),
                    Found::Address(function) => ("inline", Hook::inline(function)),
                };
                match handler {
                    Some(it) => {
                        (kind, hook.and_then(|hook| hook.handled_by(it.address as usize, it.is_method)))
                    }
                    None => (kind, hook),
                }
            };
            // Another route would only find the same function.
            return hook
                .map(|hook| (hook, format!("{kind}, by {route}")))
                .map_err(|why| format!("found by {route}, but {why}"));
        }
        misses.dedup();
        Err(misses.join("; "))
    }

    fn follow(&self, target: &Target, route: &Route) -> Result<Found, String> {
        let module = || self.module(target.home).ok_or("not looked for, because its module cannot be found");
        let address = match route {
            Route::Interface(name, slot) => {
                return Ok(Found::Method { object: self.interface(name).ok_or("not offered")?, slot: *slot });
            }
            Route::Table(table, slot) => {
                let slot = self.table(*table).ok_or("not given to MT")? + slot * size_of::<usize>();
                if target.is_pointer {
                    return Ok(Found::Address(slot));
                }
                let function = detour::read_pointer(slot).ok_or("unreadable")?;
                // It is then some other plugin's wrapper, which the engine itself does not call.
                return module()?
                    .holds(function)
                    .then_some(Found::Address(function))
                    .ok_or("leads elsewhere".into());
            }
            Route::Symbol(name) => module()?.find_symbol(name),
            Route::String(text) => module()?.find_user_of(text),
            Route::Pattern(pattern) => module()?.find_pattern(pattern),
            Route::Build { offset, hash } => module()?.find_offset(*offset, hash),
        };
        address.map(Found::Address).map_err(|miss| miss.to_string())
    }

    fn table(&self, table: Table) -> Option<usize> {
        let engine = &self.plugin.engine;
        let address = match table {
            Table::Engine => engine.table.get() as usize,
            Table::Studio => engine.studio.get() as usize,
            Table::Render => engine.renderer.get()?.table(),
            Table::Client => self.plugin.hooks.client_table.get(),
        };
        (address != 0).then_some(address)
    }

    fn module(&self, home: Home) -> Option<&Module> {
        let (engine, metahook) = (&self.plugin.engine, self.plugin.hooks.metahook.get());
        // SAFETY: the engine keeps its table, and unloads none of these while it is calling MT.
        let load = || unsafe {
            Module::containing(match (home, metahook) {
                (Home::Engine, Some(metahook)) => return Some(metahook.engine()),
                (Home::Engine, None) => engine.table.get().as_ref()?.Cmd_Argc? as usize,
                (Home::Renderer, _) => engine.renderer.get()?.own_function()?,
                (Home::OpenGl, _) => *edge::opengl()?.get::<usize>(b"glTexImage2D").ok()?,
            })
        };
        self.modules[home as usize].get_or_init(load).as_ref()
    }

    fn interface(&self, name: &str) -> Option<usize> {
        const EXPORT: &str = "CreateInterface";
        let (name, vgui2) = (c_string(name), edge::already_loaded("vgui2.dll", "vgui2.so"));
        // SAFETY: in both modules that export is a factory.
        unsafe {
            let engines = match self.plugin.hooks.metahook.get() {
                Some(metahook) => metahook.factory(),
                None => self
                    .module(Home::Engine)?
                    .find_symbol(EXPORT)
                    .ok()
                    .map(|it| std::mem::transmute::<usize, Factory>(it)),
            };
            let vgui2s =
                vgui2.as_ref().and_then(|library| Some(*library.get::<Factory>(EXPORT.as_bytes()).ok()?));
            let mut objects =
                [engines, vgui2s].into_iter().flatten().map(|factory| factory(name.as_ptr(), &mut 0));
            objects.find(|object| !object.is_null()).map(|object| object as usize)
        }
    }
}
