//! One VGUI2 panel over the whole screen. It is how the engine has the menu drawn, and gives it input.

use std::cell::Cell;
use std::ffi::{c_int, c_void};

use glam::Vec2;
use vgui_api::Key;

use super::GoldSrc;
use super::classes::{EnginePanels, Factory, Message, Object, Panel, Panels, Surface, Vgui, methods, object};
use super::keys;
use crate::Signal;
use crate::edge::Text;

const MENUS_ROOT: c_int = 2;
const ARROW: usize = 2;

pub struct Sheet {
    vgui: Vgui,
    panels: Panels,
    surface: Surface,
    /// 0 once it has been freed.
    handle: Cell<Panel>,
    is_shown: Cell<bool>,
}

impl Sheet {
    pub fn find(factories: &[Factory]) -> Option<(Self, Panel)> {
        let (vgui, panels, surface) =
            (Vgui::find(factories)?, Panels::find(factories)?, Surface::find(factories)?);
        let parent = EnginePanels::find(factories)?.panel(MENUS_ROOT);
        Some((Self { vgui, panels, surface, handle: Cell::new(0), is_shown: Cell::new(false) }, parent))
    }

    pub fn create(&self, parent: Panel) {
        let handle = self.vgui.new_panel();
        self.handle.set(handle);
        self.panels.set_client(handle, &CLIENT);
        self.panels.set_parent(handle, parent);
        // Only a popup is given the keys, and frees the cursor.
        self.surface.make_popup(handle, false, false, false, true, true);
        self.panels.set_visible(handle, false);
    }

    pub fn free(&self) {
        let handle = self.handle.take();
        if handle != 0 {
            self.panels.set_parent(handle, 0);
            self.vgui.free_panel(handle);
        }
    }

    pub fn size(&self) -> [c_int; 2] {
        let [mut width, mut height] = [0; 2];
        self.surface.screen_size(&mut width, &mut height);
        [width, height]
    }

    pub fn show(&self, is_shown: bool) {
        let (handle, [width, height]) = (self.handle.get(), self.size());
        if handle != 0 && self.is_shown.replace(is_shown) != is_shown {
            self.panels.set_size(handle, width, height);
            self.panels.set_visible(handle, is_shown);
            if is_shown {
                self.panels.move_to_front(handle);
            }
        }
    }
}

impl GoldSrc {
    fn sheet(&self) -> Option<&Sheet> {
        self.started.get().map(|started| &started.sheet)
    }

    fn shown_sheet(&self) -> Option<&Sheet> {
        self.sheet().filter(|sheet| sheet.is_shown.get())
    }

    fn hear(&self, message: Message) {
        let Some(sheet) = self.shown_sheet() else { return };
        let number = |key| message.number(Text::of(key), 0);
        let (name, key) = (message.name().read(), keys::of_keyboard(number(c"code")));
        match (&*name, key) {
            ("CursorMoved", _) => {
                self.send(Signal::Point(Vec2::new(number(c"xpos") as f32, number(c"ypos") as f32)))
            }
            ("MouseFocusTicked", _) => sheet.surface.set_cursor(ARROW),
            ("MousePressed" | "MouseDoublePressed", _) => {
                self.send(Signal::Press(keys::of_mouse(number(c"code"))))
            }
            ("MouseReleased", _) => self.send(Signal::Release(keys::of_mouse(number(c"code")))),
            ("MouseWheeled", _) => {
                self.send(Signal::Press(if number(c"delta") > 0 { Key::WHEEL_UP } else { Key::WHEEL_DOWN }))
            }
            // The engine opens and closes the menu by Escape itself, and the key still comes here.
            ("KeyCodeTyped", Some(Key::ESCAPE)) if !self.menu().is_some_and(|menu| menu.uses_escape()) => {}
            ("KeyCodeTyped", Some(key)) if self.menu().is_none() => self.press_without_menu(key),
            ("KeyCodeTyped", Some(key)) => self.send(Signal::Press(key)),
            ("KeyCodeReleased", Some(key)) => self.send(Signal::Release(key)),
            ("KeyTyped", _) => {
                let typed = char::from_u32(number(c"unichar") as u32).filter(|it| !"`~".contains(*it));
                typed.into_iter().for_each(|typed| self.send(Signal::Type(typed)));
            }
            _ => {}
        }
    }
}

fn set(places: [&mut c_int; 4], values: [c_int; 4]) {
    places.into_iter().zip(values).for_each(|(place, value)| *place = value);
}

methods! {
    fn handle() -> Panel = |edge| edge.sheet().map_or(0, |sheet| sheet.handle.get());
    fn paint(_: bool, _: bool) = |edge| if let Some(sheet) = edge.shown_sheet() {
        sheet.surface.flush_text();
        edge.draw();
    };
    fn panel_at(_: c_int, _: c_int, _: bool) -> Panel = |edge| edge.shown_sheet().map_or(0, |it| it.handle.get());
    fn inset(top: &mut c_int, left: &mut c_int, right: &mut c_int, bottom: &mut c_int) = |_| {
        set([top, left, right, bottom], [0; 4])
    };
    fn clip(left: &mut c_int, top: &mut c_int, right: &mut c_int, bottom: &mut c_int) = |edge| {
        let [width, height] = edge.sheet().map(Sheet::size).unwrap_or_default();
        set([left, top, right, bottom], [0, 0, width, height])
    };
    fn hear(message: Option<Message>, _: Panel) = |edge| message.into_iter().for_each(|it| edge.hear(it));
    fn name() -> Text<'static> = |_| Text::of(c"MindTeamMenu");
    fn delete() = |edge| edge.sheet().into_iter().for_each(Sheet::free);

    // The panel has no children, scheme or focus order. On Windows a method clears its own arguments from the
    // stack, so these differ by how many they have.
    fn nothing() -> usize = |_| 0;
    fn nothing_for_one(_: *const c_void) -> usize = |_| 0;
    fn nothing_for_two(_: c_int, _: c_int) = |_| ();
}

/// `IClientPanel`.
#[rustfmt::skip]
static CLIENT: Object = object![@
    handle, /* Think */ nothing, /* PerformApplySchemeSettings */ nothing, paint, /* Repaint */ nothing,
    panel_at, inset, clip, /* OnChildAdded */ nothing_for_one, /* OnSizeChanged */ nothing_for_two,
    /* InternalFocusChanged */ nothing_for_one, /* RequestInfo */ nothing_for_one,
    /* RequestFocus */ nothing_for_one, /* RequestFocusPrev */ nothing_for_one,
    /* RequestFocusNext */ nothing_for_one, hear, /* GetCurrentKeyFocus */ handle, /* GetTabPosition */ nothing,
    name, /* GetClassName */ name, /* GetScheme */ nothing, /* IsProportional */ nothing,
    /* IsAutoDeleteSet */ nothing, delete, /* QueryInterface */ nothing_for_one, /* GetPanel */ nothing,
    /* GetModuleName */ name,
];
