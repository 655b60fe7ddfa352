//! What bullets and blades do to walls and bodies.

use arrayvec::ArrayVec;
use engine_abi::{PM_HULL_POINT, PM_NORMAL, PM_STUDIO_IGNORE, SOLID_BSP, pmtrace_t};
use glam::{Affine3A, Vec3};
use pmove::Material;

use super::motes::Mote;
use crate::Angles;
use crate::client::Client;
use crate::weapon::bullet::{self, Range, Stop};
use crate::weapon::dressing::{Bleeding, PUFF, SPECK};
use crate::weapon::{Action, ActionKind, Spec};

const BULLET_HOLES: [&str; 5] = ["{shot1", "{shot2", "{shot3", "{shot4", "{shot5"];
const BLOOD_STAINS: [&str; 6] = ["{blood1", "{blood2", "{blood3", "{blood4", "{blood5", "{blood6"];
const BLOOD: Vec3 = Vec3::new(140.0, 8.0, 6.0);
/// How far behind a wound a wall is stained.
const SPATTER_REACH: f32 = 96.0;
/// One of the engine's colours for streaks.
const SPARK_COLOR: i32 = 6;

/// Where a shot's first few pellets end.
pub(super) type Landings = ArrayVec<Vec3, 3>;

#[derive(Clone, Copy)]
struct Surface {
    entity: i32,
    normal: Vec3,
    /// The sky has none.
    material: Option<Material>,
    /// Where its entity was for the trace: as the newest snapshot has it.
    placement: Affine3A,
}

fn placement(origin: [f32; 3], angles: [f32; 3]) -> Affine3A {
    let [forward, right, up] = Angles::from(angles).axes();
    Affine3A::from_cols(forward.into(), (-right).into(), up.into(), origin.into())
}

/// The world as this client knows it.
struct Known<'a>(&'a Client);

impl Known<'_> {
    fn line(&self, from: Vec3, to: Vec3, flags: i32) -> pmtrace_t {
        let mut trace = pmtrace_t { fraction: 1.0, ..pmtrace_t::default() };
        self.0.engine.set_trace_hull(PM_HULL_POINT);
        self.0.engine.trace(from, to, flags, -1, &mut trace);
        trace
    }

    fn stop(&self, from: Vec3, to: Vec3, flags: i32) -> Option<Stop<Surface>> {
        let trace = Some(self.line(from, to, flags)).filter(|trace| trace.fraction < 1.0)?;
        let (hit, at) = (self.0.engine.physent(trace.ent)?, Vec3::from(trace.endpos));
        let is_wall = trace.startsolid == 0 && (hit.solid == SOLID_BSP || hit.info == 0);
        // A line goes on through most skies, and ends where there is no face.
        let is_sky = |name: &[u8]| name.is_empty() && hit.info == 0 || name.eq_ignore_ascii_case(b"sky");
        let of_texture = |name: &[u8]| (!is_sky(name)).then(|| self.0.movement.material(name));
        let across = (to - from).normalize_or_zero() * 4.0;
        let material = || self.0.engine.with_texture(trace.ent, at - across, at + across, of_texture);
        let what = Surface {
            entity: hit.info,
            normal: trace.plane.normal.into(),
            material: is_wall.then(material).flatten(),
            placement: placement(hit.origin, hit.angles),
        };
        Some(Stop { at, is_wall, what })
    }
}

impl Range for Known<'_> {
    type Thing = Surface;

    fn first_stop(&self, from: Vec3, to: Vec3) -> Option<Stop<Surface>> {
        self.stop(from, to, PM_NORMAL)
    }

    fn far_side(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let trace = self.line(from, to, PM_STUDIO_IGNORE);
        (trace.startsolid == 0 && trace.allsolid == 0).then_some(trace.endpos.into())
    }
}

/// The colour and size of a material's dust, and how many chips fly with it. With none, sparks fly.
fn debris(material: Material) -> ([f32; 3], f32, u8) {
    use Material::*;
    match material {
        Metal | Vent | Grate | Computer => ([150.0, 150.0, 155.0], 12.0, 0),
        Dirt | Grass => ([176.0, 148.0, 106.0], 30.0, 3),
        Wood => ([160.0, 120.0, 76.0], 17.0, 4),
        Glass | Slosh => ([205.0, 228.0, 240.0], 12.0, 5),
        Snow => ([245.0, 248.0, 255.0], 28.0, 3),
        Flesh => (BLOOD.into(), 16.0, 3),
        Concrete | Tile => ([178.0, 172.0, 162.0], 24.0, 3),
    }
}

impl Client {
    /// How much of a line is clear of the map and its brushes, from 0 to 1.
    pub fn clear_share(&self, from: Vec3, to: Vec3) -> f32 {
        Known(self).line(from, to, PM_STUDIO_IGNORE).fraction
    }

