//! Choosing what an entity's model plays.

use super::Edict;
use crate::studio::{Layers, phase_byte};

/// Which sequences of its model an entity plays, and how far along they are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation {
    /// Plays on the whole body, or on the upper half if there is a gait.
    pub sequence: u8,
    /// How far through it is now, from 0 to 1.
    pub progress: f32,
    /// How fast clients carry it on: 1 is as authored, and 0 holds the frame.
    pub rate: f32,
    /// Plays on a player's legs; 0 for none.
    pub gait: u8,
    /// How far through the gait is, from 0 to 1.
    pub gait_progress: f32,
    /// Degrees below the horizon that the upper body aims.
    pub aim_pitch: f32,
    /// Degrees, up to 90, that the legs are turned left of the upper body.
    pub leg_yaw: f32,
    /// A player's blend from earlier poses, and their flinch.
    pub layers: Layers,
}

impl Animation {
    pub(crate) fn frame(&self) -> f32 {
        self.progress.clamp(0.0, 1.0) * 255.0
    }

    pub(crate) fn blending(&self) -> [u8; 2] {
        [self.aim_pitch, self.leg_yaw].map(|degrees| (128.5 + degrees * 128.0 / 90.0) as u8)
    }
}

impl Edict<'_> {
    /// Poses its model, for drawing and for hitboxes alike.
    ///
    /// The network carries an animation's age only up to 2.5 s, so call this again within that time
    /// for as long as the rate is not 0. Clients time a player's movement by it, so call it after each
    /// of their commands.
    pub fn animate(self, animation: &Animation) {
        let now = self.world.real_time();
        // A player's travels as a whole number, and both sides must pose the same frame.
        let frame =
            if self.as_player().is_some() { f32::from(animation.frame() as u8) } else { animation.frame() };
        self.write(|vars| {
            vars.sequence = animation.sequence.into();
            vars.frame = frame;
            vars.framerate = animation.rate;
            vars.animtime = now;
            vars.gaitsequence = animation.gait.into();
            // Cut to what the network carries, so that both sides pose the same legs.
            vars.fuser1 = f32::from(phase_byte(animation.gait_progress)) / 256.0;
            vars.blending = animation.blending();
            [vars.vuser2, vars.vuser3] = animation.layers.pack();
        });
    }
}
