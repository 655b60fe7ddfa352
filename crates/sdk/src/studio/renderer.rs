//! Draws studio models on the client: the SDK poses them, and the engine lights and rasterises them.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use engine_abi::*;
use glam::{Affine3A, Mat3, Vec3};

use super::cache::{RawModel, Rigs};
use super::track::Glimpse;
use super::{Bones, PoseFields, Rig, matrices};
use crate::client::{Client, enter};
use crate::ffi::{Floats, arguments, entry_points, table_calls};

/// The face flag that makes every texture chrome.
const CHROME: i32 = 2;
/// Values of `r_drawentities`.
const SHOW_BONES: f32 = 2.0;
const SHOW_HITBOXES: f32 = 3.0;
const OVERLAY_HITBOXES: f32 = 4.0;

const INTERFACE: &r_studio_interface_t = &r_studio_interface_t {
    version: STUDIO_INTERFACE_VERSION,
    StudioDrawModel: Some(StudioDrawModel),
    StudioDrawPlayer: Some(StudioDrawPlayer),
};

entry_points! { enter:
    fn StudioDrawModel(flags: i32) -> i32 = |client| draw(client, flags).is_some().into();
    fn StudioDrawPlayer(flags: i32, state: *mut entity_state_t) -> i32 = |client| draw(client, flags).is_some().into();
}

/// The entity being drawn.
#[derive(Clone, Copy)]
pub(crate) struct Subject(NonNull<cl_entity_t>);

impl Subject {
    /// Reads or writes its fields. `access` must not call the engine.
    fn with<R>(self, access: impl FnOnce(&mut cl_entity_t) -> R) -> R {
        // SAFETY: the entity outlasts its drawing, and nothing else runs while `access` holds the reference.
        access(unsafe { &mut *self.0.as_ptr() })
    }
}

/// The engine's copy of a studio model's file.
#[derive(Clone, Copy)]
pub(crate) struct Header(*mut c_void);

arguments! {
    [] Subject => Subject, *mut cl_entity_t, |subject| subject, |subject| subject.0.as_ptr();
    [] Header => Header, *mut c_void, |header| header, |header| header.0;
}

#[derive(Default)]
pub(crate) struct Renderer {
    api: Cell<*const engine_studio_api_t>,
    triangle_api: Cell<*const triangleapi_t>,
    /// `r_drawentities`.
    debug_mode: Cell<*const cvar_t>,
    winding: super::winding::Winding,
    rigs: Rigs,
    /// Whose bones the engine's arrays hold. It poses a carrier just before an entity that follows it.
    last_posed: Cell<Option<Rc<Rig>>>,
    /// For each player, when their weapon was last drawn, and how far its muzzle was from their origin.
    muzzles: [Cell<Option<(f32, Vec3)>>; MAX_CLIENTS],
}

impl Renderer {
    /// The body of `HUD_GetStudioModelInterface`.
    ///
    /// # Safety
    ///
    /// `ours` is writable, and `api` stays valid for as long as the library is loaded.
    pub unsafe fn connect(
        client: &Client,
        version: i32,
        ours: *mut *const r_studio_interface_t,
        api: *const engine_studio_api_t,
    ) -> bool {
        if version == STUDIO_INTERFACE_VERSION {
            let (renderer, engine) = (&client.renderer, &client.engine);
            renderer.api.set(api);
            renderer.debug_mode.set(engine.find_cvar("r_drawentities"));
            // SAFETY: the caller's promise, and the engine's table is valid.
            unsafe {
                renderer
                    .triangle_api
                    .set(engine.with_table(|table| Some((*table).pTriAPI as _)).unwrap_or_default());
                ours.write(INTERFACE);
            }
        }
        version == STUDIO_INTERFACE_VERSION
    }

    pub fn forget_map(&self) {
        self.rigs.clear();
        self.last_posed.take();
        self.muzzles.iter().for_each(|muzzle| muzzle.set(None));
    }

