//! Turns shapes, images and text into a frame's triangles.

mod faces;
mod glyphs;
mod images;
mod list;
mod shapes;
mod system_fonts;
mod text;
mod textures;

use std::rc::Rc;

pub use faces::Faces;
pub use textures::Texture;
use vgui_api::{Font, GlyphBox, Host, Image};

pub struct Painter {
    pub list: list::DrawList,
    pub textures: textures::Textures,
    pub images: images::Images,
    pub faces: Faces,
    pub transcript: text::Transcript,
    glyphs: glyphs::Glyphs,
}

impl Painter {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self {
            list: Default::default(),
            textures: Default::default(),
            images: images::Images::new(host.clone()),
            faces: Faces::new(host),
            transcript: Default::default(),
            glyphs: Default::default(),
        }
    }

    pub fn begin_frame(&mut self, keeps_texts: bool) {
        self.list.clear();
        self.transcript.restart(keeps_texts);
        self.glyphs.make_room(&mut self.textures);
    }

    pub fn glyph(&mut self, font: Font, character: char) -> (GlyphBox, Vec<u8>) {
        self.glyphs.make_room(&mut self.textures);
        let font = Font { tall: font.tall.min(glyphs::TALLEST), ..font };
        self.glyphs.copy(&mut self.faces, &mut self.textures, font, character)
    }

    pub fn image(&mut self, path: &str) -> Option<Image> {
        self.images.get(&mut self.textures, path)
    }
}
