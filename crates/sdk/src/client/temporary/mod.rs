//! The engine's temporary entities, such as shards and muzzle flashes. It makes them, but leaves their lives to us.
#![allow(unsafe_code)]

mod flight;

use engine_abi::*;
use glam::Vec3;

use self::flight::has;
use super::engine::Engine;

/// A kind of `R_RocketTrail`.
const SMOKE_TRAIL: i32 = 1;
/// A flickering entity lights up at one moment in each of these.
const FLICKER_SECONDS: f32 = 0.5;
const FLICKER_MOMENTS: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub seconds: f32,
    pub now: f32,
    pub gravity: f32,
}

/// Advances and shows each entity of the active list, and moves those that have ended to the free one.
///
/// # Safety
///
/// The pointers are those of the engine's `HUD_TempEntUpdate`.
pub(super) unsafe fn update(
    engine: &Engine,
    step: Step,
    free: *mut *mut TEMPENTITY,
    active: *mut *mut TEMPENTITY,
    show: tempent_show_t,
    play_sound: tempent_sound_t,
) {
    // SAFETY: both lists are the engine's, and no reference to an entry is held while it is called.
    unsafe {
        let mut link = active;
        while !(*link).is_null() {
            let entry = *link;
            if step.seconds > 0.0 {
                if !flight::age(&mut *entry, step) {
                    *link = std::mem::replace(&mut (*entry).next, free.replace(entry));
                    continue;
                }
                advance(engine, entry, step, play_sound);
            }
            let shown =
                has(&*entry, FTENT_NOMODEL) || show.is_some_and(|show| show(&raw mut (*entry).entity) != 0);
            if !shown && !has(&*entry, FTENT_PERSIST) {
                flight::end(&mut *entry, step);
            }
            link = &raw mut (*entry).next;
        }
    }
}

/// # Safety
///
/// `entry` is on the engine's active list.
unsafe fn advance(engine: &Engine, entry: *mut TEMPENTITY, step: Step, play_sound: tempent_sound_t) {
    // SAFETY: no reference to the entry is held while the engine or a callback runs.
    unsafe {
        flight::fly(&mut *entry, step);
        let (flags, owner) = ((*entry).flags, i32::from((*entry).clientIndex));
        if flags & FTENT_PLYRATTACHMENT != 0
            && let Some(origin) = engine.entity(owner, |player| Vec3::from(player.origin))
        {
            (*entry).entity.origin = (origin + Vec3::from((*entry).tentOffset)).into();
        }
        let from = Vec3::from((*entry).entity.prevstate.origin);
        if let Some(mut trace) = obstacle(engine, flags, owner, from, (*entry).entity.origin.into()) {
            if let Some(hit) = (*entry).hitcallback {
                hit(entry, &raw mut trace);
            }
            // The engine takes the loudness from the speed before the bounce.
            let before = (*entry).entity.baseline.origin;
            let kept = flight::rebound(&mut *entry, &trace, step).filter(|_| (*entry).hitSound != 0);
            if let Some((play_sound, kept)) = play_sound.zip(kept) {
                let after = std::mem::replace(&mut (*entry).entity.baseline.origin, before);
                play_sound(entry, kept);
                (*entry).entity.baseline.origin = after;
            }
        }
        let at = Vec3::from((*entry).entity.origin);
        if flight::is_sparking(&mut *entry, step) {
            engine.sparks(at, 8, -200, 200);
        }
        if has(&*entry, FTENT_SMOKETRAIL) {
            engine.trail(from, at, SMOKE_TRAIL);
        }
        if flags & FTENT_FLICKER != 0 {
            flicker(engine, at, (*entry).entity.curstate.effects, step);
        }
        if let Some(think) = (*entry).callback.filter(|_| flags & FTENT_CLIENTCUSTOM != 0) {
            think(entry, step.seconds, step.now);
        }
    }
}

/// What stops an entity with these flags on its way. Brush entities count as the world, since many floors are one.
fn obstacle(engine: &Engine, flags: i32, owner: i32, from: Vec3, to: Vec3) -> Option<pmtrace_t> {
    let trace = |what: i32| {
        let mut trace = pmtrace_t { fraction: 1.0, ..pmtrace_t::default() };
        engine.set_trace_hull(PM_HULL_POINT);
        engine.trace(from, to, what, -1, &mut trace);
        trace
    };
    let first = if flags & FTENT_COLLIDEALL != 0 {
        engine.predict_players(0, 1);
        engine.push_physents();
        engine.make_players_solid(owner - 1);
        let result = trace(PM_STUDIO_BOX);
        engine.pop_physents();
        result
    } else if flags & FTENT_COLLIDEWORLD != 0 {
        trace(PM_STUDIO_IGNORE)
    } else {
        return None;
    };
    // Shards begin inside the thing that broke, which a client may not yet know has gone.
    let result = if first.startsolid != 0 { trace(PM_WORLD_ONLY) } else { first };
    (result.fraction < 1.0).then_some(result)
}

/// Lights up if the entity's own `moment` falls in this frame.
fn flicker(engine: &Engine, at: Vec3, moment: i32, step: Step) {
    let since = (step.now - moment as f32 / FLICKER_MOMENTS * FLICKER_SECONDS).rem_euclid(FLICKER_SECONDS);
    if since < step.seconds {
        engine.light(0, at, 60.0, [255, 120, 0], step.now + 0.01);
    }
}
