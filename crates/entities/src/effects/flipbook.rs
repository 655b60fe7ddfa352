use sdk::{Edict, Keys};

/// What the network carries.
const LARGEST_SCALE: f32 = 255.0;
const FASTEST_RATE: f32 = 127.0;
const MOST_FRAMES: usize = 1024;
/// Frames are turned at most this often, and a play that ends is noticed at least this often.
const SHORTEST_WAIT: f32 = 0.05;
const LONGEST_WAIT: f32 = 0.1;

/// An entity's sprite, and turning its frames. Given a model instead, it leaves that to clients to play.
#[derive(Keys)]
#[editor(sprite, angles, render)]
pub struct Flipbook {
    /// Frames a second. For a model, 1 is its own speed.
    #[key(name = "framerate")]
    rate: f32,
    /// How large the sprite is drawn; 0 is the same as 1.
    #[key]
    scale: f32,
    frames: usize,
    /// Frames played, as of `turned_at`.
    played: f32,
    turned_at: f32,
}

impl Flipbook {
    /// Gives `me` the model that the map named, and says whether it could.
    pub fn dress(&mut self, me: Edict) -> bool {
        let path = me.model();
        let model = (!path.is_empty()).then(|| me.world().precache_model(&path)).flatten();
        self.frames = model.as_ref().map_or(0, |model| model.sprite_frames().min(MOST_FRAMES));
        self.rate = self.rate.clamp(-FASTEST_RATE, FASTEST_RATE);
        me.set_frame_rate(self.rate);
        me.set_scale(self.scale.clamp(0.0, LARGEST_SCALE));
        me.set_frame(0.0);
        model.is_some() && me.set_model(&path)
    }

    pub fn rewind(&mut self, me: Edict) {
        self.played = 0.0;
        self.resume(me);
    }

    /// Carries on from the present frame.
    pub fn resume(&mut self, me: Edict) {
        self.turned_at = me.world().time();
        self.turn(me);
    }

    /// Shows the frame that is due, thinks again for the next, and says whether it has passed the last.
    pub fn turn(&mut self, me: Edict) -> bool {
        let now = me.world().time();
        let seconds = now - std::mem::replace(&mut self.turned_at, now);
        if self.rate != 0.0 {
            me.think_in(self.rate.abs().recip().clamp(SHORTEST_WAIT, LONGEST_WAIT));
        }
        self.skip(me, self.rate * seconds)
    }

    pub fn skip(&mut self, me: Edict, frames: f32) -> bool {
        let (reached, count) = (self.played + frames, self.frames.max(1) as f32);
        self.played = reached % count;
        me.set_frame(self.played.trunc().rem_euclid(count));
        reached.abs() >= count
    }

    pub fn has_frames_to_turn(&self) -> bool {
        self.frames > 1
    }
}
