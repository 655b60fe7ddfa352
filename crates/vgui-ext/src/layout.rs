//! Layouts, and where a block's keys put it.

use std::rc::Rc;

use formats::keyvalues::{Entry, Error};
use vgui_api::{Align, Host, Rect};

use crate::files::{self, Document};
use crate::form::{self, Spec};
use crate::scheme;

const ALIGNMENTS: [(&str, Align); 11] = [
    ("north-west", Align::TopLeft),
    ("north", Align::Top),
    ("north-east", Align::TopRight),
    ("west", Align::Left),
    ("center", Align::Centre),
    ("east", Align::Right),
    ("south-west", Align::BottomLeft),
    ("south", Align::Bottom),
    ("south-east", Align::BottomRight),
    ("left", Align::Left),
    ("right", Align::Right),
];

pub struct Layout {
    document: Document,
    /// What tells apart those that are no files.
    text: Option<String>,
    merged: Entry,
    specs: Option<Rc<[Spec]>>,
}

impl Layout {
    pub fn read(host: &dyn Host, path: &str, built_in: &str) -> Self {
        let document = Document::read(host, path, built_in, problems);
        let text = path.is_empty().then(|| built_in.into());
        Self { merged: document.merged(), document, text, specs: None }
    }

    pub fn is(&self, path: &str, built_in: &str) -> bool {
        self.document.file.path.eq_ignore_ascii_case(path)
            && self.text.as_ref().is_none_or(|it| it == built_in)
    }

    pub fn reload(&mut self, host: &dyn Host) {
        self.document.refresh(host);
        (self.merged, self.specs) = (self.document.merged(), None);
    }

    pub fn block(&self, name: &str) -> Option<&Entry> {
        let by_field_name = || self.merged.blocks().find(|block| name_of(block).eq_ignore_ascii_case(name));
        self.merged.get(name).or_else(by_field_name)
    }

    /// Its controls. Those that cannot be made are reported the first time.
    pub fn specs(&mut self, host: &dyn Host) -> Rc<[Spec]> {
        let (path, root) = (&self.document.file.path, self.document.current());
        let read = || {
            let mut problems = Vec::new();
            let specs = form::specs(path, root, &mut problems);
            problems.iter().for_each(|problem| files::report(host, path, problem));
            specs.into()
        };
        self.specs.get_or_insert_with(read).clone()
    }
}

pub fn name_of(block: &Entry) -> &str {
    block.text("fieldName").filter(|name| !name.is_empty()).unwrap_or(&block.key)
}

pub fn flag(block: &Entry, key: &str) -> Option<bool> {
    block.number(key).map(|number| number != 0.0)
}

pub fn alignment(block: &Entry) -> Option<Align> {
    named_alignment(block.text("textAlignment")?)
}

fn named_alignment(word: &str) -> Option<Align> {
    ALIGNMENTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())).map(|&(_, align)| align)
}

/// Where a block is inside `parent`. Without a size it reaches the far edges.
pub fn rect(block: &Entry, parent: Rect, scale: f32) -> Rect {
    let axis = |position_key, size_key, room: f32, other: f32| {
        let start = |size| block.text(position_key).and_then(|text| position(text, room, size, scale));
        let length = block.text(size_key).and_then(|text| size(text, room, other, scale));
        let length = length.unwrap_or_else(|| room - start(0.0).unwrap_or(0.0)).max(0.0);
        (start(length).unwrap_or(0.0), length)
    };
    let (x, width) = axis("xpos", "wide", parent.width, axis("ypos", "tall", parent.height, 0.0).1);
    let (y, height) = axis("ypos", "tall", parent.height, width);
    Rect::new(parent.x + x, parent.y + y, width, height).rounded()
}

/// A term, or a sum of them such as `rs1-10`.
fn position(text: &str, room: f32, size: f32, scale: f32) -> Option<f32> {
    let text = text.trim();
    let follows_digit =
        |&(at, _): &(usize, &str)| text[..at].trim_end().ends_with(|it: char| it.is_ascii_digit());
    let (mut sum, mut start) = (0.0, 0);
    for end in text.match_indices(['+', '-']).filter(follows_digit).map(|(at, _)| at).chain([text.len()]) {
        let (part, is_first) = (&text[start..end], start == 0);
        let is_taken_away = part.starts_with('-');
        let part = if is_first && !is_taken_away { part } else { &part[1..] };
        sum += term(part.trim(), room, size, scale)? * if is_taken_away { -1.0 } else { 1.0 };
        start = end;
    }
    Some(sum)
}

