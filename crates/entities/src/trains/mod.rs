//! Brushes that follow paths, and those paths.

mod corner;
mod driver;
mod steering;
mod track;
mod track_train;
mod train;

pub use corner::Corner;
use sdk::{Edict, Use};

/// Uses what a point of the path names, on behalf of whatever has reached it.
fn announce(traveller: Edict, name: &str) {
    let by = Some(traveller.handle());
    traveller.world().fire(name, Use { activator: by, caller: by, ..Use::default() });
}
