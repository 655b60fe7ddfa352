//! From an entity's fields to its bones.

use engine_abi::entity_state_t;
use formats::contract::SPINE;
use formats::mdl::{Controls, MAX_BONES, Model, Pose};
use glam::{Affine3A, Quat};

use super::Layers;

/// A player's bone controllers, which engines ignore too.
pub(super) const CENTRED: [u8; 4] = [127; 4];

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
    /// A player's blend and flinch. They travel in `vuser2` and `vuser3`.
    pub layers: Layers,
}

/// A player's [`PoseFields`] as they are sent. A full server keeps 30,000 a second and reads few, so they are decoded only then.
#[derive(Clone, Copy)]
pub(super) struct SentPose {
    sequence: u8,
    gait: u8,
    blending: [u8; 2],
    frame: f32,
    animtime: f32,
    framerate: f32,
    gait_phase: f32,
    layers: [[f32; 3]; 2],
}

impl SentPose {
    #[inline]
    pub fn of(state: &entity_state_t) -> Self {
        Self {
            sequence: state.sequence as u8,
            gait: state.gaitsequence as u8,
            blending: [state.blending[0], state.blending[1]],
            frame: state.frame,
            animtime: state.animtime,
            framerate: state.framerate,
            gait_phase: state.fuser1,
            layers: [state.vuser2, state.vuser3],
        }
    }

    pub fn decode(self) -> PoseFields {
        let Self { sequence, gait, blending, frame, animtime, framerate, gait_phase, layers: [poses, rest] } =
            self;
        PoseFields {
            sequence: sequence.into(),
            frame,
            animtime,
            framerate,
            gaitsequence: gait.into(),
            gait_phase,
            blending,
            controller: CENTRED,
            mouth: 0,
            layers: Layers::unpack(poses, rest),
        }
    }
}

impl PoseFields {
    /// Only players have gaits and layers, and only others controllers, or more sequences than a byte holds.
    pub(super) fn of_state(state: &entity_state_t, is_player: bool) -> Self {
        let fields = SentPose::of(state).decode();
        if is_player {
            return fields;
        }
        let (sequence, controller) = (state.sequence as usize, state.controller);
        Self { sequence, controller, gaitsequence: 0, layers: Layers::default(), ..fields }
    }

    fn controls(&self) -> Controls {
        let blend = self.blending.map(|byte| f32::from(byte) / 255.0);
        Controls { blend, controllers: self.controller, mouth: self.mouth }
    }

    /// Counter-Strike's grid runs from a quarter turn left of the legs to one right, and from 45 degrees up to 45 down.
    fn nine_way_controls(&self) -> Controls {
        let [pitch, legs] = self.blending.map(|byte| (f32::from(byte) - 128.0) / 256.0);
        Controls { blend: [0.5 + legs, (0.5 + 2.0 * pitch).clamp(0.0, 1.0)], ..self.controls() }
    }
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
        self.place(&self.local_pose(fields, time), placement)
    }

    pub(super) fn place(&self, pose: &Pose, placement: Affine3A) -> Bones {
        let mut bones = [Affine3A::IDENTITY; MAX_BONES];
        self.model.concatenate(pose, placement, &mut bones);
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

    pub(super) fn local_pose(&self, fields: &PoseFields, time: f64) -> Pose {
        let mut pose = self.blended(fields, time);
        if fields.layers.flinch != 0 {
            self.add_flinch(fields, &mut pose);
        }
        for (bone, transform) in self.model.bones().iter().zip(&mut pose.0) {
            if bone.parent.is_none() {
                transform.position.z += fields.layers.lift;
            }
        }
        pose
    }

    /// The present pose, mixed with those that are fading.
    fn blended(&self, fields: &PoseFields, time: f64) -> Pose {
        let (mut earlier, mut total) = (None, 0.0);
        for fading in fields.layers.fading.iter().filter(|fading| fading.weight > 0.0) {
            let (sequence, gaitsequence) = (fading.sequence.into(), fading.gait.into());
            let pose = self.unmixed(
                &PoseFields { sequence, gaitsequence, gait_phase: fading.gait_progress, ..*fields },
                time,
            );
            total += fading.weight;
            match &mut earlier {
                Some(earlier) => self.model.mix(earlier, &pose, fading.weight / total),
                None => earlier = Some(pose),
            }
        }
        let mut pose = self.unmixed(fields, time);
        if let Some(earlier) = &earlier {
            self.model.mix(&mut pose, earlier, total.min(1.0));
        }
        pose
    }

    /// Adding, not replacing, lets one flinch serve every weapon, posture and aim.
    fn add_flinch(&self, fields: &PoseFields, pose: &mut Pose) {
        let (number, controls) = (usize::from(fields.layers.flinch), fields.controls());
        let Some(flinch) = self.model.sequences().get(number) else { return };
        let frames = [0.0, flinch.frame_at(fields.layers.flinch_progress)];
        for (bone, transform) in pose.0.iter_mut().enumerate().filter(|&(bone, _)| self.upper_body[bone]) {
            let [first, now] = frames.map(|frame| self.model.sample_bone(number, frame, &controls, bone));
            transform.position += now.position - first.position;
            transform.rotation = now.rotation * first.rotation.inverse() * transform.rotation;
        }
    }

    /// The sequence on the gait, with no layers.
    fn unmixed(&self, fields: &PoseFields, time: f64) -> Pose {
        let sequences = self.model.sequences();
        let gait = sequences.get(fields.gaitsequence).filter(|_| fields.gaitsequence != 0).zip(self.spine);
        let is_nine_way = gait.is_some() && sequences.get(fields.sequence).is_some_and(|it| it.blends == 9);
        let controls = if is_nine_way { fields.nine_way_controls() } else { fields.controls() };
        let frame = sequences.get(fields.sequence).map_or(0.0, |sequence| {
            let elapsed = (time - f64::from(fields.animtime)).max(0.0) as f32 * fields.framerate;
            sequence.frame_at(fields.frame / 256.0 + elapsed / sequence.duration().max(f32::EPSILON))
        });
        let mut pose = Pose::default();
        self.model.sample(fields.sequence, frame, &controls, &mut pose);

        if let Some((gait, spine)) = gait {
            let frame = gait.frame_at(fields.gait_phase);
            let turn =
                Quat::from_rotation_z((f32::from(fields.blending[1]) - 128.0) / 256.0 * std::f32::consts::PI);
            // A nine-way sequence twists the torso back by itself.
            let aim = if is_nine_way { turn } else { Quat::IDENTITY } * self.facing(&pose, Some(spine));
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
