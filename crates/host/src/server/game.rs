//! Calls into the game library.

use std::cell::OnceCell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::NonNull;

use engine_abi::*;

use super::{Edict, Engine};
use crate::stopwatch::{Stopwatch, Work};
use crate::{Error, cstr};

#[derive(Default)]
pub(crate) struct Game {
    pub functions: OnceCell<DLL_FUNCTIONS>,
    pub new_functions: OnceCell<NEW_DLL_FUNCTIONS>,
    pub stopwatch: Stopwatch,
}

/// Calls an entry of one of the game's tables, if it has it.
macro_rules! call {
    ($game:ident.$table:ident, $($call:tt)*) => {
        $game.stopwatch.time(Work::Other, || call!(@$game.$table, $($call)*))
    };
    (@$table:expr, $name:ident($($arg:expr),*)) => {
        // SAFETY: the library promised this signature, and the arguments outlive the call.
        $table.get().and_then(|table| table.$name).map(|function| unsafe { function($($arg),*) })
    };
}

/// Methods that pass only edicts and return nothing.
macro_rules! notifications {
    ($($table:ident: $method:ident => $name:ident($($ent:ident),*);)*) => {$(
        pub fn $method(&self $(, $ent: &Edict)*) {
            call!(self.$table, $name($($ent.as_ptr()),*));
        }
    )*};
}

impl Game {
    notifications! {
        functions: think => pfnThink(ent);
        functions: touch => pfnTouch(ent, other);
        functions: use_entity => pfnUse(ent, user);
        functions: blocked => pfnBlocked(ent, obstacle);
        functions: set_abs_box => pfnSetAbsBox(ent);
        functions: start_frame => pfnStartFrame();
        functions: deactivate => pfnServerDeactivate();
        functions: put_in_server => pfnClientPutInServer(player);
        functions: disconnect => pfnClientDisconnect(player);
        functions: kill => pfnClientKill(player);
        functions: client_command => pfnClientCommand(player);
        functions: pre_think => pfnPlayerPreThink(player);
        functions: post_think => pfnPlayerPostThink(player);
        functions: command_end => pfnCmdEnd(player);
        functions: create_instanced_baselines => pfnCreateInstancedBaselines();
        new_functions: on_free_private_data => pfnOnFreeEntPrivateData(ent);
        new_functions: shut_down => pfnGameShutdown();
    }

    /// Whether the entity wants to stay.
    pub fn spawn(&self, ent: &Edict) -> bool {
        call!(self.functions, pfnSpawn(ent.as_ptr())).is_none_or(|result| result >= 0)
    }

    /// Whether the game took the key.
    pub fn key_value(&self, ent: &Edict, class: Option<&CStr>, key: &str, value: &str) -> bool {
        // Games write into these, as they may in an engine's own buffers.
        let [mut key, mut value] = [key, value].map(|text| cstr::owned(text).into_bytes_with_nul());
        let mut pair = KeyValueData {
            szClassName: class.map(CStr::as_ptr).unwrap_or_default(),
            szKeyName: key.as_mut_ptr().cast(),
            szValue: value.as_mut_ptr().cast(),
            fHandled: 0,
        };
        call!(self.functions, pfnKeyValue(ent.as_ptr(), &raw mut pair));
        pair.fHandled != 0
    }

    pub fn activate(&self, edicts: &super::edicts::Edicts, max_clients: usize) {
        let count = edicts.used().len() as c_int;
        call!(self.functions, pfnServerActivate(edicts.base(), count, max_clients as c_int));
    }

    /// The error is the game's reason for refusing.
    pub fn connect(&self, player: &Edict, name: &str, address: &str) -> Result<(), String> {
        let (name, address) = (cstr::owned(name), cstr::owned(address));
        let mut refusal = cstr::array::<128>(b"Connection rejected by game");
        let reason = refusal.as_mut_ptr();
        match call!(
            self.functions,
            pfnClientConnect(player.as_ptr(), name.as_ptr(), address.as_ptr(), reason)
        ) {
            Some(0) => {
                Err(String::from_utf8_lossy(cstr::terminated(&refusal.map(|c| c as u8))).trim().into())
            }
            _ => Ok(()),
        }
    }

    pub fn user_info_changed(&self, player: &Edict, info: &crate::info::InfoString) {
        call!(self.functions, pfnClientUserInfoChanged(player.as_ptr(), info.as_ptr()));
    }

    pub fn command_start(&self, player: &Edict, command: &mut usercmd_t, seed: u32) {
        call!(self.functions, pfnCmdStart(player.as_ptr(), std::ptr::from_mut(command), seed));
    }

    pub fn move_player(&self, playermove: &crate::playermove::PlayerMove) {
        self.stopwatch.time(Work::Moving, || call!(@self.functions, pfnPM_Move(playermove.as_ptr(), 1)));
    }

    pub fn should_collide(&self, ent: &Edict, mover: Option<&Edict>) -> bool {
        let mover = mover.map(Edict::as_ptr).unwrap_or_default();
        call!(self.new_functions, pfnShouldCollide(ent.as_ptr(), mover)) != Some(0)
    }

