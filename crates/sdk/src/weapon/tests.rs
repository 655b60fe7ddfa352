use std::collections::BTreeMap;

use super::*;

const TABLE: &str = r#"format = 1
[weapons.weapon_gun]
name = "Gun"
slot = 1
speed = 200
draw_ms = 0
pose = "gun"
models = { view = "v", held = "p", world = "w" }
[weapons.weapon_gun.gun]
magazine = 30
reserve = 40
cycle_ms = 95
reload_ms = 1000
damage = 10
falloff = 1
range = 100
spread = { base = 2, running = 0, airborne = 0, per_shot = 0, crouch_factor = 1 }
kick = 1
recovery_ms = 100
"#;

#[derive(Default, crate::Predicted)]
struct Automatic;

impl Weapon for Automatic {}

/// Starts with state that is not all zeros.
#[derive(crate::Predicted)]
struct ThreeShots(u8);

impl Default for ThreeShots {
    fn default() -> Self {
        Self(3)
    }
}

impl Weapon for ThreeShots {
    fn ready(&mut self, hand: &mut Hand) {
        if self.0 > 0 && hand.fire_bullet() {
            self.0 -= 1;
        }
    }
}

fn load(text: &str, linked: &[(&'static str, Code)]) -> (Arsenal, Vec<String>) {
    let (table, mut faults) = (Table { path: "weapons.toml", text: text.to_owned().leak() }, Vec::new());
    let linked = BTreeMap::from_iter(linked.iter().copied());
    (Arsenal::new([&table].into_iter(), linked, |fault| faults.push(fault)), faults)
}

struct Range {
    arsenal: Arsenal,
    inventory: Inventory,
    now: u32,
}

impl Range {
    fn with<W: Weapon>() -> Self {
        Self::of::<W>(TABLE)
    }

    fn of<W: Weapon>(table: &str) -> Self {
        let (arsenal, mut inventory) = (load(table, &[("weapon_gun", code::<W>)]).0, Inventory::default());
        inventory.insert(&arsenal, Carried::new(&arsenal, arsenal.find("weapon_gun").unwrap()));
        Self { arsenal, inventory, now: 0 }
    }

    /// Sends the inventory through its network records before every command, as a client does.
    fn hold(&mut self, buttons: Buttons, ms: u32, msec: u8) -> Vec<(u32, Action)> {
        let mut actions = Vec::new();
        for _ in 0..ms / u32::from(msec) {
            let received = Inventory::from_records(&self.inventory.to_records(), &self.arsenal);
            assert_eq!(received, self.inventory);
            let mut holder = Holder { buttons, msec, on_ground: true, seed: self.now, ..Holder::default() };
            actions
                .extend(self.inventory.run(&self.arsenal, &mut holder).into_iter().map(|it| (self.now, it)));
            self.now += u32::from(msec);
        }
        actions
    }

    fn rounds(&self) -> (u16, u16) {
        self.inventory.active().map(|weapon| (weapon.loaded(), weapon.spare())).unwrap()
    }
}

fn times(actions: &[(u32, Action)], kind: ActionKind) -> Vec<u32> {
    actions.iter().filter(|(_, action)| action.kind == kind).map(|(at, _)| *at).collect()
}

#[test]
fn a_magazine_lasts_as_long_at_any_frame_rate() {
    for msec in [1, 2, 4, 10, 20, 33] {
        let shots = times(&Range::with::<Automatic>().hold(Buttons::ATTACK, 4000, msec), ActionKind::Fire);
        assert_eq!(shots.len(), 30);
        assert!((shots[29] - shots[0]).abs_diff(29 * 95) < msec.into(), "{msec} ms: {shots:?}");
    }
}

#[test]
fn an_empty_gun_clicks_once_a_pull_and_reloads_when_the_trigger_is_up() {
    let mut range = Range::with::<Automatic>();
    let held = range.hold(Buttons::ATTACK, 5000, 10);
    assert_eq!((times(&held, ActionKind::DryFire).len(), range.rounds()), (1, (0, 40)));
    range.hold(Buttons::empty(), 990, 10);
    assert_eq!(range.rounds(), (0, 40));
    range.hold(Buttons::empty(), 20, 10);
    assert_eq!(range.rounds(), (30, 10));

    range.hold(Buttons::ATTACK, 5000, 10);
    range.hold(Buttons::empty(), 2000, 10);
    assert_eq!(range.rounds(), (10, 0));
    assert!(range.hold(Buttons::RELOAD, 2000, 10).is_empty());
}

#[test]
fn a_gun_faster_than_the_commands_keeps_its_rate() {
    let mut range = Range::of::<Automatic>(&TABLE.replace("cycle_ms = 95", "cycle_ms = 20"));
    let shots = times(&range.hold(Buttons::ATTACK, 1000, 50), ActionKind::Fire);
    assert!((shots[29] - shots[0]).abs_diff(29 * 20) < 50, "{shots:?}");
}

#[derive(Default, crate::Predicted)]
struct Pistol;

impl Weapon for Pistol {
    fn trigger_pulled(&mut self, hand: &mut Hand) {
        hand.fire_bullet();
    }

    fn ready(&mut self, _: &mut Hand) {}
}

#[test]
fn clicking_beats_neither_the_cycle_nor_a_reload() {
    let mut range = Range::with::<Pistol>();
    let click = |_| [Buttons::ATTACK, Buttons::empty()].map(|buttons| range.hold(buttons, 10, 10));
    let actions: Vec<_> = (0..250).flat_map(click).flatten().collect();
    let (shots, reloads) = (times(&actions, ActionKind::Fire), times(&actions, ActionKind::Reload));
    assert!(shots.windows(2).all(|pair| pair[1] - pair[0] >= 95), "{shots:?}");
    assert!(shots[30] - reloads[0] >= 990, "{shots:?} {reloads:?}");
}

#[test]
fn a_weapon_in_two_tables_is_reported() {
    let (table, mut faults) = (Table { path: "weapons.toml", text: TABLE }, Vec::new());
    let linked = BTreeMap::from([("weapon_gun", code::<Automatic> as Code)]);
    Arsenal::new([&table, &table].into_iter(), linked, |fault| faults.push(fault));
    assert_eq!(faults, ["weapons.toml: weapon_gun is in another table too; keep one entry"]);
}

#[test]
fn held_fire_ends_on_time() {
    let mut range = Range::with::<Automatic>();
    range.inventory.hold_fire(500);
    assert_eq!(times(&range.hold(Buttons::ATTACK, 550, 10), ActionKind::Fire), [500]);
}

#[test]
fn a_weapon_starts_from_its_default_once() {
    assert_eq!(
        times(&Range::with::<ThreeShots>().hold(Buttons::empty(), 2000, 10), ActionKind::Fire).len(),
        3
    );
}

#[test]
fn an_action_survives_its_event_and_stays_in_its_cone() {
    let mut range = Range::with::<Automatic>();
    let actions = range.hold(Buttons::ATTACK, 2900, 10);
    let shots = actions.iter().map(|(_, action)| action).filter(|action| action.kind == ActionKind::Fire);
    let mut strays = Vec::new();
    for shot in shots {
        assert_eq!(Action::from_event(&shot.to_event(), &range.arsenal).as_ref(), Some(shot));
        strays.push(shot.direction().angle_between(crate::Vec3::X).to_degrees());
    }
    assert!(strays.iter().all(|&degrees| degrees < 2.05), "{strays:?}");
    assert!(strays.iter().any(|&degrees| degrees > 1.5) && strays.iter().any(|&degrees| degrees < 0.5));
}

#[test]
fn a_bad_table_names_its_cause() {
    let first_fault = |text: &str| load(text, &[("weapon_gun", code::<Automatic>)]).1.remove(0);
    assert!(
        first_fault(&TABLE.replace("magazine", "magasine")).starts_with("weapons.toml:10: unknown field")
    );
    assert!(first_fault(&TABLE.replace("= 30", "= -1")).starts_with("weapons.toml:10: "));
    assert!(first_fault(&TABLE.replace("slot = 1", "slot = 0")).contains("weapon_gun: slot is 0"));
    assert!(first_fault(&TABLE.replace("format = 1", "format = 2")).contains("format is 2"));
    assert!(first_fault(&TABLE.replace("weapon_gun", "weapon_gnu")).contains("add [weapons.weapon_gun]"));
    assert!(load(TABLE, &[]).1[0].contains("no link_entity! names it"));
}
