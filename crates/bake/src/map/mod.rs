//! The map compiler: from `maps/*.toml` to BSP version 30.
//!
//! Parts become brushes ([`layout`]), which cut space into a tree for each hull ([`tree`]). The void is filled
//! ([`seal`]), what is left to be seen becomes [`faces`], and those get their [`light`] and [`visibility`].

mod assemble;
mod faces;
mod geometry;
mod layout;
mod light;
mod planes;
mod projection;
mod rays;
mod seal;
mod shapes;
mod source;
mod tree;
mod visibility;
mod weld;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

use formats::bsp::{Bsp, HULL_SIZES, contents};
use glam::{DVec3, Vec3};

use self::assemble::Compiled;
use self::geometry::Bounds;
use self::layout::{Brush, Entity};
use self::light::Lighting;
use self::planes::Planes;
use self::source::{Map, Role};
use self::tree::{Contents, Piece, Tree};
use crate::sky::{self, Daylight};
use crate::texture::Library;
use crate::{Files, Result, Source, parallel};

/// Bakes the maps, with the textures and skies that they draw on.
pub(crate) fn bake(assets: &Path, files: &mut Files) -> Result<()> {
    let textures = Library::read(assets)?;
    textures.write_materials(files);
    let skies = sky::bake(assets, files)?;
    for source in Source::read_all(&assets.join("maps"), "toml")? {
        files.insert(format!("maps/{}.bsp", source.name()), compile(&source, &textures, &skies)?);
    }
    Ok(())
}

fn compile(source: &Source, textures: &Library, skies: &BTreeMap<String, Daylight>) -> Result<Vec<u8>> {
    let map: Map = source.toml(source::VERSION)?;
    let daylight = map.sky.as_ref().map(|name| {
        let cause = || format!("there is no sky `{name}`; describe it in sky/{name}.toml");
        skies.get(name.get_ref()).copied().ok_or_else(|| source.error_at(name.span(), cause()))
    });
    let daylight = daylight.transpose()?;
    let ambient = Vec3::from(*map.ambient.get_ref());
    if !ambient.cmpge(Vec3::ZERO).all() {
        return Err(source.error_at(map.ambient.span(), "light cannot be negative"));
    }
    let mut layout = layout::expand(source, &map, textures)?;

    let mut planes = Planes::default();
    let (mut models, mut origins) = (Vec::new(), Vec::new());
    for index in 0..layout.entities.len() {
        let entity = &layout.entities[index];
        if index != 0 && entity.brushes.is_empty() {
            continue;
        }
        let inhabitants = (index == 0).then(|| &layout.entities[1..]);
        origins.push(entity.origin);
        models.push(cut_up(source, entity, inhabitants, &mut planes)?);
        if index != 0 {
            layout.entities[index].keys.pairs.push(("model".into(), format!("*{}", models.len() - 1)));
        }
    }

    let occluders = rays::Occluders::new(&models[0].tree, &planes);
    let lighting = Lighting { occluders, daylight, ambient, lamps: &layout.lamps };
    for (model, origin) in models.iter_mut().zip(origins) {
        let light = |face: &faces::Face| face.projection.lit.then(|| lighting.lightmap(face, origin));
        model.lightmaps = parallel::map(&model.faces, light);
    }

    let entities = layout.entities.iter().map(|entity| entity.keys.to_string()).collect();
    let bsp = Bsp { entities, ..assemble::assemble(&models, &planes, textures) };
    let bytes = write::write(&bsp).map_err(|cause| source.error(cause))?;
    layout.entities.iter().try_for_each(|entity| check_room_to_spawn(source, &bsp, entity))?;
    Ok(bytes)
}

/// Builds one model's trees and faces. The world's is sealed round its `inhabitants`.
fn cut_up(
    source: &Source,
    entity: &Entity,
    inhabitants: Option<&[Entity]>,
    planes: &mut Planes,
) -> Result<Compiled> {
    let drawn: Vec<&Brush> = entity.brushes.iter().filter(|brush| brush.role != Role::Clip).collect();
    if drawn.is_empty() {
        let cause = "there is no brush here but clip brushes; add one, with the texture \"none\" to hide it";
        return Err(source.error_at(entity.span.clone(), cause));
    }
    let piece = |brush: &&Brush| Piece {
        shape: brush.shape.clone(),
        contents: brush.contents,
        structural: brush.role == Role::Structure,
    };
    let mut tree = Tree::build(drawn.iter().map(piece).collect(), planes);
    if let Some(inhabitants) = inhabitants {
        seal_world(source, &mut tree, planes, inhabitants)?;
    }
    let clip_trees = [1, 2, 3].map(|hull| {
        let half_size = Vec3::from(HULL_SIZES[hull][1]).as_dvec3();
        let blocking =
            entity.brushes.iter().filter(|brush| brush.role != Role::Trim && !brush.contents.is_open());
        let shapes = blocking.filter_map(|brush| brush.shape.swept_by(half_size));
        let pieces = shapes.map(|shape| Piece { shape, contents: Contents::Solid, structural: false });
        let mut tree = Tree::build(pieces.collect(), planes);
        match inhabitants {
            Some(_) => seal::fill_void(&mut tree, planes),
            None => tree.prune(),
        }
        tree
    });
    let mut faces = faces::find(&tree, &drawn, planes);
    weld::weld(&mut faces);
    let bounds = Bounds::of(entity.brushes.iter().flat_map(|brush| brush.shape.corners()));
    Ok(Compiled { bounds, tree, clip_trees, faces, lightmaps: Vec::new() })
}

fn seal_world(source: &Source, tree: &mut Tree, planes: &Planes, entities: &[Entity]) -> Result<()> {
    let in_the_open =
        |entity: &&Entity| entity.brushes.is_empty() && tree.is_open(tree.leaf_at(entity.origin, planes));
    let inside: Vec<&Entity> = entities.iter().filter(in_the_open).collect();
    if inside.is_empty() {
        return Err(source.error("no entity stands in the open, so the map has no inside; add a spawn point"));
    }
    let points: Vec<DVec3> = inside.iter().map(|entity| entity.origin).collect();
    seal::keep_inside(tree, planes, &points).map_err(|leak| {
        let (entity, gap) = (inside[leak.from], leak.gap.round() + 0.0);
        let cause = format!(
            "the map leaks: this entity can reach the void near {gap}; close the gap, or move it inside"
        );
        source.error_at(entity.span.clone(), cause)
    })
}

fn check_room_to_spawn(source: &Source, bsp: &Bsp, entity: &Entity) -> Result<()> {
    let is_spawn = entity.keys.classname().is_some_and(|class| class.starts_with("info_player_"));
    if is_spawn && bsp.contents_at(&bsp.models[0], 1, entity.origin.as_vec3().to_array()) == contents::SOLID {
        let cause = format!(
            "a player at {} would be stuck; keep 17 units from walls and 37 above the floor",
            entity.origin
        );
        return Err(source.error_at(entity.span.clone(), cause));
    }
    Ok(())
}
