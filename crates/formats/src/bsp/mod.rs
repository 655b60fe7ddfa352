//! Compiled maps, BSP version 30.
//!
//! [`Bsp::parse`] checks every index, and that no tree has a cycle or is deeper than [`MAX_DEPTH`].
//! So code that walks a parsed map may index directly and recurse freely.

mod lumps;
mod read;
mod validate;
mod visibility;

pub use lumps::{Child, ClipChild, ClipNode, Face, Leaf, Model, Node, Plane, TexInfo, contents};
pub(crate) use read::Layout;
pub use visibility::LeafSet;

use crate::texture::MipTexture;

/// The only version that GoldSrc writes.
pub const VERSION: u32 = 30;

/// The most nodes on any path from a root to a leaf.
pub const MAX_DEPTH: usize = 1024;

const LARGEST_FILE: usize = 128 << 20;

/// The box, as `[mins, maxs]`, that each hull was compiled for: a point, standing, large, ducked.
pub const HULL_SIZES: [[[f32; 3]; 2]; 4] = [
    [[0.0; 3], [0.0; 3]],
    [[-16.0, -16.0, -36.0], [16.0, 16.0, 36.0]],
    [[-32.0; 3], [32.0; 3]],
    [[-16.0, -16.0, -18.0], [16.0, 16.0, 18.0]],
];

/// A whole map. The fields are the file's lumps, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bsp {
    /// Decoded text, for [`crate::entities::parse`].
    pub entities: String,
    /// Shared by nodes, clip nodes and faces.
    pub planes: Vec<Plane>,
    /// `None` where the compiler left a gap. May be empty, so use [`Bsp::texture`].
    pub textures: Vec<Option<MipTexture>>,
    /// Corners of faces.
    pub vertices: Vec<[f32; 3]>,
    /// Compressed rows, for [`Bsp::visible_leaves`]. Empty if everything sees everything.
    pub visibility: Vec<u8>,
    /// The trees for drawing and for hull 0.
    pub nodes: Vec<Node>,
    /// How textures lie on faces.
    pub texinfo: Vec<TexInfo>,
    /// Convex polygons.
    pub faces: Vec<Face>,
    /// RGB samples. Empty in an unlit map.
    pub lighting: Vec<u8>,
    /// The trees for hulls 1 to 3.
    pub clipnodes: Vec<ClipNode>,
    /// Never empty. Leaf 0 stands for all solid space.
    pub leaves: Vec<Leaf>,
    /// Indices of faces, in runs that belong to leaves.
    pub marksurfaces: Vec<u16>,
    /// Pairs of indices of vertices.
    pub edges: Vec<[u16; 2]>,
    /// Indices of edges, negative for one that is walked backwards, in runs that belong to faces.
    pub surfedges: Vec<i32>,
    /// Never empty. The world, then the brush models `*1`, `*2` and so on.
    pub models: Vec<Model>,
}

/// Why a map could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The file is something else.
    #[error("not a BSP map: {0}")]
    NotBsp(&'static str),
    /// The map is for another engine.
    #[error("this map is in {0} format, not GoldSrc's BSP version 30; compile it for Half-Life")]
    OtherFormat(&'static str),
    /// The file ends early.
    #[error("the map is cut off: it has {length} bytes and needs {needed}; copy or download it again")]
    CutOff {
        /// The file's length.
        length: usize,
        /// The length that its header implies.
        needed: u64,
    },
    /// The file is longer than any map.
    #[error("the map is larger than {} MiB; compile it with its textures in WADs", LARGEST_FILE >> 20)]
    TooLarge,
    /// The lumps contradict each other.
    #[error("the map is damaged: {0}; download or compile it again")]
    Damaged(String),
}

impl Bsp {
    /// Reads and checks a map.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let mut bsp = read::read(bytes)?;
        validate::close_empty_hulls(&mut bsp);
        validate::validate(&bsp).map_err(Error::Damaged)?;
        Ok(bsp)
    }

    /// The index of the world's leaf that holds `point`.
    pub fn leaf_at(&self, point: [f32; 3]) -> usize {
        self.leaf_under(self.models[0].root, point)
    }

    /// The [`contents`] at `point`, in a model's own space, for one of the four hulls.
    pub fn contents_at(&self, model: &Model, hull: usize, point: [f32; 3]) -> i32 {
        if hull == 0 {
            return self.leaves[self.leaf_under(model.root, point)].contents;
        }
        let mut at = model.clip_roots[hull - 1];
        loop {
            let node = match at {
                ClipChild::Node(index) => &self.clipnodes[usize::from(index)],
                ClipChild::Contents(contents) => return contents.into(),
            };
            at = node.children[usize::from(self.planes[node.plane as usize].distance_to(point) < 0.0)];
        }
    }

    fn leaf_under(&self, mut at: Child, point: [f32; 3]) -> usize {
        loop {
            let node = match at {
                Child::Node(index) => &self.nodes[usize::from(index)],
                Child::Leaf(index) => return index.into(),
            };
            at = node.children[usize::from(self.planes[node.plane as usize].distance_to(point) < 0.0)];
        }
    }

    /// A face's corners, clockwise as seen from its front.
    pub fn corners(&self, face: &Face) -> impl Iterator<Item = [f32; 3]> {
        self.surfedges[face.surfedges()].iter().map(|&edge| {
            let vertex = self.edges[edge.unsigned_abs() as usize][usize::from(edge < 0)];
            self.vertices[usize::from(vertex)]
        })
    }

    /// A face's texture, unless the map lacks it.
    pub fn texture(&self, face: &Face) -> Option<&MipTexture> {
        self.textures.get(self.texinfo[usize::from(face.texinfo)].texture as usize)?.as_ref()
    }

    /// The textures whose pictures are left to WADs.
    pub fn wad_texture_names(&self) -> impl Iterator<Item = &str> {
        self.textures.iter().flatten().filter(|it| it.picture.is_none()).map(|texture| texture.name.as_str())
    }

    /// The file names of the WADs that GoldSrc stops without: all that are listed, if any texture is in one.
    pub fn needed_wads(&self) -> Vec<String> {
        /// The engine reads no further in the list, even in the middle of a name.
        const LIST_LENGTH: usize = 1022;
        let entities = crate::entities::parse(&self.entities).unwrap_or_default();
        let world = entities.first().filter(|_| self.wad_texture_names().next().is_some());
        let listed = world.and_then(|world| world.pairs.iter().find(|(key, _)| key == "wad"));
        let listed: String = listed.iter().flat_map(|(_, list)| list.chars()).take(LIST_LENGTH).collect();
        let mut names: Vec<String> = Vec::new();
        for name in listed.split(';').filter(|path| !path.is_empty()).map(wad_file_name) {
            let is_spray = name.contains("pldecal") || name.contains("tempdecal");
            if !is_spray && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

/// The engine drops the folder and the ending, and adds `.wad` unless what is left has a dot.
fn wad_file_name(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    if stem.chars().skip(1).any(|letter| letter == '.') { stem.into() } else { format!("{stem}.wad") }
}
