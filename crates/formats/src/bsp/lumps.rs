//! The records of a map.

use std::ops::Range;

/// What fills a leaf, in the engine's numbers.
pub mod contents {
    /// Air.
    pub const EMPTY: i32 = -1;
    /// A wall, or the void outside the map.
    pub const SOLID: i32 = -2;
    /// Water.
    pub const WATER: i32 = -3;
    /// Slime.
    pub const SLIME: i32 = -4;
    /// Lava.
    pub const LAVA: i32 = -5;
    /// The inside of a sky brush.
    pub const SKY: i32 = -6;
}

/// The points `p` with `normal . p = dist`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Finite.
    pub normal: [f32; 3],
    /// Finite.
    pub dist: f32,
    /// 0 to 2 if the normal is that axis, else 3 to 5 for the nearest axis.
    pub kind: u8,
}

impl Plane {
    /// Positive in front of the plane.
    #[inline]
    pub fn distance_to(&self, [x, y, z]: [f32; 3]) -> f32 {
        self.normal[0] * x + self.normal[1] * y + self.normal[2] * z - self.dist
    }
}

/// One side of a [`Node`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Child {
    /// An index of `nodes`.
    Node(u16),
    /// An index of `leaves`.
    Leaf(u16),
}

/// One side of a [`ClipNode`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClipChild {
    /// An index of `clipnodes`.
    Node(u16),
    /// One of [`contents`].
    Contents(i16),
}

impl From<i16> for Child {
    fn from(stored: i16) -> Self {
        u16::try_from(stored).map_or(Self::Leaf(!stored as u16), Self::Node)
    }
}

impl From<Child> for i16 {
    fn from(child: Child) -> Self {
        match child {
            Child::Node(index) => index as i16,
            Child::Leaf(index) => !index as i16,
        }
    }
}

impl From<i16> for ClipChild {
    fn from(stored: i16) -> Self {
        u16::try_from(stored).map_or(Self::Contents(stored), Self::Node)
    }
}

impl From<ClipChild> for i16 {
    fn from(child: ClipChild) -> Self {
        match child {
            ClipChild::Node(index) => index as i16,
            ClipChild::Contents(contents) => contents,
        }
    }
}

/// A split in a drawing tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// An index of `planes`.
    pub plane: u32,
    /// Front, then back.
    pub children: [Child; 2],
    /// Bounds, for culling.
    pub mins: [i16; 3],
    /// Bounds, for culling.
    pub maxs: [i16; 3],
    /// See [`Node::faces`].
    pub first_face: u16,
    /// See [`Node::faces`].
    pub face_count: u16,
}

/// A split in a collision tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClipNode {
    /// An index of `planes`.
    pub plane: u32,
    /// Front, then back.
    pub children: [ClipChild; 2],
}

/// A convex region at the end of a drawing tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaf {
    /// One of [`contents`]. Always negative.
    pub contents: i32,
    /// Where this leaf's row starts in `visibility`.
    pub visibility: Option<u32>,
    /// Bounds, for culling.
    pub mins: [i16; 3],
    /// Bounds, for culling.
    pub maxs: [i16; 3],
    /// See [`Leaf::marksurfaces`].
    pub first_marksurface: u16,
    /// See [`Leaf::marksurfaces`].
    pub marksurface_count: u16,
    /// Volumes of the automatic ambient sounds.
    pub ambient: [u8; 4],
}

/// A texture and its projection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TexInfo {
    /// For s and t: an axis, then an offset, in texels.
    pub axes: [[f32; 4]; 2],
    /// An index of `textures`. The one index that is not checked, as some maps have no textures.
    pub texture: u32,
    /// See [`TexInfo::SPECIAL`].
    pub flags: u32,
}

impl TexInfo {
    /// Sky or liquid: no lightmap, and no limit on a face's size.
    pub const SPECIAL: u32 = 1;
}

/// A convex polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    /// An index of `planes`.
    pub plane: u16,
    /// Whether it faces against the plane's normal.
    pub back: bool,
    /// See [`Face::surfedges`].
    pub first_surfedge: u32,
    /// See [`Face::surfedges`].
    pub surfedge_count: u16,
    /// An index of `texinfo`.
    pub texinfo: u16,
    /// The light style of each of its lightmaps; 255 ends the list.
    pub styles: [u8; 4],
    /// Where its first lightmap starts in `lighting`.
    pub lightmap: Option<u32>,
}

/// The world, or the brushes of one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// Bounds as stored. Engines widen them by one unit.
    pub mins: [f32; 3],
    /// Bounds as stored. Engines widen them by one unit.
    pub maxs: [f32; 3],
    /// Unused by engines.
    pub origin: [f32; 3],
    /// The tree for drawing and for hull 0.
    pub root: Child,
    /// The trees for hulls 1, 2 and 3.
    pub clip_roots: [ClipChild; 3],
    /// For the world, how many leaves after leaf 0 have a bit in a visibility row.
    pub visible_leaves: u32,
    /// See [`Model::faces`].
    pub first_face: u32,
    /// See [`Model::faces`].
    pub face_count: u32,
}

fn run(first: u32, count: u32) -> Range<usize> {
    // Compilers leave any number as the start of an empty run.
    if count == 0 { 0..0 } else { first as usize..first.saturating_add(count) as usize }
}

impl Node {
    /// The `faces` that lie in this node's plane.
    pub fn faces(&self) -> Range<usize> {
        run(self.first_face.into(), self.face_count.into())
    }
}

impl Leaf {
    /// The `marksurfaces` that name the faces round this leaf.
    pub fn marksurfaces(&self) -> Range<usize> {
        run(self.first_marksurface.into(), self.marksurface_count.into())
    }
}

impl Face {
    /// The `surfedges` round this face.
    pub fn surfedges(&self) -> Range<usize> {
        run(self.first_surfedge, self.surfedge_count.into())
    }
}

impl Model {
    /// This model's `faces`.
    pub fn faces(&self) -> Range<usize> {
        run(self.first_face, self.face_count)
    }
}
