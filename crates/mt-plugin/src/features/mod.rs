//! What the hooks are for, and which of them each feature needs on each kind of engine.

mod commands;
mod fonts;
pub mod key_values;
mod keys;
mod overlay;
mod scenery;
mod skins;
mod surface;
mod window;

use std::cell::{Cell, RefCell};
use std::ffi::CString;

use mt_api::Settings;

use crate::exports;
use crate::handler::Handler;
use crate::hooks::Group;
use crate::hooks::Stage::{self, *};
use crate::plugin::Plugin;

#[derive(Default)]
pub struct Features {
    /// The last text that the C interface returned.
    pub answer: RefCell<CString>,
    settings: Cell<Settings>,
    map: RefCell<String>,
    /// What Xash3D's `fullscreen` was before the border went.
    bordered_mode: Cell<f32>,
    commands: commands::Commands,
    fonts: fonts::Fonts,
    keys: keys::Keys,
    overlay: overlay::Overlay,
    scenery: scenery::Scenery,
    skins: skins::Skins,
    pen: Cell<surface::Pen>,
}

const fn from(stage: Stage, hooks: &'static [(&str, &Handler)]) -> Group {
    Group { hooks, stage, cannot_wait: false }
}

const fn only_at(stage: Stage, hooks: &'static [(&str, &Handler)]) -> Group {
    Group { hooks, stage, cannot_wait: true }
}

static GOLDSRC: &[Group] = &[
    only_at(EngineLoaded, &[("IBaseUI::Initialize", &key_values::UI_INITIALIZE)]),
    only_at(
        UiStarted,
        &[
            ("CKeyValuesSystem::AllocKeyValuesMemory", &key_values::ALLOCATE),
            (key_values::FREE_NAME, &key_values::FREE),
        ],
    ),
    only_at(EngineLoaded, &[("Cmd_AddCommand", &commands::ADD_COMMAND)]),
    only_at(ClientLoaded, &[("HUD_GetStudioModelInterface", &exports::STUDIO_INTERFACE)]),
    from(EngineLoaded, surface::HOOKS),
    from(EngineLoaded, &[("Key_SetBinding", &keys::SET_BINDING)]),
    from(EngineLoaded, &[("CVideoMode_Common::AdjustWindowForMode", &window::ADJUST_FOR_MODE)]),
    from(ClientStarted, &[("Key_Event", &keys::KEY_EVENT)]),
    from(ClientStarted, &[("Mod_LoadBrushModel", &scenery::goldsrc::LOAD_BRUSH_MODEL)]),
    from(ClientStarted, &[("GL_LoadTexture", &scenery::goldsrc::LOAD_TEXTURE)]),
    from(
        ClientStarted,
        &[("R_LoadSkys", &scenery::goldsrc::LOAD_SKY), ("glTexImage2D", &scenery::goldsrc::TEX_IMAGE)],
    ),
    from(ClientStarted, &[(overlay::NET_GRAPH_NAME, &overlay::NET_GRAPH)]),
    from(ClientStarted, &[("SCR_DrawFps", &overlay::DRAW_FPS)]),
    from(ClientStarted, &[("R_RenderView", &overlay::RENDER_VIEW)]),
    from(StudioConnected, &[("R_StudioSetupSkin", &skins::SET_UP_SKIN)]),
];

static XASH: &[Group] = &[
    from(ClientStarted, &[("Key_SetBinding", &keys::SET_BINDING)]),
    from(ClientStarted, &[("Key_Event", &keys::XASH_KEY_EVENT)]),
    from(ClientStarted, &[("Mod_LoadBrushModel", &scenery::xash::LOAD_BRUSH_MODEL)]),
    from(ClientStarted, &[("GL_LoadTexture", &scenery::xash::LOAD_TEXTURE)]),
    from(ClientStarted, &[("R_LoadSkys", &scenery::xash::SET_UP_SKY)]),
    from(ClientStarted, &[(overlay::NET_GRAPH_NAME, &overlay::NET_GRAPH)]),
    from(ClientStarted, &[("SCR_DrawFps", &overlay::XASH_DRAW_FPS)]),
    from(ClientStarted, &[("R_RenderView", &overlay::XASH_RENDER_FRAME)]),
    from(StudioConnected, &[("R_StudioSetupSkin", &skins::XASH_SET_UP_SKIN)]),
];

/// Each handler has the signature of the function that `targets.vdf` finds under that name.
pub fn groups(is_xash: bool) -> &'static [Group] {
    if is_xash { XASH } else { GOLDSRC }
}

impl Plugin {
    pub fn tick(&self, settings: Settings) {
        if self.features.settings.replace(settings).is_borderless != settings.is_borderless {
            self.set_borderless(settings.is_borderless);
        }
        let map = self.engine.map();
        if *self.features.map.borrow() != map {
            self.features.map.replace(map);
            self.clear_skins();
            self.engine.forget_warnings();
        }
        self.count_frame();
    }
}
