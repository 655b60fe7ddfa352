//! The rows of a list or a combo box.

use formats::keyvalues::Entry;
use glam::Vec2;
use vgui_api::abi::EventKind;
use vgui_api::{Color, Key, Rect};

use super::{Form, Kind, Stage};
use crate::phrases::Phrases;

const MOST_ROWS: usize = 65_536;
const MOST_COLUMNS: usize = 64;
const ROWS_DROPPED: usize = 8;
const ROWS_A_NOTCH: isize = 3;
const DOUBLE_CLICK_SECONDS: f64 = 0.4;

#[derive(Default)]
struct Row {
    cells: Vec<String>,
    color: Option<Color>,
    /// A layout's text may be a token. What code sets never is.
    is_from_layout: bool,
}

#[derive(Default)]
pub struct Rows {
    /// Those past `count` are kept for their memory, since a list may be emptied and filled each frame.
    rows: Vec<Row>,
    count: usize,
    pub selected: Option<usize>,
    first_shown: usize,
    last_click: Option<(usize, f64)>,
    drags_bar: bool,
}

impl Rows {
    /// The rows in a control's `items`.
    pub fn listed_in(keys: &Entry) -> Self {
        let items = keys.get("items").into_iter().flat_map(Entry::pairs);
        let rows: Vec<_> =
            items.map(|(_, it)| Row { cells: vec![it.into()], color: None, is_from_layout: true }).collect();
        let selected = keys.number("selected").map(|row| row as usize).filter(|&row| row < rows.len());
        Self { count: rows.len(), rows, selected, ..Self::default() }
    }

