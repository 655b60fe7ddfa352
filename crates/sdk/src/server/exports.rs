//! Everything that an engine calls in a server library. Raw pointers become safe types here.
#![allow(unsafe_code, missing_docs)]

use std::ffi::{c_char, c_void};

use engine_abi::*;

use super::engine::RawEdict;
pub use super::fallback::Unknown;
pub use super::projectile::Flight;
use super::{Edict, INSTANCE, Player, Use, World, enter, network};
use crate::boundary::{self, aligned};
use crate::ffi::{entry_points, symbol_lookup};
use crate::rounding::round_motion;
pub use crate::studio::hitboxes::Server_GetBlendingInterface;
use crate::{class, text};

/// The symbols of a server library, besides one for each classname.
#[doc(hidden)]
#[macro_export]
macro_rules! __server_symbols {
    ($then:path) => {
        $then! { server_exports:
            "system" fn GiveFnptrsToDll(table: *const enginefuncs_t, globals: *const globalvars_t);
            "C" fn GetEntityAPI(table: *mut DLL_FUNCTIONS, version: i32) -> i32;
            "C" fn GetEntityAPI2(table: *mut DLL_FUNCTIONS, version: *mut i32) -> i32;
            "C" fn GetNewDLLFunctions(table: *mut NEW_DLL_FUNCTIONS, version: *mut i32) -> i32;
            "C" fn Server_GetBlendingInterface(version: i32, ours: *mut *const sv_blending_interface_t, api: *const server_studio_api_t, placement: *mut bone_matrix_t, bones: *mut bone_matrix_t) -> i32;
        }
    };
}
__server_symbols!(symbol_lookup);

#[allow(non_snake_case, clippy::missing_safety_doc)]
pub unsafe extern "system" fn GiveFnptrsToDll(table: *const enginefuncs_t, globals: *const globalvars_t) {
    aligned(move || {
        INSTANCE.with(|instance| instance.or_create(World::linked));
        // SAFETY: the engine keeps both for as long as the library is loaded.
        enter("GiveFnptrsToDll", |world| unsafe { world.engine.connect(table, globals) });
    });
}

/// What each classname's export does.
#[allow(clippy::missing_safety_doc)]
#[inline]
pub unsafe fn construct(classname: &'static str, vars: *mut entvars_t) {
    aligned(move || {
        enter(classname, |world| {
            // SAFETY: the engine passes the fields of one of its edicts, which point back to it.
            let raw = unsafe { RawEdict::new(vars.as_ref()?.pContainingEntity) };
            world.construct(classname, raw?).map(drop)
        });
    });
}

/// # Safety
///
/// `raw` is null or one of the engine's edicts.
unsafe fn edict(world: &World, raw: *const edict_t) -> Option<Edict<'_>> {
    // SAFETY: the caller's promise.
    world.on(unsafe { RawEdict::new(raw) }?)
}

/// # Safety
///
/// `raw` is null or one of the engine's edicts.
unsafe fn with_player(world: &World, raw: *const edict_t, callback: &str, action: impl FnOnce(Player)) {
    // SAFETY: the caller's promise.
    if let Some(player) = unsafe { edict(world, raw) }.and_then(Edict::as_player) {
        boundary::guard(world, || format!("the game's {callback} for {}", *player), || action(player));
    }
}

/// Delivers a callback about two entities. A plugin's own edict, which has no handle, stands as the world.
///
/// # Safety
///
/// Both are null or edicts of the engine's.
unsafe fn meet(
    world: &World,
    pair: [*mut edict_t; 2],
    callback: &'static str,
    call: impl FnOnce(&mut dyn super::Entity, Edict, Edict) + 'static,
) -> Option<()> {
    // SAFETY: the caller's promise.
    let [me, other] = pair.map(|raw| unsafe { RawEdict::new(raw) });
    let other = other.filter(|other| other.vars(|vars| vars.flags & FL_KILLME == 0))?;
    let other = world.on(other).or_else(|| world.at_index(0))?.handle();
    world.on(me?)?.send(callback, move |entity, me| {
        if let Some(other) = me.world().get(other) {
            call(entity, me, other);
        }
    });
    Some(())
}

/// Fills an engine's table if it speaks our version, and otherwise tells it ours.
///
/// # Safety
///
/// Both pointers are null or writable.
unsafe fn offer<T>(table: *mut T, ours: T, version: *mut i32, our_version: i32) -> i32 {
    // SAFETY: the caller's promise.
    unsafe {
        let agreed = !table.is_null() && !version.is_null() && version.replace(our_version) == our_version;
        if agreed {
            table.write(ours);
        }
        agreed.into()
    }
}

