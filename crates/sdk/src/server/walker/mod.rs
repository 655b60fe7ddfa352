//! Players' own movement, for an entity that is no player.

mod ground;

use engine_abi::{FL_FLY, FL_MONSTER, MOVETYPE_NONE, SOLID_SLIDEBOX, entvars_t};
use glam::Vec3;
use ground::Ground;
use pmove::{Command, Motion, Physics, Profile};

use super::{Edict, Handle, Hull, World};
use crate::{Angles, Buttons, Flags, Input, MoveType, Solid};

/// A longer step is cut short, as a player's is.
const LONGEST_STEP_SECONDS: f32 = 0.1;

/// What marks a walker among an engine's edicts.
#[inline]
pub(crate) fn walks(vars: &entvars_t) -> bool {
    vars.flags & FL_MONSTER != 0 && vars.movetype == MOVETYPE_NONE && vars.solid == SOLID_SLIDEBOX
}

/// A monster's legs. It walks, jumps, crouches, climbs and swims by an [`Input`], exactly as a player would.
///
/// It is also drawn as a player is: smoothly, with a [gait](crate::Animation::gait) and a held model. Shots meet it
/// where their client drew it. Give it a model made for a player, and [animate](Edict::animate) it after each step.
pub struct Walker {
    body: pmove::Player,
    /// What it stands on, and where that was. Engines carry only what they move themselves.
    floor: Option<(Handle, Vec3)>,
}

impl Walker {
    /// Stands `me` up, solid. Call it after `set_model`, which sets the box to the model's.
    pub fn new(me: Edict) -> Self {
        let walker = Self { body: pmove::Player::standing_at(me.origin(), Profile::Mt), floor: None };
        me.set_flag(Flags::MONSTER, true);
        me.set_move_type(MoveType::None);
        me.set_solid(Solid::SlideBox);
        walker.publish(me, &Input { view: Angles::new(0.0, me.angles().yaw), ..Input::default() });
        me.world.level.borrow_mut().walkers.insert(me.handle);
        walker
    }

    /// Puts a held model, such as `models/mt/p_ak47.mdl`, in its hand; or with an empty path, none.
    pub fn hold(&self, me: Edict, path: &str) {
        let model = Some(path).filter(|path| !path.is_empty()).and_then(|path| me.world.precache_model(path));
        me.write(|vars| vars.iuser3 = model.map_or(0, |model| model.index));
    }

    /// Moves it for `seconds`, at no more than `speed`. What it runs into or stands in is touched.
    pub fn step(&mut self, me: Edict, input: &Input, speed: f32, seconds: f32) {
        let world = me.world;
        let carried = self.floor.and_then(|(floor, was_at)| Some(world.get(floor)?.origin() - was_at));
        let is_where_it_was = me.origin() == self.body.origin;
        self.body.origin = me.origin() + carried.filter(|_| is_where_it_was).unwrap_or_default();
        (self.body.velocity, self.body.max_speed) = (me.velocity(), speed.max(f32::MIN_POSITIVE));
        let command = Command {
            msec: (seconds.min(LONGEST_STEP_SECONDS) * 1000.0).round() as u8,
            view: <[f32; 3]>::from(input.view).into(),
            wish: Vec3::new(input.forward, input.right, 0.0),
            // Attacking is what asks to be shoved out of someone.
            buttons: pmove::Buttons::from_bits_truncate(input.buttons.bits()) | pmove::Buttons::ATTACK,
        };
        let gravity = world.engine.setting(super::engine::Setting::Gravity);
        let physics = Physics { gravity, max_speed: self.body.max_speed, ..Physics::default() };
        let mut ground = Ground::under(me);
        pmove::advance(&mut self.body, command, &physics, &mut ground);

        let floor = self.body.ground.and_then(|index| world.at_index(index.0.into()));
        self.floor = floor.filter(|it| it.move_type() == MoveType::Push).map(|it| (it.handle, it.origin()));
        let presses_use = input.buttons.contains(Buttons::USE) && !me.buttons().contains(Buttons::USE);
        self.publish(me, input);
        me.write(|vars| vars.groundentity = floor.map_or(std::ptr::null_mut(), |floor| floor.raw.as_ptr()));
        ground.touched().chain(triggers_round(me)).for_each(|other| other.touch(me));
        if presses_use {
            me.use_what_is_ahead(true);
        }
    }

    fn publish(&self, me: Edict, input: &Input) {
        let (body, half_size) = (&self.body, self.body.hull().half_size());
        me.set_flag(Flags::ON_GROUND, body.ground.is_some());
        me.set_flag(Flags::DUCKING, body.ducked);
        me.set_flag(Flags::from_bits_retain(FL_FLY), body.motion == Motion::Fly);
        me.set_velocity(body.velocity);
        me.set_angles(Angles::new(0.0, input.view.yaw));
        me.write(|vars| {
            (vars.v_angle, vars.view_ofs) = (input.view.into(), [0.0, 0.0, body.eye_height]);
            (vars.button, vars.waterlevel) = (input.buttons.bits().into(), body.water_level.into());
        });
        if me.size() != half_size * 2.0 {
            me.set_size(-half_size, half_size);
        }
        me.set_origin(body.origin);
    }
}

fn triggers_round(me: Edict<'_>) -> impl Iterator<Item = Edict<'_>> {
    let (low, high) = me.bounds();
    me.world.edicts().filter(move |&it| {
        it.solid() == Solid::Trigger
            && it.bounds().0.cmple(high).all()
            && it.bounds().1.cmpge(low).all()
            && (!it.has_brush_model() || it.meets(me.origin(), Hull::of(me)))
    })
}

impl World {
    /// Everyone in play who has a body: living players, and then the entities that have a [`Walker`].
    pub fn characters(&self) -> impl Iterator<Item = Edict<'_>> {
        self.players().map(|player| *player).chain(self.walkers()).filter(|it| it.is_alive())
    }

    pub(super) fn walkers(&self) -> impl Iterator<Item = Edict<'_>> {
        self.listed(|level| &level.walkers).filter(|it| it.read(walks))
    }
}

impl Edict<'_> {
    /// Whether a player or a [`Walker`] is holding a ladder.
    pub fn is_on_ladder(self) -> bool {
        self.read(|vars| walks(vars) && vars.flags & FL_FLY != 0)
            || self.as_player().is_some() && self.move_type() == MoveType::Fly
    }

    fn touch(self, toucher: Edict) {
        for (me, other) in [(self, toucher.handle), (toucher, self.handle)] {
            me.send("touched", move |entity, me| {
                me.world.get(other).into_iter().for_each(|it| entity.touched(me, it))
            });
        }
    }
}
