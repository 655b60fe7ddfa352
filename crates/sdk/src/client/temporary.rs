//! The engine's temporary entities, such as muzzle flashes. It makes them, but leaves their lives to us.
#![allow(unsafe_code)]

use engine_abi::{
    FTENT_CLIENTCUSTOM, FTENT_FADEOUT, FTENT_GRAVITY, FTENT_NOMODEL, FTENT_PERSIST, FTENT_ROTATE,
    FTENT_SLOWGRAVITY, FTENT_SPRANIMATE, FTENT_SPRANIMATELOOP, TEMPENTITY, kRenderNormal,
    kRenderTransTexture, tempent_show_t,
};
use glam::Vec3;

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
/// The arguments are those of the engine's `HUD_TempEntUpdate`.
pub(super) unsafe fn update(
    step: Step,
    free: *mut *mut TEMPENTITY,
    active: *mut *mut TEMPENTITY,
    show: tempent_show_t,
) {
    // SAFETY: both lists are the engine's, and no reference to an entry is held while it is called.
    unsafe {
        let mut link = active;
        while !(*link).is_null() {
            let entry = *link;
            if step.seconds > 0.0 && !advance(&mut *entry, step) {
                *link = std::mem::replace(&mut (*entry).next, free.replace(entry));
                continue;
            }
            if let Some(think) = (*entry).callback.filter(|_| (*entry).flags & FTENT_CLIENTCUSTOM != 0) {
                think(entry, step.seconds, step.now);
            }
            let shown = (*entry).flags & FTENT_NOMODEL != 0
                || show.is_some_and(|show| show(&raw mut (*entry).entity) != 0);
            if !shown && (*entry).flags & FTENT_PERSIST == 0 {
                (*entry).die = step.now;
                (*entry).flags &= !FTENT_FADEOUT;
            }
            link = &raw mut (*entry).next;
        }
    }
}

/// Says whether it lives on. The engine keeps its velocity, spin and full opacity in `baseline`.
fn advance(entry: &mut TEMPENTITY, step: Step) -> bool {
    let (flags, entity) = (entry.flags, &mut entry.entity);
    let has = |flag: i32| flags & flag != 0;
    let overdue = step.now - entry.die;
    if overdue > 0.0 {
        let opacity = if has(FTENT_FADEOUT) { 1.0 - overdue * entry.fadeSpeed } else { 0.0 };
        if opacity <= 0.0 {
            return false;
        }
        entity.curstate.renderamt = (entity.baseline.renderamt as f32 * opacity) as i32;
        if entity.curstate.rendermode == kRenderNormal {
            entity.curstate.rendermode = kRenderTransTexture;
        }
    }
    let moved =
        |value: [f32; 3], rate: [f32; 3]| (Vec3::from(value) + Vec3::from(rate) * step.seconds).into();
    entity.prevstate.origin = entity.origin;
    entity.origin = moved(entity.origin, entity.baseline.origin);
    if has(FTENT_ROTATE) {
        entity.angles = moved(entity.angles, entity.baseline.angles);
    }
    let weight = if has(FTENT_GRAVITY) {
        1.0
    } else if has(FTENT_SLOWGRAVITY) {
        0.5
    } else {
        0.0
    };
    entity.baseline.origin[2] -= step.gravity * weight * step.seconds;
    if has(FTENT_SPRANIMATE) {
        entity.curstate.frame += entity.curstate.framerate * step.seconds;
        if entity.curstate.frame >= entry.frameMax {
            entity.curstate.frame = entity.curstate.frame.fract();
            return has(FTENT_SPRANIMATELOOP);
        }
    }
    true
}
