//! A mod folder's own layouts, translations and images.

use std::collections::BTreeSet;

use formats::translation::Translation;
use scene::Scene;

use super::{told, typed};

const TEAMS: &str = "resource/ui/panel_teams.res";

sdk::commands! {
    /// Prints the number of an image's texture.
    client "test_image PATH" => |client, args| {
        let path: String = args.get(0)?;
        let image = client.ui().and_then(|ui| ui.image(&path)).ok_or("there is no such image")?;
        client.print(&format!("texture {}", image.id));
        Ok(())
    };
}

#[test]
fn a_mods_layout_is_used_and_its_unknown_control_is_skipped_with_a_warning() {
    let layout = "teams {\n Web { ControlName HTML }\n Go { ControlName Button wide 90 tall 30 command 2 labelText Go }\n}";
    let mut scene = Scene::range().file(TEAMS, layout);
    let ada = scene.join_team("GR");
    typed(&mut scene, ada, "chooseteam");
    assert_eq!(
        told(&scene, ada, "resource/ui/panel_teams.res:2: Web is a HTML, which is not a known control"),
        1
    );
    scene.click_text(ada, "Go");
    scene.wait_ms(100);
    assert_eq!(scene.logged("joined team \"BL\""), 1);
}

#[test]
fn a_broken_layout_or_translation_names_its_line_and_the_built_in_one_is_used() {
    let scene = Scene::range().file(TEAMS, "teams {\n A { }\n B { xpos } }");
    let mut scene = scene.file("resource/panels_english.txt", "lang { Tokens {\n Teams_Title \"Mine } }");
    let ada = scene.join();
    typed(&mut scene, ada, "chooseteam");
    assert!(scene.client(ada).shows("Choose a team"));
    assert_eq!(["teams.res:3: ", "panels_english.txt:2: "].map(|it| told(&scene, ada, it)), [1, 1]);
}

#[test]
fn both_languages_have_the_same_keys() {
    let files = [
        include_str!("../../../resource/panels_english.txt"),
        include_str!("../../../resource/panels_schinese.txt"),
    ];
    let [english, chinese] = files.map(|file| {
        BTreeSet::from_iter(Translation::parse(file.as_bytes()).unwrap().phrases.into_iter().map(|it| it.key))
    });
    assert!(english.contains("Teams_Title") && english == chinese);
}

#[test]
fn n36_texture_paths_that_differ_only_in_case_are_one_texture() {
    let sprite = content::file("sprites/steam1.spr").unwrap();
    let mut scene = Scene::range().file("gfx/logo.spr", sprite).file("gfx/other.spr", sprite);
    let ada = scene.join();
    typed(&mut scene, ada, r"test_image GFX/Logo.SPR; test_image gfx/logo.spr; test_image Gfx\LOGO.spr");
    typed(&mut scene, ada, "test_image gfx/other.spr");
    let ids =
        Vec::from_iter(scene.client(ada).console().into_iter().filter(|line| line.starts_with("texture ")));
    assert!(ids.len() == 4 && ids[0] == ids[1] && ids[0] == ids[2] && ids[0] != ids[3], "{ids:?}");
}
