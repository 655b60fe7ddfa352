//! The blend from the skeleton as it was when the gait changed.

use arrayvec::ArrayVec;
use sdk::studio::FadingPose;

/// How long a change of gait takes.
pub const BLEND_SECONDS: f32 = 0.15;
/// As many as the network carries.
const MOST_POSES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
struct Held {
    gait: u8,
    progress: f32,
    crouching: bool,
}

/// A gait often changes in mid-blend, so the skeleton that a blend starts from is itself a mixture.
#[derive(Default)]
pub(crate) struct Blend {
    /// Each pose of that mixture, with its share.
    from: ArrayVec<(Held, f32), { MOST_POSES + 1 }>,
    /// How far above the origin it was.
    lift: f32,
    seconds_left: f32,
}

impl Blend {
    /// Starts from the present skeleton, whose newest pose is given. The origin has just `dropped` under it.
    pub fn start(&mut self, gait: u8, progress: f32, crouching: bool, dropped: f32) {
        let (newest, left) = (Held { gait, progress, crouching }, self.share_left());
        self.from.iter_mut().for_each(|(_, share)| *share *= left);
        match self.from.iter_mut().find(|(pose, _)| *pose == newest) {
            Some((_, share)) => *share += 1.0 - left,
            None => self.from.push((newest, 1.0 - left)),
        }
        if self.from.len() > MOST_POSES {
            let lightest = self.from.iter().enumerate().min_by(|a, b| a.1.1.total_cmp(&b.1.1));
            let (_, lost) = self.from.remove(lightest.map_or(0, |(at, _)| at));
            self.from.iter_mut().for_each(|(_, share)| *share /= 1.0 - lost);
        }
        (self.lift, self.seconds_left) = (self.lift() + dropped, BLEND_SECONDS);
    }

    /// Lets `seconds` pass, and returns those of them that came after the blend's end.
    pub fn advance(&mut self, seconds: f32) -> f32 {
        let spent = seconds.min(self.seconds_left);
        self.seconds_left -= spent;
        if self.seconds_left <= 0.0 {
            self.from.clear();
        }
        seconds - spent
    }

    pub fn lift(&self) -> f32 {
        self.lift * self.share_left()
    }

    /// `upper_body` gives the sequence for a pose that is crouching, or is not.
    pub fn fading(&self, mut upper_body: impl FnMut(bool) -> u8) -> [FadingPose; MOST_POSES] {
        std::array::from_fn(|at| {
            self.from.get(at).map_or_else(FadingPose::default, |&(pose, share)| FadingPose {
                sequence: upper_body(pose.crouching),
                gait: pose.gait,
                gait_progress: pose.progress,
                weight: share * self.share_left(),
            })
        })
    }

    fn share_left(&self) -> f32 {
        self.seconds_left / BLEND_SECONDS
    }
}
