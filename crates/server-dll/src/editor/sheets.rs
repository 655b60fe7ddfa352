//! What an editor's panels should be showing.

use game::editing::{CHOICES_A_KEY, EditLine, Field, FieldKind, Listed, Sheet};
use sdk::keys::{self, Key, KeyKind, Shape};
use sdk::{MapEntity, Player, Vec3, World};

/// A longer value would be cut on its way, and lose its end if it were then edited.
const LONGEST_VALUE: usize = 140;
const PLAYER_SIZE: Vec3 = Vec3::new(32.0, 32.0, 72.0);
const SWITCH: &[(i32, &str)] = &[(0, "No"), (1, "Yes")];

/// The classes that can be added, each with the size that stands for it.
struct Catalogue(Vec<(&'static str, Vec3)>);

fn catalogue(world: &World) -> std::rc::Rc<Catalogue> {
    let sized = |class: keys::ClassInfo| match class.shape {
        Shape::Point => Some((class.name, Vec3::ZERO)),
        Shape::PlayerSized => Some((class.name, PLAYER_SIZE)),
        _ => None,
    };
    world.once_a_map(|_| Catalogue(keys::classes().into_iter().filter_map(sized).collect()))
}

fn line(sheet: Sheet, index: usize, cells: Vec<String>) -> EditLine {
    EditLine { sheet: sheet as u8, index: index as u16, cells }
}

fn numbered(sheet: Sheet, all: impl Iterator<Item = Vec<String>>) -> impl Iterator<Item = EditLine> {
    all.enumerate().map(move |(index, cells)| line(sheet, index, cells))
}

/// Of the entities, the nearest come first.
pub fn all(player: Player, selected: Option<&MapEntity>) -> Vec<EditLine> {
    let (world, catalogue) = (player.world(), catalogue(player.world()));
    let mut lines = selected.map(inspector).unwrap_or_default();
    let mut entities = Vec::from_iter(world.overlay().entities());
    entities.sort_by_key(|entity| entity.place.distance(player.origin()) as u32);
    lines.extend(
        entities
            .iter()
            .map(|entity| line(Sheet::Entities, entity.number, listed(entity, &catalogue).cells())),
    );
    lines.extend(numbered(Sheet::Classes, catalogue.0.iter().map(|&(name, _)| vec![name.to_owned()])));
    let budgets =
        world.budgets().map(|it| vec![it.name.to_owned(), it.used().to_string(), it.limit.to_string()]);
    lines.extend(numbered(Sheet::Budgets, budgets.into_iter()));
    let files = world.precached_files().into_iter().chain(world.reloadable_files());
    lines.extend(numbered(Sheet::Files, files.map(|path| vec![path])));
    lines
}

fn listed(entity: &MapEntity, catalogue: &Catalogue) -> Listed {
    let text = |key| entity.keys.get::<String>(key).unwrap_or_default();
    let brush =
        entity.edict.filter(|edict| !entity.is_world() && edict.brush().is_some()).map(|edict| edict.size());
    let usual = || catalogue.0.iter().find(|(name, _)| *name == entity.classname()).map(|&(_, size)| size);
    let (place, size, is_edited) = (entity.place, brush.or_else(usual).unwrap_or_default(), entity.is_edited);
    Listed {
        class: text("classname"),
        name: text("targetname"),
        target: text("target"),
        place,
        size,
        is_edited,
    }
}

fn inspector(entity: &MapEntity) -> Vec<EditLine> {
    let declared =
        Vec::from_iter(entity.declared().into_iter().filter(|key| key.kind != KeyKind::TargetKeys));
    let takes_any = declared.len() < entity.declared().len();
    let is_known = |name: &str| {
        ["classname", "spawnflags"]
            .into_iter()
            .chain(declared.iter().map(|key| key.name))
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    let others = entity.keys.iter().filter(|(name, _)| !is_known(name)).map(|(name, value)| {
        let kind = if takes_any { FieldKind::Key } else { FieldKind::Fact };
        Field { label: name.into(), value: value.into(), is_set: true, kind }
    });
    let behaviours =
        entity.edict.map(|edict| edict.behaviour_names().join(", ")).filter(|names| !names.is_empty());
    let behaviours = behaviours.map(|value| Field {
        label: "behaviours".into(),
        value,
        is_set: true,
        kind: FieldKind::Fact,
    });
    let fields = declared.iter().map(|key| field(entity, key)).chain(others).chain(behaviours);
    let guarded = |field: Field| {
        if field.value.len() > LONGEST_VALUE { Field { kind: FieldKind::Fact, ..field } } else { field }
    };
    let mut lines = Vec::from_iter(numbered(Sheet::Fields, fields.map(|field| guarded(field).cells())));
    for (index, key) in declared.iter().enumerate() {
        lines.push(line(Sheet::Help, index, vec![key.help.trim().replace('`', "")]));
        let choices = match key.kind {
            KeyKind::Choice(choices) => choices,
            KeyKind::Switch | KeyKind::Flag(_) => SWITCH,
            _ => &[],
        };
        let places =
            (0..usize::from(CHOICES_A_KEY)).map(|choice| index * usize::from(CHOICES_A_KEY) + choice);
        lines.extend(places.zip(choices).map(|(at, (value, label))| {
            line(Sheet::Choices, at, vec![value.to_string(), label.trim().into()])
        }));
    }
    lines
}

fn field(entity: &MapEntity, key: &Key) -> Field {
    if let KeyKind::Flag(bit) = key.kind {
        let is_set = entity.keys.flags() & bit != 0;
        return Field {
            label: key.help.trim().into(),
            value: u8::from(is_set).to_string(),
            is_set,
            kind: FieldKind::Flag(bit),
        };
    }
    let given = entity.keys.get::<String>(key.name);
    Field {
        label: key.name.into(),
        is_set: given.is_some(),
        value: given.unwrap_or_else(|| key.default.clone()),
        kind: FieldKind::Key,
    }
}
