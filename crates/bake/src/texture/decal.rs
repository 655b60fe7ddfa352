//! `decals.wad`, from `decals.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use formats::texture::{MipTexture, Picture};
use formats::wad::{Kind, Lump};
use serde::Deserialize;
use toml::Spanned;

use super::colour::{self, Colour};
use super::paint::{self, Layer};
use crate::{Files, Result, Source, wad};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    decals: BTreeMap<Spanned<String>, Decal>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Decal {
    size: [u32; 2],
    /// A decal has one colour; its layers only say how much of it goes where.
    colour: Colour,
    /// How many are painted, each with its own noise, and numbered from 1.
    count: u8,
    layers: Vec<Layer>,
}

pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    let path = assets.join("decals.toml");
    if !path.exists() {
        return Ok(());
    }
    let source = Source::read(&path)?;
    let mut painted = Vec::new();
    for (stem, decal) in source.toml::<File>(super::VERSION)?.decals {
        for number in 1..=decal.count {
            let name = format!("{{{stem}{number}");
            super::check_name_and_size(&name, decal.size)
                .map_err(|cause| source.error_at(stem.span(), cause))?;
            painted.push((wad::texture_bytes(&decal.mip_texture(&name)), name));
        }
    }
    let lumps = painted.iter().map(|(data, name)| Lump { name: name.clone(), kind: Kind::TEXTURE, data });
    files.insert("decals.wad".into(), wad::write(&lumps.collect::<Vec<_>>()));
    Ok(())
}

impl Decal {
    /// Engines read an index as an opacity, and the palette's last entry as the colour.
    fn mip_texture(&self, name: &str) -> MipTexture {
        let [width, height] = self.size;
        let levels = paint::mip_levels(paint::paint(self.size, None, &self.layers, name), width as usize);
        let levels = levels.map(|level| level.iter().map(|pixel| (pixel.w * 255.0) as u8).collect());
        let palette =
            (0..255).map(|index| [255 - index; 3]).chain([colour::to_bytes(self.colour.0)]).collect();
        MipTexture { name: name.to_owned(), width, height, picture: Some(Picture { levels, palette }) }
    }
}
