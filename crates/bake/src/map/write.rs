//! From lumps to the bytes of a BSP file.

use formats::bsp::{Bsp, VERSION};

use crate::wad;

/// Concatenates the little-endian bytes of numbers, and of arrays of them written `..array`.
macro_rules! record {
    (@ $out:ident) => {};
    (@ $out:ident ..$array:expr, $($rest:tt)*) => {
        $out.extend($array.iter().flat_map(|number| number.to_le_bytes()));
        record!(@ $out $($rest)*);
    };
    (@ $out:ident $number:expr, $($rest:tt)*) => {
        $out.extend($number.to_le_bytes());
        record!(@ $out $($rest)*);
    };
    ($($fields:tt)*) => {{
        let mut out = Vec::<u8>::new();
        record!(@ out $($fields)*,);
        out
    }};
}

/// The file, or which of GoldSrc's limits the map is over.
pub fn write(bsp: &Bsp) -> Result<Vec<u8>, String> {
    check_limits(bsp)?;
    let offset = |offset: Option<u32>| offset.unwrap_or(u32::MAX);
    let lumps = [
        [bsp.entities.as_bytes(), &[0]].concat(),
        lump(&bsp.planes, |plane| record!(..plane.normal, plane.dist, u32::from(plane.kind))),
        textures(bsp),
        lump(&bsp.vertices, |vertex| record!(..vertex)),
        bsp.visibility.clone(),
        lump(&bsp.nodes, |n| {
            record!(n.plane, ..n.children.map(i16::from), ..n.mins, ..n.maxs, n.first_face, n.face_count)
        }),
        lump(&bsp.texinfo, |info| record!(..info.axes.as_flattened(), info.texture, info.flags)),
        lump(&bsp.faces, |face| {
            let edges = record!(face.first_surfedge, face.surfedge_count);
            record!(
                face.plane,
                u16::from(face.back),
                ..edges,
                face.texinfo,
                ..face.styles,
                offset(face.lightmap)
            )
        }),
        bsp.lighting.clone(),
        lump(&bsp.clipnodes, |node| record!(node.plane, ..node.children.map(i16::from))),
        lump(&bsp.leaves, |leaf| {
            let faces = [leaf.first_marksurface, leaf.marksurface_count];
            record!(leaf.contents, offset(leaf.visibility), ..leaf.mins, ..leaf.maxs, ..faces, ..leaf.ambient)
        }),
        record!(..bsp.marksurfaces),
        record!(..bsp.edges.as_flattened()),
        record!(..bsp.surfedges),
        lump(&bsp.models, |model| {
            let roots =
                record!(i32::from(i16::from(model.root)), ..model.clip_roots.map(i16::from).map(i32::from));
            let counts = [model.visible_leaves, model.first_face, model.face_count];
            record!(..model.mins, ..model.maxs, ..model.origin, ..roots, ..counts)
        }),
    ];
    let (mut header, mut body) = (record!(VERSION), Vec::new());
    for lump in &lumps {
        header.extend(record!((4 + lumps.len() * 8 + body.len()) as u32, lump.len() as u32));
        body.extend(lump);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    Ok([header, body].concat())
}

fn lump<T>(items: &[T], record: impl Fn(&T) -> Vec<u8>) -> Vec<u8> {
    items.iter().flat_map(record).collect()
}

fn textures(bsp: &Bsp) -> Vec<u8> {
    let (mut table, mut body) = (record!(bsp.textures.len() as u32), Vec::new());
    for texture in &bsp.textures {
        let offset = 4 + bsp.textures.len() * 4 + body.len();
        table.extend(record!(texture.as_ref().map_or(-1, |_| offset as i32)));
        body.extend(texture.iter().flat_map(wad::texture_bytes));
    }
    [table, body].concat()
}

fn check_limits(bsp: &Bsp) -> Result<(), String> {
    const SHORT: usize = i16::MAX as usize;
    // GoldSrc packs lightmaps into 64 sheets of 128 by 128, and wastes some of each.
    const LUXELS: usize = 64 * 128 * 128 * 3 / 4;
    let counts = [
        ("planes", bsp.planes.len(), SHORT),
        ("nodes", bsp.nodes.len(), SHORT),
        ("clip nodes", bsp.clipnodes.len(), SHORT),
        ("leaves", bsp.leaves.len(), 8192),
        ("faces", bsp.faces.len(), SHORT),
        ("vertices", bsp.vertices.len(), u16::MAX.into()),
        ("faces in leaves", bsp.marksurfaces.len(), u16::MAX.into()),
        ("texture projections", bsp.texinfo.len(), 8192),
        ("textures", bsp.textures.len(), 512),
        ("brush models", bsp.models.len(), 400),
        ("light samples", bsp.lighting.len() / 3, LUXELS),
    ];
    match counts.into_iter().find(|(_, count, limit)| count > limit) {
        Some((name, count, limit)) => {
            Err(format!("it needs {count} {name} and GoldSrc allows {limit}; simplify it"))
        }
        None => Ok(()),
    }
}
