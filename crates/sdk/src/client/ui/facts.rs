//! What scoreboards and settings panels ask of the engine.
#![allow(unsafe_code)]

use std::ffi::CString;

use crate::client::Client;
use crate::text;

impl Client {
    /// The map's name, such as `mt_depot`; empty between maps.
    pub fn map_name(&self) -> String {
        // SAFETY: the engine returns a C string or null.
        let path = self.engine.with_table(|table| unsafe { Some(text::owned((*table).pfnGetLevelName?())) });
        let path = path.unwrap_or_default();
        let file = path.rsplit(['/', '\\']).next().unwrap_or_default();
        file.strip_suffix(".bsp").unwrap_or(file).to_owned()
    }

    /// A key of the user info of the player numbered `player`, such as `model`; empty if they have none.
    pub fn player_setting(&self, player: u8, key: &str) -> String {
        let is_slot = (1..=self.engine.max_players()).contains(&player.into());
        let key = CString::new(key).ok().filter(|_| is_slot);
        // SAFETY: the engine takes a slot and a C string, and returns a C string or null.
        let read = self.engine.with_table(|table| unsafe {
            Some(text::owned((*table).PlayerInfo_ValueForKey?(player.into(), key.as_ref()?.as_ptr())))
        });
        read.unwrap_or_default()
    }

    /// Sets a cvar to a number, as if the player had typed it.
    pub fn set_cvar(&self, name: &str, value: f32) {
        self.engine.set_cvar_number(name, value);
    }
}
