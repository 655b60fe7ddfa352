//! The functions that are about the whole world.

use rhai::{Array, Dynamic, Engine};
use sdk::{Edict, Use, Vec3, log};

use crate::deeds::later;
use crate::entity::{Entity, FURTHEST};
use crate::sandbox::{Outcome, in_world};
use crate::vector::{number, within};

/// What a look at every entity counts for, in operations.
const SEARCH_COST: usize = 200;
/// This keeps a script from flooding the console.
const PRINTED_BYTE_COST: usize = 10;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("time", || in_world(|world, _| Ok(f64::from(world.time()))))
        .register_fn("random", |least: Dynamic, most: Dynamic| {
            in_world(|world, _| Ok(f64::from(world.random(number(&least)?..number(&most)?))))
        })
        .register_fn("rest", |seconds: Dynamic| {
            in_world(|_, call| number(&seconds).map(|it| call.rest.set(it)))
        })
        .register_fn("players", || {
            in_world(|world, call| {
                call.charge(world.max_players());
                Ok(listed(world.players().map(|player| *player)))
            })
        })
        .register_fn("named", |name: &str| search(|world| listed(world.named(name))))
        .register_fn("of_class", |classname: &str| search(|world| listed(world.of_class(classname))))
        .register_fn("fire", |name: String| later(move |world| world.fire(&name, Use::default())))
        .register_fn("burst", |emitter: String, at: Vec3| {
            let at = within(at, FURTHEST, "a place")?;
            later(move |world| world.burst(&emitter, at, Vec3::Z))
        })
        .register_fn("precache_sound", |path: &str| search(|world| world.precache_sound(path)))
        // Past the limit on deeds, the line is dropped.
        .on_print(|line| {
            _ = in_world(|_, call| {
                call.charge(line.len() * PRINTED_BYTE_COST);
                Ok(())
            });
            let line = line.to_owned();
            _ = later(move |_| log::info!("script: {line}"));
        });
}

fn search<R>(action: impl FnOnce(&sdk::World) -> R) -> Outcome<R> {
    in_world(|world, call| {
        call.charge(SEARCH_COST);
        Ok(action(world))
    })
}

fn listed<'w>(edicts: impl Iterator<Item = Edict<'w>>) -> Array {
    edicts.map(|edict| Dynamic::from(Entity(edict.handle()))).collect()
}
