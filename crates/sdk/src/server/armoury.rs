//! The server's weapon table: reading it as a map loads, and telling each client.

use std::rc::Rc;

use super::{Player, World};
use crate::message::Bytes;
use crate::weapon::transfer::{HAVE, PART_SIZE, WANT, WeaponPart, WeaponTable};
use crate::weapon::{Arsenal, CONFIG_FILE, EVENT_FILE, Files, Spec, dressing};
use crate::{Args, CommandResult, Message, Model};

/// A client that never answers, such as a script, gets its weapons this long after the last part.
const PATIENCE_SECONDS: f32 = 3.0;
/// A message's number and length.
const OVERHEAD: usize = 2;

crate::commands! {
    /// A client's answer to the server's weapon table. It sends this by itself.
    player "mt_weapon_table want|have" => answer;
}

fn answer(player: Player, args: &Args) -> CommandResult {
    match args.get::<String>(0)?.as_str() {
        WANT => player.feed(|feed| feed.table = TableTold { sends_parts: true, ..TableTold::default() }),
        HAVE => player.feed(|feed| feed.table.is_held = true),
        other => return Err(format!("{other:?} is neither {WANT} nor {HAVE}")),
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Armoury {
    arsenal: Rc<Arsenal>,
    checksum: u32,
    /// Whether it differs from the compiled tables, which a client of this version has.
    is_edited: bool,
    /// Made when a client first needs it.
    packed: Option<Rc<[u8]>>,
    pub event: Option<u16>,
}

/// How far one client is in getting the table.
#[derive(Default)]
pub(super) struct TableTold {
    sends_parts: bool,
    /// How many bytes have followed the announcement, once that is made.
    sent: Option<usize>,
    finished_at: Option<f32>,
    is_held: bool,
}

impl Files for World {
    fn model(&self, path: &str) -> Result<Model, String> {
        Self::check_path(path)?;
        self.read_model(path)
    }

    fn has_sound(&self, path: &str) -> bool {
        self.check_sound(path).is_ok()
    }
}

impl World {
    /// Every kind of weapon on this map: the compiled tables, under the operator's `config/weapons.toml`.
    pub fn arsenal(&self) -> Rc<Arsenal> {
        self.level.borrow().armoury.arsenal.clone()
    }

    pub(super) fn load_weapons(&self) {
        let config = self.engine.with_file(CONFIG_FILE, <[u8]>::to_vec);
        let (arsenal, faults) = Arsenal::linked(config.as_deref(), Some(self));
        faults.iter().for_each(|fault| log::warn!("{fault}"));
        let checksum = arsenal.checksum();
        let is_edited =
            checksum != *self.built_in_weapons.get_or_init(|| Arsenal::linked(None, None).0.checksum());
        self.level.borrow_mut().armoury =
            Armoury { arsenal: Rc::new(arsenal), checksum, is_edited, ..Armoury::default() };
    }

    pub(super) fn precache_weapons(&self) {
        let arsenal = self.arsenal();
        let precache = |spec: &Spec| {
            spec.model_files().for_each(|(_, path)| drop(self.precache_model(path)));
            // A missing one has been reported, with its line.
            for (_, path) in spec.sound_files().filter(|(_, path)| self.has_sound(path)) {
                self.precache_sound(path);
            }
        };
        // If slots run out, an operator's additions go without first, and the weapons that the game links last.
        let specs = arsenal.iter().map(|(_, spec)| spec);
        let (linked, added): (Vec<_>, Vec<_>) =
            specs.partition(|spec| self.classes.contains_key(spec.classname.as_str()));
        linked.into_iter().for_each(precache);
        for path in dressing::files().filter(|path| self.engine.with_file(path, |_| ()).is_some()) {
            self.precache_model(path);
        }
        added.into_iter().for_each(precache);
        if self.engine.with_file(EVENT_FILE, |_| ()).is_some() {
            let event = self.engine.precache_event(1, self.intern(EVENT_FILE));
            self.level.borrow_mut().armoury.event = Some(event);
        } else if arsenal.iter().next().is_some() {
            log::warn!(
                "weapons will be silent: the mod folder needs the file {EVENT_FILE}, with any content"
            );
        }
    }

    fn packed_weapons(&self) -> Rc<[u8]> {
        let Armoury { packed, arsenal, .. } = &mut self.level.borrow_mut().armoury;
        packed.get_or_insert_with(|| arsenal.pack().into()).clone()
    }
}

impl Player<'_> {
    /// Their weapons wait meanwhile, or their client would predict them by the wrong figures.
    pub(super) fn awaits_weapon_table(self) -> bool {
        !self.is_bot() && self.needs_table_parts() && !self.feed(|feed| feed.table.is_held)
    }

    fn needs_table_parts(self) -> bool {
        self.world.level.borrow().armoury.is_edited || self.feed(|feed| feed.table.sends_parts)
    }

    pub(super) fn feed_weapon_table(self) {
        let (sent, finished_at) = self.feed(|feed| (feed.table.sent, feed.table.finished_at));
        let now = self.world.time();
        if let Some(finished_at) = finished_at {
            return self.feed(|feed| feed.table.is_held |= now > finished_at + PATIENCE_SECONDS);
        }
        let packed = if self.needs_table_parts() { self.world.packed_weapons() } else { Rc::default() };
        if sent.is_none() {
            if !self.afford(OVERHEAD + WeaponTable::LAYOUT.least_size) {
                return;
            }
            let checksum = self.world.level.borrow().armoury.checksum;
            self.send(&WeaponTable { checksum, length: packed.len() as u32 });
        }
        let mut sent = sent.unwrap_or(0);
        for part in packed[sent..].chunks(PART_SIZE).take_while(|part| self.afford(OVERHEAD + part.len())) {
            self.send(&WeaponPart(Bytes(part.to_vec())));
            sent += part.len();
        }
        let finished_at = (sent == packed.len()).then_some(now);
        self.feed(|feed| (feed.table.sent, feed.table.finished_at) = (Some(sent), finished_at));
    }
}
