//! HUD elements and panels, drawn by `vgui_dll`. `docs/ui.md` is the manual.
//!
//! ```
//! use sdk::client::Client;
//! use sdk::client::ui::{Canvas, Element, HudElement, Source};
//!
//! const LAYOUT: Source = Source::new(
//!     "resource/ui/clock.res",
//!     r#"layout { Clock { xpos r110 ypos 10 wide 100 tall 20 font DefaultLarge textAlignment east } }"#,
//! );
//!
//! #[derive(Default)]
//! struct Clock;
//!
//! sdk::hud_element!(Clock, LAYOUT);
//!
//! impl HudElement for Clock {
//!     fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
//!         canvas.text_in(place.rect(), place.style(), format_args!("{:.0}", client.time()));
//!     }
//! }
//! ```

mod facts;
mod gallery;
mod input;
mod parts;
mod registry;
mod toolkit;

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use glam::Vec2;
pub use parts::{HudElement, Panel, Takes};
#[doc(hidden)]
pub use registry::{Maker, Registration};
use registry::{Part, Slot};
pub use toolkit::Probe;
pub(crate) use toolkit::{Supply, Toolkit};
pub use vgui_api::{
    Align, Canvas, Color, Control, DrawnText, Element, Event, Font, Form, Image, Key, Phrase, Picture, Rect,
    Source, TextStyle, Ui, Vertex,
};

use super::Client;

/// One client's elements and panels.
#[derive(Default)]
pub(crate) struct Interface {
    pub toolkit: Toolkit,
    slots: OnceCell<Vec<Slot>>,
    /// How many times a panel has been opened. Later ones lie on top.
    openings: Cell<u64>,
    cursor: Cell<Option<Vec2>>,
    modifiers: Cell<vgui_api::Modifiers>,
}

impl Interface {
    fn slots(&self) -> &[Slot] {
        self.slots.get_or_init(Slot::all)
    }

    fn slot<T: Any>(&self) -> Option<&Slot> {
        self.slots().iter().find(|slot| slot.holds::<T>())
    }

    /// The open panels, from the bottom up or from the top down. They may open and close meanwhile.
    fn stack(&self, from_the_top: bool) -> impl Iterator<Item = (&Slot, Rc<Form>)> {
        let height = move |slot: &Slot| slot.wanted.get().map(|it| if from_the_top { !it } else { it });
        let mut passed = None;
        std::iter::from_fn(move || {
            let open = self.slots().iter().filter(|slot| height(slot) > passed && slot.form().is_some());
            let next = open.min_by_key(|slot| height(slot))?;
            passed = height(next);
            Some((next, next.form()?))
        })
    }
}

impl Client {
    /// Opens a [`Panel`] over the others, before the next frame. One that is open only comes to the top.
    ///
    /// Without [the toolkit](Self::has_ui) nothing happens.
    pub fn open<P: Panel>(&self) {
        match self.interface.slot::<P>() {
            Some(slot) => self.raise(slot),
            None => log::error!("{} cannot be opened; name it in sdk::panel!", std::any::type_name::<P>()),
        }
    }

    fn raise(&self, slot: &Slot) {
        if self.has_ui() && !slot.is_disabled() {
            self.interface.openings.set(self.interface.openings.get() + 1);
            slot.wanted.set(Some(self.interface.openings.get()));
        }
    }

    /// Closes a panel. Its own fields are kept, and its controls' state is not.
    pub fn close<P: Panel>(&self) {
        self.interface.slot::<P>().inspect(|slot| slot.wanted.set(None));
    }

    /// Opens a panel if it is closed, and closes it if it is open.
    pub fn toggle<P: Panel>(&self) {
        if self.is_open::<P>() { self.close::<P>() } else { self.open::<P>() }
    }

    /// The same by its type's name, as a layout's button might give it. Says whether there is such a panel.
    pub fn toggle_named(&self, name: &str) -> bool {
        let is_it = |slot: &&Slot| slot.is_panel && slot.name == name;
        let Some(slot) = self.interface.slots().iter().find(is_it) else { return false };
        if slot.wanted.take().is_none() {
            self.raise(slot);
        }
        true
    }

    /// Whether a panel is open, or about to be.
    pub fn is_open<P: Panel>(&self) -> bool {
        self.interface.slot::<P>().is_some_and(|slot| slot.wanted.get().is_some())
    }

    /// Runs `action` on this client's [`HudElement`] or [`Panel`] of type `T`. There is no answer from inside
    /// one of its own methods.
    pub fn with_part<T: Any, R>(&self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.interface.slot::<T>()?.call(self, "caller", |part| part.as_any().downcast_mut().map(action))?
    }

    /// Where the mouse's arrow is, while a panel has brought it out.
    pub fn cursor(&self) -> Option<Vec2> {
        self.interface.cursor.get()
    }

    pub(super) fn message_to_parts(&self, incoming: &super::Incoming) {
        for slot in self.interface.slots() {
            slot.call(self, "message", |part| match part {
                Part::Element(element) => element.message(self, incoming),
                Part::Panel(panel) => panel.message(self, incoming),
            });
        }
    }

    /// What must happen each frame, even if nobody looks.
    pub(super) fn update_parts(&self) {
        self.update_toolkit();
        for slot in self.interface.slots() {
            slot.call(self, "think", |part| match part {
                Part::Element(element) => element.think(self),
                Part::Panel(panel) => panel.think(self),
            });
        }
        self.settle_panels();
    }

    /// Makes and drops forms, as `open` and `close` asked. Here neither the game nor any part is busy.
    fn settle_panels(&self) {
        let interface = &self.interface;
        for slot in interface.slots() {
            match (slot.wanted.get(), slot.form()) {
                (Some(_), None) => {
                    let Some(ui) = self.ui() else { continue };
                    let form = Rc::new(Form::open(&ui, slot.layout));
                    slot.set_form(Some(form.clone()));
                    slot.call_panel(self, "opened", |panel| panel.opened(self, &form));
                }
                (None, Some(form)) => {
                    slot.set_form(None);
                    slot.call_panel(self, "closed", |panel| panel.closed(self, &form));
                }
                _ => continue,
            }
            interface.modifiers.take();
        }
        self.settle_cursor();
    }

    pub(super) fn draw_parts(&self) {
        let Some(ui) = self.interface.toolkit.is_watched().then(|| self.ui()).flatten() else { return };
        ui.frame(|canvas| {
            let slots = self.interface.slots();
            let (beneath, above) = slots.split_at(slots.partition_point(|slot| slot.order < 0));
            beneath.iter().for_each(|slot| self.draw_element(slot, canvas));
            if self.may(camera::Policy::HUD) {
                self.call_game("paint", |game| game.paint(self, canvas));
            }
            above.iter().for_each(|slot| self.draw_element(slot, canvas));
            self.draw_hud_texts(Some(canvas));
            for (slot, form) in self.interface.stack(false) {
                slot.call_panel(self, "draw", |panel| {
                    panel.refresh(self, &form);
                    form.draw();
                    panel.draw(self, canvas, &form);
                });
            }
            self.cursor().inspect(|&at| canvas.cursor(at));
        });
    }

    fn draw_element(&self, slot: &Slot, canvas: Canvas) {
        slot.call(self, "draw", |part| {
            let Part::Element(element) = part else { return };
            let place = canvas.element(slot.layout, slot.name);
            if place.is_visible() && self.may(element.needs()) {
                element.draw(self, canvas, place);
            }
        });
    }

    pub(super) fn stop_parts(&self) {
        self.interface.slots().iter().for_each(Slot::reset);
        self.interface.cursor.take();
        self.interface.toolkit.stop();
    }
}
