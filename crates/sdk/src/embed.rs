//! A game linked into a program, for an engine in the same program to run.
//!
//! Each call makes a fresh instance, so one process can hold a server and many clients, on any number
//! of threads. The engine reaches it through the same C functions that a built library exports.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::NonNull;

use engine_abi::GameLibrary;
use vgui_api::abi::Table;

use crate::class::{self, Class};
use crate::client::ui::{Probe, Supply};
use crate::client::{self, Client};
use crate::{World, ffi, server};

/// The program holds no such library.
#[derive(Debug, thiserror::Error)]
#[error(
    "no crate in this program calls `{0}`; a dependency that no line names is left out, \
     so add `use that_crate as _;`"
)]
pub struct NotLinked(&'static str);

struct LinkedServer {
    world: Box<World>,
    classes: BTreeMap<&'static str, &'static Class>,
}

// SAFETY: the addresses are those of the functions that a built library exports under the same names.
unsafe impl GameLibrary for LinkedServer {
    fn symbol(&self, name: &str) -> Option<NonNull<c_void>> {
        server::exports::symbol(name).or_else(|| ffi::address(self.classes.get(name)?.constructor as _))
    }

    fn activate(&self) {
        // SAFETY: the world is boxed, and dropping it clears the pointer.
        unsafe { server::INSTANCE.with(|instance| instance.point_to(&self.world)) };
    }
}

impl Drop for LinkedServer {
    fn drop(&mut self) {
        server::INSTANCE.with(|instance| instance.forget(&self.world));
    }
}

struct LinkedClient(Box<Client>);

// SAFETY: the addresses are those of the functions that a built library exports under the same names.
unsafe impl GameLibrary for LinkedClient {
    fn symbol(&self, name: &str) -> Option<NonNull<c_void>> {
        client::exports::symbol(name)
    }

    fn activate(&self) {
        // SAFETY: the client is boxed, and dropping it clears the pointer.
        unsafe { client::INSTANCE.with(|instance| instance.point_to(&self.0)) };
    }
}

impl Drop for LinkedClient {
    fn drop(&mut self) {
        client::INSTANCE.with(|instance| instance.forget(&self.0));
    }
}

/// A new instance of the server that [`export_server!`](crate::export_server) names.
pub fn server() -> Result<Box<dyn GameLibrary>, NotLinked> {
    let world = Box::new(World::linked().ok_or(NotLinked("export_server!"))?);
    Ok(Box::new(LinkedServer { world, classes: class::all() }))
}

/// A new instance of the client that [`export_client!`](crate::export_client) names.
pub fn client() -> Result<Box<dyn GameLibrary>, NotLinked> {
    Ok(Box::new(linked_client()?))
}

/// The same, with `vgui_dll`'s table linked in, and a way to see what it draws.
pub fn client_with_ui(table: &'static Table) -> Result<(Box<dyn GameLibrary>, Probe), NotLinked> {
    let client = linked_client()?;
    client.0.interface.toolkit.supply.set(Supply::Linked(table));
    let probe = Probe(client.0.interface.clone());
    Ok((Box::new(client), probe))
}

fn linked_client() -> Result<LinkedClient, NotLinked> {
    let client = Client::linked().ok_or(NotLinked("export_client!"))?;
    client.plugin.is_unwanted.set(true);
    Ok(LinkedClient(Box::new(client)))
}
