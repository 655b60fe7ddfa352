//! Poses and sequences.
//!
//! A pose is a sum of offsets from rest, so poses combine by adding: a crouch, an aim and a recoil are written
//! once each. Limbs are solved after the sum, on every frame.

use formats::mdl::{BoneTransform, Event, FLASH_EVENTS, SOUND_EVENT};
use glam::Vec3;

use super::curve::Curve;
use super::side_name;
use super::skeleton::{Offset, Skeleton};
use crate::Result;
use crate::script::Statement;

/// Of the tracks in a pose, counting those of the poses that it uses.
const MAX_TRACKS: usize = 2000;

enum Track {
    /// Holds the joint and its twin on the other side.
    Move([usize; 2], Curve),
    Turn([usize; 2], Curve),
    Use {
        pose: usize,
        weight: Curve,
        mirrored: bool,
        delay: f32,
    },
}

struct Pose {
    name: String,
    tracks: Vec<Track>,
    size: usize,
}

/// A sequence, sampled.
pub struct Sequence {
    pub name: String,
    pub fps: f32,
    pub looping: bool,
    pub travel: f32,
    /// The pitch of each of two blends.
    pub blend_range: Option<[f32; 2]>,
    pub events: Vec<Event>,
    /// By blend, then frame, then joint.
    pub blends: Vec<Vec<Vec<BoneTransform>>>,
}

/// Where and how strongly a pose is applied.
#[derive(Clone, Copy)]
struct Moment {
    time: f32,
    looping: bool,
    weight: f32,
    mirrored: bool,
}

/// The poses defined so far. One can use only earlier ones, so there are no cycles.
#[derive(Default)]
pub struct Poses(Vec<Pose>);

impl Poses {
    pub fn define(&mut self, statement: &Statement, skeleton: &Skeleton) -> Result<()> {
        statement.expect_block(1, "")?;
        let name: String = statement.argument(0)?;
        if self.0.iter().any(|pose| pose.name == name) {
            return Err(statement.error(format!("there is already a pose `{name}`; rename one")));
        }
        let tracks = statement.children.iter().map(|line| self.track(line, skeleton, "move turn use"));
        let tracks = tracks.collect::<Result<Vec<_>>>()?;
        let size =
            |track: &Track| if let Track::Use { pose, .. } = track { self.0[*pose].size + 1 } else { 1 };
        let size = tracks.iter().map(size).sum();
        if size > MAX_TRACKS {
            return Err(
                statement.error(format!("this pose adds up more than {MAX_TRACKS} lines; simplify it"))
            );
        }
        self.0.push(Pose { name, tracks, size });
        Ok(())
    }

    fn find(&self, statement: &Statement) -> Result<usize> {
        let name: String = statement.argument(0)?;
        let found = self.0.iter().position(|pose| pose.name == name);
        found.ok_or_else(|| statement.error(format!("there is no pose `{name}`; define it above this line")))
    }

    fn track(&self, line: &Statement, skeleton: &Skeleton, keywords: &str) -> Result<Track> {
        let joints = || -> Result<[usize; 2]> {
            line.expect(usize::MAX, "")?;
            line.argument::<String>(1)?;
            let id: String = line.argument(0)?;
            let missing =
                || line.error(format!("there is no bone or handle `{id}`; define it above this line"));
            let joint = skeleton.find(&id).ok_or_else(missing)?;
            Ok([joint, skeleton.find(&side_name(&id, true)).unwrap_or(joint)])
        };
        match line.keyword.as_str() {
            "move" => Ok(Track::Move(joints()?, Curve::read(line)?)),
            "turn" => Ok(Track::Turn(joints()?, Curve::read(line)?)),
            "use" => {
                line.expect(usize::MAX, "mirror delay")?;
                let (mirrored, delay) = (line.flag("mirror")?, line.bounded("delay", 0.0, 0.0..=1.0)?);
                Ok(Track::Use { pose: self.find(line)?, weight: Curve::read(line)?, mirrored, delay })
            }
            _ => Err(line.unknown(keywords)),
        }
    }

