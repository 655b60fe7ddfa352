use gameui::Engine;

use crate::engine::Fake;
use crate::player::Player;

#[test]
fn a_changed_bag_is_the_players_own_until_it_is_reset_and_is_saved() {
    let ada = Player::new();
    ada.click("Bags").choose("List", "AWP").choose("Primary", "M249").choose("Grenade3", "Nothing");
    assert_eq!(ada.cvar("cl_bag3"), "m249 deagle knife hegrenade flashbang");
    assert_eq!(ada.cvar("cl_bag1"), "");
    ada.click("Reset");
    assert_eq!((ada.cvar("cl_bag3"), ada.text("Primary")), ("".into(), "AWP".into()));
    ada.click("Close");
    assert_eq!(ada.commands(), ["save"]);
}

#[test]
fn a_grenade_that_is_chosen_twice_changes_places() {
    let ada = Player::new();
    ada.click("Bags").choose("Grenade1", "Smoke grenade");
    assert_eq!(ada.cvar("cl_bag1"), "ak47 glock18 knife smokegrenade flashbang hegrenade");
}

#[test]
fn a_weapon_that_the_table_lacks_stays_until_its_pocket_may_be_needed() {
    let ada = Player::new();
    ada.engine.set_cvar("cl_bag1", "weapon_Burst, USP");
    ada.click("Bags").sees("does not list: burst").choose("Secondary", "Glock 18");
    assert_eq!(ada.cvar("cl_bag1"), "glock18 burst");
    ada.choose("Primary", "P90");
    assert_eq!(ada.cvar("cl_bag1"), "p90 glock18");
}

#[test]
fn an_operators_new_weapon_is_offered_in_the_slot_that_it_inherits() {
    let added = "[weapons.weapon_ak74]\nlike = 'weapon_ak47'\nname = 'AK-74'\n[weapons.weapon_ring]\nlike = 'weapon_ring'";
    let table = [content::file("config/weapons.toml").unwrap(), added.as_bytes()].concat();
    let ada = Player::on(Fake::new().with_file("config/weapons.toml", table));
    ada.click("Bags").choose("Primary", "AK-74");
    assert!(ada.cvar("cl_bag1").starts_with("ak74 ") && ada.has("PrimaryPicture"));
}
