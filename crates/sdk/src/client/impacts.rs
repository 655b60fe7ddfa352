//! The marks that bullets leave.

use engine_abi::{PM_HULL_POINT, PM_NORMAL, PM_STUDIO_IGNORE, SOLID_BSP, pmtrace_t};
use glam::Vec3;

use super::Client;
use super::engine::Engine;
use crate::weapon::bullet::{self, Range, Stop};
use crate::weapon::{Action, Gun};

const BULLET_HOLES: [&str; 5] = ["{shot1", "{shot2", "{shot3", "{shot4", "{shot5"];
/// A dark red of the engine's palette.
const BLOOD_COLOR: i32 = 70;
const BLOOD_DROPS: i32 = 12;

/// The world as this client draws it, with everyone but the shooter in the way.
struct Drawn<'a>(&'a Engine);

impl Drawn<'_> {
    fn line(&self, from: Vec3, to: Vec3, flags: i32) -> pmtrace_t {
        let mut trace = pmtrace_t { fraction: 1.0, ..pmtrace_t::default() };
        self.0.set_trace_hull(PM_HULL_POINT);
        self.0.trace(from, to, flags, -1, &mut trace);
        trace
    }
}

impl Range for Drawn<'_> {
    /// The entity's number.
    type Thing = i32;

    fn first_stop(&self, from: Vec3, to: Vec3) -> Option<Stop<i32>> {
        let trace = Some(self.line(from, to, PM_NORMAL)).filter(|trace| trace.fraction < 1.0)?;
        let hit = self.0.physent(trace.ent)?;
        let is_wall = trace.startsolid == 0 && (hit.solid == SOLID_BSP || hit.info == 0);
        Some(Stop { at: trace.endpos.into(), is_wall, what: hit.info })
    }

    fn far_side(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let trace = self.line(from, to, PM_STUDIO_IGNORE);
        (trace.startsolid == 0 && trace.allsolid == 0).then_some(trace.endpos.into())
    }
}

impl Client {
    pub(super) fn show_impacts(&self, shooter: u8, action: &Action, gun: &Gun) {
        let (engine, mut stops) = (&self.engine, Vec::new());
        engine.predict_players(0, 1);
        engine.push_physents();
        engine.make_players_solid(i32::from(shooter) - 1);
        for direction in action.pellets(gun) {
            bullet::fly(&Drawn(engine), gun, action.origin, direction, |stop, _| {
                stops.push((stop, direction))
            });
        }
        engine.pop_physents();

        for (Stop { at, is_wall, what }, direction) in stops {
            if (1..=engine.max_players()).contains(&what) {
                engine.particle_puff(at, -direction, BLOOD_COLOR, BLOOD_DROPS);
            } else if let Some(hole) = action.pick(&BULLET_HOLES).filter(|_| is_wall) {
                engine.impact_particles(at);
                engine.shoot_decal(engine.decal_texture(engine.decal_named(hole)), what, 0, at, 0);
            }
        }
    }
}
