//! Files that are too large, or small ones made to cost far more than their size.

use std::time::{Duration, Instant};

use formats::bsp::Bsp;
use formats::keyvalues::{Backslash, Entry};
use formats::map_cameras::MapCameras;
use formats::mdl::{self, Geometry, Model};
use formats::shader::{Chain, Shader};
use formats::sheet::Sheet;
use formats::spr::Sprite;
use formats::table::Source;
use formats::tga::Targa;
use formats::wad::Wad;
use formats::{config, entities, picture};

const MIB: usize = 1 << 20;

#[track_caller]
fn refused<T>(outcome: Result<T, impl ToString>, cause: &str) {
    let error = outcome.err().expect("it was accepted").to_string();
    assert!(error.contains(cause), "{error}");
}

/// Far longer than a pass over the input takes, and shorter than a pass for each of its parts.
#[track_caller]
fn promptly<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let outcome = work();
    assert!(start.elapsed() < Duration::from_secs(5), "{:?}", start.elapsed());
    outcome
}

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn padded(start: &[u8], length: usize) -> Vec<u8> {
    let mut file = vec![0; length];
    file[..start.len()].copy_from_slice(start);
    file
}

const TEXTURES: usize = 2;
const NODES: usize = 5;
const FACES: usize = 7;
const SURFEDGES: usize = 13;

/// The least that is a map, with some lumps replaced.
fn map(replaced: &[(usize, &[u8])]) -> Vec<u8> {
    let leaf = padded(&words(&[-1]), 28);
    let world = padded(&[vec![0; 36], words(&[-1; 4])].concat(), 64);
    let mut lumps: [&[u8]; 15] = [&[]; 15];
    let least: [(usize, &[u8]); 6] =
        [(1, &[0; 20]), (3, &[0; 12]), (6, &[0; 40]), (10, &leaf), (12, &[0; 4]), (14, &world)];
    least.iter().chain(replaced).for_each(|&(number, lump)| lumps[number] = lump);
    let (mut header, mut body) = (vec![30], Vec::new());
    for lump in lumps {
        header.extend([124 + body.len() as i32, lump.len() as i32]);
        body.extend(lump);
    }
    [words(&header), body].concat()
}

/// Each pair is an offset in the header, and its word. The body starts at 244.
fn model(fields: &[(usize, i32)], body: &[u8]) -> Vec<u8> {
    let mut header = padded(b"IDST\x0a", mdl::HEADER_LEN);
    fields.iter().for_each(|&(at, word)| header[at..at + 4].copy_from_slice(&word.to_le_bytes()));
    [&header, body].concat()
}

/// One vertex, and meshes that all share the same strips.
fn model_of_meshes(meshes: i32, strips: &[u8]) -> Vec<u8> {
    let part = [vec![0; 64], words(&[1, 0, 320])].concat();
    let sub_model = padded(&[vec![0; 72], words(&[meshes, 444, 1, 432, 432, 1, 432, 432])].concat(), 112);
    let meshes = words(&[0, 444 + 20 * meshes, 0, 0, 0]).repeat(meshes as usize);
    model(
        &[(140, 1), (204, 1), (208, 244)],
        &[&part, &sub_model, &[0; 12][..], &meshes, strips, &[0; 2]].concat(),
    )
}

#[test]
fn a_binary_file_past_its_size_is_refused() {
    refused(Bsp::parse(&padded(&map(&[]), 128 * MIB + 1)), "larger than 128 MiB");
    refused(Wad::parse(&padded(b"WAD3", 256 * MIB + 1)), "larger than 256 MiB");
    refused(Sprite::parse(&padded(b"IDSP\x02", 64 * MIB + 1)), "larger than 64 MiB");
    refused(picture::named("a", |_| Some(padded(b"\x89PNG", 128 * MIB + 1))), "larger than 128 MiB");
    let mut file = padded(b"IDST\x0a", 64 * MIB + 1);
    refused(Model::parse(&file), "larger than 64 MiB");
    refused(Geometry::parse(&file), "larger than 64 MiB");
    file[3] = b'Q';
    refused(mdl::check_group_header(&file), "larger than 64 MiB");
}

#[test]
fn a_text_is_read_up_to_its_size_and_no_further() {
    let at_limit = |limit: usize, parse: &dyn Fn(&str) -> Result<(), String>, start: &str| {
        let text = start.to_owned() + &" ".repeat(limit - start.len());
        parse(&text).unwrap();
        refused(parse(&(text + " ")), &format!("larger than {limit} bytes"));
    };
    at_limit(4 * MIB, &|it| entities::parse(it).map(drop).map_err(|it| it.cause), "");
    at_limit(MIB, &|it| Entry::parse(it.as_bytes(), Backslash::Literal).map(drop).map_err(|it| it.cause), "");
    at_limit(MIB, &|it| Source::read("a", it.as_bytes(), "b", 1).map(drop), "");
    at_limit(MIB, &|it| Sheet::read("a", it.as_bytes(), &["a", "b"], 1).map(drop), "a,b\n");
    let shader = "#use post\n#type fragment\n";
    at_limit(128 << 10, &|it| Shader::parse(it.as_bytes()).map(drop).map_err(|it| it.1), shader);
    at_limit(4096, &|it| Chain::parse(it).map(drop), "");
}

