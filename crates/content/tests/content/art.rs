//! The models, sounds, sprites and fonts.

use formats::mdl::{Controls, Geometry, MAX_BONES, Model, Pose, Sequence};
use formats::spr::Sprite;
use formats::wad::Wad;
use glam::{Affine3A, Vec3};

const HEAD: i32 = 1;
const POSES: [&str; 5] = ["ak47", "onehanded", "knife", "grenade", "c4"];
const GUN_POSES: [&str; 2] = ["ak47", "onehanded"];
const DEATHS: [&str; 4] = ["death1", "death2", "death3", "crouch_die"];

pub struct Art {
    pub model: Model,
    geometry: Geometry,
}

impl Art {
    pub fn load(name: &str) -> Self {
        let file = content::file(&format!("models/mt/{name}.mdl")).unwrap();
        Self { model: Model::parse(file).unwrap(), geometry: Geometry::parse(file).unwrap() }
    }

    pub fn sequence(&self, name: &str) -> &Sequence {
        &self.model.sequences()[self.model.find_sequence(name).unwrap_or_else(|| panic!("no {name}"))]
    }

    pub fn bones(&self, sequence: &str, cycle: f32, blend: f32) -> [Affine3A; MAX_BONES] {
        let (mut pose, mut bones) = (Pose::default(), [Affine3A::IDENTITY; MAX_BONES]);
        let (frame, controls) =
            (self.sequence(sequence).frame_at(cycle), Controls { blend: [blend; 2], ..Controls::default() });
        self.model.sample(self.model.find_sequence(sequence).unwrap(), frame, &controls, &mut pose);
        self.model.concatenate(&pose, Affine3A::IDENTITY, &mut bones);
        bones
    }

    pub fn bone(&self, name: &str, sequence: &str, cycle: f32, blend: f32) -> Affine3A {
        self.bones(sequence, cycle, blend)[self.model.find_bone(name).unwrap()]
    }

    pub fn points(&self, sequence: &str, cycle: f32) -> Vec<Vec3> {
        let bones = self.bones(sequence, cycle, 0.5);
        let vertices = self.geometry.parts.iter().flatten().flat_map(|part| &part.vertices);
        vertices.map(|vertex| bones[vertex.bone].transform_point3(vertex.vector)).collect()
    }

    /// The lowest and the highest point.
    pub fn heights(&self, sequence: &str, cycle: f32) -> (f32, f32) {
        self.points(sequence, cycle)
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), p| (low.min(p.z), high.max(p.z)))
    }
}

fn soldiers() -> [Art; 2] {
    ["gr", "bl"].map(Art::load)
}

fn floor(sequence: &str) -> f32 {
    if sequence.starts_with("crouch") { -18.0 } else { -36.0 }
}

fn upper_body_sequences() -> impl Iterator<Item = String> {
    let reloads = in_both_stances("reload", &GUN_POSES);
    in_both_stances("aim", &POSES).chain(in_both_stances("shoot", &POSES)).chain(reloads)
}

fn in_both_stances(action: &str, poses: &[&str]) -> impl Iterator<Item = String> {
    poses.iter().flat_map(move |pose| ["ref", "crouch"].map(|stance| format!("{stance}_{action}_{pose}")))
}

#[test]
fn soldiers_keep_their_feet_on_the_floor() {
    for soldier in soldiers() {
        assert_eq!(soldier.model.sequences()[0].name, "dummy");
        let gaits = ["idle1", "walk", "crouch_idle", "crouchrun"].map(String::from);
        for name in gaits.into_iter().chain(upper_body_sequences()) {
            for cycle in (0..10).map(|tenth| tenth as f32 / 10.0) {
                let gap = soldier.heights(&name, cycle).0 - floor(&name);
                assert!(gap.abs() < 1.0, "{name} is {gap} above the floor at {cycle}");
            }
        }
        assert!(soldier.sequence("treadwater").looping && !soldier.sequence("jump").looping);
    }
}

#[test]
fn a_planted_foot_does_not_slide() {
    for (soldier, gait) in
        soldiers().iter().flat_map(|soldier| ["walk", "run", "crouchrun"].map(|gait| (soldier, gait)))
    {
        let travel = soldier.sequence(gait).linear_movement.x;
        let on_ground = |cycle| soldier.bone("Bip01 R Foot", gait, cycle, 0.0).translation.x + travel * cycle;
        assert!(travel > 0.0 && (on_ground(0.02) - on_ground(0.15)).abs() < 0.5, "{gait}");
    }
}

#[test]
fn the_head_hitbox_is_where_the_head_is_drawn() {
    for soldier in soldiers() {
        let head = soldier.model.hitboxes().iter().find(|hitbox| hitbox.group == HEAD).unwrap();
        for name in &in_both_stances("aim", &POSES).collect::<Vec<_>>() {
            let heights = if name.starts_with("crouch") { 12.0..18.0 } else { 28.0..33.0 };
            let bone = soldier.bones(name, 0.0, 0.5)[head.bone];
            let centre = bone.transform_point3(head.mins.midpoint(head.maxs));
            assert!(heights.contains(&centre.z) && centre.truncate().length() < 12.0, "{name}: {centre}");
            let crown = soldier.points(name, 0.0).into_iter().max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
            let crown = bone.inverse().transform_point3(crown);
            assert!(crown.distance(crown.clamp(head.mins, head.maxs)) < 1.0, "{name}: {crown}");
        }
        assert!((1..=7).all(|group| soldier.model.hitboxes().iter().any(|hitbox| hitbox.group == group)));
    }
}

