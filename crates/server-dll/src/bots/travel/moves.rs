//! How each kind of move is made.

use nav::{Footing, Gait, Heading};
use sdk::{Edict, Flags, Hull, Obstacles, Vec2, Vec3};

use crate::bots::atlas::{self, Chart};
use crate::bots::steering::{self, SUBMERGED, Stride, WAIST_DEEP};

/// The speed of a careful approach, for each unit that is left, and its least.
const APPROACH_RATE: f32 = 5.0;
const CREEP: f32 = 40.0;
/// This near, a leaper brakes, and the rider of a lift stands still.
const OVER_IT: f32 = 20.0;
/// A climber who is this far behind their place on a ladder is still over the ledge.
const BEHIND: f32 = 4.0;
/// A floor this near is stepped on to from a ladder, so the feet must first be above it.
const STEP_OFF: f32 = 64.0;
/// Looking down by this slope slows a climb, so that its end is a step and not a flight.
const EASING: f32 = -0.3;
const STEEP_DEGREES: f32 = 60.0;
/// A swimmer backs away from a wall this near, at this height above the waist, before diving.
const BANK_REACH: f32 = 26.0;
const BANK_HEIGHT: f32 = 8.0;
const HALF_WIDTH: f32 = 16.0;

pub fn stride(me: Edict, chart: &Chart, mut heading: Heading) -> Stride {
    let offset = heading.position - atlas::feet(me);
    let (across, on_ground) = (offset.truncate(), me.flags().contains(Flags::ON_GROUND));
    // Tucking the legs at the surface lifts them out of the water.
    let must_dive =
        matches!(heading.footing, Footing::Sunk | Footing::Afloat) && me.water_level() < SUBMERGED;
    heading.duck &= on_ground || !must_dive;
    let plain = Stride { jump: heading.jump, duck: heading.duck, ..Stride::default() };
    let is_on_someone = me.ground().is_some_and(Edict::is_creature);
    if is_on_someone && across.length() < OVER_IT * 2.0 && offset.z < -steering::STEP_HEIGHT {
        return Stride { duck: heading.duck, ..Stride::default() };
    }
    if me.is_on_ladder() {
        return climb(heading, offset, chart.ladder_facing(me).unwrap_or(across.normalize_or(Vec2::X)));
    }
    if me.water_level() >= WAIST_DEEP && (!on_ground || heading.footing != Footing::Floor || heading.jump) {
        return swim(me, heading, offset);
    }
    let direction = match heading.gait {
        Gait::Ride if across.length() < OVER_IT / 2.0 => Vec2::ZERO,
        Gait::Ride => approach(me, across),
        // At a run, a ladder's top is overshot.
        Gait::Climb if offset.z < HALF_WIDTH || !on_ground => approach(me, across),
        Gait::Leap if !on_ground && across.length() < OVER_IT => approach(me, across),
        Gait::Drop
            if !on_ground && across.length() < OVER_IT && me.velocity().truncate().length() < CREEP =>
        {
            Vec2::ZERO
        }
        Gait::Drop if !on_ground => approach(me, across),
        Gait::Leap => steering::against_drift(me, across).direction,
        Gait::Jump => steering::against_drift(me, across).direction,
        _ => along_wall(me, across)
            .unwrap_or_else(|| steering::round_others(me, steering::against_drift(me, across).direction)),
    };
    // Turning takes time, so it starts before the ladder does.
    let gaze = match heading.footing {
        Footing::Rung(facing) => Some(facing.extend(if is_descent(heading) { -2.0 } else { 0.0 })),
        _ => (me.water_level() > 0 && heading.jump).then(|| across.extend(0.0)),
    };
    Stride { direction, gaze, ..plain }
}

fn is_ascent(heading: Heading) -> bool {
    heading.onwards.is_some_and(|onwards| onwards.z > heading.position.z + HALF_WIDTH)
}

fn is_descent(heading: Heading) -> bool {
    heading.onwards.is_some_and(|onwards| onwards.z < heading.position.z - HALF_WIDTH)
}

/// The way to push so as to come to rest after `across`.
fn approach(me: Edict, across: Vec2) -> Vec2 {
    let wanted = across.normalize_or_zero() * (CREEP + across.length() * APPROACH_RATE);
    (wanted - me.velocity().truncate()).normalize_or_zero()
}

/// Friction holds a player who meets a wall nearly square on, though the gap is only a unit aside.
fn along_wall(me: Edict, across: Vec2) -> Option<Vec2> {
    let from = me.origin() + Vec3::Z * steering::STEP_HEIGHT;
    let bump = |from: Vec3| {
        let to = from + across.normalize_or_zero().extend(0.0) * BEHIND;
        Some(me.world().trace(from, to, Hull::of(me), Obstacles::Scenery))
            .filter(|it| it.fraction < 1.0 || it.started_solid)
    };
    let wall = bump(me.origin()).filter(|wall| wall.normal.z.abs() < 0.1 && bump(from).is_some())?;
    let inwards = -wall.normal.truncate().try_normalize()?;
    Some((across.reject_from_normalized(inwards).try_normalize()? + inwards).normalize())
}

