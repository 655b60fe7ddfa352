//! Carrying out the mode's orders.

use entities::zones::Zone;
use sdk::{Angles, Buttons, Flags, Hull, Obstacles, Player, Vec3};

use super::atlas::Atlas;
use super::steering::Stride;
use super::travel::Travel;
use crate::bomb;
use crate::referee::Referee;
use crate::rules::Orders;

const ASKING_SECONDS: f32 = 0.5;
/// How long a guard keeps one post, getting there included.
const POST_SECONDS: std::ops::Range<f32> = 12.0..25.0;
const AT_POST: f32 = 72.0;
/// How long a guard looks one way.
const GLANCE_SECONDS: std::ops::Range<f32> = 1.0..3.0;
const GLANCES_TRIED: usize = 4;
const LONGEST_GLANCE: f32 = 1000.0;

/// What a bot does during one command.
#[derive(Default)]
pub struct Step {
    pub stride: Stride,
    /// Where to look, if not ahead.
    pub gaze: Option<Angles>,
    pub buttons: Buttons,
    pub hands: Hands,
}

/// Which weapon a bot wants in hand.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hands {
    /// The best for a fight.
    #[default]
    Best,
    Kept,
    /// It presses this slot's key.
    Slot(u8),
}

impl From<Stride> for Step {
    fn from(stride: Stride) -> Self {
        Self { stride, ..Self::default() }
    }
}

struct Post {
    place: Vec3,
    /// What it was chosen to be near.
    around: Vec3,
    until: f32,
}

#[derive(Default)]
pub struct Errand {
    pub orders: Orders,
    next_asking: f32,
    post: Option<Post>,
    glance: (Angles, f32),
}

impl Errand {
    pub fn update(&mut self, me: Player) {
        let now = me.world().time();
        if now >= self.next_asking {
            self.next_asking = now + ASKING_SECONDS;
            self.orders = Referee::ask(me.world(), |contest| contest.orders(me)).unwrap_or_default();
        }
    }

    /// Whether it leaves enemies to the others: it is held still, or is where it can plant.
    pub fn is_absorbing(&self, me: Player) -> bool {
        match self.orders {
            Orders::Wait => true,
            Orders::Plant(_) => Zone::BombSite.around(me).is_some(),
            _ => false,
        }
    }

    /// There is none for a bot that is free to roam.
    pub fn step(&mut self, me: Player, atlas: &mut Atlas, travel: &mut Travel) -> Option<Step> {
        let on_ground = me.flags().contains(Flags::ON_GROUND);
        Some(match self.orders {
            Orders::Roam => return None,
            Orders::Wait => Step::default(),
            Orders::Guard { around, radius } => match self.post(me, atlas, around, radius)? {
                post if post.distance(me.origin()) > AT_POST => travel.go_to(*me, atlas, post).into(),
                _ => Step { gaze: Some(self.glance(me)), ..Step::default() },
            },
            Orders::Plant(_) if on_ground && Zone::BombSite.around(me).is_some() => plant(me),
            Orders::Use(place) if on_ground && me.origin().distance(place) < bomb::REACH * 0.8 => Step {
                gaze: Some(Angles::towards(place - me.eyes())),
                buttons: Buttons::USE,
                ..Step::default()
            },
            Orders::Run(place) | Orders::Plant(place) | Orders::Use(place) => {
                travel.go_to(*me, atlas, place).into()
            }
        })
    }

    fn post(&mut self, me: Player, atlas: &mut Atlas, around: Vec3, radius: f32) -> Option<Vec3> {
        let (world, now) = (me.world(), me.world().time());
        self.post.take_if(|post| now > post.until || post.around.distance(around) > radius / 2.0);
        if self.post.is_none() {
            let until = now + world.random(POST_SECONDS);
            self.post = atlas.place_near(*me, around, radius).map(|place| Post { place, around, until });
        }
        self.post.as_ref().map(|post| post.place)
    }

    /// Now and then another way, with a liking for long views.
    fn glance(&mut self, me: Player) -> Angles {
        let (world, now) = (me.world(), me.world().time());
        if now >= self.glance.1 {
            let views = (0..GLANCES_TRIED).map(|_| Angles::new(0.0, world.random(0.0..360.0)));
            let depth = |view: &Angles| {
                let far = me.eyes() + view.forward() * LONGEST_GLANCE;
                (world.trace(me.eyes(), far, Hull::Point, Obstacles::Scenery).fraction * LONGEST_GLANCE)
                    as u32
            };
            self.glance = (views.max_by_key(depth).unwrap_or_default(), now + world.random(GLANCE_SECONDS));
        }
        self.glance.0
    }
}

fn plant(me: Player) -> Step {
    let (inventory, arsenal) = (me.inventory(), me.world().arsenal());
    let bomb = inventory.iter().map(|weapon| &arsenal[weapon.id()]).find(|spec| bomb::is_bomb(spec));
    let is_in_hand = inventory.active().is_some_and(|weapon| bomb::is_bomb(&arsenal[weapon.id()]));
    match bomb {
        _ if is_in_hand => Step { buttons: Buttons::ATTACK, hands: Hands::Kept, ..Step::default() },
        Some(bomb) => Step { hands: Hands::Slot(bomb.slot), ..Step::default() },
        None => Step::default(),
    }
}
