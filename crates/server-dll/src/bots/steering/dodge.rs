//! Footwork under fire.

use sdk::{Edict, Vec2, Vec3};

use super::Stride;

pub const SIDESTEP: f32 = 96.0;
const LEAST_DODGE: f32 = 20.0;
/// Over a short step from a standstill.
const DODGING_SPEED: f32 = 120.0;

/// Steps from side to side, where there is room.
#[derive(Default)]
pub struct Dodge {
    sidestep: Vec2,
    sidestep_until: f32,
}

impl Dodge {
    pub fn stride(&mut self, me: Edict, enemy: Vec3) -> Stride {
        let (world, now) = (me.world(), me.world().time());
        if now >= self.sidestep_until {
            let ahead = (enemy - me.origin()).truncate().normalize_or(Vec2::X);
            let side = ahead.perp() * world.random(-1.0..1.0).signum();
            let drift = ahead * world.random(-0.3..0.6);
            let choices = [side + drift, drift - side, ahead, -ahead].map(Vec2::normalize);
            let room = |way: Vec2| super::room(me, way, SIDESTEP);
            let free = choices.into_iter().find(|&way| room(way) > SIDESTEP * 0.7);
            // In a tight place it dodges as far as it can, in any direction.
            let cramped = || {
                let rooms = choices.into_iter().chain([side, -side]).map(|way| (way, room(way)));
                rooms.filter(|&(_, room)| room > LEAST_DODGE).max_by_key(|&(_, room)| room as u32)
            };
            let whole = free.map(|way| (way, world.random(0.3..0.55)));
            let dodge = whole.or_else(|| cramped().map(|(way, room)| (way, room / DODGING_SPEED)));
            let (way, seconds) = dodge.unwrap_or((Vec2::ZERO, 0.2));
            (self.sidestep, self.sidestep_until) = (way, now + seconds);
        }
        Stride::along(self.sidestep)
    }
}