    pub fn create_baseline(
        &self,
        state: &mut entity_state_t,
        ent: &Edict,
        is_player: bool,
        player_model: i32,
    ) {
        let hull = crate::playermove::player_hull(PM_HULL_STANDING);
        let [mins, maxs] = [&hull.mins, &hull.maxs].map(|corner| std::ptr::from_ref(corner).cast());
        let (is_player, number) = (is_player.into(), state.number);
        call!(
            self.functions,
            pfnCreateBaseline(is_player, number, state, ent.as_ptr(), player_model, mins, maxs)
        );
    }

    pub fn client_data(&self, player: &Edict, with_weapons: bool) -> clientdata_t {
        let mut data = clientdata_t::default();
        call!(self.functions, pfnUpdateClientData(player.as_ptr(), with_weapons.into(), &raw mut data));
        data
    }

    pub fn weapon_data(&self, player: &Edict) -> Option<[weapon_data_t; MAX_LOCAL_WEAPONS]> {
        let mut weapons = [weapon_data_t::default(); MAX_LOCAL_WEAPONS];
        (call!(self.functions, pfnGetWeaponData(player.as_ptr(), weapons.as_mut_ptr()))? != 0)
            .then_some(weapons)
    }

    /// The set of leaves to hand to [`Self::add_to_full_pack`].
    pub fn setup_visibility(&self, camera: Option<&Edict>, player: &Edict) -> *mut u8 {
        let (camera, mut visible, mut audible) =
            (camera.map(Edict::as_ptr).unwrap_or_default(), Default::default(), Default::default());
        call!(
            self.functions,
            pfnSetupVisibility(camera, player.as_ptr(), &raw mut visible, &raw mut audible)
        );
        visible
    }

    /// Whether the game has written `ent` into `state`. It is too brief to time by itself.
    #[inline]
    pub fn add_to_full_pack(
        &self,
        state: &mut entity_state_t,
        (number, ent): (usize, &Edict),
        viewer: &Edict,
        predicts_weapons: bool,
        is_player: bool,
        visible: *mut u8,
    ) -> bool {
        let (ent, viewer, flags) = (ent.as_ptr(), viewer.as_ptr(), predicts_weapons.into());
        call!(@self.functions, pfnAddToFullPack(state, number as i32, ent, viewer, flags, is_player.into(), visible)).is_some_and(|added| added != 0)
    }

    pub fn allows_lag_compensation(&self) -> bool {
        call!(self.functions, pfnAllowLagCompensation()).is_some_and(|allowed| allowed != 0)
    }

    pub fn description(&self) -> String {
        let text: *const c_char = call!(self.functions, pfnGetGameDescription()).unwrap_or_default();
        // SAFETY: the game returns a constant.
        unsafe { cstr::text(text) }.into_owned()
    }
}

type GiveFunctions = unsafe extern "system" fn(*mut enginefuncs_t, *mut globalvars_t);
type GetTable<Table> = unsafe extern "C" fn(*mut Table, *mut c_int) -> c_int;
type GetOldTable = unsafe extern "C" fn(*mut DLL_FUNCTIONS, c_int) -> c_int;

impl Engine {
    /// The export called `name`.
    ///
    /// # Safety
    ///
    /// `F` is the function pointer type that engines expect of it.
    pub unsafe fn export<F: Copy>(&self, name: &str) -> Option<F> {
        // SAFETY: the caller's promise and the library's.
        self.library
            .symbol(name)
            .map(|address| unsafe { std::mem::transmute_copy::<NonNull<c_void>, F>(&address) })
    }

    pub(super) fn load_game(&self) -> Result<(), Error> {
        let refuse = |cause: &str| Error::Library(format!("not a GoldSrc server library: {cause}"));
        let (mut functions, mut new_functions) = Default::default();
        let (mut version, mut new_version) = (INTERFACE_VERSION, NEW_DLL_FUNCTIONS_VERSION);
        // SAFETY: these are the exports' signatures, and the tables given live as long as the library.
        let accepted = unsafe {
            let give = self.export::<GiveFunctions>("GiveFnptrsToDll");
            give.ok_or_else(|| refuse("it does not export GiveFnptrsToDll"))?(
                self.table.as_ptr(),
                self.globals.as_ptr(),
            );
            let get_new = self.export::<GetTable<NEW_DLL_FUNCTIONS>>("GetNewDLLFunctions");
            if get_new.is_some_and(|get| get(&raw mut new_functions, &raw mut new_version) != 0) {
                self.game.new_functions.get_or_init(|| new_functions);
            }
            match self.export::<GetTable<DLL_FUNCTIONS>>("GetEntityAPI2") {
                Some(get) => get(&raw mut functions, &raw mut version),
                None => self
                    .export::<GetOldTable>("GetEntityAPI")
                    .map_or(0, |get| get(&raw mut functions, version)),
            }
        };
        if accepted == 0 {
            return Err(refuse("GetEntityAPI is missing, or refuses interface version 140"));
        }
        let table = &self.game.functions;
        table.get_or_init(|| functions);
        let playermove = self.services.playermove.as_ptr();
        call!(@table, pfnGameInit());
        call!(@table, pfnPM_Init(playermove));
        call!(@table, pfnRegisterEncoders());
        Ok(())
    }

    /// Runs the export that makes an entity of `class`, and says whether there is one.
    pub fn construct(&self, ent: &Edict, class: &str) -> bool {
        // SAFETY: a classname's export takes the entity's variables.
        unsafe { self.export::<unsafe extern "C" fn(*mut entvars_t)>(class).map(|make| make(ent.vars_ptr())) }
            .is_some()
    }
}
