//! The list on the right: the selected entity's keys or an effect's properties, and the control that changes one.

use game::editing::{Field, FieldKind, Sheet};
use sdk::client::ui::Form;
use sdk::client::{EffectValue, ScreenEffect};

use super::sheets::Sheets;

pub const SLIDERS: [&str; 3] = ["Slider1", "Slider2", "Slider3"];

#[derive(Clone, Default, PartialEq)]
pub struct Item {
    pub field: Field,
    help: String,
    /// Each value with its label.
    choices: Vec<(String, String)>,
    /// How many of its numbers have a slider, and their range.
    sliders: (usize, [f32; 2]),
    is_whole: bool,
}

#[derive(Default)]
pub struct Inspector {
    items: Vec<Item>,
    /// The label of the row that is being changed. It is kept from one entity to the next.
    chosen: Option<String>,
    /// What the controls were last filled from. They are left alone meanwhile, since the player may be typing.
    filled: Option<(String, Item)>,
}

pub fn of_entity(sheets: &Sheets) -> Vec<Item> {
    let item = |(index, field)| Item {
        field,
        help: sheets.text(Sheet::Help, index).into(),
        choices: sheets.choices(index),
        ..Item::default()
    };
    sheets.fields().map(item).collect()
}

pub fn of_effect(effect: &ScreenEffect) -> Vec<Item> {
    let items = effect.properties.iter().map(|property| {
        let count = match property.value {
            EffectValue::Float(_) | EffectValue::Int(_) => 1,
            EffectValue::Color(_) => 3,
            EffectValue::Picture(_) => 0,
        };
        let field = Field {
            label: property.name.clone(),
            value: property.value.to_string(),
            is_set: true,
            kind: FieldKind::Key,
        };
        Item {
            field,
            sliders: (count, property.range),
            is_whole: matches!(property.value, EffectValue::Int(_)),
            ..Item::default()
        }
    });
    items.collect()
}

impl Inspector {
    pub fn forget_form(&mut self) {
        (self.items, self.filled) = Default::default();
    }

    pub fn choose(&mut self, row: Option<usize>) {
        self.chosen = row.and_then(|row| self.items.get(row)).map(|item| item.field.label.clone());
    }

    pub fn chosen(&self) -> Option<&Item> {
        self.row().map(|row| &self.items[row])
    }

    fn row(&self) -> Option<usize> {
        self.items.iter().position(|item| Some(&item.field.label) == self.chosen.as_ref())
    }

    /// The value that the control of that name now gives the chosen row.
    pub fn value_from(&self, form: &Form, control: &str) -> Option<String> {
        let item = self.chosen()?;
        match control {
            "Value" => Some(form.control(control).text()),
            "Choice" => item.choices.get(form.control(control).selected()?).map(|(value, _)| value.clone()),
            _ => {
                let steps = if item.is_whole { 1.0 } else { 1000.0 };
                let numbers = SLIDERS[..item.sliders.0]
                    .iter()
                    .map(|name| (form.control(name).value() * steps).round() / steps);
                Some(Vec::from_iter(numbers.map(|number| number.to_string())).join(" "))
            }
        }
    }

    pub fn refresh(&mut self, form: &Form, title: &str, items: Vec<Item>) {
        let list = form.control("Keys");
        form.control("Title").set_text(title);
        if items != self.items || items.is_empty() {
            list.set_rows(items.len());
            for (row, Item { field, choices, .. }) in items.iter().enumerate() {
                let shown = choices
                    .iter()
                    .find(|(value, _)| *value == field.value)
                    .map_or(&field.value, |(_, label)| label);
                let color = if field.is_set { "BaseText" } else { "DimText" };
                list.set_row(row, &[&field.label, shown]).set_row_color(row, form.ui().color(color));
            }
            self.items = items;
            if list.selected() != self.row() {
                list.select(self.row());
            }
        }
        let current = Some((title.to_owned(), self.chosen().cloned().unwrap_or_default()));
        form.control("Help").set_text(self.chosen().map_or("", |item| &item.help));
        // Help comes later than its key, and must not wipe what has been typed.
        let gist = |it: &Option<(String, Item)>| {
            it.clone().map(|(title, item)| (title, Item { help: String::new(), ..item }))
        };
        if gist(&current) != gist(&self.filled) {
            fill(form, self.chosen());
            self.filled = current;
        }
    }
}

fn fill(form: &Form, item: Option<&Item>) {
    let Item { field, choices, sliders: (count, [least, most]), .. } = item.cloned().unwrap_or_default();
    let may_change = item.is_some() && field.kind != FieldKind::Fact;
    form.control("Value").set_visible(choices.is_empty()).set_enabled(may_change).set_text(&field.value);
    let combo = form.control("Choice").set_visible(!choices.is_empty()).set_rows(choices.len());
    for (row, (_, label)) in choices.iter().enumerate() {
        combo.set_row(row, &[label]);
    }
    combo.select(choices.iter().position(|(value, _)| *value == field.value));
    let mut numbers = field.value.split(' ').filter_map(|word| word.parse().ok());
    for (index, name) in SLIDERS.into_iter().enumerate() {
        form.control(name)
            .set_visible(index < count)
            .set_range(least, most.max(least + 0.01))
            .set_value(numbers.next().unwrap_or(least));
    }
}
