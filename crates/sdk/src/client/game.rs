use std::any::Any;

use super::{Client, Controls, Incoming, Screen, Sight, View};
use crate::weapon::Action;
use crate::{Input, Vec2};

/// Makes this crate a client library, running a `Default` value of the [`ClientGame`] type given.
#[macro_export]
macro_rules! export_client {
    ($game:ty) => {
        $crate::__private::submit!($crate::__private::LinkedClient(|| {
            ::std::boxed::Box::new(<$game as ::core::default::Default>::default())
        }));
        $crate::__private::client_exports::symbols!($crate::__export_symbols);
    };
}

#[doc(hidden)]
pub struct LinkedClient(pub fn() -> Box<dyn ClientGame>);

inventory::collect!(LinkedClient);

/// What a player's client does that is particular to a game.
///
/// Movement and weapons are predicted without it. If a method panics, the console is told and the engine
/// gets a harmless answer for that call.
#[allow(unused_variables)]
pub trait ClientGame: Any {
    /// Turns what the player is doing into the next command.
    fn input(&mut self, client: &Client, controls: &Controls) -> Input;

    /// Places the camera and the view model, in each frame in which no [scene](super::CameraScene) has the view.
    fn view(&mut self, client: &Client, sight: &Sight) -> View;

    /// A message has come from the server.
    fn message(&mut self, client: &Client, incoming: &Incoming) {}

    /// The weapon of the player numbered `player` did something, and has been seen and heard doing it.
    ///
    /// The local player's own actions arrive at once, and once each, however prediction replays them.
    fn weapon_acted(&mut self, client: &Client, player: u8, action: &Action) {}

    /// Draws with the engine's own rectangles and font, beneath all else. They need no `vgui_dll`.
    ///
    /// It is called during a scene too, so ask what that [allows](Client::may).
    fn draw(&mut self, client: &Client, screen: &Screen) {}

    /// Draws with [the toolkit](super::ui), beneath panels. A scene calls it only when the test looks.
    fn paint(&mut self, client: &Client, canvas: super::ui::Canvas) {}

    /// The top left of the chat line, in pixels; none leaves it to the engine. The engine draws the line, and asks in
    /// each frame in which the player is typing.
    fn chat_line(&mut self, screen: &Screen) -> Option<Vec2> {
        None
    }

    /// The team of the player numbered `player`, for the engine's own displays; 0 for none.
    fn team_of(&self, player: u8) -> u8 {
        0
    }
}
