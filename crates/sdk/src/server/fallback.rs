//! Entities of a class that the game does not have.

use super::engine::RawEdict;
use super::{Edict, Entity, Pickup, World};
use crate::{Keys, Solid};

/// The export that engines fall back to.
pub(super) const CLASSNAME: &str = "custom";
/// A console line is cut at 1,000 bytes.
const CLASSES_IN_A_LINE: usize = 20;

/// The stock `func_` classes that are invisible regions rather than things.
const REGIONS: &[&str] = &[
    "func_bomb_target",
    "func_buyzone",
    "func_escapezone",
    "func_friction",
    "func_grencatch",
    "func_hostage_rescue",
    "func_monsterclip",
    "func_mortar_field",
    "func_rain",
    "func_snow",
    "func_tankcontrols",
    "func_traincontrols",
    "func_vehiclecontrols",
    "func_vip_safetyzone",
    "func_weaponcheck",
];

/// The stock classes that are solid unless they have the spawn flag [`PASSABLE`].
const VEHICLES: &[&str] = &["func_tracktrain", "func_train", "func_vehicle"];
const PASSABLE: i32 = 8;

/// Engines look a classname up as a plain symbol, which also searches the C library: a map with an
/// entity called `abort` would run it. So an unknown class goes by `custom` until it has been built.
pub(super) fn set_classname(world: &World, raw: RawEdict, classname: &str) {
    let real = world.intern(classname);
    let known = world.classes.contains_key(classname);
    let shown = if known { real } else { world.intern(CLASSNAME) };
    world.level.borrow_mut().disguised_class = (!known).then_some(real);
    raw.vars(|vars| vars.classname = shown.offset);
}

/// Stands in for any class that the game lacks: a solid brush stays as scenery, and the rest go.
///
/// It is also how a weapon lies in a map when only a table names it.
#[derive(Keys)]
#[editor(hidden)]
#[doc(hidden)]
pub struct Unknown {
    weapon: Option<Pickup>,
}

impl Entity for Unknown {
    fn touched(&mut self, me: Edict, other: Edict) {
        self.weapon.iter_mut().for_each(|weapon| weapon.touched(me, other));
    }

    fn spawn(&mut self, me: Edict) {
        let (classname, model) = (me.classname(), me.model());
        if me.world().arsenal().find(&classname).is_some() {
            return self.weapon.insert(Pickup::default()).spawn(me);
        }
        // Mappers switch a region off by adding to its classname.
        let is_region = REGIONS.iter().any(|region| classname.starts_with(region));
        let is_passable =
            VEHICLES.contains(&classname.as_str()) && me.read(|vars| vars.spawnflags) & PASSABLE != 0;
        if classname.starts_with("func_")
            && !is_region
            && !is_passable
            && model.starts_with('*')
            && me.set_model(&model)
        {
            // On a mover these give the direction of travel.
            me.set_angles(crate::Angles::default());
            me.set_spin(crate::Angles::default());
            me.set_solid(Solid::Brush);
        } else if me.handle().index() > me.world().max_players() {
            me.remove();
        }
        if !me.world().is_active() {
            *me.world().level.borrow_mut().unknown_classes.entry(classname).or_default() += 1;
        }
    }
}

impl World {
    pub(super) fn report_unknown_classes(&self) {
        let unknown = std::mem::take(&mut self.level.borrow_mut().unknown_classes);
        let list: Vec<String> = unknown.iter().map(|(class, count)| format!("{class} ({count})")).collect();
        for part in list.chunks(CLASSES_IN_A_LINE) {
            log::warn!("{} has classes that this game lacks: {}", self.map_name(), part.join(", "));
        }
    }
}
