//! Models, sounds, sprites and fonts.

use formats::mdl::{Controls, Geometry, MAX_BONES, Model, Pose};
use glam::{Affine3A, Vec3};

const MODEL: &str = "models/a.model";
const START: &str = "version 1\nmaterial grey 808080\n";
const CUBE: &str = "version 1\nmaterial grey 808080\nbone root\n  box grey size=2\nsequence idle\n";

fn bake_one(path: &str, text: impl AsRef<[u8]>) -> bake::Result<bake::Files> {
    let assets = tempfile::tempdir().unwrap();
    let path = assets.path().join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
    bake::bake(assets.path())
}

fn model_file(text: &str) -> Vec<u8> {
    bake_one(MODEL, text).unwrap().remove("models/a.mdl").unwrap()
}

fn bone_at(model: &Model, name: &str, cycle: f32) -> Affine3A {
    let (mut pose, mut bones) = (Pose::default(), [Affine3A::IDENTITY; MAX_BONES]);
    model.sample(0, model.sequences()[0].frame_at(cycle), &Controls::default(), &mut pose);
    model.concatenate(&pose, Affine3A::IDENTITY, &mut bones);
    bones[model.find_bone(name).unwrap()]
}

#[test]
fn a_fault_is_reported_with_its_file_line_and_cause() {
    let in_model = |lines: &str, line, cause| (MODEL, format!("{START}{lines}"), line, cause);
    let in_file = |path, lines: &str, line, cause| (path, format!("version 1\n{lines}"), line, cause);
    let faults = [
        in_model("bone a\n  box gray size=1", 4, "no material `gray`"),
        in_model("box grey size=1", 3, "has no bone"),
        in_model("bone a\n  box grey sise=1", 4, "no option `sise`"),
        in_model("bone a\n  box grey size=1,2", 4, "expected 3 numbers"),
        in_model("bone a\n  box grey size=nan", 4, "not `nan`"),
        in_model("bone a\n    bone b\n  bone c", 5, "indentation"),
        in_model("mirror\n  bone hand", 4, "already a `hand`"),
        in_model("bone a\nsequence s\n  turn a 0.5:0 0.2:1", 5, "out of order"),
        in_model("bone a\nsequence s\n  use wave", 5, "no pose `wave`"),
        in_model("bone a\n  limb a target=a pole=a", 4, "two bones above it"),
        in_model("include gun.part", 3, "gun.part: cannot be read"),
        in_model("include a.model", 2, "include itself"),
        in_model(
            "repeat count=64 step=1\n repeat count=64 step=1\n  repeat count=64 step=1\n   group",
            6,
            "repeat fewer",
        ),
        (MODEL, "version 2".into(), 1, "only version 1"),
        in_file("sounds/a.sound", "sound ../a\n  noise", 2, "not a plain path"),
        in_file("sounds/a.sound", "sound a", 2, "silent"),
        in_file("sounds/a.sound", "sound a\n  hiss", 3, "use one of: noise"),
        in_file("sounds/a.sound", "sound a\n  use hum", 3, "no part `hum`"),
        in_file("sounds/a.sound", "part a\n  use a\nsound a\n  use a", 3, "use itself"),
        in_file("sprites/a.sprite", "sprite a ffffff size=9000", 2, "from 8 to 256"),
        in_file("fonts/console.font", "glyph A 00-9z", 2, "`9z` is not a point"),
    ];
    for (path, text, line, cause) in faults {
        let error = bake_one(path, &text).expect_err(&text);
        assert!(
            error.file.ends_with(path) && error.line == Some(line) && error.cause.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_source_saved_on_windows_gives_the_same_model() {
    let text = format!("\u{feff}{}", CUBE.replace('\n', " \r\n\r\n").replace("  box", "\tBOX"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(bake_one(MODEL, utf16).unwrap()["models/a.mdl"] == model_file(CUBE));
}

#[test]
fn every_shape_is_closed_and_faces_outwards_on_both_sides_of_a_mirror() {
    let shapes = [
        ("box grey size=2,3,4", 24.0),
        ("slab grey width=2 0,0 0,3 1,3 1,1 3,1 3,0", 10.0),
        ("tube grey sides=4 radius=1 0,0,0 -5,0,0", 20.0),
        ("loft grey sides=4 axis=y\n      ring 0,3,0 2\n      ring 0,0,0 2", 12.0),
    ];
    for (shape, volume) in shapes {
        let file = model_file(&format!("{START}bone a\n  mirror at=7,9,1\n    {shape}\nsequence idle"));
        let part = &Geometry::parse(&file).unwrap().parts[0][0];
        let triangles = part.meshes.iter().flat_map(|mesh| &mesh.triangles);
        let corners = triangles.map(|triangle| triangle.map(|corner| part.vertices[corner.vertex].vector));
        let enclosed: f32 = corners.map(|[a, b, c]| a.dot(c.cross(b)) / 6.0).sum();
        assert!((enclosed - 2.0 * volume).abs() < 0.01, "{shape}: {enclosed}");
    }
}

#[test]
fn a_limb_keeps_its_end_on_a_moving_target_and_bends_towards_its_pole() {
    let file = model_file(&format!(
        "{START}bone upper\n  box grey size=1\n  bone lower at=10,0,0\n    bone hand at=20,0,0\n\
         handle goal\nhandle below at=0,0,-50\nlimb hand target=goal pole=below\n\
         sequence reach seconds=1 fps=10\n  move goal 0:15,0,0 1>5,10,0\n  turn goal 0,90,0"
    ));
    let model = Model::parse(&file).unwrap();
    assert_eq!(model.bones().len(), 3);
    for cycle in [0.0, 0.3, 1.0] {
        let (hand, goal) =
            (bone_at(&model, "hand", cycle), Vec3::new(15.0 - 10.0 * cycle, 10.0 * cycle, 0.0));
        assert!(hand.translation.abs_diff_eq(goal.into(), 0.01), "{} at {cycle}", hand.translation);
        assert!(hand.transform_vector3(Vec3::X).abs_diff_eq(Vec3::Y, 0.01));
        assert!(bone_at(&model, "lower", cycle).translation.z < -5.0);
    }
}

#[test]
fn frames_past_the_length_of_one_run_are_kept() {
    let source = CUBE.replace("idle", "slide seconds=10 fps=60\n  move root 0:0 1>600,0,0");
    let model = Model::parse(&model_file(&source)).unwrap();
    for cycle in [0.1, 0.4245, 0.99] {
        assert!((bone_at(&model, "root", cycle).translation.x - 600.0 * cycle).abs() < 0.05);
    }
}

#[test]
fn a_tone_has_the_pitch_and_length_asked_for() {
    let files =
        bake_one("sounds/a.sound", "version 1\nsound beep seconds=1 vary=0\n  tone 440 hold=1").unwrap();
    let samples: Vec<_> =
        files["sound/beep.wav"][44..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
    assert_eq!(samples.len(), 22050);
    let cycles = samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
    assert!(cycles.abs_diff(440) <= 1, "{cycles}");
}

#[test]
fn a_drone_keeps_its_level_all_round_a_loop() {
    let text = "version 1\nsound hum loop=yes seconds=0.5 rate=11025\n  tone 441";
    let file = &bake_one("sounds/a.sound", text).unwrap()["sound/hum.wav"];
    let (data, cue) = file[44..].split_at(file.len() - 44 - 36);
    assert_eq!((&cue[..4], &cue[32..]), (&b"cue "[..], &[0; 4][..]));
    let samples: Vec<_> = data.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
    assert_eq!(samples.len(), 5513);
    assert!(samples.chunks_exact(50).all(|cycles| *cycles.iter().max().unwrap() > 25_500));
}

#[test]
fn a_wrong_figure_anywhere_gives_an_error_or_a_model_that_parses() {
    let source = "version 1\ndensity 2\nmaterial m 808080 wear=0.2\n  blotches 101010 size=2\n\
        bone a at=1\n  slab m width=2 bevel=0.5 0,0 4,0 0,4\n  bone b at=5\n    bone c at=9\n\
        group bone=c scale=2\n  tube m radius=1 sides=4 0 30,0,0\n  paint m size=3 shape=ball\n\
        handle h at=3\nlimb c target=h pole=a\nsequence s seconds=0.2 fps=10\n  move h 0:1 0.5:4 1>2";
    let digits: Vec<_> = source.match_indices(char::is_numeric).map(|(at, _)| at).collect();
    let (mut random, mut baked) = (fastrand::Rng::with_seed(3), 0);
    for at in digits {
        let figure = random.choice(["0", "-1", "99999", "1e-30", "", "五"]).unwrap();
        if let Ok(files) = bake_one(MODEL, format!("{}{figure}{}", &source[..at], &source[at + 1..])) {
            let file = &files["models/a.mdl"];
            assert!(Model::parse(file).is_ok() && Geometry::parse(file).is_ok(), "{figure} at byte {at}");
            baked += 1;
        }
    }
    assert!(baked > 5, "only {baked} were accepted");
}
