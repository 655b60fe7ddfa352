//! Map textures, painted from the descriptions in `textures/*.toml`.

pub mod colour;
pub mod decal;
mod lettering;
pub mod noise;
mod paint;

use std::collections::BTreeMap;
use std::path::Path;

use formats::texture::{MipTexture, Picture};
use glam::Vec3;
use serde::Deserialize;
use toml::Spanned;

use self::colour::Colour;
use self::paint::Layer;
use crate::{Files, Result, Source, palette};

const VERSION: u32 = 1;

/// `materials.txt` is matched on this many characters of a name.
const MATERIAL_NAME_LENGTH: usize = 12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    textures: BTreeMap<Spanned<String>, Description>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Description {
    /// A texture above this one, which gives the defaults and the first layers.
    like: Option<String>,
    size: Option<[u32; 2]>,
    scale: Option<f64>,
    fit: Option<Fit>,
    material: Option<Material>,
    colour: Option<Colour>,
    #[serde(default)]
    layers: Vec<Layer>,
}

/// Which ways a texture is stretched to cover a side exactly once.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    None,
    Height,
    Both,
}

/// What footsteps and bullets make of a surface. The values are the letters of `materials.txt`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
#[repr(u8)]
enum Material {
    Concrete = b'C',
    Metal = b'M',
    Dirt = b'D',
    Vent = b'V',
    Grate = b'G',
    Tile = b'T',
    Slosh = b'S',
    Wood = b'W',
    Computer = b'P',
    Glass = b'Y',
    Snow = b'N',
}

/// How engines treat a texture, which they tell from its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Opaque,
    Masked,
    Water,
    Sky,
}

#[derive(Clone)]
pub struct Texture {
    name: String,
    pub kind: Kind,
    pub size: [u32; 2],
    /// Units to a texel.
    pub scale: f64,
    pub fit: Fit,
    material: Material,
    colour: Option<Colour>,
    layers: Vec<Layer>,
}

/// Every texture that a map may use.
pub struct Library(Vec<Texture>);

impl Library {
    pub fn read(assets: &Path) -> Result<Self> {
        // Engines draw the sky box in its place, so its picture is never seen.
        let mut library = Self(vec![Texture { size: [16; 2], ..Texture::plain("sky") }]);
        for source in Source::read_all(&assets.join("textures"), "toml")? {
            let mut described = Vec::from_iter(source.toml::<File>(VERSION)?.textures);
            described.sort_by_key(|(name, _)| name.span().start);
            for (name, description) in described {
                library
                    .add(name.get_ref(), description)
                    .map_err(|cause| source.error_at(name.span(), cause))?;
            }
        }
        Ok(library)
    }

    fn add(&mut self, name: &str, description: Description) -> std::result::Result<(), String> {
        let plain = Texture::plain(name);
        let base = match &description.like {
            Some(like) => {
                &self[self.find(like).ok_or(format!("`{like}` is not described above `{name}`"))?]
            }
            None => &plain,
        };
        let texture = Texture {
            size: description.size.unwrap_or(base.size),
            scale: description.scale.unwrap_or(base.scale),
            fit: description.fit.unwrap_or(base.fit),
            material: description.material.unwrap_or(base.material),
            colour: description.colour.or(base.colour),
            layers: [base.layers.clone(), description.layers].concat(),
            ..plain.clone()
        };
        check_name_and_size(name, texture.size)?;
        if let Some(other) = self.0.iter().find(|other| other.material_name() == texture.material_name()) {
            return Err(format!("engines cannot tell `{name}` from `{}`; rename one", other.name));
        }
        if !(0.125..=16.0).contains(&texture.scale) {
            return Err("`scale` is from 0.125 to 16".into());
        }
        if texture.colour.is_none() && texture.kind != Kind::Masked {
            return Err(format!("`{name}` needs a `colour`; only a name that starts with {{ may have holes"));
        }
        self.0.push(texture);
        Ok(())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|texture| texture.name.eq_ignore_ascii_case(name))
    }

    pub fn write_materials(&self, files: &mut Files) {
        let solid = self.0.iter().filter(|texture| texture.kind != Kind::Sky);
        let line = |texture: &Texture| {
            format!("{} {}\n", char::from(texture.material as u8), texture.material_name())
        };
        let text: String = solid.map(line).collect();
        if !text.is_empty() {
            files.insert("sound/materials.txt".into(), text.into_bytes());
        }
    }
}

impl std::ops::Index<usize> for Library {
    type Output = Texture;

    fn index(&self, index: usize) -> &Texture {
        &self.0[index]
    }
}

impl Texture {
    fn plain(name: &str) -> Self {
        let kind = match name.to_ascii_lowercase() {
            name if name.starts_with("sky") => Kind::Sky,
            name if name.starts_with('!') || name.starts_with("water") => Kind::Water,
            name if name.starts_with('{') => Kind::Masked,
            _ => Kind::Opaque,
        };
        let (name, material) = (name.to_owned(), Material::Concrete);
        Self {
            name,
            kind,
            size: [128; 2],
            scale: 1.0,
            fit: Fit::None,
            material,
            colour: None,
            layers: Vec::new(),
        }
    }

    fn material_name(&self) -> String {
        self.name
            .trim_start_matches(['{', '!'])
            .chars()
            .take(MATERIAL_NAME_LENGTH)
            .collect::<String>()
            .to_uppercase()
    }

    pub fn mip_texture(&self) -> MipTexture {
        // Under water, engines take the fog's colour and density from entries 3 and 4.
        const FOG_ENTRIES: u8 = 5;
        const FOG_DENSITY: u8 = 40;
        const HOLE: u8 = 255;

        let [width, height] = self.size;
        let levels =
            paint::mip_levels(paint::paint(self.size, self.colour, &self.layers, &self.name), width as usize);
        let colours: Vec<_> =
            levels.iter().flatten().map(|pixel| colour::to_bytes(pixel.truncate())).collect();
        let reserved = if self.kind == Kind::Water { FOG_ENTRIES } else { 0 };
        let palette::Indexed { mut palette, indices } = palette::quantise(&colours, (HOLE - reserved).into());
        palette.rotate_right(reserved.into());
        match self.kind {
            Kind::Water => {
                palette[3] = colour::to_bytes(self.colour.map_or(Vec3::ZERO, |colour| colour.0));
                palette[4] = [FOG_DENSITY, 0, 0];
            }
            Kind::Masked => palette[usize::from(HOLE)] = [0, 0, 255],
            Kind::Opaque | Kind::Sky => {}
        }
        let mut indices = indices.into_iter();
        let levels = levels.map(|level| {
            let pixels = level.iter().zip(&mut indices);
            pixels.map(|(pixel, index)| if pixel.w < 0.5 { HOLE } else { index + reserved }).collect()
        });
        MipTexture { name: self.name.clone(), width, height, picture: Some(Picture { levels, palette }) }
    }
}

fn check_name_and_size(name: &str, size: [u32; 2]) -> std::result::Result<(), String> {
    let bare = name.strip_prefix(['{', '!']).unwrap_or(name);
    if bare.is_empty()
        || name.len() > 15
        || !bare.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    {
        return Err(format!(
            "`{name}` cannot be a texture's name; use up to 15 letters, digits and underscores"
        ));
    }
    if !size.iter().all(|side| side.is_multiple_of(16) && (16..=512).contains(side)) {
        return Err(format!(
            "`{name}` is {} by {}; each side must be a multiple of 16, up to 512",
            size[0], size[1]
        ));
    }
    Ok(())
}
