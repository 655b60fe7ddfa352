//! A world of boxes that records what it is asked, and a player to drive through it.

use glam::Vec3;
use pmove::*;

/// Traces stop this far from a surface, as the engine's do.
const GAP: f32 = 1.0 / 32.0;
/// The height of a standing player's origin on the floor.
pub const STANDING: f32 = 36.0 + GAP;

#[derive(Clone, Copy)]
pub struct Block {
    min: Vec3,
    max: Vec3,
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Block {
    Block { min: min.into(), max: max.into() }
}

impl Block {
    fn grown(self, hull: Hull) -> Self {
        Self { min: self.min - hull.half_size(), max: self.max + hull.half_size() }
    }

    fn holds(self, at: Vec3) -> bool {
        at.cmpgt(self.min).all() && at.cmplt(self.max).all()
    }

    fn sweep(self, from: Vec3, to: Vec3) -> Option<Trace> {
        if self.holds(from) {
            return Some(Trace {
                fraction: 0.0,
                starts_solid: true,
                all_solid: self.holds(to),
                ..Trace::clear(from)
            });
        }
        let (mut enter, mut leave, mut hit) = (-1.0, 1.0_f32, None);
        let faces = Vec3::AXES.into_iter().flat_map(|axis| [(axis, self.max), (-axis, self.min)]);
        for (normal, corner) in faces {
            let (before, after) = (normal.dot(from - corner), normal.dot(to - corner));
            let crossing = before / (before - after);
            match (before >= 0.0, after >= 0.0) {
                (true, true) => return None,
                (true, false) if crossing > enter => {
                    let fraction = ((before - GAP) / (before - after)).max(0.0);
                    enter = crossing;
                    hit = Some(Trace { fraction, normal, ..Trace::clear(from + (to - from) * fraction) });
                }
                (false, true) => leave = leave.min(crossing),
                _ => {}
            }
        }
        hit.filter(|_| enter < leave)
    }
}

pub struct Yard {
    pub walls: Vec<Block>,
    /// Another player, who is entity 1.
    pub bystander: Option<Block>,
    pub pool: Option<(Block, Contents)>,
    pub ladder: Option<Block>,
    pub floor: Material,
    pub audible: bool,
    /// The last command's traces. A test of a position has no end.
    pub traces: Vec<(Hull, Vec3, Option<Vec3>)>,
    /// What the last command touched.
    pub touched: Vec<EntityIndex>,
    pub sounds: Vec<Sound>,
    picks: fastrand::Rng,
}

impl Yard {
    fn solids(&self, hull: Hull) -> impl Iterator<Item = (EntityIndex, Block)> {
        let walls = self.walls.iter().map(|&wall| (EntityIndex::WORLD, wall));
        walls
            .chain(self.bystander.map(|body| (EntityIndex(1), body)))
            .map(move |(index, solid)| (index, solid.grown(hull)))
    }
}

impl World for Yard {
    fn trace(&mut self, hull: Hull, from: Vec3, to: Vec3) -> Trace {
        self.traces.push((hull, from, Some(to)));
        let hits = self
            .solids(hull)
            .filter_map(|(index, solid)| Some(Trace { hit: Some(index), ..solid.sweep(from, to)? }));
        // As in the engines, the map is one solid, and it wins a tie with an entity.
        let rank = |trace: &Trace| (trace.fraction, trace.hit.map(|solid| solid.0), !trace.starts_solid);
        hits.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap()).unwrap_or(Trace::clear(to))
    }

    fn obstacle(&mut self, hull: Hull, at: Vec3) -> Option<EntityIndex> {
        self.traces.push((hull, at, None));
        self.solids(hull).find(|(_, solid)| solid.holds(at)).map(|(index, _)| index)
    }

    fn has_solid_entities(&self) -> bool {
        self.bystander.is_some()
    }

    fn is_player(&self, solid: EntityIndex) -> bool {
        solid != EntityIndex::WORLD
    }