/// On a ladder a player goes where they look, and pushing into it is climbing.
fn climb(heading: Heading, offset: Vec3, inwards: Vec2) -> Stride {
    let across = offset.truncate();
    let (ahead, beside) = (across.dot(inwards), across.reject_from_normalized(inwards));
    let (gaze, jump) = match heading.footing {
        Footing::Rung(facing) if across.dot(facing) > -BEHIND => {
            let aside = facing.perp() * (facing.perp_dot(across) / HALF_WIDTH).clamp(-0.7, 0.7);
            let gaze = if offset.z > 0.0 {
                (facing + aside).extend(if is_ascent(heading) { 0.0 } else { EASING })
            } else {
                (facing * 0.2 + aside).extend(-1.5)
            };
            (gaze, false)
        }
        // Pulling away only presses the feet on to the ledge. Each jump is a nudge outwards.
        Footing::Rung(facing) if across.dot(facing) > -HALF_WIDTH => (facing.extend(-2.0), true),
        _ if offset.z > 0.0 && across.length() < STEP_OFF => {
            let lean =
                if offset.z < HALF_WIDTH { (beside / HALF_WIDTH).clamp_length_max(1.0) } else { Vec2::ZERO };
            ((inwards + lean).extend(EASING), false)
        }
        _ if ahead < -BEHIND && -ahead > beside.length() / 2.0 => (across.extend(0.0), true),
        _ if ahead > beside.length().max(BEHIND) => (across.normalize().extend(EASING), false),
        _ if beside.length() > BEHIND => {
            (beside.normalize().extend(((offset.z + BEHIND) / HALF_WIDTH).clamp(-1.0, 0.0)), false)
        }
        _ => ((inwards * 0.2).extend(-1.5), false),
    };
    let direction = gaze.truncate().try_normalize().unwrap_or(Vec2::X);
    Stride { direction, jump, duck: heading.duck, gaze: Some(gaze), ..Stride::default() }
}

fn swim(me: Edict, heading: Heading, offset: Vec3) -> Stride {
    // A swimmer does not sink, so even a floor that is just below has to be dived to.
    let dives = heading.footing == Footing::Sunk || heading.footing != Footing::Afloat && offset.z < -1.0;
    let is_crouched = steering::swims_crouched(me);
    // One who is crouched is too slow to waste any speed on pushing into the floor.
    let dip = if is_crouched { 1.0 } else { HALF_WIDTH };
    let offset = if dives && offset.z < 0.0 { offset - Vec3::Z * dip } else { offset };
    let is_straight_up =
        offset.z > (offset.truncate().length() * 2.0).max(HALF_WIDTH) && me.water_level() == SUBMERGED;
    // Looking nearly straight down, any turn would have the bot swim backwards, and so up.
    let is_steep = -offset.z > offset.truncate().length() * 2.0;
    let facing = Vec2::from_angle(me.view().yaw.to_radians());
    if dives && offset.z < -HALF_WIDTH && me.water_level() < SUBMERGED && heading.gait != Gait::Jump {
        // At the surface, swimming up to a wall throws a player out of the water. So it goes under first.
        let chest = me.origin() + Vec3::Z * BANK_HEIGHT;
        let bank = chest + facing.extend(0.0) * BANK_REACH;
        if me.world().trace(chest, bank, Hull::Point, Obstacles::Scenery).fraction < 1.0 {
            return Stride { duck: heading.duck, gaze: Some(facing.extend(0.0)), ..Stride::along(-facing) };
        }
        let drift = me.velocity().truncate();
        let brake = if drift.length() > CREEP { -drift.normalize() } else { Vec2::ZERO };
        let direction = if me.view().pitch > STEEP_DEGREES { facing } else { brake };
        // Where it is shallow, only crouching on the bottom gets the head under.
        return Stride {
            direction,
            duck: heading.duck,
            gaze: Some((facing * 0.1).extend(-1.0)),
            ..Stride::default()
        };
    }
    let across = offset.truncate().try_normalize().filter(|_| !is_steep).unwrap_or(facing);
    let offset = if is_steep { (offset.truncate() + facing * HALF_WIDTH).extend(offset.z) } else { offset };
    Stride {
        direction: if is_straight_up && !is_crouched { Vec2::ZERO } else { across },
        // A stroke too many lifts a swimmer out of the water, where they cannot steer.
        jump: offset.z > if dives { HALF_WIDTH } else { BEHIND },
        duck: heading.duck,
        // A bank is climbed by facing it.
        gaze: if dives || is_crouched {
            Some(offset)
        } else {
            (heading.footing != Footing::Afloat).then(|| across.extend(0.0))
        },
        ..Stride::default()
    }
}
