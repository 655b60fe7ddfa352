//! An open layout: its controls' state, and where they are.

mod draw;
mod entry;
mod input;
mod properties;
mod rows;
mod spec;
mod stage;

use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;
use spec::Kind;
pub use spec::{Spec, specs};
pub use stage::Stage;
use vgui_api::abi::EventKind;
use vgui_api::{Color, Rect};

use crate::layout::{self, flag};
use crate::screen::Screen;

/// Events that nobody takes are dropped past this many.
const MOST_EVENTS: usize = 256;

/// What has been done to a control. `None` leaves a thing to the layout.
#[derive(Default)]
struct Control {
    rect: Rect,
    /// The part of it that is inside the panels round it.
    clip: Rect,
    visible: Option<bool>,
    enabled: Option<bool>,
    text: Option<String>,
    image: Option<String>,
    color: Option<Color>,
    value: Option<f32>,
    range: [Option<f32>; 2],
    caret: entry::Caret,
    rows: rows::Rows,
}

pub struct Form {
    specs: Rc<[Spec]>,
    controls: Vec<Control>,
    arranged_for: Option<Vec2>,
    cursor: Option<Vec2>,
    focus: Option<usize>,
    /// Whether the focus last moved by key. A player who only clicks is not shown it.
    shows_focus: bool,
    /// What the mouse button went down on, and is still down.
    held: Option<usize>,
    /// The combo box whose rows are out.
    dropped: Option<usize>,
    events: VecDeque<(EventKind, String)>,
}

impl Form {
    pub fn new(specs: Rc<[Spec]>) -> Self {
        let control = |spec: &Spec| Control { rows: rows::Rows::listed_in(&spec.keys), ..Control::default() };
        Self {
            controls: specs.iter().map(control).collect(),
            specs,
            arranged_for: None,
            cursor: None,
            focus: None,
            shows_focus: false,
            held: None,
            dropped: None,
            events: VecDeque::new(),
        }
    }

    /// Takes another version of the layout. Controls of the same name and kind keep their state.
    pub fn replace_specs(&mut self, specs: Rc<[Spec]>) {
        let mut old = std::mem::replace(self, Self::new(specs));
        for (index, spec) in self.specs.iter().enumerate() {
            if let Some(was) = old.find(spec.name()).filter(|&was| old.specs[was].kind == spec.kind) {
                let fresh =
                    std::mem::replace(&mut self.controls[index], std::mem::take(&mut old.controls[was]));
                self.controls[index].rows.relist(fresh.rows);
                self.focus = self.focus.or((old.focus == Some(was)).then_some(index));
            }
        }
        (self.cursor, self.events) = (old.cursor, old.events);
    }

    pub fn arrange(&mut self, screen: Screen) {
        if self.arranged_for.replace(screen.size) == Some(screen.size) {
            return;
        }
        for (index, spec) in self.specs.iter().enumerate() {
            let parent = spec.parent.map(|parent| &self.controls[parent]);
            let (outer, clip) = parent.map_or((screen.rect(), screen.rect()), |it| (it.rect, it.clip));
            let rect = layout::rect(&spec.keys, outer, screen.scale());
            (self.controls[index].rect, self.controls[index].clip) = (rect, rect.intersection(clip));
        }
    }

    pub fn next_event(&mut self) -> Option<(EventKind, String)> {
        self.events.pop_front()
    }

