//! From a stride to the keys that make it.

use std::f32::consts::FRAC_PI_4;

use sdk::{Angles, Buttons, Edict, Flags, Hull, Input, Obstacles, Trace, Vec2, Vec3};

use super::{SUBMERGED, Stride, WAIST_DEEP, room};

/// More than any weapon allows; movement cuts it down.
const FULL_SPEED: f32 = 400.0;
/// The cosine of the angle within which a climber is looking the right way.
const ALIGNED: f32 = 0.85;
/// Another player this near is in the way.
const NUDGE: f32 = 6.0;
const SIDESTEP: f32 = 20.0;
const DRIFTING: f32 = 5.0;
/// One who falls faster than this, and no longer moves sideways, has nothing to gain by steering.
const PLUMMET: f32 = 120.0;
const STALLED: f32 = 40.0;

/// A command that looks along `view`, with nothing for the hands to do.
pub fn input(me: Edict, stride: Stride, view: Angles) -> Input {
    let fresh = |button: Buttons, wanted: bool| wanted && !me.buttons().contains(button);
    let on_ground = me.flags().contains(Flags::ON_GROUND);
    let mut input = Input { view, ..Input::default() };
    input.buttons.set(Buttons::USE, fresh(Buttons::USE, stride.uses));
    input.buttons.set(Buttons::DUCK, stride.duck);
    if me.is_on_ladder() {
        let wants_to_move = stride.direction != Vec2::ZERO;
        // Whoever has only brushed against a ladder hangs there until they jump.
        input.buttons.set(Buttons::JUMP, stride.jump || wants_to_move && stride.gaze.is_none());
        let gaze = stride.gaze.map(|gaze| gaze.normalize_or_zero()).filter(|_| wants_to_move);
        let is_clear = |gaze: Vec3| {
            !is_behind_someone(me, if gaze.z.abs() > 0.5 { Vec3::Z * gaze.z } else { gaze }, NUDGE)
        };
        if gaze.is_some_and(|gaze| gaze.dot(view.forward()) > ALIGNED && is_clear(gaze)) {
            (input.buttons, input.forward) = (input.buttons | Buttons::FORWARD, FULL_SPEED);
        }
        return input;
    }
    if me.water_level() >= WAIST_DEEP {
        let needs_air =
            me.water_level() == SUBMERGED && stride.gaze.is_none() && stride.direction != Vec2::ZERO;
        input.buttons.set(Buttons::JUMP, (stride.jump || needs_air) && !super::swims_crouched(me));
    } else {
        // A jump needs a fresh press, and tucking the legs in the air makes it higher.
        input.buttons.set(Buttons::JUMP, fresh(Buttons::JUMP, stride.jump && on_ground));
        input.buttons.set(Buttons::DUCK, stride.duck || stride.jump && !super::is_supported(me));
        let is_plummeting = me.velocity().z < -PLUMMET && me.velocity().truncate().length() < STALLED;
        if is_plummeting && stride.gaze.is_none() {
            return input;
        }
    }
    let (facing, direction) = (Vec2::from_angle(view.yaw.to_radians()), give_way(me, stride));
    Input {
        forward: facing.dot(direction) * FULL_SPEED,
        right: -facing.perp_dot(direction) * FULL_SPEED,
        ..input
    }
}

/// Whether another player is within `reach` along `way`, or along the wall that it leads into.
fn is_behind_someone(me: Edict, way: Vec3, reach: f32) -> bool {
    let sweep = |from: Vec3, by: Vec3| me.world().trace(from, from + by, Hull::of(me), Obstacles::AllBut(me));
    let is_player = |trace: Trace| trace.hit.is_some_and(Edict::is_creature);
    let first = sweep(me.origin(), way * reach);
    let slide = way.reject_from_normalized(first.normal).normalize_or_zero() * reach * (1.0 - first.fraction);
    is_player(first) || first.fraction < 1.0 && is_player(sweep(first.end, slide))
}

/// Players cannot push each other. So it slips past one who is in the way, or waits for them to move.
fn give_way(me: Edict, stride: Stride) -> Vec2 {
    let direction = stride.direction;
    let dive = stride.gaze.filter(|_| me.water_level() >= WAIST_DEEP).and_then(Vec3::try_normalize);
    let way = dive.unwrap_or(direction.extend(0.0));
    if direction == Vec2::ZERO || !super::is_crowded(me) || !is_behind_someone(me, way, SIDESTEP) {
        return direction;
    }
    // It keeps to the side that it has begun on, or it would dither.
    let side = if direction.perp_dot(me.velocity().truncate()) > DRIFTING { 1.0 } else { -1.0 };
    let ways =
        [1.0, 2.0, -1.0, -2.0].map(|turns| direction.rotate(Vec2::from_angle(turns * side * FRAC_PI_4)));
    let is_free =
        |way: Vec2| room(me, way, SIDESTEP) >= SIDESTEP && !is_behind_someone(me, way.extend(0.0), SIDESTEP);
    ways.into_iter().find(|&way| is_free(way)).unwrap_or_default()
}
