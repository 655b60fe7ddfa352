//! Changing the mouse's sensitivity by key, with a brief readout.

use sdk::CommandResult;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Source};

use crate::input::SENSITIVITY;

const LAYOUT: Source =
    Source::new("resource/ui/panel_sensitivity.res", include_str!("../../resource/ui/panel_sensitivity.res"));
const STEP: f32 = 0.1;
const MOST: f32 = 20.0;
const SHOWN_SECONDS: f32 = 1.5;
const FADE_SECONDS: f32 = 0.3;

sdk::commands! {
    /// Raises `sensitivity` by 0.1, and shows it.
    client "sensitivity_up" => |client, _| change(client, STEP);
    /// Lowers `sensitivity` by 0.1, and shows it.
    client "sensitivity_down" => |client, _| change(client, -STEP);
}

fn change(client: &Client, by: f32) -> CommandResult {
    let before = SENSITIVITY.get(client);
    // One that was typed beyond the keys' range is not pulled into it.
    let after = (((before + by) * 1000.0).round() / 1000.0).min(MOST.max(before)).max(STEP.min(before));
    client.set_cvar("sensitivity", after);
    client.with_part(|readout: &mut Sensitivity| readout.changed_at = Some(client.time()));
    Ok(())
}

#[derive(Default)]
struct Sensitivity {
    changed_at: Option<f32>,
}

sdk::hud_element!(Sensitivity, LAYOUT, order = 10);

impl HudElement for Sensitivity {
    fn think(&mut self, client: &Client) {
        self.changed_at.take_if(|at| (client.time() - *at).abs() > SHOWN_SECONDS);
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some(changed_at) = self.changed_at else { return };
        let canvas = canvas.faded((changed_at + SHOWN_SECONDS - client.time()) / FADE_SECONDS);
        let (inside, style) = (place.rect().inset(canvas.px(8.0), 0.0), place.style());
        canvas.fill(place.rect(), place.color("bgcolor"));
        canvas.text_in(inside, style.aligned(Align::Left), canvas.tr("#Sensitivity"));
        let number = place.font("number_font").colored(place.color("number_color")).aligned(Align::Right);
        let value = SENSITIVITY.get(client);
        let decimals = if (value * 10.0 - (value * 10.0).round()).abs() < 0.01 { 1 } else { 2 };
        canvas.text_in(inside, number, format_args!("{value:.decimals$}"));
    }
}