    fn contents(&mut self, at: Vec3) -> Contents {
        if self.walls.iter().any(|wall| wall.holds(at)) {
            return Contents::SOLID;
        }
        self.pool.filter(|(pool, _)| pool.holds(at)).map_or(Contents::EMPTY, |(_, liquid)| liquid)
    }

    fn ladder(&mut self, hull: Hull, at: Vec3) -> Option<EntityIndex> {
        self.ladder?.grown(hull).holds(at).then_some(EntityIndex(0))
    }

    fn ladder_face(&mut self, _: EntityIndex, from: Vec3) -> Option<Vec3> {
        let ladder = self.ladder?;
        Some(ladder.sweep(from, (ladder.min + ladder.max) / 2.0)?.normal)
    }

    fn touch(&mut self, trace: &Trace, _: Vec3) {
        self.touched.extend(trace.hit);
    }

    fn is_audible(&self) -> bool {
        self.audible
    }

    fn material(&mut self, _: EntityIndex, _: Vec3) -> Material {
        assert!(self.audible, "a replay looked up a material");
        self.floor
    }

    fn pick(&mut self, count: usize) -> usize {
        assert!(self.audible, "a replay drew a random number");
        self.picks.usize(..count)
    }

    fn play(&mut self, sound: Sound) {
        assert!(self.audible, "a replay made a sound");
        self.sounds.push(sound);
    }
}

pub struct Rig {
    pub player: Player,
    pub physics: Physics,
    pub yard: Yard,
    pub view: Vec3,
    pub msec: u8,
}

impl Rig {
    /// A player with a speed limit of 250 at the middle of a wide floor, looking along x.
    pub fn new(profile: Profile) -> Self {
        Self {
            player: Player { max_speed: 250.0, ..Player::standing_at(Vec3::Z * STANDING, profile) },
            physics: Physics { profile, ..Physics::default() },
            yard: Yard {
                walls: vec![block([-4096.0, -4096.0, -64.0], [4096.0, 4096.0, 0.0])],
                bystander: None,
                pool: None,
                ladder: None,
                floor: Material::Concrete,
                audible: true,
                // With room to spare, so that recording never allocates.
                traces: Vec::with_capacity(1024),
                touched: Vec::with_capacity(1024),
                sounds: Vec::with_capacity(1024),
                picks: fastrand::Rng::with_seed(1),
            },
            view: Vec3::ZERO,
            msec: 10,
        }
    }

    /// Covers the floor with a liquid.
    pub fn flood(&mut self, depth: f32, liquid: Contents) {
        self.yard.pool = Some((block([-4096.0, -4096.0, -1.0], [4096.0, 4096.0, depth]), liquid));
    }

    pub fn run(&mut self, command: Command) {
        self.yard.traces.clear();
        self.yard.touched.clear();
        advance(&mut self.player, command, &self.physics, &mut self.yard);
    }

    /// Runs one command with these keys down.
    pub fn tap(&mut self, buttons: Buttons) {
        let axis =
            |plus, minus| 400.0 * (f32::from(buttons.contains(plus)) - f32::from(buttons.contains(minus)));
        let wish = Vec3::new(axis(Buttons::FORWARD, Buttons::BACK), axis(Buttons::RIGHT, Buttons::LEFT), 0.0);
        self.run(Command { msec: self.msec, view: self.view, wish, buttons });
    }

    pub fn hold(&mut self, buttons: Buttons, msec: u32) {
        for _ in 0..msec / u32::from(self.msec) {
            self.tap(buttons);
        }
    }

    pub fn wait(&mut self, msec: u32) {
        self.hold(Buttons::empty(), msec);
    }

    /// The paths of the sounds since the last call.
    pub fn heard(&mut self) -> Vec<&'static str> {
        self.yard.sounds.drain(..).map(|sound| sound.path.to_str().unwrap()).collect()
    }

    pub fn is_stuck(&mut self) -> bool {
        self.yard.obstacle(self.player.hull(), self.player.origin).is_some()
    }
}
