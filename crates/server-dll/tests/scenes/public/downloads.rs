//! What a player is sent, and when they are sent away instead.

use scene::Scene;

use super::{arrive, is_here, peer, typed};
use crate::{printed, range};

#[test]
fn a_stock_map_offers_only_files_that_the_game_has() {
    let scene = Scene::on("mt_depot");
    let offered = scene.host().offered_files();
    assert!(offered.iter().any(|path| path.starts_with("gfx/env/")), "{offered:?}");
    assert!(offered.iter().all(|path| content::file(path).is_some()) && printed(&scene, "download") == 0);
}

#[test]
fn a_maps_sky_shader_and_pictures_and_a_tables_icon_are_offered_and_what_cannot_be_is_named() {
    let picture = content::files().find(|(path, _)| path.ends_with(".tga")).unwrap().1;
    let shader = "#use post\n#prop\nsampler2D u_Grain = \"gfx/grain\"\n#end\n#type fragment\nvoid main() {}";
    let overlay = "format = 1\n[[edits]]\naction = \"change\"\nentity = { classname = \"worldspawn\", at = [0, 0, 0] }\nkeys = { skyname = \"dusk\", screen_effects = \"film old\" }";
    let pictures = [
        "gfx/env/duskup.tga",
        "gfx/env/dusklf.tga",
        "gfx/grain.tga",
        "gfx/icon.tga",
        "gfx/banner.tga",
        "gfx/a.b.tga",
    ];
    let scene = pictures.iter().fold(range(), |scene, path| scene.file(path, picture));
    let scene = scene
        .file("shaders/film.fsh", shader)
        .file("shaders/old.glsl", shader)
        .file("maps/mt_range.overlay.toml", overlay)
        .file("config/weapons.toml", "format = 1\n[weapons.weapon_usp]\nicon = \"gfx/icon\"")
        .file(
            "config/downloads.txt",
            "\u{feff}gfx\\banner.tga // ours\r\n\r\ngfx/a.b.tga\r\ngfx/gone.tga\r\ndlls/server.dll",
        );
    let offered = scene.host().offered_files();
    for path in pictures[..5].iter().chain(&["shaders/film.fsh"]) {
        assert!(offered.iter().any(|it| it == path), "{path}: {offered:?} {:?}", scene.console());
    }
    for fault in [
        "shaders/old.glsl: engines send only endings of three letters; rename it to .fsh",
        "gfx/a.b.tga: its path has two dots",
        "gfx/gone.tga: no such file",
        "dlls/server.dll: engines never send",
    ] {
        assert_eq!(printed(&scene, &format!("players cannot download {fault}")), 1, "{fault}");
    }
}

#[test]
fn a_game_with_other_weapons_is_refused_with_the_operators_address() {
    let mut scene = range().set("mt_gameurl", "example.org/game");
    let who = arrive(&mut scene, &peer("10.0.0.1", "STEAM_ID_LAN"), "Ada").unwrap();
    let answer = typed(&mut scene, who, "mt_protocol 1 0badf00d 0badf00d");
    assert!(
        answer.contains(
            "Your game has other weapons than this server's. Get the server's from example.org/game"
        ),
        "{answer}"
    );
    assert!(!is_here(&scene, who));
}
