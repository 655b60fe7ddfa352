//! Drawing with the engine's own rectangles.

use game::Team;
use sdk::client::{Color, Screen};

/// Every screen is this many units tall.
pub const HEIGHT: f32 = 480.0;

pub const WHITE: Color = Color(240, 240, 235, 255);
pub const GREY: Color = Color(170, 175, 180, 255);
pub const PANEL: Color = Color(10, 14, 20, 150);

pub fn team_color(team: Team) -> Color {
    match team {
        Team::Gr => Color(110, 175, 255, 255),
        Team::Bl => Color(255, 120, 85, 255),
    }
}

/// Which part of something its x gives.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    pub fn left_edge(self, x: f32, width: f32) -> f32 {
        match self {
            Self::Left => x,
            Self::Centre => x - width / 2.0,
            Self::Right => x - width,
        }
    }
}

/// The screen in units that scale with its height, so that one layout serves every resolution.
pub struct Canvas<'a> {
    screen: &'a Screen<'a>,
    pixels_per_unit: f32,
}

impl<'a> Canvas<'a> {
    pub fn new(screen: &'a Screen) -> Self {
        Self { screen, pixels_per_unit: screen.height().max(1) as f32 / HEIGHT }
    }

    pub fn width(&self) -> f32 {
        self.screen.width() as f32 / self.pixels_per_unit
    }

    fn pixels(&self, units: f32) -> i32 {
        (units * self.pixels_per_unit).round() as i32
    }

    /// The nearest length that is a whole number of pixels, for shapes that must stay even.
    pub fn snap(&self, units: f32) -> f32 {
        self.pixels(units).max(1) as f32 / self.pixels_per_unit
    }

    pub fn fill(&self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        self.screen.fill(self.pixels(x), self.pixels(y), self.pixels(width), self.pixels(height), color);
    }
}
