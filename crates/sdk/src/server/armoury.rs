//! The server's weapon table: reading it as a map loads, and telling each client.

use std::rc::Rc;

use super::{Player, Reloadable, World};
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
        WANT => player.feed(|feed| feed.table = TableTold { wants_whole: true, ..TableTold::default() }),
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
    /// The edited entries, and all of them. Each is made when a client first needs it.
    packed: [Option<Rc<[u8]>>; 2],
    pub event: Option<u16>,
}

/// How far one client is in getting the table.
#[derive(Default)]
pub(super) struct TableTold {
    wants_whole: bool,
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

    fn preset(&self) -> Option<(String, Vec<u8>)> {
        self.preset_of(CONFIG_FILE)
    }
}

impl Reloadable for Arsenal {
    fn read(world: &World, _: &str, file: Option<&[u8]>, faults: &mut Vec<String>) -> Self {
        let is_reload = world.is_active();
        let (arsenal, found) = Self::linked(file, Some(world), is_reload);
        faults.extend(found);
        faults.extend(is_reload.then(|| world.why_weapons_must_wait(&arsenal)).flatten());
        arsenal
    }

    fn adopted(self: Rc<Self>, world: &World) {
        if self.checksum() == world.level.borrow().armoury.checksum {
            return;
        }
        let armed = Vec::from_iter(world.players().map(|player| (player, !player.awaits_weapon_table())));
        world.use_weapons(self);
        for (player, is_held) in armed {
            // A moment's misprediction is better than a gun that stops in a fight.
            player.feed(|feed| {
                feed.table =
                    TableTold { wants_whole: feed.table.wants_whole, is_held, ..TableTold::default() }
            });
            player.fit_weapon_in_hand(true, true);
        }
    }
}

impl World {
    /// Every kind of weapon on this map: the compiled tables, under the operator's `config/weapons.toml`.
    pub fn arsenal(&self) -> Rc<Arsenal> {
        self.level.borrow().armoury.arsenal.clone()
    }

    pub(super) fn load_weapons(&self) {
        self.use_weapons(self.reloadable(CONFIG_FILE));
    }

    fn use_weapons(&self, arsenal: Rc<Arsenal>) {
        let checksum = arsenal.checksum();
        let is_edited = checksum != self.built_in_weapons.checksum();
        let armoury = &mut self.level.borrow_mut().armoury;
        *armoury = Armoury { arsenal, checksum, is_edited, packed: Default::default(), event: armoury.event };
    }

    /// Why a running map cannot take another table. Weapons are numbered by name, and models are precached once.
    fn why_weapons_must_wait(&self, new: &Arsenal) -> Option<String> {
        let old = self.arsenal();
        let only_in = |one: &Arsenal, other: &Arsenal| {
            one.iter().map(|(_, spec)| spec.classname.clone()).find(|name| other.find(name).is_none())
        };
        let is_new =
            |path: &&String| !old.iter().any(|(_, spec)| spec.model_files().any(|(_, it)| it == *path));
        let models = new.iter().flat_map(|(_, spec)| spec.model_files().map(|(_, path)| path));
        let late = models.filter(is_new).find(|path| self.precache_model(path).is_none());
        let cause = (only_in(new, &old).map(|name| format!("{name} is new")))
            .or_else(|| only_in(&old, new).map(|name| format!("{name} is gone")))
            .or_else(|| late.map(|path| format!("{path} is new")))?;
        Some(format!("{CONFIG_FILE}: {cause}; load the map again for that"))
    }

    pub(super) fn precache_weapons(&self) {
        let arsenal = self.arsenal();
        let precache = |spec: &Spec| {
            spec.model_files().for_each(|(_, path)| drop(self.precache_model(path)));
            spec.icon.iter().for_each(|icon| self.precache_picture(icon));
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
        for path in dressing::files().filter(|path| self.has_file(path)) {
            self.precache_model(path);
        }
        added.into_iter().for_each(precache);
        if self.has_file(EVENT_FILE) {
            let event = self.engine.precache_event(1, self.intern(EVENT_FILE));
            self.level.borrow_mut().armoury.event = Some(event);
        } else if arsenal.iter().next().is_some() {
            log::warn!(
                "weapons will be silent: the mod folder needs the file {EVENT_FILE}, with any content"
            );
        }
    }

    pub(super) fn post_weapons_to_proxies(&self) {
        let Armoury { checksum, is_edited, .. } = self.level.borrow().armoury;
        let packed = if is_edited { self.packed_weapons(false) } else { Rc::default() };
        self.post_to_proxies(WeaponTable { checksum, length: packed.len() as u32 });
        packed.chunks(PART_SIZE).for_each(|part| self.post_to_proxies(WeaponPart(Bytes(part.to_vec()))));
    }

    fn packed_weapons(&self, is_whole: bool) -> Rc<[u8]> {
        let base = (!is_whole).then(|| &*self.built_in_weapons);
        let Armoury { packed, arsenal, .. } = &mut self.level.borrow_mut().armoury;
        packed[usize::from(is_whole)].get_or_insert_with(|| arsenal.pack(base).into()).clone()
    }
}

impl Player<'_> {
    /// Their weapons wait meanwhile, or their client would predict them by the wrong figures.
    pub(super) fn awaits_weapon_table(self) -> bool {
        !self.is_bot() && self.needs_table_parts() && !self.feed(|feed| feed.table.is_held)
    }

    fn needs_table_parts(self) -> bool {
        self.world.level.borrow().armoury.is_edited || self.feed(|feed| feed.table.wants_whole)
    }

    pub(super) fn feed_weapon_table(self) {
        let (sent, finished_at) = self.feed(|feed| (feed.table.sent, feed.table.finished_at));
        let now = self.world.real_time();
        if let Some(finished_at) = finished_at {
            return self.feed(|feed| feed.table.is_held |= now > finished_at + PATIENCE_SECONDS);
        }
        let is_whole = self.feed(|feed| feed.table.wants_whole);
        let packed =
            if self.needs_table_parts() { self.world.packed_weapons(is_whole) } else { Rc::default() };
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
