//! What can go wrong in a host.

/// Why a host could not start or go on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// The game library cannot be loaded, or is not one.
    #[error("{0}")]
    Library(String),
    /// A map is missing or damaged.
    #[error("{file}: {cause}")]
    Map {
        /// Its name in the mod folder.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Neither the engine nor the game has a cvar of this name.
    #[error("there is no cvar called \"{0}\"")]
    UnknownCvar(String),
    /// A client was turned away, for this reason.
    #[error("the server refused the client: {0}")]
    Refused(String),
    /// The entity or player is no longer there.
    #[error("the entity or player is gone")]
    Gone,
    /// The game did something that stops GoldSrc. The host runs no more frames.
    #[error("the server stopped: {0}")]
    Fatal(EngineError),
}

/// A misuse of the engine by the game.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{call}: {cause}")]
pub struct EngineError {
    /// The engine function or stage that met it.
    pub call: &'static str,
    /// What was wrong.
    pub cause: String,
    /// Whether it stopped the server.
    pub fatal: bool,
}