entry_points! { enter:
    fn GetEntityAPI(table: *mut DLL_FUNCTIONS, version: i32) -> i32 = |_| {
        offer(table, FUNCTIONS, &mut { version }, INTERFACE_VERSION)
    };
    fn GetEntityAPI2(table: *mut DLL_FUNCTIONS, version: *mut i32) -> i32 = |_| {
        offer(table, FUNCTIONS, version, INTERFACE_VERSION)
    };
    fn GetNewDLLFunctions(table: *mut NEW_DLL_FUNCTIONS, version: *mut i32) -> i32 = |_| {
        offer(table, NEW_FUNCTIONS, version, NEW_DLL_FUNCTIONS_VERSION)
    };

    // The server and its maps.
    fn GameInit() = |world| {
        class::check_replacements();
        world.register_console();
        world.run_configs();
    };
    fn GameShutdown() = |world| world.deactivate();
    fn GetGameDescription() -> *const c_char = |world| world.lent.text(world.game.name()).cast_const();
    fn ServerActivate(edicts: *mut edict_t, count: i32, max_players: i32) = |world| world.activate();
    fn ServerDeactivate() = |world| world.deactivate();
    fn StartFrame() = |world| world.frame();
    fn ServerCommand() = |world| world.run_server_command();

    // Entities.
    fn KeyValue(raw: *mut edict_t, pair: *mut KeyValueData) = |world| {
        let (Some(raw), Some(given)) = (RawEdict::new(raw), pair.as_ref().copied()) else { return };
        let (key, value) = (text::owned(given.szKeyName), text::owned(given.szValue));
        world.key_value(raw, &key, &value, given.szClassName.is_null() && key == "classname");
        (*pair).fHandled = 1;
    };
    fn Spawn(raw: *mut edict_t) -> i32 = |world| {
        const REFUSED: i32 = -1;
        if edict(world, raw).is_none_or(Edict::spawn_for_engine) { 0 } else { REFUSED }
    };
    fn Think(raw: *mut edict_t) = |world| {
        if let Some(edict) = edict(world, raw) {
            edict.send("think", |entity, me| entity.think(me));
        }
    };
    fn Touch(raw: *mut edict_t, other: *mut edict_t) = |world| {
        if world.is_paused() {
            return;
        }
        meet(world, [raw, other], "touched", |entity, me, other| {
            entity.touched(me, other);
            me.tell_behaviours("touched", |behaviour| behaviour.touched(me, other));
        });
    };
    fn Blocked(raw: *mut edict_t, other: *mut edict_t) = |world| {
        meet(world, [raw, other], "blocked", |entity, me, other| entity.blocked(me, other));
    };
    fn UseEntity(raw: *mut edict_t, user: *mut edict_t) = |world| {
        let user = edict(world, user).map(Edict::handle);
        if let Some(edict) = edict(world, raw) {
            edict.trigger(Use { activator: user, caller: user, ..Use::default() });
        }
    };
    fn SetAbsBox(raw: *mut edict_t) = |world| {
        if let Some(raw) = RawEdict::new(raw) {
            raw.vars(network::set_absolute_box);
            raw.vars(|vars| world.hindsight.widen(vars));
        }
    };
    fn ShouldCollide(raw: *mut edict_t, other: *mut edict_t) -> i32 = |world| {
        let Some((me, other)) = edict(world, raw).zip(edict(world, other)) else { return 1 };
        me.collides_with(other).into()
    };
    fn OnFreeEntPrivateData(raw: *mut edict_t) = |world| {
        RawEdict::new(raw).map_or((), |raw| world.edict_freed(raw))
    };

    // Players.
    fn ClientConnect(raw: *mut edict_t, name: *const c_char, address: *const c_char, refusal: *mut c_char) -> i32 = |world| {
        let (name, address) = (text::owned(name), text::owned(address));
        if let Some(raw) = RawEdict::new(raw) {
            world.seats.with_address(world.engine.index_of(raw) as usize, |kept| kept.clone_from(&address));
        }
        let verdict = world.call_game("admit", |game| game.admit(world, &name, &address));
        let Some(Err(reason)) = verdict else { return 1 };
        text::fill(std::slice::from_raw_parts_mut(refusal, 128), text::clip(&reason, 127).as_bytes());
        0
    };
    fn ClientPutInServer(raw: *mut edict_t) = |world| {
        RawEdict::new(raw).and_then(|raw| world.seat_player(raw));
    };
    fn ClientDisconnect(raw: *mut edict_t) = |world| {
        with_player(world, raw, "player_left", |player| world.release(*player))
    };
    fn ClientKill(raw: *mut edict_t) = |world| {
        with_player(world, raw, "player_suicide", |player| {
            if player.may_command() && !world.is_paused() {
                world.game.player_suicide(player);
            }
        })
    };
    fn ClientCommand(raw: *mut edict_t) = |world| {
        with_player(world, raw, "command", |player| world.run_player_command(player))
    };
    fn ClientUserInfoChanged(raw: *mut edict_t, info: *mut c_char) = |world| {
        with_player(world, raw, "player_renamed", |player| world.user_info_changed(player))
    };
    fn CmdStart(raw: *const edict_t, command: *const usercmd_t, seed: u32) = |world| {
        let command = command.as_ref().copied().unwrap_or_default();
        with_player(world, raw, "command", |player| {
            player.seat(|seat| seat.command = (command, seed));
            world.hindsight.start_command(player, &command);
        })
    };
    fn CmdEnd(raw: *const edict_t) = |world| {
        world.hindsight.end_command();
        with_player(world, raw, "command", |player| {
            player.write(|vars| round_motion!(vars, vars));
            player.feed_client();
        })
    };
    fn PlayerPreThink(raw: *mut edict_t) = |world| {
        with_player(world, raw, "before_move", |player| {
            player.update_viewpoint();
            if !player.is_held_by_pause() {
                world.game.before_move(player);
            }
        })
    };
    fn PlayerPostThink(raw: *mut edict_t) = |world| with_player(world, raw, "after_move", |player| {
        if !player.is_held_by_pause() {
            player.run_use_key();
            player.run_weapon();
            world.game.after_move(player);
        }
    });
    fn PM_Init(pm: *mut playermove_t) = |world| world.movement.init(pm);
    fn PM_Move(pm: *mut playermove_t, on_server: i32) = |world| {
        world.restrain((*pm).player_index as usize + 1, &mut (*pm).cmd);
        world.pause.get().restrain(&mut *pm);
        world.movement.run(pm)
    };
    fn PM_FindTextureType(name: *const c_char) -> c_char = |world| {
        world.movement.texture_type(text::bytes(name)) as c_char
    };
    fn GetHullBounds(hull: i32, mins: *mut f32, maxs: *mut f32) -> i32 = |_| crate::hulls::write(hull, mins, maxs);

    // The network.
    fn SetupVisibility(camera: *mut edict_t, viewer: *mut edict_t, visible: *mut *mut u8, audible: *mut *mut u8) = |world| {
        let eyes = RawEdict::new(viewer).and_then(|viewer| world.viewpoint(viewer, RawEdict::new(camera)));
        visible.write(eyes.map(|eyes| world.engine.visible_set(eyes)).unwrap_or_default());
        audible.write(eyes.map(|eyes| world.engine.audible_set(eyes)).unwrap_or_default());
    };
    fn AddToFullPack(state: *mut entity_state_t, index: i32, raw: *mut edict_t, viewer: *mut edict_t, viewer_flags: i32, is_player: i32, visible: *mut u8) -> i32 = |world| {
        let Some((edict, viewer)) = RawEdict::new(raw).zip(RawEdict::new(viewer)) else { return 0 };
        let in_sight = || world.engine.with_table(|table| Some((*table).pfnCheckVisibility?(raw, visible)));
        // A scene can have its viewer see from far off, while they go on following someone.
        let is_followed = || is_player != 0 && viewer.vars(|vars| vars.iuser2) == index;
        let sent = World::is_sent(edict, viewer, viewer_flags) && (edict == viewer || is_followed() || in_sight() != Some(0));
        if sent {
            world.write_state(&mut *state, edict, index, is_player != 0);
            if edict == viewer {
                edict.vars(|vars| network::add_own_fields(vars, &mut *state));
            } else if is_player != 0 {
                if !world.present(&mut *state, viewer) {
                    return 0;
                }
                world.add_gaze(&mut *state, viewer);
                world.remember_sent(viewer, &*state);
            } else if (*state).movetype == MOVETYPE_WALK {
                world.remember_sent(viewer, &*state);
            }
        }
        sent.into()
    };
    fn CreateBaseline(is_player: i32, index: i32, baseline: *mut entity_state_t, raw: *mut edict_t, model: i32, mins: *const f32, maxs: *const f32) = |world| {
        if let Some(edict) = RawEdict::new(raw) {
            world.write_state(&mut *baseline, edict, index, is_player != 0);
        }
    };
    fn UpdateClientData(raw: *const edict_t, with_weapons: i32, data: *mut clientdata_t) = |world| {
        RawEdict::new(raw).map_or((), |edict| data.write(world.client_data(edict)))
    };
    fn GetWeaponData(raw: *mut edict_t, records: *mut weapon_data_t) -> i32 = |world| {
        records.write_bytes(0, MAX_LOCAL_WEAPONS);
        with_player(world, raw, "weapon data", |player| records.cast::<[_; _]>().write(player.weapon_records()));
        1
    };
    fn RegisterEncoders() = |world| world.register_encoders();
    fn AllowLagCompensation() -> i32 = |_| 1;
    fn ConnectionlessPacket(sender: *const netadr_t, text: *const c_char, reply: *mut c_char, reply_size: *mut i32) -> i32 = |_| {
        reply_size.write(0);
        0
    };
    fn InconsistentFile(raw: *const edict_t, path: *const c_char, refusal: *mut c_char) -> i32 = |_| {
        let reason = format!("Your copy of {} differs from the server's. Delete it, and join again.\n", text::owned(path));
        text::fill(std::slice::from_raw_parts_mut(refusal, 256), reason.as_bytes());
        1
    };

    // Engines call these without checking for null, but a multiplayer game has nothing to do in them:
    // saved games, level transitions, HLTV proxies' thinking, sprays and cvar queries.
    fn Ignore() = |_| ();
    fn IgnoreEdict(raw: *mut edict_t) = |_| ();
    fn IgnoreSaveData(save: *mut c_void) = |_| ();
    fn Save(raw: *mut edict_t, save: *mut c_void) = |_| ();
    fn Restore(raw: *mut edict_t, save: *mut c_void, is_global: i32) -> i32 = |_| 0;
    fn SaveFields(save: *mut c_void, name: *const c_char, base: *mut c_void, fields: *mut c_void, count: i32) = |_| ();
    fn PlayerCustomization(raw: *mut edict_t, upload: *mut customization_t) = |_| ();
    fn SysError(message: *const c_char) = |_| ();
    fn CvarValue(raw: *const edict_t, value: *const c_char) = |_| ();
    fn CvarValue2(raw: *const edict_t, request: i32, name: *const c_char, value: *const c_char) = |_| ();
}

