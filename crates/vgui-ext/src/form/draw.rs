//! How each control looks.

use formats::keyvalues::Entry;
use glam::Vec2;
use vgui_api::abi::Pen;
use vgui_api::{Align, Color, Rect, TextStyle};

use super::rows::columns;
use super::{Form, Kind, Stage};
use crate::layout::{alignment, flag};

const DISABLED_OPACITY: f32 = 0.5;

impl Form {
    pub fn draw(&mut self, stage: &mut Stage) {
        let hovered = self.hovered().filter(|&index| self.held.is_none_or(|held| held == index));
        for index in 0..self.specs.len() {
            if self.is_visible(index) && !self.controls[index].clip.is_empty() {
                let opacity = if self.is_enabled(index) { 1.0 } else { DISABLED_OPACITY };
                let pen = &Pen { opacity, ..Pen::within(self.controls[index].clip) };
                self.draw_ground(stage, pen, index, hovered == Some(index));
                self.draw_content(stage, pen, index, hovered == Some(index));
                self.draw_border(stage, pen, index);
            }
        }
        if let Some((index, view)) = self.dropped().and_then(|index| Some((index, self.view(stage, index)?)))
        {
            let pen = &Pen::within(stage.screen.rect());
            stage.fill(pen, view.area, "Menu.BgColor");
            self.draw_rows(stage, pen, index, true);
            stage.border(pen, view.area, "ComboBoxBorder");
        }
    }

    /// The colour that code gave it, or the layout's, or else the scheme's `setting`.
    fn ink(&self, stage: &Stage, index: usize, setting: &str) -> Color {
        let own =
            self.controls[index].color.or_else(|| stage.scheme.own_color(&self.specs[index].keys, "fgcolor"));
        own.unwrap_or_else(|| stage.color(setting))
    }

    pub(super) fn style(&self, stage: &Stage, index: usize, setting: &str) -> TextStyle {
        let (keys, kind) = (&self.specs[index].keys, self.specs[index].kind);
        let tones = [("dulltext", "Label.TextDullColor"), ("brighttext", "Label.TextBrightColor")];
        let setting = tones.iter().find(|(key, _)| flag(keys, key) == Some(true)).map_or(setting, |it| it.1);
        let usual = match kind {
            Kind::Button | Kind::Toggle => Align::Centre,
            Kind::Paragraph => Align::TopLeft,
            _ => Align::Left,
        };
        let style = stage.style(keys).colored(self.ink(stage, index, setting));
        TextStyle {
            align: alignment(keys).unwrap_or(usual),
            wraps: style.wraps || kind == Kind::Paragraph,
            ..style
        }
    }

    fn draw_ground(&self, stage: &mut Stage, pen: &Pen, index: usize, is_hovered: bool) {
        let (keys, kind) = (&self.specs[index].keys, self.specs[index].kind);
        let is_button = matches!(kind, Kind::Button | Kind::Toggle);
        let is_down = is_hovered && self.held == Some(index) || self.value(index) != 0.0;
        let setting = match kind {
            Kind::Frame => Some("Frame.BgColor"),
            Kind::Divider => Some("Divider.Color"),
            Kind::Progress => Some("ProgressBar.BgColor"),
            Kind::Entry | Kind::Combo => Some("TextEntry.BgColor"),
            Kind::List => Some("ListPanel.BgColor"),
            _ => is_button.then_some("Button.BgColor"),
        };
        let own = ["bgcolor", "fillcolor"].iter().find_map(|key| stage.scheme.own_color(keys, key));
        let color = own
            .or(setting.map(|it| stage.color(it)))
            .filter(|_| flag(keys, "paintbackground") != Some(false));
        stage.painter.fill(pen, self.controls[index].rect, color.unwrap_or_default());
        if is_button && (is_down || is_hovered) {
            let setting = if is_down { "Button.DepressedBgColor" } else { "Button.ArmedBgColor" };
            stage.fill(pen, self.controls[index].rect, setting);
        }
    }

    fn draw_border(&self, stage: &mut Stage, pen: &Pen, index: usize) {
        let (keys, kind) = (&self.specs[index].keys, self.specs[index].kind);
        let usual = match kind {
            Kind::Frame => "FrameBorder",
            Kind::Button | Kind::Toggle => "ButtonBorder",
            Kind::Entry | Kind::Combo | Kind::List | Kind::Progress => "ComboBoxBorder",
            _ => "",
        };
        if self.focused() == Some(index) && (self.shows_focus || kind == Kind::Entry) {
            stage.border(pen, self.controls[index].rect, "KeyFocusBorder");
        } else if flag(keys, "paintborder") != Some(false) {
            stage.border(pen, self.controls[index].rect, keys.text("border").unwrap_or(usual));
        }
    }

