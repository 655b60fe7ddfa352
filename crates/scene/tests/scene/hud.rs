//! A modder's HUD elements and panels, through the client's exports.

use std::cell::Cell;

use game::messages::InitHUD;
use scene::{BACKDROP, Key, Player, Scene};
use sdk::client::ui::{Canvas, Color, Element, Event, Form, HudElement, Panel, Source, Takes};
use sdk::client::{Client, Incoming};

const HUD_FILE: &str = "resource/ui/test_hud.res";
const HUD: Source = Source::new(
    HUD_FILE,
    r#"layout { Tally { xpos c-50 ypos 100 wide 100 tall 20 visible 0 bgcolor "200 0 0" textAlignment center } }"#,
);
const SHOWN: &str = "layout { Tally { visible 1 } }";
const VOTE: Source = Source::new(
    "resource/ui/test_vote.res",
    r##"layout {
        Vote   { ControlName Frame xpos 20 ypos 20 wide 200 tall 100 title "#Test_Vote" }
        Reason { ControlName TextEntry xpos 10 ypos 30 wide 180 tall 20 }
        Yes    { ControlName Button xpos 10 ypos 60 wide 80 tall 20 labelText Yes command "vote yes" }
        Oops   { ControlName Button xpos 110 ypos 60 wide 80 tall 20 }
    }"##,
);

sdk::translations!("resource/test":
    english = r#"lang { Tokens { Test_Vote Vote Test_Tally "%s1 drawn, %s2 keys" } }"#,
    schinese = r#"lang { Tokens { Test_Vote 投票 } }"#,
);
sdk::commands! {
    /// Opens the test's panel.
    client "test_vote WALKING" => |client, args| {
        let walking = args.get(0)?;
        client.with_part(|vote: &mut Vote| vote.walking = walking);
        client.open::<Vote>();
        Ok(())
    };
}

#[derive(Default)]
struct Tally {
    frames: u32,
    keys: u32,
    has_heard: bool,
}

sdk::hud_element!(Tally, HUD);

impl HudElement for Tally {
    fn message(&mut self, _: &Client, incoming: &Incoming) {
        self.has_heard |= incoming.read::<InitHUD>().is_some();
    }

    fn key(&mut self, _: &Client, key: Key) -> bool {
        self.keys += u32::from(key == Key::of('j'));
        key == Key::of('j')
    }

    fn draw(&mut self, _: &Client, canvas: Canvas, place: Element) {
        self.frames += 1;
        canvas.fill(place.rect(), if self.has_heard { place.color("bgcolor") } else { Color::BLACK });
        canvas.text_in(
            place.rect(),
            place.style(),
            canvas.tr("#Test_Tally").with(&[&self.frames, &self.keys]),
        );
    }
}

#[derive(Default)]
struct Vote {
    walking: bool,
}

sdk::panel!(Vote, VOTE);

impl Panel for Vote {
    fn takes(&self) -> Takes {
        if self.walking { Takes::Mouse } else { Takes::Everything }
    }

    fn event(&mut self, client: &Client, form: &Form, event: Event) {
        assert_ne!(event, Event::Command("Oops"));
        if let Event::Command(command) = event {
            client.print(&format!("{command}: {}", form.control("Reason").text()));
            client.close::<Self>();
        }
    }
}

/// With whatever the game opens by itself out of the way.
fn voting(mut scene: Scene, walking: u8) -> (Scene, Player) {
    let ada = scene.join();
    for _ in scene.client(ada).panels() {
        scene.press_key(ada, Key::ESCAPE);
    }
    scene.client_command(ada, &format!("test_vote {walking}"));
    (scene, ada)
}

#[test]
fn an_element_is_drawn_in_its_place_and_only_when_the_test_looks() {
    let mut scene = Scene::range().file(HUD_FILE, SHOWN);
    let ada = scene.join();
    // Until the game's objective has gone from there.
    scene.wait_ms(6500);
    assert!(scene.press_key(ada, Key::of('j')));
    assert!(!scene.press_key(ada, Key::of('w')));
    let centre = scene.client(ada).text("1 drawn, 1 keys").rect.centre();
    assert!(centre.distance([640.0, 165.0].into()) <= 1.0, "{centre}");
    scene.resize(ada, 640, 480);
    let picture = scene.client(ada).picture();
    assert_eq!([picture.at([270.0, 100.0]), picture.at([269.0, 100.0])], [Color(200, 0, 0, 255), BACKDROP]);
}

