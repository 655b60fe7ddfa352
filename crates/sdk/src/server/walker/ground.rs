//! A walker's surroundings, from the engine's ordinary traces.

use arrayvec::ArrayVec;
use glam::Vec3;
use pmove::{EntityIndex, Material};

use crate::server::{Brush, Edict, Hull, Obstacles};
use crate::{Channel, Contents, Sound};

const MOST_TOUCHED: usize = 8;

struct Ladders(Vec<Brush>);

pub struct Ground<'w> {
    me: Edict<'w>,
    ladders: std::rc::Rc<Ladders>,
    touched: ArrayVec<EntityIndex, MOST_TOUCHED>,
}

fn engine_hull(hull: pmove::Hull) -> Hull {
    match hull {
        pmove::Hull::Standing => Hull::Standing,
        pmove::Hull::Ducked => Hull::Crouching,
        pmove::Hull::Point => Hull::Point,
    }
}

impl<'w> Ground<'w> {
    pub fn under(me: Edict<'w>) -> Self {
        let ladders = me.world.once_a_map(|world| {
            let ladders = world.edicts().filter(|it| it.skin() == Contents::Ladder.into());
            Ladders(ladders.filter_map(Edict::brush).collect())
        });
        Self { me, ladders, touched: ArrayVec::new() }
    }

    pub fn touched(self) -> impl Iterator<Item = Edict<'w>> {
        self.touched.into_iter().filter_map(move |index| self.me.world.at_index(index.0.into()))
    }
}

impl pmove::World for Ground<'_> {
    fn trace(&mut self, hull: pmove::Hull, from: Vec3, to: Vec3) -> pmove::Trace {
        let found = self.me.world.trace(from, to, engine_hull(hull), Obstacles::AllBut(self.me));
        let is_stopped = found.started_solid || found.fraction < 1.0;
        // The SDK does not know a plugin's entity, which is as solid as the map.
        let hit = is_stopped.then(|| EntityIndex(found.hit.map_or(0, |it| it.handle.index() as u16)));
        // Engines let a box move out of a solid, and even through it. A player's cannot.
        let (fraction, end) = if found.started_solid { (0.0, from) } else { (found.fraction, found.end) };
        let (normal, starts_solid) = (found.normal, found.started_solid);
        pmove::Trace {
            fraction,
            end,
            normal,
            distance: normal.dot(end),
            hit,
            starts_solid,
            all_solid: starts_solid,
        }
    }

    fn obstacle(&mut self, hull: pmove::Hull, at: Vec3) -> Option<EntityIndex> {
        Some(self.trace(hull, at, at)).filter(|trace| trace.starts_solid)?.hit
    }

    fn has_solid_entities(&self) -> bool {
        true
    }

    fn is_player(&self, solid: EntityIndex) -> bool {
        let solid = self.me.world.at_index(solid.0.into());
        solid.is_some_and(|it| it.is_creature())
    }

    fn contents(&mut self, at: Vec3) -> pmove::Contents {
        pmove::Contents(self.me.world.engine.point_contents(at))
    }

    fn ladder(&mut self, hull: pmove::Hull, at: Vec3) -> Option<EntityIndex> {
        let is_held = |ladder: &Brush| {
            at.max(ladder.bounds.0).min(ladder.bounds.1).distance(at) <= hull.half_size().length()
                && self.me.world.trace_brush(ladder, at, at, engine_hull(hull)).started_solid
        };
        self.ladders.0.iter().position(is_held).map(|index| EntityIndex(index as u16))
    }

    fn ladder_face(&mut self, ladder: EntityIndex, from: Vec3) -> Option<Vec3> {
        let ladder = self.ladders.0.get(usize::from(ladder.0))?;
        let inwards =
            self.me.world.trace_brush(ladder, from, ladder.bounds.0.midpoint(ladder.bounds.1), Hull::Point);
        (inwards.fraction < 1.0).then_some(inwards.normal)
    }

    fn touch(&mut self, trace: &pmove::Trace, _: Vec3) {
        if let Some(solid) = trace.hit.filter(|it| *it != EntityIndex::WORLD && !self.touched.contains(it)) {
            _ = self.touched.try_push(solid);
        }
    }

    fn is_audible(&self) -> bool {
        true
    }

    fn material(&mut self, _: EntityIndex, _: Vec3) -> Material {
        Material::default()
    }

    fn pick(&mut self, count: usize) -> usize {
        self.me.world.random(0.0..count as f32) as usize % count
    }

    fn play(&mut self, sound: pmove::Sound) {
        self.me.play(Channel::Body, Sound::new(sound.path.to_str().unwrap_or_default()).volume(sound.volume));
    }
}
