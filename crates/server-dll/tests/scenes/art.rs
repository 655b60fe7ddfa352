//! Models and sounds that were made for other games.

#[path = "../../../../tests/fixtures/nine_way.rs"]
mod nine_way;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use formats::contract::Role;
use formats::mdl::Model;
use scene::{Angles, Buttons, Player, Scene, Vec3};

use crate::hitboxes::watch;
use crate::{duel, printed, range};

const OTHER: &str = "models/other/other.mdl";
static NINE_WAY: LazyLock<Vec<u8>> = LazyLock::new(|| nine_way::soldier(&checkout()));

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn with_bl_as(model: &[u8]) -> Scene {
    range()
        .file(OTHER, model)
        .file("config/players.toml", format!("format = 1\n[teams.bl]\nmodels = [{OTHER:?}]"))
}

fn barrel(scene: &mut Scene, player: Player) -> Vec3 {
    let posed = scene.posed(scene.player(player).entity.id);
    posed.bone("Bip01 R Hand").unwrap().matrix3.x_axis.into()
}

#[test]
fn at_any_aim_a_nine_way_models_hitboxes_are_where_a_client_draws_them() {
    let model = Model::parse(&NINE_WAY).unwrap();
    assert_eq!(model.sequences()[model.find_sequence("ref_aim_ak47").unwrap()].blends, 9);
    let mut scene = with_bl_as(&NINE_WAY);
    let [ada, bo] = duel(&mut scene, 200.0);
    assert_eq!([ada, bo].map(|player| scene.player(player).entity.model), ["models/mt/gr.mdl", OTHER]);
    let gaits = [
        Buttons::empty(),
        Buttons::MOVE_LEFT,
        Buttons::MOVE_RIGHT | Buttons::DUCK,
        Buttons::BACK | Buttons::MOVE_LEFT,
    ];
    let mut random = fastrand::Rng::with_seed(9);
    for pitch in [-89.0, -45.0, -20.0, 0.0, 30.0, 45.0, 89.0] {
        for buttons in gaits {
            scene.teleport(bo, [200.0, 0.0, 37.0]);
            scene.look(bo, Angles::new(pitch, random.f32() * 360.0));
            scene.hold(bo, buttons);
            // Half a turn in one frame is no aim: a client draws the body between its two ends.
            scene.wait_ms(20);
            watch(&mut scene, ada, bo, 400);
            scene.release(bo, buttons);
        }
    }
}

#[test]
fn a_nine_way_model_points_its_gun_where_a_two_way_one_does() {
    let aims = |mut scene: Scene| {
        let [_, bo] = duel(&mut scene, 200.0);
        let cases = [
            (0.0, Buttons::empty()),
            (-40.0, Buttons::MOVE_LEFT),
            (40.0, Buttons::MOVE_RIGHT),
            (20.0, Buttons::MOVE_LEFT | Buttons::FORWARD),
        ];
        cases.map(|(pitch, buttons)| {
            scene.teleport(bo, [200.0, 0.0, 37.0]);
            scene.look(bo, Angles::new(pitch, 30.0));
            scene.hold(bo, buttons);
            scene.wait_ms(600);
            let barrel = barrel(&mut scene, bo);
            scene.release(bo, buttons);
            barrel
        })
    };
    for (nine, two) in aims(with_bl_as(&NINE_WAY)).into_iter().zip(aims(range())) {
        assert!(nine.angle_between(two).to_degrees() < 10.0, "{nine} {two}");
    }
}

#[test]
fn the_games_own_models_keep_to_the_contract() {
    let mut checked = 0;
    for (path, file) in content::files().filter(|(path, _)| path.starts_with("models/mt/")) {
        let (name, model) = (path.rsplit('/').next().unwrap(), Model::parse(file).unwrap());
        if let Some(role) = Role::guess(name, &model) {
            let findings = role.check(&model);
            assert!(findings.errors.is_empty() && findings.warnings.is_empty(), "{path}: {findings:?}");
            checked += 1;
        }
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn each_outside_model_is_posed_as_a_prop_and_refused_as_a_player_with_a_reason() {
    let folder = checkout().join("../shared/data/models");
    let Ok(entries) = fs::read_dir(&folder) else {
        return assert!(
            std::env::var_os("MINDTEAM_REQUIRE_SHARED").is_none(),
            "{} is missing",
            folder.display()
        );
    };
    let files =
        Vec::from_iter(entries.map(Result::unwrap).map(|it| {
            (format!("models/{}", it.file_name().to_str().unwrap()), fs::read(it.path()).unwrap())
        }));
    let (mut posed, mut refused) = (0, 0);
    for (path, _) in &files {
        let scene = files.iter().fold(range(), |scene, (path, file)| scene.file(path, &file[..]));
        let mut scene = scene
            .file("config/players.toml", format!("format = 1\n[teams.gr]\nmodels = [{path:?}]"))
            .point("cycler", [200.0, 0.0, 40.0], &format!("targetname=prop; model={path}"));
        let ada = scene.join_team("GR");
        assert_eq!(scene.player(ada).entity.model, "models/mt/gr.mdl");
        assert_eq!(
            printed(&scene, &format!("config/players.toml:3: gr.models names {path:?}: ")),
            1,
            "{:?}",
            scene.console()
        );
        scene.teleport(ada, [0.0, 0.0, 37.0]);
        scene.wait_ms(500);
        let drawn =
            scene.entity_named("prop").map(|prop| scene.client(ada).drawn(prop.id)).unwrap_or_default();
        if ["T.mdl", "01.mdl"].iter().any(|companion| path.ends_with(companion)) {
            assert!(drawn.is_empty() && printed(&scene, path) > 1, "{path}: {:?}", scene.console());
            refused += 1;
        } else {
            assert!(
                !drawn[0].bones.is_empty() && drawn[0].bones.iter().all(|(_, bone)| bone.is_finite()),
                "{path}"
            );
            posed += 1;
        }
    }
    assert_eq!((posed, refused), (9, 3));
}

#[test]
fn a_preset_takes_what_is_installed_and_leaves_the_rest_ours() {
    let players = ["terror", "leet", "arctic", "guerilla", "urban"]
        .map(|name| format!("models/player/{name}/{name}.mdl"));
    let scene = players.iter().fold(range(), |scene, path| scene.file(path, &NINE_WAY[..]));
    let mut scene = scene
        .set("mp_preset", "CStrike")
        .file("models/p_ak47.mdl", content::file("models/mt/p_m249.mdl").unwrap())
        .file("config/weapons.toml", "format = 1\n[weapons.weapon_ak47.gun]\nmagazine = 7");
    let [ada, bo] = duel(&mut scene, 200.0);
    scene.give(bo, "weapon_ak47");
    scene.press(bo, Buttons::ATTACK, 20);
    scene.wait_ms(500);
    let drawn = scene.client(ada).drawn(scene.player(bo).entity.id);
    assert_eq!(
        Vec::from_iter(drawn.iter().map(|it| &it.model)),
        ["models/player/arctic/arctic.mdl", "models/p_ak47.mdl"]
    );
    assert_eq!(scene.player(ada).entity.model, "models/mt/gr.mdl", "one model of four is not a side");
    assert_eq!((scene.player(bo).ammo.unwrap().loaded, scene.client(bo).sounds_played("ak47_fire")), (6, 1));
    assert_eq!(printed(&scene, "warning"), 0, "{:?}", scene.console());

    assert_eq!(
        printed(&range().set("mp_preset", "czero"), "there is no config/presets/czero/weapons.toml"),
        1
    );
}
