use scene::{Buttons, Player, Scene};
use sdk::Vec2;

use super::{is_open, typed, words};

fn show(scene: &mut Scene, player: Player) {
    scene.hold(player, Buttons::SCORES);
    scene.wait_ms(200);
}

#[test]
fn it_names_the_match_the_players_the_bots_and_the_onlookers_while_the_key_is_held() {
    let mut scene = Scene::range().set("hostname", "#Teams_GR %s1").set("bot_stop", 1).set("bot_quota", 3);
    let ada = scene.join_team("GR");
    scene.connect("Eve");
    scene.wait_ms(2000);
    show(&mut scene, ada);
    let text = words(&scene, ada);
    for part in ["#Teams_GR %s1 Team Deathmatch  ·  mt_range", "Ada 0 0 ", " 0 0 BOT", "Watching: Eve"] {
        assert!(text.contains(part), "{part:?} is not in {text}");
    }
    assert!(!text.contains("Ada 0 0 BOT") && scene.client(ada).cursor().is_none(), "{text}");
    scene.release(ada, Buttons::SCORES);
    scene.wait_ms(100);
    assert!(!is_open(&scene, ada, "Scoreboard"));
}

#[test]
fn the_dead_are_dimmed_and_ones_own_row_is_marked() {
    let mut scene = Scene::range();
    let [ada, bo, _] = ["GR", "BL", "BL"].map(|team| scene.join_team(team));
    typed(&mut scene, bo, "kill");
    show(&mut scene, ada);
    let (client, picture) = (scene.client(ada), scene.client(ada).picture());
    let bright = |name| picture.count(client.text(name).rect, |pixel| pixel.2 > 180) > 0;
    assert_eq!(["Ada", "Bo", "Cy"].map(bright), [true, false, true]);
    let is_amber = |name| {
        let ground = picture.at(client.text(name).rect.centre() + Vec2::X * 60.0);
        ground.0 > ground.2
    };
    assert_eq!(["Ada", "Bo", "Cy"].map(is_amber), [true, false, false]);
}

#[test]
fn only_attackers_see_who_has_the_bomb() {
    let mut scene = Scene::on("mt_outpost").set("mp_gamemode", "bomb");
    let players = ["GR", "BL"].map(|team| scene.join_team(team));
    scene.wait_ms(7000);
    players.into_iter().for_each(|player| show(&mut scene, player));
    assert_eq!(players.map(|player| words(&scene, player).contains("Ping C4 Bo")), [false, true]);
}

#[test]
fn it_opens_by_itself_at_the_end_and_leaves_the_top_fifth_to_the_banner() {
    let mut scene = Scene::range().set("mp_gamemode", "ffa").set("mp_timelimit", 0.02);
    let [ada, _] = [scene.join(), scene.join()];
    assert!(!is_open(&scene, ada, "Scoreboard"));
    scene.wait_until(10_000, |scene| is_open(scene, ada, "Scoreboard"));
    scene.wait_ms(500);
    let (client, text) = (scene.client(ada), words(&scene, ada));
    assert!(text.contains("Ranking") && text.contains(" 2 Bo") && !text.contains("Black List"), "{text}");
    assert!(
        client.picture().count(client.text("Bo").rect, |pixel| pixel.2 > 180) > 0,
        "the result is dimmed"
    );
    assert!(client.control("Header", |it| it.rect()).unwrap().y >= client.look().screen().height / 5.0);
}

#[test]
fn drawing_it_steadily_allocates_nothing() {
    let mut scene = Scene::range();
    let [ada, _] = [scene.join(), scene.join()];
    scene.connect("穿越火线");
    let allocations = |scene: &Scene| {
        scene.client(ada).look();
        allocation_counter::measure(|| (0..10).for_each(|_| drop(scene.client(ada).look()))).count_total
    };
    let without = allocations(&scene);
    show(&mut scene, ada);
    assert!(scene.client(ada).shows("Watching: 穿越火线"));
    assert_eq!(allocations(&scene), without);
}

#[test]
fn a_demo_has_the_names_that_the_engine_did_not_record_and_loses_those_who_leave() {
    let mut scene = Scene::range();
    let [ada, _, cy] = ["GR", "BL", "BL"].map(|team| scene.join_team(team));
    scene.client(ada).engine().record_demo();
    scene.wait_ms(750);
    scene.leave(cy);
    scene.wait_ms(100);
    let demo = scene.client(ada).engine().stop_demo();

    let mut scene = Scene::range();
    let viewer = scene.join();
    scene.client(viewer).engine().play_demo(&demo);
    show(&mut scene, viewer);
    let text = words(&scene, viewer);
    assert!(text.contains("Bo 0 0 ") && !text.contains("Cy") && !text.contains("BOT"), "{text}");
}
