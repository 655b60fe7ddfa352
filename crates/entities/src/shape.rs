//! Giving a brush entity its body. Each of these removes one that has no brush, and says whether it is still there.

use sdk::{Angles, Edict, Effects, MoveType, Solid, Vec3, log};

/// Makes it a pusher that stops players and bullets. Its angles are kept.
pub fn solid_brush(me: Edict) -> bool {
    let shaped = passable_brush(me);
    if shaped {
        me.set_solid(Solid::Brush);
    }
    shaped
}

/// Makes it a pusher that is seen but stops nothing. Its angles are kept.
pub fn passable_brush(me: Edict) -> bool {
    me.set_move_type(MoveType::Push);
    take_brush(me)
}

/// Makes it invisible, and touched by whatever enters it.
pub fn trigger_volume(me: Edict) -> bool {
    me.set_angles(Angles::default());
    me.set_effect(Effects::NO_DRAW, true);
    let shaped = take_brush(me);
    if shaped {
        me.set_solid(Solid::Trigger);
    }
    shaped
}

/// Reads its angles as the way that it moves, and clears them so that the brush is not turned.
pub fn direction(me: Edict) -> Vec3 {
    /// Editors write these yaws for straight up and straight down.
    const UP: Angles = Angles::new(0.0, -1.0);
    const DOWN: Angles = Angles::new(0.0, -2.0);
    let angles = me.angles();
    me.set_angles(Angles::default());
    match angles {
        UP => Vec3::Z,
        DOWN => Vec3::NEG_Z,
        // The cosine of a right angle is not quite 0, which would have a door drift.
        _ => angles.forward().map(|part| if part.abs() < 1e-6 { 0.0 } else { part }),
    }
}

fn take_brush(me: Edict) -> bool {
    let model = me.model();
    if !model.starts_with('*') {
        log::warn!("{me} is left out: it needs a brush, and its model is {model:?}");
    } else if me.set_model(&model) {
        return true;
    }
    me.remove();
    false
}
