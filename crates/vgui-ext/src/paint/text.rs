//! Breaks text into lines, aligns it and draws it. No character in it is a code but the line feed.

use std::ops::Range;

use glam::Vec2;
use vgui_api::abi::Pen;
use vgui_api::{Color, Font, Rect, TextStyle};

use super::Painter;
use super::glyphs::TALLEST;
use super::shapes::textured;

const ELLIPSIS: &str = "…";
/// A line of Chinese may break anywhere but before these.
const NEVER_FIRST: &str = "，。、！？：；）」』》】…";
const SHADE: Color = Color(0, 0, 0, 200);
const AROUND: [[f32; 2]; 8] =
    [[-1., -1.], [0., -1.], [1., -1.], [-1., 0.], [1., 0.], [-1., 1.], [0., 1.], [1., 1.]];

struct Line<'a> {
    text: &'a str,
    is_cut: bool,
    width: f32,
    rest: Option<&'a str>,
}

/// A frame's texts, for tests.
#[derive(Default)]
pub struct Transcript {
    is_kept: bool,
    letters: String,
    texts: Vec<(Range<usize>, Rect, TextStyle)>,
}

impl Transcript {
    pub fn restart(&mut self, is_kept: bool) {
        self.is_kept = is_kept;
        self.letters.clear();
        self.texts.clear();
    }

    pub fn get(&self, index: usize) -> Option<(&str, Rect, TextStyle)> {
        self.texts.get(index).map(|(range, rect, style)| (&self.letters[range.clone()], *rect, *style))
    }

    fn add(&mut self, text: &str, rect: Rect, style: TextStyle) {
        if self.is_kept {
            self.texts.push((self.letters.len()..self.letters.len() + text.len(), rect, style));
            self.letters.push_str(text);
        }
    }
}

impl Painter {
    /// Returns what the text covers. With no pen it is only measured, and with no width it has no bounds.
    pub fn text(&mut self, pen: Option<&Pen>, within: Rect, mut style: TextStyle, text: &str) -> Rect {
        style.font = usable(style.font);
        let (room, height) =
            (if within.width > 0.0 { within.width } else { f32::INFINITY }, style.font.height());
        let (mut size, mut rest) = (Vec2::ZERO, Some(text));
        while let Some(line) = rest.map(|rest| self.first_line(rest, style, room)) {
            (size, rest) = (Vec2::new(size.x.max(line.width), size.y + height), line.rest);
        }
        let covered = Rect::at(within.place(size, style.align).corner().round(), size);
        let Some(pen) = pen.filter(|pen| !pen.clip.intersection(covered).is_empty()) else { return covered };
        if style.color.faded(pen.opacity).3 > 0 {
            self.transcript.add(text, covered, style);
        }
        let (mut y, mut rest) = (covered.y, Some(text));
        while let Some(line) = rest.map(|rest| self.first_line(rest, style, room)) {
            let x = covered.x + ((size.x - line.width) * style.align.shares().x).round();
            if y + height > pen.clip.y && y < pen.clip.bottom() {
                self.draw_line(pen, Vec2::new(x, y), style, &line);
            }
            (y, rest) = (y + height, line.rest);
        }
        covered
    }

    pub fn advance(&mut self, font: Font, character: char) -> f32 {
        shown(character)
            .map_or(0.0, |character| self.glyphs.advance(&mut self.faces, usable(font), character))
    }

    pub fn width(&mut self, font: Font, text: &str) -> f32 {
        text.chars().map(|character| self.advance(font, character)).sum()
    }

    fn first_line<'a>(&mut self, text: &'a str, style: TextStyle, room: f32) -> Line<'a> {
        let (mut width, mut last_break, mut previous) = (0.0, None, ' ');
        for (at, character) in text.char_indices() {
            if character == '\n' {
                return Line { text: &text[..at], is_cut: false, width, rest: Some(&text[at + 1..]) };
            }
            let is_wide = |it: char| it >= '\u{2E80}';
            if at > 0
                && (previous == ' ' || is_wide(previous) || is_wide(character))
                && !NEVER_FIRST.contains(character)
            {
                last_break = Some(at);
            }
            (width, previous) = (width + self.advance(style.font, character), character);
            if width > room && !style.wraps {
                return self.cut_short(text, style.font, room);
            } else if width > room && character != ' ' && at > 0 {
                let (line, rest) = text.split_at(last_break.unwrap_or(at));
                let line = line.trim_end_matches(' ');
                return Line {
                    text: line,
                    is_cut: false,
                    width: self.width(style.font, line),
                    rest: Some(rest),
                };
            }
        }
        Line { text, is_cut: false, width, rest: None }
    }

    fn cut_short<'a>(&mut self, text: &'a str, font: Font, room: f32) -> Line<'a> {
        let (mut width, mut end) = (self.width(font, ELLIPSIS), 0);
        for character in text.chars() {
            let advance = self.advance(font, character);
            if width + advance > room {
                break;
            }
            (width, end) = (width + advance, end + character.len_utf8());
        }
        Line { text: &text[..end], is_cut: true, width, rest: text.split_once('\n').map(|(_, rest)| rest) }
    }

    fn draw_line(&mut self, pen: &Pen, at: Vec2, TextStyle { font, color, .. }: TextStyle, line: &Line) {
        let (depth, shade) =
            ((font.height() / 24.0).round().max(1.0), SHADE.faded(f32::from(color.3) / 255.0));
        let edges = AROUND.iter().filter(|&&offset| font.outline || font.shadow && offset == [1.0, 1.0]);
        let passes = edges.map(|&offset| (at + Vec2::from(offset) * depth, shade)).chain([(at, color)]);
        for (mut at, color) in passes {
            let characters = line.text.chars().chain(ELLIPSIS.chars().filter(|_| line.is_cut));
            for character in characters.filter_map(shown) {
                let advance = self.advance(font, character);
                let is_in_view = at.x < pen.clip.right() && at.x + advance + font.height() > pen.clip.x;
                if is_in_view
                    && let Some(stamp) = self.glyphs.stamp(&self.faces, &mut self.textures, font, character)
                {
                    self.list.add(pen, stamp.page, &textured(stamp.rect.moved(at), stamp.part, color));
                }
                at.x += advance;
            }
        }
    }
}

fn usable(font: Font) -> Font {
    Font { tall: font.tall.clamp(1, TALLEST), ..font }
}

/// Control codes, and marks that only steer other renderers, take no room.
fn shown(character: char) -> Option<char> {
    match character {
        '\t' => Some(' '),
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => None,
        _ => Some(character).filter(|it| !it.is_control()),
    }
}
