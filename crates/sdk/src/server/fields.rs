//! An entity's plain fields.

use engine_abi::{DAMAGE_AIM, DAMAGE_NO};
use glam::Vec3;

use super::Edict;
use super::engine::RawEdict;
use crate::text::forward_slashes;
use crate::{Angles, Buttons, DeadFlag, Effects, Flags, MoveType, RenderMode, Solid};

/// A NaN spreads to the entity's origin, and the engine loses track of it there.
trait Finite {
    fn is_finite(&self) -> bool;
}

impl Finite for i32 {
    fn is_finite(&self) -> bool {
        true
    }
}

impl Finite for f32 {
    fn is_finite(&self) -> bool {
        f32::is_finite(*self)
    }
}

impl Finite for [f32; 3] {
    fn is_finite(&self) -> bool {
        Vec3::from(*self).is_finite()
    }
}

macro_rules! fields {
    ($($(#[$doc:meta])* $get:ident $(, $set:ident)?: $ty:ty = $field:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $get(self) -> $ty {
            self.read(|vars| vars.$field.into())
        }

        $(
            #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
            #[inline]
            pub fn $set(self, value: $ty) {
                let raw = value.into();
                if Finite::is_finite(&raw) {
                    self.write(|vars| vars.$field = raw);
                } else {
                    log::warn!("{self} cannot have the {} {value:?}", stringify!($get));
                }
            }
        )?
    )*};
}

impl<'w> Edict<'w> {
    fields! {
        /// Where it is. A player's is the centre of their box.
        origin: Vec3 = origin;
        /// How its model is turned.
        angles, set_angles: Angles = angles;
        /// In units a second.
        velocity, set_velocity: Vec3 = velocity;
        /// In degrees a second.
        spin, set_spin: Angles = avelocity;
        /// How the engine moves it.
        move_type: MoveType = movetype;
        /// How it collides.
        solid: Solid = solid;
        /// The share of ordinary gravity that it feels; 0 also means all of it.
        gravity, set_gravity: f32 = gravity;
        /// The share of ordinary friction that it feels.
        friction, set_friction: f32 = friction;
        /// Points of health.
        health, set_health: f32 = health;
        /// The most health that healing gives it; 0 if nothing has said.
        max_health, set_max_health: f32 = max_health;
        /// How deep it is in water: 0 is dry, 1 the feet, 2 the waist and 3 the eyes.
        water_level: i32 = waterlevel;
        /// How far along dying it is.
        dead_flag, set_dead_flag: DeadFlag = deadflag;
        /// Its team's number; 0 for none.
        team, set_team: i32 = team;
        /// A player's part in the mode, which their client is told; 0 for none.
        role, set_role: i32 = playerclass;
        /// The boxes that the mapper ticked.
        spawn_flags: i32 = spawnflags;
        /// Which skin its model wears. For a brush, what fills it.
        skin, set_skin: i32 = skin;
        /// How it is blended.
        render_mode, set_render_mode: RenderMode = rendermode;
        /// How opaque it is, from 0 to 255, in the modes that blend.
        render_amount, set_render_amount: f32 = renderamt;
        /// Its tint: red, green and blue, up to 255. A conveyor's holds how fast its texture scrolls.
        render_color, set_render_color: Vec3 = rendercolor;
        /// The number of the pulse, flicker or fade that clients play on it; 0 for none.
        render_fx, set_render_fx: i32 = renderfx;
        /// How large its sprite is drawn; 0 also means as authored.
        scale, set_scale: f32 = scale;
        /// Its sprite's frame. A brush shows its alternate textures while this is not 0.
        frame, set_frame: f32 = frame;
        /// Frames a second for a sprite, and a share of the authored rate for a model.
        frame_rate, set_frame_rate: f32 = framerate;
        /// Which parts of its model are drawn.
        body, set_body: i32 = body;
        /// The width, depth and height of its own box.
        size: Vec3 = size;
        /// What a belt or a wind adds to its velocity, while it has [`Flags::BASE_VELOCITY`].
        base_velocity, set_base_velocity: Vec3 = basevelocity;
        /// The way that it carries what stands on it, if it has [`Flags::CONVEYOR`].
        move_direction, set_move_direction: Vec3 = movedir;
        /// How fast it does so.
        speed, set_speed: f32 = speed;
        /// Points of armour.
        armor, set_armor: f32 = armorvalue;
    }

