//! A map as the radar shows it.

use formats::bsp::Bsp;
use sdk::client::Client;
use sdk::client::ui::{Canvas, Color, Image};
use sdk::log;

use super::floors::{self, Grid, SIDE};
use super::landmarks::Landmarks;

const LOWEST: Color = Color(68, 83, 100, 240);
const HIGHEST: Color = Color(122, 140, 158, 240);
const LEDGE: Color = Color(156, 171, 188, 245);
const WALL: Color = Color(184, 196, 210, 255);
/// A greater fall between two cells is outlined.
const LEDGE_HEIGHT: f32 = 26.0;
/// Floors that differ by less than this are never drawn as the lowest and the highest.
const LEAST_RELIEF: f32 = 160.0;

#[derive(Default)]
pub struct Chart {
    pub picture: Option<(Image, Grid)>,
    pub landmarks: Landmarks,
}

impl Chart {
    /// It is blank if the map cannot be read.
    pub fn of_this_map(client: &Client, canvas: Canvas) -> Self {
        let path = format!("maps/{}.bsp", client.map_name());
        let Some(file) = client.read_file(&path) else {
            log::warn!("the radar has no picture of {path}: there is no such file");
            return Self::default();
        };
        let bsp = match Bsp::parse(&file) {
            Ok(bsp) => bsp,
            Err(cause) => {
                log::warn!("the radar has no picture of {path}: {cause}");
                return Self::default();
            }
        };
        let entities = formats::entities::parse(&bsp.entities).unwrap_or_default();
        let (grid, heights) = floors::survey(&bsp, &entities);
        let image = canvas.set_image("hud/radar", SIDE as u32, SIDE as u32, &paint(&heights));
        Self { picture: image.map(|image| (image, grid)), landmarks: Landmarks::find(&bsp, &entities) }
    }
}

fn paint(heights: &[Option<f32>]) -> Vec<u8> {
    // A pit or a tower must not take all the shades, so the extremes are left out of the range.
    let mut sample: Vec<f32> = heights.iter().flatten().copied().step_by(7).collect();
    sample.sort_unstable_by(f32::total_cmp);
    let [low, high] = [2, 98].map(|percent| sample.get(sample.len() * percent / 100).copied().unwrap_or(0.0));
    let color = |cell: usize| {
        let mut beside = floors::neighbours(cell).filter_map(|other| heights[other]);
        match heights[cell] {
            None if beside.next().is_some() => WALL,
            None => Color::default(),
            Some(height) if beside.any(|other| height - other > LEDGE_HEIGHT) => LEDGE,
            Some(height) => {
                LOWEST.mix(HIGHEST, ((height - low) / (high - low).max(LEAST_RELIEF)).clamp(0.0, 1.0))
            }
        }
    };
    (0..heights.len())
        .map(color)
        .flat_map(|Color(red, green, blue, opacity)| [red, green, blue, opacity])
        .collect()
}