    /// The way from a player's origin to their muzzle, if that has just been drawn.
    pub fn muzzle_of(&self, player: u8, now: f32) -> Option<Vec3> {
        const LONGEST_FRAME: f32 = 0.25;
        let (drawn_at, offset) = self.muzzles.get(usize::from(player).wrapping_sub(1))?.get()?;
        ((now - drawn_at).abs() < LONGEST_FRAME).then_some(offset)
    }

    /// The map's light on the floor below a place, each colour up to 255. Old engines lack the call.
    pub fn light_at(&self, at: Vec3) -> Option<Vec3> {
        let mut light = [-1.0; 3];
        self.sample_floor_light(at, Floats(&mut light));
        (light[0] >= 0.0).then_some(light.into())
    }

    pub fn api(&self) -> *const engine_studio_api_t {
        self.api.get()
    }

    fn triangle_api(&self) -> *const triangleapi_t {
        self.triangle_api.get()
    }

    table_calls! { api:
        fn current_entity() -> *mut cl_entity_t = GetCurrentEntity;
        fn model_by_index(index: i32) -> *mut model_t = GetModelByIndex;
        fn header(model: RawModel) -> *mut c_void = Mod_Extradata;
        fn times(frame: &mut i32, now: &mut f64, before: &mut f64) = GetTimes;
        fn view(origin: Floats, up: Floats, right: Floats, forward: Floats) = GetViewInfo;
        fn counters(seen: &mut *mut i32, drawn: &mut *mut i32) = GetModelCounters;
        fn is_hardware() -> i32 = IsHardware;
        fn set_header(header: Header) = StudioSetHeader;
        fn set_model(model: RawModel) = SetRenderModel;
        fn placement() -> *mut bone_matrix_t = StudioGetRotationMatrix;
        fn view_placement() -> *mut bone_matrix_t = StudioGetAliasTransform;
        fn drawn_bones() -> *mut bone_matrix_t = StudioGetBoneTransform;
        fn lit_bones() -> *mut bone_matrix_t = StudioGetLightTransform;
        fn is_in_view() -> i32 = StudioCheckBBox;
        fn play_events() = StudioClientEvents;
        fn sample_light(subject: Subject, light: &mut alight_t) = StudioDynamicLight;
        fn add_entity_lights(light: &mut alight_t) = StudioEntityLight;
        fn set_light(light: &mut alight_t) = StudioSetupLighting;
        fn set_remap_colors(top: i32, bottom: i32) = StudioSetRemapColors;
        fn set_chrome_origin() = SetChromeOrigin;
        fn chrome_sprite() -> *mut model_t = GetChromeSprite;
        fn force_face_flags(flags: i32) = SetForceFaceFlags;
        fn begin(mode: i32) = SetupRenderer;
        fn set_mode(mode: i32) = GL_SetRenderMode;
        fn choose_part(part: i32, body_part: &mut *mut c_void, submodel: &mut *mut c_void) = StudioSetupModel;
        fn draw_part() = StudioDrawPoints;
        fn draw_shadow() = GL_StudioDrawShadow;
        fn draw_bones() = StudioDrawBones;
        fn draw_hitboxes() = StudioDrawHulls;
        fn end() = RestoreRenderer;
    }

    table_calls! { triangle_api:
        fn set_triangle_mode(mode: i32) = RenderMode;
        fn sample_floor_light(at: Vec3, light: Floats) = LightAtPoint;
        fn bind_sprite(sprite: RawModel, frame: i32) -> i32 = SpriteTexture;
    }

    fn now(&self) -> f64 {
        let mut now = 0.0;
        self.times(&mut 0, &mut now, &mut 0.0);
        now
    }

    /// The software renderer wants bones in view space: x right, y down and z ahead.
    fn world_to_drawn(&self) -> Affine3A {
        if self.is_hardware() != 0 {
            return Affine3A::IDENTITY;
        }
        let mut vectors = [[0.0; 3]; 4];
        let [origin, up, right, forward] = vectors.each_mut().map(Floats);
        self.view(origin, up, right, forward);
        let [origin, up, right, forward] = vectors.map(Vec3::from);
        Affine3A::from_mat3(Mat3::from_cols(right, -up, forward).transpose())
            * Affine3A::from_translation(-origin)
    }

