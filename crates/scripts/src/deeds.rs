//! What a script does that can run other scripts. It waits until the call is over, so that they never nest.

use std::cell::RefCell;

use sdk::World;

use crate::sandbox::{Outcome, in_world};

/// In one call of a script's.
const MOST_DEEDS: usize = 64;
/// What each counts for, in operations.
const COST: usize = 100;

type Deed = Box<dyn FnOnce(&World)>;

#[derive(Default)]
pub struct Deeds(RefCell<Vec<Deed>>);

impl Deeds {
    pub fn take(&self) -> Vec<Deed> {
        self.0.take()
    }
}

pub fn later(deed: impl FnOnce(&World) + 'static) -> Outcome<()> {
    in_world(|_, call| {
        let mut deeds = call.deeds.0.borrow_mut();
        if deeds.len() >= MOST_DEEDS {
            return Err(format!("it does more than {MOST_DEEDS} things to the world in one call").into());
        }
        call.charge(COST);
        deeds.push(Box::new(deed));
        Ok(())
    })
}
