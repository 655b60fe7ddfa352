//! The main menu on the real Xash3D client, by the mouse alone.

use std::fs;
use std::time::Duration;

use super::client::Client;

/// The screen is 800 by 450, and layouts are written for a height of 480.
const SCALE: f32 = 450.0 / 480.0;
const ROOM: f32 = 182.0;
const BAGS: f32 = 302.0;
const DISCONNECT: f32 = 136.0;
const QUIT: f32 = 440.0;

impl Client {
    /// The engine reads the cursor once a frame, and a software renderer's frames are long.
    fn click(&mut self, [x, y]: [f32; 2], button: u8) {
        for event in
            [format!("mousemove {x:.0} {y:.0}"), format!("mousedown {button}"), format!("mouseup {button}")]
        {
            self.input(&event);
            self.console.run_for(Duration::from_millis(400));
        }
    }

    fn click_home(&mut self, y: f32) {
        self.click([80.0 * SCALE, y * SCALE], 1);
    }

    fn click_page(&mut self, x: f32, y: f32) {
        self.click([400.0 + (x - 136.0) * SCALE, 225.0 + (y - 210.0) * SCALE], 1);
    }

    /// Whether it has been said already or is said later.
    #[track_caller]
    fn expect(&mut self, text: &str) {
        if !self.console.lines.iter().any(|line| line.contains(text)) {
            self.console.wait_for(text);
        }
    }
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, Xvfb and xdotool"]
fn the_mouse_alone_changes_a_bag_makes_a_room_plays_comes_back_and_quits() {
    // The buttons have the server say what is in the hand, and how the room was set up.
    let mut ada = Client::launch(&["+bind", "MOUSE2", "drop", "+bind", "MWHEELUP", "exec report"]);
    fs::write(ada.file("report.cfg"), "sv_enttools_enable 1\ncmd ent_list weaponbox\nmt_players\nmt_mode\n")
        .unwrap();
    ada.expect("Time to first frame");

    ada.click_home(BAGS);
    ada.click_page(330.0, 211.0);
    ada.click_page(330.0, 321.0);
    ada.click_home(ROOM);
    ada.click_page(350.0, 199.0);
    ada.click_page(350.0, 273.0);
    ada.click_page(370.0, 392.0);
    ada.expect("client connected");
    // The intro, and the round's freeze.
    ada.console.run_for(Duration::from_secs(11));
    ada.click([400.0, 225.0], 3);
    ada.click([400.0, 225.0], 4);
    ada.expect("\"mt_mode\" is \"elimination");
    ada.expect("w_p90.mdl");
    assert_eq!(
        ada.console.lines.iter().filter(|line| line.contains(" GR ") || line.contains(" BL ")).count(),
        10
    );

    // The menu's textures must not cost the engine one of the map's.
    assert!(!ada.console.lines.iter().any(|line| line.contains("Unable to find")));

    ada.click([400.0, 225.0], 2);
    ada.click_home(DISCONNECT);
    ada.expect("disconnected from server");
    assert!(fs::read_to_string(ada.file("config.cfg")).unwrap().contains("cl_bag1 \"p90 glock18 knife"));
    ada.input(&format!("mousemove 75 {:.0} sleep 0.5 click 1", QUIT * SCALE));
    ada.expect("Issuing host shutdown");
}
