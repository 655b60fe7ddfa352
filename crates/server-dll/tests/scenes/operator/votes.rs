use scene::{Player, Scene};

use super::{is_here, shows, told, typed};
use crate::range;

fn people<const N: usize>(scene: &mut Scene) -> [Player; N] {
    std::array::from_fn(|index| scene.connect(["Ada", "Bo", "Cy", "Dee", "Eli"][index]))
}

fn with_maps(cycle: &str) -> Scene {
    let range_file = content::file("maps/mt_range.bsp").unwrap();
    range().file("mapcycle.txt", cycle).file("maps/one.bsp", range_file).file("maps/secret.bsp", range_file)
}

#[test]
fn two_thirds_kick_a_player_who_then_stays_out_for_a_while() {
    let mut scene = range().set("mp_kickbantime", 5);
    let [ada, bo, cy, dee, eli] = people(&mut scene);
    typed(&mut scene, ada, "votekick ELI");
    assert!(shows(&scene, bo, "Ada wants to kick Eli. F1: yes"));
    typed(&mut scene, bo, "vote yes; vote yes");
    typed(&mut scene, eli, "vote no");
    typed(&mut scene, cy, "vote no");
    assert_eq!((told(&scene, bo, "voted already"), told(&scene, eli, "no say")), (1, 1));
    assert!(is_here(&scene, eli));
    typed(&mut scene, dee, "vote YES");
    assert!(!is_here(&scene, eli));
    assert_eq!(scene.logged("triggered \"Vote_Kick\" against \"Eli<5>"), 1);
    assert_eq!(scene.logged("World triggered \"Vote_Passed\" (yes \"3\") (no \"1\")"), 1);

    let come_back = |scene: &mut Scene| scene.act(|host| Ok(host.connect("Eli"))).unwrap();
    assert!(come_back(&mut scene).unwrap_err().to_string().contains("You were voted out"));
    scene.wait_ms(5000);
    assert!(come_back(&mut scene).is_ok());
}

#[test]
fn a_vote_fails_when_it_cannot_pass_or_time_is_up_and_its_caller_must_wait() {
    let mut scene = range().set("mp_votetime", 3).set("mp_votedelay", 6);
    let [ada, bo, cy] = people(&mut scene);
    typed(&mut scene, ada, "votekick #3");
    typed(&mut scene, cy, "votekick Ada");
    assert_eq!(told(&scene, cy, "Another vote is under way"), 1);
    typed(&mut scene, bo, "vote no");
    assert_eq!(told(&scene, ada, "The vote to kick Cy has failed, 1 to 1."), 1);
    typed(&mut scene, ada, "votekick Cy");
    assert_eq!(told(&scene, ada, "You can call another vote in"), 1);
    scene.wait_ms(5000);
    typed(&mut scene, ada, "votekick Cy");
    scene.wait_ms(3000);
    typed(&mut scene, bo, "vote yes");
    assert_eq!((scene.logged("Vote_Failed"), told(&scene, bo, "No vote is open")), (2, 1));
    assert!(is_here(&scene, cy));
}

#[test]
fn one_person_never_kicks_another_and_bots_neither_vote_nor_are_kicked() {
    let mut scene = range().set("bot_quota", 6).set("bot_stop", 1).set("mp_kickpercent", 0.1);
    let [ada, bo] = people(&mut scene);
    scene.wait_until(3000, |scene| scene.players().len() == 6);
    typed(&mut scene, ada, "votekick Bo; votekick; votekick Anvil");
    assert_eq!((told(&scene, ada, "needs three people"), told(&scene, ada, "no person here")), (2, 1));
    let cy = scene.connect("Cy");
    typed(&mut scene, ada, "votekick Ada; votekick Bo");
    assert_eq!(told(&scene, ada, "kick yourself"), 1);
    scene.leave(cy);
    scene.wait_ms(500);
    assert!(is_here(&scene, bo) && scene.logged("Vote_Failed") == 1);
}

