//! The tables that the client library is given.

mod effects;
mod event_api;
mod hud;
pub(super) mod stubs;
mod system;
mod world;

use std::cell::{Cell, RefCell};

use engine_abi::*;

use self::stubs::inert;
use super::edit;

pub(super) struct Tables {
    engine: Cell<cl_enginefunc_t>,
    triangles: Cell<triangleapi_t>,
    effects: Cell<efx_api_t>,
    events: Cell<event_api_t>,
    demos: Cell<demo_api_t>,
    net: Cell<net_api_t>,
    /// What `EV_PushPMStates` saved.
    pushed_solids: Cell<Option<i32>>,
    /// The one dynamic light, which every caller is given.
    light: Cell<dlight_t>,
    /// The frames and size of each HUD sprite, whose handle is its place here plus one.
    sprites: RefCell<Vec<hud::HudSprite>>,
}

impl Tables {
    /// Some entries are the same functions as in `shared`.
    pub fn new(shared: &playermove_t) -> Self {
        let mut engine = cl_enginefunc_t::default();
        system::fill(&mut engine, shared);
        hud::fill(&mut engine);
        world::fill(&mut engine, shared);
        let events = event_api::table(&mut engine, shared);

        // There are no other servers to ask about.
        let mut net = net_api_t::default();
        inert!(net; InitNetworking Status SendRequest CancelRequest CancelAllRequests AdrToString CompareAdr
            StringToAdr ValueForKey RemoveKey SetValueForKey);
        Self {
            engine: engine.into(),
            triangles: hud::triangles().into(),
            effects: effects::table().into(),
            events: events.into(),
            demos: super::demo::table().into(),
            net: net.into(),
            pushed_solids: Cell::new(None),
            light: Cell::default(),
            sprites: RefCell::default(),
        }
    }

    /// Points the main table at the others. `self` must not move afterwards.
    pub fn link(&self) -> *mut cl_enginefunc_t {
        edit(&self.engine, |engine| {
            engine.pTriAPI = self.triangles.as_ptr();
            engine.pEfxAPI = self.effects.as_ptr();
            engine.pEventAPI = self.events.as_ptr();
            engine.pDemoAPI = self.demos.as_ptr();
            engine.pNetAPI = self.net.as_ptr();
        });
        self.engine.as_ptr()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_function_is_missing_from_any_table() {
        let shared = crate::playermove::PlayerMove::new();
        // SAFETY: it only copies function pointers.
        let tables = unsafe { shared.edit(|shared| Tables::new(shared)) };
        let Tables { engine, triangles, effects, events, demos, net, .. } = tables;
        let text = format!("{engine:#?} {triangles:#?} {events:#?} {demos:#?} {net:#?}");
        assert_eq!(text.lines().filter(|line| line.ends_with("None,")).collect::<Vec<_>>(), [""; 0]);
        // SAFETY: the table is nothing but optional function pointers.
        let addresses: [usize; size_of::<efx_api_t>() / size_of::<usize>()] =
            unsafe { std::mem::transmute(effects) };
        assert_eq!(addresses.iter().position(|&address| address == 0), None);
    }
}
