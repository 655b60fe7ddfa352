use engine_abi::SCREENINFO;

use super::state::Flavour;
use super::{Client, Color};

/// The screen, while the HUD is drawn. Positions are pixels from the top left.
pub struct Screen<'c> {
    client: &'c Client,
    info: SCREENINFO,
}

impl<'c> Screen<'c> {
    pub(super) fn of(client: &'c Client) -> Self {
        let mut info = SCREENINFO { iSize: size_of::<SCREENINFO>() as i32, ..SCREENINFO::default() };
        client.engine.screen_info(&mut info);
        Self { client, info }
    }

    /// In pixels.
    pub fn width(&self) -> i32 {
        self.info.iWidth
    }

    /// In pixels.
    pub fn height(&self) -> i32 {
        self.info.iHeight
    }

    /// Fills a rectangle. The oldest engines can only brighten what is behind it.
    pub fn fill(&self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        let (engine, [r, g, b, a]) =
            (&self.client.engine, [color.0, color.1, color.2, color.3].map(i32::from));
        match self.client.flavour.get() {
            Flavour::OldGoldSrc => engine.fill_adding(x, y, width, height, r, g, b, a),
            _ => engine.fill_blending(x, y, width, height, r, g, b, a),
        }
    }

    /// Writes a line in the console's font, and returns the x at which it ends.
    pub fn text(&self, x: i32, y: i32, text: &str, color: Color) -> i32 {
        let [r, g, b] = [color.0, color.1, color.2].map(|part| f32::from(part) / 255.0);
        let mut end = x;
        for piece in literal_pieces(text) {
            self.client.engine.set_text_color(r, g, b);
            self.client.engine.draw_text(end, y, piece);
            end += self.measure(piece).0;
        }
        end
    }

    /// The width and height that [`text`](Self::text) gives a line.
    pub fn text_size(&self, text: &str) -> (i32, i32) {
        let sizes = literal_pieces(text).map(|piece| self.measure(piece));
        sizes.fold((0, 0), |(width, height), piece| (width + piece.0, height.max(piece.1)))
    }

    /// Draws an ASCII character in the HUD's font, which adds its light to the picture.
    pub(super) fn glyph(&self, x: i32, y: i32, code: u8, color: Color) {
        self.client.engine.draw_glyph(x, y, code.into(), color.0.into(), color.1.into(), color.2.into());
    }

    pub(super) fn glyph_size(&self, code: u8) -> (i32, i32) {
        (self.info.charWidths[usize::from(code)].into(), self.info.iCharHeight)
    }

    fn measure(&self, piece: &str) -> (i32, i32) {
        let (mut width, mut height) = (0, 0);
        self.client.engine.measure_text(piece, &mut width, &mut height);
        (width, height)
    }
}

/// Pieces that an engine draws as they are: Xash takes `^1` for a colour, and GoldSrc control codes.
fn literal_pieces(text: &str) -> impl Iterator<Item = &str> {
    text.split(char::is_control).flat_map(|part| part.split_inclusive('^'))
}