#[test]
fn whoever_takes_a_leavers_slot_inherits_neither_their_vote_nor_their_fate() {
    let mut scene = range();
    let [ada, bo, cy, dee] = people(&mut scene);
    typed(&mut scene, ada, "votekick Dee");
    scene.leave(ada);
    let late = scene.connect("Late");
    typed(&mut scene, late, "vote yes");
    typed(&mut scene, bo, "vote yes");
    assert!(told(&scene, late, "no say") == 1 && is_here(&scene, dee));
    scene.leave(dee);
    let later = scene.connect("Later");
    typed(&mut scene, cy, "vote yes");
    assert!(is_here(&scene, later));
    assert_eq!((scene.logged("Vote_Failed"), scene.logged("Vote_Passed")), (1, 0));
}

#[test]
fn a_menu_still_means_the_player_that_it_named() {
    let mut scene = range();
    let [ada, bo, _, _] = people(&mut scene);
    typed(&mut scene, ada, "votekick");
    scene.leave(bo);
    scene.connect("Late");
    typed(&mut scene, ada, "slot1");
    assert_eq!((told(&scene, ada, "They have left"), scene.logged("Vote_Kick")), (1, 0));
}

#[test]
fn a_lone_player_among_bots_picks_a_map_from_the_menus_second_page() {
    let cycle: String = (1..=10).map(|number| format!("absent{number}\n")).collect();
    let mut scene = with_maps(&format!("{cycle}absent1\none")).set("bot_quota", 3).set("bot_stop", 1);
    let ada = scene.join();
    typed(&mut scene, ada, "votemap");
    assert!(shows(&scene, ada, "8. absent89. More..."));
    typed(&mut scene, ada, "slot9");
    typed(&mut scene, ada, "slot3");
    scene.wait_until(4000, |scene| scene.host().map_name() == "one");
}

#[test]
fn a_map_needs_its_share_and_must_be_a_playable_one_of_the_cycle() {
    let mut scene = with_maps("one\nabsent").set("mp_votedelay", 0);
    let [ada, bo, cy] = people(&mut scene);
    typed(&mut scene, ada, "votemap secret; votemap \"one;quit\"; votemap absent");
    assert_eq!((told(&scene, ada, "not in the map cycle"), told(&scene, ada, "cannot be played")), (2, 1));
    typed(&mut scene, ada, "votemap ONE");
    scene.wait_ms(4000);
    assert_eq!(scene.host().map_name(), "mt_range");
    // With the undecided gone, the caller is everybody.
    scene.leave(bo);
    scene.leave(cy);
    scene.wait_until(4000, |scene| scene.host().map_name() == "one");
}

#[test]
fn a_vote_that_everyone_has_left_fails() {
    let mut scene = with_maps("one");
    let [ada, bo] = people(&mut scene);
    typed(&mut scene, ada, "votemap one");
    scene.leave(ada);
    scene.leave(bo);
    scene.wait_ms(4000);
    assert_eq!((scene.logged("Vote_Failed"), scene.host().maps_started()), (1, 1));
}

#[test]
fn an_operator_can_switch_votes_off() {
    let mut scene = with_maps("one").set("mp_kickpercent", 0).set("mp_mapvoteratio", 0);
    let [ada, _, _] = people(&mut scene);
    typed(&mut scene, ada, "votemap one; votekick Bo");
    assert_eq!((told(&scene, ada, "allows no votes"), scene.logged("Vote_")), (2, 0));
}

#[test]
fn the_host_of_a_listen_server_cannot_be_voted_out() {
    let mut scene = range();
    scene.act(|host| host.connect_local("Owner")).unwrap();
    let [ada, _] = people(&mut scene);
    typed(&mut scene, ada, "votekick Owner");
    assert_eq!((told(&scene, ada, "The host cannot be kicked"), scene.logged("Vote_Kick")), (1, 0));
}