#[test]
fn a_map_has_only_so_many_textures() {
    let with =
        |count: i32| map(&[(TEXTURES, &[words(&[count]), words(&[-1]).repeat(count as usize)].concat())]);
    Bsp::parse(&with(16_384)).unwrap();
    refused(Bsp::parse(&with(16_385)), "more than 16384 textures");
}

#[test]
fn a_picture_that_every_texture_shares_is_not_copied_for_each() {
    const COUNT: i32 = 16_384;
    let table = [words(&[COUNT]), words(&[4 + 4 * COUNT]).repeat(COUNT as usize)].concat();
    let texture = padded(&words(&[0, 0, 0, 0, 4096, 4096, 40, 40, 40, 40]), 17 * MIB);
    let file = map(&[(TEXTURES, &[table, texture].concat())]);
    let textures = promptly(|| Bsp::parse(&file)).unwrap().textures;
    assert_eq!(textures.iter().flatten().filter(|it| it.picture.is_some()).count(), 1);
}

#[test]
fn faces_that_share_their_edges_cannot_add_up_without_end() {
    let face = words(&[0, 0, 0xFFFF, 0, -1]);
    let with = |faces| map(&[(FACES, &face.repeat(faces)), (SURFEDGES, &vec![0; 4 * 0xFFFF])]);
    Bsp::parse(&with(64)).unwrap();
    refused(Bsp::parse(&with(65)), "more than 4194304 corners");
}

#[test]
fn nodes_that_share_their_children_cannot_unfold_without_end() {
    let with = |depth: i32| {
        let node = |next| words(&[0, if next < depth { next << 16 | next } else { -1 }, 0, 0, 0, 0]);
        map(&[(NODES, &Vec::from_iter((1..=depth).flat_map(node)))])
    };
    Bsp::parse(&with(20)).unwrap();
    refused(Bsp::parse(&with(21)), "more than 1048576 nodes");
    refused(Bsp::parse(&with(1024)), "more than 1048576 nodes");
    refused(Bsp::parse(&with(1025)), "nested more than 1024 deep");
}

#[test]
fn an_archive_has_only_so_many_lumps() {
    let with = |count: i32| padded(&[*b"WAD3", count.to_le_bytes(), [12, 0, 0, 0]].concat(), 3 * MIB);
    Wad::parse(&with(65_536)).unwrap();
    refused(Wad::parse(&with(65_537)), "more than 65536 lumps");
}

#[test]
fn a_targa_is_measured_before_it_is_unpacked() {
    let header = [0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 8, 0];
    refused(
        Targa::parse(&[&header[..], &[255; 1000]].concat()),
        "65535 by 65535; keep each side within 4096",
    );
}

#[test]
fn a_png_whose_palette_ends_within_a_colour_is_refused() {
    let with = |length: usize| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(vec![9; length]);
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        picture::named("a", |_| Some(file.clone()))
    };
    assert_eq!(with(3), Ok(([1, 1], vec![[9, 9, 9, 255]])));
    refused(with(4), "palette");
    refused(with(5), "palette");
}

#[test]
fn meshes_that_share_their_strips_cannot_add_up_without_end() {
    let strips = padded(&32_002_i16.to_le_bytes(), 2 + 8 * 32_002).repeat(5);
    Geometry::parse(&model_of_meshes(6, &strips)).unwrap();
    refused(Geometry::parse(&model_of_meshes(7, &strips)), "more than 1048576 triangles");
}

#[test]
fn sub_models_that_share_empty_meshes_overlap() {
    let part = [vec![0; 64], words(&[50, 0, 320])].concat();
    let sub_model = padded(&[vec![0; 72], words(&[1000, 5920])].concat(), 112);
    let body = [part, sub_model.repeat(50), words(&[0, 8, 0, 0, 0]).repeat(1000)].concat();
    refused(Geometry::parse(&model(&[(204, 1), (208, 244)], &body)), "overlap");
}

#[test]
fn a_model_has_only_so_many_skins() {
    let with = |skins| model(&[(180, 1), (184, 244), (192, 1), (196, skins), (200, 244)], &[0; 4096]);
    Geometry::parse(&with(1024)).unwrap();
    refused(Geometry::parse(&with(1025)), "more than 1024 skins");
}

