//! Numbers trees and faces into a map's lumps.

use std::collections::BTreeMap;

use formats::bsp::{self, Bsp, Child, ClipChild, ClipNode, Leaf, Model, Node, TexInfo, contents};
use glam::DVec3;

use super::faces::Face;
use super::geometry::{Bounds, edges};
use super::planes::{self, Planes};
use super::projection::Projection;
use super::tree::{Contents, Kind, Tree};
use super::visibility;
use crate::texture::Library;

/// The world or a brush entity, cut up and lit.
pub struct Compiled {
    pub bounds: Bounds,
    pub tree: Tree,
    pub clip_trees: [Tree; 3],
    pub faces: Vec<Face>,
    /// One for each face, unless it is unlit.
    pub lightmaps: Vec<Option<Vec<u8>>>,
}

struct Assembler<'a> {
    bsp: Bsp,
    planes: &'a Planes,
    plane_numbers: BTreeMap<usize, usize>,
    vertex_numbers: BTreeMap<[u32; 3], usize>,
    /// Edges that one face has walked, which one other may walk backwards.
    open_edges: BTreeMap<[u16; 2], i32>,
    projections: Vec<Projection>,
    /// Indices of the library, in the map's order.
    textures: Vec<usize>,
}

/// One model's faces, found by the cells that they belong to.
struct Owners {
    by_split: BTreeMap<usize, Vec<u16>>,
    by_leaf: BTreeMap<usize, Vec<u16>>,
    /// The cell of each leaf written so far.
    leaves: Vec<usize>,
}

/// Numbers that overflow are cut short here, so the result is only good once its limits have been checked.
pub fn assemble(models: &[Compiled], planes: &Planes, library: &Library) -> Bsp {
    let nowhere = Bounds::of([&DVec3::ZERO]);
    // Edge 0 cannot be walked backwards, so it goes unused.
    let bsp =
        Bsp { leaves: vec![leaf(Contents::Solid, &nowhere, 0, 0)], edges: vec![[0; 2]], ..Bsp::default() };
    let mut assembler = Assembler {
        bsp,
        planes,
        plane_numbers: BTreeMap::new(),
        vertex_numbers: BTreeMap::new(),
        open_edges: BTreeMap::new(),
        projections: Vec::new(),
        textures: Vec::new(),
    };
    models.iter().for_each(|model| assembler.add_model(model));
    let textures = crate::parallel::map(&assembler.textures, |&index| Some(library[index].mip_texture()));
    Bsp { textures, ..assembler.bsp }
}

