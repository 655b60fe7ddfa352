//! A plate for the line that the player is typing. The engine draws the line, since only it is given the
//! characters of other keyboards and of input methods.

use sdk::Vec2;
use sdk::camera::Policy;
use sdk::client::ui::{Canvas, Element, HudElement};
use sdk::client::{Client, Screen};

use super::{LAYOUT, paint, with_game};

/// What the element and the engine's question share.
#[derive(Default)]
pub struct Typing {
    /// The left of the plate's middle, once it has been laid out.
    start: Option<Vec2>,
    /// Whether the engine has asked since the last frame.
    is_under_way: bool,
}

impl Typing {
    pub fn place(&mut self, screen: &Screen) -> Option<Vec2> {
        self.is_under_way = true;
        Some(self.start? - Vec2::Y * screen.text_size("M").1 as f32 / 2.0)
    }
}

#[derive(Default)]
struct ChatLine;

sdk::hud_element!(ChatLine, LAYOUT, order = 1);

impl HudElement for ChatLine {
    fn needs(&self) -> Policy {
        Policy::empty()
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let rect = place.rect();
        let start = Some(Vec2::new(rect.x + canvas.px(paint::PADDING), rect.centre().y));
        let fresh = Typing { start, is_under_way: false };
        if with_game(client, |game| std::mem::replace(&mut game.hud.typing, fresh).is_under_way) {
            paint::striped_plate(canvas, rect, place.color("bgcolor"), place.color("fgcolor"));
        }
    }
}
