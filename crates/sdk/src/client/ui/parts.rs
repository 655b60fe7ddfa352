//! What a mod adds to the screen.

use std::any::Any;

use camera::Policy;

use super::{Canvas, Element, Event, Form, Key};
use crate::client::{Client, Incoming};

/// Something drawn over the view. Name it in [`hud_element!`](crate::hud_element).
///
/// Each client has one, made by `Default`, which lasts through map changes. Every method can reach the game's
/// state by [`Client::with_game`]. One that panics is reported, and the element gets no more calls.
#[allow(unused_variables)]
pub trait HudElement: Any {
    /// A message has come from the server, and the game has had it.
    fn message(&mut self, client: &Client, incoming: &Incoming) {}

    /// Runs each frame.
    fn think(&mut self, client: &Client) {}

    /// A key that no panel wanted has been pressed. Return true to keep it from its binding.
    fn key(&mut self, client: &Client, key: Key) -> bool {
        false
    }

    /// What a camera scene must allow for it to be drawn. With an empty policy it always is.
    fn needs(&self) -> Policy {
        Policy::HUD
    }

    /// Draws it. `place` is its block of the layout. A scene calls this only when the test looks, so whatever
    /// must happen anyway belongs in [`think`](Self::think).
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element);
}

/// The input that an open [`Panel`] takes from the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Takes {
    /// None but the keys that [`Panel::key`] claims, as for a scoreboard.
    Nothing,
    /// The mouse, and the keys that its controls use. The player can still walk.
    Mouse,
    /// The mouse and all keys, except the console's and the function keys.
    #[default]
    Everything,
}

/// A window of controls from a layout. Name it in [`panel!`](crate::panel), and show it by [`Client::open`].
///
/// It lives as a [`HudElement`] does, open or not. Its [`Form`] is made afresh each time that it opens.
#[allow(unused_variables)]
pub trait Panel: Any {
    /// The input that it takes while it is open.
    fn takes(&self) -> Takes {
        Takes::Everything
    }

    /// Whether Escape and the frame's cross close it. If not, Escape is left to the engine.
    fn may_dismiss(&self) -> bool {
        true
    }

    /// A message has come from the server, and the game has had it. The panel may be closed.
    fn message(&mut self, client: &Client, incoming: &Incoming) {}

    /// Runs each frame, even while it is closed.
    fn think(&mut self, client: &Client) {}

    /// It has opened: fill in its controls.
    fn opened(&mut self, client: &Client, form: &Form) {}

    /// It is about to be drawn: bring its controls up to date. A scene calls this only when the test looks.
    fn refresh(&mut self, client: &Client, form: &Form) {}

    /// Draws over its controls.
    fn draw(&mut self, client: &Client, canvas: Canvas, form: &Form) {}

    /// A key or mouse button has been pressed while it is open. Return true to keep it from the controls and
    /// from everything beneath.
    fn key(&mut self, client: &Client, form: &Form, key: Key) -> bool {
        false
    }

    /// The player has used one of its controls.
    fn event(&mut self, client: &Client, form: &Form, event: Event) {}

    /// It has closed. Its controls can be read for the last time.
    fn closed(&mut self, client: &Client, form: &Form) {}
}

/// Adds a [`HudElement`](crate::client::ui::HudElement) to every client.
///
/// Its place is the block of the [layout](crate::client::ui::Source) that has the type's name. Elements are drawn
/// in `order`, which is 0 unless given, and then by name. Those below 0 lie beneath `ClientGame::paint`.
#[macro_export]
macro_rules! hud_element {
    ($element:ident, $layout:expr $(, order = $order:expr)? $(,)?) => {
        $crate::__register_part!(Element, $element, $layout, 0 $(+ $order)?);
    };
}

/// Adds a [`Panel`](crate::client::ui::Panel) to every client, with its [layout](crate::client::ui::Source).
#[macro_export]
macro_rules! panel {
    ($panel:ident, $layout:expr $(,)?) => {
        $crate::__register_part!(Panel, $panel, $layout, 0);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __register_part {
    ($kind:ident, $part:ident, $layout:expr, $order:expr) => {
        $crate::__private::submit!($crate::client::ui::Registration::Part {
            name: stringify!($part),
            layout: $layout,
            order: $order,
            kind: ::core::any::TypeId::of::<$part>,
            create: $crate::client::ui::Maker::$kind(|| {
                ::std::boxed::Box::new(<$part as ::core::default::Default>::default())
            }),
        });
    };
}

/// Lays a scheme, given as a [`Source`](crate::client::ui::Source), over the toolkit's own. Where two schemes
/// give the same name, the one whose path sorts later counts.
#[macro_export]
macro_rules! scheme {
    ($scheme:expr) => {
        $crate::__private::submit!($crate::client::ui::Registration::Scheme($scheme));
    };
}

/// Adds the translations `<stem>_<language>.txt`, in any language, and the built-in text of some of them.
///
/// ```
/// sdk::translations!("resource/clock": english = r#"lang { Tokens { Clock_Title "Time" } }"#);
/// ```
#[macro_export]
macro_rules! translations {
    ($stem:literal: $($language:ident = $built_in:expr),+ $(,)?) => {$(
        $crate::__private::submit!($crate::client::ui::Registration::Translation {
            stem: $stem,
            language: stringify!($language),
            built_in: $built_in,
        });
    )+};
}
