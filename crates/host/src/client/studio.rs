//! The engine's half of drawing a studio model. Posing is slow, so it is done only when asked for.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::{c_int, c_void};

use engine_abi::*;

use super::ClientEngine;
use super::exports::Export;
use super::funcs::stubs::inert;
use crate::callback::{Out, Raw, callbacks};
use crate::collision::{Model, PosedModel, Studio, bone_from_rows};
use crate::side;

type GetInterface =
    unsafe extern "C" fn(c_int, *mut *const r_studio_interface_t, *mut engine_studio_api_t) -> c_int;

pub(super) struct Renderer {
    api: Cell<engine_studio_api_t>,
    library: OnceCell<r_studio_interface_t>,
    entity: Cell<*mut cl_entity_t>,
    model: Cell<*mut model_t>,
    placement: Cell<bone_matrix_t>,
    bones: Cell<[bone_matrix_t; MAXSTUDIOBONES]>,
    lit_bones: Cell<[bone_matrix_t; MAXSTUDIOBONES]>,
    counter: Cell<c_int>,
    drawn: RefCell<Vec<PosedModel>>,
}

impl Default for Renderer {
    fn default() -> Self {
        let bones = || Cell::new([Default::default(); MAXSTUDIOBONES]);
        Self {
            api: api().into(),
            library: OnceCell::new(),
            entity: Cell::default(),
            model: Cell::default(),
            placement: Cell::default(),
            bones: bones(),
            lit_bones: bones(),
            counter: Cell::default(),
            drawn: RefCell::default(),
        }
    }
}

fn api() -> engine_studio_api_t {
    let mut api = engine_studio_api_t::default();
    inert!(api; Mem_Calloc Cache_Check LoadCacheFile Mod_ForName PlayerInfo GetPlayerState GetViewEntity GetCvar
        GetViewInfo GetChromeSprite GetAliasScale StudioGetAliasTransform StudioSetupModel StudioDynamicLight
        StudioEntityLight StudioSetupLighting StudioDrawPoints StudioDrawHulls StudioDrawAbsBBox StudioDrawBones
        StudioSetupSkin StudioSetRemapColors SetupPlayerModel StudioClientEvents GetForceFaceFlags
        SetForceFaceFlags StudioSetHeader SetupRenderer SetChromeOrigin GL_StudioDrawShadow GL_SetRenderMode
        StudioSetRenderamt StudioSetCullState StudioRenderShadow);
    callbacks! { api, ClientEngine;
        fn Mod_Extradata(_, model: Raw<*mut model_t>) -> *mut c_void {
            // SAFETY: the library passes one of the engine's models.
            unsafe { Model::from_ptr(model) }.and_then(Model::studio).map(Studio::header).unwrap_or_default()
        }
        fn GetModelByIndex(e, index: c_int) -> *mut model_t {
            e.level().and_then(|level| level.model(index).map(Model::as_ptr)).unwrap_or_default()
        }
        fn GetCurrentEntity(e) -> *mut cl_entity_t { e.studio.entity.get() }
        fn GetTimes(e, frame: Out<c_int>, now: Out<f64>, before: Out<f64>) {
            frame.put(e.next_sequence() as c_int);
            now.put(e.time.get());
            before.put(e.time.get() - e.frame_seconds());
        }
        fn GetModelCounters(e, seen: Out<*mut c_int>, drawn: Out<*mut c_int>) {
            seen.put(e.studio.counter.as_ptr());
            drawn.put(e.studio.counter.as_ptr());
        }
        fn StudioGetBoneTransform(e) -> *mut bone_matrix_t { e.studio.bones.as_ptr().cast() }
        fn StudioGetLightTransform(e) -> *mut bone_matrix_t { e.studio.lit_bones.as_ptr().cast() }
        fn StudioGetRotationMatrix(e) -> *mut bone_matrix_t { e.studio.placement.as_ptr() }
        fn StudioCheckBBox(_) -> c_int { 1 }
        fn IsHardware(_) -> c_int { 1 }
        fn SetRenderModel(e, model: Raw<*mut model_t>) { e.studio.model.set(model) }
        fn RestoreRenderer(e) { e.studio.drawn.borrow_mut().extend(e.studio.posed_model()) }
    }
    api
}

impl Renderer {
    fn posed_model(&self) -> Option<PosedModel> {
        // SAFETY: the library chose one of the engine's models.
        PosedModel::new(unsafe { Model::from_ptr(self.model.get()) }?, &self.bones.get().map(bone_from_rows))
    }
}

impl ClientEngine {
    /// Nothing, if the entity was not in the last frame or the library leaves drawing to the engine.
    pub fn draw_studio_entity(&self, number: i32) -> Vec<PosedModel> {
        let is_shown = self.record.borrow().screen.entities.iter().any(|seen| seen.state.number == number);
        let Some(entity) = self.entities.get(number).filter(|_| is_shown) else { return Vec::new() };
        let _entered = side::enter(self);
        let library = self.studio.library.get_or_init(|| self.connect_renderer().unwrap_or_default());
        self.studio.entity.set(entity.as_ptr());
        let cl_entity_t { player, mut curstate, .. } = entity.get();
        if player != 0 {
            library.StudioDrawPlayer.call((STUDIO_RENDER, &raw mut curstate));
        } else {
            library.StudioDrawModel.call((STUDIO_RENDER,));
        }
        self.studio.drawn.take()
    }

    fn connect_renderer(&self) -> Option<r_studio_interface_t> {
        let (address, mut interface) =
            (self.library.symbol("HUD_GetStudioModelInterface")?, std::ptr::null());
        // SAFETY: this is the export's signature, and the table lives as long as the library.
        unsafe {
            let get = std::mem::transmute::<*mut c_void, GetInterface>(address.as_ptr());
            let agreed = get(STUDIO_INTERFACE_VERSION, &raw mut interface, self.studio.api.as_ptr()) != 0;
            interface.as_ref().copied().filter(|_| agreed)
        }
    }
}
