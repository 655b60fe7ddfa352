//! The score and clock at the top, and the notices in the middle.

use game::Team;
use game::messages::RoundState;
use sdk::client::{Client, Color};

use crate::plain::canvas::{Align, Canvas, GREY, PANEL, WHITE, team_color};
use crate::plain::digits;

const OUTCOME_TOP: f32 = 56.0;
const NOTICE_TOP: f32 = 330.0;

pub fn draw_score(canvas: &Canvas, round: &RoundState, now: f32) {
    let centre = canvas.width() / 2.0;
    canvas.fill(centre - 76.0, 8.0, 152.0, 34.0, PANEL);
    for (team, score, x) in
        [(Team::Gr, round.gr_score, centre - 52.0), (Team::Bl, round.bl_score, centre + 52.0)]
    {
        let color = if round.no_teams { WHITE } else { team_color(Some(team)) };
        digits::draw(canvas, x, 23.0, Align::Centre, 18.0, format_args!("{score}"), color);
        canvas.fill(x - 24.0, 40.0, 48.0, 2.0, color);
    }
    if round.ends_at > 0.0 {
        let left = (round.ends_at - now).ceil() as u32;
        digits::draw(
            canvas,
            centre,
            18.0,
            Align::Centre,
            10.0,
            format_args!("{}:{:02}", left / 60, left % 60),
            WHITE,
        );
    }
    if round.goal > 0 {
        digits::draw(canvas, centre, 33.0, Align::Centre, 8.0, format_args!("{}", round.goal), GREY);
    }
}

pub fn draw_outcome(canvas: &Canvas, client: &Client, round: &RoundState) {
    if !round.decided {
        return;
    }
    let team = Team::from_number(round.winner).filter(|_| !round.no_teams);
    let winner = match team {
        Some(Team::Gr) => Some("GLOBAL RISK".to_owned()),
        Some(Team::Bl) => Some("BLACK LIST".to_owned()),
        None => client.player_name(round.winner),
    };
    let verb = if round.match_over { "WINS THE MATCH" } else { "WINS" };
    banner(
        canvas,
        OUTCOME_TOP,
        &winner.map_or("DRAW".to_owned(), |name| format!("{name} {verb}")),
        team_color(team),
    );
}

pub fn draw_notice(canvas: &Canvas, text: &str) {
    banner(canvas, NOTICE_TOP, text, WHITE);
}

pub fn draw_progress(canvas: &Canvas, [from, until]: [f32; 2], now: f32) {
    const WIDTH: f32 = 160.0;
    let share = ((now - from) / (until - from).max(f32::EPSILON)).clamp(0.0, 1.0);
    let (left, top) = ((canvas.width() - WIDTH) / 2.0, NOTICE_TOP + canvas.line_height() + 14.0);
    canvas.fill(left - 2.0, top - 2.0, WIDTH + 4.0, 8.0, PANEL);
    canvas.fill(left, top, WIDTH * share, 4.0, WHITE);
}

fn banner(canvas: &Canvas, top: f32, text: &str, color: Color) {
    let (centre, width) = (canvas.width() / 2.0, canvas.text_width(text) + 24.0);
    canvas.fill(centre - width / 2.0, top, width, canvas.line_height() + 8.0, PANEL);
    canvas.text(centre, top + 4.0, Align::Centre, text, color);
}
