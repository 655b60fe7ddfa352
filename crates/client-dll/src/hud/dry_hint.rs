//! Says, once, that a gun has used its last round.

use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};
use sdk::weapon::WeaponId;

use super::{LAYOUT, is_fresh_start, paint};
use crate::names;

#[derive(Default)]
struct DryHint {
    /// The gun in hand, while it has rounds.
    watched: Option<WeaponId>,
    /// The name of the one that ran dry, and when.
    shown: Option<(String, f32)>,
}

sdk::hud_element!(DryHint, LAYOUT);

impl HudElement for DryHint {
    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        }
    }

    fn think(&mut self, client: &Client) {
        let local = client.local_player();
        let Some(weapon) = local.inventory.active().filter(|_| local.is_alive()) else {
            return *self = Self::default();
        };
        let has_rounds = weapon.loaded() > 0 || weapon.spare() > 0;
        let watched = std::mem::replace(&mut self.watched, has_rounds.then_some(weapon.id()));
        let spec = &client.arsenal()[weapon.id()];
        if watched == Some(weapon.id()) && !has_rounds && spec.gun.is_some() {
            self.shown = Some((spec.name.clone(), client.time()));
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some((name, since)) = &self.shown else { return };
        let Some(canvas) = paint::passing(client, canvas, place, *since) else { return };
        let room = paint::striped_plate(canvas, place.rect(), place.color("bgcolor"), canvas.color("Accent"));
        let (top, bottom) = room.split_top(room.height / 2.0);
        let style = paint::own_style(canvas, place, "Accent", Align::BottomLeft);
        canvas.text_in(top, style, canvas.tr("#Hud_Dry").with(&[&names::weapons(&canvas, name)]));
        let style = paint::own_style(canvas, place, "BaseText", Align::TopLeft);
        canvas.text_in(bottom, style, canvas.tr("#Hud_DryAdvice"));
    }
}