    fn draw_content(&mut self, stage: &mut Stage, pen: &Pen, index: usize, is_hovered: bool) {
        let (rect, padding) = (self.controls[index].rect, stage.padding());
        match self.specs[index].kind {
            Kind::Frame if index == 0 => self.draw_title(stage, pen),
            Kind::Frame | Kind::Panel | Kind::Divider => {}
            Kind::Label | Kind::Paragraph => self.draw_caption(stage, pen, index, rect, "Label.TextColor"),
            Kind::Image => self.draw_image(stage, pen, index),
            Kind::Button | Kind::Toggle => {
                self.draw_image(stage, pen, index);
                self.draw_caption(stage, pen, index, rect.inset(padding, 0.0), "Button.TextColor");
            }
            Kind::Check | Kind::Radio => self.draw_tick(stage, pen, index, is_hovered),
            Kind::Progress => {
                let color = self.ink(stage, index, "ProgressBar.FgColor");
                stage.painter.fill(pen, rect.split_left((rect.width * self.share(index)).round()).0, color);
            }
            Kind::Slider => {
                let (track, color) = (self.track(stage, index), self.ink(stage, index, "Slider.NobColor"));
                let (passed, ahead) = track.split_left((track.width * self.share(index)).round());
                stage.fill(pen, ahead, "Slider.TrackColor");
                stage.painter.fill(pen, passed, color);
                let color = if is_hovered { color.mix(Color::WHITE, 0.4) } else { color };
                stage.painter.disc(pen, passed.point(Align::Right), [0.0, stage.screen.px(5.0)], color);
            }
            Kind::Entry => self.draw_entry(stage, pen, index),
            Kind::Combo => {
                let (text, arrow) = rect.split_left(rect.width - 3.0 * padding);
                self.draw_caption(stage, pen, index, text.split_left(padding).1, "TextEntry.TextColor");
                let color =
                    stage.color(if is_hovered { "Label.TextBrightColor" } else { "Label.TextDullColor" });
                let mark = Rect::around(arrow.centre(), Vec2::new(1.2, 0.6) * padding);
                stroke(stage, pen, mark, &[[0.0, 0.0], [0.5, 1.0], [1.0, 0.0]], color);
            }
            Kind::List => self.draw_rows(stage, pen, index, is_hovered),
        }
    }

    fn draw_caption(&self, stage: &mut Stage, pen: &Pen, index: usize, rect: Rect, setting: &str) {
        let style = self.style(stage, index, setting);
        stage.painter.text(Some(pen), rect, style, self.caption(&stage.phrases, index));
    }

    fn draw_title(&self, stage: &mut Stage, pen: &Pen) {
        let Some((bar, cross)) = self.title_bar(stage) else { return };
        stage.fill(pen, bar, "FrameTitleBar.BgColor");
        let font = stage.font(self.specs[0].keys.text("font").unwrap_or("Title"));
        let style = TextStyle { font, ..self.style(stage, 0, "FrameTitleBar.TextColor") };
        let room =
            bar.split_left(bar.width - cross.map_or(0.0, |it| it.width)).0.inset(2.0 * stage.padding(), 0.0);
        stage.painter.text(Some(pen), room, style, self.caption(&stage.phrases, 0));
        if let Some(cross) = cross {
            let color = stage.color(if self.is_over(cross) {
                "Label.TextBrightColor"
            } else {
                "Label.TextDullColor"
            });
            let mark = Rect::around(cross.centre(), cross.size() / 3.0);
            stroke(stage, pen, mark, &[[0.0, 0.0], [1.0, 1.0]], color);
            stroke(stage, pen, mark, &[[1.0, 0.0], [0.0, 1.0]], color);
        }
    }

    fn draw_image(&self, stage: &mut Stage, pen: &Pen, index: usize) {
        let (keys, control) = (&self.specs[index].keys, &self.controls[index]);
        let name = control.image.as_deref().or(keys.text("image"));
        let Some(image) = name.and_then(|name| stage.painter.image(name)) else { return };
        let rect = match (flag(keys, "scaleImage"), flag(keys, "keepAspect")) {
            (_, Some(true)) => control
                .rect
                .place(image.size * (control.rect.size() / image.size).min_element(), Align::Centre),
            (Some(true), _) => control.rect,
            _ => Rect::at(control.rect.corner(), image.size * stage.screen.scale()),
        };
        let given = control.color.filter(|_| self.specs[index].kind == Kind::Image);
        let tint = given.or(stage.scheme.own_color(keys, "drawcolor")).unwrap_or(Color::WHITE);
        stage.painter.quad(pen, image.id, rect.rounded(), tint);
    }

