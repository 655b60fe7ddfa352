//! The screen effect over the death camera.

use game::cameras::Kind;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Element, HudElement};

pub const NAME: &str = "death";
const FADE_IN_TICKS: f32 = 10.0;

sdk::cvars! {
    /// Whether the picture loses its colour as you die.
    client static IS_WANTED: bool = ("cl_deathfilter", "1");
}

#[derive(Default)]
struct DeathFilter;

sdk::hud_element!(DeathFilter, super::label::LAYOUT);

impl HudElement for DeathFilter {
    fn think(&mut self, client: &Client) {
        let dying =
            client.scene().filter(|owner| owner.claim == Kind::Death.claim() && IS_WANTED.get(client));
        client.show_effect(
            NAME,
            dying.map_or(0.0, |owner| owner.clock.share(client.time(), 0.0, FADE_IN_TICKS)),
        );
    }

    fn draw(&mut self, _: &Client, _: Canvas, _: Element) {}
}
