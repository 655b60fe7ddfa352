use std::fmt::Display;
use std::rc::Rc;

use glam::Vec2;

use crate::abi::{Address, EventKind, Input, Property};
use crate::{Color, Key, Modifiers, Rect, Source, Ui};

/// The controls of a layout, with their state. Dropping it closes it.
pub struct Form {
    ui: Rc<Ui>,
    id: u32,
}

/// What the player has done in a form. Nothing that code sets causes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// A button was pressed. This is its `command`, or its name if it has none.
    Command(&'a str),
    /// The text, value, tick or selection of the control of this name has changed.
    Changed(&'a str),
    /// Enter was pressed in this text entry or list, or a row was clicked twice.
    Submitted(&'a str),
    /// Escape was pressed, or the frame's cross.
    Dismissed,
}

impl Form {
    /// Makes the controls of `layout`. The file is read once, however often it is opened.
    pub fn open(ui: &Rc<Ui>, layout: Source) -> Self {
        Self { ui: ui.clone(), id: ui.calls.open(layout.file()) }
    }

    /// The toolkit that it belongs to.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// The control with this `fieldName`. If the layout has none, it ignores changes and reads as empty.
    pub fn control<'a>(&'a self, name: &'a str) -> Control<'a> {
        Control { form: self, name }
    }

    /// The frame round the controls. Its text is the title.
    pub fn frame(&self) -> Control<'_> {
        self.control("")
    }

    /// Draws it, inside [`Ui::frame`].
    pub fn draw(&self) {
        self.ui.calls.draw_form(self.id);
    }

    /// Moves the cursor, and says whether it is over the form.
    pub fn point(&self, at: Vec2) -> bool {
        self.ui.calls.input(self.id, Input::Point(at))
    }

    /// Presses a key or mouse button, and says whether the form used it.
    pub fn press(&self, key: Key, modifiers: Modifiers) -> bool {
        self.ui.calls.input(self.id, Input::Press(key, modifiers))
    }

    /// Lets go of one.
    pub fn release(&self, key: Key) {
        self.ui.calls.input(self.id, Input::Release(key));
    }

    /// Types into the text entry that has the focus, and says whether one has.
    pub fn type_text(&self, text: &str) -> bool {
        self.ui.calls.input(self.id, Input::Type(text.into()))
    }

    /// Hands over what has happened since the last call, in order.
    pub fn take_events(&self, mut handle: impl FnMut(Event)) {
        self.ui.with_string(|subject| {
            loop {
                subject.clear();
                handle(match self.ui.calls.next_event(self.id, (&mut *subject).into()) {
                    EventKind::None => return,
                    EventKind::Command => Event::Command(subject),
                    EventKind::Changed => Event::Changed(subject),
                    EventKind::Submitted => Event::Submitted(subject),
                    EventKind::Dismissed => Event::Dismissed,
                });
            }
        });
    }
}

impl Drop for Form {
    fn drop(&mut self) {
        self.ui.calls.close(self.id);
    }
}

/// One control of a form. Texts set here are shown as they are. Setting one again allocates nothing.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    form: &'a Form,
    name: &'a str,
}

impl<'a> Control<'a> {
    /// Where it is on the screen, if the layout has it.
    pub fn rect(self) -> Option<Rect> {
        self.rect_of(self.address(Property::Visible, 0, 0))
    }

    /// Where a row of a list or an open combo box is, if it is in view.
    pub fn row_rect(self, row: usize) -> Option<Rect> {
        self.rect_of(self.address(Property::Cell, row, 0))
    }

    /// A label's or button's text, what is in a text entry, or a combo box's choice.
    pub fn text(self) -> String {
        self.string(self.address(Property::Text, 0, 0))
    }

    /// Replaces the layout's text.
    pub fn set_text(self, text: impl Display) -> Self {
        self.set_string(self.address(Property::Text, 0, 0), &text)
    }

    /// Replaces the layout's image, by the name that [`Ui::image`] takes.
    pub fn set_image(self, name: impl Display) -> Self {
        self.set_string(self.address(Property::Image, 0, 0), &name)
    }

    /// Replaces the colour of its text, its bar or its image.
    pub fn set_color(self, color: Color) -> Self {
        self.set(Property::Color, 0, packed(color))
    }

