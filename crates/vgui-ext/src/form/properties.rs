//! What code reads from controls and sets in them.

use vgui_api::abi::{Address, Property};
use vgui_api::{Color, Rect};

use super::{Form, Stage};

impl Form {
    pub fn rect(&self, stage: &Stage, address: Address) -> Option<Rect> {
        let index = self.find(&address.control)?;
        match address.property {
            Property::Cell => self.view(stage, index)?.row_rect(address.row as usize),
            _ => Some(self.controls[index].rect),
        }
    }

    pub fn number(&self, address: Address) -> Option<f64> {
        let index = self.find(&address.control)?;
        let rows = &self.controls[index].rows;
        Some(match address.property {
            Property::Visible => self.is_visible(index).into(),
            Property::Enabled => self.is_enabled(index).into(),
            Property::Focused => {
                self.focused().is_some_and(|it| self.lineage(it).any(|it| it == index)).into()
            }
            Property::Value => self.value(index).into(),
            Property::Rows => rows.count() as f64,
            Property::Selected => rows.selected.map_or(-1.0, |row| row as f64),
            _ => return None,
        })
    }

    pub fn text<'a>(&'a self, stage: &'a Stage, address: Address) -> Option<&'a str> {
        let (index, row, column) =
            (self.find(&address.control)?, address.row as usize, address.column as usize);
        match address.property {
            Property::Text => Some(self.caption(&stage.phrases, index)),
            Property::Cell => Some(self.controls[index].rows.cell(&stage.phrases, row, column)),
            _ => None,
        }
    }

    pub fn set_number(&mut self, stage: &Stage, address: Address, number: f64) {
        let Some(index) = self.find(&address.control).filter(|_| (number as f32).is_finite()) else { return };
        let ([red, green, blue, opacity], control) =
            ((number as u32).to_le_bytes(), &mut self.controls[index]);
        let color = Some(Color(red, green, blue, opacity));
        match address.property {
            Property::Visible => control.visible = Some(number != 0.0),
            Property::Enabled => control.enabled = Some(number != 0.0),
            Property::Focused => (self.focus, self.shows_focus) = (Some(index), true),
            Property::Value => _ = self.set_value(index, number as f32),
            Property::Minimum => control.range[0] = Some(number as f32),
            Property::Maximum => control.range[1] = Some(number as f32),
            Property::Color => control.color = color,
            Property::Rows => control.rows.set_count(number as usize),
            Property::RowColor => control.rows.set_color(address.row as usize, color),
            Property::Selected => _ = self.select(stage, index, (number >= 0.0).then_some(number as usize)),
            Property::Text | Property::Image | Property::Cell => {}
        }
    }

    pub fn set_text(&mut self, address: Address, text: &str) {
        let Some(index) = self.find(&address.control) else { return };
        let control = &mut self.controls[index];
        match address.property {
            Property::Text if control.text.as_deref() != Some(text) => {
                text.clone_into(control.text.get_or_insert_default());
                control.caret.go_to(text.len(), false);
            }
            Property::Image => text.clone_into(control.image.get_or_insert_default()),
            Property::Cell => control.rows.set_cell(address.row as usize, address.column as usize, text),
            _ => {}
        }
    }
}
