//! The score and the clock.

use std::fmt::{self, Display};

use game::Team;
use sdk::client::Client;
use sdk::client::ui::{Align, Canvas, Element, HudElement, Rect};

use super::icons::Stencil;
use super::{LAYOUT, local_number, paint, with_game};
use crate::roster::Roster;
use crate::theme;

const HURRY_SECONDS: u32 = 10;
/// Of the block's width, each side's share.
const SIDE: f32 = 0.32;

/// Whole seconds, shown with minutes.
#[derive(Clone, Copy)]
pub struct Clock(u32);

impl Clock {
    /// The time to the bomb's going off, or else to the round's end.
    pub fn of(roster: &Roster, now: f32) -> Option<Self> {
        let end = [roster.bomb.explodes_at, roster.round.ends_at].into_iter().find(|&end| end > 0.0)?;
        (!roster.round.decided).then(|| Self(((end - now).ceil() as u32).min(999 * 60)))
    }
}

impl Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{:02}", self.0 / 60, self.0 % 60)
    }
}

struct Side {
    tag: &'static str,
    points: i32,
    color: &'static str,
    is_own: bool,
}

#[derive(Default)]
struct Score;

sdk::hud_element!(Score, LAYOUT);

impl HudElement for Score {
    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let (plates, beneath) = place.rect().split_top(place.rect().height - canvas.px(7.0));
        let size = [(plates.width * SIDE).round(), plates.height].into();
        with_game(client, |game| {
            let (roster, ends) = (&game.roster, [Align::TopLeft, Align::TopRight]);
            for ((side, team), end) in sides(roster, local_number(client)).iter().zip(Team::ALL).zip(ends) {
                let rect = plates.place(size, end);
                draw_side(canvas, place, rect, side);
                if roster.round.one_life && !roster.round.no_teams && !roster.round.match_over {
                    let row = Rect { x: rect.x, width: rect.width, ..paint::foot(beneath, canvas.px(6.0)) };
                    draw_lives(canvas, place, row, roster, team);
                }
            }
            draw_clock(client, canvas, place, plates.inset(size.x + canvas.px(2.0), 0.0), roster);
        });
    }
}

/// The teams; or, with none, the player and the best of the rest.
fn sides(roster: &Roster, me: u8) -> [Side; 2] {
    let round = &roster.round;
    if round.no_teams {
        let best = |is_me: bool| {
            let lines = Team::ALL.into_iter().flat_map(|team| roster.members(team));
            lines.filter(|line| (line.player == me) == is_me).map(|line| line.frags.into()).max().unwrap_or(0)
        };
        return [("#Hud_You", "Accent", true), ("#Hud_Rival", "BaseText", false)]
            .map(|(tag, color, is_own)| Side { tag, points: best(is_own), color, is_own });
    }
    [(Team::Gr, "#Hud_Tag_GR", round.gr_score), (Team::Bl, "#Hud_Tag_BL", round.bl_score)].map(
        |(team, tag, points)| Side {
            tag,
            points: points.into(),
            color: theme::team_color(Some(team)),
            is_own: roster.team_of(me) == Some(team),
        },
    )
}

fn draw_side(canvas: Canvas, place: Element, rect: Rect, side: &Side) {
    let color = canvas.color(side.color);
    canvas.fill(rect, place.color("bgcolor"));
    if side.is_own {
        canvas.gradient_down(rect, color.faded(0.0), color.faded(0.3));
    }
    canvas.fill(paint::foot(rect, canvas.px(1.5)), color);
    let (points, tag) = rows(canvas, rect);
    canvas.text_in(points, paint::own_style(canvas, place, "BaseText", Align::Centre), side.points);
    canvas.text_in(tag, paint::style(canvas, "HudSmall", side.color, Align::Centre), canvas.tr(side.tag));
}

/// A pip for each of a team, lit while they live, from the clock outwards.
fn draw_lives(canvas: Canvas, place: Element, row: Rect, roster: &Roster, team: Team) {
    let living = roster.members(team).filter(|line| roster.is_alive(line.player)).count();
    let (count, gap) = (roster.members(team).count(), canvas.px(1.0));
    let step = ((row.width + gap) / count as f32).min(canvas.px(9.0));
    for pip in 0..count {
        let offset = step * pip as f32;
        let x = if team == Team::Gr { row.right() - offset - step + gap } else { row.x + offset };
        let lit = canvas.color(theme::team_color(Some(team)));
        let rect = Rect { x, width: step - gap, ..row }.rounded();
        canvas.fill(rect, place.color("bgcolor"));
        if pip < living {
            canvas.fill(rect.inset(if step >= 5.0 * gap { gap } else { 0.0 }, gap), lit);
        }
    }
}

fn draw_clock(client: &Client, canvas: Canvas, place: Element, rect: Rect, roster: &Roster) {
    canvas.fill(rect, place.color("bgcolor"));
    let (mut time, note) = rows(canvas, rect);
    let clock = Clock::of(roster, client.time());
    let is_ticking = clock.is_some() && roster.bomb.explodes_at > 0.0;
    let small = |color| paint::style(canvas, "HudSmall", color, Align::Centre);
    if is_ticking {
        let sign;
        (sign, time) = time.inset(canvas.px(4.0), 0.0).split_left(canvas.px(15.0));
        Stencil::new(canvas, sign, canvas.color(if paint::blink(client) { "Danger" } else { "Accent" }))
            .bomb();
        canvas.text_in(note, small("Danger"), canvas.tr("#Hud_Planted"));
    } else if roster.round.goal > 0 {
        canvas.text_in(note, small("DimText"), canvas.tr("#Hud_Goal").with(&[&roster.round.goal]));
    } else {
        time = rect;
    }
    let large = |color| paint::style(canvas, "HudMedium", color, Align::Centre);
    match clock {
        Some(clock) if is_ticking || clock.0 <= HURRY_SECONDS => canvas.text_in(time, large("Danger"), clock),
        Some(clock) => canvas.text_in(time, large("BaseText"), clock),
        None => canvas.text_in(time, large("DimText"), "-:--"),
    };
}

/// A plate's figure, and the caption beneath.
fn rows(canvas: Canvas, plate: Rect) -> (Rect, Rect) {
    let (figure, rest) = plate.split_top(plate.height - canvas.px(14.0));
    (figure.moved([0.0, canvas.px(1.0)].into()), rest.split_top(canvas.px(11.0)).0)
}
