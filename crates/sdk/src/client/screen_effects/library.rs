//! The shaders and pictures that chains have named: reading them, and keeping the last good version of each.

use std::collections::BTreeMap;

use edge::gl::Numbering;
use formats::picture;
use formats::shader::{self, Shader};

use super::gl::{Program, Renderer};
use crate::client::Client;

#[derive(Default)]
pub struct Loaded {
    pub shader: Option<Shader>,
    /// There is none without OpenGL.
    pub program: Option<Program>,
    /// Why the newest file is not the one in use.
    pub fault: Option<String>,
    is_fresh: bool,
}

#[derive(Default)]
pub struct Library {
    pub shaders: BTreeMap<String, Loaded>,
    pictures: BTreeMap<String, u32>,
    /// It is looked for when a shader is first needed.
    pub renderer: Option<Renderer>,
    has_looked: bool,
}

impl Library {
    /// Has each file read again when it is next needed.
    pub fn outdate(&mut self) {
        self.shaders.values_mut().for_each(|loaded| loaded.is_fresh = false);
        let pictures = std::mem::take(&mut self.pictures);
        self.renderer
            .iter()
            .for_each(|renderer| pictures.values().for_each(|&name| renderer.discard_texture(name)));
    }

    pub fn outdate_one(&mut self, name: &str) {
        self.shaders.get_mut(name).into_iter().for_each(|loaded| loaded.is_fresh = false);
    }

    /// Starts over if the engine has made another context.
    pub fn check_context(&mut self) {
        if self.renderer.as_ref().is_some_and(|renderer| !renderer.is_current()) {
            *self = Self::default();
        }
    }

    pub fn shader(&mut self, client: &Client, name: &str) -> &Loaded {
        if !std::mem::replace(&mut self.has_looked, true) {
            let is_xash = !client.interface.toolkit.render_api.get().is_null();
            self.renderer = Renderer::connect(if is_xash { Numbering::Generated } else { Numbering::Apart });
            if self.renderer.is_none() {
                log::info!("Screen effects are off: they need the OpenGL renderer, with OpenGL 2.0");
            }
        }
        let loaded = self.shaders.entry(name.to_owned()).or_default();
        if !std::mem::replace(&mut loaded.is_fresh, true) {
            loaded.fault = loaded.read(client, name, self.renderer.as_ref()).err();
            if let Some(fault) = &loaded.fault {
                log::warn!(
                    "{fault}. {}",
                    if loaded.shader.is_some() { "Using the last good one" } else { "It is left out" }
                );
            }
        }
        loaded
    }

    /// A picture that cannot be had is white.
    pub fn texture(&mut self, client: &Client, path: &str) -> u32 {
        let Some(renderer) = &self.renderer else { return 0 };
        *self.pictures.entry(path.to_owned()).or_insert_with(|| {
            let read = (!path.is_empty()).then(|| picture::named(path, |path| client.read_watched(path)));
            let picture = read.and_then(|read| read.map_err(|cause| log::warn!("{path}: {cause}")).ok());
            renderer.upload(&picture.unwrap_or(([1, 1], vec![[u8::MAX; 4]])))
        })
    }
}

impl Loaded {
    fn read(&mut self, client: &Client, name: &str, renderer: Option<&Renderer>) -> Result<(), String> {
        let paths = shader::paths_of(name);
        let (path, file) =
            paths.iter().find_map(|path| Some((path, client.read_watched(path)?))).ok_or_else(|| {
                format!("{}: there is no such file; add it, or mend the effect's name", paths[0])
            })?;
        let placed = |(line, cause)| format!("{path}:{line}: {cause}");
        let shader = Shader::parse(&file).map_err(placed)?;
        if let Some(renderer) = renderer.filter(|_| self.shader.as_ref() != Some(&shader)) {
            let program = renderer.compile(&shader).map_err(placed)?;
            self.program.replace(program).into_iter().for_each(|old| renderer.discard(old));
        }
        self.shader = Some(shader);
        Ok(())
    }
}
