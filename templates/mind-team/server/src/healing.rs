use sdk::{Edict, Entity, Keys, link_entity};

/// An invisible volume that heals a player in it, once a second.
#[derive(Keys)]
#[editor(brush)]
pub struct Healing {
    /// The health that it gives each time.
    #[key(default = 10)]
    points: f32,
    rests_until: f32,
}

link_entity!(trigger_example => Healing);

impl Entity for Healing {
    fn spawn(&mut self, me: Edict) {
        entities::shape::trigger_volume(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let Some(player) = other.as_player().filter(|player| player.is_alive()) else { return };
        let now = me.world().time();
        if now >= self.rests_until && player.health() < player.max_health() {
            player.set_health((player.health() + self.points).min(player.max_health()));
            self.rests_until = now + 1.0;
        }
    }
}