#[test]
fn a_gun_points_where_the_blend_says() {
    for soldier in soldiers() {
        assert!(upper_body_sequences().all(|name| soldier.sequence(&name).blend_ranges[0] == (-90.0, 90.0)));
        for (name, blend) in
            in_both_stances("aim", &GUN_POSES).flat_map(|n| [0.0, 0.3, 0.5, 1.0].map(|b| (n.clone(), b)))
        {
            let barrel = soldier.bone("Bip01 R Hand", &name, 0.0, blend).transform_vector3(Vec3::X);
            let (down, ahead) = (blend * 180.0 - 90.0).to_radians().sin_cos();
            assert!(barrel.abs_diff_eq(Vec3::new(ahead, 0.0, -down), 0.03), "{name} at {blend}: {barrel}");
        }
    }
}

#[test]
fn deaths_end_flat_on_the_floor() {
    for (soldier, death) in soldiers().iter().flat_map(|soldier| DEATHS.map(|death| (soldier, death))) {
        let (low, high) = soldier.heights(death, 1.0);
        assert!(
            (-3.0..0.5).contains(&(low - floor(death))) && high - floor(death) < 14.0,
            "{death}: {low} to {high}"
        );
    }
}

/// A sound's samples, and whether a cue point after them makes it loop.
fn sound(file: &[u8]) -> (Vec<i32>, bool) {
    let (data, rest) = file[44..].split_at(u32::from_le_bytes(file[40..44].try_into().unwrap()) as usize);
    (
        data.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair).into()).collect(),
        rest.starts_with(b"cue "),
    )
}

#[test]
fn what_moves_or_charges_loops_without_a_click() {
    for (path, file) in content::files().filter(|(path, _)| path.ends_with(".wav")) {
        let (samples, looping) = sound(file);
        let stem = path.trim_end_matches(".wav").trim_end_matches(char::is_numeric);
        assert_eq!(
            looping,
            ["move", "ttrain", "fan", "charge"].iter().any(|end| stem.ends_with(end)),
            "{path}"
        );
        if looping {
            // A click is a sharper bend than those on either side of it.
            let seam = [&samples[samples.len() - 300..], &samples[..300]].concat();
            let bends: Vec<_> =
                seam.windows(3).map(|three| (three[0] - 2 * three[1] + three[2]).abs()).collect();
            let elsewhere = bends[..298].iter().chain(&bends[300..]).max().unwrap();
            assert!(bends[298].max(bends[299]) <= *elsewhere, "{path}");
        }
    }
}

#[test]
fn gibs_come_in_several_shapes() {
    let models: Vec<_> = content::files().filter(|(path, _)| path.ends_with("gibs.mdl")).collect();
    assert_eq!(models.len(), 9);
    for (path, file) in models {
        let parts = Geometry::parse(file).unwrap().parts;
        assert!(parts.len() == 1 && parts[0].len() >= 4, "{path}");
        assert!(parts[0].iter().all(|body| !body.meshes.is_empty()), "{path}");
    }
}

#[test]
fn sounds_are_audible_and_end_without_a_click() {
    let sounds: Vec<_> = content::files().filter(|(path, _)| path.ends_with(".wav")).collect();
    for (path, file) in &sounds {
        let (samples, looping) = sound(file);
        let peaks = if *path == "sound/common/null.wav" { 0..1 } else { 10_000..32_767 };
        assert!(peaks.contains(&samples.iter().map(|sample| sample.abs()).max().unwrap()), "{path}");
        assert!(looping || samples.iter().rev().take(20).all(|sample| sample.abs() < 100), "{path}");
        assert_eq!(sounds.iter().filter(|(_, other)| other == file).count(), 1, "{path} is a copy");
    }
    for ground in ["step", "metal", "dirt", "duct", "grate", "tile", "slosh", "wade", "ladder", "snow"] {
        assert!(
            (1..=4).all(|n| content::file(&format!("sound/player/pl_{ground}{n}.wav")).is_some()),
            "{ground}"
        );
    }
}

#[test]
fn a_puff_of_smoke_is_solid_in_the_middle_and_clear_at_its_edges() {
    let sprite = Sprite::parse(content::file("sprites/mt/smoke.spr").unwrap()).unwrap();
    assert!(sprite.frames.len() > 1);
    for frame in &sprite.frames {
        let rows: Vec<_> = frame.pixels.chunks(frame.width).collect();
        let sides = rows.iter().flat_map(|row| [&row[0], &row[frame.width - 1]]);
        assert!(sides.chain(rows[0]).chain(rows[frame.height - 1]).all(|&opacity| opacity == 0));
        assert_eq!(rows[frame.height / 2][frame.width / 2], 255);
    }
}

#[test]
fn what_engines_load_by_name_is_there() {
    for name in ["muzzleflash1", "muzzleflash2", "muzzleflash3", "dot", "animglow01", "richo1", "shellchrome"]
    {
        let sprite = Sprite::parse(content::file(&format!("sprites/{name}.spr")).unwrap()).unwrap();
        assert!(
            sprite.frames.iter().all(|frame| frame.pixels[0] == 0 && frame.pixels.iter().any(|&p| p > 128)),
            "{name}"
        );
    }
    assert!(Model::parse(content::file("models/player.mdl").unwrap()).is_ok());
    let font = Wad::parse(content::file("gfx.wad").unwrap()).unwrap().find("conchars").unwrap().data;
    let number = |at: usize| usize::from(u16::from_le_bytes([font[at], font[at + 1]]));
    for code in b'!'..=b'~' {
        let (offset, width) = (number(16 + 4 * usize::from(code)), number(18 + 4 * usize::from(code)));
        let mut pixels = (0..number(12)).flat_map(|row| &font[1040 + offset + row * 256..][..width]);
        assert!(pixels.any(|pixel| (200..255).contains(pixel)), "{} is blank", char::from(code));
    }
}
