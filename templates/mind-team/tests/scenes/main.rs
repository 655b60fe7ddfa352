//! Scenes: this project's server and clients on the embedded engine.

use {client as _, server as _};

mod example;
mod healing;
