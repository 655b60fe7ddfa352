//! The word that tells everyone why nothing moves.

use sdk::camera::Policy;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Element, HudElement};

#[derive(Default)]
struct Paused;

sdk::hud_element!(Paused, crate::view::label::LAYOUT);

impl HudElement for Paused {
    fn needs(&self) -> Policy {
        Policy::empty()
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        if client.is_paused() {
            canvas.fill(place.rect(), place.color("bgcolor"));
            canvas.text_in(place.rect(), place.style(), canvas.tr("#Edit_Paused"));
        }
    }
}
