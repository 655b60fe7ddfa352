//! The kill feed and the kill marks.

use scene::{Buttons, Player, Scene};

use super::{BL, GR, RED, count, deliver, join, place, range, shoot_dead, stand, words};

const CHEST: f32 = 12.0;
const HEAD: f32 = 29.0;

fn duel() -> (Scene, [Player; 2]) {
    let mut scene = range("tdm").set("mp_friendlyfire", 1);
    let players = ["GR", "BL"].map(|team| join(&mut scene, team));
    (scene, players)
}

fn respawned(scene: &mut Scene, player: Player) {
    scene.wait_until(5000, |scene| scene.player(player).alive);
    scene.wait_ms(1000);
}

#[test]
fn the_feed_has_both_names_in_their_colours_the_gun_between_and_a_mark_for_a_headshot() {
    let (mut scene, [ada, bo]) = duel();
    shoot_dead(&mut scene, ada, bo, CHEST);
    assert_eq!(words(&scene, ada, "KillFeed"), ["Ada", "Bo"]);
    let [killer, victim] = ["Ada", "Bo"].map(|name| scene.client(ada).text(name));
    assert_eq!([killer.style.color, victim.style.color], [GR, BL]);
    let between = sdk::client::ui::Rect {
        x: killer.rect.right(),
        width: victim.rect.x - killer.rect.right(),
        ..killer.rect
    };
    assert!(scene.client(ada).picture().count(between, |pixel| pixel.2 > 150) > 60);
    assert_eq!(count(&scene, ada, place("KillFeed"), RED), 0);
    scene.wait_ms(6000);
    assert_eq!(words(&scene, ada, "KillFeed"), [""; 0]);
    shoot_dead(&mut scene, ada, bo, HEAD);
    assert!(count(&scene, ada, place("KillFeed"), RED) > 0);
}

#[test]
fn the_feed_keeps_the_newest_five_and_names_a_cause_that_has_no_picture() {
    let (scene, [ada, _]) = duel();
    for cause in ["a", "b", "c", "d", "e", "#Hud_Kill"] {
        deliver(&scene, ada, "DeathMsg", &[&[0, 2], cause.as_bytes(), &[0]]);
    }
    assert_eq!(words(&scene, ada, "KillFeed").join(" "), "Bo b Bo c Bo d Bo e Bo #Hud_Kill");
}

#[test]
fn marks_tell_how_and_count_a_streak_until_the_killer_dies() {
    let (mut scene, [ada, bo]) = duel();
    let marks = |scene: &Scene| words(scene, ada, "KillMarks").join(", ");
    shoot_dead(&mut scene, ada, bo, CHEST);
    assert_eq!(marks(&scene), "KILL");
    assert!(!words(&scene, bo, "KillMarks").contains(&"KILL".into()));
    respawned(&mut scene, bo);
    assert_eq!(marks(&scene), "");
    shoot_dead(&mut scene, ada, bo, HEAD);
    assert_eq!(marks(&scene), "HEADSHOT, DOUBLE KILL, 2");

    scene.client_command(ada, "slot3");
    respawned(&mut scene, bo);
    stand(&mut scene, bo, [40.0, 0.0], 0.0);
    scene.set_health(bo, 1.0);
    scene.press(ada, Buttons::ATTACK, 200);
    assert_eq!(marks(&scene), "KNIFE KILL, TRIPLE KILL, 3");

    scene.give(ada, "weapon_hegrenade");
    respawned(&mut scene, bo);
    stand(&mut scene, bo, [100.0, 0.0], 0.0);
    scene.set_health(bo, 1.0);
    scene.set_health(ada, 500.0);
    scene.look(ada, scene::Angles::new(80.0, 0.0));
    scene.press(ada, Buttons::ATTACK2, 100);
    scene.wait_until(5000, |scene| !scene.player(bo).alive);
    scene.wait_ms(100);
    assert_eq!(marks(&scene), "GRENADE KILL, MULTI KILL, 4");

    scene.client_command(ada, "kill");
    respawned(&mut scene, ada);
    shoot_dead(&mut scene, ada, bo, CHEST);
    assert_eq!(marks(&scene), "KILL");
}

#[test]
fn killing_a_team_mate_earns_no_mark() {
    let (mut scene, [ada, _]) = duel();
    let cy = join(&mut scene, "GR");
    shoot_dead(&mut scene, ada, cy, CHEST);
    assert_eq!(words(&scene, ada, "KillFeed"), ["Ada", "Cy"]);
    assert_eq!(words(&scene, ada, "KillMarks"), [""; 0]);
}
