//! Where a frame's triangles go. They arrive clipped, so a back end only keeps textures and draws.

mod opengl;
mod raster;
mod xash;

use glam::Vec2;
use opengl::Numbering;
pub use raster::Raster;
use vgui_api::abi::Surface;
use vgui_api::{Output, Vertex};

use crate::paint::{Painter, Texture};

pub trait Backend {
    /// The screen in pixels, if it knows better than the client does.
    fn screen_size(&self) -> Option<Vec2> {
        None
    }

    /// Uploads and draws come between this and `end`.
    fn begin(&mut self, _size: Vec2) {}
    /// Makes or replaces a texture, to be filtered linearly and clamped at its edges.
    fn upload(&mut self, id: u32, texture: &Texture);
    /// Blends triangles over the picture, or adds them to it.
    fn draw(&mut self, id: u32, adds: bool, triangles: &[Vertex]);
    fn end(&mut self) {}
}

/// The back end for a real screen, if it can be had.
pub fn connect(output: Output) -> Option<Box<dyn Backend>> {
    match output.surface() {
        Surface::Image => None,
        Surface::Xash => Some(Box::new(xash::Xash::connect(output)?)),
        Surface::OpenGl => Some(Box::new(opengl::OpenGl::connect(Numbering::Apart)?)),
        Surface::XashOpenGl => Some(Box::new(opengl::OpenGl::connect(Numbering::Generated)?)),
    }
}

/// A back end, and which version of each texture it has.
pub struct Presenter<B: ?Sized> {
    pub backend: Box<B>,
    versions: Vec<Option<u32>>,
}

impl<B: Backend + ?Sized> Presenter<B> {
    pub fn new(backend: Box<B>) -> Self {
        Self { backend, versions: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.versions.clear();
    }

    pub fn present(&mut self, painter: &Painter, size: Vec2) {
        if painter.list.batches().next().is_none() {
            return;
        }
        self.versions.resize(painter.textures.count(), None);
        self.backend.begin(size);
        for (id, adds, triangles) in painter.list.batches() {
            let texture = &painter.textures[id];
            if self.versions[id as usize].replace(texture.version) != Some(texture.version) {
                self.backend.upload(id, texture);
            }
            self.backend.draw(id, adds, triangles);
        }
        self.backend.end();
    }
}
