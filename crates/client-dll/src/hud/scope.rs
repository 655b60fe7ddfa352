//! The view through a telescopic sight.

use sdk::client::{Client, Color};

use crate::plain::canvas::{Canvas, HEIGHT};

/// A wider view than this is a simple sight, through which the gun is still seen.
const WIDEST_SCOPE: f32 = 45.0;
const RADIUS: f32 = HEIGHT * 0.48;
const BLACK: Color = Color(0, 0, 0, 255);
const DOT: Color = Color(255, 60, 50, 255);

pub fn is_in_use(client: &Client) -> bool {
    client.local_player().inventory.zoom(&client.arsenal()).is_some()
        && client.field_of_view() <= WIDEST_SCOPE
}

pub fn draw(canvas: &Canvas) {
    let (middle, strip) = (canvas.width() / 2.0, canvas.snap(1.0));
    for row in 0..(HEIGHT / strip).ceil() as u16 {
        let top = f32::from(row) * strip;
        let half_chord = (RADIUS.powi(2) - (top + strip / 2.0 - HEIGHT / 2.0).powi(2)).max(0.0).sqrt();
        canvas.fill(0.0, top, middle - half_chord + strip, strip, BLACK);
        canvas.fill(middle + half_chord, top, middle, strip, BLACK);
    }
    let hair = canvas.snap(0.5);
    canvas.fill(0.0, HEIGHT / 2.0, canvas.width(), hair, BLACK);
    canvas.fill(middle, 0.0, hair, HEIGHT, BLACK);
    canvas.fill(middle - hair, HEIGHT / 2.0 - hair, 3.0 * hair, 3.0 * hair, DOT);
}
