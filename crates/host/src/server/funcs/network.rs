//! Everything that the game sends to clients.

use std::ffi::{c_char, c_int};

use engine_abi::*;
use glam::Vec3;

use super::{ConstEnt, Ent, MaybeEnt, Player};
use crate::callback::{Bytes, Raw, Text, callbacks};
use crate::outgoing::{Event, Message, Outgoing, Sound};
use crate::server::precache::Resource;
use crate::server::{Engine, Slot};

const SVC_PARTICLE: u8 = 18;
const SVC_CROSSHAIRANGLE: u8 = 47;
const SVC_SOUNDFADE: u8 = 48;

pub(super) fn fill(table: &mut enginefuncs_t) {
    fill_messages(table);
    fill_sounds(table);
    fill_effects(table);
}

fn coordinate(value: f32) -> [u8; 2] {
    ((value * 8.0) as i32 as i16).to_le_bytes()
}

fn engine_message(id: u8, data: Vec<u8>, reliable: bool) -> Outgoing {
    Outgoing::Message(Message { id, name: String::new(), data, reliable })
}

fn fill_messages(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnRegUserMsg(e, name: Raw<*const c_char>, size: c_int) -> c_int {
            // SAFETY: by the ABI, it is a C string.
            let text = unsafe { crate::cstr::text(name) };
            if e.strings.holds(name) {
                e.fault("RegUserMsg", format!("the name {text} is freed with the map, and Metamod keeps it"));
            }
            e.register_message(&text, size)
        }
        fn pfnMessageBegin(e, audience: c_int, id: c_int, origin: Vec3, target: MaybeEnt) {
            e.begin_message(audience, id, origin, target);
        }
        fn pfnMessageEnd(e) { e.end_message() }
        fn pfnWriteByte(e, value: c_int) { e.write_message(&[value as u8]) }
        fn pfnWriteChar(e, value: c_int) { e.write_message(&[value as u8]) }
        fn pfnWriteShort(e, value: c_int) { e.write_message(&(value as i16).to_le_bytes()) }
        fn pfnWriteEntity(e, value: c_int) { e.write_message(&(value as i16).to_le_bytes()) }
        fn pfnWriteLong(e, value: c_int) { e.write_message(&value.to_le_bytes()) }
        fn pfnWriteAngle(e, value: f32) { e.write_message(&[(value % 360.0 * 256.0 / 360.0) as i32 as u8]) }
        fn pfnWriteCoord(e, value: f32) { e.write_message(&coordinate(value)) }
        fn pfnWriteString(e, text: Bytes) {
            e.write_message(text);
            e.write_message(&[0]);
        }
        fn pfnClientPrintf(e, slot: Player<*mut edict_t>, place: c_int, text: Text) {
            let item = if place == print_center { Outgoing::CenterPrint } else { Outgoing::Print };
            e.send_to("ClientPrintf", slot, item(text.into_owned()));
        }
    }
}

fn fill_sounds(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnPrecacheSound(e, name: Text) -> c_int { e.precache(Resource::Sound, &name) as c_int }
        fn pfnPrecacheGeneric(e, name: Text) -> c_int { e.precache(Resource::Generic, &name) as c_int }
        fn pfnPrecacheEvent(e, kind: c_int, name: Text) -> u16 {
            if kind != 1 {
                e.fatal("PrecacheEvent", format!("{name} has type {kind}, and only type 1 exists"));
            }
            e.precache(Resource::Event, &name) as u16
        }
        fn pfnEmitSound(
            e, ent: Ent, channel: c_int, path: Text, volume: f32, attenuation: f32, flags: c_int,
            pitch: c_int
        ) {
            let path = path.into_owned();
            e.emit_sound(
                ent,
                Sound { channel, path, volume, attenuation, flags, pitch, ..Sound::default() },
                None,
            );
        }
        fn pfnEmitAmbientSound(
            e, ent: Ent, origin: Vec3, path: Text, volume: f32, attenuation: f32, flags: c_int,
            pitch: c_int
        ) {
            let (entity, channel, path) = (e.edicts.index(ent), CHAN_STATIC, path.into_owned());
            e.emit_ambient_sound(Sound {
                entity,
                channel,
                path,
                origin,
                volume,
                attenuation,
                flags,
                pitch,
                reliable: false,
            });
        }
        // Unlike the other calls, it takes its volume in 255ths.
        fn pfnBuildSoundMsg(
            e, ent: Ent, channel: c_int, path: Text, volume: f32, attenuation: f32, flags: c_int,
            pitch: c_int, audience: c_int, id: c_int, origin: Vec3, target: MaybeEnt
        ) {
            let listener = target.and_then(|target| e.slot_of(target)).filter(|_| (audience, id) == (MSG_ONE, SVC_NOP));
            let Some(listener) = listener else { return e.unsupported("BuildSoundMsg") };
            let (entity, path, volume) = (e.edicts.index(ent), path.into_owned(), volume.trunc() / 255.0);
            let sound = Sound { entity, channel, path, origin, volume, attenuation, flags, pitch, reliable: true };
            e.begin_message(audience, id, origin, target);
            e.end_message();
            if e.check_sound("BuildSoundMsg", &sound) && listener.has_connection() {
                listener.send(Outgoing::Sound(sound));
            }
        }
        fn pfnPlaybackEvent(
            e, flags: c_int, invoker: MaybeEnt<*const edict_t>, index: u16, delay: f32, origin: Vec3,
            angles: Vec3, f1: f32, f2: f32, i1: c_int, i2: c_int, b1: c_int, b2: c_int
        ) {
            e.play_event(
                Event::new(flags, index, delay, [origin, angles], [f1, f2], [i1, i2, b1, b2]),
                invoker,
            );
        }
        fn pfnFadeClientVolume(
            e, slot: Player, percent: c_int, fade_out: c_int, hold: c_int, fade_in: c_int
        ) {
            let data = [percent, hold, fade_out, fade_in].map(|value| value as u8);
            e.send_to("FadeClientVolume", slot, engine_message(SVC_SOUNDFADE, data.into(), true));
        }
    }
}