#[test]
fn a_panel_takes_the_mouse_and_the_keys_until_it_closes() {
    let (mut scene, ada) = voting(Scene::range(), 0);
    let view = scene.player(ada).view;
    scene.click(ada, "Reason");
    scene.type_text(ada, "Too LOUD, 100%");
    assert!(scene.press_key(ada, Key::PAGE_UP));
    assert!(!scene.press_key(ada, Key::F12) && !scene.press_key(ada, Key::of('`')));
    assert!(!scene.set_key(ada, Key::of('w'), false), "a release must reach the engine");
    scene.click_text(ada, "Yes");
    assert_eq!(scene.client(ada).console().last().unwrap(), "vote yes: Too LOUD, 100%");
    assert_eq!(scene.client(ada).cursor(), None);
    scene.sync(ada);
    assert_eq!(scene.player(ada).view, view);

    assert!(!scene.press_key(ada, Key::MOUSE1));
    scene.client(ada).engine().move_mouse([100.0, 0.0]);
    scene.sync(ada);
    assert_ne!(scene.player(ada).view, view);
}

#[test]
fn a_panel_that_takes_only_the_mouse_lets_the_player_walk_but_not_fire() {
    let (mut scene, ada) = voting(Scene::range(), 1);
    assert!(!scene.press_key(ada, Key::of('w')));
    assert!(scene.press_key(ada, Key::MOUSE1));
    scene.click(ada, "Reason");
    scene.type_text(ada, "wW");
    assert_eq!(scene.client(ada).control("Reason", |it| it.text()), "wW");
    assert!(scene.press_key(ada, Key::ESCAPE));
    assert!(!scene.client(ada).panels().contains(&"Vote"));
}

#[test]
fn only_the_top_panel_gets_input_and_all_follow_the_language() {
    let (mut scene, ada) = voting(Scene::range(), 0);
    scene.client_command(ada, "vgui_gallery; cl_language schinese");
    assert_eq!(scene.client(ada).panels()[..2], ["Gallery", "Vote"]);
    scene.click(ada, "Yes");
    scene.click_text(ada, "关闭");
    assert_eq!(scene.client(ada).panels()[0], "Vote");
    assert!(scene.client(ada).shows("投票"));
}

#[test]
fn the_gallery_shows_players_text_as_it_is_and_lasts_through_a_map_change() {
    let mut scene = Scene::range();
    let ada = scene.join();
    scene.client_command(ada, "vgui_gallery");
    scene.click_text(ada, "#Gallery_Title");
    scene.server_command("changelevel mt_range");
    scene.wait_ms(1000);
    assert!(scene.client(ada).shows("100% %s1") && scene.client(ada).shows("You used List"));
    assert_eq!(scene.client(ada).control("List", |list| list.selected()), Some(4));
}

#[test]
fn a_panel_that_panics_is_closed_for_good_and_gives_back_the_mouse() {
    let (mut scene, ada) = voting(Scene::range().expect_fault("panic in Vote's event"), 0);
    scene.click(ada, "Oops");
    scene.client_command(ada, "test_vote 0");
    assert_eq!(scene.client(ada).cursor(), None);
}

thread_local! {
    static CANNOT_BE_MADE: Cell<bool> = const { Cell::new(false) };
}

struct Fragile;

sdk::hud_element!(Fragile, HUD);

impl Default for Fragile {
    fn default() -> Self {
        assert!(!CANNOT_BE_MADE.get());
        Self
    }
}

impl HudElement for Fragile {
    fn draw(&mut self, _: &Client, _: Canvas, _: Element) {}
}

#[test]
fn an_element_that_panics_as_it_is_made_is_named_and_the_others_go_on() {
    CANNOT_BE_MADE.set(true);
    let (scene, ada) = voting(Scene::range().expect_fault("panic in Fragile's"), 0);
    assert!(scene.client(ada).panels().contains(&"Vote") && scene.client(ada).shows("100"));
}

#[test]
fn without_the_library_the_player_is_told_once_and_can_play() {
    let mut scene = Scene::range().without_vgui();
    let ada = scene.join();
    scene.client_command(ada, "test_vote 0; vgui_gallery");
    assert!(!scene.press_key(ada, Key::of('w')));
    let start = scene.player(ada).origin;
    scene.press(ada, scene::Buttons::FORWARD, 300);
    assert!(scene.player(ada).origin.distance(start) > 10.0);
    assert!(!scene.client(ada).screen().rectangles.is_empty(), "there is no plain HUD");
    assert_eq!(scene.client(ada).console().iter().filter(|line| line.contains("vgui_dll")).count(), 1);
}
