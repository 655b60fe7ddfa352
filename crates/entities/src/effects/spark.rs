use sdk::{Channel, Edict, Effect, Entity, Keys, Sound, Use, Vec3, link_entity};

pub const CRACKLES: [&str; 6] = [
    "buttons/spark1.wav",
    "buttons/spark2.wav",
    "buttons/spark3.wav",
    "buttons/spark4.wav",
    "buttons/spark5.wav",
    "buttons/spark6.wav",
];
const SHORTEST_PAUSE: f32 = 0.1;
pub const USUAL_PAUSE: f32 = 1.5;

/// Sparks and crackles at random moments.
#[derive(Keys)]
struct Spark {
    /// The most seconds between sparks; 0 means 1.5.
    #[key(name = "MaxDelay")]
    longest_pause: f32,
    /// Using it switches it, and it starts off
    #[flag(32)]
    toggles: bool,
    /// Starts on, though it can be switched
    #[flag(64)]
    starts_on: bool,
    on: bool,
}

link_entity!(env_spark => Spark);

/// Shows one shower, with its sound.
pub fn crackle(me: Edict, at: Vec3) {
    let world = me.world();
    if world.show(Effect::Sparks { at })
        && let Some(crackle) = world.pick(&CRACKLES)
    {
        me.play(Channel::Voice, Sound::new(crackle).volume(world.random(0.1..0.3)));
    }
}

/// Has it think when the next is due.
pub fn pause(me: Edict, longest: f32) {
    me.think_in(SHORTEST_PAUSE + me.world().random(0.0..longest));
}

impl Spark {
    fn switch(&mut self, me: Edict, on: bool) {
        self.on = on;
        let longest = if self.longest_pause > 0.0 { self.longest_pause } else { USUAL_PAUSE };
        if on { pause(me, longest) } else { me.cancel_think() }
    }
}

impl Entity for Spark {
    fn spawn(&mut self, me: Edict) {
        for crackle in CRACKLES {
            me.world().precache_sound(crackle);
        }
        self.switch(me, self.starts_on || !self.toggles);
    }

    fn think(&mut self, me: Edict) {
        crackle(me, me.origin());
        self.switch(me, true);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if self.toggles {
            self.switch(me, usage.kind.applied_to(self.on));
        }
    }
}
