//! Where each part of a moving player lies in `playermove_t`.

use engine_abi::*;
use glam::{Vec2, Vec3};
use pmove::{Buttons, Command, Contents, EntityIndex, Hull, Motion, Physics, Player, Profile, Role};
use std::ffi::c_char;

#[inline]
pub fn read(pm: &playermove_t, settings: &movevars_t) -> (Player, Command, Physics) {
    let info = PhysicsInfo::parse(&pm.physinfo);
    let command = Command {
        msec: pm.cmd.msec,
        view: pm.cmd.viewangles.into(),
        wish: Vec3::new(pm.cmd.forwardmove, pm.cmd.sidemove, pm.cmd.upmove),
        buttons: Buttons::from_bits_retain(pm.cmd.buttons),
    };
    let physics = Physics {
        profile: info.profile,
        gravity: settings.gravity,
        stop_speed: settings.stopspeed,
        max_speed: pm.maxspeed,
        spectator_max_speed: settings.spectatormaxspeed,
        accelerate: settings.accelerate,
        air_accelerate: settings.airaccelerate,
        friction: settings.friction,
        edge_friction: settings.edgefriction,
        bounce: settings.bounce,
        step_size: settings.stepsize,
        max_velocity: settings.maxvelocity,
        roll_angle: settings.rollangle,
        roll_speed: settings.rollspeed,
        multiplayer: pm.multiplayer != 0,
        footsteps: settings.footsteps != 0,
    };
    (player(pm, info.long_jump), command, physics)
}

#[inline]
fn player(pm: &playermove_t, long_jump: bool) -> Player {
    let flag = |bit: i32| pm.flags & bit != 0;
    let push = Vec3::from(pm.movedir).truncate();
    Player {
        origin: pm.origin.into(),
        velocity: pm.velocity.into(),
        base_velocity: pm.basevelocity.into(),
        angles: pm.oldangles.into(),
        punch: pm.punchangle.into(),
        eye_height: pm.view_ofs[2],
        motion: motion(pm.movetype),
        role: match pm.iuser1 {
            OBS_ROAMING => Role::Roaming,
            mode if mode > OBS_NONE || pm.spectator != 0 => Role::Watching,
            _ if pm.dead != 0 => Role::Dead,
            _ => Role::Alive,
        },
        frozen: flag(FL_FROZEN),
        driving: flag(FL_ONTRAIN),
        long_jump,
        max_speed: pm.clientmaxspeed,
        gravity: pm.gravity,
        friction: pm.friction,
        held: Buttons::from_bits_retain(pm.oldbuttons as u16),
        // On a server `onground` is left over from whoever moved last, so only the flag can be trusted.
        ground: flag(FL_ONGROUND).then_some(EntityIndex::WORLD),
        fall_speed: pm.flFallVelocity,
        fatigue: pm.fuser2,
        ducked: flag(FL_DUCKING),
        ducking: pm.bInDuck != 0,
        duck_timer: pm.flDuckTime,
        water_level: pm.waterlevel as u8,
        water: Contents(pm.watertype),
        water_jumping: flag(FL_WATERJUMP),
        water_jump_timer: pm.waterjumptime,
        // A client's engine clears `movedir` before each command, so a copy travels in two spare fields.
        water_jump_push: if push == Vec2::ZERO && pm.waterjumptime != 0.0 {
            Vec2::new(pm.fuser3, pm.fuser4)
        } else {
            push
        },
        swim_timer: pm.flSwimTime,
        step_timer: pm.flTimeStepSound,
        left_foot: pm.iStepLeft != 0,
    }
}

#[inline]
pub fn write(pm: &mut playermove_t, player: &Player) {
    let flag = |bit: i32, set: bool| if set { bit } else { 0 };
    pm.flags = pm.flags & !(FL_ONGROUND | FL_DUCKING | FL_WATERJUMP)
        | flag(FL_ONGROUND, player.ground.is_some())
        | flag(FL_DUCKING, player.ducked)
        | flag(FL_WATERJUMP, player.water_jumping);
    pm.origin = player.origin.into();
    pm.velocity = player.velocity.into();
    // A move uses up an upward push, and on the server the trigger then renews it. A client has no triggers.
    let lift = if pm.server == 0 && player.base_velocity.z == 0.0 {
        pm.basevelocity[2]
    } else {
        player.base_velocity.z
    };
    pm.basevelocity = player.base_velocity.with_z(lift).into();
    pm.angles = player.angles.into();
    pm.punchangle = player.punch.into();
    pm.view_ofs[2] = player.eye_height;
    if player.motion != motion(pm.movetype) {
        // Movement only ever changes to one of these two.
        pm.movetype = if player.motion == Motion::Fly { MOVETYPE_FLY } else { MOVETYPE_WALK };
    }
    pm.oldbuttons = player.held.bits().into();
    pm.onground = player.ground.map_or(-1, |solid| solid.0.into());
    pm.flFallVelocity = player.fall_speed;
    pm.fuser2 = player.fatigue;
    pm.usehull = hull_number(player.hull());
    pm.bInDuck = player.ducking.into();
    pm.flDuckTime = player.duck_timer;
    pm.waterlevel = player.water_level.into();
    pm.watertype = player.water.0;
    pm.waterjumptime = player.water_jump_timer;
    pm.movedir = player.water_jump_push.extend(0.0).into();
    [pm.fuser3, pm.fuser4] =
        if player.water_jump_timer != 0.0 { player.water_jump_push.into() } else { [0.0; 2] };
    pm.flSwimTime = player.swim_timer;
    pm.flTimeStepSound = player.step_timer;
    pm.iStepLeft = player.left_foot.into();
    // A lone player's friction lasts only while a trigger renews it. In multiplayer it stays.
    if pm.multiplayer == 0 && player.motion == Motion::Walk {
        pm.friction = 1.0;
    }
}

#[inline]
pub fn hull_number(hull: Hull) -> i32 {
    match hull {
        Hull::Standing => PM_HULL_STANDING,
        Hull::Ducked => PM_HULL_DUCKED,
        Hull::Point => PM_HULL_POINT,
    }
}

#[inline]
fn motion(movetype: i32) -> Motion {
    match movetype {
        MOVETYPE_WALK | MOVETYPE_STEP => Motion::Walk,
        MOVETYPE_FLY | MOVETYPE_FLYMISSILE => Motion::Fly,
        MOVETYPE_TOSS => Motion::Toss,
        MOVETYPE_BOUNCE | MOVETYPE_BOUNCEMISSILE => Motion::Bounce,
        MOVETYPE_NOCLIP => Motion::Noclip,
        _ => Motion::Still,
    }
}

/// What movement takes from a string such as `\mv\cs\slj\1`.
#[derive(Default)]
struct PhysicsInfo {
    profile: Profile,
    long_jump: bool,
}

impl PhysicsInfo {
    #[inline]
    fn parse(text: &[c_char; MAX_PHYSINFO_STRING]) -> Self {
        // SAFETY: `c_char` is a byte, signed or not.
        let bytes = unsafe { &*std::ptr::from_ref(text).cast::<[u8; MAX_PHYSINFO_STRING]>() };
        let length = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
        let mut words = bytes[..length].split(|&byte| byte == b'\\').skip(1);
        let mut info = Self::default();
        while let Some((key, value)) = words.next().zip(words.next()) {
            if key == Profile::KEY.as_bytes() {
                info.profile = Profile::named(value).unwrap_or_default();
            } else if key == b"slj" {
                info.long_jump = value == b"1";
            }
        }
        info
    }
}
