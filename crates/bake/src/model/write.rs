//! Lays a [`Design`] out as a version 10 studio model.

use std::collections::HashMap;

use formats::mdl::{BoneTransform, HEADER_LEN};
use glam::{EulerRot, Vec3};

use super::animation::Sequence;
use super::read::Design;
use super::texture::{self, Sheet};

/// GoldSrc's limit on the vertices of a body part, and on its normals.
const MAX_VERTICES: usize = 2048;
const MAX_PARTS: i32 = 32;
const MAX_TEXTURES: usize = 100;
/// The step of animated angles: a whole turn fills the 16 bits.
const ANGLE_STEP: f32 = std::f32::consts::PI / 32767.0;
const BLEND_PITCH: i32 = 0x8;
const FULL_BRIGHT: i32 = 0x4;

/// Little-endian fields, appended one after another.
#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn ints(&mut self, values: &[i32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    fn floats(&mut self, values: &[f32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    fn shorts(&mut self, values: &[i16]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    fn vectors(&mut self, values: &[Vec3]) -> &mut Self {
        values.iter().fold(self, |bytes, value| bytes.floats(&value.to_array()))
    }

    fn text(&mut self, text: &str, len: usize) -> &mut Self {
        self.0.extend(text.bytes().take(len - 1).chain(std::iter::repeat(0)).take(len));
        self
    }

    /// Appends `data` on a four-byte boundary, and returns its offset.
    fn append(&mut self, data: &[u8]) -> i32 {
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        self.0.extend(data);
        (self.0.len() - data.len()) as i32
    }

    /// Appends a record for each item, and returns their count and offset.
    fn table<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut record: impl FnMut(&mut Self, T),
    ) -> [i32; 2] {
        let offset = self.append(&[]);
        [items.into_iter().map(|item| record(self, item)).count() as i32, offset]
    }
}

pub fn model(name: &str, design: &Design) -> Result<Vec<u8>, String> {
    if design.faces.is_empty() || design.sequences.is_empty() {
        return Err("a model needs at least one shape and one `sequence`".into());
    }
    let (skeleton, sheets) = (&design.skeleton, texture::sheets(design)?);
    let mut file = Bytes(vec![0; HEADER_LEN]);
    let steps: Vec<_> = (0..skeleton.joints.len()).map(|joint| position_step(design, joint)).collect();
    let bones = file.table(skeleton.bones(), |file, number| {
        let joint = &skeleton.joints[number];
        file.text(joint.name.as_deref().unwrap_or_default(), 32);
        file.ints(&[joint.parent.map_or(-1, |parent| skeleton.bone_number(parent) as i32), 0]).ints(&[-1; 6]);
        file.vectors(&[
            skeleton.rest_offset(number),
            Vec3::ZERO,
            Vec3::splat(steps[number]),
            Vec3::splat(ANGLE_STEP),
        ]);
    });
    let hitboxes = file.table(&design.hitboxes, |file, hitbox| {
        file.ints(&[hitbox.bone as i32, hitbox.group]).vectors(&[hitbox.mins, hitbox.maxs]);
    });
    let attachments = file.table(&design.attachments, |file, attachment| {
        file.text("", 32).ints(&[0, attachment.bone as i32]).vectors(&[attachment.origin]).floats(&[0.0; 9]);
    });
    let sequences = design.sequences.iter().map(|each| sequence(&mut file, design, each, &steps));
    let sequences = sequences.collect::<Result<Vec<_>, _>>()?;
    let sequences = file.table(sequences, |file, record| file.0.extend(record.0));
    let groups = file.table(["default"], |file, label| _ = file.text(label, 32).text("", 64).ints(&[0, 0]));
    let parts = body_parts(&mut file, design, &sheets)?;
    if parts[0] > MAX_PARTS || sheets.len() > MAX_TEXTURES {
        return Err(format!(
            "GoldSrc allows {MAX_TEXTURES} materials and {MAX_PARTS} times {MAX_VERTICES} vertices; simplify it"
        ));
    }

    // Engines keep everything before the pixels, so those come last.
    let skins = file.table(0..sheets.len() as i16, |file, texture| _ = file.shorts(&[texture]));
    let pixels = file.append(&[]) + 80 * sheets.len() as i32;
    let mut next = pixels;
    let textures = file.table(&sheets, |file, sheet| {
        let glows = design.materials.iter().any(|material| material.name == sheet.name && material.glows);
        let flags = if glows { FULL_BRIGHT } else { 0 };
        file.text(&format!("{}.bmp", sheet.name), 64).ints(&[flags, sheet.size.x, sheet.size.y, next]);
        next += sheet.size.element_product() + 768;
    });
    for Sheet { picture, .. } in &sheets {
        file.0.extend(picture.indices.iter().chain(picture.palette.as_flattened()));
    }

    let mut header = Bytes(b"IDST".to_vec());
    // With no hull or clipping box, engines cull by each sequence's box.
    header.ints(&[10]).text(name, 64).ints(&[file.0.len() as i32]).vectors(&[Vec3::ZERO; 5]).ints(&[0]);
    header.ints([bones, [0, bones[1]], hitboxes, sequences, groups, textures].as_flattened());
    header.ints(&[pixels, skins[0], 1, skins[1]]).ints(&parts).ints(&attachments).ints(&[0; 6]);
    file.0[..HEADER_LEN].copy_from_slice(&header.0);
    Ok(file.0)
}

