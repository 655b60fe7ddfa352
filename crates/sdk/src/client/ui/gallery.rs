//! A panel with every control, for trying a scheme, a language or a renderer.

use glam::Vec2;

use super::{Align, Canvas, Color, Event, Form, Panel, Source};
use crate::client::Client;

const PICTURE: &str = "vgui/gallery";
const PICTURE_SIDE: u32 = 128;
const NAMES: [&str; 9] =
    ["Ada", "穿越火线", "Zoë", "100% %s1", "#Gallery_Title", "Борис", "Fay", "Gus", "Hal"];

#[derive(Default)]
struct Gallery {
    has_picture: bool,
}

crate::panel!(Gallery, Source::new("resource/ui/gallery.res", include_str!("gallery.res")));
crate::translations!("resource/gallery":
    english = include_str!("gallery_english.txt"),
    schinese = include_str!("gallery_schinese.txt"),
);
crate::commands! {
    /// Shows a panel with every kind of control, in the present scheme and language.
    client "vgui_gallery" => |client, _| {
        client.toggle::<Gallery>();
        Ok(())
    };
}

impl Panel for Gallery {
    fn opened(&mut self, _: &Client, form: &Form) {
        let pixel = |x: u32, y: u32| {
            [(x * 2) as u8, (y * 2) as u8, if (x / 16 + y / 16).is_multiple_of(2) { 90 } else { 220 }, 255]
        };
        if !std::mem::replace(&mut self.has_picture, true) {
            let pixels: Vec<_> =
                (0..PICTURE_SIDE).flat_map(|y| (0..PICTURE_SIDE).flat_map(move |x| pixel(x, y))).collect();
            form.ui().set_image(PICTURE, PICTURE_SIDE, PICTURE_SIDE, &pixels);
        }
        for (row, name) in NAMES.iter().enumerate() {
            form.control("List").set_row(row, &[name, &(40 - 4 * row)]);
        }
    }

    fn refresh(&mut self, _: &Client, form: &Form) {
        form.control("Progress").set_value(form.control("Slider").value() / 100.0);
    }

    fn draw(&mut self, _: &Client, canvas: Canvas, form: &Form) {
        let (Some(place), Some(picture)) = (form.control("Drawing").rect(), canvas.image(PICTURE)) else {
            return;
        };
        let (degrees, radius) = (form.control("Slider").value() * 3.6, place.height / 2.0);
        let (centre, turn) = (place.corner() + radius, Vec2::from_angle(degrees.to_radians()));
        canvas.draw_round(picture, centre, radius - 1.0, Color::WHITE, |at| {
            0.5 + turn.rotate(at) / radius / 2.0
        });
        canvas.ring(centre, [radius - canvas.px(3.0), radius], Color::BLACK);
        canvas.arc(centre, [radius - canvas.px(3.0), radius], [0.0, degrees], canvas.color("Accent"));
        let (bar, rest) = place.split_left(place.height + canvas.px(8.0)).1.split_top(radius);
        canvas.gradient_across(bar, canvas.color("Accent"), canvas.color("Accent").faded(0.0));
        let style = canvas.font("DefaultBold").colored(Color::WHITE).aligned(Align::Centre).shadowed();
        canvas.text_in(bar, style, format_args!("{degrees:.0}°"));
        canvas.line(rest.point(Align::BottomLeft), rest.point(Align::TopRight), canvas.px(1.0), Color::WHITE);
    }

    fn event(&mut self, client: &Client, form: &Form, event: Event) {
        let (Event::Command(name) | Event::Changed(name) | Event::Submitted(name)) = event else { return };
        form.control("Status").set_text(form.ui().tr("#Gallery_Used").with(&[&name]));
        if name == "Close" {
            client.close::<Self>();
        }
    }
}
