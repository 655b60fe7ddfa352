//! What is carried, a row to each number key. The rows stand on the block's foot, so the bomb's lifts the rest.

use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect};

use super::{LAYOUT, paint, silhouette};
use crate::names;

#[derive(Default)]
struct WeaponSlots;

sdk::hud_element!(WeaponSlots, LAYOUT);

impl HudElement for WeaponSlots {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let (local, arsenal) = (client.local_player(), client.arsenal());
        if !local.is_alive() {
            return;
        }
        let in_hand = local.inventory.active().map(|weapon| weapon.id());
        let in_slot = |slot: u8| {
            let arsenal = &arsenal;
            local.inventory.iter().filter(move |weapon| arsenal[weapon.id()].slot == slot)
        };
        let slots = (1..=9).filter(|&slot| in_slot(slot).next().is_some());
        let (block, gap) = (place.rect(), canvas.px(2.0));
        let step = place.length("rowtall").min(block.height / slots.clone().count() as f32).floor();
        for (from_foot, slot) in slots.rev().enumerate() {
            let y = block.bottom() - step * (from_foot + 1) as f32 + gap;
            let is_chosen = in_slot(slot).any(|weapon| Some(weapon.id()) == in_hand);
            let ground = place.color("bgcolor");
            let stripe = if is_chosen { canvas.color("Accent") } else { ground };
            let row = Rect { y, height: step - gap, ..block };
            let room = paint::striped_plate(canvas, row, ground, stripe);
            let (key, pictures) = room.moved([-gap, 0.0].into()).split_left(canvas.px(8.0));
            let key_style =
                paint::own_style(canvas, place, if is_chosen { "Accent" } else { "DimText" }, Align::Left);
            canvas.text(key.point(Align::Left), key_style, slot);

            let width = (pictures.width + gap) / in_slot(slot).count() as f32;
            for (column, weapon) in in_slot(slot).enumerate() {
                let spec = &arsenal[weapon.id()];
                let cell = Rect { x: pictures.x + width * column as f32, width, ..pictures };
                let color = match () {
                    () if spec.gun.is_some() && weapon.loaded() == 0 && weapon.spare() == 0 => "Danger",
                    () if spec.class == "bomb" => "Accent",
                    () if Some(weapon.id()) == in_hand => "BaseText",
                    () => "DimText",
                };
                match silhouette::of(client, canvas, spec) {
                    Some(image) => {
                        let rect = paint::fitted(image, cell.inset(0.0, canvas.px(4.0)), Align::Centre);
                        canvas.draw_image(image, rect, canvas.color(color));
                    }
                    None => {
                        _ = canvas.text_in(
                            cell,
                            paint::own_style(canvas, place, color, Align::Centre),
                            names::weapons(&canvas, &spec.name),
                        )
                    }
                }
            }
        }
    }
}
