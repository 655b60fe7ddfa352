//! Every texture's pixels. They stay here, so that a back end can be given them again.

use std::ops::{Index, IndexMut};

use glam::Vec2;
use vgui_api::Vertex;

pub const WHITE: u32 = 0;
/// Past this many texels to a pixel, a linear filter begins to skip some.
const DENSEST: f32 = 3.0;

#[derive(Clone, Default)]
pub struct Texture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 4]>,
    /// Counts changes to the pixels.
    pub version: u32,
    /// The texture that holds it at half size, and the version that was halved.
    half: Option<(u32, u32)>,
}

impl Texture {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32)
    }

    pub fn replace(&mut self, [width, height]: [usize; 2], pixels: impl IntoIterator<Item = [u8; 4]>) {
        (self.width, self.height, self.version) = (width, height, self.version.wrapping_add(1));
        self.pixels.clear();
        self.pixels.extend(pixels);
    }

    /// Gives clear pixels the colour of a neighbour, which the filter would otherwise blend to black.
    pub fn bleed(&mut self) {
        for index in 0..self.pixels.len() {
            if self.pixels[index][3] == 0 {
                let (x, y) = (index % self.width, index / self.width);
                let [red, green, blue, _] =
                    self.average(x.saturating_sub(1)..x + 2, y.saturating_sub(1)..y + 2);
                self.pixels[index] = [red, green, blue, 0];
            }
        }
    }

    /// Colours count by their opacity.
    fn average(&self, xs: std::ops::Range<usize>, ys: std::ops::Range<usize>) -> [u8; 4] {
        let (mut sums, mut opacity, mut count) = ([0; 3], 0, 0);
        for y in ys.start..ys.end.min(self.height) {
            for pixel in &self.pixels[y * self.width..][xs.start..xs.end.min(self.width)] {
                let weight = u32::from(pixel[3]);
                sums = [0, 1, 2].map(|part| sums[part] + u32::from(pixel[part]) * weight);
                (opacity, count) = (opacity + weight, count + 1);
            }
        }
        let [red, green, blue] = sums.map(|sum| (sum / opacity.max(1)) as u8);
        [red, green, blue, (opacity / count.max(1)) as u8]
    }
}

pub struct Textures(Vec<Texture>);

impl Default for Textures {
    fn default() -> Self {
        Self(vec![Texture { width: 1, height: 1, pixels: vec![[u8::MAX; 4]], ..Texture::default() }])
    }
}

impl Textures {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// A new texture, which must be given pixels before it is drawn.
    pub fn add(&mut self) -> u32 {
        self.0.push(Texture::default());
        self.0.len() as u32 - 1
    }

    /// The texture, or a smaller copy if the polygon shrinks it much. Engines blur their own mip-maps to taste.
    pub fn fitting(&mut self, mut id: u32, corners: &[Vertex]) -> u32 {
        let area = |point: fn(&Vertex) -> Vec2| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            edges.map(|(from, to)| point(from).perp_dot(point(to))).sum::<f32>().abs()
        };
        if id != WHITE {
            let share_a_pixel = area(|corner| corner.uv) / area(|corner| corner.at).max(1.0);
            while self[id].pixels.len() as f32 * share_a_pixel > DENSEST && self[id].pixels.len() > 1 {
                id = self.halved(id);
            }
        }
        id
    }

    fn halved(&mut self, id: u32) -> u32 {
        let (known, version) = (self[id].half, self[id].version);
        let half = known.map_or_else(|| self.add(), |(half, _)| half);
        if known != Some((half, version)) {
            let (mut small, whole) = (std::mem::take(&mut self[half]), &self[id]);
            let [width, height] = [whole.width, whole.height].map(|length| length.div_ceil(2));
            let corners = (0..height).flat_map(|y| (0..width).map(move |x| (2 * x, 2 * y)));
            small.replace([width, height], corners.map(|(x, y)| whole.average(x..x + 2, y..y + 2)));
            small.bleed();
            self[half] = small;
            self[id].half = Some((half, version));
        }
        half
    }
}

impl Index<u32> for Textures {
    type Output = Texture;

    fn index(&self, id: u32) -> &Texture {
        &self.0[id as usize]
    }
}

impl IndexMut<u32> for Textures {
    fn index_mut(&mut self, id: u32) -> &mut Texture {
        &mut self.0[id as usize]
    }
}
