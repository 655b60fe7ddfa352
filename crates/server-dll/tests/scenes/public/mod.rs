//! What a server on the internet needs.

mod admins;
mod downloads;
mod voices;

use std::ffi::CString;

use host::{ClientId, Outgoing, Peer};
use scene::Scene;

fn peer(address: &str, id: &str) -> Peer {
    Peer { address: format!("{address}:27005"), id: CString::new(id).unwrap(), is_proxy: false }
}

/// Someone with no client library. The error is why they are refused.
fn arrive(scene: &mut Scene, peer: &Peer, name: &str) -> Result<ClientId, String> {
    scene.act(|host| Ok(host.connect_from(peer, name))).unwrap().map_err(|error| error.to_string())
}

/// Returns all that they are then sent, as text.
fn typed(scene: &mut Scene, who: ClientId, command: &str) -> String {
    scene.act(|host| Ok(host.take_outbox(who)));
    scene.act(|host| host.client_command(who, command));
    told(scene, who)
}

/// The same, of all that has not been read.
fn told(scene: &mut Scene, who: ClientId) -> String {
    scene.wait_ms(500);
    let text = |sent| match sent {
        Outgoing::Print(text) | Outgoing::Disconnect(text) => text,
        Outgoing::Message(message) => String::from_utf8_lossy(&message.data).into_owned(),
        _ => String::new(),
    };
    scene.act(|host| Ok(host.take_outbox(who))).unwrap().into_iter().map(text).collect()
}

fn is_here(scene: &Scene, who: ClientId) -> bool {
    scene.host().client(who).is_some()
}
