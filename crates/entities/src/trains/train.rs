use sdk::{Edict, Effects, Entity, Handle, Keys, Use, Vec3, link_entity};

use super::Corner;
use crate::glide::Glide;
use crate::movers::cooldown::Cooldown;
use crate::movers::geometry::{self, or_usual, shape};
use crate::movers::harm;
use crate::movers::sounds::{LiftMove, LiftStop, Noise};

const USUAL_SPEED: f32 = 100.0;
const USUAL_DAMAGE: f32 = 2.0;
const USUAL_VOLUME: f32 = 0.85;
const START_SECONDS: f32 = 0.1;
const CRUSH_INTERVAL: f32 = 0.5;

/// A platform whose middle goes from one path_corner to the next, of which its target is the first. Using it
/// starts and stops it; one with no name starts by itself.
#[derive(Keys)]
#[editor(brush, target, render)]
struct Train {
    /// Units a second, until a corner says otherwise.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// Damage to whatever blocks it, twice a second.
    #[key(name = "dmg", default = USUAL_DAMAGE)]
    damage: f32,
    /// What it plays while it moves.
    #[key(name = "movesnd")]
    move_sound: LiftMove,
    /// What it plays as it stops.
    #[key(name = "stopsnd")]
    stop_sound: LiftStop,
    /// How loud those are, up to 1.
    #[key(default = USUAL_VOLUME)]
    volume: f32,
    /// Is not solid
    #[flag(8)]
    is_passable: bool,
    /// It is on its way, or will be without being used.
    is_running: bool,
    /// The corner that it has set off for and not yet reached. Its `target` names the one after.
    bound_for: Option<Handle>,
    glide: Glide,
    noise: Noise,
    crushing: Cooldown,
}

link_entity!(func_train => Train);

/// Its origin when its middle is at `corner`.
fn origin_at(me: Edict, corner: Edict) -> Vec3 {
    corner.origin() - (me.center() - me.origin())
}

fn next_corner(me: Edict) -> Option<Edict> {
    me.world().named(&me.target()).next()
}

impl Train {
    fn set_off(&mut self, me: Edict) {
        let Some(corner) = next_corner(me) else { return self.halt(me) };
        (self.is_running, self.bound_for) = (true, Some(corner.handle()));
        me.set_target(&corner.target());
        if Corner::of(corner).is_jumped_to {
            me.set_effect(Effects::NO_INTERPOLATION, true);
            me.set_origin(origin_at(me, corner));
        } else {
            self.noise.start(me);
        }
        self.glide.slide(me, origin_at(me, corner), self.speed);
    }

    fn halt(&mut self, me: Edict) {
        self.is_running = false;
        self.glide.halt(me);
        me.cancel_think();
        self.noise.stop(me);
    }

    fn obey_speed(&mut self, corner: &Corner) {
        self.speed = geometry::speed(corner.speed, self.speed);
    }

    fn arrive(&mut self, me: Edict, stop: Edict) {
        let corner = Corner::of(stop);
        self.obey_speed(&corner);
        Corner::arrive(stop, me);
        if corner.waits_for_use || corner.wait < 0.0 {
            self.halt(me);
        } else if corner.wait > 0.0 {
            self.noise.stop(me);
            me.think_in(corner.wait);
        } else {
            self.set_off(me);
        }
    }
}

impl Entity for Train {
    fn spawn(&mut self, me: Edict) {
        shape(me, !self.is_passable);
        self.speed = geometry::speed(self.speed, USUAL_SPEED);
        self.noise =
            Noise::new(me, self.move_sound.0, self.stop_sound.0, or_usual(self.volume, USUAL_VOLUME));
    }

    fn start(&mut self, me: Edict) {
        let Some(first) = next_corner(me) else { return };
        me.set_origin(origin_at(me, first));
        me.set_target(&first.target());
        self.obey_speed(&Corner::of(first));
        if me.targetname().is_empty() {
            self.is_running = true;
            me.think_in(START_SECONDS);
        }
    }

    fn think(&mut self, me: Edict) {
        self.glide.arrive(me);
        match self.bound_for.take().and_then(|corner| me.world().get(corner)) {
            Some(corner) => self.arrive(me, corner),
            None => self.set_off(me),
        }
    }

    /// Maps count on any use switching it, even one that says "off".
    fn used(&mut self, me: Edict, _: Use) {
        if !self.is_running {
            return self.set_off(me);
        }
        if let Some(corner) = self.bound_for.take().and_then(|corner| me.world().get(corner)) {
            me.set_target(&corner.targetname());
        }
        self.halt(me);
    }

    fn blocked(&mut self, me: Edict, other: Edict) {
        if self.crushing.take(me, CRUSH_INTERVAL) {
            harm::hurt(me, other, or_usual(self.damage, USUAL_DAMAGE));
        }
    }
}
