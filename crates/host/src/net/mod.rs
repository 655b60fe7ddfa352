//! Remote clients: the network between them and the server, and the server's end of it.

mod channel;
mod commands;
mod connection;
mod encoders;
mod ledger;
mod link;
mod listener;
mod protocol;
mod record;
mod remote;
mod rewind;
mod snapshot;
mod tables;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub(crate) use channel::{Channel, WireSize};
use connection::Connection;
pub(crate) use encoders::fill;
pub use ledger::{Difference, Misprediction, Predictions};
pub use link::{Network, Traffic};
pub use listener::Listener;
pub(crate) use protocol::*;
pub use remote::{Mark, RemoteClient, RemoteConfig};
pub use tables::Misfit;
use tables::Tables;

/// The server's networking.
#[derive(Default)]
pub(crate) struct Net {
    /// Read when the first client connects.
    tables: OnceCell<Rc<Tables>>,
    encoders: encoders::Encoders,
    map: RefCell<snapshot::MapBaselines>,
    connections: RefCell<Vec<Rc<Connection>>>,
}

impl Net {
    /// A copy of the list, since the game may be called while it is gone through.
    fn connections(&self) -> Vec<Rc<Connection>> {
        // Once the far end has let go of its wire, packets would only pile up there.
        self.connections.borrow_mut().retain(|connection| Rc::strong_count(&connection.wire) > 1);
        self.connections.borrow().clone()
    }
}
