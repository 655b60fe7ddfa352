//! What to do, in a line, as a round begins.

use game::Team;
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint, with_game};

#[derive(Default)]
struct Objective {
    /// The round and the team that the player was last told about.
    told: Option<(u32, Team)>,
    mode: String,
    /// The side's own, and then the mode's.
    tokens: [String; 2],
    since: f32,
}

sdk::hud_element!(Objective, LAYOUT);

impl HudElement for Objective {
    fn needs(&self) -> Policy {
        Policy::NOTICES
    }

    fn message(&mut self, _: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        }
    }

    fn think(&mut self, client: &Client) {
        let local = client.local_player();
        let is_told = local.is_alive() && client.may(Policy::NOTICES);
        let Some(team) = Team::from_number(local.team).filter(|_| is_told) else { return };
        with_game(client, |game| {
            let (told, mode) = (Some((game.roster.rounds_begun, team)), &game.roster.mode);
            if self.told != told || self.mode != *mode {
                let tokens = [format!("#Aim_{mode}_{team}"), format!("#Aim_{mode}")];
                *self = Self { told, mode: mode.clone(), tokens, since: client.time() };
            }
        });
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let Some(canvas) = paint::passing(client, canvas, place, self.since) else { return };
        let Some(token) = self.tokens.iter().find(|token| canvas.has_token(token)) else { return };
        if with_game(client, |game| game.roster.round.decided) {
            return;
        }
        let style = paint::own_style(canvas, place, "BaseText", Align::Centre);
        paint::caption(canvas, place, style, &canvas.tr(token));
    }
}