#[test]
fn a_vertex_cannot_belong_to_a_bone_that_no_pose_has() {
    let mut file = model_of_meshes(1, &[]);
    (file[140], file[432]) = (200, 128);
    refused(Geometry::parse(&file), "refers to bone 128");
}

#[test]
fn keyvalues_have_only_so_many_keys() {
    let with = |blocks| Entry::parse("a { b 1 }".repeat(blocks).as_bytes(), Backslash::Literal);
    with(8192).unwrap();
    refused(with(8193), "more than 16384 keys");
}

#[test]
fn conditions_that_never_close_are_read_in_one_pass() {
    let text = "[$ [$\n".repeat(16_000) + &" ".repeat(900_000);
    assert_eq!(promptly(|| Entry::parse(text.as_bytes(), Backslash::Literal)).unwrap().entries.len(), 16_000);
}

#[test]
fn many_cameras_are_read_in_one_pass() {
    let keys = String::from_iter((0..16_000).map(|number| format!("{number:060} 1\n")));
    let cameras = promptly(|| MapCameras::parse(format!("Cameras {{ {keys} }}").as_bytes()));
    assert_eq!(cameras.unwrap().skipped.len(), 16_000);
}

#[test]
fn slashes_in_a_configs_quotes_are_read_in_one_pass() {
    let command = format!("say \"{}\"", "/".repeat(MIB));
    assert!(promptly(|| config::commands(format!("{command} // why; not").as_bytes())) == [(1, command)]);
}

#[test]
fn a_base_is_inherited_in_one_pass_even_if_it_repeats_a_block() {
    let parse = |text: &str| Entry::parse(text.as_bytes(), Backslash::Literal).unwrap();
    let mut own = parse("a { b 1 } c 2 A { }");
    own.inherit(&parse("A { B 3 d { e 4 } d { f 5 } } C { g 6 } a { D { e 7 h 8 } } i 9 i 10"));
    assert_eq!(own, parse("a { b 1 d { e 4 h 8 } d { f 5 } } c 2 A { } i 9 i 10"));

    let keys = String::from_iter((0..16_000).map(|number| format!("{number:060} 1\n")));
    let mut own = parse(&format!("a {{ {keys} }}"));
    let bases = [own.clone(), parse(&format!("a {{ {:060} 1 }}", 15_999).repeat(8000))];
    promptly(|| bases.iter().for_each(|base| own.inherit(base)));
    assert_eq!(own, bases[0]);
}

#[test]
fn a_shaders_comments_are_read_in_one_pass() {
    for comment in ["//\n", "/**/"] {
        let text = format!("#use post\n#type fragment\n{}", comment.repeat(32_000));
        promptly(|| (0..10).for_each(|_| drop(Shader::parse(text.as_bytes()).unwrap())));
    }
}

#[test]
fn a_sheet_has_only_so_many_columns_but_for_empty_ones_at_its_end() {
    let read = |text: String| Sheet::read("a", text.as_bytes(), &["a", "b"], 1);
    let names = |count| String::from_iter((2..count).map(|number| format!(",{number}")));
    read(format!("a,b{}", names(256))).unwrap();
    refused(read(format!("a,b{}", names(257))), "more than 256 columns");
    let sheet = promptly(|| read(format!("a,b{}\n{}", ",".repeat(400_000), "1\n".repeat(100_000)))).unwrap();
    assert!(promptly(|| sheet.rows().all(|row| row.unwrap().text("c").is_none())));
}

#[test]
fn a_tables_keys_are_placed_without_reading_it_again() {
    let entries = String::from_iter((0..10_000).map(|number| format!("[A.k{number}]\n")));
    let (source, _) = Source::read("t", format!("format = 1\n{entries}").as_bytes(), "a", 1).unwrap();
    promptly(|| {
        for (name, line) in source.names_in_order("a").iter().zip(2..) {
            assert_eq!(source.place(["a", &name.to_uppercase(), "none"].into_iter()), format!("t:{line}"));
        }
    });
}

/// The TOML reader limits dots and braces each alone, and they multiply.
#[test]
fn a_deep_table_is_refused_on_a_small_stack() {
    let read = |dots: usize, braces: usize, end: &str| {
        let opening = format!("{}a = {{ ", "a.".repeat(dots)).repeat(braces);
        let text = format!("format = 1\n{opening}{}{end}", "}".repeat(braces));
        let reader = move || Source::read("t", text.as_bytes(), "a", 1).map(drop);
        std::thread::Builder::new().stack_size(MIB).spawn(reader).unwrap().join().unwrap()
    };
    refused(read(70, 70, ""), "t:2: it is nested more than 32 deep");
    refused(read(70, 70, "\n= ="), "nested more than 32 deep");
    refused(read(0, 33, ""), "nested more than 32 deep");
    refused(read(0, 100_000, ""), "nested more than 32 deep");
    read(0, 32, "").unwrap();
}
