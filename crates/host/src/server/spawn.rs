//! Making entities: from a map's text, and by name.

use engine_abi::{FL_KILLME, SF_NOT_IN_DEATHMATCH, string_t};
use formats::entities::Entity;

use super::{Edict, Engine};
use crate::cstr;
use crate::side::Side;

impl Engine {
    pub(super) fn spawn_map_entities(&self, entities: &[Entity]) {
        for (number, keys) in entities.iter().enumerate() {
            let ent = if number == 0 { Some(self.edicts.world()) } else { self.allocate_edict() };
            let Some(ent) = ent.filter(|_| !self.is_stopped()) else { return };
            let Some(class) = keys.classname().or((number == 0).then_some("worldspawn")) else {
                self.warn(format!("entity {number} of the map has no classname"));
                self.free_edict(ent);
                continue;
            };
            let wanted = self.construct_from_keys(ent, class, keys)
                && (self.globals.deathmatch().get() == 0.0
                    || ent.spawnflags().get() & SF_NOT_IN_DEATHMATCH == 0)
                && self.game.spawn(ent)
                && !ent.has(FL_KILLME);
            if !wanted {
                self.free_edict(ent);
            }
        }
    }

    /// Whether an export made the entity.
    fn construct_from_keys(&self, ent: &Edict, class: &str, keys: &Entity) -> bool {
        if !self.game.key_value(ent, None, "classname", class) {
            self.fatal("KeyValue", format!("the game did not handle the classname of a {class}"));
            return false;
        }
        let (in_map, class) = (class, self.strings.text(ent.classname().get()));
        let mut made = self.construct(ent, &class);
        // A game may rename a class that it lacks, to keep the engine from finding a C function of that name.
        if !made || class == "custom" {
            *self.level.ignored_classes.borrow_mut().entry(in_map.into()).or_default() += 1;
        }
        if !made && self.construct(ent, "custom") {
            self.game.key_value(ent, Some(c"custom"), "customclass", &class);
            made = true;
        }
        let c_class = cstr::owned(&class);
        // GoldSrc skips the classname by its value, and so skips any other key with that value too.
        for (key, value) in keys.pairs.iter().filter(|pair| pair.1 != class) {
            match key.as_str() {
                "angle" => self.game.key_value(ent, Some(&c_class), "angles", &angles_for_angle(ent, value)),
                _ => self.game.key_value(ent, Some(&c_class), key, value),
            };
        }
        made
    }

    /// `CreateNamedEntity`, which does not fall back to `custom`.
    pub fn create_named(&self, class: string_t) -> Option<&Edict> {
        if class == 0 {
            self.fatal("CreateNamedEntity", "the classname is null");
            return None;
        }
        let (ent, name) = (self.allocate_edict()?, self.strings.text(class));
        ent.classname().set(class);
        if self.construct(ent, &name) {
            return Some(ent);
        }
        self.free_edict(ent);
        self.print_for_developer(&format!("Can't create entity: {name}\n"));
        None
    }
}

/// The key `angle` is a yaw, or -1 for up and -2 for down.
fn angles_for_angle(ent: &Edict, angle: &str) -> String {
    let old = ent.angles().get();
    match cstr::leading_number(angle) {
        yaw if yaw >= 0.0 => format!("{:.6} {yaw:.6} {:.6}", old.x, old.z),
        code if code as i32 == -1 => "-90 0 0".into(),
        _ => "90 0 0".into(),
    }
}
