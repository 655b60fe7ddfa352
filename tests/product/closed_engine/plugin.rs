//! MT, in the engine that the libraries of `cpp/mt/` play.

use image::{Rgba, RgbaImage};
use sha2::{Digest, Sha256};

use super::*;

const OPTED_IN: [&str; 2] = ["-mtdetours", "-insecure"];
const CHINESE_FONT: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

struct Libraries {
    engine: Vec<u8>,
    stripped_engine: Vec<u8>,
    /// Each with its name.
    others: [(&'static str, Vec<u8>); 3],
}

impl System {
    fn mt_libraries(self) -> &'static Libraries {
        static LIBRARIES: [OnceLock<Libraries>; 2] = [const { OnceLock::new() }; 2];
        let build = |source: &str, more: &[&str]| {
            let (compiler, flags): (_, &[_]) = match self {
                Self::Linux => ("c++", &["-m32", "-fPIC", "-fvisibility=hidden", "-Wl,-Bsymbolic"]),
                Self::Windows => ("i686-w64-mingw32-g++", &["-static", "-Wl,--kill-at"]),
            };
            let (folder, mut command) = (TempDir::new().unwrap(), Command::new(compiler));
            let built = folder.path().join("library.dll");
            command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/cpp/mt").join(source));
            command.args(["-shared", "-std=c++17", "-O1", "-fno-toplevel-reorder", "-Wall", "-Werror"]);
            succeeds(command.args(flags).args(more).arg("-o").arg(&built));
            fs::read(built).unwrap()
        };
        LIBRARIES[self as usize].get_or_init(|| Libraries {
            engine: build("hw.cpp", &[]),
            stripped_engine: build("hw.cpp", &["-s"]),
            others: [("opengl32", "libGL.so.1"), ("vgui2", "vgui2.so"), ("SDL2", "libSDL2-2.0.so.0")]
                .map(|(stem, soname)| (stem, build("others.cpp", &[&format!("-Wl,-soname,{soname}")]))),
        })
    }
}

impl Installation {
    #[track_caller]
    fn play_mt_in(&self, engine: &[u8], scene: &str, options: &[&str]) {
        write(&self.library("hw"), engine);
        write(&self.folder.path().join("hash.txt"), format!("{:x}", Sha256::digest(engine)));
        for (stem, library) in &self.system.mt_libraries().others {
            write(&self.library(stem), library);
        }
        self.play(&[&[scene], options].concat());
    }

    #[track_caller]
    fn play_mt(&self, scene: &str) {
        self.play_mt_in(&self.system.mt_libraries().engine, scene, &OPTED_IN);
    }

    #[track_caller]
    fn play_mt_without_detours(&self, scene: &str) {
        self.play_mt_in(&self.system.mt_libraries().engine, scene, &[]);
    }

    fn add_picture(&self, path: &str, [width, height]: [u32; 2], red: u8, opacity: u8) {
        RgbaImage::from_pixel(width, height, Rgba([red, 0, 0, opacity])).save(self.file(path)).unwrap();
    }
}

on_both_systems! {
    fn it_loads_under_metahook_or_from_a_client_and_leaves_no_trace(game) {
        game.play_mt("mt_under_metahook_hooks_everything_and_can_start_again");
        game.play_mt("mt_from_the_client_hooks_all_that_is_not_too_late");
        game.play_mt("mt_takes_an_image_that_the_system_did_not_load");
    }

    fn detours_need_both_options(game) {
        let cases: [(&[_], _); 4] = [
            (&[], "on this engine detours need -mtdetours and -insecure"),
            (&["-insecure"], "on this engine detours need -mtdetours and -insecure"),
            (&["-mtdetours"], "-mtdetours needs -insecure too"),
            (&["-mtdetours", "-insecure", "-nomtdetours"], "the game was started with -nomtdetours"),
        ];
        for (options, reason) in cases {
            write(&game.folder.path().join("reason.txt"), reason);
            game.play_mt_in(&game.system.mt_libraries().engine, "mt_changes_nothing_unless_the_player_asks", options);
        }
    }

    fn a_stripped_engine_is_searched_by_string_pattern_and_address(game) {
        let engine = &game.system.mt_libraries().stripped_engine;
        game.play_mt_in(engine, "mt_finds_what_it_can_in_a_stripped_engine", &OPTED_IN);
        game.play_mt_in(engine, "mt_takes_patterns_and_addresses_from_the_players_file", &OPTED_IN);
    }

    fn key_values_come_from_the_heap(game) {
        game.play_mt("mt_gives_key_values_the_heap");
        game.play_mt("mt_keeps_a_block_that_outlives_it_from_the_pool");
    }

    fn keys_and_commands_reach_the_client(game) {
        game.play_mt("mt_gives_f12_the_console_and_the_client_escape_and_tilde");
        game.play_mt("mt_lets_tilde_have_only_a_button");
        game.play_mt("mt_offers_the_client_the_engines_commands");
        game.play_mt_without_detours("mt_handles_keys_without_detours");
    }

    fn skies_textures_and_skins_are_replaced(game) {
        game.add_picture("gfx/wide.png", [600, 300], 200, 100);
        let mut sky = String::new();
        for (side, red) in ["rt", "bk", "lf", "ft", "up"].into_iter().zip(10..) {
            game.add_picture(&format!("gfx/{side}.png"), [512; 2], red, 255);
            sky += &format!("{side} gfx/{side}\r\n");
        }
        let textures = r#"brick gfx\wide.png "{Fence" gfx/wide broken gfx/absent"#;
        write(&game.file("maps/styled.vdf"), format!("\u{FEFF}Sky {{ {sky} }} Texture {{ {textures} }}"));
        game.play_mt("mt_replaces_a_maps_sky_and_textures_at_full_size");
        game.play_mt("mt_keeps_a_models_texture_whole");
        game.play_mt("mt_swaps_one_entitys_skin");
        game.play_mt_without_detours("mt_swaps_a_skin_without_detours");
    }

    fn the_overlay_has_its_figures_and_its_moment(game) {
        game.play_mt("mt_measures_frames_and_has_the_overlay_drawn_last");
        game.play_mt_without_detours("mt_has_the_overlay_drawn_without_detours");
    }

    fn the_window_loses_its_border(game) {
        game.play_mt("mt_takes_the_border_off_an_sdl_window");
        game.play_mt_without_detours("mt_takes_the_border_off_a_plain_window");
    }

    fn the_surface_draws_unicode(game) {
        write(&game.file("resource/chinese.ttc"), fs::read(CHINESE_FONT).expect(CHINESE_FONT));
        game.play_mt("mt_draws_unicode_text_on_the_surface");
        fs::remove_file(game.library("mindteam/cl_dlls/vgui_dll")).unwrap();
        game.play_mt("mt_leaves_text_to_the_engine_without_the_toolkit");
    }
}
