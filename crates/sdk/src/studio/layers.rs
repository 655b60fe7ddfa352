//! What a player's pose has besides its sequence and gait, and how that fits into networked fields.

use crate::rounding::nearest;

/// The network carries `lift` in these steps, as one signed byte.
const LIFT_STEP: f32 = 0.25;

/// A pose that a player has left, and that still shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FadingPose {
    /// What its upper body plays, as far through as the present sequence is.
    pub sequence: u8,
    /// What its legs were playing.
    pub gait: u8,
    /// Where they stopped, from 0 to 1.
    pub gait_progress: f32,
    /// Its share of the skeleton, from 0 to 1.
    pub weight: f32,
}

/// What is mixed into a player's pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layers {
    /// The poses that a blend started from. The present one has the weight that they leave.
    pub fading: [FadingPose; 3],
    /// How far above its origin the body is, up to 32 either way. Crouching moves the origin in one step.
    pub lift: f32,
    /// A sequence whose movement since its first frame is added to the upper body; 0 for none.
    pub flinch: u8,
    /// How far through the flinch is, from 0 to 1.
    pub flinch_progress: f32,
}

impl Layers {
    /// `vuser2` and `vuser3`. Each float is up to three bytes, as a whole number.
    ///
    /// Most blends are from one pose, so the first weight has a field of its own.
    pub(crate) fn pack(&self) -> [[f32; 3]; 2] {
        let word = |[low, middle, high]: [u8; 3]| u32::from_le_bytes([low, middle, high, 0]) as f32;
        let share = |share: f32| nearest(share * 255.0) as u8;
        let poses = self.fading.map(|pose| word([pose.sequence, pose.gait, phase_byte(pose.gait_progress)]));
        let [first, second, third] = self.fading.map(|pose| share(pose.weight));
        let lift = (nearest(self.lift / LIFT_STEP) as i8).cast_unsigned();
        [
            poses,
            [first.into(), word([self.flinch, share(self.flinch_progress), lift]), word([second, third, 0])],
        ]
    }

    pub(crate) fn unpack(poses: [f32; 3], [first, rest, others]: [f32; 3]) -> Self {
        let bytes = |word: f32| (word as u32).to_le_bytes();
        let weights = [first as u8, bytes(others)[0], bytes(others)[1]];
        let [flinch, flinch_progress, lift, _] = bytes(rest);
        let fading = std::array::from_fn(|at| {
            let [sequence, gait, phase, _] = bytes(poses[at]);
            let weight = f32::from(weights[at]) / 255.0;
            FadingPose { sequence, gait, gait_progress: f32::from(phase) / 256.0, weight }
        });
        let lift = f32::from(lift.cast_signed()) * LIFT_STEP;
        Self { fading, lift, flinch, flinch_progress: f32::from(flinch_progress) / 255.0 }
    }
}

/// A gait's progress in 256ths, as the network carries it.
pub(crate) fn phase_byte(progress: f32) -> u8 {
    // On i686 the remainder is a slow call, and this runs four times for each command.
    let progress = if (0.0..1.0).contains(&progress) { progress } else { progress.rem_euclid(1.0) };
    (progress * 256.0) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_survive_packing_into_24_bits() {
        let pose =
            |sequence, gait, gait_progress, weight| FadingPose { sequence, gait, gait_progress, weight };
        let fading = [pose(255, 254, 255.0 / 256.0, 0.2), pose(1, 2, 0.25, 0.0), pose(3, 4, 0.0, 1.0)];
        let layers = Layers { fading, lift: -17.75, flinch: 200, flinch_progress: 0.6 };
        let [poses, rest] = layers.pack();
        assert!(poses.iter().chain(&rest).all(|&word| word.fract() == 0.0 && word < 16_777_216.0));
        assert_eq!(Layers::unpack(poses, rest), layers);
        assert_eq!(Layers::default().pack(), [[0.0; 3]; 2]);
    }
}