    fn draw_tick(&self, stage: &mut Stage, pen: &Pen, index: usize, is_hovered: bool) {
        let (rect, side, is_on) =
            (self.controls[index].rect, stage.screen.px(12.0), self.value(index) != 0.0);
        let square = rect.inset(stage.screen.px(2.0), 0.0).place(Vec2::splat(side), Align::Left).rounded();
        let (mark, radius) = (stage.color("CheckButton.Check"), side / 2.0);
        let ground = stage.color(if is_hovered { "Button.ArmedBgColor" } else { "CheckButton.BgColor" });
        if self.specs[index].kind == Kind::Radio {
            let edge = stage.color("Label.TextDullColor");
            stage.painter.disc(pen, square.centre(), [0.0, radius], ground);
            stage.painter.disc(pen, square.centre(), [radius - stage.screen.px(0.6), radius], edge);
            stage.painter.disc(pen, square.centre(), [0.0, radius / 2.0], mark.faded(is_on.into()));
        } else {
            stage.painter.fill(pen, square, ground);
            stage.border(pen, square, "ComboBoxBorder");
            stroke(stage, pen, square, &[[0.2, 0.5], [0.42, 0.73], [0.8, 0.27]], mark.faded(is_on.into()));
        }
        let label = rect.split_left(square.right() - rect.x + stage.padding()).1;
        self.draw_caption(stage, pen, index, label, "Label.TextColor");
    }

    fn draw_rows(&self, stage: &mut Stage, pen: &Pen, index: usize, is_hovered: bool) {
        let Some(view) = self.view(stage, index) else { return };
        let (keys, rows) = (&self.specs[index].keys, &self.controls[index].rows);
        let (style, bar_width) =
            (self.style(stage, index, "ListPanel.TextColor"), view.bar.map_or(0.0, |it| it.0.width));
        stage.fill(pen, view.header, "ListPanel.HeaderBgColor");
        let heading = style.colored(stage.color("ListPanel.HeaderTextColor"));
        for (column, rect) in cells(keys, view.header.split_left(view.header.width - bar_width).0, stage) {
            let label = column.and_then(|it| it.text("labelText")).unwrap_or_default();
            let style = heading.aligned(column.and_then(alignment).unwrap_or(style.align));
            stage.painter.text(Some(&pen.clipped(rect)), rect, style, stage.phrases.translate(label));
        }
        for (row, line) in view.shown.clone().filter_map(|row| Some((row, view.row_rect(row)?))) {
            if rows.selected == Some(row) {
                stage.fill(pen, line, "ListPanel.SelectedBgColor");
            } else if is_hovered && self.is_over(line) {
                stage.fill(pen, line, "ListPanel.ArmedBgColor");
            }
            let style = style.colored(rows.color(row).unwrap_or(style.color));
            for (nth, (column, rect)) in cells(keys, line, stage).enumerate() {
                let style = style.aligned(column.and_then(alignment).unwrap_or(style.align));
                stage.painter.text(
                    Some(&pen.clipped(rect)),
                    rect,
                    style,
                    rows.cell(&stage.phrases, row, nth),
                );
            }
        }
        if let Some((_, thumb)) = view.bar {
            let margin = stage.screen.px(2.0);
            stage.fill(pen, thumb.inset(margin, margin).rounded(), "ScrollBarSlider.FgColor");
        }
    }
}

/// Each column's room for text in a row. Those with no `wide` share what the others leave.
fn cells<'a>(
    keys: &'a Entry,
    mut row: Rect,
    stage: &Stage,
) -> impl Iterator<Item = (Option<&'a Entry>, Rect)> + use<'a> {
    let (scale, padding) = (stage.screen.scale(), stage.padding());
    let all = move || columns(keys).map(Some).chain(columns(keys).next().is_none().then_some(None));
    let width = move |column: Option<&Entry>| Some((column?.number("wide")? * scale).round());
    let share = (row.width - all().filter_map(width).sum::<f32>())
        / all().filter(|&it| width(it).is_none()).count() as f32;
    all().map(move |column| {
        let cell;
        (cell, row) = row.split_left(width(column).unwrap_or(share.floor()));
        (column, cell.inset(padding, 0.0))
    })
}

/// A line through points that are given in shares of `rect`.
fn stroke(stage: &mut Stage, pen: &Pen, rect: Rect, points: &[[f32; 2]], color: Color) {
    let width = 1.5 * stage.screen.scale();
    for pair in points.windows(2) {
        let [from, to] = [pair[0], pair[1]].map(|point| rect.corner() + rect.size() * Vec2::from(point));
        let overlap = (to - from).normalize_or_zero() * width / 2.0;
        stage.painter.line(pen, from - overlap, to + overlap, width, color);
    }
}
