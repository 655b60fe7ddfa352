//! Mathematics, files, and the calls that a dedicated server has little to say to.

use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};

use engine_abi::*;
use glam::Vec3;

use super::{ConstEnt, Ent};
use crate::angles;
use crate::callback::{Out, OutVec3, Raw, Text, callbacks};
use crate::server::Engine;

/// The files are in memory. A name that is on no disk keeps a game from reading or writing beside them.
const NO_FOLDER: &str = "<mindteam>";
/// With its NUL, the most that games make room for.
const LONGEST_PATH: usize = 259;

pub(super) fn fill(table: &mut enginefuncs_t) {
    fill_mathematics(table);
    fill_files(table);
    fill_single_player(table);
}

/// Carries on a checksum that is kept inverted, as the engine's is until `CRC32_Final`.
fn extend_checksum(inverted: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(!inverted);
    hasher.update(bytes);
    !hasher.finalize()
}

fn fill_mathematics(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnVecToYaw(_, direction: Vec3) -> f32 { angles::of_direction(direction).y.floor() }
        fn pfnVecToAngles(_, direction: Vec3, result: OutVec3) { result.put(angles::of_direction(direction)) }
        fn pfnMakeVectors(e, angles: Vec3) {
            let fields = [e.globals.v_forward(), e.globals.v_right(), e.globals.v_up()];
            fields.into_iter().zip(angles::vectors(angles)).for_each(|(field, vector)| field.set(vector));
        }
        fn pfnAngleVectors(_, angles: Vec3, forward: OutVec3, right: OutVec3, up: OutVec3) {
            [forward, right, up]
                .iter()
                .zip(angles::vectors(angles))
                .for_each(|(out, vector)| out.put(vector));
        }
        fn pfnRandomLong(e, low: c_int, high: c_int) -> c_int { e.services.random.long(low, high) }
        fn pfnRandomFloat(e, low: f32, high: f32) -> f32 { e.services.random.float(low, high) }
        fn pfnTime(e) -> f32 { e.clock.get() as f32 }
        fn pfnCRC32_Init(_, crc: Out<c_uint>) { crc.put(c_uint::MAX) }
        fn pfnCRC32_ProcessBuffer(_, crc: Raw<*mut c_uint>, bytes: Raw<*const c_void>, length: c_int) {
            if length > 0 {
                // SAFETY: the game passes its checksum, and a buffer with its length.
                unsafe {
                    *crc = extend_checksum(*crc, std::slice::from_raw_parts(bytes.cast(), length as usize))
                }
            }
        }
        fn pfnCRC32_ProcessByte(_, crc: Raw<*mut c_uint>, byte: u8) {
            // SAFETY: the game passes its checksum.
            unsafe { *crc = extend_checksum(*crc, &[byte]) }
        }
        fn pfnCRC32_Final(_, crc: Raw<c_uint>) -> c_uint { !crc }
    }
}

fn fill_files(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        fn pfnLoadFileForMe(e, name: Text, length: Out<c_int>) -> *mut u8 {
            let (contents, size) = e.services.lend_file(&name);
            length.put(size);
            contents
        }
        fn pfnFreeFile(e, contents: Raw<*mut c_void>) {
            if !e.services.heap.free(contents) {
                e.fatal("FreeFile", "the memory is not from LoadFileForMe, or is already free");
            }
        }
        fn pfnGetFileSize(e, name: Text) -> c_int { e.services.file_size(&name) }
        // Files have no times, so that runs are repeatable: any two are the same age.
        fn pfnCompareFileTime(e, one: Text, other: Text, order: Out<c_int>) -> c_int {
            order.put(0);
            (e.services.files.exists(&one) && e.services.files.exists(&other)).into()
        }
        fn pfnGetGameDir(e, directory: Raw<*mut c_char>) {
            let folder = e.config.game_folder.as_ref().and_then(|folder| folder.to_str());
            let path = crate::cstr::owned(folder.filter(|it| it.len() <= LONGEST_PATH).unwrap_or(NO_FOLDER).as_bytes());
            // SAFETY: the game passes a buffer with room for a path.
            unsafe { directory.copy_from(path.as_ptr(), path.count_bytes() + 1) }
        }
        fn pfnGetApproxWavePlayLen(e, _name: Text) -> c_uint {
            e.unsupported("GetApproxWavePlayLen");
            0
        }
        fn pfnIsDedicatedServer(_) -> c_int { 1 }
        // There is no command line.
        fn pfnCheckParm(_, _option: Text, next: Out<*mut c_char>) -> c_int {
            next.put(std::ptr::null_mut());
            0
        }
    }
}

fn fill_single_player(table: &mut enginefuncs_t) {
    callbacks! { table, Engine;
        // GoldSrc's dedicated server does nothing for these either.
        fn pfnGetSpawnParms(_, _player: Ent) {}
        fn pfnSaveSpawnParms(_, _player: Ent) {}
        fn pfnAnimationAutomove(_, _ent: ConstEnt, _time: f32) {}
        fn pfnIsCareerMatch(_) -> c_int { 0 }
        fn pfnGetLocalizedStringLength(_, _token: Text) -> c_int { 0 }
        fn pfnRegisterTutorMessageShown(_, _id: c_int) {}
        fn pfnGetTimesTutorMessageShown(_, _id: c_int) -> c_int { -1 }
        fn ProcessTutorMessageDecayBuffer(_, _counts: Out<c_int>, _length: c_int) {}
        fn ConstructTutorMessageDecayBuffer(_, _counts: Out<c_int>, _length: c_int) {}
        fn ResetTutorMessageDecayData(_) {}

        fn pfnEndSection(e, _section: Text) { e.unsupported("EndSection") }
        fn pfnFunctionFromName(e, _name: Text) -> c_ulong {
            e.unsupported("FunctionFromName");
            0
        }
        fn pfnNameForFunction(e, _address: Raw<c_ulong>) -> *const c_char {
            e.unsupported("NameForFunction");
            std::ptr::null()
        }
        fn pfnSequenceGet(e, _file: Text, _entry: Text) -> *mut c_void {
            e.unsupported("SequenceGet");
            std::ptr::null_mut()
        }
        fn pfnSequencePickSentence(e, _group: Text, _method: c_int, _picked: Out<c_int>) -> *mut c_void {
            e.unsupported("SequencePickSentence");
            std::ptr::null_mut()
        }
    }
}
