//! Running one player's command: CmdStart, PreThink, Think, PM_Move, touches, PostThink, CmdEnd.

use engine_abi::*;
use glam::Vec3;

use super::links::Layer;
use super::trace::Trace;
use super::{Edict, Engine, Slot};
use crate::collision::Bounds;
use crate::cstr;
use crate::playermove::player_hull;

/// A longer command is run as two halves.
const LONGEST_MSEC: u8 = 50;
/// Movement code is shown what lies within this distance along each axis.
const PHYSENT_REACH: f32 = 256.0;

/// Copies the fields that have the same name and meaning in both structures.
macro_rules! copy {
    ($from:expr => $to:expr; $($field:ident)*) => {
        $($to.$field = $from.$field;)*
        copy!(@user $from => $to; iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4
            vuser1 vuser2 vuser3 vuser4);
    };
    (@user $from:expr => $to:expr; $($field:ident)*) => { $($to.$field = $from.$field;)* };
}

impl Engine {
    /// Sets a player's clock so that commands lasting `msec` in all end when this frame does.
    pub fn set_time_base(&self, slot: &Slot, msec: u32) {
        slot.time_base.set(self.level.time.get() + self.frame_time.get() - f64::from(msec) / 1000.0);
    }

    /// Runs a command from where the player's clock stands.
    pub fn run_command(&self, slot: &Slot, command: usercmd_t, seed: u32) {
        if command.msec > LONGEST_MSEC {
            let half = usercmd_t { msec: command.msec / 2, ..command };
            self.run_command(slot, half, seed);
            self.run_command(slot, usercmd_t { impulse: 0, ..half }, seed);
        } else if !self.is_stopped() {
            let rewound = self.rewind_others(slot);
            self.clients.acting_for(slot, || self.run_short_command(slot, command, seed));
            self.restore_others(rewound);
        }
    }

    fn run_short_command(&self, slot: &Slot, mut command: usercmd_t, seed: u32) {
        let player = self.player(slot);
        self.game.command_start(player, &mut command, seed);
        let seconds = f64::from(command.msec) / 1000.0;
        slot.time_base.update(|time| time + seconds);
        let now = slot.time_base.get();

        if command.impulse != 0 {
            player.impulse().set(command.impulse.into());
        }
        player.button().set(command.buttons.into());
        player.light_level().set(command.lightlevel.into());
        player.clbasevelocity().take();
        self.ride_conveyor(player, seconds as f32);
        let old_angles = player.v_angle().get();
        if player.fixangle().get() == 0 {
            player.v_angle().set(command.viewangles.into());
        }
        self.globals.time().set(now as f32);
        self.game.pre_think(player);
        if !player.has(FL_DORMANT) {
            self.think_if_due(player, now, seconds);
        }
        player.clbasevelocity().set(player.basevelocity().get());

        self.move_player(slot, &command, old_angles);
        slot.stuck.update(|meter| meter.after(&command, &player.v().get()));

        self.globals.time().set(now as f32);
        self.globals.frametime().set(seconds as f32);
        self.game.post_think(player);
        self.game.command_end(player);
    }

    fn move_player(&self, slot: &Slot, command: &usercmd_t, old_angles: Vec3) {
        let (player, playermove) = (self.player(slot), &self.services.playermove);
        let prepare = |pm: &mut playermove_t| {
            load_player(pm, &player.v().get());
            pm.player_index = slot.index as i32;
            pm.multiplayer = (self.config.max_clients > 1).into();
            pm.time = (slot.time_base.get() * 1000.0) as f32;
            pm.frametime = f32::from(command.msec) / 1000.0;
            pm.maxspeed = self.movevars().maxspeed;
            pm.oldangles = old_angles.into();
            pm.physinfo = slot.physics_info.to_array();
            pm.cmd = *command;
            self.list_physents(pm, player);
        };
        // SAFETY: nothing here calls the game, and the models last until the map changes.
        unsafe { playermove.edit(prepare) };
        self.game.move_player(playermove);

        let collect = |pm: &mut playermove_t| {
            let entity = |physent: i32| self.edicts.get(pm.physents.get(physent as usize)?.info as usize);
            player.v().update(|vars| stored_player(pm, vars));
            match entity(pm.onground) {
                Some(ground) => player.land_on(ground),
                None => player.set_flags(FL_ONGROUND, false),
            }
            // A touch may run another player's command, which would overwrite the list.
            let touches = pm.touchindex.iter().take(pm.numtouch.max(0) as usize);
            (pm.usehull, touches.filter_map(|touch| Some((entity(touch.ent)?, *touch))).collect::<Vec<_>>())
        };
        // SAFETY: it only reads the structure.
        let (hull, touches) = unsafe { playermove.edit(collect) };
        self.set_size(player, player_hull(hull));
        if player.solid().get() != SOLID_NOT {
            self.link_and_touch(player);
            let velocity = player.velocity().get();
            for (other, touch) in touches {
                // A touch function sees how fast the player was going when they met.
                player.velocity().set(touch.deltavelocity.into());
                self.impact(other, player, &Trace::of_player_move(&touch, other));
            }
            player.velocity().set(velocity);
        }
    }

