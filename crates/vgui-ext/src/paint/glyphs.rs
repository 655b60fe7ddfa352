//! The glyph atlas. A glyph is measured when first asked for, and drawn into a page when first seen.

use std::collections::HashMap;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::Vec2;
use ttf_parser::{GlyphId, OutlineBuilder};
use vgui_api::{Font, GlyphBox, Rect};

use super::Faces;
use super::textures::Textures;

const PAGE: usize = 512;
/// The tallest line whose glyphs fit on a page.
pub const TALLEST: u16 = 400;
/// Past either, the atlas starts over between two frames.
const MOST_PAGES: usize = 32;
const MOST_GLYPHS: usize = 30_000;
const CLEAR: [u8; 4] = [255, 255, 255, 0];
/// Blending without gamma thins light letters on a dark ground, and this gives the weight back.
const THICKENING: f32 = 0.8;

/// Where a glyph is on its page, and where it goes from the pen at the top of the line.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub page: u32,
    pub part: Rect,
    pub rect: Rect,
}

struct Glyph {
    face: u16,
    id: GlyphId,
    /// Pixels for each unit of the face, across and up.
    scale: Vec2,
    /// The outline's origin from the pen.
    origin: Vec2,
    advance: f32,
    /// `None` until it is drawn; and then `None` inside for one with no ink.
    stamp: Option<Option<Stamp>>,
}

#[derive(Default)]
pub struct Glyphs {
    known: HashMap<(u16, u16, char), Glyph>,
    shelves: Shelves,
}

impl Glyphs {
    pub fn advance(&mut self, faces: &mut Faces, font: Font, character: char) -> f32 {
        let key = (font.face, font.tall, character);
        match self.known.get(&key) {
            Some(glyph) => glyph.advance,
            None => self.known.entry(key).or_insert(Glyph::measure(faces, font, character)).advance,
        }
    }

    /// For a glyph that has been measured.
    pub fn stamp(
        &mut self,
        faces: &Faces,
        textures: &mut Textures,
        font: Font,
        character: char,
    ) -> Option<Stamp> {
        let glyph = self.known.get_mut(&(font.face, font.tall, character))?;
        if glyph.stamp.is_none() {
            glyph.stamp = Some(glyph.draw(faces, textures, &mut self.shelves));
        }
        glyph.stamp?
    }

    /// A glyph's place, and its opacities out of the atlas.
    pub fn copy(
        &mut self,
        faces: &mut Faces,
        textures: &mut Textures,
        font: Font,
        character: char,
    ) -> (GlyphBox, Vec<u8>) {
        let advance = self.advance(faces, font, character);
        let ascent = self.known[&(font.face, font.tall, character)].origin.y;
        let Some(Stamp { page, part, rect: ink }) = self.stamp(faces, textures, font, character) else {
            return (GlyphBox { ink: Rect::default(), advance, ascent }, Vec::new());
        };
        let [left, top] = [part.x, part.y].map(|share| (share * PAGE as f32) as usize);
        let rows = textures[page].pixels.chunks(PAGE).skip(top).take(ink.height as usize);
        let opacities = rows.flat_map(|row| &row[left..][..ink.width as usize]).map(|pixel| pixel[3]);
        (GlyphBox { ink, advance, ascent }, opacities.collect())
    }

    pub fn make_room(&mut self, textures: &mut Textures) {
        if self.shelves.used > MOST_PAGES || self.known.len() > MOST_GLYPHS {
            self.known.clear();
            self.shelves = Shelves { pages: std::mem::take(&mut self.shelves.pages), ..Shelves::default() };
            for &page in self.shelves.pages.iter().skip(MOST_PAGES) {
                textures[page].replace([1, 1], [CLEAR]);
                textures[page].pixels.shrink_to_fit();
            }
        }
    }
}

impl Glyph {
    fn measure(faces: &mut Faces, font: Font, character: char) -> Self {
        let (number, id) = faces.glyph(font.face, character);
        let (wanted, face) = (faces.parse(font.face), faces.parse(number));
        let line_scale =
            font.height() / (f32::from(wanted.ascender()) - f32::from(wanted.descender())).max(1.0);
        // A borrowed glyph keeps the line's baseline and its em.
        let scale = line_scale * f32::from(wanted.units_per_em()) / f32::from(face.units_per_em());
        // There is no hinting, but small letters are much sharper for ending on a pixel's edge.
        let x_height =
            face.x_height().filter(|_| number == font.face).map_or(0.0, |it| f32::from(it) * scale);
        let stretch = if x_height >= 3.0 { (x_height + 0.15).round() / x_height } else { 1.0 };
        let exact = f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * scale;
        let origin =
            Vec2::new((exact.round() - exact) / 2.0, (f32::from(wanted.ascender()) * line_scale).round());
        Self {
            face: number,
            id,
            scale: Vec2::new(scale, -scale * stretch),
            origin,
            advance: exact.round(),
            stamp: None,
        }
    }

