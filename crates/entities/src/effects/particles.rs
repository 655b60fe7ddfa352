use sdk::{Edict, Entity, Keys, Use, link_entity, log};

/// Streams particles, upwards as its angles have that.
#[derive(Keys)]
#[editor(angles)]
struct Particles {
    /// An entry of `config/particles.toml`.
    #[key(default = "fire")]
    emitter: String,
    /// Starts off; using it switches it
    #[flag(1)]
    is_off: bool,
    /// Only sprays once each time that it is used
    #[flag(2)]
    sprays: bool,
}

link_entity!(env_particles => Particles);

impl Particles {
    fn stream(&self, me: Edict) {
        if let Err(cause) = me.set_emitter(if self.is_off || self.sprays { "" } else { &self.emitter }) {
            log::warn!("{me} shows nothing: {cause}");
        }
    }
}

impl Entity for Particles {
    fn spawn(&mut self, me: Edict) {
        self.stream(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if self.sprays {
            let [_, _, up] = me.angles().axes();
            me.world().burst(&self.emitter, me.origin(), up);
        } else {
            self.is_off = !usage.kind.applied_to(!self.is_off);
            self.stream(me);
        }
    }
}
