//! What the server tells an editor's panels. All that they do goes back as `edit` commands.

use sdk::camera::{Claim, Policy};
use sdk::keys::FromKey;
use sdk::{Message, Vec3};

/// The free camera is the observer's own flight, without their HUD and their choice of player.
pub const CAMERA: Claim =
    Claim::new("editor", Claim::EDITOR, Policy::MOVEMENT.union(Policy::LOOKING)).surviving_respawns();
/// The most choices that a key is shown with.
pub const CHOICES_A_KEY: u16 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct EditState {
    pub is_on: bool,
    pub is_unsaved: bool,
    /// An entity's number; 0 for none.
    pub selected: u16,
    /// The number of the camera's session.
    pub scene: u32,
}

/// One line of a [`Sheet`]. With no cells, it is gone.
#[derive(Clone, Debug, PartialEq, Message)]
pub struct EditLine {
    pub sheet: u8,
    pub index: u16,
    pub cells: Vec<String>,
}

/// The lists that an editor's client keeps a copy of, in the order in which they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sheet {
    /// One line: what came of their last command.
    Answer,
    /// A [`Field`] for each key of the selected entity.
    Fields,
    /// By a field's index.
    Help,
    /// A value and its label, from [`CHOICES_A_KEY`] times a field's index.
    Choices,
    /// The classes that can be added.
    Classes,
    /// A table of the engine's: its name, the slots used and the slots in all.
    Budgets,
    /// A [`Listed`], by its number.
    Entities,
    Files,
}

/// An entity in the hierarchy.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub class: String,
    pub name: String,
    pub target: String,
    /// The middle of its box.
    pub place: Vec3,
    pub size: Vec3,
    pub is_edited: bool,
}

impl Listed {
    pub fn cells(self) -> Vec<String> {
        let written =
            |vector: Vec3| Some(vector.round() + 0.0).filter(|&it| it != Vec3::ZERO).map(|it| it.to_key());
        let [place, size] = [self.place, self.size].map(|vector| written(vector).unwrap_or_default());
        vec![place, size, mark(self.is_edited), self.class, self.name, self.target]
    }

    /// The last cells are lost if names are very long.
    pub fn from_cells(cells: &[String]) -> Self {
        let cell = |index: usize| cells.get(index).cloned().unwrap_or_default();
        let [place, size] = [0, 1].map(|index| Vec3::from_key(&cell(index)).unwrap_or_default());
        Self { place, size, is_edited: !cell(2).is_empty(), class: cell(3), name: cell(4), target: cell(5) }
    }
}

/// A row of the inspector.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    pub label: String,
    /// Its default, if it is not set.
    pub value: String,
    pub is_set: bool,
    pub kind: FieldKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FieldKind {
    /// Its label is its key.
    #[default]
    Key,
    /// This bit of `spawnflags`.
    Flag(u32),
    /// It is only shown.
    Fact,
}

impl Field {
    pub fn cells(self) -> Vec<String> {
        let kind = match self.kind {
            FieldKind::Key => String::new(),
            FieldKind::Flag(bit) => bit.to_string(),
            FieldKind::Fact => mark(true),
        };
        vec![kind, mark(self.is_set), self.label, self.value]
    }

    pub fn from_cells(cells: &[String]) -> Self {
        let cell = |index: usize| cells.get(index).cloned().unwrap_or_default();
        let other = if cell(0).is_empty() { FieldKind::Key } else { FieldKind::Fact };
        Self {
            kind: cell(0).parse().map_or(other, FieldKind::Flag),
            is_set: !cell(1).is_empty(),
            label: cell(2),
            value: cell(3),
        }
    }
}

fn mark(is_on: bool) -> String {
    if is_on { "*" } else { "" }.to_owned()
}