const FUNCTIONS: DLL_FUNCTIONS = DLL_FUNCTIONS {
    pfnGameInit: Some(GameInit),
    pfnSpawn: Some(Spawn),
    pfnThink: Some(Think),
    pfnUse: Some(UseEntity),
    pfnTouch: Some(Touch),
    pfnBlocked: Some(Blocked),
    pfnKeyValue: Some(KeyValue),
    pfnSave: Some(Save),
    pfnRestore: Some(Restore),
    pfnSetAbsBox: Some(SetAbsBox),
    pfnSaveWriteFields: Some(SaveFields),
    pfnSaveReadFields: Some(SaveFields),
    pfnSaveGlobalState: Some(IgnoreSaveData),
    pfnRestoreGlobalState: Some(IgnoreSaveData),
    pfnResetGlobalState: Some(Ignore),
    pfnClientConnect: Some(ClientConnect),
    pfnClientDisconnect: Some(ClientDisconnect),
    pfnClientKill: Some(ClientKill),
    pfnClientPutInServer: Some(ClientPutInServer),
    pfnClientCommand: Some(ClientCommand),
    pfnClientUserInfoChanged: Some(ClientUserInfoChanged),
    pfnServerActivate: Some(ServerActivate),
    pfnServerDeactivate: Some(ServerDeactivate),
    pfnPlayerPreThink: Some(PlayerPreThink),
    pfnPlayerPostThink: Some(PlayerPostThink),
    pfnStartFrame: Some(StartFrame),
    pfnParmsNewLevel: Some(Ignore),
    pfnParmsChangeLevel: Some(Ignore),
    pfnGetGameDescription: Some(GetGameDescription),
    pfnPlayerCustomization: Some(PlayerCustomization),
    pfnSpectatorConnect: Some(IgnoreEdict),
    pfnSpectatorDisconnect: Some(IgnoreEdict),
    pfnSpectatorThink: Some(IgnoreEdict),
    pfnSys_Error: Some(SysError),
    pfnPM_Move: Some(PM_Move),
    pfnPM_Init: Some(PM_Init),
    pfnPM_FindTextureType: Some(PM_FindTextureType),
    pfnSetupVisibility: Some(SetupVisibility),
    pfnUpdateClientData: Some(UpdateClientData),
    pfnAddToFullPack: Some(AddToFullPack),
    pfnCreateBaseline: Some(CreateBaseline),
    pfnRegisterEncoders: Some(RegisterEncoders),
    pfnGetWeaponData: Some(GetWeaponData),
    pfnCmdStart: Some(CmdStart),
    pfnCmdEnd: Some(CmdEnd),
    pfnConnectionlessPacket: Some(ConnectionlessPacket),
    pfnGetHullBounds: Some(GetHullBounds),
    pfnCreateInstancedBaselines: Some(Ignore),
    pfnInconsistentFile: Some(InconsistentFile),
    pfnAllowLagCompensation: Some(AllowLagCompensation),
};

const NEW_FUNCTIONS: NEW_DLL_FUNCTIONS = NEW_DLL_FUNCTIONS {
    pfnOnFreeEntPrivateData: Some(OnFreeEntPrivateData),
    pfnGameShutdown: Some(GameShutdown),
    pfnShouldCollide: Some(ShouldCollide),
    pfnCvarValue: Some(CvarValue),
    pfnCvarValue2: Some(CvarValue2),
};
