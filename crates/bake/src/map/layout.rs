//! Expands a map's parts and groups into brushes, entities and lamps in world space.

use std::collections::BTreeMap;
use std::ops::Range;

use formats::entities;
use glam::{DAffine3, DMat3, DVec3, Vec3};
use toml::Spanned;

use super::geometry::{Convex, Plane};
use super::light::Lamp;
use super::projection::Projection;
use super::shapes::{self, Shape};
use super::source::{Map, Part, Role};
use super::tree::Contents;
use crate::texture::{Kind, Library};
use crate::{Result, Source, angle};

/// The network carries no position further from the origin.
const WORLD_LIMIT: f64 = 4096.0;
/// Far more than a BSP file can hold, so reaching it means that repeats have multiplied.
const MAX_PARTS: usize = 20_000;
const MAX_NESTING: usize = 16;
/// The texture of a side that is not drawn.
const UNDRAWN: &str = "none";

pub struct Brush {
    /// A side's tag is an index of `projections`.
    pub shape: Convex,
    pub projections: Vec<Option<Projection>>,
    pub contents: Contents,
    pub role: Role,
}

pub struct Entity {
    pub keys: entities::Entity,
    /// Where a point entity stands, or what a brush entity turns about. Its brushes are relative to this.
    pub origin: DVec3,
    pub brushes: Vec<Brush>,
    /// Its place in the source.
    pub span: Range<usize>,
}

pub struct Layout {
    /// The world first.
    pub entities: Vec<Entity>,
    pub lamps: Vec<Lamp>,
}

/// What a part takes from the parts that it is inside.
#[derive(Clone)]
struct Setting<'a> {
    transform: DAffine3,
    role: Role,
    /// Outermost first.
    swaps: Vec<&'a BTreeMap<String, String>>,
    /// The entity that brushes go to.
    owner: usize,
}

impl Setting<'_> {
    /// `name` with each swap made, of the whole name or of any word between its underscores.
    fn swapped(&self, name: &str) -> String {
        self.swaps.iter().rev().fold(name.to_owned(), |name, swap| {
            let words = name.split('_').map(|word| swap.get(word).map_or(word, String::as_str));
            swap.get(&name).cloned().unwrap_or_else(|| words.collect::<Vec<_>>().join("_"))
        })
    }
}

struct Expander<'a> {
    source: &'a Source,
    map: &'a Map,
    textures: &'a Library,
    layout: Layout,
    parts: usize,
}

pub fn expand(source: &Source, map: &Map, textures: &Library) -> Result<Layout> {
    let own = [("classname", "worldspawn"), ("message", &map.title)].into_iter();
    let own = own.chain(map.sky.iter().map(|sky| ("skyname", sky.get_ref().as_str())));
    let pairs = own.map(|(key, value)| (key.to_owned(), value.to_owned())).chain(map.keys.clone());
    let keys = checked_keys(pairs.collect()).map_err(|cause| source.error(cause))?;
    let world = Entity { keys, origin: DVec3::ZERO, brushes: Vec::new(), span: 0..0 };
    let layout = Layout { entities: vec![world], lamps: Vec::new() };
    let mut expander = Expander { source, map, textures, layout, parts: 0 };
    let setting = Setting { transform: DAffine3::IDENTITY, role: Role::Detail, swaps: Vec::new(), owner: 0 };
    expander.add_all(&map.parts, &setting)?;
    Ok(expander.layout)
}

impl<'a> Expander<'a> {
    fn add_all(&mut self, parts: &'a [Spanned<Part>], outer: &Setting<'a>) -> Result<()> {
        for spanned in parts {
            let part = spanned.get_ref();
            for copy in 0..part.repeat.unwrap_or(1) {
                let mut setting = outer.clone();
                setting.transform = outer.transform * placement(part, copy);
                setting.role =
                    part.role.unwrap_or(if part.room.is_some() { Role::Structure } else { outer.role });
                setting.swaps.push(&part.swap);
                let inner = self.add(part, spanned.span(), &mut setting);
                self.add_all(inner.map_err(|cause| self.source.error_at(spanned.span(), cause))?, &setting)?;
            }
        }
        Ok(())
    }