/// `20`; `r20` from the far edge; `c-20` from the middle. With `s` the number counts in the block's own size, as in
/// `cs-0.5`, and with `p` in its parent's.
fn term(text: &str, room: f32, size: f32, scale: f32) -> Option<f32> {
    let (origin, sign, text) = match (text.strip_prefix(['r', 'R']), text.strip_prefix(['c', 'C'])) {
        (Some(rest), _) => (room, -1.0, rest),
        (_, Some(rest)) => (room / 2.0, 1.0, rest),
        _ => (0.0, 1.0, text),
    };
    let (unit, text) = match (text.strip_prefix(['s', 'S']), text.strip_prefix(['p', 'P'])) {
        (Some(rest), _) => (size, rest),
        (_, Some(rest)) => (room, rest),
        _ => (scale, text),
    };
    Some(origin + sign * unit * number(text)?)
}

/// `20`; `f20` for the parent's size less 20; `p0.5` for half of that; `o2` for twice the block's `other` side.
fn size(text: &str, room: f32, other: f32, scale: f32) -> Option<f32> {
    let text = text.trim();
    match text.split_at_checked(1) {
        Some(("f" | "F", margin)) => Some(room - number(margin)? * scale),
        Some(("p" | "P", share)) => Some(room * number(share)?),
        Some(("o" | "O", share)) => Some(other * number(share)?),
        _ => Some(number(text)? * scale),
    }
}

fn number(text: &str) -> Option<f32> {
    if text.is_empty() { Some(0.0) } else { text.trim().parse().ok().filter(|it: &f32| it.abs() < 1e6) }
}

/// Each value that cannot be read.
pub fn problems(parent: &Entry) -> Vec<Error> {
    let problem = |entry: &Entry| {
        let text = entry.text.as_deref()?;
        let remedy = match entry.key.to_ascii_lowercase().trim_end_matches("_override") {
            "fgcolor" | "bgcolor" | "drawcolor" | "fillcolor" => return scheme::color_problem(entry),
            "visible" | "enabled" | "wrap" if number(text).is_none() => "0 or 1",
            "textalignment" if !text.is_empty() && named_alignment(text).is_none() => {
                "west, center or north-east"
            }
            "xpos" | "ypos" if position(text, 0.0, 0.0, 1.0).is_none() => "20, r20 or c-20",
            "wide" | "tall" if size(text, 0.0, 0.0, 1.0).is_none() => "20 or f20",
            _ => return None,
        };
        Some(Error { line: entry.line, cause: format!("{} is {text:?}; write it like {remedy}", entry.key) })
    };
    parent.entries.iter().filter_map(problem).chain(parent.blocks().flat_map(problems)).collect()
}

#[cfg(test)]
mod tests {
    use formats::keyvalues::Backslash;

    use super::*;

    #[test]
    fn each_way_of_writing_a_place() {
        for (keys, [x, y, width, height]) in [
            ("xpos r20 ypos c-5 wide 10 tall f10", [360.0, 90.0, 20.0, 180.0]),
            ("xpos -5 ypos +5 wide p0.5 tall o0.25", [-10.0, 10.0, 200.0, 50.0]),
            ("xpos rs1-10 ypos cs-0.5+3 wide o2 tall 20", [300.0, 86.0, 80.0, 40.0]),
            ("xpos p0.5-s1 ypos -p0.1 wide 10", [180.0, -20.0, 20.0, 220.0]),
        ] {
            let block = Entry::parse(keys.as_bytes(), Backslash::Literal).unwrap();
            assert_eq!(
                rect(&block, Rect::new(0.0, 0.0, 400.0, 200.0), 2.0),
                Rect::new(x, y, width, height),
                "{keys}"
            );
            assert_eq!(problems(&block), []);
        }
    }
}