    fn draw(&self, faces: &Faces, textures: &mut Textures, shelves: &mut Shelves) -> Option<Stamp> {
        let face = faces.parse(self.face);
        let bounds =
            face.outline_glyph(self.id, &mut Outline::new(None, Vec2::ZERO, Vec2::ZERO, Vec2::ZERO))?;
        let place = |x: i16, y: i16| self.origin + Vec2::new(x.into(), y.into()) * self.scale;
        let corner = place(bounds.x_min, bounds.y_max).floor();
        let size = place(bounds.x_max, bounds.y_min).ceil() - corner + Vec2::X;
        let (page, left, top) = shelves.reserve(textures, size.x as usize, size.y as usize)?;
        let mut rasterizer = Rasterizer::new(size.x as usize, size.y as usize);
        let mut outline =
            Outline::new(Some(&mut rasterizer), self.origin - corner, self.scale, size - Vec2::X);
        face.outline_glyph(self.id, &mut outline)?;
        let texture = &mut textures[page];
        rasterizer.for_each_pixel_2d(|x, y, covered| {
            let opacity = covered.min(1.0).powf(THICKENING) * 255.0;
            texture.pixels[(top + y as usize) * PAGE + left + x as usize][3] = opacity.round() as u8;
        });
        texture.version = texture.version.wrapping_add(1);
        let part = Rect::at(Vec2::new(left as f32, top as f32) / PAGE as f32, size / PAGE as f32);
        Some(Stamp { page, part, rect: Rect::at(corner, size) })
    }
}

/// Pages are filled in rows, with a clear pixel round each glyph.
#[derive(Default)]
struct Shelves {
    pages: Vec<u32>,
    used: usize,
    x: usize,
    y: usize,
    row_height: usize,
}

impl Shelves {
    fn reserve(
        &mut self,
        textures: &mut Textures,
        width: usize,
        height: usize,
    ) -> Option<(u32, usize, usize)> {
        if width.max(height) > PAGE - 2 || width.min(height) == 0 {
            return None;
        }
        if self.x + width + 2 > PAGE {
            (self.x, self.y, self.row_height) = (0, self.y + self.row_height, 0);
        }
        if self.used == 0 || self.y + height + 2 > PAGE {
            if self.used == self.pages.len() {
                self.pages.push(textures.add());
            }
            textures[self.pages[self.used]].replace([PAGE; 2], std::iter::repeat_n(CLEAR, PAGE * PAGE));
            (self.used, self.x, self.y, self.row_height) = (self.used + 1, 0, 0, 0);
        }
        let place = (self.pages[self.used - 1], self.x + 1, self.y + 1);
        (self.x, self.row_height) = (self.x + width + 1, self.row_height.max(height + 1));
        Some(place)
    }
}

/// Hands an outline to the rasterizer. With none it only lets the parser find the bounds.
struct Outline<'a> {
    rasterizer: Option<&'a mut Rasterizer>,
    origin: Vec2,
    scale: Vec2,
    limit: Vec2,
    first: Point,
    last: Point,
}

impl<'a> Outline<'a> {
    fn new(rasterizer: Option<&'a mut Rasterizer>, origin: Vec2, scale: Vec2, limit: Vec2) -> Self {
        Self { rasterizer, origin, scale, limit, first: Point::default(), last: Point::default() }
    }

    fn place(&self, x: f32, y: f32) -> Point {
        let at = (self.origin + Vec2::new(x, y) * self.scale).min(self.limit).max(Vec2::ZERO);
        point(at.x, at.y)
    }

    fn go_to(&mut self, to: Point, draw: impl FnOnce(&mut Rasterizer, Point)) {
        let from = std::mem::replace(&mut self.last, to);
        if let Some(rasterizer) = &mut self.rasterizer {
            draw(rasterizer, from);
        }
    }
}

impl OutlineBuilder for Outline<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.first = self.place(x, y);
        self.last = self.first;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.go_to(to, |it, from| it.draw_line(from, to));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        self.go_to(to, |it, from| it.draw_quad(from, control, to));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (one, other, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.go_to(to, |it, from| it.draw_cubic(from, one, other, to));
    }

    fn close(&mut self) {
        let to = self.first;
        self.go_to(to, |it, from| it.draw_line(from, to));
    }
}
