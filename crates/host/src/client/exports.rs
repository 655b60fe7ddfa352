//! Finding and calling the client library's exports.

use std::ffi::c_void;
use std::ptr::NonNull;

use engine_abi::{GameLibrary, cldll_func_t};

use crate::Error;

/// Calls an export. Its pointer arguments must be valid as the ABI describes them, and no `RefCell` of the
/// engine may be borrowed.
macro_rules! call {
    ($engine:ident.$export:ident($($argument:expr),*)) => {{
        let arguments = ($($argument,)*);
        $crate::client::exports::Export::call($engine.exports.$export, arguments)
    }};
}
pub(super) use call;

pub(super) trait Export<Arguments> {
    type Result;
    fn call(self, arguments: Arguments) -> Self::Result;
}

macro_rules! arities {
    ($(($($argument:ident: $kind:ident),*))*) => {$(
        impl<R: Default, $($kind),*> Export<($($kind,)*)> for Option<unsafe extern "C" fn($($kind),*) -> R> {
            type Result = R;

            fn call(self, ($($argument,)*): ($($kind,)*)) -> R {
                // SAFETY: `GameLibrary` promises the signature, and `call!` states what its users owe.
                self.map(|export| unsafe { export($($argument),*) }).unwrap_or_default()
            }
        }
    )*};
}

arities! {
    ()
    (a: A)
    (a: A, b: B)
    (a: A, b: B, c: C)
    (a: A, b: B, c: C, d: D, e: E, f: F)
    (a: A, b: B, c: C, d: D, e: E, f: F, g: G)
}

/// The exports without which Xash3D refuses a library, though this engine has no use for them.
const ALSO_REQUIRED: [&str; 13] = [
    "HUD_Reset",
    "HUD_PlayerMoveTexture",
    "HUD_ConnectionlessPacket",
    "HUD_GetHullBounds",
    "HUD_StudioEvent",
    "HUD_GetUserEntity",
    "CL_CameraOffset",
    "IN_ActivateMouse",
    "IN_DeactivateMouse",
    "IN_MouseEvent",
    "IN_Accumulate",
    "IN_ClearStates",
    "KB_Find",
];

pub(super) fn resolve(library: &dyn GameLibrary) -> Result<cldll_func_t, Error> {
    let require = |name: &str| {
        let missing =
            || Error::Library(format!("the client library does not export {name}; is it a client?"));
        library.symbol(name).ok_or_else(missing)
    };
    macro_rules! table {
        ($($field:ident = $name:ident)*) => {
            cldll_func_t {
                // SAFETY: `GameLibrary` promises that an export has the signature that goes with its name.
                $($field: unsafe { function(require(stringify!($name))?) },)*
                ..Default::default()
            }
        };
    }
    let table = table! {
        pInitFunc = Initialize
        pHudInitFunc = HUD_Init
        pHudVidInitFunc = HUD_VidInit
        pShutdown = HUD_Shutdown
        pReadDemoBuffer = Demo_ReadBuffer
        pHudFrame = HUD_Frame
        pHudRedrawFunc = HUD_Redraw
        pHudUpdateClientDataFunc = HUD_UpdateClientData
        pKeyEvent = HUD_Key_Event
        pCL_CreateMove = CL_CreateMove
        pClientMoveInit = HUD_PlayerMoveInit
        pClientMove = HUD_PlayerMove
        pPostRunCmd = HUD_PostRunCmd
        pTxferLocalOverrides = HUD_TxferLocalOverrides
        pProcessPlayerState = HUD_ProcessPlayerState
        pTxferPredictionData = HUD_TxferPredictionData
        pAddEntity = HUD_AddEntity
        pCreateEntities = HUD_CreateEntities
        pTempEntUpdate = HUD_TempEntUpdate
        pCamThink = CAM_Think
        pCL_IsThirdPerson = CL_IsThirdPerson
        pCalcRefdef = V_CalcRefdef
        pDrawNormalTriangles = HUD_DrawNormalTriangles
        pDrawTransparentTriangles = HUD_DrawTransparentTriangles
    };
    ALSO_REQUIRED.into_iter().try_for_each(|name| require(name).map(drop))?;
    Ok(table)
}

/// # Safety
///
/// `F` is a pointer to a function of the type that is at `address`.
unsafe fn function<F>(address: NonNull<c_void>) -> Option<F> {
    // SAFETY: the caller's promise.
    Some(unsafe { std::mem::transmute_copy(&address) })
}

/// An export that a library may lack.
///
/// # Safety
///
/// `F` is a pointer to a function with the signature that goes with `name`.
pub(super) unsafe fn optional<F>(library: &dyn GameLibrary, name: &str) -> Option<F> {
    // SAFETY: the caller's promise, and `GameLibrary`'s.
    unsafe { function(library.symbol(name)?) }
}
