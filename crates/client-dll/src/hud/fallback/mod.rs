//! Enough to play by when there is no toolkit: cross hair, scope, health, ammunition and score.

mod canvas;
mod digits;

use game::Team;
use sdk::client::ui::Rect;
use sdk::client::{Client, Color, Screen};

use self::canvas::{Align, Canvas, GREY, HEIGHT, PANEL, WHITE, team_color};
use super::crosshair::{self, Kick};
use super::scope;
use super::score::Clock;
use crate::roster::Roster;

const GREEN: Color = Color(90, 255, 120, 255);
const RED: Color = Color(255, 76, 64, 255);
const MARGIN: f32 = 12.0;
const PLATE: [f32; 2] = [104.0, 34.0];
const LOW_HEALTH: i32 = 25;

pub fn draw(client: &Client, screen: &Screen, roster: &Roster, kick: Kick) {
    let (canvas, local) = (Canvas::new(screen), client.local_player());
    if scope::is_in_use(client) {
        draw_scope(&canvas);
    } else if let Some(opening) = kick.opening(client) {
        let whole = Rect::new(0.0, 0.0, screen.width() as f32, screen.height() as f32);
        let pixels = |units: f32| (units * whole.height / HEIGHT).round().max(1.0);
        for it in crosshair::strokes(whole, pixels(3.0 + opening), pixels(5.0), pixels(1.0)) {
            screen.fill(it.x as i32, it.y as i32, it.width as i32, it.height as i32, GREEN);
        }
    }
    draw_score(&canvas, roster, client.time());
    if !local.is_alive() {
        return;
    }
    let [width, height] = PLATE;
    let (top, row) = (HEIGHT - MARGIN - height, HEIGHT - MARGIN - height / 2.0);
    let color = if local.health <= LOW_HEALTH { RED } else { WHITE };
    canvas.fill(MARGIN, top, width, height, PANEL);
    digits::draw(
        &canvas,
        MARGIN + width / 2.0,
        row,
        Align::Centre,
        18.0,
        format_args!("+ {}", local.health),
        color,
    );
    if let Some(gun) = local.inventory.active().filter(|weapon| client.arsenal()[weapon.id()].gun.is_some()) {
        let left = canvas.width() - MARGIN - width;
        canvas.fill(left, top, width, height, PANEL);
        digits::draw(&canvas, left + 8.0, row, Align::Left, 18.0, format_args!("{}", gun.loaded()), WHITE);
        digits::draw(
            &canvas,
            left + width - 8.0,
            row,
            Align::Right,
            12.0,
            format_args!("{}", gun.spare()),
            GREY,
        );
    }
}

fn draw_score(canvas: &Canvas, roster: &Roster, now: f32) {
    let (centre, round, row) = (canvas.width() / 2.0, &roster.round, MARGIN + PLATE[1] / 2.0);
    canvas.fill(centre - 76.0, MARGIN, 152.0, PLATE[1], PANEL);
    for (team, score, offset) in [(Team::Gr, round.gr_score, -52.0), (Team::Bl, round.bl_score, 52.0)] {
        let color = if round.no_teams { WHITE } else { team_color(team) };
        digits::draw(canvas, centre + offset, row, Align::Centre, 18.0, format_args!("{score}"), color);
    }
    if let Some(clock) = Clock::of(roster, now) {
        digits::draw(canvas, centre, row, Align::Centre, 10.0, format_args!("{clock}"), WHITE);
    }
}

fn draw_scope(canvas: &Canvas) {
    let (middle, strip, radius) = (canvas.width() / 2.0, canvas.snap(1.0), HEIGHT * scope::RADIUS);
    for row in 0..(HEIGHT / strip).ceil() as u16 {
        let top = f32::from(row) * strip;
        let half_chord = (radius.powi(2) - (top + strip / 2.0 - HEIGHT / 2.0).powi(2)).max(0.0).sqrt();
        canvas.fill(0.0, top, middle - half_chord + strip, strip, Color::BLACK);
        canvas.fill(middle + half_chord, top, middle, strip, Color::BLACK);
    }
    let hair = canvas.snap(0.5);
    canvas.fill(0.0, HEIGHT / 2.0, canvas.width(), hair, Color::BLACK);
    canvas.fill(middle, 0.0, hair, HEIGHT, Color::BLACK);
}
