//! The `GameUI007` library.

use super::*;

impl System {
    /// `cpp/menu_library.c`, built.
    fn stand_in_library(self) -> &'static [u8] {
        static LIBRARIES: [OnceLock<Vec<u8>>; 2] = [const { OnceLock::new() }; 2];
        LIBRARIES[self as usize].get_or_init(|| {
            let (compiler, flags): (_, &[_]) = match self {
                Self::Linux => ("cc", &["-m32", "-fPIC", "-Wl,-soname,libGL.so.1", "-Wl,-Bsymbolic"]),
                Self::Windows => ("i686-w64-mingw32-gcc", &["-Wl,--kill-at"]),
            };
            let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/cpp/menu_library.c");
            let built = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("menu_library{}", self.ending()));
            succeeds(Command::new(compiler).arg("-shared").args(flags).arg(source).arg("-o").arg(&built));
            fs::read(built).unwrap()
        })
    }
}

impl Installation {
    /// Plays a scene with the stand-in library as OpenGL, and under each of these other names.
    #[track_caller]
    fn play_menu(&self, scene: &str, stand_ins: &[&str]) {
        for stem in ["opengl32"].iter().chain(stand_ins) {
            write(&self.library(stem), self.system.stand_in_library());
        }
        self.play(&[scene]);
    }

    fn put_ours_in_valves_place(&self) {
        write(&self.library(VALVES), fs::read(self.library("mindteam/cl_dlls/gameui")).unwrap());
    }
}

const VALVES: &str = "valve/cl_dlls/gameui";

on_both_systems! {
    fn it_draws_takes_clicks_makes_a_room_follows_the_load_and_unloads(game) {
        game.play_menu("menu_makes_a_room", &[]);
    }

    fn it_finds_and_joins_a_server_and_changes_settings(game) {
        game.play_menu("menu_joins_and_changes_settings", &[]);
    }

    fn the_console_is_valves_where_there_is_one(game) {
        game.play_menu("menu_keeps_valves_console", &[VALVES]);
    }

    fn the_console_is_its_own_otherwise_and_a_copy_of_itself_is_not_taken_for_valves(game) {
        game.put_ours_in_valves_place();
        game.play_menu("menu_has_its_own_console", &[]);
    }

    fn it_runs_from_valves_folder(game) {
        game.put_ours_in_valves_place();
        game.play_menu("menu_runs_in_valves_place", &["valve/cl_dlls/gameui_valve"]);
    }

    fn valves_menu_takes_over_when_it_cannot_draw(game) {
        game.play_menu("menu_without_opengl_gives_way", &[VALVES]);
        fs::remove_file(game.library("mindteam/cl_dlls/vgui_dll")).unwrap();
        game.play_menu("menu_without_its_toolkit_gives_way", &[VALVES]);
    }

    fn with_no_other_menu_it_still_says_what_to_do(game) {
        game.play_menu("menu_with_nothing_shows_plain_lines", &[]);
        game.play_menu("menu_on_xashs_software_renderer_leaves_the_console", &[]);
    }

    fn xashs_own_menu_takes_over_when_it_cannot_draw(game) {
        game.play_menu("menu_on_xashs_software_renderer_gives_way", &["menu", "libmenu"]);
    }
}
