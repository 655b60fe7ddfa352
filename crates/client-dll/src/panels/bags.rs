//! The player's own bags, which live in their config, and the chooser.

use game::BAGS;
use game::messages::{BagInfo, BagMenu};
use sdk::Cvar;
use sdk::client::{Client, Incoming};
use sdk::weapon::Selection;

const SYNC_SECONDS: f32 = 0.5;
const OPEN_SECONDS: f32 = 10.0;

sdk::cvars! {
    /// The weapons of your bag 1, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_1: String = ("cl_bag1", "");
    /// The weapons of your bag 2, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_2: String = ("cl_bag2", "");
    /// The weapons of your bag 3, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_3: String = ("cl_bag3", "");
    /// The weapons of your bag 4, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_4: String = ("cl_bag4", "");
    /// The weapons of your bag 5, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_5: String = ("cl_bag5", "");
    /// The weapons of your bag 6, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_6: String = ("cl_bag6", "");
    /// The weapons of your bag 7, such as "p90 usp knife flashbang"; empty for the server's.
    client static BAG_7: String = ("cl_bag7", "");
}

static OWN: [&Cvar<Client, String>; BAGS] = [&BAG_1, &BAG_2, &BAG_3, &BAG_4, &BAG_5, &BAG_6, &BAG_7];

#[derive(Default)]
pub struct Bags {
    /// What the server has been told, once it listens.
    sent: Option<[String; BAGS]>,
    synced_at: f32,
    /// The player's last choice, which outlasts the map.
    choice: Option<u8>,
    pub lines: [String; BAGS],
    /// With when it opened.
    menu: Option<(BagMenu, f32)>,
}

impl Bags {
    /// A new map has begun, and its server knows nothing of these bags.
    pub fn start(&mut self, client: &Client) {
        *self = Self { sent: Some(Default::default()), choice: self.choice, ..Self::default() };
        self.sync(client);
        if let Some(number) = self.choice.filter(|_| client.local_player().team == 0) {
            client.send_command(&format!("bag {number}"));
        }
    }

    pub fn message(&mut self, client: &Client, incoming: &Incoming) {
        if let Some(BagInfo { number, contents }) = incoming.read() {
            if let Some(line) = self.lines.get_mut(usize::from(number).wrapping_sub(1)) {
                *line = contents;
            }
        } else if let Some(menu) = incoming.read() {
            // The same key closes it.
            self.menu = self.menu(client).is_none().then(|| (menu, client.time()));
        }
    }

    pub fn close(&mut self) {
        self.menu = None;
    }

    /// The chooser, while it is open.
    pub fn menu(&self, client: &Client) -> Option<BagMenu> {
        self.menu.filter(|(_, opened_at)| client.time() - opened_at < OPEN_SECONDS).map(|(menu, _)| menu)
    }

    /// Takes the number keys while the chooser is open, and returns what is left for the weapons.
    pub fn input(&mut self, client: &Client, select: Option<Selection>) -> Option<Selection> {
        if (client.time() - self.synced_at).abs() > SYNC_SECONDS {
            self.sync(client);
        }
        let Some(Selection::Slot(number)) = select.filter(|_| self.menu(client).is_some()) else {
            return select;
        };
        if usize::from(number) <= BAGS {
            self.choice = Some(number);
            client.send_command(&format!("bag {number}"));
        }
        self.menu = None;
        None
    }

    fn sync(&mut self, client: &Client) {
        self.synced_at = client.time();
        for ((sent, cvar), number) in self.sent.iter_mut().flatten().zip(OWN).zip(1..) {
            let contents = cvar.get(client);
            if *sent != contents {
                // Names are all that a bag holds, and a `;` would start another command.
                let names = contents.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', " ");
                client.send_command(&format!("bag_set {number} {names}"));
                *sent = contents;
            }
        }
    }
}
