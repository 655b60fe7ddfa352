mod tdm;

use crate::rules::Mode;

/// Played when `mp_gamemode` names no mode.
pub const DEFAULT: Mode =
    Mode { name: "tdm", rules: || Box::<tdm::TeamDeathmatch>::default(), needs: tdm::NEEDS };

inventory::submit!(DEFAULT);
