//! The triangles and textures of a studio model.

use glam::Vec3;

use super::record::{Budget, Record, index, span, table};
use super::{Error, MAX_BONES, parse};

/// Each of these takes many times more memory than it does of the file.
const MOST_TRIANGLES: usize = 1 << 20;
const MOST_SKINS: usize = 1024;

/// A point or a normal in a bone's space.
#[derive(Debug, Clone, Copy)]
pub struct Vertex {
    pub bone: usize,
    pub vector: Vec3,
}

/// One corner of a triangle.
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    /// Index into [`SubModel::vertices`].
    pub vertex: usize,
    /// Index into [`SubModel::normals`].
    pub normal: usize,
    pub texel: [i16; 2],
}

/// Triangles that share a texture. They are clockwise from the front.
#[derive(Debug, Clone)]
pub struct Mesh {
    /// A slot of the skin table, which in skin 0 is nearly always the texture's number.
    pub skin: usize,
    pub triangles: Vec<[Corner; 3]>,
}

/// One alternative for a body part.
#[derive(Debug, Clone)]
pub struct SubModel {
    pub vertices: Vec<Vertex>,
    pub normals: Vec<Vertex>,
    pub meshes: Vec<Mesh>,
}

/// A paletted image.
#[derive(Debug, Clone)]
pub struct Texture {
    pub name: String,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    /// 256 colours.
    pub palette: Vec<[u8; 3]>,
}

/// What a model file holds for drawing. A `*T.mdl` has only textures, and its model has none.
#[derive(Debug, Clone)]
pub struct Geometry {
    /// Each body part's alternatives.
    pub parts: Vec<Vec<SubModel>>,
    pub textures: Vec<Texture>,
    /// For each skin, the texture in each slot.
    pub skins: Vec<Vec<usize>>,
}

impl Geometry {
    /// Parses a whole `.mdl` file.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let header = parse::header(file)?;
        let bones = (header.int(140).max(0) as usize).min(MAX_BONES);
        let mut reader = Reader { file, bones, triangles: 0, budget: Budget::for_file(file) };
        let parts = table(file, "body parts", span(header, 204), 76)?
            .map(|part| {
                let models = table(file, "submodels", (part.int(64), part.int(72)), 112)?;
                models.map(|model| reader.sub_model(model)).collect()
            })
            .collect::<Result<_, _>>()?;
        let textures = table(file, "textures", span(header, 180), 80)?.map(|texture| reader.texture(texture));
        let textures: Vec<_> = textures.collect::<Result<_, _>>()?;
        let skins = if textures.is_empty() { Vec::new() } else { skins(file, header, textures.len())? };
        Ok(Self { parts, textures, skins })
    }
}

fn skins(file: &[u8], header: Record, textures: usize) -> Result<Vec<Vec<usize>>, Error> {
    let row = (header.int(192).max(0) as usize).saturating_mul(2).max(2);
    let slot = |slot: &[u8]| index(Record(slot).short(0).into(), textures, "a skin", "texture");
    let skin = |skin: Record| skin.0.chunks_exact(2).map(slot).collect();
    let skins = table(file, "skins", span(header, 196), row)?;
    if skins.len() > MOST_SKINS {
        return Err(Error::Invalid(format!("it has more than {MOST_SKINS} skins")));
    }
    skins.map(skin).collect()
}

struct Reader<'a> {
    file: &'a [u8],
    bones: usize,
    triangles: usize,
    budget: Budget,
}

impl Reader<'_> {
    fn texture(&mut self, record: Record) -> Result<Texture, Error> {
        let [width, height, offset] = [68, 72, 76].map(|at| record.int(at) as u32 as usize);
        let data = self.file.get(offset..).and_then(|data| data.split_at_checked(width.checked_mul(height)?));
        let (pixels, palette) = data
            .and_then(|(pixels, rest)| Some((pixels, rest.get(..768)?)))
            .ok_or(Error::OutOfBounds("pixels"))?;
        self.budget.spend(pixels.len() + palette.len())?;
        let palette = palette.as_chunks().0.to_vec();
        Ok(Texture { name: record.text(0, 64), width, height, pixels: pixels.to_vec(), palette })
    }

    fn sub_model(&mut self, record: Record) -> Result<SubModel, Error> {
        self.budget.spend(record.0.len())?;
        let (vertices, normals) = (self.vertices(record, 80)?, self.vertices(record, 92)?);
        let meshes = table(self.file, "meshes", span(record, 72), 20)?
            .map(|mesh| self.mesh(mesh, vertices.len(), normals.len()))
            .collect::<Result<_, _>>()?;
        Ok(SubModel { vertices, normals, meshes })
    }

    fn vertices(&mut self, record: Record, at: usize) -> Result<Vec<Vertex>, Error> {
        let bones = table(self.file, "vertices", span(record, at), 1)?;
        let vectors = table(self.file, "vertices", (record.int(at), record.int(at + 8)), 12)?;
        self.budget.spend(vectors.len() * 12)?;
        let vertex = |(bone, vector): (Record, Record)| {
            Ok(Vertex {
                bone: index(bone.0[0].into(), self.bones, "a vertex", "bone")?,
                vector: vector.vector(0),
            })
        };
        bones.zip(vectors).map(vertex).collect()
    }

    /// A mesh is a list of strips (positive count) and fans (negative count), ended by a zero.
    fn mesh(&mut self, record: Record, vertices: usize, normals: usize) -> Result<Mesh, Error> {
        const CUT_OFF: Error = Error::OutOfBounds("triangles");
        self.budget.spend(record.0.len())?;
        let mut commands = self.file.get(record.int(4) as u32 as usize..).ok_or(CUT_OFF)?;
        let mut triangles = Vec::new();
        loop {
            let (count, rest) = commands.split_first_chunk().ok_or(CUT_OFF)?;
            let count = i16::from_le_bytes(*count);
            let (corners, rest) =
                rest.split_at_checked(usize::from(count.unsigned_abs()) * 8).ok_or(CUT_OFF)?;
            self.budget.spend(2 + corners.len())?;
            if count == 0 {
                return Ok(Mesh { skin: record.int(8).max(0) as usize, triangles });
            }
            self.triangles += usize::from(count.unsigned_abs()).saturating_sub(2);
            if self.triangles > MOST_TRIANGLES {
                return Err(Error::Invalid(format!("it has more than {MOST_TRIANGLES} triangles")));
            }
            let corners = corners.chunks_exact(8).map(Record).map(|corner| {
                Ok(Corner {
                    vertex: index(corner.short(0).into(), vertices, "a triangle", "vertex")?,
                    normal: index(corner.short(2).into(), normals, "a triangle", "normal")?,
                    texel: [corner.short(4), corner.short(6)],
                })
            });
            let corners = corners.collect::<Result<Vec<_>, Error>>()?;
            triangles.extend((2..corners.len()).map(|i| match (count < 0, i % 2) {
                (true, _) => [corners[0], corners[i - 1], corners[i]],
                (false, 0) => [corners[i - 2], corners[i - 1], corners[i]],
                (false, _) => [corners[i - 1], corners[i - 2], corners[i]],
            }));
            commands = rest;
        }
    }
}
