//! The effects API. Calls are recorded; particles and beams come back null, as when an engine has no more.

use std::ffi::c_int;

use engine_abi::*;
use glam::Vec3;

use super::stubs::{inert, recorded};
use crate::angles;
use crate::callback::{Raw, callbacks};
use crate::client::{ClientEngine, Decal, Effect};
use crate::collision::Model;

/// How long a temporary entity lasts unless the library says otherwise.
const DEFAULT_LIFE: f32 = 0.75;

type ModelPointer = Raw<*mut model_t>;

pub(super) fn table() -> efx_api_t {
    let mut table = efx_api_t::default();
    recorded!(table; R_AllocParticle R_BlobExplosion R_Blood R_BloodSprite R_BloodStream R_BreakModel R_Bubbles
        R_BubbleTrail R_BulletImpactParticles R_EntityParticles R_Explosion R_FizzEffect R_FireField
        R_FlickerParticles R_FunnelSprite R_Implosion R_LargeFunnel R_LavaSplash R_MultiGunshot R_MuzzleFlash
        R_ParticleBox R_ParticleBurst R_ParticleExplosion R_ParticleExplosion2 R_ParticleLine R_PlayerSprites
        R_Projectile R_RicochetSound R_RicochetSprite R_RocketFlare R_RocketTrail R_RunParticleEffect R_ShowLine
        R_SparkEffect R_SparkShower R_SparkStreaks R_Spray R_Sprite_Explode R_Sprite_Smoke R_Sprite_Spray
        R_Sprite_Trail R_Sprite_WallPuff R_StreakSplash R_TracerEffect R_UserTracerParticle R_TracerParticles
        R_TeleportSplash R_TempSphereModel R_AttachTentToPlayer R_KillAttachedTents
        R_BeamCirclePoints R_BeamEntPoint R_BeamEnts R_BeamFollow R_BeamKill R_BeamLightning R_BeamPoints
        R_BeamRing R_DecalRemoveAll R_FireCustomDecal);
    inert!(table; Draw_DecalIndex Draw_DecalIndexFromName R_GetPackedColor R_LookupColor);
    callbacks! { table, ClientEngine;
        fn R_DecalShoot(engine, _texture: c_int, entity: c_int, _model: c_int, at: Vec3, _flags: c_int) {
            engine.record_effect("R_DecalShoot", Some(at));
            let on = engine.entities.get(entity).map(|it| it.get()).unwrap_or_default();
            let ([forward, right, up], offset) = (angles::vectors(on.angles.into()), at - Vec3::from(on.origin));
            let at = Vec3::new(offset.dot(forward), -offset.dot(right), offset.dot(up));
            engine.record.borrow_mut().decals.push(Decal { entity, at });
        }
        fn CL_AllocDlight(engine, _key: c_int) -> *mut dlight_t { engine.light("CL_AllocDlight") }
        fn CL_AllocElight(engine, _key: c_int) -> *mut dlight_t { engine.light("CL_AllocElight") }
        fn CL_TempEntAlloc(engine, at: Vec3, model: ModelPointer) -> *mut TEMPENTITY {
            engine.temporary("CL_TempEntAlloc", at, model, DEFAULT_LIFE)
        }
        fn CL_TempEntAllocHigh(engine, at: Vec3, model: ModelPointer) -> *mut TEMPENTITY {
            engine.temporary("CL_TempEntAllocHigh", at, model, DEFAULT_LIFE)
        }
        fn CL_TempEntAllocNoModel(engine, at: Vec3) -> *mut TEMPENTITY {
            engine.temporary("CL_TempEntAllocNoModel", at, std::ptr::null_mut(), DEFAULT_LIFE)
        }
        fn CL_TentEntAllocCustom(engine, at: Vec3, model: ModelPointer, _important: c_int, think: Raw<tempent_think_t>)
            -> *mut TEMPENTITY
        {
            let temporary = engine.temporary("CL_TentEntAllocCustom", at, model, 0.0);
            // SAFETY: it is null or has just been made.
            if let Some(temporary) = unsafe { temporary.as_mut() } {
                (temporary.flags, temporary.callback) = (FTENT_CLIENTCUSTOM, think);
            }
            temporary
        }
        fn R_TempModel(engine, at: Vec3, velocity: Vec3, _angles: Vec3, life: f32, model: c_int, _sound: c_int)
            -> *mut TEMPENTITY
        {
            let temporary = engine.temporary("R_TempModel", at, engine.model_pointer(model), life);
            // SAFETY: it is null or has just been made.
            if let Some(temporary) = unsafe { temporary.as_mut() } {
                temporary.flags = FTENT_COLLIDEWORLD | FTENT_GRAVITY;
                temporary.entity.baseline.origin = velocity.into();
            }
            temporary
        }
        fn R_DefaultSprite(engine, at: Vec3, sprite: c_int, _frame_rate: f32) -> *mut TEMPENTITY {
            engine.temporary("R_DefaultSprite", at, engine.model_pointer(sprite), DEFAULT_LIFE)
        }
        fn R_TempSprite(
            engine, at: Vec3, _velocity: Vec3, _scale: f32, sprite: c_int, _mode: c_int, _fx: c_int, _opacity: f32,
            life: f32, _flags: c_int
        ) -> *mut TEMPENTITY {
            engine.temporary("R_TempSprite", at, engine.model_pointer(sprite), life)
        }
    }
    table
}

impl ClientEngine {
    pub(in crate::client) fn record_effect(&self, call: &'static str, at: Option<Vec3>) {
        self.record.borrow_mut().effects.push(Effect { call, at });
    }

    pub(in crate::client) fn model_pointer(&self, index: c_int) -> *mut model_t {
        self.level().and_then(|level| level.model(index).map(Model::as_ptr)).unwrap_or_default()
    }

    fn temporary(&self, call: &'static str, at: Vec3, model: *mut model_t, life: f32) -> *mut TEMPENTITY {
        self.record_effect(call, Some(at));
        self.allocate_temporary(at, model, life)
    }

    /// Engines never refuse a light, and libraries count on it.
    fn light(&self, call: &'static str) -> *mut dlight_t {
        self.record_effect(call, None);
        self.tables.light.set(dlight_t::default());
        self.tables.light.as_ptr()
    }
}