    /// Hands the engine a pose, and moves the subject's attachments to the model's.
    fn set_bones(&self, subject: Subject, rig: &Rc<Rig>, bones: &Bones) {
        let (used, to_drawn) = (&bones[..rig.model().bones().len()], self.world_to_drawn());
        // SAFETY: both arrays have room for the most bones that a model can have.
        unsafe {
            matrices::write(self.lit_bones(), used.iter().copied());
            matrices::write(self.drawn_bones(), used.iter().map(|&bone| to_drawn * bone));
        }
        self.last_posed.set(Some(rig.clone()));
        subject.with(|entity| {
            for (point, attachment) in entity.attachment.iter_mut().zip(rig.model().attachments()) {
                *point = bones[attachment.bone].transform_point3(attachment.origin).into();
            }
        });
    }

    /// The engine's caches of lighting and chrome are valid for one value of the first counter.
    fn count_model(&self) {
        let mut counters = [ptr::null_mut(); 2];
        let [seen, drawn] = &mut counters;
        self.counters(seen, drawn);
        // SAFETY: the engine has pointed them at its own counters, or left them null.
        counters
            .into_iter()
            .filter_map(|counter| unsafe { counter.as_mut() })
            .for_each(|n| *n = n.wrapping_add(1));
    }

    /// Draws the selected model on the bones last set.
    fn render(&self, client: &Client, subject: Subject, header: Header) {
        let (mode, effect, colors) = subject.with(|entity| {
            // The software renderer would otherwise skip clipping, trusting a box that knows nothing of gaits.
            entity.trivial_accept = 0;
            (entity.curstate.rendermode, entity.curstate.renderfx, entity.curstate.colormap)
        });
        let mut direction = [0.0; 3];
        let mut light = alight_t { plightvec: direction.as_mut_ptr(), ..alight_t::default() };
        self.count_model();
        self.sample_light(subject, &mut light);
        self.add_entity_lights(&mut light);
        self.set_light(&mut light);
        self.set_remap_colors(colors & 0xff, colors >> 8 & 0xff);
        self.set_chrome_origin();
        self.force_face_flags(0);
        // Only now: the engine keeps a copy of the textures' numbers when it is given the colours.
        let draw_body = || match client.mt() {
            // SAFETY: the header is the selected model's.
            Some(mt) => unsafe {
                mt.dressed(subject.with(|entity| entity.index), header.0, || self.pass(header, mode))
            },
            None => self.pass(header, mode),
        };
        if effect != kRenderFxGlowShell {
            return draw_body();
        }
        // The engine swells the model while the effect is set, so the body is drawn without it.
        subject.with(|entity| entity.curstate.renderfx = kRenderFxNone);
        draw_body();
        subject.with(|entity| entity.curstate.renderfx = effect);
        self.force_face_flags(CHROME);
        self.bind_sprite(RawModel(self.chrome_sprite()), 0);
        self.adding(|| self.pass(header, kRenderTransAdd));
        self.force_face_flags(0);
    }

    fn adding(&self, draw: impl FnOnce()) {
        self.set_triangle_mode(kRenderTransAdd);
        draw();
        self.set_triangle_mode(kRenderNormal);
    }

    fn pass(&self, header: Header, mode: i32) {
        let hardware = self.is_hardware() != 0;
        // SAFETY: the header is the selected model's, and the engine keeps its cvars.
        let (parts, debug_mode) = unsafe {
            (
                (*header.0.cast::<studiohdr_t>()).numbodyparts,
                self.debug_mode.get().as_ref().map(|cvar| cvar.value),
            )
        };
        self.begin(if hardware { mode } else { kRenderNormal });
        match debug_mode {
            Some(SHOW_BONES) => self.draw_bones(),
            Some(SHOW_HITBOXES) => self.draw_hitboxes(),
            _ => {
                for part in 0..parts {
                    self.choose_part(part, &mut ptr::null_mut(), &mut ptr::null_mut());
                    if hardware {
                        self.set_mode(mode);
                    }
                    self.draw_part();
                    if hardware {
                        self.draw_shadow();
                    }
                }
            }
        }
        if debug_mode == Some(OVERLAY_HITBOXES) {
            self.adding(|| self.draw_hitboxes());
        }
        self.end();
    }
}

