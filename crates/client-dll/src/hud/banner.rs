//! Who has won the round, or the match; and which side the player has changed to.

use game::Team;
use game::messages::RoundState;
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Element, HudElement};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint, with_game};
use crate::theme;

#[derive(Default)]
struct Banner {
    /// The winner of a round without teams, who may leave while it shows.
    champion: Option<String>,
    /// The team that the player last played for.
    side: Option<Team>,
    changed_sides_at: Option<f32>,
}

sdk::hud_element!(Banner, LAYOUT);

impl HudElement for Banner {
    fn needs(&self) -> Policy {
        Policy::NOTICES
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            *self = Self::default();
        } else if let Some(round) = incoming.read::<RoundState>() {
            self.champion = client.player_name(round.winner).filter(|_| round.no_teams);
        }
    }

    fn think(&mut self, client: &Client) {
        let local = client.local_player();
        if let Some(team) =
            Team::from_number(local.team).filter(|_| local.is_alive() && client.may(Policy::NOTICES))
            && self.side.replace(team).is_some_and(|before| before != team)
        {
            self.changed_sides_at = Some(client.time());
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let round = with_game(client, |game| game.roster.round);
        let (canvas, team) = if round.decided {
            (canvas, Team::from_number(round.winner).filter(|_| !round.no_teams))
        } else {
            let since = self.changed_sides_at.filter(|_| !round.no_teams);
            let Some(canvas) = since.and_then(|since| paint::passing(client, canvas, place, since)) else {
                return;
            };
            (canvas, self.side)
        };
        let color = if team.is_some() { theme::team_color(team) } else { "Accent" };
        let rect = place.rect();
        paint::ribbon(canvas, rect, place.color("bgcolor"));
        for edge in [rect.split_top(canvas.px(1.0)).0, paint::foot(rect, canvas.px(1.0))] {
            paint::ribbon(canvas, edge, canvas.color(color));
        }
        let (title, rest) = rect.inset(canvas.px(12.0), canvas.px(2.0)).split_top(canvas.px(21.0));
        let style = paint::own_style(canvas, place, color, Align::Centre);
        match (&self.champion, team) {
            (_, Some(Team::Gr)) => canvas.text_in(title, style, canvas.tr("#Team_GR")),
            (_, Some(Team::Bl)) => canvas.text_in(title, style, canvas.tr("#Team_BL")),
            (Some(name), None) => canvas.text_in(title, style, name),
            (None, None) => canvas.text_in(title, style, canvas.tr("#Hud_Draw")),
        };
        let verdict = match (team.is_some() || self.champion.is_some(), round.match_over) {
            _ if !round.decided => "#Hud_NewSide",
            (true, true) => "#Hud_WinsMatch",
            (true, false) => "#Hud_WinsRound",
            (false, true) => "#Hud_MatchOver",
            (false, false) => "#Hud_RoundOver",
        };
        canvas.text_in(rest, paint::style(canvas, "HudText", "BaseText", Align::Centre), canvas.tr(verdict));
    }
}