impl Assembler<'_> {
    fn add_model(&mut self, model: &Compiled) {
        let first_face = self.bsp.faces.len();
        let mut owners = Owners { by_split: BTreeMap::new(), by_leaf: BTreeMap::new(), leaves: Vec::new() };
        self.open_edges.clear();
        for (face, lightmap) in model.faces.iter().zip(&model.lightmaps) {
            let Kind::Split { plane, .. } = model.tree.cells[face.split].kind else { continue };
            let number = self.bsp.faces.len() as u16;
            owners.by_split.entry(face.split).or_default().push(number);
            face.leaves.iter().for_each(|&leaf| owners.by_leaf.entry(leaf).or_default().push(number));
            self.add_face(face, plane, lightmap.as_deref());
        }
        let root = self.add_cell(&model.tree, 0, &mut owners);
        if self.bsp.models.is_empty() {
            self.add_visibility(visibility::rows(&model.tree, self.planes, &owners.leaves));
        }
        let clip_roots = model.clip_trees.each_ref().map(|tree| self.add_clip_cell(tree, 0));
        self.bsp.models.push(Model {
            mins: model.bounds.min.as_vec3().to_array(),
            maxs: model.bounds.max.as_vec3().to_array(),
            origin: [0.0; 3],
            root,
            clip_roots,
            visible_leaves: owners.leaves.len() as u32,
            first_face: first_face as u32,
            face_count: (self.bsp.faces.len() - first_face) as u32,
        });
    }

    fn add_visibility(&mut self, rows: Vec<Vec<u8>>) {
        let mut offsets = BTreeMap::new();
        for (leaf, row) in self.bsp.leaves[1..].iter_mut().zip(rows) {
            let end = self.bsp.visibility.len() as u32;
            leaf.visibility = Some(*offsets.entry(row).or_insert_with_key(|row| {
                self.bsp.visibility.extend(row);
                end
            }));
        }
    }

    fn add_face(&mut self, face: &Face, plane: usize, lightmap: Option<&[u8]>) {
        let stored = bsp::Face {
            plane: self.plane(plane) as u16,
            back: face.back,
            first_surfedge: self.bsp.surfedges.len() as u32,
            surfedge_count: face.corners.len() as u16,
            texinfo: self.texinfo(&face.projection),
            styles: [if lightmap.is_some() { 0 } else { 255 }, 255, 255, 255],
            lightmap: lightmap.map(|_| self.bsp.lighting.len() as u32),
        };
        self.bsp.faces.push(stored);
        self.bsp.lighting.extend(lightmap.unwrap_or_default());
        let clockwise: Vec<DVec3> = face.corners.iter().rev().copied().collect();
        for (from, to) in edges(&clockwise) {
            let (from, to) = (self.vertex(from), self.vertex(to));
            let edge = self.open_edges.remove(&[to, from]).map(|edge| -edge).unwrap_or_else(|| {
                let edge = self.bsp.edges.len() as i32;
                self.bsp.edges.push([from, to]);
                self.open_edges.insert([from, to], edge);
                edge
            });
            self.bsp.surfedges.push(edge);
        }
    }

    fn add_cell(&mut self, tree: &Tree, cell: usize, owners: &mut Owners) -> Child {
        let bounds = &tree.cells[cell].bounds;
        match tree.cells[cell].kind {
            Kind::Leaf { contents: Contents::Solid, .. } => Child::Leaf(0),
            Kind::Leaf { contents, .. } => {
                let faces = owners.by_leaf.remove(&cell).unwrap_or_default();
                self.bsp.leaves.push(leaf(contents, bounds, self.bsp.marksurfaces.len(), faces.len()));
                self.bsp.marksurfaces.extend(faces);
                owners.leaves.push(cell);
                Child::Leaf((self.bsp.leaves.len() - 1) as u16)
            }
            Kind::Split { plane, children, .. } => {
                let faces = owners.by_split.remove(&cell).unwrap_or_default();
                let (index, [mins, maxs]) = (self.bsp.nodes.len(), short_bounds(bounds));
                let (first_face, face_count) = (faces.first().copied().unwrap_or(0), faces.len() as u16);
                let plane = self.plane(plane) as u32;
                self.bsp.nodes.push(Node {
                    plane,
                    children: [Child::Leaf(0); 2],
                    mins,
                    maxs,
                    first_face,
                    face_count,
                });
                self.bsp.nodes[index].children = children.map(|child| self.add_cell(tree, child, owners));
                Child::Node(index as u16)
            }
        }
    }

    /// Parents come first: GoldSrc refuses a node numbered below its hull's root.
    fn add_clip_cell(&mut self, tree: &Tree, cell: usize) -> ClipChild {
        match tree.cells[cell].kind {
            Kind::Leaf { contents, .. } => ClipChild::Contents(contents.stored() as i16),
            Kind::Split { plane, children, .. } => {
                let (index, plane) = (self.bsp.clipnodes.len(), self.plane(plane) as u32);
                let unset = [ClipChild::Contents(contents::SOLID as i16); 2];
                self.bsp.clipnodes.push(ClipNode { plane, children: unset });
                self.bsp.clipnodes[index].children = children.map(|child| self.add_clip_cell(tree, child));
                ClipChild::Node(index as u16)
            }
        }
    }

    fn plane(&mut self, index: usize) -> usize {
        *self.plane_numbers.entry(index).or_insert_with(|| {
            self.bsp.planes.push(planes::stored(&self.planes[index]));
            self.bsp.planes.len() - 1
        })
    }

    fn vertex(&mut self, corner: DVec3) -> u16 {
        let corner = corner.as_vec3().to_array();
        *self.vertex_numbers.entry(corner.map(f32::to_bits)).or_insert_with(|| {
            self.bsp.vertices.push(corner);
            self.bsp.vertices.len() - 1
        }) as u16
    }

    fn texinfo(&mut self, projection: &Projection) -> u16 {
        let index = position_or_push(&mut self.projections, *projection);
        if index == self.bsp.texinfo.len() {
            self.bsp.texinfo.push(TexInfo {
                axes: projection.axes.map(|axis| axis.as_vec4().to_array()),
                texture: position_or_push(&mut self.textures, projection.texture) as u32,
                flags: if projection.lit { 0 } else { TexInfo::SPECIAL },
            });
        }
        index as u16
    }
}

fn position_or_push<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|known| *known == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

fn short_bounds(bounds: &Bounds) -> [[i16; 3]; 2] {
    [bounds.min.floor(), bounds.max.ceil()].map(|corner| corner.to_array().map(|part| part as i16))
}

fn leaf(contents: Contents, bounds: &Bounds, first_face: usize, face_count: usize) -> Leaf {
    let [mins, maxs] = short_bounds(bounds);
    Leaf {
        contents: contents.stored(),
        visibility: None,
        mins,
        maxs,
        first_marksurface: first_face as u16,
        marksurface_count: face_count as u16,
        ambient: [0; 4],
    }
}
