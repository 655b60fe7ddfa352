//! What leaves a gun: its flash, light, smoke, tracers and shell.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::impacts::Landings;
use super::motes::Mote;
use crate::Angles;
use crate::client::{Client, Pose, View};
use crate::weapon::dressing::{FLASHES, PUFF, SHELL};
use crate::weapon::{Action, ActionKind, Casing, Spec};

const MOST_WAITING: usize = 64;
const FLASH_SECONDS: f32 = 0.045;
/// Units across: the least, and more for each ten in the model's event.
const FLASH_SIZE: [f32; 2] = [5.0, 4.0];
/// The eye needs more, to find it from afar.
const FAR_FLASH_GROWTH: f32 = 1.7;
const LIGHT_RADIUS: f32 = 140.0;
const LIGHT_COLOR: [u8; 3] = [84, 56, 24];
const LIGHT_SECONDS: f32 = 0.06;
/// A shorter one would be gone before it was seen.
const SHORTEST_TRACER: f32 = 96.0;
/// The engines' ready-made tracer is too quick and too dim for its shooter to see.
const TRACER_SPEED: f32 = 4200.0;
/// The engine's number for amber.
const TRACER_COLOR: i32 = 5;
/// In tenths of a second of its flight.
const TRACER_LENGTH: f32 = 0.5;
const SHELL_SECONDS: f32 = 2.5;
/// Ahead of, left of and above the eyes: where a gun's muzzle and port are if no model says.
const USUAL_MUZZLE: Vec3 = Vec3::new(28.0, -5.0, -6.0);
const USUAL_PORT: Vec3 = Vec3::new(17.0, -5.0, -5.0);

/// The mouth of a player's gun.
#[derive(Clone, Copy)]
pub(super) struct Muzzle {
    player: u8,
    /// In the view model's own space.
    in_view_model: Vec3,
    /// Where they fired from.
    eyes: Pose,
}

enum Part {
    /// With the number in the model's event.
    Flash(u8),
    Tracer(Vec3),
    /// With the port, in the view model's own space.
    Shell(Casing, Vec3),
}

struct Waiting {
    part: Part,
    muzzle: Muzzle,
    due: f32,
}

/// Events come before the view is worked out, so what they show waits for that.
#[derive(Default)]
pub(super) struct Gunfire(RefCell<ArrayVec<Waiting, MOST_WAITING>>);

impl Gunfire {
    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}

/// The place that is ahead of, left of and above a pose.
fn beside(pose: Pose, offset: Vec3) -> Vec3 {
    let [forward, right, up] = pose.angles.axes();
    pose.origin + forward * offset.x - right * offset.y + up * offset.z
}

impl Client {
    pub(super) fn queue_gunfire(&self, player: u8, action: &Action, spec: &Spec, landings: &Landings) {
        let Some(gun) = &spec.gun else { return };
        let model = self.model(&spec.models.view);
        // Another's gun is in their right hand, whichever its view model was made for.
        let to_the_right = Vec3::new(1.0, if spec.models.left_handed { -1.0 } else { 1.0 }, 1.0);
        let mirror = if self.sees_as(player) { self.view_model_mirror() } else { to_the_right };
        let [mouth, port] = model
            .as_ref()
            .map(|model| model.attachments)
            .unwrap_or_default()
            .map(|place| Some(place? * mirror));
        let eyes = Pose { origin: action.origin, angles: Angles::towards(action.direction()) };
        let muzzle = Muzzle { player, in_view_model: mouth.unwrap_or(USUAL_MUZZLE), eyes };
        let queue = |part: Part, ms: u16| {
            let waiting = Waiting { part, muzzle, due: self.real_time() + f32::from(ms) / 1000.0 };
            _ = self.effects.gunfire.0.borrow_mut().try_push(waiting);
        };
        let name = spec.effects.get(&action.kind).and_then(|effect| action.pick(&effect.sequences));
        if let Some(flash) = name.and_then(|name| model?.sequence(name)?.flash) {
            queue(Part::Flash(flash), 0);
        }
        landings.iter().filter(|_| gun.tracer).for_each(|&end| queue(Part::Tracer(end), 0));
        if action.kind == ActionKind::Fire && gun.casing != Casing::None {
            let behind_the_mouth =
                muzzle.in_view_model.with_x(USUAL_PORT.x.min(muzzle.in_view_model.x - 4.0));
            queue(Part::Shell(gun.casing, port.unwrap_or(behind_the_mouth)), gun.eject_ms);
        }
    }

