//! The client's copy of the server's weapon table.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Client, Incoming};
use crate::weapon::Arsenal;
use crate::weapon::transfer::{ANSWER, HAVE, LARGEST_TEXT, WANT, WeaponPart, WeaponTable};

#[derive(Default)]
pub(super) struct Armoury {
    built_in: OnceCell<Rc<Arsenal>>,
    received: RefCell<Option<Rc<Arsenal>>>,
    /// The length that was announced, and the bytes so far.
    arriving: RefCell<Option<(usize, Vec<u8>)>>,
}

impl Client {
    /// Every kind of weapon, as the server has them.
    pub fn arsenal(&self) -> Rc<Arsenal> {
        let Armoury { built_in, received, .. } = &self.armoury;
        let built_in = || built_in.get_or_init(|| Rc::new(Arsenal::linked(None, None).0)).clone();
        received.borrow().clone().unwrap_or_else(built_in)
    }

    /// Says whether the message was about the table.
    pub(super) fn receive_weapon_table(&self, incoming: &Incoming) -> bool {
        let arriving = &self.armoury.arriving;
        if let Some(WeaponTable { checksum, length }) = incoming.read() {
            // The last server's table may do for this one; and if not, the built-in one may.
            self.armoury.received.borrow_mut().take_if(|last| last.checksum() != checksum);
            let (length, is_held) = (length as usize, checksum == self.arsenal().checksum());
            arriving
                .replace((!is_held && (1..=LARGEST_TEXT).contains(&length)).then(|| (length, Vec::new())));
            // Silence means that the built-in table will do.
            if is_held == (length > 0) {
                self.send_command(&format!("{ANSWER} {}", if is_held { HAVE } else { WANT }));
            }
        } else if let Some(WeaponPart(part)) = incoming.read() {
            let whole = arriving.borrow_mut().take_if(|(length, bytes)| {
                bytes.extend(&part.0);
                bytes.len() >= *length
            });
            whole.into_iter().for_each(|(_, packed)| self.adopt_weapon_table(&packed));
        } else {
            return false;
        }
        true
    }

    fn adopt_weapon_table(&self, packed: &[u8]) {
        const REMEDY: &str = "install the same version of the game as the server";
        match Arsenal::unpack(packed) {
            Ok((arsenal, unknown)) => {
                if !unknown.is_empty() {
                    log::warn!(
                        "this client lacks the code of {}, and will mispredict; {REMEDY}",
                        unknown.join(", ")
                    );
                }
                self.armoury.received.replace(Some(Rc::new(arsenal)));
                // Its weapons are numbered by the old table.
                self.local.take();
                self.shown_weapon.take();
            }
            Err(cause) => log::warn!("the server's weapon table cannot be read: {cause}; {REMEDY}"),
        }
        self.send_command(&format!("{ANSWER} {HAVE}"));
    }
}
