//! The wave of a co-operative round, and its boss's health.

use game::messages::WaveState;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect};

use super::{LAYOUT, paint, with_game};

/// The boss changes its ways at each of these shares of its health.
const PHASE_MARKS: [f32; 2] = [1.0 / 3.0, 2.0 / 3.0];

/// There is none once the round is decided, when the banner needs the room.
fn wave(client: &Client) -> Option<WaveState> {
    with_game(client, |game| Some(game.roster.wave).filter(|it| it.number > 0 && !game.roster.round.decided))
}

#[derive(Default)]
struct Wave;

sdk::hud_element!(Wave, LAYOUT);

impl HudElement for Wave {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some(WaveState { number, waves, left, begins_at, .. }) = wave(client) else { return };
        let (token, color, count) = match begins_at {
            0.0 => ("#Hud_Wave", "BaseText", left),
            _ => ("#Hud_WaveComing", "Accent", (begins_at - client.time()).ceil() as u16),
        };
        canvas.fill(place.rect(), place.color("bgcolor"));
        let style = paint::own_style(canvas, place, color, Align::Centre);
        canvas.text_in(place.rect(), style, canvas.tr(token).with(&[&number, &waves, &count]));
    }
}

#[derive(Default)]
struct Boss;

sdk::hud_element!(Boss, LAYOUT);

impl HudElement for Boss {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some(wave) = wave(client).filter(|wave| wave.boss_health > 0) else { return };
        canvas.fill(place.rect(), place.color("bgcolor"));
        let (words, rest) = place.rect().inset(canvas.px(paint::PADDING), 0.0).split_top(canvas.px(15.0));
        let (token, color) = match wave.is_boss_shielded {
            true => ("#Hud_BossShielded", canvas.color("BaseText")),
            false => ("#Hud_Boss", place.color("fgcolor")),
        };
        canvas.text_in(words, paint::own_style(canvas, place, "BaseText", Align::Centre), canvas.tr(token));
        let bar = rest.split_top(canvas.px(6.0)).0;
        paint::bar(canvas, bar, f32::from(wave.boss_health) / 255.0, color);
        for share in PHASE_MARKS {
            let mark = Rect { x: bar.x + bar.width * share, width: canvas.px(1.5), ..bar };
            canvas.fill(mark.rounded(), place.color("markcolor"));
        }
    }
}
