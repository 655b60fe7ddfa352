//! Compiles `assets/models/**/*.model` into studio models.

mod animation;
mod curve;
mod material;
mod occlusion;
mod read;
mod shapes;
mod skeleton;
mod texture;
mod write;

use std::path::Path;

use glam::{Quat, Vec3};

use crate::{Files, Result, script};

pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    for source in script::sources(&assets.join("models"), "model")? {
        let path = source.path.strip_prefix(assets).unwrap_or(&source.path).with_extension("mdl");
        let name = path.to_string_lossy().replace('\\', "/").to_lowercase();
        let statements = script::parse(&source)?;
        let design = read::design(&statements)?;
        files.insert(name.clone(), write::model(&name, &design).map_err(|cause| source.error(cause))?);
    }
    Ok(())
}

/// Pitch (down), yaw (left) and roll (clockwise from behind), in degrees.
fn rotation(angles: Vec3) -> Quat {
    formats::mdl::rotation_from_angles(Vec3::new(angles.z, angles.x, angles.y).map(f32::to_radians))
}

/// The name of the same thing on the other side of the body: `hand.R` and `hand.L`, `Bip01 R Hand` and
/// `Bip01 L Hand`.
fn side_name(name: &str, mirrored: bool) -> String {
    let swap = |word: &str| match word.trim_end() {
        "R" => word.replace('R', "L"),
        "L" => word.replace('L', "R"),
        _ => word.to_owned(),
    };
    if mirrored { name.split_inclusive([' ', '.']).map(swap).collect() } else { name.to_owned() }
}
