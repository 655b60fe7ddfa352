//! Smoke is sprite entities, so that late joiners see it and a round reset clears it.

use std::cell::RefCell;
use std::f32::consts::TAU;
use std::ops::Range;
use std::rc::Rc;

use sdk::{Angles, Edict, Entity, Handle, Hull, Keys, Obstacles, RenderMode, Vec2, Vec3, World, link_entity};

const SPRITE: &str = "sprites/mt/smoke.spr";
const SPRITE_SIZE: f32 = 128.0;
/// Round one in the middle.
const OUTER_PUFFS: u8 = 5;
const THINK_SECONDS: f32 = 0.1;
const SWELL_SECONDS: f32 = 1.2;
const THIN_SECONDS: f32 = 3.0;
/// Puffs differ in shade and turn at their own rates, or the cloud would be one flat shape.
const GREYS: Range<f32> = 165.0..225.0;
const FASTEST_TURN: f32 = 5.0;

#[derive(Clone, Copy, Default)]
struct Cloud {
    middle: Vec3,
    radius: f32,
    from: f32,
    until: f32,
}

impl Cloud {
    /// How large it is, and how opaque, each from 0 to 1.
    fn shares(&self, now: f32) -> (f32, f32) {
        (
            ((now - self.from) / SWELL_SECONDS).clamp(0.05, 1.0).sqrt(),
            ((self.until - now) / THIN_SECONDS).clamp(0.0, 1.0),
        )
    }
}

/// The smoke, for those who have no screen. Each cloud lasts as long as one of its puffs, which a round reset removes.
fn clouds(world: &World) -> Rc<RefCell<Vec<(Handle, Cloud)>>> {
    world.once_a_map(|_| RefCell::default())
}

/// One sprite of a cloud.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Puff {
    cloud: Cloud,
    /// In degrees a second.
    turn: f32,
}

link_entity!(mt_smoke => Puff);

pub(super) fn billow(world: &World, at: Vec3, radius: f32, seconds: f32) {
    let clear = |from: Vec3, by: Vec3| {
        from.lerp(world.trace(from, from + by, Hull::Point, Obstacles::Scenery).end, 0.8)
    };
    let (middle, now) = (clear(at, Vec3::Z * radius / 3.0), world.time());
    let cloud = Cloud { middle, radius, from: now, until: now + seconds };
    let outwards =
        (0..OUTER_PUFFS).map(|puff| Vec2::from_angle(TAU * f32::from(puff) / f32::from(OUTER_PUFFS)));
    // With no edict to spare, the cloud is only thinner.
    let puff = |way: Vec2| {
        world
            .create(
                Puff { cloud, turn: world.random(-FASTEST_TURN..FASTEST_TURN) },
                clear(middle, way.extend(0.0) * radius * 0.7),
            )
            .ok()
    };
    if let Some(last) = outwards.chain([Vec2::ZERO]).filter_map(puff).last() {
        let clouds = clouds(world);
        clouds.borrow_mut().retain(|&(puff, _)| world.get(puff).is_some());
        clouds.borrow_mut().push((last.handle(), cloud));
    }
}

/// Whether smoke hides one place from another.
pub fn hides(world: &World, from: Vec3, to: Vec3) -> bool {
    let (now, line) = (world.time(), to - from);
    let is_in_the_way = |cloud: &Cloud| {
        let (size, opacity) = cloud.shares(now);
        let along = ((cloud.middle - from).dot(line) / line.length_squared().max(1.0)).clamp(0.0, 1.0);
        opacity > 0.5 && cloud.middle.distance(from + line * along) < cloud.radius * size
    };
    clouds(world).borrow().iter().any(|(puff, cloud)| is_in_the_way(cloud) && world.get(*puff).is_some())
}

impl Entity for Puff {
    fn precache(world: &World) {
        world.precache_model(SPRITE).inspect(|sprite| world.require_unmodified(sprite));
    }

    fn spawn(&mut self, me: Edict) {
        let frames = me.world().precache_model(SPRITE).map_or(1, |sprite| sprite.sprite_frames());
        me.set_model(SPRITE);
        me.set_frame(me.world().random(0.0..frames as f32).floor());
        // In this mode a sprite leaves the depth buffer alone, so that puffs do not cut each other.
        me.set_render_mode(RenderMode::Masked);
        me.set_render_color(Vec3::splat(me.world().random(GREYS)));
        self.think(me);
    }

    fn think(&mut self, me: Edict) {
        let (size, opacity) = self.cloud.shares(me.world().time());
        if opacity == 0.0 {
            return me.remove();
        }
        me.set_scale(size * 2.0 * self.cloud.radius / SPRITE_SIZE);
        me.set_render_amount(255.0 * opacity);
        let roll = (self.turn * me.world().time()).rem_euclid(360.0);
        me.set_angles(Angles { roll, ..Angles::default() });
        me.think_in(THINK_SECONDS);
    }
}
