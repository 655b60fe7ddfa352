//! Console variables and printing.

// `cvar_t::flags`.
pub const FCVAR_ARCHIVE: i32 = 1 << 0;
pub const FCVAR_USERINFO: i32 = 1 << 1;
pub const FCVAR_SERVER: i32 = 1 << 2;
pub const FCVAR_EXTDLL: i32 = 1 << 3;
pub const FCVAR_CLIENTDLL: i32 = 1 << 4;
pub const FCVAR_PROTECTED: i32 = 1 << 5;
pub const FCVAR_SPONLY: i32 = 1 << 6;
pub const FCVAR_PRINTABLEONLY: i32 = 1 << 7;
pub const FCVAR_UNLOGGED: i32 = 1 << 8;
pub const FCVAR_NOEXTRAWHITESPACE: i32 = 1 << 9;

// The levels of `pfnAlertMessage`.
pub const at_notice: i32 = 0;
pub const at_console: i32 = 1;
pub const at_aiconsole: i32 = 2;
pub const at_warning: i32 = 3;
pub const at_error: i32 = 4;
pub const at_logged: i32 = 5;

// The places of `pfnClientPrintf`.
pub const print_console: i32 = 0;
pub const print_center: i32 = 1;
pub const print_chat: i32 = 2;