/// The smallest step with which 16 bits cover a bone's travel.
fn position_step(design: &Design, joint: usize) -> f32 {
    let frames = design.sequences.iter().flat_map(|sequence| sequence.blends.iter().flatten());
    let travel =
        frames.map(|pose| (pose[joint].position - design.skeleton.rest_offset(joint)).abs().max_element());
    travel.fold(16.0, f32::max) / 32767.0
}

/// Appends a sequence's events and frames, and returns its record.
fn sequence(file: &mut Bytes, design: &Design, sequence: &Sequence, steps: &[f32]) -> Result<Bytes, String> {
    let events = file.table(&sequence.events, |file, event| {
        file.ints(&[event.frame, event.event, 0]).text(&event.options, 64);
    });
    let too_long = || format!("sequence `{}` has over 64 KB of frames; lower its `fps`", sequence.name);
    let frames = file.append(&animation(design, sequence, steps).ok_or_else(too_long)?);
    let (mut mins, mut maxs) = (Vec3::MAX, Vec3::MIN);
    for pose in sequence.blends.iter().flatten() {
        let world = design.skeleton.concatenate(pose);
        for corner in design.faces.iter().flat_map(|face| &face.corners) {
            let point = world[corner.joint]
                .transform_point3(corner.position - design.skeleton.joints[corner.joint].rest);
            (mins, maxs) = (mins.min(point), maxs.max(point));
        }
    }
    if sequence.blend_range.is_some() {
        // Engines cull by this box, which must also hold the poses between the blends, any gait, and the weapon.
        (mins, maxs) = (mins - Vec3::new(24.0, 24.0, 4.0), maxs + Vec3::new(32.0, 24.0, 16.0));
    }
    let [start, end] = sequence.blend_range.unwrap_or_default();
    let mut record = Bytes::default();
    record
        .text(&sequence.name, 32)
        .floats(&[sequence.fps])
        .ints(&[sequence.looping.into(), 0, 0])
        .ints(&events);
    record
        .ints(&[sequence.blends[0].len() as i32, 0, 0, 0, 0])
        .vectors(&[Vec3::X * sequence.travel])
        .ints(&[0, 0]);
    record.vectors(&[mins, maxs]).ints(&[sequence.blends.len() as i32, frames]);
    record
        .ints(&[sequence.blend_range.map_or(0, |_| BLEND_PITCH), 0])
        .floats(&[start, 0.0, end, 0.0])
        .ints(&[0; 6]);
    Ok(record)
}

/// A table of six offsets for each bone of each blend, then the tracks. `None` if an offset passes 16 bits.
fn animation(design: &Design, sequence: &Sequence, steps: &[f32]) -> Option<Vec<u8>> {
    let slots =
        sequence.blends.iter().flat_map(|frames| design.skeleton.bones().map(move |bone| (frames, bone)));
    let table_len = slots.clone().count() * 12;
    let (mut table, mut tracks) = (Bytes::default(), Bytes::default());
    for (slot, (frames, bone)) in slots.enumerate() {
        let quantise = |BoneTransform { position, rotation }| {
            let (z, y, x) = rotation.normalize().to_euler(EulerRot::ZYX);
            let values = [
                (position - design.skeleton.rest_offset(bone)) / steps[bone],
                Vec3::new(x, y, z) / ANGLE_STEP,
            ];
            values.map(|vector: Vec3| vector.round().to_array().map(|value| value as i16))
        };
        let frames: Vec<_> = frames.iter().map(|pose| quantise(pose[bone])).collect();
        for axis in 0..6 {
            let values: Vec<i16> = frames.iter().map(|frame| frame.as_flattened()[axis]).collect();
            if values.iter().all(|&value| value == 0) {
                table.shorts(&[0]);
                continue;
            }
            table.0.extend(u16::try_from(table_len + tracks.0.len() - slot * 12).ok()?.to_le_bytes());
            for run in values.chunks(255) {
                let stored =
                    run.iter().rposition(|value| Some(value) != run.last()).map_or(1, |last| last + 2);
                tracks.0.extend([stored as u8, run.len() as u8]);
                tracks.shorts(&run[..stored]);
            }
            // Engines fetch the frame after the last, to interpolate with.
            tracks.shorts(&[i16::from_le_bytes([1, 1]), values[values.len() - 1]]);
        }
    }
    Some([table.0, tracks.0].concat())
}

