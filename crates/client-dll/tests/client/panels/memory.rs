use scene::{Key, Player, Scene};
use sdk::client::Client;
use sdk::client::ui::{Canvas, Element, HudElement, Source};

use super::{is_open, typed};

const SWITCH: Key = Key::F1;
const PANELS: [(&str, &str); 6] = [
    ("Welcome", "showmotd"),
    ("Scoreboard", "+showscores"),
    ("TeamMenu", "-showscores; chooseteam"),
    ("BagChooser", "buy"),
    ("ServerMenu", "radio1"),
    ("Gallery", "slot10; vgui_gallery"),
];

/// Opens and closes a panel by a key, which takes none of the scene's time.
#[derive(Default)]
struct Switch(String);

sdk::hud_element!(Switch, Source::new("resource/ui/test_switch.res", "layout { Switch { visible 0 } }"));
sdk::commands! {
    /// Has F1 open and close a panel.
    client "test_switch PANEL" => |client, args| {
        let name = args.get(0)?;
        client.with_part(|switch: &mut Switch| switch.0 = name);
        Ok(())
    };
}

impl HudElement for Switch {
    fn key(&mut self, client: &Client, key: Key) -> bool {
        key == SWITCH && client.toggle_named(&self.0)
    }

    fn draw(&mut self, _: &Client, _: Canvas, _: Element) {}
}

fn close_and_open(scene: &Scene, player: Player, panel: &str, times: usize) {
    for time in 0..times {
        // The gallery keeps every key from the HUD's elements.
        for (key, is_wanted) in
            [(if panel == "Gallery" { Key::ESCAPE } else { SWITCH }, false), (SWITCH, true)]
        {
            scene.client(player).engine().key(key.0, true);
            assert_eq!(is_open(scene, player, panel), is_wanted, "{panel}");
        }
        // Drawing each time would take a minute.
        if time % 50 == 0 {
            scene.client(player).look();
        }
    }
}

#[test]
fn n8_opening_and_closing_every_panel_10000_times_leaves_memory_level() {
    let mut scene = Scene::range();
    let ada = scene.join();
    for (panel, command) in PANELS {
        typed(&mut scene, ada, &format!("test_switch {panel}; {command}"));
        close_and_open(&scene, ada, panel, 51);
        let grown = allocation_counter::measure(|| close_and_open(&scene, ada, panel, 10_001));
        assert!(grown.count_total > 10_000, "{panel} was not made afresh");
        assert_eq!(grown.bytes_current, 0, "{panel}");
    }
}
