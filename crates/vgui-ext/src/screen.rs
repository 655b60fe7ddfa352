use glam::Vec2;
use vgui_api::Rect;

/// The screen that layouts are written for.
const REFERENCE: Vec2 = Vec2::new(640.0, 480.0);
const LONGEST_SIDE: f32 = 16_384.0;

#[derive(Clone, Copy)]
pub struct Screen {
    pub size: Vec2,
    pub seconds: f64,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new(REFERENCE, 0.0)
    }
}

impl Screen {
    pub fn new(size: Vec2, seconds: f64) -> Self {
        let size = if size.is_finite() { size } else { REFERENCE };
        Self { size: size.round().clamp(Vec2::ONE, Vec2::splat(LONGEST_SIDE)), seconds }
    }

    /// VGUI2 goes by the height alone, which pushes things off a screen narrower than 4:3.
    pub fn scale(self) -> f32 {
        (self.size / REFERENCE).min_element()
    }

    /// A length of the toolkit's own, in whole pixels and at least one.
    pub fn px(self, units: f32) -> f32 {
        (units * self.scale()).round().max(1.0)
    }

    pub fn rect(self) -> Rect {
        Rect::at(Vec2::ZERO, self.size)
    }
}
