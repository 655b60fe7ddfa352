//! Chat, radio calls and the server's notices: on the screen, and in the console.

use std::collections::VecDeque;

use game::messages::{SayText, SendAudio, TextMsg};
use sdk::Vec2;
use sdk::camera::Policy;
use sdk::client::ui::{Align, Canvas, Element, Font, HudElement, Rect};
use sdk::client::{Client, Incoming};

use super::{LAYOUT, is_fresh_start, paint, with_game};
use crate::{theme, words};

const MOST_LINES: usize = 16;
/// Words that would need more rows than this beside their speaker go beneath.
const MOST_ROWS_BESIDE: f32 = 2.0;

struct Line {
    /// The name with its tags, in `color`; or nothing, and then the words are.
    speaker: String,
    words: String,
    color: &'static str,
    since: f32,
}

#[derive(Default)]
struct Chat(VecDeque<Line>);

sdk::hud_element!(Chat, LAYOUT);

impl HudElement for Chat {
    fn needs(&self) -> Policy {
        Policy::empty()
    }

    fn message(&mut self, client: &Client, incoming: &Incoming) {
        if is_fresh_start(incoming) {
            self.0.clear();
        } else if let Some(SayText { sender, text: sent }) = incoming.read() {
            let text = printable(&words::unmarked(client, &sent));
            let name = client.player_name(sender).filter(|_| sent.starts_with(SayText::FROM_PLAYER));
            match name.and_then(|name| Some(text.find(&format!("{name}: "))? + name.len() + 2)) {
                Some(name_end) => {
                    let team = with_game(client, |game| game.roster.team_of(sender));
                    self.add(client, &text, name_end, theme::team_color(team));
                }
                None => self.add(client, &text, 0, "BaseText"),
            }
        } else if let Some(TextMsg { place, text, fillers }) = incoming.read() {
            let text = words::notice(client, &text, &fillers);
            match place {
                TextMsg::CENTRE if client.has_ui() => {}
                ..=TextMsg::CONSOLE | TextMsg::CENTRE => text.lines().for_each(|line| client.print(line)),
                _ => self.add(client, &printable(&text), 0, "Accent"),
            }
        } else if let Some(SendAudio { sound, pitch, .. }) = incoming.read() {
            // Plugins send Counter-Strike's sentences too, which this game lacks.
            if !sound.is_empty() && !sound.starts_with(['%', '!']) {
                client.play(&sound, pitch.clamp(1, 255) as u8);
            }
        }
    }

    fn draw(&mut self, client: &Client, canvas: Canvas, place: Element) {
        let (block, font, padding) = (place.rect(), place.font("font"), canvas.px(4.0));
        let (room, mut bottom) = (block.inset(padding, 0.0), block.bottom());
        for (age, line) in self.0.iter().rev().enumerate() {
            let Some(canvas) = paint::passing(client, canvas.clipped(block), place, line.since) else {
                break;
            };
            let words = line.place_words(canvas, font, room.width);
            let top = bottom - words.bottom() - canvas.px(1.0);
            if top < block.y && age > 0 {
                break;
            }
            let speaker_width = canvas.measure(font, &line.speaker).x;
            let width = words.right().max(speaker_width).min(room.width) + 2.0 * padding;
            canvas.fill(Rect::new(block.x, top, width.round(), bottom - top), place.color("bgcolor"));
            let style = |color| paint::own_style(canvas, place, color, Align::TopLeft);
            let mut color = line.color;
            if !line.speaker.is_empty() {
                canvas.text_in(Rect { y: top, ..room }, style(color), &line.speaker);
                color = "BaseText";
            }
            let rect = Rect { width: room.width - words.x, ..words }.moved(Vec2::new(room.x, top));
            canvas.text_in(rect, style(color).wrapped(), &line.words);
            bottom = top;
        }
    }
}

impl Chat {
    fn add(&mut self, client: &Client, text: &str, name_end: usize, color: &'static str) {
        client.print(text);
        if self.0.len() == MOST_LINES {
            self.0.pop_front();
        }
        let (speaker, words) = text.split_at(name_end);
        self.0.push_back(Line { speaker: speaker.into(), words: words.into(), color, since: client.time() });
    }
}

impl Line {
    /// What its words cover, from its own top left.
    fn place_words(&self, canvas: Canvas, font: Font, width: f32) -> Rect {
        let from =
            |corner: Vec2| Rect::at(corner, canvas.measure_wrapped(font, width - corner.x, &self.words));
        if self.speaker.is_empty() {
            return from(Vec2::ZERO);
        }
        let indent = canvas.measure(font, &self.speaker).x.ceil();
        let beside = (indent < width * 0.75).then(|| from(Vec2::X * indent));
        let fitting = beside.filter(|words| words.height <= font.height() * MOST_ROWS_BESIDE);
        fitting.unwrap_or_else(|| from(Vec2::Y * font.height()))
    }
}

/// Without the colour codes and the line end that stock servers and plugins send.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "")
}