    fn list_physents(&self, pm: &mut playermove_t, player: &Edict) {
        let world = physent_t { takedamage: 1, movetype: MOVETYPE_NONE, ..self.physent(self.edicts.world()) };
        (pm.physents[0], pm.visents[0]) = (world, world);
        (pm.numphysent, pm.numvisent, pm.nummoveent) = (1, 1, 0);
        let add = |list: &mut [physent_t], count: &mut i32, physent| {
            if let Some(entry) = list.get_mut(*count as usize) {
                *entry = physent;
                *count += 1;
            }
        };
        for ent in self.linked_near(Layer::Solid, Bounds::around(player.origin().get(), PHYSENT_REACH)) {
            let (solid, skin) = (ent.solid().get(), ent.skin().get());
            if solid == SOLID_TRIGGER || player.is(ent.owner().get()) || !self.share_group(ent, player) {
                continue;
            }
            let physent = self.physent(ent);
            add(&mut pm.visents, &mut pm.numvisent, physent);
            let is_flat_corpse = ent.mins().get().z == 0.0 && ent.maxs().get().z == 1.0;
            let is_passable = ent.is(player.as_ptr())
                || (solid == SOLID_NOT && (skin == 0 || ent.modelindex().get() == 0))
                || (solid == SOLID_BSP && ent.has(FL_MONSTERCLIP))
                || (ent.has(FL_CLIENT) && ent.health().get() <= 0.0)
                || is_flat_corpse
                || ent.size().get() == Vec3::ZERO;
            match (solid, skin) {
                _ if is_passable => {}
                (SOLID_NOT, CONTENTS_LADDER) => add(&mut pm.moveents, &mut pm.nummoveent, physent),
                _ => add(&mut pm.physents, &mut pm.numphysent, physent),
            }
        }
    }

    fn physent(&self, ent: &Edict) -> physent_t {
        let (vars, index) = (ent.v().get(), self.edicts.index(ent) as i32);
        let mut physent = physent_t { info: index, ..Default::default() };
        copy!(vars => physent; origin angles solid skin rendermode frame sequence controller blending
            movetype);
        physent.player = if self.slot_of(ent).is_some() { index } else { 0 };
        let model = self.model_of(ent);
        if matches!(vars.solid, SOLID_BSP | SOLID_NOT) {
            physent.model = model.as_ref().map(|model| model.as_ptr()).unwrap_or_default();
        } else {
            (physent.mins, physent.maxs) = (vars.mins, vars.maxs);
        }
        match model.filter(|_| vars.solid != SOLID_SLIDEBOX) {
            Some(model) => {
                physent.name = cstr::array(model.name.as_bytes());
                if vars.solid == SOLID_BBOX
                    && model.studio().is_some_and(|studio| studio.always_uses_hitboxes())
                {
                    physent.studiomodel = model.as_ptr();
                }
            }
            None => physent.name = self.strings.with_bytes(vars.classname, cstr::array),
        }
        physent
    }
}

/// The player's water level is not among these: movement code works it out afresh.
fn load_player(pm: &mut playermove_t, vars: &entvars_t) {
    copy!(vars => pm; origin velocity basevelocity movedir view_ofs punchangle flags effects movetype deadflag
        gravity friction oldbuttons bInDuck flTimeStepSound iStepLeft flFallVelocity);
    pm.angles = vars.v_angle;
    pm.usehull = (vars.flags & FL_DUCKING != 0).into();
    pm.clientmaxspeed = vars.maxspeed;
    pm.flDuckTime = vars.flDuckTime as f32;
    pm.flSwimTime = vars.flSwimTime as f32;
    pm.waterjumptime = vars.teleport_time;
    pm.dead = (vars.health <= 0.0).into();
    (pm.server, pm.runfuncs, pm.spectator) = (1, 1, 0);
}

fn stored_player(pm: &playermove_t, mut vars: entvars_t) -> entvars_t {
    copy!(pm => vars; origin velocity basevelocity movedir view_ofs punchangle flags effects movetype deadflag
        friction waterlevel watertype bInDuck flTimeStepSound iStepLeft flFallVelocity);
    vars.maxspeed = pm.clientmaxspeed;
    vars.flDuckTime = pm.flDuckTime as i32;
    vars.flSwimTime = pm.flSwimTime as i32;
    vars.teleport_time = pm.waterjumptime;
    vars.oldbuttons = pm.cmd.buttons.into();
    if vars.fixangle == 0 {
        vars.v_angle = pm.angles;
        vars.angles = [-pm.angles[0] / 3.0, pm.angles[1], pm.angles[2]];
    }
    vars
}
