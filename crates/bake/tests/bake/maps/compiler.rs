use formats::bsp::{Bsp, HULL_SIZES, contents};
use glam::{Vec2, Vec3, Vec4};

use super::soundness::{assert_sound, check_visibility, luxels};
use super::{bake_sources, compile, hall_with, is_open, of_class, random_point};

#[test]
fn heaps_of_turned_brushes_leave_no_cracks() {
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut parts = String::new();
        for _ in 0..16 {
            let kind = random.choice(["box", "ramp", "stairs", "cylinder"]).unwrap();
            let [x, y, z, turn] = [-200..200, -200..200, -32..96, 0..360].map(|range| random.i32(range));
            let [long, wide, high] = [(); 3].map(|()| random.i32(24..200));
            parts += &format!(
                "{{ {kind} = [0, 0, 0, {long}, {wide}, {high}], rise = 'west', at = [{x}, {y}, {z}], turn = {turn}, texture = 'wall' }},\n"
            );
        }
        assert_sound(&compile(&hall_with(&parts).replace("wall", "coarse")));
    }
}

#[test]
fn hulls_hug_a_turned_ramp() {
    let bsp = compile(&hall_with(
        "{ ramp = [0, 0, 64, 96, 64, 128], rise = 'east', turn = 30, texture = 'wall' },",
    ));
    let turn = |point: Vec3| Vec2::from_angle(30_f32.to_radians()).rotate(point.truncate()).extend(point.z);
    let outline = [(0.0, 64.0), (96.0, 64.0), (96.0, 128.0)];
    let corners: Vec<Vec3> =
        [0.0, 64.0].iter().flat_map(|&y| outline.map(|(x, z)| turn(Vec3::new(x, y, z)))).collect();
    // Two convex solids are apart if a line across some two of their edges separates them.
    let edges: Vec<Vec3> =
        corners.iter().flat_map(|&a| corners.iter().map(move |&b| b - a)).chain(Vec3::AXES).collect();
    let axes: Vec<Vec3> =
        edges.iter().flat_map(|a| edges.iter().filter_map(|b| a.cross(*b).try_normalize())).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for (hull, [_, half_size]) in HULL_SIZES.into_iter().enumerate() {
        let mut hits = 0;
        for _ in 0..1000 {
            let point =
                random_point(&mut random, Vec3::new(-80.0, -48.0, 37.0), Vec3::new(130.0, 150.0, 180.0));
            let gap_along = |axis: &Vec3| {
                let reach = corners.iter().map(|corner| corner.dot(*axis)).fold(f32::MIN, f32::max);
                point.dot(*axis) - axis.abs().dot(half_size.into()) - reach
            };
            let gap = axes.iter().map(gap_along).fold(f32::MIN, f32::max);
            assert!(gap.abs() < 0.01 || is_open(&bsp, hull, point) == (gap > 0.0), "hull {hull} at {point}");
            hits += u32::from(gap < 0.0);
        }
        assert!(hits > 10);
    }
}

#[test]
fn a_zigzag_hides_its_far_end_and_nothing_in_sight() {
    let walls = "
        { box = [-400, -512, 0, -384, 400, 256], texture = 'wall', role = 'structure', repeat = 3, step = [320, 0, 0] },
        { box = [-240, -400, 0, -224, 512, 256], cut = [[-256, 0, 96, -208, 64, 160]], texture = 'wall', role = 'structure', repeat = 3, step = [320, 0, 0] },";
    let bsp = compile(&hall_with(walls));
    assert_sound(&bsp);
    assert!(check_visibility(&bsp, Vec3::new(-512.0, -512.0, 0.0), Vec3::new(512.0, 512.0, 256.0)) > 0.4);
}

#[test]
fn trim_clip_and_water_each_block_their_own_things() {
    let bsp = compile(&hall_with(
        "{ box = [-200, -32, 0, -136, 32, 128], texture = 'wall', role = 'trim' },
         { box = [-32, -32, 0, 32, 32, 128], role = 'clip' },
         { box = [136, -32, 0, 200, 32, 128], texture = '!pool' },",
    ));
    assert_sound(&bsp);
    let fill = |x| [0, 1].map(|hull| bsp.contents_at(&bsp.models[0], hull, [x, 0.0, 64.0]));
    assert_eq!(fill(-168.0), [contents::SOLID, contents::EMPTY]);
    assert_eq!(fill(0.0), [contents::EMPTY, contents::SOLID]);
    assert_eq!(fill(168.0), [contents::WATER, contents::EMPTY]);
}

#[test]
fn a_mirrored_door_keeps_its_hinge_and_takes_its_new_name() {
    let map = hall_with("{ place = 'gate' }, { place = 'gate', mirror = 'x', swap = { west = 'east' } },")
        + "[groups]
           gate = [{ entity = 'func_door_rotating', at = [-100, 0, 0], keys = { targetname = 'west_gate' }, parts = [
             { box = [0, -2, 0, 64, 2, 96], texture = 'wall' },
           ] }]";
    let bsp = compile(&map);
    let door = &of_class(&bsp, "func_door_rotating")[1];
    assert_eq!(
        ["origin", "targetname", "model"].map(|key| door.get(key).unwrap()),
        ["100 0 0", "east_gate", "*2"]
    );
    let model = &bsp.models[2];
    assert_eq!((model.mins, model.maxs, model.face_count), ([-64.0, -2.0, 0.0], [0.0, 2.0, 96.0], 6));
    assert_eq!(
        [17.0, 19.0].map(|y| bsp.contents_at(model, 1, [-32.0, y, 40.0])),
        [contents::SOLID, contents::EMPTY]
    );
}

/// The red of the floor's luxel at a point.
fn floor_light(bsp: &Bsp, x: f32, y: f32) -> u8 {
    let on_floor = bsp.faces.iter().filter(|face| bsp.corners(face).all(|corner| corner[2] == 0.0));
    let mut samples = on_floor.filter_map(|face| {
        let axes = bsp.texinfo[usize::from(face.texinfo)].axes;
        let [s, t] = axes.map(|axis| (Vec4::from(axis).dot(Vec4::new(x, y, 0.0, 1.0)) / 16.0) as i32);
        let [(left, right), (top, bottom)] = luxels(bsp, face);
        let covered = (left..=right).contains(&s) && (top..=bottom).contains(&t);
        covered.then(|| {
            bsp.lighting
                [face.lightmap.unwrap() as usize + 3 * ((t - top) * (right - left + 1) + s - left) as usize]
        })
    });
    samples.next().unwrap()
}

#[test]
fn a_lamp_fades_and_casts_a_shadow_and_corners_are_darker() {
    let bsp = compile(&hall_with(
        "{ lamp = [2, 2, 2], reach = 500, at = [0, 0, 100] }, { box = [64, -64, 0, 80, 64, 200], texture = 'wall' },",
    ));
    let [near, far, shadow, unlit, corner] =
        [(-32.0, 0.0), (-208.0, 0.0), (208.0, 0.0), (384.0, 384.0), (496.0, 496.0)]
            .map(|(x, y)| floor_light(&bsp, x, y));
    assert!(near > far && far > shadow && unlit > corner, "{near} {far} {shadow} {unlit} {corner}");
    assert_eq!(shadow, unlit);
}

#[test]
fn a_source_bakes_the_same_however_it_was_saved() {
    let clean = hall_with("");
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = bake_sources(&[("maps/test.toml", clean.as_bytes())]).unwrap();
    for saved in [windows.as_bytes(), &utf16] {
        assert!(bake_sources(&[("maps/Test.TOML", saved)]).unwrap() == expected);
    }
}
