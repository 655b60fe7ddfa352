use std::collections::BTreeMap;

use super::*;
use crate::Buttons;

mod tables;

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

fn load(text: &str, linked: &[(&'static str, Code)], config: Option<&[u8]>) -> (Arsenal, Vec<String>) {
    let table = Table { path: "built_in.toml", text: text.to_owned().leak() };
    arsenal_of(vec![&table], linked, config)
}

fn arsenal_of(tables: Vec<&Table>, linked: &[(&str, Code)], config: Option<&[u8]>) -> (Arsenal, Vec<String>) {
    let codes = BTreeMap::from_iter(linked.iter().copied());
    let linked = codes.keys().copied().collect();
    Arsenal::new(super::table::Sources { tables, linked, config, files: None, is_reload: false }, &codes)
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
        let (arsenal, mut inventory) =
            (load(table, &[("weapon_gun", Code::of::<W>())], None).0, Inventory::default());
        inventory.insert(Carried::new(&arsenal, arsenal.find("weapon_gun").unwrap()));
        Self { arsenal, inventory, now: 0 }
    }

    /// Sends the inventory through its network records before every command, as a client does.
    fn hold(&mut self, buttons: Buttons, ms: u32, msec: u8) -> Vec<(u32, Action)> {
        let mut actions = Vec::new();
        for _ in 0..ms / u32::from(msec) {
            let received = Inventory::from_records(&self.inventory.to_records(), &self.arsenal);
            assert_eq!(received, self.inventory);
            let holder = Holder { buttons, msec, on_ground: true, seed: self.now, ..Holder::default() };
            actions.extend(self.inventory.run(&self.arsenal, holder).into_iter().map(|it| (self.now, it)));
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

/// Three rounds a pull.
#[derive(Default, crate::Predicted)]
struct Burster(u8);

impl Weapon for Burster {
    fn interrupted(&mut self, _: &mut Hand) {
        self.0 = 0;
    }

    fn trigger_pulled(&mut self, _: &mut Hand) {
        self.0 = 3;
    }

    fn ready(&mut self, hand: &mut Hand) {
        self.0 = self.0.saturating_sub(u8::from(self.0 > 0 && hand.fire_bullet()));
    }
}

#[test]
fn neither_a_burst_cut_short_nor_a_tap_during_the_reload_fires_after_it() {
    let mut range = Range::of::<Burster>(&TABLE.replace("magazine = 30", "magazine = 2"));
    range.hold(Buttons::ATTACK, 10, 10);
    range.hold(Buttons::empty(), 500, 10);
    range.hold(Buttons::ATTACK, 50, 10);
    range.hold(Buttons::empty(), 2000, 10);
    assert_eq!(range.rounds(), (2, 38));
}

#[test]
fn a_guns_shot_count_runs_down_whether_or_not_the_trigger_is_let_go() {
    let table = TABLE
        .replace("per_shot = 0", "per_shot = 1")
        .replace("recovery_ms = 100", "recovery_ms = 400\nautomatic = false");
    let mut range = Range::of::<Automatic>(&table);
    let mut spread_after = |pause_ms: u32, meanwhile: Buttons| {
        range.hold(meanwhile, pause_ms, 10);
        range.hold(Buttons::empty(), 10, 10);
        range.hold(Buttons::ATTACK, 10, 10)[0].1.spread
    };
    let first = spread_after(10, Buttons::empty());
    let hurried = [(); 3].map(|()| spread_after(100, Buttons::empty()));
    assert!(first < hurried[0] && hurried[0] < hurried[2]);
    assert_eq!(spread_after(1500, Buttons::ATTACK), first);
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
        let received = Action::from_event(&shot.to_event(), &range.arsenal).unwrap();
        assert!(received.aim.forward().distance(shot.aim.forward()) < 1e-6);
        assert_eq!(Action { aim: shot.aim, ..received }, *shot);
        strays.push(shot.direction().angle_between(shot.aim.forward()).to_degrees());
    }
    assert!(strays.iter().all(|&degrees| degrees < 2.05), "{strays:?}");
    assert!(strays.iter().any(|&degrees| degrees > 1.5) && strays.iter().any(|&degrees| degrees < 0.5));
}
