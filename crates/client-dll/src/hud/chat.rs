//! Chat, radio calls and the server's notices: at the lower left, and in the console.

use std::collections::VecDeque;

use game::messages::{SayText, SendAudio, TextMsg};
use sdk::client::{Client, Color, Incoming};

use crate::plain::canvas::{Align, Canvas, PANEL, WHITE, team_color};
use crate::plain::panel::{self, HIGHLIGHT};
use crate::roster::Roster;
use crate::words;

const MOST_ROWS: usize = 6;
const SHOWN_SECONDS: f32 = 10.0;
const CENTRE_SECONDS: f32 = 3.0;
const CENTRE_TOP: f32 = 150.0;
const LEFT: f32 = 12.0;
const BOTTOM: f32 = 422.0;
const WIDEST: f32 = 420.0;
const PADDING: f32 = 4.0;

struct Line {
    text: String,
    /// How many of its bytes are in `color`, and not white.
    coloured: usize,
    color: Color,
    added_at: f32,
}

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<Line>,
    /// With when it goes.
    centre: Option<(String, f32)>,
}

impl Chat {
    pub fn message(&mut self, client: &Client, roster: &Roster, incoming: &Incoming) {
        if let Some(SayText { sender, text: sent }) = incoming.read() {
            let text = printable(&words::unmarked(client, &sent));
            let name = client.player_name(sender).filter(|_| sent.starts_with(SayText::FROM_PLAYER));
            let name_end = name.and_then(|name| Some(text.find(&format!("{name}:"))? + name.len() + 1));
            self.add(client, text, name_end.unwrap_or(0), team_color(roster.team_of(sender)));
        } else if let Some(TextMsg { place, text, fillers }) = incoming.read() {
            let text = words::notice(client, &text, &fillers);
            match place {
                ..=TextMsg::CONSOLE => text.lines().for_each(|line| client.print(line)),
                TextMsg::CENTRE => self.centre = Some((text, client.time() + CENTRE_SECONDS)),
                _ => self.add(client, printable(&text), usize::MAX, HIGHLIGHT),
            }
        } else if let Some(SendAudio { sound, pitch, .. }) = incoming.read() {
            // Plugins send Counter-Strike's sentences too, which this game lacks.
            if !sound.is_empty() && !sound.starts_with(['%', '!']) {
                client.play(&sound, pitch.clamp(1, 255) as u8);
            }
        }
    }

    fn add(&mut self, client: &Client, text: String, coloured: usize, color: Color) {
        client.print(&text);
        if self.lines.len() == MOST_ROWS {
            self.lines.pop_front();
        }
        self.lines.push_back(Line { text, coloured, color, added_at: client.time() });
    }

    pub fn draw(&mut self, canvas: &Canvas, now: f32) {
        self.lines.retain(|line| (now - line.added_at).abs() < SHOWN_SECONDS);
        let mut rows = Vec::new();
        for line in &self.lines {
            let mut coloured = line.coloured;
            for piece in panel::wrap(canvas, &line.text, WIDEST) {
                rows.push((piece.split_at(coloured.min(piece.len())), line.color));
                coloured = coloured.saturating_sub(piece.len());
            }
        }
        let (rows, height) = (&rows[rows.len().saturating_sub(MOST_ROWS)..], canvas.line_height() + 2.0);
        for (row, &((head, tail), color)) in rows.iter().enumerate() {
            let (top, head_width) = (BOTTOM - (rows.len() - row) as f32 * height, canvas.text_width(head));
            canvas.fill(LEFT, top, head_width + canvas.text_width(tail) + 2.0 * PADDING, height, PANEL);
            canvas.text(LEFT + PADDING, top + 1.0, Align::Left, head, color);
            canvas.text(LEFT + PADDING + head_width, top + 1.0, Align::Left, tail, WHITE);
        }
        self.centre.take_if(|(_, until)| now >= *until);
        if let Some((text, _)) = &self.centre {
            let rows: Vec<_> = text.lines().map(|line| (line.to_owned(), WHITE)).collect();
            panel::draw(canvas, canvas.width() / 2.0, CENTRE_TOP, Align::Centre, &rows);
        }
    }
}

/// Without the colour codes and the line end that stock servers and plugins send.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "")
}
