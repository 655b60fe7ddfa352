//! Files that people edit.

use formats::keyvalues::{self, Backslash, Entry};
use formats::map_cameras::MapCameras;
use formats::map_look::MapLook;
use formats::shader::{Chain, Shader};
use formats::sheet::Sheet;
use formats::table::Source;
use formats::translation::Translation;
use formats::{config, downloads, entities, main_menu, overlay, picture, text};

use crate::keep;

pub fn encodings(file: &[u8]) {
    keep((text::decode_lines(file), text::decode_c_string(file)));
    keep(text::rewrite(file, |text| Ok::<_, ()>(text.to_owned())));
}

pub fn config(file: &[u8]) {
    for (_, command) in config::commands(file) {
        keep((config::is_word(config::first_word(&command).0), picture::spellings(&command)));
    }
    let listed = downloads::listed(file);
    listed.iter().for_each(|path| keep(downloads::check_name(path)));
    keep(downloads::with_listed(&downloads::handwritten(file), &listed[..listed.len().min(4)]));
}

pub fn entities(file: &[u8]) {
    for entity in entities::parse(&text::decode_c_string(file)).unwrap_or_default() {
        keep((entity.classname(), entity.vector("origin")));
        assert_eq!(entities::parse(&entity.to_string()), Ok(vec![entity]));
    }
}

pub fn keyvalues(file: &[u8]) {
    keep(Translation::parse(file));
    let Ok(root) = Entry::parse(file, Backslash::Literal) else { return };
    root.clone().inherit(&root);
    keep((root.bases().count(), root.check_version(1)));
    let first = root.entries.first().map_or("a", |entry| &entry.key);
    keep(keyvalues::set(&text::decode(file), &[first, "b"], "1 2"));
}

pub fn map_settings(file: &[u8]) {
    keep((MapLook::parse(file), MapCameras::parse(file)));
    keep(MapCameras::edit(file, Some(0), &[("ticks", "80".into())]));
    keep(MapCameras::edit(file, None, &[("intro", "0".into())]));
}

pub fn shader(file: &[u8]) {
    let Ok(shader) = Shader::parse(file) else { return };
    keep(shader.fragment.first_fault(shader.fragment.source.lines().last().unwrap_or_default()));
    shader.properties.iter().for_each(|it| keep(it.value.like(&it.value.to_string())));
}

pub fn chain(file: &[u8]) {
    let Ok(chain) = Chain::parse(&text::decode(file)) else { return };
    assert_eq!(Chain::parse(&chain.to_string()), Ok(chain));
}

pub fn table(file: &[u8]) {
    let Ok((source, keys)) = Source::read("table", file, "things", 1) else { return };
    let Some(section) = keys.keys().next() else { return };
    keep(Source::read_entries("table", file, section, 1));
    keep(source.names_in_order(section).last().map(|name| source.place([&**section, name].into_iter())));
}

pub fn menu(file: &[u8]) {
    keep(main_menu::Table::parse(file));
}

pub fn overlay(file: &[u8]) {
    let Ok(edits) = overlay::parse("overlay", file) else { return };
    assert_eq!(overlay::parse("overlay", overlay::write(edits.clone()).unwrap().as_bytes()), Ok(edits));
}

pub fn sheet(file: &[u8]) {
    for known in [["wave", "count"], ["type", "health"]] {
        let Ok(sheet) = Sheet::read("sheet", file, &known, 1) else { continue };
        for row in sheet.rows().flatten() {
            keep((row.number(known[0], 0.0..=9.0), row.whole_number(known[1], 0..=999)));
        }
    }
}
