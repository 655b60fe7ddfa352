//! A player's hands on the keyboard and mouse.

use sdk::{Angles, Buttons, Vec3};

use crate::{Player, Scene};

/// The console command behind each button, without its `+` or `-`.
const COMMANDS: [(Buttons, &str); 14] = [
    (Buttons::FORWARD, "forward"),
    (Buttons::BACK, "back"),
    (Buttons::MOVE_LEFT, "moveleft"),
    (Buttons::MOVE_RIGHT, "moveright"),
    (Buttons::TURN_LEFT, "left"),
    (Buttons::TURN_RIGHT, "right"),
    (Buttons::JUMP, "jump"),
    (Buttons::DUCK, "duck"),
    (Buttons::WALK, "speed"),
    (Buttons::ATTACK, "attack"),
    (Buttons::ATTACK2, "attack2"),
    (Buttons::RELOAD, "reload"),
    (Buttons::USE, "use"),
    (Buttons::SCORES, "showscores"),
];

/// How long a tapped key stays down, and then up.
const TAP_MS: u32 = 50;

impl Scene {
    /// Puts buttons down until they are released. No time passes.
    #[track_caller]
    pub fn hold(&mut self, player: Player, buttons: Buttons) {
        self.send_buttons(player, '+', buttons);
    }

    /// Lets go of buttons. No time passes.
    #[track_caller]
    pub fn release(&mut self, player: Player, buttons: Buttons) {
        self.send_buttons(player, '-', buttons);
    }

    /// Holds buttons for `ms` milliseconds. Under lag, [`sync`](Self::sync) before looking at the server.
    #[track_caller]
    pub fn press(&mut self, player: Player, buttons: Buttons, ms: u32) {
        self.hold(player, buttons);
        self.wait_ms(ms);
        self.release(player, buttons);
    }

    /// Taps buttons ten times a second for `ms` milliseconds.
    #[track_caller]
    pub fn tap(&mut self, player: Player, buttons: Buttons, ms: u32) {
        for start in (0..ms).step_by(2 * TAP_MS as usize) {
            let left = ms - start;
            self.press(player, buttons, left.min(TAP_MS));
            self.wait_ms(left.saturating_sub(TAP_MS).min(TAP_MS));
        }
    }

    /// Turns a player's view. No time passes.
    #[track_caller]
    pub fn look(&mut self, player: Player, view: Angles) {
        self.remote(player).set_view_angles(<[f32; 3]>::from(view).into());
    }

    /// Turns a player's view to a point. No time passes.
    #[track_caller]
    pub fn look_at(&mut self, player: Player, point: impl Into<Vec3>) {
        let eyes = self.client(player).eyes();
        self.look(player, Angles::towards(point.into() - eyes));
    }

    /// Types at a player's console. No time passes.
    #[track_caller]
    pub fn type_command(&mut self, player: Player, text: &str) {
        self.remote(player).command(text);
    }

    /// Types at a player's console, and waits for the server's answer to arrive.
    #[track_caller]
    pub fn client_command(&mut self, player: Player, text: &str) {
        self.type_command(player, text);
        self.sync(player);
    }

    /// Waits until the server has all that a player has done, and their client has all that came of it.
    #[track_caller]
    pub fn sync(&mut self, player: Player) {
        let has_left = |scene: &Self| scene.remote(player).record().disconnected.is_some();
        self.wait_for("a client's commands to arrive", |scene| {
            has_left(scene) || scene.remote(player).is_idle()
        });
        let mark = self.remote(player).mark();
        self.wait_for("the server's answer", |scene| {
            has_left(scene) || scene.remote(player).has_caught_up(mark)
        });
    }

    #[track_caller]
    fn send_buttons(&mut self, player: Player, sign: char, buttons: Buttons) {
        for (_, command) in COMMANDS.iter().filter(|(button, _)| buttons.contains(*button)) {
            self.type_command(player, &format!("{sign}{command}"));
        }
    }
}
