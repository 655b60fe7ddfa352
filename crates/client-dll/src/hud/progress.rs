//! What the player is waiting for: the bomb to be planted or defused, or their next life.

use game::messages::{BarTime, RespawnBar};
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint, with_game};

/// When something began, and when it will end.
type Span = [f32; 2];

#[derive(Default)]
struct Progress {
    task: Option<Span>,
    respawn: Option<Span>,
    /// When the player began to wait for the next round.
    out_since: Option<f32>,
}

sdk::hud_element!(Progress, LAYOUT);

impl HudElement for Progress {
    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        } else if let Some(RespawnBar { from, until }) = incoming.read() {
            self.respawn = Some([from, until]);
        } else if let Some(BarTime { seconds }) = incoming.read() {
            self.task = (seconds > 0).then(|| [client.time(), client.time() + f32::from(seconds)]);
        }
    }

    fn think(&mut self, client: &Client) {
        let local = client.local_player();
        self.out_since =
            (!local.is_alive() && local.team != 0).then(|| self.out_since.unwrap_or(client.time()));
        self.task = self.task.filter(|&[_, until]| local.is_alive() && client.time() < until);
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some((label, span)) = self.wait(client) else { return };
        // A wait with no end in sight would be in the way of watching.
        let brief = self.out_since.filter(|_| span.is_none());
        let Some(canvas) = brief.map_or(Some(canvas), |since| paint::passing(client, canvas, place, since))
        else {
            return;
        };
        let rect = place.rect();
        let rect = if span.is_some() { rect } else { rect.split_top(canvas.px(18.0)).0 };
        canvas.fill(rect, place.color("bgcolor"));
        let (words, rest) = rect.inset(canvas.px(paint::PADDING), 0.0).split_top(canvas.px(18.0));
        canvas.text_in(words, paint::own_style(canvas, place, "BaseText", Align::Centre), canvas.tr(label));
        if let Some([from, until]) = span {
            let share = (client.time() - from) / (until - from).max(f32::EPSILON);
            paint::bar(canvas, rest.split_top(canvas.px(4.0)).0, share, place.color("fgcolor"));
        }
    }
}

impl Progress {
    fn wait(&self, client: &Client) -> Option<(&'static str, Option<Span>)> {
        let local = client.local_player();
        let (round, bomb) = with_game(client, |game| (game.roster.round, game.roster.bomb));
        let has_next_wave = with_game(client, |game| game.roster.wave.number < game.roster.wave.waves);
        if local.is_alive() {
            let label = if bomb.explodes_at > 0.0 { "#Hud_Defusing" } else { "#Hud_Planting" };
            self.task.map(|span| (label, Some(span)))
        } else if local.team == 0 || round.match_over {
            None
        } else if round.one_life {
            (!round.decided).then_some((if has_next_wave { "#Hud_NextWave" } else { "#Hud_NextRound" }, None))
        } else {
            self.respawn.map(|span| ("#Hud_Respawning", Some(span)))
        }
    }
}
