use scene::{Scene, Vec3};
use tempfile::TempDir;

use super::{edit, editor, write};
use crate::{duel, kill, printed};

const PATH: &str = "scripts/test.rhai";

fn scripted(folder: &TempDir, text: impl AsRef<[u8]>) -> Scene {
    write(folder, PATH, text);
    let scene = crate::range().folder(folder.path()).set("mt_autoreload", 1);
    scene.point("info_target", [0.0, 500.0, 64.0], "targetname=it; script=test; script_data=7")
}

fn height(scene: &Scene) -> f32 {
    scene.named("it").origin().z
}

#[test]
fn each_hook_is_called_and_can_act_on_the_world() {
    let folder = TempDir::new().unwrap();
    let text = r#"
        const BONUS = 50;
        fn start(me) { this.uses = parse_int(this.data); }
        fn used(me, activator) { this.uses += 1; me.origin.z = this.uses; activator.health += BONUS; fire("victim"); }
        fn touched(me, other) { if other.is_player { other.origin = named("it")[0].origin + vector(0, 0, 40); } }
        fn damaged(me, amount, attacker) { print(`${me.classname} lost ${amount}, to ${attacker == ()}`); }
    "#;
    write(
        &folder,
        "scripts/victim.rhai",
        r#"fn used(me, activator) { of_class("func_breakable")[0].hurt(12); }"#,
    );
    let mut scene = scripted(&folder, text)
        .point("info_target", [0.0; 3], "targetname=victim; script=Victim.rhai")
        .brush(
            "func_breakable",
            [200.0, -32.0, 0.0, 264.0, 32.0, 64.0],
            "health=50; script=test; script_data=0",
        )
        .brush("trigger_multiple", [-300.0, -32.0, 0.0, -200.0, 32.0, 64.0], "script=test; script_data=0");
    let ada = scene.join();
    scene.fire("it");
    assert_eq!((height(&scene), scene.player(ada).entity.vars.health), (8.0, 150.0));
    assert_eq!(printed(&scene, "script: func_breakable lost 12.0, to true"), 1);
    scene.teleport(ada, [-250.0, 0.0, 37.0]);
    assert_eq!(scene.player(ada).origin.y, 500.0);
    assert_eq!(printed(&scene, "error"), 0, "{:?}", scene.console());
}

#[test]
fn a_change_shows_within_a_second_and_a_broken_one_leaves_the_old_running() {
    let folder = TempDir::new().unwrap();
    let rising = |speed: &str| format!("fn update(me, seconds) {{\n me.origin.z += {speed} * seconds;\n}}");
    let mut scene = scripted(&folder, rising("10"));
    let rise = |scene: &mut Scene| {
        scene.wait_ms(500);
        let before = height(scene);
        scene.wait_ms(500);
        ((height(scene) - before) * 2.0).round()
    };
    assert_eq!(rise(&mut scene), 10.0);
    write(&folder, PATH, rising("-4"));
    assert_eq!(rise(&mut scene), -4.0);
    write(&folder, PATH, rising("4 4"));
    assert_eq!(rise(&mut scene), -4.0);
    assert_eq!(printed(&scene, "scripts/test.rhai:2: "), 1, "{:?}", scene.console());
}

#[test]
fn one_that_runs_away_or_throws_is_stopped_and_named_and_the_match_goes_on() {
    let cases = [
        ("loop { }", "loop for ever"),
        ("loop { try { loop { } } catch { } }", "loop for ever"),
        ("throw `no luck`", "no luck"),
        ("update(me, seconds)", "overflow"),
        ("let text = `x`; loop { text += text }", "too large"),
        ("let list = []; loop { list = [list, list] }", "too large"),
        ("let list = []; list.pad(2000000000, 1)", "too large"),
        ("loop { fire(`it`) }", "more than 64 things"),
        ("loop { named(`it`) }", "loop for ever"),
        ("me.origin = vector(0, 0, 1) / 0", "origin cannot be"),
        ("me.health = `lots`", "a number is needed"),
        ("let map = of_class(`worldspawn`)[0]; map.origin = vector(0, 0, 8)", "the world cannot be changed"),
        ("me.emit(`stream`)", "did you mean steam?"),
        ("me.fly()", "not found"),
        ("sleep(100)", "not found"),
        ("let list = []; list.pad(500, #{a: 1}); for count in 0..3000 { let copy = list }", "large lists"),
        ("let text = ``; text.pad(1000, 'x'); for count in 0..5 { print(text) }", "operations in one call"),
        ("for count in 0..9000 { }; for count in 0..4000 { }", "operations a second"),
    ];
    let folder = TempDir::new().unwrap();
    let mut scene = scripted(&folder, "fn start(me) {}");
    let [ada, bo] = duel(&mut scene, 200.0);
    for (index, (body, cause)) in cases.into_iter().enumerate() {
        write(&folder, PATH, format!("\nfn update(me, seconds) {{ {body} }}"));
        scene.wait_ms(2500);
        let stops = Vec::from_iter(
            scene
                .console()
                .into_iter()
                .filter(|line| line.contains("the script is stopped for info_target \"it\"")),
        );
        assert_eq!(stops.len(), index + 1, "{body}: {:?}", scene.console().last());
        assert!(
            stops[index].contains("scripts/test.rhai:2: ") && stops[index].contains(cause),
            "{body}: {}",
            stops[index]
        );
    }
    kill(&mut scene, ada, bo);
}

