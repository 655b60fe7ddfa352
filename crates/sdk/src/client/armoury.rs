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
    /// What was announced, and the bytes so far.
    arriving: RefCell<Option<(WeaponTable, Vec<u8>)>>,
}

impl Client {
    /// Every kind of weapon, as the server has them.
    pub fn arsenal(&self) -> Rc<Arsenal> {
        self.armoury.received.borrow().clone().unwrap_or_else(|| self.built_in_arsenal())
    }

    fn built_in_arsenal(&self) -> Rc<Arsenal> {
        self.armoury.built_in.get_or_init(|| Rc::new(Arsenal::built_in())).clone()
    }

    /// Says whether the message was about the table.
    pub(super) fn receive_weapon_table(&self, incoming: &Incoming) -> bool {
        let arriving = &self.armoury.arriving;
        if let Some(announced @ WeaponTable { checksum, length }) = incoming.read() {
            // The last table may do; and if not, the built-in one may. One that is being replaced serves meanwhile.
            let is_built_in = checksum == self.built_in_arsenal().checksum();
            self.armoury
                .received
                .borrow_mut()
                .take_if(|last| last.checksum() != checksum && (is_built_in || length == 0));
            let (length, is_held) = (length as usize, checksum == self.arsenal().checksum());
            arriving
                .replace((!is_held && (1..=LARGEST_TEXT).contains(&length)).then(|| (announced, Vec::new())));
            // Silence means that the built-in table will do.
            if is_held == (length > 0) {
                self.send_command(&format!("{ANSWER} {}", if is_held { HAVE } else { WANT }));
            }
        } else if let Some(WeaponPart(part)) = incoming.read() {
            let whole = arriving.borrow_mut().take_if(|(announced, bytes)| {
                bytes.extend(&part.0);
                bytes.len() >= announced.length as usize
            });
            whole
                .into_iter()
                .for_each(|(announced, packed)| self.adopt_weapon_table(&packed, announced.checksum));
        } else {
            return false;
        }
        true
    }

    fn adopt_weapon_table(&self, packed: &[u8], checksum: u32) {
        const REMEDY: &str = "install the same version of the game as the server";
        match Arsenal::unpack(packed, checksum, &self.built_in_arsenal()) {
            Ok((arsenal, _))
                if arsenal.checksum() != checksum && !self.is_playing_demo() && !self.is_spectating() =>
            {
                return self.send_command(&format!("{ANSWER} {WANT}"));
            }
            Ok((arsenal, unknown)) => {
                if !unknown.is_empty() {
                    log::warn!(
                        "this client lacks the code of {}, and will mispredict; {REMEDY}",
                        unknown.join(", ")
                    );
                }
                let names =
                    |arsenal: &Arsenal| Vec::from_iter(arsenal.iter().map(|(_, it)| it.classname.clone()));
                // Its weapons are numbered by the old table.
                if names(&arsenal) != names(&self.arsenal()) {
                    self.local.take();
                    self.shown_weapon.take();
                }
                self.armoury.received.replace(Some(Rc::new(arsenal)));
            }
            Err(cause) => log::warn!("the server's weapon table cannot be read: {cause}; {REMEDY}"),
        }
        self.send_command(&format!("{ANSWER} {HAVE}"));
    }
}
