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
fn a_weapon_that_the_table_lacks_stays_until_the_bag_is_reset() {
    let ada = Player::new();
    ada.engine.set_cvar("cl_bag1", "weapon_Burst, USP");
    ada.click("Bags").sees("does not list: burst").choose("Secondary", "Glock 18");
    assert_eq!(ada.cvar("cl_bag1"), "glock18 burst");
    ada.choose("Primary", "P90");
    assert_eq!(ada.cvar("cl_bag1"), "p90 glock18 burst");
    assert_eq!(ada.click("Reset").cvar("cl_bag1"), "");
}

#[test]
fn an_operators_new_weapon_is_offered_in_the_slot_that_it_inherits() {
    let added = "[weapons.weapon_ak74]\nlike = 'weapon_ak47'\nname = 'AK-74'\n[weapons.weapon_ring]\nlike = 'weapon_ring'";
    let table = [content::file("config/weapons.toml").unwrap(), added.as_bytes()].concat();
    let ada = Player::on(Fake::new().with_file("config/weapons.toml", table));
    ada.click("Bags").choose("Primary", "AK-74");
    assert!(ada.cvar("cl_bag1").starts_with("ak74 ") && ada.has("PrimaryPicture"));
}

fn primaries(ada: &Player) -> Vec<String> {
    ada.click("Bags").control("Primary", |it| (0..it.rows()).map(|row| it.cell(row, 0)).collect())
}

fn with_weapons(table: &str) -> Player {
    Player::on(Fake::new().with_file("config/weapons.toml", table))
}

#[test]
fn what_the_table_leaves_out_or_gets_wrong_is_built_in_as_on_a_server() {
    let stock = primaries(&Player::new());
    assert_eq!(stock[..3], ["Nothing", "AK-47", "M4A1"]);
    for table in [
        "",
        "Format = 1",
        "format = 1\r[weapons.weapon_ak47]\rspeed = 200\r",
        "format = 1\n[weapons.weapon_ak47]\nname = 'Lost'\nlike = 'weapon_ak47'",
        "format = 1\n[weapons.weapon_ak47]\nname = 'Lost'\nslot = 10",
    ] {
        assert_eq!(primaries(&with_weapons(table)), stock, "{table}");
    }
    assert_eq!(primaries(with_weapons("[weapons").click("OK")), stock);
}

#[test]
fn one_bad_entry_is_named_and_costs_no_other() {
    let ada = with_weapons(
        "format = 1\n[weapons.weapon_ak47]\nslot = '1'\n[weapons.Weapon_M4A1]\nName = 'Carbine'",
    );
    assert_eq!(primaries(&ada)[1..3], ["AK-47", "Carbine"]);
    assert!(ada.engine.console.borrow()[0].contains("weapons.toml:3: the `slot` of weapon_ak47"));
}

#[test]
fn a_mod_without_the_stock_weapons_offers_only_its_own() {
    let engine = Fake::new().with_file("resource/mainmenu.toml", "format = 1\nbags = ['bow']");
    let ada = Player::on(engine.with_file("config/weapons.toml", "format = 1\nweapons.weapon_bow.slot = 1"));
    assert_eq!(primaries(&ada), ["Nothing", "bow"]);
}
