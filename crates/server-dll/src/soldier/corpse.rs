use game::pose;
use sdk::{Angles, Animation, Edict, Entity, Flags, Keys, Model, MoveType, Sequence, Vec3, link_entity};

const LIES_SECONDS: f32 = 8.0;
const THINK_SECONDS: f32 = 0.1;

/// A fallen player's or enemy's body. It is its own entity, so that the player can respawn while it falls.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Corpse {
    fall: Sequence,
    died_at: f32,
}

link_entity!(mt_corpse => Corpse);

/// Leaves a body where `player` is, and returns it with the seconds that it takes to fall.
pub(crate) fn leave<'w>(player: Edict<'w>, model: &Model) -> (Option<Edict<'w>>, f32) {
    let (world, crouching) = (player.world(), player.flags().contains(Flags::DUCKING));
    let fall = world.pick(pose::deaths(crouching)).and_then(|name| model.sequence(name)).unwrap_or_default();
    let made = world.create(Corpse { fall, died_at: world.time() }, player.origin()).ok();
    if let Some(body) = made {
        body.set_model(model.path());
        body.set_body(player.body());
        let half_size = Vec3::new(16.0, 16.0, if crouching { 18.0 } else { 36.0 });
        body.set_size(-half_size, half_size);
        body.set_angles(Angles::new(0.0, player.view().yaw));
        // A client would hide a tossed one until it had enough of its past to interpolate.
        body.set_move_type(MoveType::Step);
        body.set_friction(1.0);
        body.set_velocity(player.velocity() * 0.5);
    }
    (made, fall.seconds)
}

impl Entity for Corpse {
    fn spawn(&mut self, me: Edict) {
        self.think(me);
    }

    fn think(&mut self, me: Edict) {
        let age = me.world().time() - self.died_at;
        if age >= LIES_SECONDS {
            return me.remove();
        }
        let falling = age < self.fall.seconds;
        let (progress, rate) = if falling { (age / self.fall.seconds, 1.0) } else { (1.0, 0.0) };
        me.animate(&Animation { sequence: self.fall.index, progress, rate, ..Animation::default() });
        me.think_in(if falling { THINK_SECONDS } else { LIES_SECONDS - age });
    }
}
