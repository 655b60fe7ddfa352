//! What both sides share of screen effects.

use crate::Message;

/// The chain that the map wants every client to run.
#[derive(Message)]
pub(crate) struct MapEffects(pub String);

crate::lasting!(MapEffects);
