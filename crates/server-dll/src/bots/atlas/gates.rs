//! What is in the way only at times, and what it costs to pass just now.

use entities::movers::Opening;
use sdk::{Angles, Brush, Edict, Handle, Solid, Vec3, World};

use super::switches::Switch;

/// Tolls, in units of walking. A thick gate's is paid at each stride through it.
const DOOR_TOLL: f32 = 40.0;
const SWITCH_TOLL: f32 = 200.0;
const BREAKING_TOLL: f32 = 250.0;
const TOLL_PER_HIT_POINT: f32 = 2.0;
const TOLL_PER_HARM: f32 = 60.0;
const PUSH_TOLL: f32 = 100.0;
/// A breakable with more health outlasts a bot's ammunition.
const TOUGHEST: f32 = 2500.0;
/// Health a second that nobody should walk through.
const DEADLY: f32 = 40.0;
const BODY_WIDTH: f32 = 32.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Also a wall that the map takes away.
    Door,
    Breakable,
    /// It takes this much health a second.
    Hurt(f32),
    Push,
    Lift,
}

impl Kind {
    /// Whether it bars the way until something is done about it.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Door | Self::Breakable)
    }

    pub fn danger(self) -> f32 {
        if let Self::Hurt(harm) = self { harm } else { 0.0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// Where it began, and solid or switched on.
    Home,
    Moving,
    Away,
}

pub struct Gate {
    pub kind: Kind,
    /// As it was when the map began.
    pub brush: Brush,
    pub switches: Vec<Switch>,
    /// A new round keeps the edict and changes the handle.
    pub handle: Handle,
    pub toll: f32,
    /// It has been seen to open by too little to let anyone through.
    pub is_sham: bool,
}

impl Gate {
    pub fn of(thing: Edict, brush: Brush) -> Option<Self> {
        let is_solid = thing.solid() == Solid::Brush;
        let kind = match thing.classname().as_str() {
            "func_door" | "func_door_rotating" | "momentary_door" if is_solid => Kind::Door,
            "func_wall_toggle" => Kind::Door,
            "func_breakable" => Kind::Breakable,
            "func_plat" if brush.origin.z < 0.0 && thing.targetname().is_empty() => Kind::Lift,
            "trigger_push" => Kind::Push,
            _ => Kind::Hurt(entities::harm_of(thing).filter(|&harm| harm > 0.0)?),
        };
        Some(Self { kind, brush, switches: Vec::new(), handle: thing.handle(), toll: 0.0, is_sham: false })
    }

    pub fn state(&self, world: &World) -> State {
        let Some(thing) = world.get(self.handle).filter(|thing| thing.solid() != Solid::Not) else {
            return State::Away;
        };
        let turn =
            Vec3::from(<[f32; 3]>::from(thing.angles())) - Vec3::from(<[f32; 3]>::from(self.brush.angles));
        if thing.velocity() != Vec3::ZERO || thing.spin() != Angles::default() {
            State::Moving
        } else if thing.origin().distance(self.brush.origin) + turn.length() < 1.0 {
            State::Home
        } else {
            State::Away
        }
    }

    /// Whether it is a door that has slid as far as it goes, and still fills its doorway.
    pub fn is_only_ajar(&self, world: &World) -> bool {
        let middle = self.brush.bounds.0.midpoint(self.brush.bounds.1);
        self.state(world) == State::Away
            && world.get(self.handle).is_some_and(|door| {
                let (low, high) = door.bounds();
                door.origin().distance(self.brush.origin) < BODY_WIDTH
                    && middle.max(low).min(high) == middle
                    && door.solid() == Solid::Brush
                    && door.classname() == "func_door"
            })
    }

    /// How `player` can open it where it stands.
    pub fn opening(&self, player: Edict) -> Option<Opening> {
        Opening::of(player.world().get(self.handle)?, player)
    }

    /// Whether it is shut, and opens only from somewhere else.
    pub fn needs_switch(&self, player: Edict) -> bool {
        self.state(player.world()) == State::Home
            && !self.switches.is_empty()
            && self.opening(player).is_none()
            && self.hit_points(player.world()).is_none()
    }

    /// The damage that would clear it away, if that is worth doing.
    pub fn hit_points(&self, world: &World) -> Option<f32> {
        let thing = world.get(self.handle).filter(|&thing| entities::is_safe_to_break(thing))?;
        Some(thing.health()).filter(|&health| health <= TOUGHEST)
    }

    /// What it would cost `player` to pass now.
    pub fn price(&self, player: Edict) -> f32 {
        let by_switch = || {
            let walk =
                |switch: &Switch| switch.distance_to(self.brush.bounds.0.midpoint(self.brush.bounds.1));
            SWITCH_TOLL + self.switches.iter().map(walk).fold(f32::INFINITY, f32::min)
        };
        match self.kind {
            _ if self.is_sham => f32::INFINITY,
            _ if self.state(player.world()) != State::Home => 0.0,
            Kind::Door => self.opening(player).map_or_else(by_switch, |_| DOOR_TOLL),
            Kind::Breakable => self
                .hit_points(player.world())
                .map_or_else(by_switch, |health| BREAKING_TOLL + health * TOLL_PER_HIT_POINT),
            Kind::Hurt(harm) if harm >= DEADLY => f32::INFINITY,
            Kind::Hurt(harm) => harm * TOLL_PER_HARM,
            Kind::Push => PUSH_TOLL,
            Kind::Lift => 0.0,
        }
    }
}
