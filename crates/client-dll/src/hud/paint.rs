//! The strokes that every element's look is made of.

use std::fmt::Display;

use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Color, Element, Image, Rect, TextStyle};

const FADE_SECONDS: f32 = 0.4;
/// In a layout's units, between a plate's edge and what is on it.
pub const PADDING: f32 = 5.0;

/// A font and a colour of the scheme.
pub fn style(canvas: Canvas, font: &str, color: &str, align: Align) -> TextStyle {
    canvas.font(font).colored(canvas.color(color)).aligned(align)
}

/// The element's own font in a colour of the scheme.
pub fn own_style(canvas: Canvas, place: Element, color: &str, align: Align) -> TextStyle {
    place.font("font").colored(canvas.color(color)).aligned(align)
}

/// The canvas for something that appeared at `since`, and fades away at the end of the element's `seconds`.
pub fn passing<'a>(client: &Client, canvas: Canvas<'a>, place: Element, since: f32) -> Option<Canvas<'a>> {
    // The clock can step back a little, and starts over with a map.
    let left = place.number("seconds").unwrap_or(0.0) - (client.time() - since).abs();
    (left > 0.0).then(|| canvas.faded(left / FADE_SECONDS))
}

/// True and false by turns, twice a second.
pub fn blink(client: &Client) -> bool {
    (client.time() * 2.0).fract() < 0.5
}

/// A plate with a coloured stripe down its left. Returns the room on it.
pub fn striped_plate(canvas: Canvas, rect: Rect, ground: Color, stripe: Color) -> Rect {
    let (edge, rest) = rect.split_left(canvas.px(2.0));
    canvas.fill(edge, stripe);
    canvas.fill(rest, ground);
    rest.inset(canvas.px(PADDING), 0.0)
}

/// A plate that fades out towards both ends.
pub fn ribbon(canvas: Canvas, rect: Rect, color: Color) {
    let end = (rect.width / 4.0).min(canvas.px(30.0)).round();
    let (left, rest) = rect.split_left(end);
    let (middle, right) = rest.split_left(rest.width - end);
    canvas.gradient_across(left, color.faded(0.0), color);
    canvas.fill(middle, color);
    canvas.gradient_across(right, color, color.faded(0.0));
}

/// A line of text on a ribbon that fits it, underlined in the element's `fgcolor`.
pub fn caption(canvas: Canvas, place: Element, style: TextStyle, text: &dyn Display) {
    let block = place.rect();
    let width = (canvas.measure(style.font, text).x + canvas.px(70.0)).min(block.width);
    let rect = block.place([width, block.height].into(), Align::Centre).rounded();
    ribbon(canvas, rect, place.color("bgcolor"));
    ribbon(canvas, foot(rect, canvas.px(1.0)), place.color("fgcolor"));
    canvas.text_in(rect, style, text);
}

pub fn bar(canvas: Canvas, rect: Rect, share: f32, color: Color) {
    let (full, empty) = rect.split_left((rect.width * share).round());
    canvas.fill(full, color);
    canvas.fill(empty, canvas.color("HudTrack"));
}

/// The lowest `height` pixels of a rectangle.
pub fn foot(rect: Rect, height: f32) -> Rect {
    rect.split_top(rect.height - height).1
}

/// The largest rectangle of an image's shape that fits in `room`.
pub fn fitted(image: Image, room: Rect, align: Align) -> Rect {
    room.place(image.size * (room.size() / image.size).min_element(), align).rounded()
}
