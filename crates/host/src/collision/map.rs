//! A loaded map: its hulls, and the texture at a point.

use std::ffi::{CStr, CString};
use std::rc::Rc;

use engine_abi::hull_t;
use formats::bsp::{Bsp, Child, ClipChild, Face};
use glam::{Vec2, Vec3};

use super::Bounds;
use super::hull::{Node, Plane, Tree};
use super::visibility::Rows;
use crate::cstr;

pub(crate) struct Map {
    pub bsp: Bsp,
    /// The drawing tree with contents for leaves, which is hull 0.
    point_nodes: Rc<[Node]>,
    clip_nodes: Rc<[Node]>,
    texture_names: Vec<CString>,
    pub(super) rows: Rows,
}

/// What a `hull_t *` points to.
#[repr(C)]
pub(crate) struct BrushHull {
    /// Its node and plane arrays are null: a library may only hand it back.
    raw: hull_t,
    nodes: Rc<[Node]>,
}

impl BrushHull {
    pub fn tree(&self) -> Tree<'_> {
        Tree { nodes: &self.nodes, root: self.raw.firstclipnode }
    }

    pub fn as_ptr(&self) -> *mut hull_t {
        std::ptr::from_ref(self).cast_mut().cast()
    }
}

impl Map {
    pub fn new(bsp: Bsp) -> Self {
        let point_nodes = bsp.nodes.iter().map(|node| Node {
            plane: plane(&bsp, node.plane),
            children: node.children.map(|child| point_child(&bsp, child)),
        });
        let clip_nodes = bsp
            .clipnodes
            .iter()
            .map(|node| Node { plane: plane(&bsp, node.plane), children: node.children.map(clip_child) });
        let names =
            bsp.textures.iter().map(|texture| cstr::owned(texture.as_ref().map_or("", |it| &it.name)));
        Self {
            point_nodes: point_nodes.collect(),
            clip_nodes: clip_nodes.collect(),
            texture_names: names.collect(),
            rows: Rows::new(&bsp),
            bsp,
        }
    }

    pub(super) fn hulls(&self, model: usize) -> [BrushHull; 4] {
        let model = &self.bsp.models[model];
        std::array::from_fn(|hull| {
            let (nodes, root) = match hull {
                0 => (&self.point_nodes, point_child(&self.bsp, model.root)),
                _ => (&self.clip_nodes, clip_child(model.clip_roots[hull - 1])),
            };
            let size = Bounds::of_hull(hull);
            let raw = hull_t {
                firstclipnode: root,
                lastclipnode: nodes.len() as i32 - 1,
                clip_mins: size.mins.into(),
                clip_maxs: size.maxs.into(),
                ..Default::default()
            };
            BrushHull { raw, nodes: nodes.clone() }
        })
    }

    pub(super) fn node_plane(&self, node: u16) -> &Plane {
        &self.point_nodes[usize::from(node)].plane
    }

    /// The texture of the first face that a line meets under `at`, in the model's own space.
    pub(super) fn texture_along(&self, at: Child, start: Vec3, end: Vec3) -> Option<&CStr> {
        let Child::Node(index) = at else { return None };
        let (node, plane) = (&self.bsp.nodes[usize::from(index)], self.node_plane(index));
        let (near, far) = (plane.distance(start), plane.distance(end));
        let [first, second] = [near < 0.0, near >= 0.0].map(|behind| node.children[usize::from(behind)]);
        if (near < 0.0) == (far < 0.0) {
            return self.texture_along(first, start, end);
        }
        let crossing = start.lerp(end, near / (near - far));
        let here = || {
            let face = self.bsp.faces[node.faces()].iter().find(|face| self.covers(face, crossing))?;
            let texture = self.bsp.texinfo[usize::from(face.texinfo)].texture;
            Some(self.texture_names.get(texture as usize).map_or(c"", |name| name))
        };
        self.texture_along(first, start, crossing)
            .or_else(here)
            .or_else(|| self.texture_along(second, crossing, end))
    }

    /// Engines test the rectangle of a face's lightmap, not its outline.
    fn covers(&self, face: &Face, point: Vec3) -> bool {
        const LUXEL: f32 = 16.0;
        let axes = self.bsp.texinfo[usize::from(face.texinfo)].axes;
        let texel = |point: Vec3| Vec2::from(axes.map(|axis| Vec3::from_slice(&axis).dot(point) + axis[3]));
        let corners = self.bsp.corners(face).map(|corner| texel(corner.into()));
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let at = texel(point).trunc();
        at.cmpge((low / LUXEL).floor() * LUXEL).all() && at.cmple((high / LUXEL).ceil() * LUXEL).all()
    }
}

fn plane(bsp: &Bsp, index: u32) -> Plane {
    let plane = &bsp.planes[index as usize];
    Plane { normal: plane.normal.into(), dist: plane.dist }
}

fn point_child(bsp: &Bsp, child: Child) -> i32 {
    match child {
        Child::Node(index) => index.into(),
        Child::Leaf(index) => bsp.leaves[usize::from(index)].contents,
    }
}

fn clip_child(child: ClipChild) -> i32 {
    i16::from(child).into()
}
