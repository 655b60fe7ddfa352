//! The chain of screen effects, as far as it goes without OpenGL.

use std::fs;

use scene::{Player, Scene};
use tempfile::TempDir;

fn answer(scene: &mut Scene, player: Player, command: &str) -> String {
    let before = scene.client(player).console().len();
    scene.type_command(player, command);
    scene.wait_ms(600);
    scene.client(player).console()[before..].join("\n")
}

#[test]
fn without_opengl_the_chain_is_off_and_says_so_once() {
    let mut scene = Scene::range();
    let ada = scene.join();
    assert!(answer(&mut scene, ada, "cl_effect antialias on; cl_effect").contains("None of them runs"));
    assert_eq!(
        scene.client(ada).console().iter().filter(|line| line.contains("Screen effects are off")).count(),
        1
    );
}

#[test]
fn a_mistake_in_a_command_or_in_the_cvar_is_named() {
    let mut scene = Scene::range();
    let ada = scene.join();
    let cases = [
        ("cl_effect sepia on", "shaders/sepia.glsl: there is no such file"),
        ("cl_effect ../config on", "is no effect's name"),
        ("cl_effect death u_Drian 1", "it has u_Drain, u_Vignette, u_Edge"),
        ("cl_effect death u_Edge 1 1", "is not three numbers"),
        ("cl_effects \"death u_Drain=much\"", "death goes without u_Drain"),
        ("cl_effects u_Drain=1", "comes before any effect's name"),
    ];
    for (command, cause) in cases {
        let answer = answer(&mut scene, ada, command);
        assert!(answer.contains(cause), "{command}: {answer}");
    }
}

#[test]
fn a_changed_shader_or_layout_is_read_by_itself_and_a_broken_one_keeps_the_last_good() {
    let folder = TempDir::new().unwrap();
    let write = |path: &str, text: &str| {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    };
    let shader =
        |property: &str| format!("#use post\n#prop\n{property}\n#end\n#type fragment\nvoid main() {{}}");
    write("shaders/mine.fsh", &shader("int u_Steps = 3"));
    let mut scene = Scene::range().folder(folder.path());
    let ada = scene.join();
    answer(&mut scene, ada, "mt_autoreload 1; cl_effect mine on");
    scene.server_command("mt_edit pause");
    write("shaders/mine.fsh", &shader("int u_Steps = 4"));
    scene.wait_ms(600);
    let left = scene.client(ada).text("Paused").rect.x;
    write("shaders/mine.fsh", &shader("int u_Steps = 4.5"));
    write("resource/ui/view.res", "layout { Paused { xpos 0 } }");
    scene.wait_ms(600);
    assert!(scene.client(ada).text("Paused").rect.x < left / 2.0);
    let listed = answer(&mut scene, ada, "cl_effect");
    assert!(
        listed.contains("shaders/mine.fsh:3: \"4.5\" is not a whole number") && listed.contains("u_Steps 4"),
        "{listed}"
    );
}
