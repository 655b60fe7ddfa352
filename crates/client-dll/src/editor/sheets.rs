//! The client's copy of what the server tells an editor.

use std::collections::BTreeMap;

use game::editing::{CHOICES_A_KEY, EditLine, EditState, Field, Listed, Sheet};

#[derive(Default)]
pub struct Sheets {
    pub state: EditState,
    /// Ready to use, since markers need them in every frame.
    pub entities: BTreeMap<u16, Listed>,
    lines: BTreeMap<(u8, u16), Vec<String>>,
}

impl Sheets {
    pub fn take(&mut self, EditLine { sheet, index, cells }: EditLine) {
        match (sheet == Sheet::Entities as u8, cells.is_empty()) {
            (true, true) => _ = self.entities.remove(&index),
            (true, false) => _ = self.entities.insert(index, Listed::from_cells(&cells)),
            (false, true) => _ = self.lines.remove(&(sheet, index)),
            (false, false) => _ = self.lines.insert((sheet, index), cells),
        }
    }

    /// Each has at least one cell.
    pub fn lines(&self, sheet: Sheet) -> impl Iterator<Item = (u16, &[String])> {
        self.lines
            .range((sheet as u8, 0)..=(sheet as u8, u16::MAX))
            .map(|(&(_, index), cells)| (index, &cells[..]))
    }

    pub fn text(&self, sheet: Sheet, index: u16) -> &str {
        self.lines.get(&(sheet as u8, index)).map_or("", |cells| &cells[0])
    }

    pub fn selected(&self) -> Option<&Listed> {
        self.entities.get(&self.state.selected)
    }

    pub fn world(&self) -> Option<u16> {
        self.entities.iter().find(|(_, entity)| super::is_world(entity)).map(|(&number, _)| number)
    }

    pub fn fields(&self) -> impl Iterator<Item = (u16, Field)> {
        self.lines(Sheet::Fields).map(|(index, cells)| (index, Field::from_cells(cells)))
    }

    /// Each value with its label.
    pub fn choices(&self, field: u16) -> Vec<(String, String)> {
        let own = self.lines(Sheet::Choices).filter(|(index, _)| index / CHOICES_A_KEY == field);
        own.filter_map(|(_, cells)| Some((cells[0].clone(), cells.get(1)?.clone()))).collect()
    }
}
