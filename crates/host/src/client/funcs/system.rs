//! Cvars, commands, hooks, files and printing.

use std::ffi::{c_char, c_int};

use engine_abi::*;

use super::stubs::inert;
use crate::callback::{Raw, Text, callbacks};
use crate::client::ClientEngine;
use crate::cvars::{self, Cvar};
use crate::side::Side;
use crate::{cstr, variadic};

/// The size of the buffer that GoldSrc assumes for a token.
const TOKEN_CAPACITY: usize = 1024;

pub(super) fn fill(table: &mut cl_enginefunc_t, shared: &playermove_t) {
    (table.pfnRandomLong, table.pfnRandomFloat) = (shared.RandomLong, shared.RandomFloat);
    (table.COM_LoadFile, table.COM_FreeFile) = (shared.COM_LoadFile, shared.COM_FreeFile);
    (table.Con_Printf, table.Con_DPrintf, table.Con_NPrintf) =
        (shared.Con_Printf, shared.Con_DPrintf, shared.Con_NPrintf);
    table.Con_NXPrintf = Some(variadic::mindteam_host_nxprintf);
    table.GetAbsoluteTime = shared.Sys_FloatTime;
    // There is no keyboard, mouse, command line, Steam or career.
    inert!(table; CheckParm Key_Event Key_LookupBinding GetMousePosition pfnGetMousePos pfnSetMousePos
        pfnSetMouseEnable pfnVguiWrap2_GetMouseDelta COM_AddAppDirectoryToSearchPath COM_ExpandFilename
        GetPlayerUniqueID GetTrackerIDForPlayer GetPlayerForTrackerID GetFirstCvarPtr GetFirstCmdFunctionHandle
        GetNextCmdFunctionHandle GetCmdFunctionName pfnGetAliasList pfnGetAppID pfnGetCareerUI pfnIsCareerMatch
        pfnProcessTutorMessageDecayBuffer pfnConstructTutorMessageDecayBuffer pfnResetTutorMessageDecayData);
    fill_cvars(table);
    fill_commands(table);
    callbacks! { table, ClientEngine;
        fn pfnHookUserMsg(engine, name: Text, hook: Raw<pfnUserMsgHook>) -> c_int {
            engine.hooked_names.borrow_mut().insert(name.to_string());
            engine.message_hooks.borrow_mut().insert(name.to_ascii_lowercase(), hook).is_some().into()
        }
        fn pfnHookEvent(engine, path: Text, hook: Raw<event_handler_t>) {
            engine.event_hooks.borrow_mut().insert(path.to_ascii_lowercase(), hook);
        }
        fn pfnConsolePrint(engine, text: Text) { engine.print(&text) }
        fn pfnGetGameDirectory(_) -> *const c_char { c"mindteam".as_ptr() }
        fn COM_ParseFile(_, text: Raw<*mut c_char>, token: Raw<*mut c_char>) -> *mut c_char {
            // SAFETY: the library passes null or terminated text, and a buffer of the size that engines assume.
            unsafe {
                let found = tokens(cstr::bytes(text)).next();
                let word = cstr::owned(found.map_or(&[][..], |(word, _)| &word[..word.len().min(TOKEN_CAPACITY - 1)]));
                token.copy_from(word.as_ptr(), word.count_bytes() + 1);
                found.map_or(std::ptr::null_mut(), |(_, rest)| rest.as_ptr().cast_mut().cast())
            }
        }
    }
}

fn fill_cvars(table: &mut cl_enginefunc_t) {
    callbacks! { table, ClientEngine;
        fn pfnRegisterVariable(engine, name: Text, text: Text, flags: c_int) -> *mut cvar_t {
            engine.cvars.define(&name, &text, flags | FCVAR_CLIENTDLL).as_ptr()
        }
        fn pfnGetCvarPointer(engine, name: Text) -> *mut cvar_t {
            engine.cvars.find(&name).map(Cvar::as_ptr).unwrap_or_default()
        }
        fn pfnGetCvarFloat(engine, name: Text) -> f32 { engine.cvars.value(&name) }
        fn pfnGetCvarString(engine, name: Text) -> *const c_char { engine.cvars.find(&name).map_or(c"".as_ptr(), Cvar::text_ptr) }
        fn Cvar_Set(engine, name: Text, text: Text) { engine.set_cvar_named(&name, &text) }
        fn Cvar_SetValue(engine, name: Text, value: f32) { engine.set_cvar_named(&name, &cvars::format_value(value)) }
        fn PlayerInfo_SetValueForKey(engine, key: Text, value: Text) {
            engine.send_command(&format!("setinfo \"{key}\" \"{value}\""));
        }
    }
}

fn fill_commands(table: &mut cl_enginefunc_t) {
    callbacks! { table, ClientEngine;
        fn pfnAddCommand(engine, name: Text, handler: Raw<command_handler_t>) -> c_int {
            engine.console.commands.borrow_mut().entry(name.to_ascii_lowercase()).or_insert(handler);
            1
        }
        fn Cmd_Argc(engine) -> c_int { engine.console.args.borrow().len() as c_int }
        fn Cmd_Argv(engine, index: c_int) -> *const c_char { engine.console.args.borrow().argv(index) }
        fn pfnClientCmd(engine, text: Text) -> c_int {
            engine.queue_text(&text);
            1
        }
        fn pfnServerCmd(engine, text: Text) -> c_int {
            engine.send_command(&text);
            1
        }
    }
    table.pfnFilteredClientCmd = table.pfnClientCmd;
    table.pfnServerCmdUnreliable = table.pfnServerCmd;
}

impl ClientEngine {
    fn set_cvar_named(&self, name: &str, text: &str) {
        match self.cvars.find(name) {
            Some(cvar) => self.set_cvar(cvar, text),
            None => self.print_for_developer(&format!("there is no cvar called {name}\n")),
        }
    }
}

/// Each word of a script, with the text after it.
pub(super) fn tokens(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    std::iter::successors(next_token(text), |&(_, rest)| next_token(rest))
}

fn next_token(mut text: &[u8]) -> Option<(&[u8], &[u8])> {
    let is_mark = |byte: &u8| b"{}()',".contains(byte);
    loop {
        text = &text[text.iter().position(|&byte| byte > b' ')?..];
        match text {
            [b'/', b'/', ..] => text = &text[text.iter().position(|&byte| byte == b'\n')?..],
            [b'"', quoted @ ..] => {
                let end = quoted.iter().position(|&byte| byte == b'"').unwrap_or(quoted.len());
                return Some((&quoted[..end], &quoted[quoted.len().min(end + 1)..]));
            }
            _ => {
                let end = text.iter().position(|byte| *byte <= b' ' || is_mark(byte));
                return Some(text.split_at(end.unwrap_or(text.len()).max(1)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn tokens_end_at_spaces_marks_and_quotes() {
        let words = super::tokens(b"a{ // note\n\"b c\"d \"open").map(|(word, _)| word);
        assert_eq!(words.collect::<Vec<_>>(), [&b"a"[..], b"{", b"b c", b"d", b"open"]);
    }
}
