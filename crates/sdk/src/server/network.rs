//! What each client is told of the entities and of its own player. `delta.lst` must list these fields.

use engine_abi::{
    EF_NODRAW, ENTITY_BEAM, ENTITY_NORMAL, FL_CUSTOMENTITY, FL_DUCKING, FL_PROXY, FL_SKIPLOCALHOST,
    FL_SPECTATOR, SOLID_BSP, clientdata_t, color24, entity_state_t, entvars_t,
};
use glam::Vec3;

use super::World;
use super::engine::RawEdict;

/// The bit of a viewer's flags that says their client predicts its weapons.
const PREDICTS_WEAPONS: i32 = 1;

impl World {
    /// Whether `viewer` may be told of `edict`, leaving aside whether it is in sight.
    #[inline]
    pub(super) fn is_sent(edict: RawEdict, viewer: RawEdict, viewer_flags: i32) -> bool {
        if edict == viewer {
            // Prediction needs the viewer's own entity, drawn or not.
            return true;
        }
        edict.vars(|vars| {
            let predicted_there = vars.flags & FL_SKIPLOCALHOST != 0
                && viewer_flags & PREDICTS_WEAPONS != 0
                && vars.owner == viewer.as_ptr();
            let hidden = vars.effects & EF_NODRAW != 0 || vars.flags & FL_SPECTATOR != 0;
            vars.modelindex != 0 && !hidden && !predicted_there
        })
    }

    /// It writes in place, since a state is 340 bytes and a crowded server makes 200,000 a second.
    #[inline(always)]
    pub(super) fn write_state(
        &self,
        state: &mut entity_state_t,
        edict: RawEdict,
        index: i32,
        is_player: bool,
    ) {
        *state = edict.vars(|vars| appearance(vars, index));
        let number = |linked: RawEdict| self.engine.index_of(linked);
        state.aiment = edict.linked(|vars| vars.aiment).map_or(0, number);
        // Clients use it only to tell which player owns something.
        let owner = edict.linked(|vars| vars.owner).map(number);
        state.owner = owner.filter(|&owner| owner <= self.max_players() as i32).unwrap_or(0);
        if is_player {
            edict.vars(|vars| add_player_fields(vars, state));
            state.weaponmodel = self.seats.at(index as usize, |seat| seat.held_model).unwrap_or(0);
        } else {
            edict.vars(|vars| add_walker_fields(vars, state));
        }
    }

    pub(super) fn client_data(&self, edict: RawEdict) -> clientdata_t {
        let mut data = edict.vars(|vars| own_state(vars));
        self.engine.copy_physics_info(edict, &mut data.physinfo);
        if let Some(player) = self.on(edict).and_then(super::Edict::as_player) {
            player.seat(|seat| {
                data.viewmodel = seat.view_model;
                data.m_iId = seat.inventory.active().map_or(0, |weapon| weapon.id().number().into());
            });
            data.vuser1[2] = data.m_iId as f32;
            player.add_watching(&mut data);
        }
        data
    }

    /// Where a viewer's visible set is worked out from. An HLTV proxy has none, and sees everything.
    pub(super) fn viewpoint(&self, viewer: RawEdict, camera: Option<RawEdict>) -> Option<Vec3> {
        let is_proxy = viewer.vars(|vars| vars.flags & FL_PROXY != 0);
        let eyes = camera.unwrap_or(viewer).vars(|vars| Vec3::from(vars.origin) + Vec3::from(vars.view_ofs));
        let lent = self.on(viewer).and_then(super::Edict::as_player).and_then(super::Player::lent_eye);
        (!is_proxy).then_some(lent.unwrap_or(eyes))
    }
}

/// Works out the box that the engine files an entity under.
pub(super) fn set_absolute_box(vars: &mut entvars_t) {
    let (origin, mut mins, mut maxs) =
        (Vec3::from(vars.origin), Vec3::from(vars.mins), Vec3::from(vars.maxs));
    if vars.solid == SOLID_BSP && vars.angles != [0.0; 3] {
        maxs = Vec3::splat(mins.abs().max(maxs.abs()).length());
        mins = -maxs;
    }
    // Moves stop just short of a surface, so boxes must overlap by more than that to touch.
    vars.absmin = (origin + mins - 1.0).into();
    vars.absmax = (origin + maxs + 1.0).into();
}

