//! Typefaces: the embedded two, a scheme's own files, and the system's for what those lack.

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;

use damascene_fonts_roboto::{ROBOTO_BOLD, ROBOTO_MEDIUM};
use ttf_parser::{Face, GlyphId, name_id};
use vgui_api::Host;

use super::system_fonts;

struct Typeface {
    file: Cow<'static, [u8]>,
    /// Its place in a collection.
    index: u32,
    /// The game's file that it came from. The system's have none, and are never found by name.
    path: String,
    families: Vec<String>,
    is_bold: bool,
}

pub struct Faces {
    host: Rc<dyn Host>,
    faces: Vec<Typeface>,
    /// The system's files that have not been needed yet; `None` until one is.
    unread: Option<Vec<PathBuf>>,
    has_warned: bool,
}

impl Faces {
    pub fn new(host: Rc<dyn Host>) -> Self {
        let embedded = |(file, is_bold): (&'static [u8], bool)| Typeface {
            file: file.into(),
            index: 0,
            path: String::new(),
            families: Vec::new(),
            is_bold,
        };
        let faces = [(ROBOTO_MEDIUM, false), (ROBOTO_BOLD, true)].map(embedded).into();
        Self { host, faces, unread: None, has_warned: false }
    }

    pub fn add_file(&mut self, path: &str) -> bool {
        if self.faces.iter().any(|face| face.path.eq_ignore_ascii_case(path)) {
            return true;
        }
        let Some(face) = self.host.read(path).and_then(|file| Typeface::read(file, path)) else {
            self.host.warn(&format!("{path}: missing, or not a TrueType or OpenType font; replace it"));
            return false;
        };
        self.faces.push(face);
        true
    }

    /// The face of that family and weight, or else the embedded one of that weight.
    pub fn find(&self, family: &str, is_bold: bool) -> u16 {
        let named = self.faces.iter().zip(0..);
        let named = named.filter(|(face, _)| face.families.iter().any(|it| it.eq_ignore_ascii_case(family)));
        named.min_by_key(|(face, _)| face.is_bold != is_bold).map_or(is_bold.into(), |(_, number)| number)
    }

    /// Parsing reads only the tables' directory, so it is done for each new glyph.
    pub fn parse(&self, number: u16) -> Face<'_> {
        let face = self.faces.get(usize::from(number)).unwrap_or(&self.faces[0]);
        Face::parse(&face.file, face.index).expect("it was parsed when it was added")
    }

    /// The face that has `character`, and its glyph there; or the wanted face's empty box.
    pub fn glyph(&mut self, wanted: u16, character: char) -> (u16, GlyphId) {
        let embedded = self.faces.get(usize::from(wanted)).is_some_and(|face| face.is_bold).into();
        loop {
            let mut order = [wanted, embedded].into_iter().chain(2..self.faces.len() as u16);
            if let Some(found) = order.find_map(|face| Some((face, self.parse(face).glyph_index(character)?)))
            {
                return found;
            }
            let Some(path) = self.unread.get_or_insert_with(system_fonts::candidates).pop() else { break };
            let Some(face) = std::fs::read(path).ok().and_then(|file| Typeface::read(file, "")) else {
                continue;
            };
            self.faces.push(face);
            // Each is many megabytes, and one is enough: the others would only be read for a stray emoji.
            if self.parse(self.faces.len() as u16 - 1).glyph_index('们').is_some() {
                self.unread.iter_mut().for_each(|unread| unread.retain(|it| is_small(it)));
            }
        }
        if ('\u{4E00}'..='\u{9FFF}').contains(&character) && !std::mem::replace(&mut self.has_warned, true) {
            self.host
                .warn(&format!("no font here has {character}; install Noto Sans CJK or WenQuanYi Micro Hei"));
        }
        (wanted, GlyphId(0))
    }
}

fn is_small(file: &std::path::Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() < 2 << 20)
}

impl Typeface {
    /// Of a collection it takes the Simplified Chinese face, or else the first.
    fn read(file: Vec<u8>, path: &str) -> Option<Self> {
        let families = |face: &Face| -> Vec<String> {
            let names = face.names().into_iter();
            let names = names.filter(|it| [name_id::FAMILY, name_id::FULL_NAME].contains(&it.name_id));
            names.filter_map(|name| name.to_string()).collect()
        };
        let is_simplified = |&index: &u32| {
            Face::parse(&file, index).is_ok_and(|face| families(&face).iter().any(|it| it.ends_with(" SC")))
        };
        let index = (0..ttf_parser::fonts_in_collection(&file).unwrap_or(0).min(64)).find(is_simplified);
        let face = Face::parse(&file, index.unwrap_or(0)).ok()?;
        let (families, is_bold) =
            (if path.is_empty() { Vec::new() } else { families(&face) }, face.is_bold());
        Some(Self { file: file.into(), index: index.unwrap_or(0), path: path.into(), families, is_bold })
    }
}
