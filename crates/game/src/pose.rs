//! Which animations a soldier plays. Sequences have Counter-Strike's names.

use std::fmt::Write;

use arrayvec::ArrayString;
use sdk::weapon::ActionKind;
use sdk::{Angles, Animation, Edict, Flags, HitGroup, Model, Sequence, Vec3};

pub use crate::blend::BLEND_SECONDS;
use crate::blend::Blend;
use crate::repertoire::{Finder, Repertoire};

/// Below these speeds a soldier stands, and then walks.
const STANDING_SPEED: f32 = 10.0;
const WALKING_SPEED: f32 = 150.0;
/// Legs turn this far from the aim. A little beyond a quarter turn they run backwards instead.
const MAX_LEG_YAW: f32 = 70.0;
const BACKWARDS_YAW: f32 = 100.0;
const LEG_DEGREES_PER_SECOND: f32 = 540.0;
/// How far crouching on the ground lowers a player's origin.
const CROUCH_DROP: f32 = 18.0;

/// What a soldier's body is doing.
pub struct Stance<'a> {
    pub view: Angles,
    pub velocity: Vec3,
    pub crouching: bool,
    pub on_ground: bool,
    pub swimming: bool,
    /// The `pose` of the weapon in hand.
    pub weapon: &'a str,
}

impl<'a> Stance<'a> {
    /// Of a player, or of an entity with a [`sdk::Walker`].
    pub fn of(body: Edict, weapon: &'a str) -> Self {
        const WAIST_DEEP: i32 = 2;
        Self {
            view: body.view(),
            velocity: body.velocity(),
            crouching: body.flags().contains(Flags::DUCKING),
            on_ground: body.flags().contains(Flags::ON_GROUND),
            swimming: body.water_level() >= WAIST_DEEP,
            weapon,
        }
    }
}

/// Carries one soldier's animations from one command to the next.
#[derive(Default)]
pub struct Poser {
    repertoire: Repertoire,
    motion: Motion,
}

#[derive(Default)]
struct Motion {
    /// What the arms are doing besides aiming.
    gesture: Option<&'static str>,
    /// The flinch that is playing, and for how many seconds it has.
    flinch: Option<(&'static str, f32)>,
    blend: Blend,
    was_crouching: bool,
    was_on_ground: bool,
    last: Animation,
}

impl Poser {
    /// Starts the gesture that goes with a weapon's action.
    pub fn act(&mut self, action: ActionKind, pose: &str) {
        self.motion.gesture = match action {
            ActionKind::Fire | ActionKind::LightStrike | ActionKind::HeavyStrike => Some("shoot"),
            // Counter-Strike's models have planting under this name.
            ActionKind::Prime if pose == "c4" => Some("shoot"),
            ActionKind::Launch => Some("shoot"),
            ActionKind::Reload => Some("reload"),
            ActionKind::Zoom | ActionKind::LoadRound | ActionKind::DryFire => return,
            _ => None,
        };
        self.motion.last.progress = 0.0;
    }

    /// Starts the upper body's `ref_VERB_POSE` or `crouch_VERB_POSE`, if the model has it.
    pub fn gesture(&mut self, verb: &'static str) {
        (self.motion.gesture, self.motion.last.progress) = (Some(verb), 0.0);
    }

    /// Starts the upper body's flinch from a hit.
    pub fn flinch(&mut self, hit: HitGroup) {
        self.motion.flinch = Some((if hit == HitGroup::Head { "head_flinch" } else { "gut_flinch" }, 0.0));
    }

    /// The animation after `seconds` more of `stance`.
    pub fn advance(&mut self, model: &Model, stance: &Stance, seconds: f32) -> Animation {
        self.motion.advance(&mut self.repertoire.of(model, stance.weapon), stance, seconds)
    }
}

impl Motion {
    fn advance(&mut self, model: &mut Finder, stance: &Stance, seconds: f32) -> Animation {
        self.advance_arms(model, stance, seconds);
        self.advance_legs(model, stance, seconds);
        self.advance_flinch(model, seconds);
        let (verb, layers) = (self.gesture.unwrap_or("aim"), &mut self.last.layers);
        layers.lift = self.blend.lift();
        layers.fading = self.blend.fading(|crouching| {
            model.upper_body(crouching, verb).map_or(self.last.sequence, |found| found.index)
        });
        self.last.aim_pitch = Angles::wrap(stance.view.pitch);
        (self.was_crouching, self.was_on_ground) = (stance.crouching, stance.on_ground);
        self.last
    }

    fn advance_flinch(&mut self, model: &mut Finder, seconds: f32) {
        let playing = self.flinch.take().and_then(|(name, age)| {
            let (flinch, age) = (model.named(name)?, age + seconds);
            self.flinch = (age < flinch.seconds).then_some((name, age));
            self.flinch.map(|_| (flinch.index, age / flinch.seconds))
        });
        (self.last.layers.flinch, self.last.layers.flinch_progress) = playing.unwrap_or_default();
    }

