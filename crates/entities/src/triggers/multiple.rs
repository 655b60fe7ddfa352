use sdk::keys::SoundFile;
use sdk::{
    Channel, Edict, Entity, HudText, Keys, Lifespan, Master, Targets, UseKind, Vec2, Vec3, link_entity,
};

use super::{Touchers, switch};
use crate::shape;

const MESSAGE_CHANNEL: i32 = 3;
const USUAL_WAIT: f32 = 0.2;
/// However short the wait, a message or a sound is not repeated faster than this.
const ANNOUNCEMENT_SECONDS: f32 = 0.2;

/// What the two classes share.
#[derive(Keys)]
struct Tripwire {
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    master: Master,
    #[key(flatten)]
    touchers: Touchers,
    /// Text shown to the player who sets it off.
    #[key]
    message: String,
    /// A sound that it plays when set off.
    #[key]
    noise: SoundFile,
    /// A func_pushable sets it off.
    #[flag(4)]
    pushables: bool,
    quiet_until: f32,
}

impl Tripwire {
    fn set_up(&self, me: Edict) {
        shape::trigger_volume(me);
        if !self.noise.is_empty() {
            me.world().precache_sound(&self.noise);
        }
    }

    /// Fires if `other` may set it off, and says whether it did.
    fn trip(&mut self, me: Edict, other: Edict) -> bool {
        let counts = self.touchers.include(other) || self.pushables && other.classname() == "func_pushable";
        if !counts || !self.master.allows(me, Some(other.handle())) {
            return false;
        }
        if me.world().time() >= self.quiet_until {
            self.quiet_until = me.world().time() + ANNOUNCEMENT_SECONDS;
            self.announce(me, other);
        }
        self.targets.fire(me, Some(other.handle()), UseKind::Toggle);
        true
    }

    fn announce(&self, me: Edict, other: Edict) {
        if !self.noise.is_empty() {
            me.play(Channel::Voice, &self.noise);
        }
        if let Some(player) = other.as_player().filter(|_| !self.message.is_empty()) {
            player.show_text(&HudText {
                text: self.message.clone(),
                channel: MESSAGE_CHANNEL,
                position: Vec2::new(-1.0, 0.7),
                color: Vec3::splat(240.0),
                hold: 3.0,
                fade_out: 0.5,
                ..HudText::default()
            });
        }
    }
}

/// An invisible volume that fires its targets while someone is in it.
#[derive(Keys)]
#[editor(brush)]
struct Multiple {
    #[key(flatten)]
    tripwire: Tripwire,
    /// Seconds before it can fire again; -1 for once a round.
    #[key(default = 0.2)]
    wait: f32,
    ready_at: f32,
}

link_entity!(trigger_multiple => Multiple);

impl Entity for Multiple {
    fn spawn(&mut self, me: Edict) {
        self.tripwire.set_up(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let now = me.world().time();
        if now < self.ready_at || !self.tripwire.trip(me, other) {
            return;
        }
        self.ready_at = now + if self.wait == 0.0 { USUAL_WAIT } else { self.wait };
        if self.wait < 0.0 {
            me.remove();
        }
    }
}

/// An invisible volume that fires its targets the first time in a round that someone enters it.
#[derive(Keys)]
#[editor(brush)]
struct Once {
    #[key(flatten)]
    tripwire: Tripwire,
    /// Once it has fired, a new round does not bring it back.
    #[flag(64)]
    no_reset: bool,
}

link_entity!(trigger_once => Once);

impl Entity for Once {
    fn spawn(&mut self, me: Edict) {
        self.tripwire.set_up(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if self.tripwire.trip(me, other) {
            if self.no_reset {
                me.set_lifespan(Lifespan::Map);
                // A reset brings back whatever has been removed.
                return switch(me, false);
            }
            me.remove();
        }
    }
}
