//! Entities made for showing off art, which maps use as props.

use std::rc::Rc;

use sdk::{
    Animation, Damage, Edict, Effect, Entity, Keys, Model, Sequence, Solid, Usable, Use, Vec3, link_entity,
};

use super::flipbook::Flipbook;

const TICK: f32 = 0.1;
const SMOKE_SPRITE: &str = "sprites/steam1.spr";
const SMOKE_EVERY: f32 = 0.2;

/// Makes a prop stop players and bullets, and answer to both.
fn make_solid(me: Edict) {
    me.set_solid(Solid::SlideBox);
    me.set_takes_damage(true);
    me.set_usable(Usable::Press);
}

/// A model that plays an animation, in a solid box as large as a player. Using it pauses it. A hit moves it
/// on to its next animation, or a little way through this one if it is paused.
#[derive(Keys)]
#[editor(model, angles, render)]
struct Cycler {
    /// The number of its first animation. With any but 0 it starts paused.
    #[key]
    sequence: u8,
    /// How far through that it starts, up to 255. With any but 0 it starts paused.
    #[key]
    frame: u8,
    sequences: Vec<Sequence>,
    progress: f32,
    playing: bool,
    posed_at: f32,
}

link_entity!(cycler => Cycler);

impl Cycler {
    /// Brings its animation up to date, and `extra` seconds further.
    fn pose(&mut self, me: Edict, extra: f32) {
        let now = me.world().time();
        let elapsed = now - std::mem::replace(&mut self.posed_at, now);
        self.sequence = if usize::from(self.sequence) < self.sequences.len() { self.sequence } else { 0 };
        let length = self.sequences.get(usize::from(self.sequence)).map_or(0.0, |sequence| sequence.seconds);
        if length > 0.0 {
            self.progress =
                (self.progress + (extra + if self.playing { elapsed } else { 0.0 }) / length).fract();
        }
        let rate = f32::from(self.playing);
        me.animate(&Animation {
            sequence: self.sequence,
            progress: self.progress,
            rate,
            ..Animation::default()
        });
        if self.playing { me.think_in(TICK) } else { me.cancel_think() }
    }
}

impl Entity for Cycler {
    fn spawn(&mut self, me: Edict) {
        let Some(model) = me.world().precache_model(&me.model()) else { return };
        me.set_model(model.path());
        me.set_size(Vec3::new(-16.0, -16.0, 0.0), Vec3::new(16.0, 16.0, 72.0));
        make_solid(me);
        self.sequences = model.sequences().collect();
        self.playing = self.sequence == 0 && self.frame == 0;
        (self.progress, self.posed_at) = (f32::from(self.frame) / 256.0, me.world().time());
        self.pose(me, 0.0);
    }

    fn think(&mut self, me: Edict) {
        self.pose(me, 0.0);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.pose(me, 0.0);
        self.playing = usage.kind.applied_to(self.playing);
        self.pose(me, 0.0);
    }

    fn hurt(&mut self, me: Edict, _: Damage) {
        if self.playing {
            (self.sequence, self.progress, self.posed_at) =
                (self.sequence.wrapping_add(1), 0.0, me.world().time());
        }
        self.pose(me, if self.playing { 0.0 } else { TICK });
    }
}

/// A solid sprite that plays its frames, or a model that players pass through. Using it pauses a sprite,
/// and a hit turns one frame.
#[derive(Keys)]
struct SpriteCycler {
    #[key(flatten)]
    flipbook: Flipbook,
    paused: bool,
}

link_entity!(cycler_sprite => SpriteCycler);

impl Entity for SpriteCycler {
    fn spawn(&mut self, me: Edict) {
        // A model is given no box, and engines disagree on whether a point stops a player.
        if self.flipbook.dress(me) && me.world().precache_model(&me.model()).is_some_and(|it| it.is_sprite())
        {
            make_solid(me);
            self.flipbook.rewind(me);
        }
    }

    fn think(&mut self, me: Edict) {
        self.flipbook.turn(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        self.paused = !usage.kind.applied_to(!self.paused);
        if self.paused { me.cancel_think() } else { self.flipbook.resume(me) }
    }

    fn hurt(&mut self, me: Edict, _: Damage) {
        self.flipbook.skip(me, 1.0);
    }
}

/// A sprite or a model that smokes.
#[derive(Keys)]
struct Wreckage {
    /// Seconds into the round at which it has burnt out and goes. With 0 it smokes for ever.
    #[key(name = "dmgtime")]
    burns_for: f32,
    #[key(flatten)]
    flipbook: Flipbook,
    smoke: Option<Rc<Model>>,
    lit_at: f32,
}

link_entity!(cycler_wreckage => Wreckage);

impl Entity for Wreckage {
    fn spawn(&mut self, me: Edict) {
        (self.smoke, self.lit_at) = (me.world().precache_model(SMOKE_SPRITE), me.world().time());
        self.flipbook.dress(me);
        self.flipbook.rewind(me);
        me.think_in(SMOKE_EVERY);
    }

    fn think(&mut self, me: Edict) {
        let world = me.world();
        let burnt = if self.burns_for > 0.0 { (world.time() - self.lit_at) / self.burns_for } else { 0.0 };
        if burnt >= 1.0 {
            return me.remove();
        }
        self.flipbook.turn(me);
        me.think_in(SMOKE_EVERY);
        // The smoke thins as it burns out.
        if let Some(sprite) = self.smoke.as_deref().filter(|_| world.random(0.0..1.0) >= burnt) {
            let at = me.center() + me.size() * Vec3::ZERO.map(|_| world.random(-0.5..0.5));
            let (scale, frame_rate) = (world.random(5.0..10.0), world.random(8.0..11.0));
            world.show(Effect::Smoke { at, sprite, scale, frame_rate });
        }
    }
}
