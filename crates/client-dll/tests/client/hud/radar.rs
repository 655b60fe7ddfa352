use game::messages::RoundState;
use scene::{Player, Scene, Vec3};
use sdk::Vec2;
use sdk::client::ui::{Color, Rect};

use super::{RED, count, crop, face, folder, ink, join, on, place, range, stand, words};

const FRIEND: Color = Color(110, 235, 190, 255);
const CENTRE: Vec2 = Vec2::new(64.0, 64.0);
const UNITS_A_PIXEL: f32 = 1000.0 / 55.0;

/// Whether there is a mark so many units ahead and to the right.
fn has_mark(scene: &Scene, player: Player, [ahead, right]: [f32; 2], color: Color) -> bool {
    let at = CENTRE + Vec2::new(right, -ahead) / UNITS_A_PIXEL;
    count(scene, player, Rect::around(at, Vec2::splat(4.0)), color) > 0
}

fn marks(scene: &Scene, player: Player) -> [bool; 2] {
    [FRIEND, RED].map(|color| count(scene, player, place("Radar"), color) > 0)
}

/// Whether it shows floor at a place in the map, to a player who faces north.
fn has_floor(scene: &Scene, player: Player, place: [f32; 2]) -> bool {
    let offset = (Vec2::from(place) - scene.player(player).origin.truncate()) / UNITS_A_PIXEL;
    scene.client(player).picture().at(CENTRE + offset * Vec2::new(1.0, -1.0)).2 > 75
}

#[test]
fn n39_the_command_hides_and_shows_it() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    let mut after = |command: &str| {
        scene.client_command(ada, command);
        ink(&scene.client(ada).picture(), place("Radar")) > 9000
    };
    assert_eq!(["", "radar", "radar"].map(&mut after), [true, false, true]);
}

#[test]
fn it_turns_with_the_view_and_shows_an_enemy_only_while_spotted() {
    let mut scene = range("tdm");
    let [ada, bo, cy] = ["GR", "GR", "BL"].map(|team| join(&mut scene, team));
    stand(&mut scene, bo, [0.0, -400.0], 180.0);
    stand(&mut scene, cy, [500.0, 0.0], 0.0);
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    scene.wait_ms(600);
    assert!(has_mark(&scene, ada, [0.0, 400.0], FRIEND) && has_mark(&scene, ada, [500.0, 0.0], RED));
    face(&mut scene, ada, 180.0);
    assert!(has_mark(&scene, ada, [0.0, -400.0], FRIEND) && has_mark(&scene, ada, [-500.0, 0.0], RED));
    scene.wait_ms(1400);
    assert_eq!(marks(&scene, ada), [true, false]);
}

#[test]
fn n11_it_stays_current_through_moves_deaths_leavers_and_rounds() {
    let mut scene = range("tdm");
    let [ada, bo, cy] = ["GR", "GR", "BL"].map(|team| join(&mut scene, team));
    let arrange = |scene: &mut Scene| {
        stand(scene, ada, [0.0, 0.0], 0.0);
        stand(scene, bo, [300.0, 300.0], 0.0);
        stand(scene, cy, [500.0, 0.0], 0.0);
        scene.wait_ms(600);
        assert!(has_mark(scene, ada, [300.0, -300.0], FRIEND) && has_mark(scene, ada, [500.0, 0.0], RED));
    };
    arrange(&mut scene);
    stand(&mut scene, bo, [-300.0, 0.0], 0.0);
    assert!(has_mark(&scene, ada, [-300.0, 0.0], FRIEND) && !has_mark(&scene, ada, [300.0, -300.0], FRIEND));
    scene.client_command(bo, "kill");
    scene.wait_ms(100);
    assert_eq!(marks(&scene, ada), [false, true]);

    let before = scene.client(ada).messages::<RoundState>().len();
    scene.set_cvar("sv_restartround", 1);
    scene.wait_until(2000, |scene| scene.client(ada).messages::<RoundState>().len() > before);
    assert!(!has_mark(&scene, ada, [500.0, 0.0], RED), "last round's sighting is still there");
    scene.wait_ms(1500);
    arrange(&mut scene);
    scene.leave(cy);
    scene.wait_ms(100);
    assert_eq!(marks(&scene, ada), [true, false]);
}