    /// Takes a reloaded layout's rows, unless code has set its own.
    pub fn relist(&mut self, listed: Self) {
        if self.rows.iter().all(|row| row.is_from_layout) {
            *self = Self { selected: self.selected.filter(|&row| row < listed.count), ..listed };
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn set_count(&mut self, count: usize) {
        let count = count.min(MOST_ROWS);
        self.rows.resize_with(self.rows.len().max(count), Row::default);
        for row in self.rows.iter_mut().take(self.count).skip(count) {
            row.cells.iter_mut().for_each(String::clear);
            (row.color, row.is_from_layout) = (None, false);
        }
        (self.count, self.selected) = (count, self.selected.filter(|&row| row < count));
    }

    pub fn cell<'a>(&'a self, phrases: &'a Phrases, row: usize, column: usize) -> &'a str {
        let Some((row, text)) = self.rows.get(row).and_then(|it| Some((it, it.cells.get(column)?))) else {
            return "";
        };
        if row.is_from_layout { phrases.translate(text) } else { text }
    }

    pub fn color(&self, row: usize) -> Option<Color> {
        self.rows.get(row)?.color
    }

    pub fn set_cell(&mut self, row: usize, column: usize, text: &str) {
        if let Some(row) = self.reach(row).filter(|_| column < MOST_COLUMNS) {
            row.cells.resize_with(row.cells.len().max(column + 1), String::new);
            text.clone_into(&mut row.cells[column]);
            row.is_from_layout = false;
        }
    }

    pub fn set_color(&mut self, row: usize, color: Option<Color>) {
        if let Some(row) = self.reach(row) {
            row.color = color;
        }
    }

    fn reach(&mut self, row: usize) -> Option<&mut Row> {
        if (self.count..MOST_ROWS).contains(&row) {
            self.set_count(row + 1);
        }
        self.rows.get_mut(row)
    }
}

/// Where a control's rows are on the screen.
pub struct View {
    pub header: Rect,
    pub area: Rect,
    /// The scroll bar and its thumb, if not all rows fit.
    pub bar: Option<(Rect, Rect)>,
    pub shown: std::ops::Range<usize>,
    row_height: f32,
}

impl View {
    pub fn row_rect(&self, row: usize) -> Option<Rect> {
        let y = self.area.y + row.checked_sub(self.shown.start)? as f32 * self.row_height;
        let width = self.area.width - self.bar.map_or(0.0, |(bar, _)| bar.width);
        self.shown.contains(&row).then_some(Rect::new(self.area.x, y, width, self.row_height))
    }

    fn row_at(&self, point: Vec2) -> Option<usize> {
        self.shown.clone().find(|&row| self.row_rect(row).is_some_and(|rect| rect.contains(point)))
    }
}

impl Form {
    /// `None` for a combo box that is shut, and for other controls.
    pub(super) fn view(&self, stage: &Stage, index: usize) -> Option<View> {
        let (spec, rect, rows) = (&self.specs[index], self.controls[index].rect, &self.controls[index].rows);
        let usual = || stage.style(&spec.keys).font.height() + stage.screen.px(5.0);
        let row_height = spec.keys.number("linespacing").map_or_else(usual, |units| stage.screen.px(units));
        let (header, area) = match spec.kind {
            Kind::List => {
                let is_labelled = columns(&spec.keys).any(|column| column.get("labelText").is_some());
                rect.split_top(if is_labelled { row_height } else { 0.0 })
            }
            Kind::Combo if self.dropped() == Some(index) => {
                let height = rows.count.min(ROWS_DROPPED) as f32 * row_height;
                let y = if rect.bottom() + height > stage.screen.size.y {
                    rect.y - height
                } else {
                    rect.bottom()
                };
                Rect { y, height, ..rect }.split_top(0.0)
            }
            _ => return None,
        };
        let fitting = ((area.height / row_height) as usize).max(1).min(rows.count);
        let (hidden, bar) = (rows.count - fitting, area.split_left(area.width - stage.screen.px(8.0)).1);
        let first = rows.first_shown.min(hidden);
        let bar = (hidden > 0).then(|| {
            let height =
                (bar.height * fitting as f32 / rows.count as f32).max(bar.width * 2.0).min(bar.height);
            (bar, Rect { y: bar.y + (bar.height - height) * first as f32 / hidden as f32, height, ..bar })
        });
        Some(View { header, area, bar, shown: first..first + fitting, row_height })
    }

    /// Says whether that changed the selection, which then comes into view.
    pub(super) fn select(&mut self, stage: &Stage, index: usize, row: Option<usize>) -> bool {
        let (view, rows) = (self.view(stage, index), &mut self.controls[index].rows);
        let row = row.filter(|&row| row < rows.count);
        let is_change = std::mem::replace(&mut rows.selected, row) != row;
        if let Some((row, View { shown, .. })) = row.zip(view).filter(|_| is_change) {
            rows.first_shown = shown.start.min(row).max((row + 1).saturating_sub(shown.len()));
        }
        is_change
    }

    fn choose(&mut self, stage: &Stage, index: usize, row: usize) {
        if self.select(stage, index, Some(row)) {
            self.raise(EventKind::Changed, index);
        }
    }

    pub(super) fn drop_down(&mut self, stage: &Stage, index: usize) {
        self.dropped = Some(index);
        let selected = self.controls[index].rows.selected.take();
        self.controls[index].rows.drags_bar = false;
        self.select(stage, index, selected);
    }

    pub(super) fn scroll(&mut self, stage: &Stage, index: usize, notches: isize) {
        if let Some(view) = self.view(stage, index) {
            self.controls[index].rows.first_shown =
                view.shown.start.saturating_add_signed(notches * ROWS_A_NOTCH);
        }
    }

    pub(super) fn drag_rows(&mut self, stage: &Stage, index: usize, cursor: Vec2, begins: bool) {
        let Some(view) = self.view(stage, index) else { return };
        let (rows, now) = (&mut self.controls[index].rows, stage.screen.seconds);
        if begins {
            rows.drags_bar = view.bar.is_some_and(|(bar, _)| bar.contains(cursor));
        }
        if let Some((bar, thumb)) = view.bar.filter(|_| rows.drags_bar) {
            let share = (cursor.y - bar.y - thumb.height / 2.0) / (bar.height - thumb.height).max(1.0);
            rows.first_shown =
                (share.clamp(0.0, 1.0) * (rows.count - view.shown.len()) as f32).round() as usize;
        } else if begins {
            self.dropped = None;
            let Some(row) = view.row_at(cursor) else { return };
            let is_second =
                |(last, at): (usize, f64)| last == row && (0.0..DOUBLE_CLICK_SECONDS).contains(&(now - at));
            let is_double = rows.last_click.take().is_some_and(is_second);
            rows.last_click = (!is_double).then_some((row, now));
            self.choose(stage, index, row);
            if is_double && self.specs[index].kind == Kind::List {
                self.raise(EventKind::Submitted, index);
            }
        }
    }

    pub(super) fn key_in_rows(&mut self, stage: &Stage, index: usize, key: Key) -> bool {
        let (rows, kind) = (&self.controls[index].rows, self.specs[index].kind);
        let page = self.view(stage, index).map_or(ROWS_DROPPED, |view| view.shown.len());
        let Some(last) = rows.count.checked_sub(1) else { return false };
        let moved = |by: isize| rows.selected.map_or(0, |row| row.saturating_add_signed(by).min(last));
        match key {
            Key::UP => self.choose(stage, index, moved(-1)),
            Key::DOWN => self.choose(stage, index, moved(1)),
            Key::PAGE_UP => self.choose(stage, index, moved(-(page as isize))),
            Key::PAGE_DOWN => self.choose(stage, index, moved(page as isize)),
            Key::HOME => self.choose(stage, index, 0),
            Key::END => self.choose(stage, index, last),
            Key::ENTER | Key::SPACE | Key::ESCAPE if self.dropped().is_some() => self.dropped = None,
            Key::ENTER | Key::SPACE if kind == Kind::Combo => self.drop_down(stage, index),
            Key::ENTER if rows.selected.is_some() => self.raise(EventKind::Submitted, index),
            _ => return false,
        }
        true
    }
}

pub fn columns(keys: &Entry) -> impl Iterator<Item = &Entry> {
    keys.get("columns").into_iter().flat_map(Entry::blocks)
}
