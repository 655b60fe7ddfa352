//! Shows the server's menu, on a plate as large as its text.

use sdk::Vec2;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, Form, Panel, Rect, Source, Takes};

use super::menu::{Line, Span, Tone};
use super::{show_while, with_panels};

const LAYOUT: Source =
    Source::new("resource/ui/panel_menu.res", include_str!("../../resource/ui/panel_menu.res"));

#[derive(Default)]
struct ServerMenu;

sdk::panel!(ServerMenu, LAYOUT);

impl Panel for ServerMenu {
    fn takes(&self) -> Takes {
        Takes::Nothing
    }

    fn think(&mut self, client: &Client) {
        show_while::<Self>(client, |panels, _| panels.menu().is_some());
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, _: &Form) {
        let look = canvas.element(LAYOUT, "Menu");
        with_panels(client, |panels| panels.menu().map(|menu| draw(canvas, look, &menu.lines)));
    }
}

fn draw(canvas: Canvas, look: Element, lines: &[Line]) {
    let (room, padding, font) = (look.rect(), look.length("padding"), look.font("font"));
    let width = |spans: &[Span]| spans.iter().map(|span| canvas.measure(font, &span.text).x).sum::<f32>();
    let gap = |line: &Line| if line.right.is_empty() { 0.0 } else { 2.0 * padding };
    let widest = lines.iter().map(|it| width(&it.left) + gap(it) + width(&it.right)).fold(0.0, f32::max);
    // Plugins space their menus with empty lines, which need less room than a full one.
    let step = |line: &Line| {
        let is_blank = line.left.is_empty() && line.right.is_empty();
        (look.length("line_tall") / if is_blank { 2.0 } else { 1.0 }).round()
    };
    let size = Vec2::new(widest.ceil().max(look.length("least_wide")), lines.iter().map(step).sum());
    let size = (size + 2.0 * padding).min(Vec2::new(room.width, canvas.screen().height));
    // A long one grows upwards, clear of the chat.
    let plate = Rect::at(Vec2::new(room.x, room.y.min(room.bottom() - size.y).max(0.0)), size);
    canvas.fill(plate, look.color("plate_color"));
    canvas.fill(plate.split_left(canvas.px(2.0)).0, look.color("edge_color"));

    let write = |mut rest: Rect, spans: &[Span]| {
        for span in spans {
            let style = font.colored(look.color(color_key(span.tone))).aligned(Align::Left);
            let written = canvas.clipped(plate).text_in(rest, style, &span.text).width;
            rest = rest.split_left(written).1;
        }
    };
    let mut rest = plate.inset(padding, padding);
    for line in lines {
        let row;
        (row, rest) = rest.split_top(step(line));
        if row.height >= font.height() {
            let (left, right) = row.split_left(row.width - width(&line.right).ceil());
            write(left.split_left(left.width - gap(line) / 2.0).0, &line.left);
            // With a pixel to spare, so that rounding cannot cut its end short.
            write(Rect { width: right.width + 1.0, ..right }, &line.right);
        }
    }
}

fn color_key(tone: Tone) -> &'static str {
    match tone {
        Tone::White => "white",
        Tone::Yellow => "yellow",
        Tone::Red => "red",
        Tone::Dim => "dim",
    }
}