/// Makes `model` the one that the engine's calls act on.
fn select(client: &Client, model: *mut model_t) -> Option<(Rc<Rig>, Header)> {
    let (renderer, model) = (&client.renderer, RawModel(NonNull::new(model)?.as_ptr()));
    let header = Header(renderer.header(model));
    // SAFETY: the header is this model's.
    let rig =
        unsafe { renderer.rigs.get(model, header.0, |path| client.engine.with_file(path, <[u8]>::to_vec)) }?;
    renderer.set_header(header);
    renderer.set_model(model);
    Some((rig, header))
}

/// Poses the engine's current entity, then does what `flags` ask. `None` if there was nothing to draw.
fn draw(client: &Client, flags: i32) -> Option<()> {
    let renderer = &client.renderer;
    let subject = Subject(NonNull::new(renderer.current_entity())?);
    let (model, state, index, is_player) =
        subject.with(|entity| (entity.model, entity.curstate, entity.index, entity.player != 0));
    let is_player = is_player || state.movetype == MOVETYPE_WALK;
    let glimpse = is_player.then(|| client.glimpse(index)).flatten();
    let is_player = is_player || client.figures.has(subject.0.as_ptr());
    let held_model = glimpse.as_ref().map_or(state.weaponmodel, Glimpse::held_model);
    let (rig, header) = select(client, model)?;
    let (now, renders) = (renderer.now(), flags & STUDIO_RENDER != 0);
    let (fields, placement) = subject.with(|entity| {
        let [pitch, yaw, roll] = entity.angles;
        let angles = if is_player { [0.0, yaw, 0.0] } else { [-pitch, yaw, roll] };
        let fields = PoseFields { mouth: entity.mouth.mouthopen, ..PoseFields::of_state(&state, is_player) };
        (fields, matrices::placement(entity.origin, angles))
    });
    // Only OpenGL can be told that the triangles then wind the other way.
    let is_mirrored = subject.0.as_ptr() == client.engine.raw_view_model()
        && renderer.is_hardware() != 0
        && client.is_view_model_mirrored();
    let placement =
        if is_mirrored { placement * Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0)) } else { placement };
    // SAFETY: each is one of the engine's matrices.
    unsafe {
        matrices::write(renderer.placement(), [placement]);
        if renderer.is_hardware() == 0 {
            matrices::write(renderer.view_placement(), [renderer.world_to_drawn() * placement]);
        }
    }
    if renders && renderer.is_in_view() == 0 {
        return None;
    }

    let carrier = renderer.last_posed.take().filter(|_| state.movetype == MOVETYPE_FOLLOW);
    // SAFETY: it is the engine's array of bones.
    let bones = match carrier
        .and_then(|carrier| Some((carrier, unsafe { matrices::read(renderer.lit_bones()) }?)))
    {
        Some((carrier, carrier_bones)) => rig.pose_on(&carrier, &carrier_bones, placement),
        None => glimpse.map_or_else(|| rig.pose(&fields, now, placement), |it| it.bones(&rig, fields.mouth)),
    };
    renderer.set_bones(subject, &rig, &bones);
    if flags & STUDIO_EVENTS != 0 {
        renderer.play_events();
    }
    if renders {
        renderer.winding.reversed_if(is_mirrored, || renderer.render(client, subject, header));
    }
    if renders
        && is_player
        && held_model != 0
        && let Some((weapon, header)) = select(client, renderer.model_by_index(held_model))
    {
        // This leaves the player's attachment 0 at the muzzle.
        renderer.set_bones(subject, &weapon, &weapon.pose_on(&rig, &bones, placement));
        renderer.render(client, subject, header);
        let muzzle = subject.with(|entity| Vec3::from(entity.attachment[0]) - Vec3::from(entity.origin));
        if let Some(kept) = renderer.muzzles.get((index as usize).wrapping_sub(1)) {
            kept.set((!weapon.model().attachments().is_empty()).then_some((now as f32, muzzle)));
        }
    }
    Some(())
}