    fn add(&self, tracks: &[Track], moment: Moment, offsets: &mut [Offset]) {
        let side = usize::from(moment.mirrored);
        let flip = if moment.mirrored { -1.0 } else { 1.0 };
        let value = |curve: &Curve| curve.at(moment.time, moment.looping) * moment.weight;
        for track in tracks {
            match track {
                Track::Move(joint, curve) => {
                    offsets[joint[side]].shift += value(curve) * Vec3::new(1.0, flip, 1.0)
                }
                Track::Turn(joint, curve) => {
                    offsets[joint[side]].turn += value(curve) * Vec3::new(1.0, flip, flip)
                }
                Track::Use { pose, weight, mirrored, delay } => {
                    let time = moment.time - delay;
                    let moment = Moment {
                        time: if moment.looping { time.rem_euclid(1.0) } else { time },
                        weight: value(weight).x,
                        mirrored: moment.mirrored != *mirrored,
                        ..moment
                    };
                    self.add(&self.0[*pose].tracks, moment, offsets);
                }
            }
        }
    }

    pub fn sequence(&self, statement: &Statement, skeleton: &Skeleton) -> Result<Sequence> {
        statement.expect_block(1, "seconds fps loop travel")?;
        let seconds = statement.bounded("seconds", 0.0, 0.0..=16.0)?;
        let fps = statement.bounded("fps", 30.0, 1.0..=60.0)?;
        let steps = (seconds * fps).ceil();
        let mut sequence = Sequence {
            name: super::read::name(statement, statement.argument(0)?)?,
            fps: if steps > 0.0 { steps / seconds } else { fps },
            looping: statement.flag("loop")?,
            travel: statement.option_or("travel", 0.0)?,
            blend_range: None,
            events: Vec::new(),
            blends: Vec::new(),
        };
        let (mut tracks, mut blends, mut sweep) = (Vec::new(), vec![(&[][..], 0.0)], None);
        for line in &statement.children {
            match line.keyword.as_str() {
                "sound" | "flash" => sequence.events.push(event(line, steps)?),
                "blend" => {
                    line.expect(1, "pitch")?;
                    let (pitch, pose) =
                        (line.required::<f32>("pitch")?, &self.0[self.find(line)?].tracks[..]);
                    sequence.blend_range = Some([-pitch, pitch]);
                    blends = vec![(pose, -1.0), (pose, 1.0)];
                }
                "sweep" => {
                    line.expect(1, "")?;
                    sweep = Some(&self.0[self.find(line)?].tracks[..]);
                }
                _ => tracks.push(self.track(line, skeleton, "move turn use blend sweep sound flash")?),
            }
        }
        let grid = match sweep {
            None => Vec::from_iter(blends.into_iter().map(|blend| [blend, (&[][..], 0.0)])),
            Some(left) => {
                // Counter-Strike's rows reach 45 degrees, whatever the pose's own pitch.
                let (down, share) =
                    (blends[0].0, sequence.blend_range.map_or(0.0, |[_, pitch]| 45.0 / pitch));
                Vec::from_iter(
                    [-share, 0.0, share]
                        .into_iter()
                        .flat_map(|row| [1.0, 0.0, -1.0].map(|column| [(down, row), (left, column)])),
                )
            }
        };
        for added in grid {
            let frame = |frame: usize| {
                let time = frame as f32 / steps.max(1.0);
                let moment = Moment { time, looping: sequence.looping, weight: 1.0, mirrored: false };
                let mut offsets = vec![Offset::default(); skeleton.joints.len()];
                self.add(&tracks, moment, &mut offsets);
                added
                    .iter()
                    .for_each(|&(pose, weight)| self.add(pose, Moment { weight, ..moment }, &mut offsets));
                skeleton.solve(&offsets)
            };
            sequence.blends.push((0..=steps as usize).map(frame).collect());
        }
        Ok(sequence)
    }
}

fn event(line: &Statement, steps: f32) -> Result<Event> {
    line.expect(1, "at")?;
    let frame = (line.bounded("at", 0.0, 0.0..=1.0)? * steps).round() as i32;
    let (event, options) = match line.keyword.as_str() {
        "sound" => (SOUND_EVENT, line.path(0)? + ".wav"),
        _ => (FLASH_EVENTS[0], line.argument::<usize>(0)?.to_string()),
    };
    if options.len() > 63 {
        return Err(line.error("the sound's path is longer than 63 bytes; shorten it"));
    }
    Ok(Event { frame, event, options })
}
