//! The event API: what event hooks and predicted weapons use.

use std::ffi::c_int;

use engine_abi::*;
use glam::Vec3;

use super::stubs::inert;
use crate::callback::{Out, OutVec3, Raw, Text, callbacks};
use crate::client::ClientEngine;
use crate::outgoing::{Event, Sound};
use crate::playermove::player_hull;

/// Also fills the entries of `engine` that are the same functions.
pub(super) fn table(engine: &mut cl_enginefunc_t, shared: &playermove_t) -> event_api_t {
    let mut table = event_api_t { version: EVENT_API_VERSION, ..Default::default() };
    fill_playback(&mut table);
    fill_traces(&mut table);
    table.EV_TraceTexture = shared.PM_TraceTexture;
    engine.pfnPrecacheEvent = table.EV_PrecacheEvent;
    engine.pfnPlaybackEvent = table.EV_PlaybackEvent;
    engine.pfnWeaponAnim = table.EV_WeaponAnimation;
    table
}

fn fill_playback(table: &mut event_api_t) {
    // Only the start of a sound is recorded.
    inert!(table; EV_StopSound EV_StopAllSounds);
    callbacks! { table, ClientEngine;
        fn EV_PlaySound(
            engine, entity: c_int, origin: Vec3, channel: c_int, path: Text, volume: f32, attenuation: f32,
            flags: c_int, pitch: c_int
        ) {
            let (entity, path) = (entity.max(0) as usize, path.into_owned());
            engine.play_sound(Sound { entity, channel, path, origin, volume, attenuation, flags, pitch, reliable: false });
        }
        fn EV_FindModelIndex(engine, path: Text) -> c_int { engine.model_index(&path) }
        fn EV_IsLocal(engine, slot: c_int) -> c_int { (slot == engine.player.get() - 1).into() }
        fn EV_LocalPlayerDucking(engine) -> c_int {
            (engine.prediction.state().playerstate.usehull == PM_HULL_DUCKED).into()
        }
        fn EV_LocalPlayerViewheight(engine, offset: OutVec3) {
            offset.put(engine.prediction.state().client.view_ofs.into());
        }
        fn EV_LocalPlayerBounds(_, hull: c_int, mins: OutVec3, maxs: OutVec3) {
            mins.put(player_hull(hull).mins);
            maxs.put(player_hull(hull).maxs);
        }
        fn EV_WeaponAnimation(engine, sequence: c_int, body: c_int) { engine.entities.animate_view_model(sequence, body) }
        fn EV_PrecacheEvent(engine, _kind: c_int, path: Text) -> u16 { engine.event_index(&path) }
        fn EV_PlaybackEvent(
            engine, flags: c_int, _invoker: Raw<*const edict_t>, index: u16, delay: f32, origin: Vec3, angles: Vec3,
            f1: f32, f2: f32, i1: c_int, i2: c_int, b1: c_int, b2: c_int
        ) {
            engine.play_local_event(Event::new(flags, index, delay, [origin, angles], [f1, f2], [i1, i2, b1, b2]));
        }
        fn EV_KillEvents(engine, entity: c_int, path: Text) {
            let mut queue = engine.queued_events.borrow_mut();
            queue.retain(|queued| queued.event.args.entindex != entity || !queued.event.path.eq_ignore_ascii_case(&path));
        }
    }
}

fn fill_traces(table: &mut event_api_t) {
    // `EV_SetSolidPlayers` works out where they are.
    inert!(table; EV_SetUpPlayerPrediction);
    callbacks! { table, ClientEngine;
        fn EV_PushPMStates(engine) {
            engine.tables.pushed_solids.update(|pushed| pushed.or(Some(engine.solid_count())));
        }
        fn EV_PopPMStates(engine) {
            engine.tables.pushed_solids.take().into_iter().for_each(|count| engine.truncate_solids(count));
        }
        fn EV_SetSolidPlayers(engine, except_slot: c_int) { engine.add_solid_players(except_slot.saturating_add(1)) }
        fn EV_SetTraceHull(engine, hull: c_int) {
            // SAFETY: it calls nothing and adds no physent.
            unsafe { engine.services.playermove.edit(|pm| pm.usehull = hull) }
        }
        fn EV_PlayerTrace(engine, from: Vec3, to: Vec3, flags: c_int, skip: c_int, trace: Out<pmtrace_t>) {
            trace.put(engine.services.playermove.player_trace([from, to], flags, skip));
        }
        fn EV_GetPhysent(engine, index: c_int) -> *mut physent_t { engine.physent_pointer(index) }
        fn EV_IndexFromTrace(engine, trace: Raw<*mut pmtrace_t>) -> c_int {
            // SAFETY: the library passes one of its traces, and the physent is null or in our list.
            unsafe { trace.as_ref().and_then(|trace| engine.physent_pointer(trace.ent).as_ref()) }
                .map_or(-1, |physent| physent.info)
        }
    }
}

impl ClientEngine {
    fn physent_pointer(&self, index: c_int) -> *mut physent_t {
        if !(0..self.solid_count().min(MAX_PHYSENTS as c_int)).contains(&index) {
            return std::ptr::null_mut();
        }
        // SAFETY: a place inside our own structure.
        unsafe { &raw mut (*self.services.playermove.as_ptr()).physents[index as usize] }
    }
}