    /// Adds one part, and returns those inside it.
    fn add(
        &mut self,
        part: &'a Part,
        span: Range<usize>,
        setting: &mut Setting,
    ) -> Outcome<&'a [Spanned<Part>]> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(format!(
                "the map has more than {MAX_PARTS} parts; look for a `repeat` inside a `repeat`"
            ));
        }
        if setting.swaps.len() > MAX_NESTING {
            return Err(format!("groups are nested {MAX_NESTING} deep; does one place itself?"));
        }
        if part.kinds() != 1 {
            let kinds = "box, room, ramp, stairs, cylinder, prism, place, entity or lamp";
            return Err(format!("a part needs exactly one of the keys {kinds}"));
        }
        if part.entity.is_none() && !(part.parts.is_empty() && part.keys.is_empty()) {
            return Err("only an entity has `parts` and `keys`".into());
        }
        check_inside_world(&[setting.transform.translation])?;
        if let Some(name) = &part.place {
            let missing = || format!("there is no group `{name}`; add it under [groups]");
            return Ok(self.map.groups.get(name).ok_or_else(missing)?);
        } else if let Some(class) = &part.entity {
            self.add_entity(class, part, span, setting)?;
        } else if let Some(colour) = part.lamp.map(Vec3::from) {
            let reach = part.reach.filter(|&reach| reach > 0.0 && colour.cmpge(Vec3::ZERO).all());
            let reach = reach.ok_or("a lamp needs a colour and a `reach`, neither of them negative")?;
            let at = setting.transform.translation + self.layout.entities[setting.owner].origin;
            self.layout.lamps.push(Lamp { at: at.as_vec3(), colour, reach });
        } else {
            shapes::of(part)?.iter().try_for_each(|shape| self.add_brush(shape, part, setting))?;
        }
        Ok(&part.parts)
    }

    fn add_entity(
        &mut self,
        class: &str,
        part: &Part,
        span: Range<usize>,
        setting: &mut Setting,
    ) -> Outcome<()> {
        if setting.owner != 0 {
            return Err("an entity cannot be a part of another; move it out".into());
        }
        let is_point = part.parts.is_empty();
        let mut pairs = vec![("classname".to_owned(), setting.swapped(class))];
        let mut origin = DVec3::ZERO;
        if is_point || part.at.is_some() {
            origin = (setting.transform.translation * 8.0).round() / 8.0 + 0.0;
            pairs.push(("origin".into(), format!("{} {} {}", origin.x, origin.y, origin.z)));
        }
        if is_point && !part.keys.contains_key("angles") {
            let forward = setting.transform.transform_vector3(DVec3::X);
            let yaw = forward.y.atan2(forward.x).to_degrees().round() as i32;
            pairs.push(("angles".into(), format!("0 {} 0", yaw.rem_euclid(360))));
        }
        pairs.extend(part.keys.iter().map(|(key, value)| (key.clone(), setting.swapped(value))));
        setting.owner = self.layout.entities.len();
        setting.transform.translation -= origin;
        self.layout.entities.push(Entity { keys: checked_keys(pairs)?, origin, brushes: Vec::new(), span });
        Ok(())
    }

    fn add_brush(&mut self, shape: &Shape, part: &Part, setting: &Setting) -> Outcome<()> {
        let mut projections = Vec::new();
        let mut contents = None;
        // Makes a solid whose sides, or the sides that it leaves when cut out, are textured.
        let mut solid = |planes: &[Plane], outwards: f64| -> Outcome<Convex> {
            let placed: Vec<_> = planes.iter().map(|plane| plane.transformed(&setting.transform)).collect();
            let mut solid = Convex::new(&placed).ok_or("the brush has no volume")?;
            for side in &mut solid.sides {
                let facing = shape.facing.unwrap_or(planes[side.tag.unwrap_or(0)].normal * outwards);
                let texture = self.texture(part.texture_facing(facing), setting)?;
                let fill = texture.map(|index| contents_of(self.textures[index].kind));
                if fill.is_some() && *contents.get_or_insert(fill) != fill {
                    return Err(
                        "sky and water cannot share a brush with other textures; make two brushes".into()
                    );
                }
                side.tag = Some(projections.len());
                let project = |index| {
                    Projection::new(index, &self.textures[index], side.plane.normal * outwards, &side.corners)
                };
                projections.push(texture.map(project));
            }
            Ok(solid)
        };
        let mut pieces = vec![solid(&shape.planes, 1.0)?];
        check_inside_world(&[pieces[0].bounds.min, pieces[0].bounds.max])?;
        for &corners in &part.cut {
            let hole = solid(&shapes::bounds(corners)?.planes(), -1.0)?;
            pieces = pieces.into_iter().flat_map(|piece| piece.subtract(&hole)).collect();
        }
        let (contents, role) = (contents.flatten().unwrap_or(Contents::Solid), setting.role);
        let brush = |shape| Brush { shape, projections: projections.clone(), contents, role };
        self.layout.entities[setting.owner].brushes.extend(pieces.into_iter().map(brush));
        Ok(())
    }

    fn texture(&self, name: Option<&str>, setting: &Setting) -> Outcome<Option<usize>> {
        let name = name.or((setting.role == Role::Clip).then_some(UNDRAWN));
        let name = setting.swapped(name.ok_or("the brush needs a `texture`; \"none\" is not drawn")?);
        let missing = || format!("there is no texture `{name}`; describe it in a file in textures/");
        (name != UNDRAWN).then(|| self.textures.find(&name).ok_or_else(missing)).transpose()
    }
}

/// A result whose error still lacks its file and line.
type Outcome<T> = std::result::Result<T, String>;

fn contents_of(kind: Kind) -> Contents {
    match kind {
        Kind::Sky => Contents::Sky,
        Kind::Water => Contents::Water,
        Kind::Opaque | Kind::Masked => Contents::Solid,
    }
}

/// Mirrors, then turns, then moves.
fn placement(part: &Part, copy: u8) -> DAffine3 {
    let mut scale = DVec3::ONE;
    if let Some(axis) = part.mirror {
        scale[axis as usize] = -1.0;
    }
    let forward = angle::direction(part.turn);
    let turn = DMat3::from_cols(forward.extend(0.0), forward.perp().extend(0.0), DVec3::Z);
    let at = DVec3::from(part.at.unwrap_or_default()) + DVec3::from(part.step) * f64::from(copy);
    DAffine3::from_mat3_translation(turn * DMat3::from_diagonal(scale), at)
}

fn check_inside_world(points: &[DVec3]) -> Outcome<()> {
    match points.iter().all(|point| point.abs().cmple(DVec3::splat(WORLD_LIMIT + 0.01)).all()) {
        true => Ok(()),
        false => {
            Err(format!("this lies more than {WORLD_LIMIT} units from the origin, where engines cannot go"))
        }
    }
}

fn checked_keys(pairs: Vec<(String, String)>) -> Outcome<entities::Entity> {
    let unfit = |text: &&String| text.contains(|c: char| c == '"' || c.is_control());
    let found = pairs.iter().flat_map(|(key, value)| [key, value]).find(unfit);
    match found {
        Some(text) => Err(format!("{text:?} holds a quotation mark or line break, which a map cannot store")),
        None => Ok(entities::Entity { pairs }),
    }
}