    fn advance_arms(&mut self, model: &mut Finder, stance: &Stance, seconds: f32) {
        let mut find = |verb| model.upper_body(stance.crouching, verb);
        let step = |sequence: &Sequence| self.last.progress + share(seconds, sequence.seconds);
        let gesture = self.gesture.and_then(&mut find).filter(|gesture| step(gesture) < 1.0);
        let sequence = gesture.or_else(|| find("aim")).unwrap_or_default();
        let ended = gesture.is_none() && self.gesture.is_some();
        self.last.progress = if ended { 0.0 } else { step(&sequence).fract() };
        (self.last.sequence, self.last.rate) = (sequence.index, 1.0);
        self.gesture = self.gesture.filter(|_| !ended);
    }

    fn advance_legs(&mut self, model: &mut Finder, stance: &Stance, seconds: f32) {
        let speed = stance.velocity.truncate().length();
        let moving = speed > STANDING_SPEED;
        let gait = model.named(match stance {
            Stance { crouching: true, .. } if moving => "crouchrun",
            Stance { crouching: true, .. } => "crouch_idle",
            Stance { swimming: true, on_ground: false, .. } => "treadwater",
            Stance { on_ground: false, .. } => "jump",
            _ => upright_gait(speed),
        });
        let gait = gait.unwrap_or_default();

        let heading = if moving {
            Angles::wrap(stance.velocity.truncate().to_angle().to_degrees() - stance.view.yaw)
        } else {
            0.0
        };
        let backwards = heading.abs() > BACKWARDS_YAW;
        let wanted =
            Angles::wrap(if backwards { heading + 180.0 } else { heading }).clamp(-MAX_LEG_YAW, MAX_LEG_YAW);
        let turn = LEG_DEGREES_PER_SECOND * seconds;
        self.last.leg_yaw += (wanted - self.last.leg_yaw).clamp(-turn, turn);

        if gait.index != self.last.gait {
            return self.change_gait(gait.index, stance);
        }
        let seconds = self.blend.advance(seconds);
        // Strides go by distance, so that feet do not slide.
        let stride = share(if backwards { -speed } else { speed } * seconds, gait.distance);
        let step = if gait.distance > 0.0 { stride } else { share(seconds, gait.seconds) };
        let progress = self.last.gait_progress + step;
        self.last.gait_progress = if gait.looping { progress.rem_euclid(1.0) } else { progress.min(0.999) };
    }

    fn change_gait(&mut self, gait: u8, stance: &Stance) {
        // Someone who has just spawned has no pose to come from.
        if self.last.gait != 0 {
            let dropped = f32::from(i8::from(stance.crouching) - i8::from(self.was_crouching)) * CROUCH_DROP;
            // In the air it is the feet that move.
            let dropped = if self.was_on_ground { dropped } else { 0.0 };
            self.blend.start(self.last.gait, self.last.gait_progress, self.was_crouching, dropped);
        }
        (self.last.gait, self.last.gait_progress) = (gait, 0.0);
    }
}

/// The pose of someone who has come `distance` at `speed`, or has stood for `seconds`. It needs no earlier pose, so
/// it suits a scene that can be joined at any moment. What the model lacks is left at its first sequence.
pub fn marching(model: &Model, weapon: &str, speed: f32, distance: f32, seconds: f32) -> Animation {
    let gait = model.sequence(upright_gait(speed)).unwrap_or_default();
    let arms = upper_body(model, false, "aim", weapon).unwrap_or_default();
    let strides = if gait.distance > 0.0 { distance / gait.distance } else { share(seconds, gait.seconds) };
    Animation {
        sequence: arms.index,
        progress: share(seconds, arms.seconds).fract(),
        gait: gait.index,
        gait_progress: strides.fract(),
        ..Animation::default()
    }
}

fn upright_gait(speed: f32) -> &'static str {
    match speed {
        _ if speed > WALKING_SPEED => "run",
        _ if speed > STANDING_SPEED => "walk",
        _ => "idle1",
    }
}

/// The ways in which a player model can hold a weapon.
pub fn weapon_poses(model: &Model) -> impl Iterator<Item = &str> {
    model.sequence_names().filter_map(|name| name.strip_prefix("ref_aim_"))
}

pub(crate) fn upper_body(model: &Model, crouching: bool, verb: &str, weapon: &str) -> Option<Sequence> {
    let find = |weapon: &str| {
        let mut name = ArrayString::<64>::new();
        write!(name, "{}_{verb}_{weapon}", if crouching { "crouch" } else { "ref" }).ok()?;
        model.sequence(&name)
    };
    find(weapon).or_else(|| find(stand_in_for(weapon)?))
}

/// What a model that lacks one of Counter-Strike's ways to hold a long gun does instead.
pub fn stand_in_for(pose: &str) -> Option<&'static str> {
    ["carbine", "rifle", "mp5", "shotgun", "m249"].contains(&pose).then_some("ak47")
}

fn share(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The ways that a soldier can fall.
pub fn deaths(crouching: bool) -> &'static [&'static str] {
    if crouching { &["crouch_die"] } else { &["death1", "death2", "death3"] }
}