#[test]
fn n11_a_map_change_brings_the_new_maps_picture() {
    let seen = |scene: &mut Scene, player| {
        scene.teleport(player, [0.0, -1600.0, 37.0]);
        face(scene, player, 90.0);
        crop(scene, player, place("Radar"))
    };
    let mut fresh = on("mt_outpost", "tdm");
    let bo = join(&mut fresh, "GR");
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    scene.client(ada).look();
    scene.server_command("mt_map mt_outpost");
    scene.wait_ms(3000);
    if !scene.player(ada).alive {
        scene.client_command(ada, "join gr");
        scene.wait_ms(3500);
    }
    assert!(seen(&mut scene, ada) == seen(&mut fresh, bo));
}

#[test]
fn the_picture_has_streets_and_rooms_but_no_roofs_and_sites_have_their_signs_letters() {
    let mut scene = on("mt_outpost", "bomb");
    let ada = join(&mut scene, "GR");
    scene.teleport(ada, [-300.0, 96.0, 37.0]);
    face(&mut scene, ada, 90.0);
    let floors = [[-1088.0, 100.0], [-210.0, 448.0], [-608.0, 448.0]].map(|at| has_floor(&scene, ada, at));
    assert_eq!(floors, [true, true, false], "a yard, a room, and a solid house");

    for (name, letter) in [("site_a", "A"), ("site_b", "B")] {
        let site = scene.named(name);
        let middle = (Vec3::from(site.vars.absmin) + Vec3::from(site.vars.absmax)) / 2.0;
        scene.teleport(ada, (middle - Vec3::Y * 150.0).with_z(37.0));
        let at = scene.client(ada).text(letter).rect.centre();
        assert!(at.distance(CENTRE - Vec2::Y * 150.0 / UNITS_A_PIXEL) < 2.0, "{letter} is at {at}");
    }
}

#[test]
fn zones_are_marked_only_in_their_own_modes() {
    const GOOD: Color = Color(130, 225, 120, 255);
    for (mode, letters, has_exit) in [("tdm", "", false), ("ghost", "AB", false), ("escape", "", true)] {
        let mut scene = on("mt_outpost", mode);
        let ada = join(&mut scene, "BL");
        let is_green = |pixel: Color| {
            pixel.1.abs_diff(GOOD.1) < 60 && pixel.1 > pixel.2.saturating_add(50) && pixel.1 > pixel.0
        };
        let greens = scene.client(ada).picture().count(place("Radar"), is_green);
        assert_eq!((&*words(&scene, ada, "Radar").concat(), greens > 0), (letters, has_exit), "{mode}");
    }
}

#[test]
fn attackers_see_a_dropped_bomb_and_defenders_do_not() {
    let mut scene = range("bomb").brush("func_bomb_target", [-900.0, -50.0, 0.0, -800.0, 50.0, 100.0], "");
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    stand(&mut scene, bo, [400.0, 0.0], 0.0);
    scene.client_command(bo, "slot5");
    scene.wait_ms(800);
    scene.client_command(bo, "drop");
    stand(&mut scene, bo, [0.0, 100.0], 0.0);
    stand(&mut scene, ada, [0.0, -100.0], 0.0);
    scene.wait_ms(1500);
    let ahead = Rect::new(50.0, 20.0, 34.0, 32.0);
    assert_eq!([ada, bo].map(|player| count(&scene, player, ahead, super::AMBER) > 0), [false, true]);
}