#[inline(always)]
fn appearance(vars: &entvars_t, number: i32) -> entity_state_t {
    let [r, g, b] = vars.rendercolor.map(|part| part as u8);
    entity_state_t {
        number,
        entityType: if vars.flags & FL_CUSTOMENTITY != 0 { ENTITY_BEAM } else { ENTITY_NORMAL },
        origin: vars.origin,
        angles: vars.angles,
        mins: vars.mins,
        maxs: vars.maxs,
        modelindex: vars.modelindex,
        animtime: vars.animtime,
        sequence: vars.sequence,
        frame: vars.frame,
        framerate: vars.framerate,
        controller: vars.controller,
        blending: [vars.blending[0], vars.blending[1], 0, 0],
        skin: vars.skin as i16,
        body: vars.body,
        scale: vars.scale,
        colormap: vars.colormap,
        effects: vars.effects,
        solid: vars.solid as i16,
        movetype: vars.movetype,
        rendermode: vars.rendermode,
        renderamt: (vars.renderamt as u8).into(),
        renderfx: vars.renderfx,
        rendercolor: color24 { r, g, b },
        iuser2: vars.iuser2,
        iuser3: vars.vuser4[0] as i32,
        ..entity_state_t::default()
    }
}

#[inline]
fn add_player_fields(vars: &entvars_t, state: &mut entity_state_t) {
    state.team = vars.team;
    // Never sent. Lag compensation asks only whether it is above 0, so a fraction of a point counts as 1.
    state.health = (vars.health as i32).max((vars.health > 0.0).into());
    add_pose_fields(vars, state);
    state.usehull = (vars.flags & FL_DUCKING != 0).into();
}

/// No other entity that is not a player has this move type, so it tells clients how to draw it.
#[inline]
fn add_walker_fields(vars: &entvars_t, state: &mut entity_state_t) {
    if super::walks(vars) {
        (state.movetype, state.weaponmodel) = (engine_abi::MOVETYPE_WALK, vars.iuser3);
        add_pose_fields(vars, state);
    }
}

#[inline]
fn add_pose_fields(vars: &entvars_t, state: &mut entity_state_t) {
    state.gaitsequence = vars.gaitsequence;
    (state.fuser1, state.vuser2, state.vuser3) = (vars.fuser1, vars.vuser2, vars.vuser3);
}

/// What prediction takes from the player's own entity. It is nobody else's business.
#[inline]
pub(super) fn add_own_fields(vars: &entvars_t, state: &mut entity_state_t) {
    const STRONGEST_PUSH: f32 = 4095.0;
    state.basevelocity = vars.clbasevelocity.map(|part| part.clamp(-STRONGEST_PUSH, STRONGEST_PUSH));
    state.friction = vars.friction;
    state.gravity = vars.gravity;
    state.oldbuttons = vars.oldbuttons;
    state.iStepLeft = vars.iStepLeft;
    state.flFallVelocity = vars.flFallVelocity;
}

fn own_state(vars: &entvars_t) -> clientdata_t {
    clientdata_t {
        origin: vars.origin,
        velocity: vars.velocity,
        view_ofs: vars.view_ofs,
        punchangle: vars.punchangle,
        flags: vars.flags,
        // Rounded up, because a client takes 0 for dead.
        health: vars.health.ceil().clamp(0.0, i16::MAX.into()),
        deadflag: vars.deadflag,
        waterlevel: vars.waterlevel,
        watertype: vars.watertype,
        waterjumptime: vars.teleport_time as i32,
        bInDuck: vars.bInDuck,
        flDuckTime: vars.flDuckTime,
        flSwimTime: vars.flSwimTime,
        flTimeStepSound: vars.flTimeStepSound,
        maxspeed: vars.maxspeed,
        fov: vars.fov,
        iuser1: vars.iuser1,
        iuser2: vars.iuser2,
        fuser2: vars.fuser2,
        fuser3: vars.fuser3,
        fuser4: vars.fuser4,
        vuser1: [vars.team as f32, vars.playerclass as f32, 0.0],
        ..clientdata_t::default()
    }
}