    /// Whether a player or a monster is in play: neither dying, dead nor watching.
    pub fn is_alive(self) -> bool {
        self.dead_flag() == DeadFlag::Alive && self.health() > 0.0
    }

    /// What a player or a [`Walker`](crate::Walker) held during their latest command.
    pub fn buttons(self) -> Buttons {
        Buttons::from_bits_retain(self.read(|vars| vars.button as u16))
    }

    /// Where they see from.
    pub fn eyes(self) -> Vec3 {
        self.read(|vars| Vec3::from(vars.origin) + Vec3::from(vars.view_ofs))
    }

    /// Where they look.
    pub fn view(self) -> Angles {
        self.read(|vars| vars.v_angle.into())
    }

    /// Its flags.
    pub fn flags(self) -> Flags {
        Flags::from_bits_retain(self.read(|vars| vars.flags))
    }

    /// Raises or clears some of its flags.
    pub fn set_flag(self, flags: Flags, on: bool) {
        self.write(|vars| vars.flags = vars.flags & !flags.bits() | if on { flags.bits() } else { 0 });
    }

    /// Its effects.
    pub fn effects(self) -> Effects {
        Effects::from_bits_retain(self.read(|vars| vars.effects))
    }

    /// Turns some of its effects on or off.
    pub fn set_effect(self, effects: Effects, on: bool) {
        self.write(|vars| {
            vars.effects = vars.effects & !effects.bits() | if on { effects.bits() } else { 0 }
        });
    }

    /// Whether [`hurt`](Self::hurt) reaches it.
    pub fn takes_damage(self) -> bool {
        self.read(|vars| vars.takedamage != DAMAGE_NO)
    }

    /// Sets [`takes_damage`](Self::takes_damage).
    pub fn set_takes_damage(self, takes: bool) {
        self.write(|vars| vars.takedamage = if takes { DAMAGE_AIM } else { DAMAGE_NO });
    }

    /// The lowest and highest corners of the box that it takes up in the map.
    pub fn bounds(self) -> (Vec3, Vec3) {
        self.read(|vars| (vars.absmin.into(), vars.absmax.into()))
    }

    /// The middle of its own box, however it is turned. A brush's origin is often the map's.
    pub fn center(self) -> Vec3 {
        self.read(|vars| Vec3::from(vars.origin) + Vec3::from(vars.mins).midpoint(vars.maxs.into()))
    }

    /// What it stands on.
    pub fn ground(self) -> Option<Edict<'w>> {
        self.world.on(self
            .flags()
            .contains(Flags::ON_GROUND)
            .then(|| self.raw.linked(|vars| vars.groundentity))??)
    }

    /// Its classname.
    pub fn classname(self) -> String {
        self.world.engine.string(self.read(|vars| vars.classname))
    }

    /// The name that other entities know it by.
    pub fn targetname(self) -> String {
        self.world.engine.string(self.read(|vars| vars.targetname))
    }

    /// The name of the entities that it fires.
    pub fn target(self) -> String {
        self.world.engine.string(self.read(|vars| vars.target))
    }

    /// Sets [`target`](Self::target).
    pub fn set_target(self, name: &str) {
        let name = self.world.intern(&forward_slashes(name));
        self.write(|vars| vars.target = name.offset);
    }

    /// Its model's path, or `*` and a number for a brush. Before `set_model`, the one that the map gave.
    pub fn model(self) -> String {
        self.world.engine.string(self.read(|vars| vars.model))
    }

    /// The entity that it passes through, such as whoever threw it.
    pub fn owner(self) -> Option<Edict<'w>> {
        self.world.on(self.exists().then(|| self.raw.linked(|vars| vars.owner))??)
    }

    /// Sets [`owner`](Self::owner).
    pub fn set_owner(self, owner: Option<Edict>) {
        let owner = owner.filter(|owner| owner.exists()).map(|owner| owner.raw);
        self.write(|vars| vars.owner = owner.map_or(std::ptr::null_mut(), RawEdict::as_ptr));
    }
}
