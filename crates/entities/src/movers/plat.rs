//! The lift that rises when a player steps on it.

use sdk::{Angles, Edict, Entity, Handle, Keys, Solid, Use, Vec3, link_entity, log};

use super::geometry::{self, or_usual, shape, within_map};
use super::harm::Crusher;
use super::shuttle::{End, Shuttle};
use super::sounds::{LiftMove, LiftStop, Noise};

const USUAL_SPEED: f32 = 150.0;
const USUAL_VOLUME: f32 = 0.85;
/// How much of a lift that sinks by its own height is left showing, and how far its field reaches above it.
const LIP: f32 = 8.0;
/// How far in from its edges a player must be, so that it does not leave while they are stepping on.
const MARGIN: f32 = 25.0;
const SECONDS_AT_TOP: f32 = 3.0;
const SECONDS_AFTER_RIDER: f32 = 1.0;
const DAMAGE: f32 = 1.0;
const BOTTOM: End = End::Home;
const TOP: End = End::Away;

/// A lift, built at the top of its travel. It waits at the bottom, rises when a player steps on, and sinks once
/// they have gone. One with a name waits at the top until it is used.
#[derive(Keys)]
#[editor(brush, render)]
struct Plat {
    /// Units that it travels. With 0, nearly its own height.
    #[key]
    height: f32,
    /// Units a second.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// What it plays while it moves.
    #[key(name = "movesnd")]
    move_sound: LiftMove,
    /// What it plays as it stops.
    #[key(name = "stopsnd")]
    stop_sound: LiftStop,
    /// How loud those are, up to 1.
    #[key(default = USUAL_VOLUME)]
    volume: f32,
    /// Moves only when used, and waits at each end
    #[flag(1)]
    toggles: bool,
    awaits_first_use: bool,
    shuttle: Shuttle,
    crusher: Crusher,
    field: Option<Handle>,
}

link_entity!(func_plat => Plat);

impl Plat {
    /// Fills the space that its floor travels through.
    fn make_field(me: Edict, travel: f32) -> Option<Handle> {
        let floor = me.center() + Vec3::Z * me.size().z / 2.0;
        let field = me.world().create(Field { plat: Some(me.handle()) }, floor);
        let field = field.inspect_err(|error| log::warn!("{me} will not notice players: {error}")).ok()?;
        let half = (me.size().truncate() / 2.0 - MARGIN).max(sdk::Vec2::splat(0.5));
        field.set_size((-half).extend(-travel), half.extend(LIP));
        field.set_solid(Solid::Trigger);
        Some(field.handle())
    }

    fn notice_rider(&mut self, me: Edict) {
        if self.shuttle.resting() == Some(BOTTOM) {
            self.shuttle.go(me, TOP);
        } else if !self.awaits_first_use {
            self.shuttle.return_after(me, SECONDS_AFTER_RIDER);
        }
    }
}

impl Entity for Plat {
    fn spawn(&mut self, me: Edict) {
        me.set_angles(Angles::default());
        shape(me, true);
        let bottom = within_map(me.origin() - Vec3::Z * or_usual(self.height, me.size().z - LIP));
        if !self.toggles {
            self.field = Self::make_field(me, me.origin().z - bottom.z);
        }
        self.awaits_first_use = !me.targetname().is_empty();
        self.shuttle = Shuttle::sliding(me, bottom);
        self.shuttle.swap_ends();
        self.shuttle.place(me, if self.awaits_first_use { TOP } else { BOTTOM });
        self.shuttle.speed = geometry::speed(self.speed, USUAL_SPEED);
        self.shuttle.noise =
            Noise::new(me, self.move_sound.0, self.stop_sound.0, or_usual(self.volume, USUAL_VOLUME));
    }

    fn think(&mut self, me: Edict) {
        if self.shuttle.advance(me).is_some() && !self.toggles {
            self.shuttle.return_after(me, SECONDS_AT_TOP);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let is_first = std::mem::take(&mut self.awaits_first_use);
        match self.shuttle.resting() {
            Some(end) if self.toggles => {
                self.shuttle.go(me, if usage.kind.applied_to(end == BOTTOM) { BOTTOM } else { TOP });
            }
            _ if is_first => self.shuttle.go(me, BOTTOM),
            _ => {}
        }
    }

    fn blocked(&mut self, me: Edict, other: Edict) {
        self.crusher.crush(me, other, DAMAGE);
        self.shuttle.rebound(me);
    }

    fn removed(&mut self, me: Edict) {
        if let Some(field) = self.field.and_then(|field| me.world().get(field)) {
            field.remove();
        }
    }
}

/// The space above a func_plat in which it notices players. Each makes its own.
#[derive(Keys)]
#[editor(hidden)]
struct Field {
    plat: Option<Handle>,
}

link_entity!(func_plat_field => Field);

impl Entity for Field {
    fn touched(&mut self, me: Edict, other: Edict) {
        if other.as_player().is_some_and(|it| it.is_alive())
            && let Some(plat) = self.plat.and_then(|plat| me.world().get(plat))
        {
            plat.try_with(Plat::notice_rider);
        }
    }
}