    fn raise(&mut self, kind: EventKind, index: usize) {
        let spec = &self.specs[index];
        let command = spec.keys.text("command").filter(|it| kind == EventKind::Command && !it.is_empty());
        if self.events.len() < MOST_EVENTS {
            self.events.push_back((kind, command.unwrap_or(spec.name()).into()));
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        if name.is_empty() {
            Some(0)
        } else {
            self.specs.iter().position(|it| it.name().eq_ignore_ascii_case(name))
        }
    }

    /// The control, then each panel that it is in.
    fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.specs[index].parent)
    }

    fn is_visible(&self, index: usize) -> bool {
        // A real file's frame is often hidden, for its code to show.
        let in_layout = |index: usize| flag(&self.specs[index].keys, "visible").filter(|_| index > 0);
        self.lineage(index)
            .all(|index| self.controls[index].visible.or_else(|| in_layout(index)) != Some(false))
    }

    fn is_enabled(&self, index: usize) -> bool {
        let in_layout = |index: usize| flag(&self.specs[index].keys, "enabled");
        self.lineage(index)
            .all(|index| self.controls[index].enabled.or_else(|| in_layout(index)) != Some(false))
    }

    fn takes_input(&self, index: usize) -> bool {
        self.specs[index].kind.takes_input() && self.is_visible(index) && self.is_enabled(index)
    }

    fn focused(&self) -> Option<usize> {
        self.focus.filter(|&index| self.takes_input(index))
    }

    fn dropped(&self) -> Option<usize> {
        self.dropped.filter(|&index| self.takes_input(index))
    }

    fn is_over(&self, rect: Rect) -> bool {
        self.cursor.is_some_and(|cursor| rect.contains(cursor))
    }

    /// The topmost control under the cursor that takes input. Rows that are out take it all.
    fn hovered(&self) -> Option<usize> {
        let is_hit = |&index: &usize| self.is_over(self.controls[index].clip) && self.takes_input(index);
        self.dropped().or_else(|| (0..self.specs.len()).rev().find(is_hit))
    }

    /// What it says: the text that it was given, or else the layout's.
    fn caption<'a>(&'a self, phrases: &'a crate::phrases::Phrases, index: usize) -> &'a str {
        let (spec, control) = (&self.specs[index], &self.controls[index]);
        let chosen = control.rows.selected.map(|row| control.rows.cell(phrases, row, 0));
        let written = || ["labelText", "title", "text"].iter().find_map(|key| spec.keys.text(key));
        let text = chosen.filter(|_| spec.kind == Kind::Combo).or(control.text.as_deref());
        text.or_else(|| Some(phrases.translate(written()?))).unwrap_or_default()
    }

    fn range(&self, index: usize) -> [f32; 2] {
        let (spec, [least, most]) = (&self.specs[index], self.controls[index].range);
        let least = least.or(spec.keys.number("rangeMin")).unwrap_or(0.0);
        let usual = if spec.kind == Kind::Slider { 100.0 } else { 1.0 };
        [least, most.or(spec.keys.number("rangeMax")).unwrap_or(usual).max(least)]
    }

    fn value(&self, index: usize) -> f32 {
        let ([least, most], keys) = (self.range(index), &self.specs[index].keys);
        let written = || ["value", "progress", "selected"].iter().find_map(|key| keys.number(key));
        self.controls[index].value.or_else(written).unwrap_or(least).clamp(least, most)
    }

    /// How far along its range the value is.
    fn share(&self, index: usize) -> f32 {
        let [least, most] = self.range(index);
        if most > least { (self.value(index) - least) / (most - least) } else { 0.0 }
    }

    /// Says whether that changed it. A radio button turns off the others of its panel and `group`.
    fn set_value(&mut self, index: usize, value: f32) -> bool {
        let (before, spec) = (self.value(index), &self.specs[index]);
        if spec.kind == Kind::Radio && value != 0.0 {
            let is_rival = |other: &Spec| {
                (other.kind, other.parent, other.keys.text("group"))
                    == (spec.kind, spec.parent, spec.keys.text("group"))
            };
            let rivals = self.controls.iter_mut().zip(self.specs.iter()).filter(|(_, other)| is_rival(other));
            rivals.for_each(|(rival, _)| rival.value = Some(0.0));
        }
        self.controls[index].value = Some(value);
        self.value(index) != before
    }

    /// A frame with a title has a bar for it, and a cross at the end unless `closebutton` is 0.
    fn title_bar(&self, stage: &Stage) -> Option<(Rect, Option<Rect>)> {
        let has_title = self.specs[0].kind == Kind::Frame && !self.caption(&stage.phrases, 0).is_empty();
        let bar = has_title.then(|| self.controls[0].rect.split_top(stage.screen.px(26.0)).0)?;
        let has_cross = flag(&self.specs[0].keys, "closebutton") != Some(false);
        Some((bar, has_cross.then(|| bar.split_left(bar.width - bar.height).1)))
    }

    /// The line that the middle of a slider's knob runs along.
    fn track(&self, stage: &Stage, index: usize) -> Rect {
        let rect = self.controls[index].rect;
        rect.inset(stage.screen.px(6.0), (rect.height - stage.screen.px(3.0)) / 2.0).rounded()
    }
}