    /// Whether it and the panels that it is in are shown.
    pub fn is_visible(self) -> bool {
        self.get(Property::Visible) != 0.0
    }

    /// Shows or hides it, with all that is in it.
    pub fn set_visible(self, visible: bool) -> Self {
        self.set(Property::Visible, 0, visible.into())
    }

    /// Whether it takes input.
    pub fn is_enabled(self) -> bool {
        self.get(Property::Enabled) != 0.0
    }

    /// A disabled control is dimmed, and takes no input.
    pub fn set_enabled(self, enabled: bool) -> Self {
        self.set(Property::Enabled, 0, enabled.into())
    }

    /// Whether keys go to it, or to a control in it.
    pub fn has_focus(self) -> bool {
        self.get(Property::Focused) != 0.0
    }

    /// Has keys go to it.
    pub fn focus(self) -> Self {
        self.set(Property::Focused, 0, 1.0)
    }

    /// Whether a check box, radio button or toggle button is on.
    pub fn is_checked(self) -> bool {
        self.value() != 0.0
    }

    /// Turns one on or off. A plain button that is on is drawn as chosen.
    pub fn set_checked(self, checked: bool) -> Self {
        self.set(Property::Value, 0, checked.into())
    }

    /// A slider's or progress bar's value.
    pub fn value(self) -> f32 {
        self.get(Property::Value) as f32
    }

    /// Sets it, within its range. A progress bar's is from 0 to 1.
    pub fn set_value(self, value: f32) -> Self {
        self.set(Property::Value, 0, value.into())
    }

    /// Replaces a slider's `rangeMin` and `rangeMax`.
    pub fn set_range(self, least: f32, most: f32) -> Self {
        self.set(Property::Minimum, 0, least.into()).set(Property::Maximum, 0, most.into())
    }

    /// How many rows a list or combo box has.
    pub fn rows(self) -> usize {
        self.get(Property::Rows) as usize
    }

    /// Cuts the rows to `count`, or adds empty ones.
    pub fn set_rows(self, count: usize) -> Self {
        self.set(Property::Rows, 0, count as f64)
    }

    /// Fills a row, one text for each column. Rows are added up to it.
    pub fn set_row(self, row: usize, cells: &[&dyn Display]) -> Self {
        let cells = cells.iter().enumerate();
        cells.fold(self, |_, (column, text)| self.set_string(self.address(Property::Cell, row, column), text))
    }

    /// The colour of a row's text.
    pub fn set_row_color(self, row: usize, color: Color) -> Self {
        self.set(Property::RowColor, row, packed(color))
    }

    /// The text in one column of a row.
    pub fn cell(self, row: usize, column: usize) -> String {
        self.string(self.address(Property::Cell, row, column))
    }

    /// The chosen row.
    pub fn selected(self) -> Option<usize> {
        Some(self.get(Property::Selected))
            .filter(|&row| row >= 0.0 && self.rows() > 0)
            .map(|row| row as usize)
    }

    /// Chooses a row, and brings it into view.
    pub fn select(self, row: Option<usize>) -> Self {
        self.set(Property::Selected, 0, row.map_or(-1.0, |row| row as f64))
    }

    fn address(self, property: Property, row: usize, column: usize) -> Address<'a> {
        let [row, column] = [row, column].map(|index| index.try_into().unwrap_or(u32::MAX));
        Address { form: self.form.id, control: self.name.into(), property, row, column }
    }

    fn rect_of(self, address: Address) -> Option<Rect> {
        let mut rect = Rect::default();
        self.form.ui.calls.control_rect(address, &mut rect).then_some(rect)
    }

    fn get(self, property: Property) -> f64 {
        self.form.ui.calls.control_number(self.address(property, 0, 0))
    }

    fn set(self, property: Property, row: usize, number: f64) -> Self {
        self.form.ui.calls.set_control_number(self.address(property, row, 0), number);
        self
    }

    fn string(self, address: Address) -> String {
        let mut text = String::new();
        self.form.ui.calls.control_text(address, (&mut text).into());
        text
    }

    fn set_string(self, address: Address, text: &dyn Display) -> Self {
        self.form.ui.with_text(text, |text| self.form.ui.calls.set_control_text(address, text.into()));
        self
    }
}

fn packed(Color(red, green, blue, opacity): Color) -> f64 {
    u32::from_le_bytes([red, green, blue, opacity]).into()
}
