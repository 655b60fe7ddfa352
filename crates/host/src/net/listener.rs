//! Players who are sent all that a client is, but have no client library, so that any game can have 32 of them.

use std::rc::Rc;

use super::connection::Connection;
use super::{Channel, ClientPacket, Network, ToClient, ToServer, Traffic, Wire};
use crate::server::Peer;
use crate::{ClientId, Error, Host};

/// The far end of such a player's connection. Their commands go by [`Host::run_command`].
pub struct Listener {
    /// The player.
    pub id: ClientId,
    wire: Rc<Wire>,
    channel: Channel<ToServer>,
}

impl Listener {
    /// Signs on and acknowledges what has come, as a client on a perfect connection does. Call it before each frame.
    pub fn acknowledge(&mut self) {
        loop {
            let Some(packet) = self.wire.to_client.borrow_mut().receive(u64::MAX) else { break };
            let Some(arrival) = self.channel.accept(packet.header) else { continue };
            for message in arrival.reliable.iter() {
                if let ToClient::Level { level, .. } = message {
                    self.channel.queue(ToServer::Spawn(level.serial));
                }
            }
            let base = packet.snapshot.map(|_| self.channel.incoming);
            let answer = ClientPacket { header: self.channel.next_header(), base, commands: None };
            self.wire.to_server.borrow_mut().send(0, answer, 0);
        }
    }

    /// What the server has sent it.
    pub fn received(&self) -> Traffic {
        self.wire.to_client.borrow().traffic
    }
}

impl Host {
    /// Connects a player who predicts weapons, and asks for `updates` packets a second.
    pub fn connect_listener(&mut self, name: &str, updates: u8) -> Result<Listener, Error> {
        let wire = self.engine.lay_wire(Network::default(), &mut fastrand::Rng::with_seed(0))?;
        let info = [("name", name), ("cl_lw", "1"), ("cl_lc", "1"), ("cl_updaterate", &updates.to_string())];
        let id = self
            .run(|server| server.connect_client(&Peer::default(), &info).map(ClientId::of))?
            .map_err(Error::Refused)?;
        self.engine.net.connections.borrow_mut().push(Rc::new(Connection::new(id, wire.clone())));
        Ok(Listener { id, wire, channel: Channel::default() })
    }
}