    pub(super) fn show_impacts(&self, shooter: u8, action: &Action, spec: &Spec) -> Landings {
        let (mut landings, mut stops) = (Landings::new(), Vec::new());
        let blow = |reach: f32| {
            let end = action.origin + action.direction() * reach;
            self.among_players(shooter, || Known(self).first_stop(action.origin, end))
        };
        match (action.kind, &spec.gun, &spec.blade) {
            (ActionKind::Fire, Some(gun), _) => self.among_players(shooter, || {
                for direction in action.pellets(gun) {
                    let first = stops.len();
                    bullet::fly(&Known(self), gun, action.origin, direction, |stop, _| stops.push(stop));
                    let end = stops.get(first).map_or(action.origin + direction * gun.range, |stop| stop.at);
                    _ = landings.try_push(end);
                }
            }),
            (ActionKind::LightStrike, _, Some(blade)) => stops.extend(blow(blade.light.reach)),
            (ActionKind::HeavyStrike, _, Some(blade)) => stops.extend(blow(blade.heavy.reach)),
            _ => {}
        }
        for stop in stops {
            let Some(material) = stop.what.material else { continue };
            let (at, normal) = (self.as_drawn(&stop), stop.what.normal);
            if let Some(hole) = action.pick(&BULLET_HOLES).filter(|_| action.kind == ActionKind::Fire) {
                self.mark(hole, stop.what.entity, at);
            }
            let (color, size, chips) = debris(material);
            self.spray(at + normal * 3.0, normal, color.into(), size, 0.55, chips);
            if chips == 0 {
                self.engine.streaks(at + normal, normal, SPARK_COLOR, 6, 130.0, -110, 110);
            }
        }
        landings
    }

    pub(in crate::client) fn show_blood(&self, bleeding: &Bleeding) {
        let (at, direction) = bleeding.wound();
        if at.is_finite() {
            self.spray(at - direction * 5.0, -direction, BLOOD, 24.0, 1.0, 7);
            let behind = at + (direction - Vec3::Z * 0.25) * SPATTER_REACH;
            let wall = Known(self).stop(at, behind, PM_STUDIO_IGNORE).filter(|it| it.what.material.is_some());
            if let Some(wall) = wall {
                let stain = BLOOD_STAINS[self.effects.random(0.0..6.0) as usize % BLOOD_STAINS.len()];
                self.mark(stain, wall.what.entity, self.as_drawn(&wall));
            }
        }
    }

    /// From 1, in a bright place, down to what can still be seen. Engines do not light sprites.
    pub(super) fn brightness_at(&self, at: Vec3) -> f32 {
        let light = self.has_late_slots().then(|| self.renderer.light_at(at)).flatten();
        light.map_or(0.8, |light| (light.max_element() / 150.0).clamp(0.3, 1.0))
    }

    fn among_players<R>(&self, except: u8, trace: impl FnOnce() -> R) -> R {
        self.engine.predict_players(0, 1);
        self.engine.push_physents();
        self.engine.make_players_solid(i32::from(except) - 1);
        let result = trace();
        self.engine.pop_physents();
        result
    }

    /// A mover is drawn behind the place where traces meet it, and a decal is fixed to it as it is drawn.
    fn as_drawn(&self, stop: &Stop<Surface>) -> Vec3 {
        let Surface { entity, placement: traced, .. } = stop.what;
        let drawn = self.engine.entity(entity, |it| placement(it.origin, it.angles)).filter(|_| entity != 0);
        drawn.map_or(stop.at, |drawn| (drawn * traced.inverse()).transform_point3(stop.at))
    }

    pub(in crate::client) fn wipe_decal(&self, name: &str) {
        self.engine.remove_decals(self.engine.decal_texture(self.engine.decal_named(name)));
    }

    pub(in crate::client) fn wipe_marks(&self) {
        if self.effects.has_marked.take() {
            BULLET_HOLES.iter().chain(&BLOOD_STAINS).for_each(|name| self.wipe_decal(name));
        }
    }

    fn mark(&self, decal: &str, entity: i32, at: Vec3) {
        self.effects.has_marked.set(true);
        self.engine.shoot_decal(self.engine.decal_texture(self.engine.decal_named(decal)), entity, 0, at, 0);
    }

    /// A puff, and chips that fall from it.
    fn spray(&self, at: Vec3, outwards: Vec3, color: Vec3, size: f32, opacity: f32, chips: u8) {
        let (effects, color) = (&self.effects, color * self.brightness_at(at));
        let puff = Mote {
            at,
            velocity: outwards * size * 2.2 + effects.scatter(8.0),
            drag: 5.0,
            weight: 20.0,
            sizes: [size * 0.35, size],
            color,
            opacity,
            seconds: effects.random(0.4..0.6),
            muzzle: None,
        };
        self.start_mote(PUFF, puff);
        for _ in 0..chips {
            let chip = Mote {
                velocity: outwards * effects.random(40.0..110.0) + effects.scatter(55.0) + Vec3::Z * 45.0,
                drag: 1.0,
                weight: 600.0,
                sizes: [effects.random(0.7..1.5); 2],
                color: color * 0.6,
                opacity: 1.0,
                seconds: 0.4,
                ..puff
            };
            self.start_mote(SPECK, chip);
        }
    }
}
