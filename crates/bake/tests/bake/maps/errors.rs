use super::{bake_sources, hall_with};

#[track_caller]
fn assert_refused(file: &str, text: &str, line: Option<usize>, cause: &str) {
    let error = bake_sources(&[(file, text.as_bytes())]).map(drop).unwrap_err();
    assert!(error.file.ends_with(file) && error.line == line && error.cause.contains(cause), "{error}");
}

#[test]
fn a_faulty_part_is_named_by_line_and_cause() {
    for (part, cause) in [
        ("{ box = [0, 0, 0, 8, 8, 8], texture = 'marble' }", "no texture `marble`"),
        ("{ box = [0, 0, 0, 8, 8, 8] }", "needs a `texture`"),
        ("{ box = [0, 0, 0, 8, 8, 8], textur = 'wall' }", "unknown field `textur`"),
        ("{ box = [0, 0, 0, 8, 8, 0], texture = 'wall' }", "is flat"),
        ("{ box = [0, 0, 0, 8, 8, nan], texture = 'wall' }", "is flat or too large"),
        ("{ box = [0, 0, 0, 8, 8, 8], turn = inf, texture = 'wall' }", "no volume"),
        ("{ box = [0, 0, 0, 8, 8, 5000], texture = 'wall' }", "4096 units"),
        ("{ box = [0, 0, 0, 8, 8, 8], texture = 'wall', top = 'sky' }", "two brushes"),
        ("{ ramp = [0, 0, 0, 8, 8, 8], texture = 'wall' }", "which way it climbs"),
        ("{ cylinder = [0, 0, 0, 8, 8, 8], sides = 0, texture = 'wall' }", "three corners"),
        ("{ prism = [[0, 0], [9, 0], [2, 2], [0, 9]], span = [0, 8], texture = 'wall' }", "not convex"),
        ("{ texture = 'wall' }", "exactly one of"),
        ("{ place = 'shed' }", "no group `shed`"),
        ("{ lamp = [1, 1, 1] }", "`reach`"),
        ("{ entity = 'game_text', keys = { message = 'a \"b\"' } }", "quotation mark"),
        ("{ entity = 'func_wall', parts = [{ box = [0, 0, 0, 8, 8, 8], role = 'clip' }] }", "clip brushes"),
        ("{ entity = 'info_player_deathmatch', at = [0, 0, 20] }", "would be stuck"),
        ("{ entity = 'info_target', at = [0, 0, 900] }", "leaks"),
    ] {
        assert_refused("maps/test.toml", &hall_with(part), Some(7), cause);
    }
}

#[test]
fn a_leak_says_where_the_gap_is() {
    let holed = hall_with("").replace("256],", "256], cut = [[500, 100, 40, 540, 120, 60]],");
    assert_refused("maps/test.toml", &holed, Some(6), "110, 50]");
}

#[test]
fn groups_that_never_end_are_refused() {
    let map = |groups| format!("{}[groups]\n{groups}", hall_with("{ place = 'a', repeat = 200 }"));
    assert_refused("maps/test.toml", &map("a = [{ place = 'a' }]"), Some(10), "place itself");
    assert_refused(
        "maps/test.toml",
        &map("a = [{ place = 'b', repeat = 200 }]\nb = []"),
        Some(10),
        "`repeat`",
    );
}

#[test]
fn a_faulty_map_is_named() {
    let map = hall_with("");
    assert_refused("maps/test.toml", "", None, "no version");
    assert_refused("maps/test.toml", &map.replace("version = 1", "version = 2"), Some(1), "version 2");
    assert_refused("maps/test.toml", &format!("sky = 'dusk'\n{map}"), Some(1), "no sky `dusk`");
    assert_refused("maps/test.toml", &map.replace("{ entity", "# "), None, "add a spawn point");
}

#[test]
fn a_faulty_texture_is_named_by_line_and_cause() {
    for (texture, cause) in [
        ("a = { colour = 'red' }", "not a colour"),
        ("a = {}", "needs a `colour`"),
        ("a = { like = 'b' }", "not described above"),
        ("a = { like = 'wall', size = [20, 16] }", "multiple of 16"),
        ("a = { like = 'wall', scale = 0 }", "`scale`"),
        ("WALL = { like = 'wall' }", "cannot tell"),
        ("a_very_long_texture_name = { like = 'wall' }", "up to 15"),
        ("a = { layers = [{ text = '?', rect = [0, 0, 8, 8] }] }", "no lettering for '?'"),
        ("a = { layers = [{ noise = [0, 4] }] }", "at least 1"),
    ] {
        assert_refused("textures/more.toml", &format!("version = 1\n[textures]\n{texture}"), Some(3), cause);
    }
}