fn fill_effects(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnLightStyle(e, style: c_int, pattern: Text) {
            let style = style as usize;
            if style >= MAX_LIGHTSTYLES {
                return e.fatal("LightStyle", format!("style {style} is over the limit of {MAX_LIGHTSTYLES}"));
            }
            e.level.light_styles.borrow_mut().insert(style, pattern.to_string());
            e.clients.in_game().for_each(|slot| slot.send(Outgoing::LightStyle(style, pattern.to_string())));
        }
        fn pfnSetView(e, slot: Player, camera: ConstEnt) {
            let Some(slot) = slot else { return e.fatal("SetView", "the entity is not a player") };
            let camera = e.edicts.index(camera);
            slot.camera.set((camera != slot.index + 1).then_some(camera));
            slot.send(Outgoing::SetView(camera));
        }
        fn pfnCrosshairAngle(e, slot: Player, pitch: f32, yaw: f32) {
            let data = [pitch, yaw].map(|angle| (angle * 5.0) as i8 as u8);
            e.send_to("CrosshairAngle", slot, engine_message(SVC_CROSSHAIRANGLE, data.into(), true));
        }
        fn pfnParticleEffect(e, origin: Vec3, direction: Vec3, colour: f32, count: f32) {
            let mut data = origin.to_array().map(coordinate).concat();
            data.extend(direction.to_array().map(|part| (part * 16.0) as i8 as u8));
            data.extend([count as u8, colour as u8]);
            e.clients.in_game().for_each(|slot| slot.send(engine_message(SVC_PARTICLE, data.clone(), false)));
        }
        fn pfnDecalIndex(e, name: Text) -> c_int {
            let file = e.services.files.read("decals.wad").unwrap_or_default();
            let lumps = formats::wad::Wad::parse(&file).map(|wad| wad.lumps).unwrap_or_default();
            lumps
                .iter()
                .position(|lump| lump.name.eq_ignore_ascii_case(&name))
                .map_or(-1, |index| index as c_int)
        }
        fn pfnStaticDecal(e, origin: Vec3, decal: c_int, entity: c_int, model: c_int) {
            let mut data = vec![TE_BSPDECAL as u8];
            data.extend(origin.to_array().map(coordinate).concat());
            let numbers = [decal, entity, model].into_iter().take(if entity == 0 { 2 } else { 3 });
            data.extend(numbers.flat_map(|number| (number as i16).to_le_bytes()));
            e.level.signon.borrow_mut().push(engine_message(SVC_TEMPENTITY as u8, data, true));
        }
        // Clients here have the server's own files.
        fn pfnForceUnmodified(e, _rule: c_int, _mins: Vec3, _maxs: Vec3, name: Text) {
            if !e.level.loading.get() {
                e.fatal("ForceUnmodified", format!("{name} comes after the map has loaded"));
            }
        }
    }
}

impl Engine {
    fn send_to(&self, call: &'static str, slot: Option<&Slot>, item: Outgoing) {
        match slot {
            Some(slot) => slot.send(item),
            None => self.fault(call, "the entity is not a player"),
        }
    }
}