#[test]
fn a_map_that_cannot_be_read_leaves_a_plain_disc_with_its_marks() {
    let damaged = &content::file("maps/mt_range.bsp").unwrap()[..500];
    for (mut scene, is_drawn) in
        [(range("tdm"), true), (range("tdm").client_file("maps/mt_range.bsp", damaged), false)]
    {
        let [ada, bo] = ["GR", "GR"].map(|team| join(&mut scene, team));
        stand(&mut scene, bo, [0.0, 300.0], 0.0);
        stand(&mut scene, ada, [0.0, 0.0], 90.0);
        scene.wait_ms(600);
        assert_eq!(
            (has_floor(&scene, ada, [0.0, -300.0]), has_mark(&scene, ada, [300.0, 0.0], FRIEND)),
            (is_drawn, true)
        );
        let warnings =
            scene.client(ada).console().iter().filter(|line| line.contains("radar has no picture")).count();
        assert_eq!(warnings, usize::from(!is_drawn));
    }
}

#[test]
fn a_map_with_nowhere_to_start_from_shows_its_lowest_floors() {
    let mut file = content::file("maps/mt_range.bsp").unwrap().to_vec();
    for at in 0..file.len() {
        if file[at..].starts_with(b"\"classname\"") {
            file[at + 1] = b'x';
        }
    }
    let mut scene = range("tdm").client_file("maps/mt_range.bsp", file);
    let ada = join(&mut scene, "GR");
    stand(&mut scene, ada, [0.0, -600.0], 90.0);
    assert_eq!([-850.0, -1300.0].map(|y| has_floor(&scene, ada, [0.0, y])), [true, false]);
}

/// The pictures are left in cargo's `tmp` folder, to be looked at.
#[test]
#[ignore = "needs MINDTEAM_MAPS, a folder of other people's maps"]
fn other_peoples_maps_get_a_picture() {
    let (maps, root) = (std::env::var_os("MINDTEAM_MAPS").expect("MINDTEAM_MAPS"), folder("others"));
    for path in std::fs::read_dir(maps).unwrap().map(|entry| entry.unwrap().path()) {
        // The picture needs only the file, so the server can stay on the range.
        let file = std::fs::read(&path).unwrap();
        if !formats::bsp::Bsp::parse(&file).is_ok_and(|bsp| !bsp.faces.is_empty()) {
            println!("{} has no faces to draw", path.display());
            continue;
        }
        let mut scene = range("tdm").client_file("maps/mt_range.bsp", file);
        let ada = join(&mut scene, "GR");
        let start = std::time::Instant::now();
        let ui = scene.client(ada).look();
        println!("{} took {:?}", path.display(), start.elapsed());
        let chart = ui.image("hud/radar").unwrap();
        ui.frame(|canvas| canvas.draw_image(chart, Rect::new(0.0, 0.0, 480.0, 480.0), Color::WHITE));
        let picture = ui.picture(Color::BLACK);
        let saved = root.join(path.file_name().unwrap()).with_extension("png");
        image::save_buffer(saved, &picture.rgba(), 640, 480, image::ColorType::Rgba8).unwrap();
        assert!(picture.count(ui.screen(), |pixel| pixel != Color::BLACK) > 500, "{}", path.display());
    }
}

#[test]
fn someone_with_no_team_has_the_marks_of_whoever_they_follow() {
    let mut scene = range("tdm");
    let [ada, bo, cy] = ["GR"; 3].map(|team| join(&mut scene, team));
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    stand(&mut scene, bo, [300.0, 300.0], 0.0);
    scene.wait_ms(600);
    scene.client_command(cy, "join spectator");
    for ms in [100, 3000] {
        scene.wait_ms(ms);
        assert_eq!(marks(&scene, cy), [true, false], "after {ms} ms");
    }
    for _ in 0..2 {
        scene.press(cy, scene::Buttons::JUMP, 50);
        scene.wait_ms(100);
    }
    assert_eq!(marks(&scene, cy), [false; 2], "flying freely");
}