/// Distinct vectors, each in a bone's space.
#[derive(Default)]
struct Pool {
    bones: Vec<u8>,
    vectors: Vec<Vec3>,
    known: HashMap<(u8, glam::IVec3), i16>,
}

impl Pool {
    fn add(&mut self, bone: usize, vector: Vec3) -> i16 {
        *self.known.entry((bone as u8, (vector * 512.0).round().as_ivec3())).or_insert_with(|| {
            self.bones.push(bone as u8);
            self.vectors.push(vector);
            self.vectors.len() as i16 - 1
        })
    }

    fn write(&self, file: &mut Bytes) -> [i32; 3] {
        let bones = file.append(&self.bones);
        let [count, vectors] = file.table(&self.vectors, |file, &vector| _ = file.vectors(&[vector]));
        [count, bones, vectors]
    }
}

#[derive(Default)]
struct Part {
    vertices: Pool,
    normals: Pool,
    meshes: Vec<Mesh>,
}

struct Mesh {
    skin: usize,
    triangles: i32,
    normals: i32,
    commands: Bytes,
}

/// Fills one body part after another, so that a model can pass the limits of one.
fn split_into_parts(design: &Design, sheets: &[Sheet], body: Option<usize>) -> Vec<Part> {
    let (mut parts, mut part) = (Vec::new(), Part::default());
    for (skin, sheet) in sheets.iter().enumerate() {
        for (face, texels) in sheet.faces.iter().filter(|(face, _)| face.body == body) {
            if part.vertices.bones.len().max(part.normals.bones.len()) + face.corners.len() > MAX_VERTICES {
                parts.push(std::mem::take(&mut part));
            }
            let mut mesh = part.meshes.pop_if(|mesh| mesh.skin == skin).unwrap_or_else(|| {
                // Engines light normals mesh by mesh, so meshes cannot share them.
                part.normals.known.clear();
                Mesh { skin, triangles: 0, normals: 0, commands: Bytes::default() }
            });
            let normals_before = part.normals.bones.len();
            for triangle in &face.triangles {
                mesh.commands.shorts(&[3]);
                // The file's front faces are clockwise.
                for (corner, texel) in
                    triangle.iter().rev().map(|&corner| (&face.corners[corner], texels[corner]))
                {
                    let bone = design.skeleton.bone_number(corner.joint);
                    let vertex =
                        part.vertices.add(bone, corner.position - design.skeleton.joints[corner.joint].rest);
                    mesh.commands.shorts(&[
                        vertex,
                        part.normals.add(bone, corner.normal),
                        texel.x as i16,
                        texel.y as i16,
                    ]);
                }
            }
            mesh.triangles += face.triangles.len() as i32;
            mesh.normals += (part.normals.bones.len() - normals_before) as i32;
            part.meshes.push(mesh);
        }
    }
    parts.extend((!part.meshes.is_empty()).then_some(part));
    parts
}

/// Each body part is a list of choices. The bodies are the choices of the last.
fn body_parts(file: &mut Bytes, design: &Design, sheets: &[Sheet]) -> Result<[i32; 2], String> {
    let mut lists: Vec<_> =
        split_into_parts(design, sheets, None).into_iter().map(|part| vec![part]).collect();
    let body = |body| match <[Part; 1]>::try_from(split_into_parts(design, sheets, Some(body))) {
        Ok([part]) => Ok(part),
        Err(_) => Err(format!("body {body} must have from 1 to {MAX_VERTICES} vertices")),
    };
    if design.bodies > 0 {
        lists.push((0..design.bodies).map(body).collect::<Result<_, _>>()?);
    }
    let mut records = Vec::new();
    for choices in lists {
        let choices: Vec<_> = choices.into_iter().map(|part| choice(file, part)).collect();
        records.push(file.table(choices, |file, record| file.0.extend(record.0)));
    }
    Ok(file.table(records, |file, [count, offset]| _ = file.text("body", 64).ints(&[count, 1, offset])))
}

/// Appends a part's meshes, and returns its record.
fn choice(file: &mut Bytes, mut part: Part) -> Bytes {
    let commands: Vec<_> =
        part.meshes.iter_mut().map(|mesh| file.append(&mesh.commands.shorts(&[0]).0)).collect();
    let meshes = file.table(part.meshes.iter().zip(commands), |file, (mesh, commands)| {
        file.ints(&[mesh.triangles, commands, mesh.skin as i32, mesh.normals, 0]);
    });
    let mut record = Bytes::default();
    record.text("body", 64).ints(&[0, 0]).ints(&meshes);
    record.ints(&part.vertices.write(file)).ints(&part.normals.write(file)).ints(&[0, 0]);
    record
}
