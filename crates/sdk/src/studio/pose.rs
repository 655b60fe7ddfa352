//! From an entity's fields to its bones.

use engine_abi::{cl_entity_t, entity_state_t};
use formats::mdl::{Controls, MAX_BONES, Model, Pose};
use glam::{Affine3A, Quat};

/// Where a player's upper body begins, as in Counter-Strike.
const SPINE: &str = "Bip01 Spine";

/// Each bone's transform, by bone number.
pub type Bones = [Affine3A; MAX_BONES];

/// The fields that decide an entity's pose, under their names in `entvars_t`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PoseFields {
    /// What the whole body plays, or only the upper body when there is a gait.
    pub sequence: usize,
    /// How far through `sequence` it was at `animtime`, from 0 to 256.
    pub frame: f32,
    /// When it was at `frame`.
    pub animtime: f32,
    /// 1 plays the sequence at its own speed, and 0 holds it.
    pub framerate: f32,
    /// What the legs play; 0 for no gait.
    pub gaitsequence: usize,
    /// How far through the gait the legs are, from 0 to 1. It travels in `fuser1`.
    pub gait_phase: f32,
    /// For a player, the aim (0 is straight up, 255 straight down), and the way that the legs of a gait
    /// face (128 ahead, 0 to the right, 255 to the left).
    pub blending: [u8; 2],
    /// The values of the model's bone controllers.
    pub controller: [u8; 4],
    /// How far the mouth is open; 64 is fully.
    pub mouth: u8,
}

impl PoseFields {
    /// The fields as a client last received them.
    pub(super) fn of(entity: &cl_entity_t, now: f64) -> Self {
        let state = &entity.curstate;
        Self {
            sequence: state.sequence as usize,
            frame: state.frame,
            animtime: state.animtime,
            framerate: state.framerate,
            gaitsequence: if entity.player != 0 { state.gaitsequence as usize } else { 0 },
            gait_phase: gait_phase(&entity.prevstate, state, now as f32),
            blending: [state.blending[0], state.blending[1]],
            controller: state.controller,
            mouth: entity.mouth.mouthopen,
        }
    }
}

/// Carries the gait on at its last pace, by at most one update, so that legs move on every frame.
fn gait_phase(before: &entity_state_t, latest: &entity_state_t, now: f32) -> f32 {
    let interval = latest.msg_time - before.msg_time;
    if before.gaitsequence != latest.gaitsequence || interval <= 0.0 {
        return latest.fuser1;
    }
    let pace = (latest.fuser1 - before.fuser1 + 0.5).rem_euclid(1.0) - 0.5;
    latest.fuser1 + pace * ((now - latest.msg_time) / interval).clamp(-1.0, 1.0)
}

/// A model, ready to be posed.
#[derive(Debug)]
pub struct Rig {
    model: Model,
    spine: Option<usize>,
    /// Whether each bone is the spine or hangs from it.
    upper_body: [bool; MAX_BONES],
}

impl Rig {
    /// Finds the model's upper body. A model with no `Bip01 Spine` ignores gaits.
    pub fn new(model: Model) -> Self {
        let (spine, mut upper_body) = (model.find_bone(SPINE), [false; MAX_BONES]);
        for (number, bone) in model.bones().iter().enumerate() {
            upper_body[number] =
                spine == Some(number) || bone.parent.is_some_and(|parent| upper_body[parent]);
        }
        Self { model, spine, upper_body }
    }

    /// Its bones, hitboxes, attachments and sequences.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The bones at `time`, for an entity whose own transform is `placement`. Allocates nothing.
    pub fn pose(&self, fields: &PoseFields, time: f64, placement: Affine3A) -> Bones {
        let mut bones = [Affine3A::IDENTITY; MAX_BONES];
        self.model.concatenate(&self.local_pose(fields, time), placement, &mut bones);
        bones
    }

    /// The bones of a model that another carries, such as a weapon: each that the carrier has too, by name,
    /// is the carrier's. The rest keep the start of sequence 0.
    pub fn pose_on(&self, carrier: &Self, carrier_bones: &Bones, placement: Affine3A) -> Bones {
        let mut bones = [Affine3A::IDENTITY; MAX_BONES];
        for (number, bone) in self.model.bones().iter().enumerate() {
            bones[number] = match carrier.model.find_bone(&bone.name) {
                Some(shared) => carrier_bones[shared],
                None => {
                    let local = self.model.sample_bone(0, 0.0, &Controls::default(), number).to_affine();
                    bone.parent.map_or(placement, |parent| bones[parent]) * local
                }
            };
        }
        bones
    }

    fn local_pose(&self, fields: &PoseFields, time: f64) -> Pose {
        let controls = Controls {
            blend: fields.blending.map(|byte| f32::from(byte) / 255.0),
            controllers: fields.controller,
            mouth: fields.mouth,
        };
        let sequences = self.model.sequences();
        let frame = sequences.get(fields.sequence).map_or(0.0, |sequence| {
            let elapsed = (time - f64::from(fields.animtime)).max(0.0) as f32 * fields.framerate;
            sequence.frame_at(fields.frame / 256.0 + elapsed / sequence.duration().max(f32::EPSILON))
        });
        let mut pose = Pose::default();
        self.model.sample(fields.sequence, frame, &controls, &mut pose);

        let gait = sequences.get(fields.gaitsequence).filter(|_| fields.gaitsequence != 0);
        if let (Some(gait), Some(spine)) = (gait, self.spine) {
            let aim = self.facing(&pose, Some(spine));
            let frame = gait.frame_at(fields.gait_phase);
            let turn =
                Quat::from_rotation_z((f32::from(fields.blending[1]) - 128.0) / 256.0 * std::f32::consts::PI);
            for (number, bone) in self.model.bones().iter().enumerate().filter(|&(n, _)| !self.upper_body[n])
            {
                let leg = &mut pose.0[number];
                *leg = self.model.sample_bone(fields.gaitsequence, frame, &controls, number);
                if bone.parent.is_none() {
                    // Only the rotation: a crouched root is off centre, and would swing the torso sideways.
                    leg.rotation = turn * leg.rotation;
                }
            }
            // The torso rides on the hips, but neither their sway nor their turn may move the aim.
            pose.0[spine].rotation = self.facing(&pose, self.model.bones()[spine].parent).inverse() * aim;
        }
        pose
    }

    /// A bone's rotation in model space.
    fn facing(&self, pose: &Pose, bone: Option<usize>) -> Quat {
        let chain = std::iter::successors(bone, |&bone| self.model.bones()[bone].parent);
        chain.fold(Quat::IDENTITY, |below, bone| pose.0[bone].rotation * below)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn update(msg_time: f32, gaitsequence: i32, fuser1: f32) -> entity_state_t {
        entity_state_t { msg_time, gaitsequence, fuser1, ..entity_state_t::default() }
    }

    #[test]
    fn the_gait_runs_on_between_updates_but_not_through_a_silence() {
        let (before, latest) = (update(1.0, 3, 0.95), update(1.1, 3, 0.05));
        assert!((gait_phase(&before, &latest, 1.15) - 0.1).abs() < 1e-4);
        assert!((gait_phase(&before, &latest, 9.0) - 0.15).abs() < 1e-4);
        assert_eq!(gait_phase(&update(1.0, 2, 0.95), &latest, 1.15), 0.05);
    }
}
