//! Images by name.

use std::collections::BTreeMap;
use std::rc::Rc;

use formats::picture::{self, LONGEST_SIDE};
use vgui_api::{Host, Image};

use super::textures::Textures;

#[derive(Default)]
struct Known {
    texture: Option<u32>,
    /// As it was first asked for, because some file systems mind its case. `None` for an image from memory.
    path: Option<String>,
}

pub struct Images {
    host: Rc<dyn Host>,
    known: BTreeMap<String, Known>,
    /// The last name looked up, in lower case and with forward slashes.
    key: String,
}

impl Images {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self { host, known: BTreeMap::new(), key: String::new() }
    }

    pub fn get(&mut self, textures: &mut Textures, path: &str) -> Option<Image> {
        if self.find(path).is_none() && !path.is_empty() {
            let mut known = Known { texture: None, path: Some(path.replace('\\', "/")) };
            known.load(&*self.host, textures);
            self.known.insert(self.key.clone(), known);
        }
        self.known.get(&self.key)?.texture.map(|id| Image { id, size: textures[id].size() })
    }

    pub fn set(
        &mut self,
        textures: &mut Textures,
        name: &str,
        size: [usize; 2],
        rgba: &[u8],
    ) -> Option<Image> {
        if !size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) || size[0] * size[1] * 4 != rgba.len() {
            return None;
        }
        if self.find(name).is_none() {
            self.known.insert(self.key.clone(), Known::default());
        }
        let known = self.known.get_mut(&self.key)?;
        known.path = None;
        let id = known.fill(textures, size, rgba.as_chunks().0);
        Some(Image { id, size: textures[id].size() })
    }

    pub fn reload(&mut self, textures: &mut Textures) {
        self.known.values_mut().for_each(|known| known.load(&*self.host, textures));
    }

    fn find(&mut self, name: &str) -> Option<&Known> {
        self.key.clear();
        self.key
            .extend(name.chars().flat_map(char::to_lowercase).map(|it| if it == '\\' { '/' } else { it }));
        self.known.get(&self.key)
    }
}

impl Known {
    fn load(&mut self, host: &dyn Host, textures: &mut Textures) {
        let Some(name) = &self.path else { return };
        match picture::named(name, |path| host.read(path)) {
            Ok((size, pixels)) => drop(self.fill(textures, size, &pixels)),
            Err(cause) => host.warn(&format!("{name}: {cause}")),
        }
    }

    fn fill(&mut self, textures: &mut Textures, size: [usize; 2], pixels: &[[u8; 4]]) -> u32 {
        let id = *self.texture.get_or_insert_with(|| textures.add());
        textures[id].replace(size, pixels.iter().copied());
        textures[id].bleed();
        id
    }
}
