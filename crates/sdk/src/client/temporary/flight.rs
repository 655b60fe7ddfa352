//! How a temporary entity ages, moves and bounces. The engine keeps its velocity, spin and full opacity in `baseline`.

use engine_abi::*;
use glam::{Vec2, Vec3};

use super::Step;

/// The upward part of the normal of the steepest slope on which things come to rest.
const FLOOR: f32 = 0.7;
/// Landing more slowly than this, it does not bounce.
const SETTLING_SPEED: f32 = 45.0;
const CYCLE_FRAMES_A_SECOND: f32 = 10.0;

pub(super) fn has(entry: &TEMPENTITY, flags: i32) -> bool {
    entry.flags & flags != 0
}

/// Ends it on the next frame.
pub(super) fn end(entry: &mut TEMPENTITY, step: Step) {
    entry.die = step.now;
    entry.flags &= !FTENT_FADEOUT;
}

/// Fades and animates it, and says whether it lives on.
pub(super) fn age(entry: &mut TEMPENTITY, step: Step) -> bool {
    let overdue = step.now - entry.die;
    if overdue > 0.0 {
        let opacity = if has(entry, FTENT_FADEOUT) { 1.0 - overdue * entry.fadeSpeed } else { 0.0 };
        if opacity <= 0.0 {
            return false;
        }
        let entity = &mut entry.entity;
        entity.curstate.renderamt = (entity.baseline.renderamt as f32 * opacity) as i32;
        if entity.curstate.rendermode == kRenderNormal {
            entity.curstate.rendermode = kRenderTransTexture;
        }
    }
    if has(entry, FTENT_SPRANIMATE | FTENT_SPRCYCLE) {
        let (cycles, state) = (!has(entry, FTENT_SPRANIMATE), &mut entry.entity.curstate);
        state.frame += step.seconds * if cycles { CYCLE_FRAMES_A_SECOND } else { state.framerate };
        if state.frame >= entry.frameMax {
            state.frame = state.frame.fract();
            return cycles || has(entry, FTENT_SPRANIMATELOOP);
        }
    }
    true
}

/// Moves it for one frame, as if nothing were in the way.
pub(super) fn fly(entry: &mut TEMPENTITY, step: Step) {
    let weight = match () {
        () if has(entry, FTENT_GRAVITY) => 1.0,
        () if has(entry, FTENT_SLOWGRAVITY) => 0.5,
        () => 0.0,
    };
    entry.entity.baseline.origin[2] -= step.gravity * weight * step.seconds;
    let (from, velocity) = (Vec3::from(entry.entity.origin), Vec3::from(entry.entity.baseline.origin));
    let mut to = from + velocity * step.seconds;
    // Each has its own speed, which keeps them out of step with each other.
    let circling = |radians_a_second: f32| Vec2::from_angle(velocity.z + step.now * radians_a_second);
    if has(entry, FTENT_SINEWAVE) {
        // A bubble sways about a line, and the engine keeps that line and its size in these fields.
        let line = Vec2::new(entry.x, entry.y) + velocity.truncate() * step.seconds;
        (entry.x, entry.y) = line.into();
        to = (line + circling(5.0) * 8.0 * entry.entity.curstate.framerate).extend(to.z);
    } else if has(entry, FTENT_SPIRAL) {
        to += circling(20.0).extend(0.0) * 400.0 * step.seconds;
    }
    if has(entry, FTENT_ROTATE) {
        let entity = &mut entry.entity;
        entity.angles =
            (Vec3::from(entity.angles) + Vec3::from(entity.baseline.angles) * step.seconds).into();
        entity.latched.prevangles = entity.angles;
    }
    (entry.entity.prevstate.origin, entry.entity.origin) = (from.into(), to.into());
}

/// Stops it where `trace` did. If it struck hard enough to be heard, returns the share of its speed that it keeps.
pub(super) fn rebound(entry: &mut TEMPENTITY, trace: &pmtrace_t, step: Step) -> Option<f32> {
    let (normal, velocity) = (Vec3::from(trace.plane.normal), Vec3::from(entry.entity.baseline.origin));
    let falls = has(entry, FTENT_GRAVITY | FTENT_SLOWGRAVITY);
    entry.entity.origin = trace.endpos;
    if has(entry, FTENT_COLLIDEKILL) {
        end(entry, step);
    }
    let impact = -velocity.dot(normal);
    if falls && normal.z > FLOOR && impact < SETTLING_SPEED + step.gravity * step.seconds {
        // It keeps its weight, so that it falls again if its floor goes.
        entry.flags &= !(FTENT_ROTATE | FTENT_SMOKETRAIL);
        let entity = &mut entry.entity;
        (entity.baseline.origin, entity.angles) = ([0.0; 3], [0.0, entity.angles[1], 0.0]);
        entity.latched.prevangles = entity.angles;
        return None;
    }
    let kept = entry.bounceFactor * if falls { 0.5 } else { 1.0 };
    entry.entity.baseline.origin = (velocity.reflect(normal) * kept).into();
    (impact > SETTLING_SPEED).then_some(kept)
}

/// Whether a shower of sparks is due another burst. The engine keeps when that is, and the seconds left, in these fields.
pub(super) fn is_sparking(entry: &mut TEMPENTITY, step: Step) -> bool {
    const PAUSE: f32 = 0.1;
    let is_due = has(entry, FTENT_SPARKSHOWER) && step.now > entry.entity.baseline.scale;
    if is_due {
        let timer = &mut entry.entity.baseline;
        (timer.scale, timer.framerate) = (step.now + PAUSE, timer.framerate - PAUSE);
        entry.die = step.now + timer.framerate.max(0.0);
    }
    is_due
}