    pub(super) fn show_gunfire(&self, view: &View) {
        let next = || {
            let (now, mut waiting) = (self.real_time(), self.effects.gunfire.0.borrow_mut());
            waiting.iter().position(|it| it.due <= now).map(|index| waiting.remove(index))
        };
        while let Some(Waiting { part, muzzle, .. }) = next() {
            let seen_at = self.place_of(muzzle, view);
            let at = seen_at.unwrap_or_else(|| beside(muzzle.eyes, USUAL_MUZZLE));
            match part {
                Part::Flash(kind) => {
                    let until = self.real_time() + LIGHT_SECONDS;
                    self.engine.light(muzzle.player.into(), at, LIGHT_RADIUS, LIGHT_COLOR, until);
                    seen_at.into_iter().for_each(|at| self.flash(muzzle, at, kind));
                }
                Part::Tracer(end) if end.distance(muzzle.eyes.origin) > SHORTEST_TRACER => {
                    let (velocity, seconds) =
                        ((end - at).normalize_or_zero() * TRACER_SPEED, at.distance(end) / TRACER_SPEED);
                    self.engine.tracer(at, velocity, seconds, TRACER_COLOR, TRACER_LENGTH, 0, None);
                }
                Part::Shell(casing, port) if seen_at.is_some() => self.eject(casing, port, muzzle, at, view),
                _ => {}
            }
        }
    }

    /// Where a muzzle is drawn. There is none behind a scope, or in the hands of a player who is not sent.
    pub(super) fn place_of(&self, muzzle: Muzzle, view: &View) -> Option<Vec3> {
        if self.sees_as(muzzle.player) {
            return view.weapon.map(|weapon| beside(weapon, muzzle.in_view_model));
        }
        let origin = self.body_origin(muzzle.player)?;
        let upright = Pose { origin: origin.with_z(muzzle.eyes.origin.z), ..muzzle.eyes };
        let drawn = self.renderer.muzzle_of(muzzle.player, self.real_time());
        Some(drawn.map_or_else(|| beside(upright, USUAL_MUZZLE), |offset| origin + offset))
    }

    fn flash(&self, muzzle: Muzzle, at: Vec3, kind: u8) {
        let effects = &self.effects;
        let growth = if self.sees_as(muzzle.player) { 1.0 } else { FAR_FLASH_GROWTH };
        let size =
            (FLASH_SIZE[0] + FLASH_SIZE[1] * f32::from(kind / 10)) * growth * effects.random(0.85..1.15);
        let flash = Mote {
            sizes: [size; 2],
            color: Vec3::splat(255.0),
            opacity: 1.0,
            seconds: FLASH_SECONDS,
            muzzle: Some(muzzle),
            ..Mote::default()
        };
        self.start_mote(FLASHES[usize::from(kind % 10) % FLASHES.len()], flash);
        let smoke = Mote {
            at,
            velocity: muzzle.eyes.angles.forward() * 45.0 + effects.scatter(5.0),
            drag: 4.0,
            weight: -30.0,
            sizes: [size * 0.25, size * 0.9],
            color: Vec3::splat(215.0) * self.brightness_at(at),
            opacity: 0.16,
            seconds: 0.5,
            muzzle: None,
        };
        self.start_mote(PUFF, smoke);
    }

    fn eject(&self, casing: Casing, port: Vec3, muzzle: Muzzle, mouth: Vec3, view: &View) {
        let Some(model) = self.model(SHELL) else { return };
        let weapon = view.weapon.filter(|_| self.sees_as(muzzle.player));
        let angles = weapon.map_or(muzzle.eyes.angles, |weapon| weapon.angles);
        let at = beside(Pose { origin: mouth, angles }, port - muzzle.in_view_model);
        let ([forward, right, up], effects) = (angles.axes(), &self.effects);
        let right = right * if weapon.is_some() { self.handedness() } else { 1.0 };
        let thrown = right * effects.random(70.0..95.0) + up * effects.random(85.0..120.0) + forward * 30.0;
        let velocity = thrown + self.velocity_of(muzzle.player);
        let lying = Angles::new(0.0, angles.yaw);
        self.engine.throw_shell(model.index, casing as i32, at, velocity, lying, SHELL_SECONDS);
    }
}
