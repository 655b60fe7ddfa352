//! Draws the text of `TE_TEXTMESSAGE`, which engines read but leave to the library to show.

use std::cell::RefCell;
use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::ui::Canvas;
use super::{Client, Color, Screen};
use crate::hud_text::PERCENT_STAND_IN;
use crate::{HudText, TextEntrance};

/// The message by which an engine announces a text. It carries the name of the text's channel.
pub(super) const ANNOUNCEMENT: &str = "HudText";
const FONT: &str = "DefaultBold";
const CENTRED: f32 = -1.0;
const FLICKERS_A_SECOND: f32 = 7.0;
const FLICKER_SHARE: f32 = 0.15;

/// Each channel's text, and when it came.
#[derive(Default)]
pub(super) struct HudTexts(RefCell<BTreeMap<String, (HudText, f32)>>);

impl HudTexts {
    pub fn clear(&self) {
        self.0.take();
    }
}

impl Client {
    pub(super) fn receive_hud_text(&self, channel: &str) {
        if let Some(mut text) = self.engine.text_message(channel) {
            text.text = text.text.replace(PERCENT_STAND_IN, "%");
            self.hud_texts.0.borrow_mut().insert(channel.to_owned(), (text, self.time()));
        }
    }

    /// With the toolkit's `canvas`, or else with the engine's fonts.
    pub(super) fn draw_hud_texts(&self, canvas: Option<Canvas>) {
        let (mut texts, now) = (self.hud_texts.0.take(), self.time());
        texts.retain(|_, (text, since)| now - *since <= fade_out_starts(text) + text.fade_out);
        for (text, since) in texts.values().filter(|_| self.may(camera::Policy::NOTICES)) {
            let screen = Screen::of(self);
            let pen = match canvas {
                Some(canvas) => Pen::Toolkit(canvas),
                None if text.text.is_ascii() => Pen::HudFont(&screen),
                None => Pen::ConsoleFont(&screen),
            };
            draw(&screen, pen, text, (now - since).max(0.0));
        }
        self.hud_texts.0.replace(texts);
    }
}

#[derive(Clone, Copy)]
enum Pen<'a> {
    Toolkit(Canvas<'a>),
    /// It adds light, and so can fade.
    HudFont(&'a Screen<'a>),
    /// The only one of the engine's that reads UTF-8.
    ConsoleFont(&'a Screen<'a>),
}

impl Pen<'_> {
    fn size(self, character: char) -> (i32, i32) {
        match self {
            Self::Toolkit(canvas) => canvas.measure(canvas.font(FONT), character).round().as_ivec2().into(),
            Self::HudFont(screen) => screen.glyph_size(character as u8),
            Self::ConsoleFont(screen) => screen.text_size(character.encode_utf8(&mut [0; 4])),
        }
    }

    fn write(self, x: i32, y: i32, character: char, color: Vec3, opacity: f32) {
        let solid = |color: Vec3| Color(color.x as u8, color.y as u8, color.z as u8, u8::MAX);
        match self {
            Self::Toolkit(canvas) => {
                let style = canvas.font(FONT).colored(solid(color)).shadowed();
                canvas.faded(opacity).text(Vec2::new(x as f32, y as f32), style, character);
            }
            Self::HudFont(screen) => screen.glyph(x, y, character as u8, solid(color * opacity)),
            Self::ConsoleFont(screen) => {
                screen.text(x, y, character.encode_utf8(&mut [0; 4]), solid(color * opacity));
            }
        }
    }
}

fn draw(screen: &Screen, pen: Pen, text: &HudText, age: f32) {
    let advance = |character: char| pen.size(character).0;
    let width_of = |line: &str| line.chars().map(advance).sum::<i32>();
    let lines: Vec<&str> = text.text.lines().flat_map(|line| wrap(line, screen.width(), advance)).collect();
    let (line_height, widest) = (pen.size('M').1, lines.iter().map(|line| width_of(line)).max().unwrap_or(0));
    let mut y = place(text.position.y, line_height * lines.len() as i32, screen.height());
    let (opacity, mut typed) = (opacity(text, age), 0);
    for line in lines {
        let width = if text.position.x == CENTRED { width_of(line) } else { widest };
        let mut x = place(text.position.x, width, screen.width());
        for character in line.chars().filter(|character| !character.is_control()) {
            typed += 1;
            let Some(color) = color(text, typed, age) else { return };
            pen.write(x, y, character, color, opacity);
            x += advance(character);
        }
        y += line_height;
    }
}

/// Breaks a line into pieces that fit in `room`, after a space where there is one.
fn wrap(mut line: &str, room: i32, width: impl Fn(char) -> i32) -> Vec<&str> {
    let mut pieces = Vec::new();
    loop {
        let mut used = 0;
        let overflow = line.char_indices().find(|&(at, character)| {
            used += width(character);
            used > room && at > 0
        });
        let Some((overflow, _)) = overflow else { break };
        let (piece, rest) = line.split_at(line[..overflow].rfind(' ').map_or(overflow, |space| space + 1));
        pieces.push(piece);
        line = rest;
    }
    pieces.push(line);
    pieces
}

/// Where something `length` long starts along one side of the screen, on which it always stays.
fn place(share: f32, length: i32, room: i32) -> i32 {
    let start = match share {
        CENTRED => (room - length) / 2,
        ..0.0 => ((1.0 + share) * room as f32) as i32 - length,
        _ => (share * room as f32) as i32,
    };
    start.min(room - length).max(0)
}

fn fade_out_starts(text: &HudText) -> f32 {
    let steps = if text.entrance == TextEntrance::Typed { text.text.chars().count() } else { 1 };
    text.fade_in * steps as f32 + text.hold
}

fn opacity(text: &HudText, age: f32) -> f32 {
    let leaving_for = age - fade_out_starts(text);
    if leaving_for > 0.0 {
        (1.0 - leaving_for / text.fade_out).max(0.0)
    } else if age < text.fade_in && text.entrance != TextEntrance::Typed {
        age / text.fade_in
    } else {
        1.0
    }
}

/// The colour of the `nth` character, from 1, unless it has yet to be typed.
fn color(text: &HudText, nth: usize, age: f32) -> Option<Vec3> {
    match text.entrance {
        TextEntrance::Flicker if (age * FLICKERS_A_SECOND).fract() < FLICKER_SHARE => Some(text.highlight),
        TextEntrance::Fade | TextEntrance::Flicker => Some(text.color),
        TextEntrance::Typed => {
            let shown_for = Some(age - text.fade_in * nth as f32).filter(|&seconds| seconds >= 0.0)?;
            let settled = if shown_for < text.highlight_time { shown_for / text.highlight_time } else { 1.0 };
            Some(text.highlight.lerp(text.color, settled))
        }
    }
}
