//! Getting an enemy about. The bots' own code finds the way and works the keys; a walker obeys those.

use sdk::{Angles, Damage, DamageKind, Edict, Hull, Obstacles, Vec2, Vec3, Walker};

use super::Breed;
use crate::bots::steering::{self, Dodge, Recovery, Stride, legs};
use crate::bots::travel::Travel;
use crate::bots::{self, aim};

const TURN_DEGREES_A_SECOND: f32 = 300.0;
/// Nearer than this, on a level, it goes straight for its target.
const CHARGE: f32 = 160.0;
/// Two bodies that are this near are touching.
const ARRIVED: f32 = 44.0;
/// A goal that has moved by this share of its distance needs a new route.
const GOAL_SLACK: f32 = 0.25;
const BATTER_SECONDS: f32 = 0.5;
const BATTER_DAMAGE: f32 = 40.0;

/// How an enemy moves. Whichever it is, it turns to what it sees or hears.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Footwork {
    /// Towards its target, to where it last saw or heard one, or if it hunts, to the nearest player.
    #[default]
    Advance,
    Stand,
    /// From side to side, while it has a target; otherwise it advances.
    Dodge,
}

/// What it has in mind, and where that is.
#[derive(Clone, Copy)]
pub enum Purpose {
    None,
    Fight(Vec3),
    LookInto(Vec3),
    Reach(Vec3),
}

pub struct Stepped {
    pub has_battered: bool,
}

pub struct Legs {
    pub footwork: Footwork,
    /// A view to take at the next step, without turning to it.
    pub snap_to: Option<Angles>,
    walker: Walker,
    speed: f32,
    travel: Travel,
    recovery: Recovery,
    dodge: Dodge,
    goal: Vec3,
    next_blow: f32,
}

impl Legs {
    pub fn new(me: Edict, breed: &Breed) -> Self {
        let walker = Walker::new(me);
        walker.hold(me, &breed.held);
        Self {
            footwork: Footwork::default(),
            snap_to: None,
            walker,
            speed: breed.speed,
            travel: Travel::default(),
            recovery: Recovery::default(),
            dodge: Dodge::default(),
            goal: me.origin(),
            next_blow: 0.0,
        }
    }

    pub fn step(&mut self, me: Edict, purpose: Purpose, seconds: f32) -> Stepped {
        let (world, stride) = (me.world(), self.stride(me, purpose));
        if self.recovery.check(me, stride) {
            bots::with_atlas(world, |atlas| atlas.chart().map(|chart| self.travel.fail(me, chart)));
        }
        let stride =
            self.recovery.escape(world.time()).filter(|_| self.footwork != Footwork::Stand).unwrap_or(stride);
        let watched = match purpose {
            Purpose::Fight(place) | Purpose::LookInto(place) => Some(place),
            Purpose::None | Purpose::Reach(_) => None,
        };
        let ahead = (stride.direction != Vec2::ZERO).then(|| stride.direction.extend(0.0));
        let gaze = stride.gaze.or(stride.obstacle.or(watched).map(|place| place - me.eyes())).or(ahead);
        let view =
            aim::turn(me.view(), gaze.map_or(me.view(), Angles::towards), TURN_DEGREES_A_SECOND, seconds);
        let input = legs::input(me, stride, self.snap_to.take().unwrap_or(view));
        self.walker.step(me, &input, self.speed, seconds);
        Stepped { has_battered: stride.obstacle.is_some_and(|obstacle| self.batter(me, obstacle)) }
    }

    fn stride(&mut self, me: Edict, purpose: Purpose) -> Stride {
        // It cannot stop on a ladder, in the air or in deep water.
        let footwork = if me.ground().is_some() { self.footwork } else { Footwork::Advance };
        let off_route = match (footwork, purpose) {
            (Footwork::Stand, _) | (_, Purpose::None) => Stride::default(),
            (Footwork::Dodge, Purpose::Fight(place)) => self.dodge.stride(me, place),
            (_, Purpose::Fight(place)) if is_at_hand(me, place) => {
                let way = (place - me.origin()).truncate();
                if way.length() < ARRIVED { Stride::default() } else { Stride::along(way) }
            }
            (_, Purpose::Fight(place) | Purpose::LookInto(place) | Purpose::Reach(place)) => {
                if self.goal.distance(place) > GOAL_SLACK * me.origin().distance(place) {
                    self.goal = place;
                }
                return bots::with_atlas(me.world(), |atlas| self.travel.go_to(me, atlas, self.goal))
                    .unwrap_or_default();
            }
        };
        self.travel.interrupt();
        off_route
    }

    fn batter(&mut self, me: Edict, obstacle: Vec3) -> bool {
        let (world, is_due) = (me.world(), me.world().time() >= self.next_blow);
        if is_due {
            self.next_blow = world.time() + BATTER_SECONDS;
            let mut damage = Damage::new(BATTER_DAMAGE, DamageKind::Melee);
            damage.attacker = Some(me.handle());
            world
                .trace(me.eyes(), obstacle, Hull::Point, Obstacles::Scenery)
                .hit
                .inspect(|it| it.hurt(damage));
        }
        is_due
    }
}

fn is_at_hand(me: Edict, place: Vec3) -> bool {
    let way = place - me.origin();
    let gap = way.truncate().length() - ARRIVED;
    way.length() < CHARGE
        && way.z.abs() < me.size().z / 2.0
        && (gap <= 0.0 || steering::room(me, way.truncate().normalize(), gap) >= gap * 0.9)
}
