//! The map cycle, maps that must be refused, and maps with too few spawn points.

use scene::Scene;
use sdk::Vec3;

use crate::{printed, range};

const ENTITIES: usize = 0;
const TEXTURES: usize = 2;
const MODELS: usize = 14;

fn number_at(map: &[u8], at: usize) -> usize {
    u32::from_le_bytes(map[at..at + 4].try_into().unwrap()) as usize
}

/// The range, with these entities after the world.
fn range_with(world_keys: &str, entities: &str) -> Vec<u8> {
    let mut map = content::file("maps/mt_range.bsp").unwrap().to_vec();
    let text = format!("{{ \"classname\" \"worldspawn\" {world_keys} }}\n{entities}\0");
    let lump = [map.len(), text.len()].map(|number| (number as u32).to_le_bytes()).concat();
    map[4 + 8 * ENTITIES..][..8].copy_from_slice(&lump);
    map.extend(text.bytes());
    map
}

/// The range, with its first texture left to `lost.wad`.
fn range_needing_a_wad() -> Vec<u8> {
    let mut map = range_with(r#""wad" "c:\maps\lost.wad""#, "");
    let lump = number_at(&map, 4 + 8 * TEXTURES);
    let texture = lump + number_at(&map, lump + 4);
    map[texture + 24..texture + 40].fill(0);
    map
}

/// The range, with this many triggers, each on its own copy of the first brush model.
fn range_with_brushes(count: usize) -> Scene {
    const MODEL_BYTES: usize = 64;
    let trigger =
        |number: usize| format!("{{ \"classname\" \"trigger_multiple\" \"model\" \"*{number}\" }}\n");
    let starts = marker("info_player_start", "-500 0 37") + &marker("info_player_deathmatch", "500 0 37");
    let mut map = range_with("", &(starts + &(1..=count).map(trigger).collect::<String>()));
    let (world, brushes) = map[number_at(&map, 4 + 8 * MODELS)..].split_at(MODEL_BYTES);
    let models = [world.to_vec(), brushes[..MODEL_BYTES].repeat(count)].concat();
    map.resize(map.len().next_multiple_of(4), 0);
    let lump = [map.len(), models.len()].map(|number| (number as u32).to_le_bytes()).concat();
    map[4 + 8 * MODELS..][..8].copy_from_slice(&lump);
    map.extend(models);
    range().file("maps/mt_range.bsp", map)
}

fn marker(class: &str, origin: &str) -> String {
    format!("{{ \"classname\" \"{class}\" \"origin\" \"{origin}\" }}\n")
}

fn with_cycle(cycle: impl Into<Vec<u8>>) -> Scene {
    range()
        .set("bot_quota", 1)
        .set("mp_timelimit", 0.01)
        .file("mapcycle.txt", cycle)
        .file("maps/one.bsp", content::file("maps/mt_range.bsp").unwrap())
        .file("maps/two.bsp", content::file("maps/mt_range.bsp").unwrap())
        .file("maps/cut.bsp", &content::file("maps/mt_range.bsp").unwrap()[..5000])
        .file("maps/bare.bsp", range_needing_a_wad())
}

fn next_map(scene: &mut Scene) -> String {
    let started = scene.host().maps_started();
    scene.wait_until(20_000, |scene| scene.host().maps_started() > started);
    scene.host().map_name()
}

#[test]
fn the_cycle_skips_each_bad_map_by_name() {
    let mut scene = with_cycle("mt_range\ncut\nabsent\nbare\none\n");
    assert_eq!(next_map(&mut scene), "one");
    for cause in
        ["cut: the map is cut off", "no map \"absent\"", "bare: GoldSrc cannot load it without lost.wad"]
    {
        assert_eq!(printed(&scene, cause), 1, "{cause}");
    }
    assert_eq!(next_map(&mut scene), "mt_range");
}

#[test]
fn the_map_is_played_again_if_no_other_is_good() {
    for cycle in ["cut\nbare", "// Nothing yet.", ""] {
        assert_eq!(next_map(&mut with_cycle(cycle)), "mt_range");
    }
}

#[test]
fn a_cycle_is_read_as_people_save_it_and_may_repeat_a_map() {
    let text = "\u{feff}// Ours\r\n one.BSP // small\r\n;cut\r\n\r\n\"two\"\r\none\t\r\ntwo \"\\minplayers\\9\\\"\r\nmt_range";
    let mut scene = with_cycle(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!([(); 4].map(|()| next_map(&mut scene)), ["one", "two", "one", "mt_range"]);
    assert_eq!(printed(&scene, "skipping"), 0);
}

#[test]
fn an_operator_is_refused_a_bad_map_and_given_a_good_one() {
    let crowd = range_with("", &marker("info_target", "0 0 0").repeat(1000));
    let mut scene = with_cycle("").file("maps/crowd.bsp", crowd);
    for (map, cause) in [("bare", "lost.wad"), ("crowd", "crowd: it has 1001 lasting entities")] {
        scene.server_command(&format!("mt_map {map}"));
        scene.wait_ms(50);
        assert_eq!((printed(&scene, cause), scene.host().maps_started()), (1, 1), "{map}");
    }
    scene.server_command("mt_map two");
    scene.wait_ms(50);
    assert_eq!(scene.host().map_name(), "two");
}

#[test]
fn a_map_of_400_brush_models_is_played_and_a_fuller_one_says_who_took_the_slots() {
    let mut scene = range_with_brushes(400);
    let ada = scene.join();
    assert!(scene.player(ada).alive);
    assert_eq!(scene.entities_of_class("trigger_multiple").len(), 400);
    for line in scene.console().iter().filter(|line| line.contains("goes without the model")) {
        assert!(line.contains("401 by the map's brushes"), "{line}");
    }
    let fuller = range_with_brushes(480);
    assert!(printed(&fuller, "all 512 model slots are in use, 481 by the map's brushes") > 0);
}

#[test]
fn an_unchecked_change_to_a_bad_map_is_explained() {
    let mut scene = with_cycle("");
    scene.server_command("changelevel bare");
    assert_eq!(printed(&scene, "about to fail on bare: GoldSrc cannot load it without lost.wad"), 1);
}

/// Where eight players a side come to life, having checked that each stands free and unhurt.
fn lineups(mut scene: Scene) -> [Vec<Vec3>; 2] {
    let teams = ["GR", "BL"].map(|team| [(); 8].map(|()| scene.join_team(team)));
    scene.wait_ms(600);
    let places = teams.map(|team| team.map(|player| scene.player(player).origin).to_vec());
    let all = places.concat();
    for (at, player) in teams.concat().into_iter().enumerate() {
        assert_eq!(scene.player(player).health, 100.0);
        assert!(all[at].z > 35.0 && all[..at].iter().all(|other| other.distance(all[at]) > 60.0), "{all:?}");
    }
    assert_eq!(printed(&scene, "this mode wants 8; playing on 8 points"), 2);
    places
}

fn range_marked(entities: &str) -> Scene {
    range().file("maps/mt_range.bsp", range_with("", entities))
}

fn gap([ours, theirs]: &[Vec<Vec3>; 2]) -> f32 {
    ours.iter().flat_map(|one| theirs.iter().map(|other| one.distance(*other))).fold(f32::MAX, f32::min)
}

#[test]
fn too_few_points_are_made_up_nearby_and_one_inside_a_wall_is_not_used() {
    let markers = [
        marker("info_player_start", "-500 0 0"),
        marker("info_player_start", "0 0 -500"),
        marker("info_player_deathmatch", "500 0 37"),
    ];
    let [gr, bl] = lineups(range_marked(&markers.concat()));
    assert!(gr.iter().all(|place| place.distance(Vec3::X * -500.0) < 200.0), "{gr:?}");
    assert!(bl.iter().all(|place| place.distance(Vec3::X * 500.0) < 200.0), "{bl:?}");
}

#[test]
fn one_teams_points_are_split_in_two() {
    let markers = ["0 -600 37", "0 600 37", "80 -600 37"].map(|origin| marker("info_player_start", origin));
    assert!(gap(&lineups(range_marked(&markers.concat()))) > 800.0);
}

#[test]
fn with_one_point_or_none_the_teams_start_far_apart() {
    for entities in
        [marker("info_player_deathmatch", "0 0 37"), marker("info_player_allies", "0 0 0"), String::new()]
    {
        assert!(gap(&lineups(range_marked(&entities))) > 800.0, "{entities}");
    }
}
