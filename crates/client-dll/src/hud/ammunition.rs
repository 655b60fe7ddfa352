//! The weapon in hand, and its rounds.

use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect};

use super::{LAYOUT, paint, silhouette};
use crate::names;

/// A magazine with no more than this share left is running out.
const LOW: f32 = 0.25;

#[derive(Default)]
struct Ammunition;

sdk::hud_element!(Ammunition, LAYOUT);

impl HudElement for Ammunition {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let (local, arsenal) = (client.local_player(), client.arsenal());
        let Some(weapon) = local.inventory.active().filter(|_| local.is_alive()) else { return };
        let spec = &arsenal[weapon.id()];
        canvas.fill(place.rect(), place.color("bgcolor"));
        let inside = place.rect().inset(canvas.px(paint::PADDING + 1.0), canvas.px(3.0));
        let (left, right) =
            inside.split_left(if spec.gun.is_some() { canvas.px(68.0) } else { inside.width });
        let (picture, name) = left.split_top(left.height - canvas.px(13.0));
        if let Some(image) = silhouette::of(client, canvas, spec) {
            let rect = paint::fitted(image, picture.inset(0.0, canvas.px(2.0)), Align::Centre);
            canvas.draw_image(image, rect, canvas.color("BaseText"));
        }
        let caption = |color| paint::style(canvas, "HudName", color, Align::Centre);
        if local.inventory.is_reloading() {
            canvas.text_in(name, caption("Accent"), canvas.tr("#Hud_Reloading"));
        } else {
            canvas.text_in(name, caption("DimText"), names::weapons(&canvas, &spec.name));
        }

        let Some(gun) = &spec.gun else { return };
        let share = f32::from(weapon.loaded()) / f32::from(gun.magazine.max(1));
        let color = if share <= LOW { "Danger" } else { "BaseText" };
        let (numbers, gauge) = right.split_left(canvas.px(6.0)).1.split_top(canvas.px(33.0));
        let spare_at = numbers.point(Align::BottomRight) - sdk::Vec2::Y * canvas.px(3.0);
        let spare_style = paint::style(canvas, "HudMedium", "DimText", Align::BottomRight);
        let spare = canvas.text(spare_at, spare_style, format_args!("/ {}", weapon.spare()));
        let loaded_at = [spare.x - canvas.px(3.0), numbers.bottom()].into();
        canvas.text(loaded_at, paint::own_style(canvas, place, color, Align::BottomRight), weapon.loaded());
        let gauge = Rect { y: gauge.y + canvas.px(1.0), height: canvas.px(3.0), ..gauge };
        paint::bar(canvas, gauge, share, canvas.color(color));
    }
}