#[test]
fn one_that_cannot_be_compiled_is_named_with_its_line() {
    let cases = [
        ("\nimport `scripts/hover` as other; fn start(me) {}", ":2: "),
        ("fn start(me) {\n eval(`1`) }", ":2: "),
        ("\n\nfn update(me) {}", ":3: write `fn update(me, seconds)`"),
        ("fn think(me, seconds) {}", ":1: it has no function that the game calls"),
        (
            "fn start(me) {}\nfn touch(me, other) {}",
            ":2: nothing calls `touch`; did you mean `fn touched(me, other)`?",
        ),
        ("\nlet count = 0;\nfn start(me) {}", ":2: a `let` outside a function"),
        ("// format 2\nfn start(me) {}", ":1: it is of format 2"),
    ];
    for (text, fault) in cases {
        let folder = TempDir::new().unwrap();
        let scene = scripted(&folder, text);
        assert_eq!(printed(&scene, &format!("{PATH}{fault}")), 1, "{:?}", scene.console());
    }
}

#[test]
fn scripts_that_set_each_other_off_for_ever_are_stopped() {
    let folder = TempDir::new().unwrap();
    let mut scene = scripted(&folder, "fn used(me, activator) { fire(`it`); fire(`it`); }").point(
        "info_target",
        [0.0; 3],
        "targetname=it; script=test",
    );
    let [ada, bo] = duel(&mut scene, 200.0);
    scene.fire("it");
    assert!(printed(&scene, "error: ") > 0);
    kill(&mut scene, ada, bo);
}

#[test]
fn a_file_as_windows_saves_it_runs_and_a_new_round_starts_it_afresh() {
    let folder = TempDir::new().unwrap();
    let text = "\u{feff}// 上升\r\nfn start(me) { this.z = 0; }\r\nfn used(me, by) { this.z += 100; me.origin.z = this.z; }";
    let mut scene = scripted(&folder, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    for _ in 0..2 {
        scene.fire("it");
        scene.fire("it");
        assert_eq!(height(&scene), 200.0);
        scene.server_command("mt_edit reset");
        assert_eq!(height(&scene), 64.0);
    }
}

#[test]
fn an_editor_attaches_one_and_is_told_if_it_is_missing() {
    let mut scene = crate::range().point("item_healthkit", [0.0, 300.0, 8.0], "targetname=kit");
    let ada = editor(&mut scene);
    scene.look_at(ada, scene.named("kit").origin());
    assert!(
        edit(&mut scene, ada, "set aim script hovr").contains("scripts/hovr.rhai: there is no such file")
    );
    edit(&mut scene, ada, "set last script hover");
    assert!(scene.named("kit").vars.angles[1] > 20.0);
    edit(&mut scene, ada, "undo");
    assert_eq!(Vec3::from(scene.named("kit").vars.angles), Vec3::ZERO);
}

#[test]
fn the_depots_vent_puffs_by_its_script() {
    let mut scene = Scene::on("mt_depot");
    let streams = |scene: &Scene| {
        scene.entities_of_class("env_particles").iter().filter(|it| it.vars.vuser4[0] > 0.0).count()
    };
    let counts = [1, 2, 1].map(|count| scene.wait_until(6000, |scene| streams(scene) == count));
    assert_eq!([counts[1] / 100, counts[2] / 100].map(|tenths| (tenths + 5) / 10), [4, 2]);
}

#[test]
fn an_editor_is_told_of_a_script_that_fails_after_their_command() {
    let folder = TempDir::new().unwrap();
    write(&folder, "scripts/late.rhai", "fn update(me, seconds) { throw 2 * vector(1, 2, 3) }");
    let mut scene = scripted(&folder, "fn start(me) {}");
    let ada = editor(&mut scene);
    let answer = edit(&mut scene, ada, "add info_target origin \"0 0 99\" script late");
    assert_eq!(answer.matches("scripts/late.rhai:1: ").count(), 1, "{answer}");
    assert!(!answer.contains("not found"), "{answer}");
    assert!(edit(&mut scene, ada, "set last script ../late").contains("outside the folder"));
}

#[test]
fn one_that_rests_is_left_alone_until_its_time_or_another_hook() {
    let folder = TempDir::new().unwrap();
    let mut scene =
        scripted(&folder, "fn update(me, seconds) { me.origin.z += 1; rest(1) }\nfn used(me, by) {}");
    scene.join();
    let first = height(&scene);
    scene.wait_until(1100, |scene| height(scene) > first);
    scene.wait_ms(2500);
    assert_eq!(height(&scene), first + 3.0);
    scene.fire("it");
    scene.wait_ms(50);
    assert_eq!(height(&scene), first + 4.0);
}
