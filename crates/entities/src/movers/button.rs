//! Buttons and levers.

use sdk::{Channel, Damage, Edict, Entity, Handle, Keys, Targets, Usable, Use, UseKind};

use super::cooldown::Cooldown;
use super::geometry::{self, Swing, or_usual, shape, slid};
use super::lock::Lock;
use super::shuttle::{End, Shuttle};
use super::sounds::{Click, SOUND_INTERVAL, precache};
use crate::effects::spark;

const USUAL_SPEED: f32 = 40.0;
const USUAL_WAIT: f32 = 1.0;
const USUAL_LIP: f32 = 4.0;
const LOCK_SOUND_INTERVAL: f32 = 0.5;
const FIRST_SPARK_SECONDS: f32 = 0.5;

#[derive(Keys)]
struct Button {
    /// Units, or degrees, a second.
    #[key(default = USUAL_SPEED)]
    speed: f32,
    /// Seconds before it comes back out. With -1 it never does.
    #[key(default = USUAL_WAIT)]
    wait: f32,
    /// Above 0, any damage presses it and the use key does not.
    #[key]
    health: f32,
    /// What it plays when it is pressed.
    #[key(name = "sounds")]
    sound: Click,
    /// Stays in until pressed again, and acts both times
    #[flag(32)]
    toggles: bool,
    /// Is pressed by a player's touch, and cannot be used
    #[flag(256)]
    needs_touch: bool,
    #[key(flatten)]
    targets: Targets,
    #[key(flatten)]
    lock: Lock,
    sparks: bool,
    shuttle: Shuttle,
    activator: Option<Handle>,
    /// Whether its targets were told of the last press.
    has_acted: bool,
    click: Cooldown,
}

impl Button {
    /// Where it would go if it were pressed now.
    fn next_end(&self) -> Option<End> {
        let comes_out = self.toggles && self.wait != -1.0;
        self.shuttle.resting().filter(|&end| end == End::Home || comes_out).map(End::other)
    }

    fn press(&mut self, me: Edict, activator: Option<Handle>) {
        let Some(end) = self.next_end() else { return };
        if self.click.take(me, SOUND_INTERVAL) {
            me.play(Channel::Voice, self.sound.0);
        }
        // Letting it out is never locked, since pressing it may be what shut its master.
        if end == End::Away {
            if !self.lock.allows(me, activator) {
                return self.lock.sound_locked(me);
            }
            self.lock.sound_unlocked(me);
        }
        self.activator = activator;
        self.shuttle.go(me, end);
        me.set_frame(0.0);
    }

    fn went_in(&mut self, me: Edict) {
        self.has_acted = self.lock.allows(me, self.activator);
        if !self.has_acted {
            return self.shuttle.go(me, End::Home);
        }
        if !self.toggles && self.wait >= 0.0 {
            self.shuttle.return_after(me, or_usual(self.wait, USUAL_WAIT));
        }
        me.set_frame(1.0);
        self.targets.fire(me, self.activator, UseKind::Toggle);
    }

    fn came_out(&mut self, me: Edict) {
        self.start_sparking(me);
        if self.has_acted && self.toggles {
            self.targets.fire(me, self.activator, UseKind::Toggle);
        } else if self.has_acted {
            // A multisource counts a button only for as long as it is in.
            let usage = Use { activator: self.activator, caller: Some(me.handle()), kind: UseKind::Toggle };
            let target = me.target();
            let masters = me.world().named(&target).filter(|target| target.classname() == "multisource");
            masters.for_each(|master| master.trigger(usage));
        }
    }

    fn start_sparking(&self, me: Edict) {
        if self.sparks {
            me.think_in(FIRST_SPARK_SECONDS);
        }
    }
}

impl Entity for Button {
    fn spawn(&mut self, me: Edict) {
        self.shuttle.speed = geometry::speed(self.speed, USUAL_SPEED);
        precache(me, &[self.sound.0]);
        precache(me, if self.sparks { &spark::CRACKLES } else { &[] });
        self.lock.prepare(me, LOCK_SOUND_INTERVAL);
        me.set_takes_damage(self.health > 0.0);
        me.set_usable(if self.needs_touch || self.health > 0.0 { Usable::No } else { Usable::Press });
        self.start_sparking(me);
    }

    fn think(&mut self, me: Edict) {
        if self.sparks && self.shuttle.resting() == Some(End::Home) {
            spark::crackle(me, me.center());
            return spark::pause(me, spark::USUAL_PAUSE);
        }
        match self.shuttle.advance(me) {
            Some(End::Away) => self.went_in(me),
            Some(End::Home) => self.came_out(me),
            None => me.set_frame(0.0),
        }
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        if !self.needs_touch
            || self.next_end().is_none()
            || !other.as_player().is_some_and(|it| it.is_alive())
        {
            return;
        }
        if self.lock.allows(me, Some(other.handle())) {
            self.press(me, Some(other.handle()));
        } else {
            self.lock.sound_locked(me);
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if !self.needs_touch {
            self.press(me, usage.activator);
        }
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        self.press(me, damage.attacker);
    }
}

/// A button that slides in, the way that its angles point, and then uses its target. While it is in, it shows
/// its alternate textures and counts towards a multisource.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct PushButton {
    /// Units by which it stops short of its own length.
    #[key(default = USUAL_LIP)]
    lip: f32,
    /// Does not move
    #[flag(1)]
    is_fixed: bool,
    /// Sparks while it is out
    #[flag(64)]
    sparks: bool,
    #[key(flatten)]
    button: Button,
}

variant!(func_button => PushButton, button);

impl PushButton {
    fn build(&mut self, me: Edict) {
        shape(me, true);
        let pushed = slid(me, or_usual(self.lip, USUAL_LIP));
        let moves = !self.is_fixed && pushed.distance(me.origin()) >= 1.0;
        self.button.shuttle = Shuttle::sliding(me, if moves { pushed } else { me.origin() });
        self.button.sparks = self.sparks;
    }
}

/// A lever: a func_button that turns about its origin brush.
#[derive(Keys)]
#[editor(brush, angles, render)]
struct Lever {
    /// Is not solid
    #[flag(1)]
    is_passable: bool,
    #[key(flatten)]
    swing: Swing,
    #[key(flatten)]
    button: Button,
}

variant!(func_rot_button => Lever, button);

impl Lever {
    fn build(&mut self, me: Edict) {
        shape(me, !self.is_passable);
        self.button.shuttle = Shuttle::turning(me, self.swing.turn());
    }
}
