//! What lies behind the pages.

use glam::Vec2;
use vgui_api::{Align, Canvas, Color};

use crate::game::{Game, layout};
use crate::pictures;

const MAP_PICTURE: &str = "mainmenu/start_map";
/// Each slanting band's left edge and width, in shares of the screen's height from its right edge.
const BANDS: [(&str, f32, f32); 3] = [("band1", 0.62, 0.2), ("band2", 0.39, 0.05), ("band1", 0.31, 0.012)];
const SLANT: f32 = 0.45;

#[derive(Default)]
pub struct Backdrop {
    /// Whether the start map could be painted, once that has been tried.
    has_map: Option<bool>,
}

impl Backdrop {
    pub fn draw_over_game(canvas: Canvas) {
        canvas.fill(canvas.screen(), canvas.element(layout!("backdrop"), "Backdrop").color("shade"));
    }

    pub fn draw(&mut self, game: &Game, canvas: Canvas, shows_map: bool) {
        let (screen, block) = (canvas.screen(), canvas.element(layout!("backdrop"), "Backdrop"));
        canvas.gradient_down(screen, block.color("top"), block.color("bottom"));
        if let Some(image) = block.image("image") {
            let cover = image.size * (screen.size() / image.size).max_element();
            return canvas.draw_image(image, screen.place(cover, Align::Centre), Color::WHITE);
        }
        for (color, left, width) in BANDS {
            let corners =
                [(left, 1.0), (left - SLANT, 0.0), (left - SLANT - width, 0.0), (left - width, 1.0)];
            let corners =
                corners.map(|(x, y)| Vec2::new(screen.width - x * screen.height, y * screen.height));
            canvas.shape(corners, block.color(color));
        }
        let place = block.sibling("Map");
        if shows_map
            && place.is_visible()
            && *self.has_map.get_or_insert_with(|| pictures::paint_map(game, MAP_PICTURE, &game.start_map))
            && let Some(image) = canvas.image(MAP_PICTURE)
        {
            let size = image.size * (place.rect().size() / image.size).min_element();
            canvas.draw_image(
                image,
                place.rect().place(size, Align::Centre).rounded(),
                place.color("drawcolor"),
            );
        }
    }
}
