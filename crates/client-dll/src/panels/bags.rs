//! The player's own bags, which live in their config, and what the server says is in each.

use game::BAGS;
use game::messages::{BagInfo, BagMenu, Damage};
use sdk::Cvar;
use sdk::client::{Client, Incoming};

const SYNC_SECONDS: f32 = 0.5;
/// The chooser holds the mouse, so it does not stay for ever.
pub const OPEN_SECONDS: f32 = 15.0;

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
    has_fresh_lines: bool,
    /// The bag that the server has down for them.
    pub chosen: u8,
    swaps_until: f32,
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

    pub fn message(&mut self, incoming: &Incoming) {
        if let Some(BagInfo { number, contents }) = incoming.read() {
            if let Some(line) = self.lines.get_mut(usize::from(number).wrapping_sub(1)) {
                (*line, self.has_fresh_lines) = (contents, true);
            }
        } else if let Some(BagMenu { chosen, swaps_until }) = incoming.read() {
            (self.chosen, self.swaps_until, self.has_fresh_lines) = (chosen, swaps_until, false);
        } else if incoming.read::<Damage>().is_some() {
            self.swaps_until = 0.0;
        }
    }

    /// Without them, a `BagMenu` only brings an open chooser up to date.
    pub fn has_fresh_lines(&self) -> bool {
        self.has_fresh_lines
    }

    /// The seconds for which a choice still takes effect at once.
    pub fn swap_seconds(&self, client: &Client) -> Option<f32> {
        Some(self.swaps_until - client.time()).filter(|&left| left > 0.0 && client.local_player().is_alive())
    }

    pub fn think(&mut self, client: &Client) {
        if (client.time() - self.synced_at).abs() > SYNC_SECONDS {
            self.sync(client);
        }
    }

    /// Says whether there is such a bag, with something in it.
    pub fn choose(&mut self, client: &Client, number: u8) -> bool {
        let is_filled = self.lines.get(usize::from(number).wrapping_sub(1)).is_some_and(|it| !it.is_empty());
        if is_filled {
            self.choice = Some(number);
            client.send_command(&format!("bag {number}"));
        }
        is_filled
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
