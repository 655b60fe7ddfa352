//! The bag chooser.

use game::BAGS;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, Event, Form, Panel, Rect, Source, Takes};

use super::{Question, answer_by_mouse, show_while, with_panels};
use crate::hud::{paint, silhouette};
use crate::names;

const LAYOUT: Source =
    Source::new("resource/ui/panel_bags.res", include_str!("../../resource/ui/panel_bags.res"));
const BUTTONS: [&str; BAGS] = ["Bag1", "Bag2", "Bag3", "Bag4", "Bag5", "Bag6", "Bag7"];

#[derive(Default)]
struct BagChooser;

sdk::panel!(BagChooser, LAYOUT);

impl Panel for BagChooser {
    fn takes(&self) -> Takes {
        Takes::Mouse
    }

    fn think(&mut self, client: &Client) {
        show_while::<Self>(client, |panels, _| matches!(panels.question, Some(Question::Bag)));
    }

    fn refresh(&mut self, client: &Client, form: &Form) {
        with_panels(client, |panels| {
            let (ui, bags, when) = (form.ui(), &panels.bags, form.control("When"));
            match bags.swap_seconds(client) {
                Some(left) => {
                    when.set_text(ui.tr("#Bags_Now").with(&[&left.ceil()])).set_color(ui.color("Good"))
                }
                None => when.set_text(ui.tr("#Bags_NextLife")).set_color(ui.color("Accent")),
            };
            for ((name, line), number) in BUTTONS.into_iter().zip(&bags.lines).zip(1..) {
                form.control(name).set_enabled(!line.is_empty()).set_checked(number == bags.chosen);
            }
        });
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, form: &Form) {
        let (look, arsenal) = (canvas.element(LAYOUT, "Bags"), client.arsenal());
        for (index, button) in BUTTONS.map(|name| form.control(name)).into_iter().enumerate() {
            let Some(rect) = button.rect().filter(|_| button.is_visible()) else { continue };
            let first = with_panels(client, |panels| {
                let line = &panels.bags.lines[index];
                draw_bag(canvas.clipped(rect), look, rect, index + 1, line);
                arsenal.iter().map(|(_, spec)| spec).find(|spec| line.split(", ").next() == Some(&spec.name))
            });
            if let Some(image) = first.flatten().and_then(|spec| silhouette::of(client, canvas, spec)) {
                let room =
                    rect.split_left(look.length("key_wide")).1.split_left(look.length("picture_wide")).0;
                let room = room.inset(canvas.px(3.0), canvas.px(4.0));
                canvas.draw_image(image, paint::fitted(image, room, Align::Centre), canvas.color("BaseText"));
            }
        }
    }

    fn event(&mut self, client: &Client, _: &Form, event: Event) {
        answer_by_mouse(client, event);
    }
}

fn draw_bag(canvas: Canvas, look: Element, rect: Rect, number: usize, contents: &str) {
    let (key, rest) = rect.split_left(look.length("key_wide"));
    let (_, rest) = rest.split_left(look.length("picture_wide"));
    let strong = look.font("weapon_font").colored(canvas.color("BaseText")).aligned(Align::Left);
    let dim = look.font("rest_font").colored(look.color("rest_color")).aligned(Align::Left);
    canvas.text_in(key, strong.colored(canvas.color("Accent")).aligned(Align::Centre), number);
    if contents.is_empty() {
        canvas.text_in(rest, dim, canvas.tr("#Bags_Empty"));
        return;
    }
    let (first, others) = contents.split_once(", ").unwrap_or((contents, ""));
    let (top, bottom) = rest.inset(canvas.px(2.0), canvas.px(1.0)).split_top(strong.font.height());
    canvas.text_in(top, strong, names::weapons(&canvas, first));
    canvas.text_in(bottom, dim, names::weapons(&canvas, others));
}
