//! One frame of the server.

use engine_abi::{EF_MUZZLEFLASH, EF_NOINTERP};

use super::Engine;
use crate::outgoing::Outgoing;

impl Engine {
    pub fn run_frame(&self) {
        self.run_buffered_commands();
        if !self.level.active.get() || self.is_stopped() {
            return;
        }
        let seconds = self.frame_time.get();
        self.globals.frametime().set(seconds as f32);
        self.read_packets();
        self.globals.frametime().set(seconds as f32);
        self.simulate();
        self.level.time.update(|time| time + seconds);
        self.clock.update(|clock| clock + seconds);
        self.messages.announce_new();
        self.send_view_angles();
        self.send_packets();
        for ent in self.edicts.used() {
            ent.effects().update(|effects| effects & !(EF_NOINTERP | EF_MUZZLEFLASH));
        }
    }

    /// A bot is sent nothing, so its `fixangle` stays set until the game clears it.
    fn send_view_angles(&self) {
        for slot in self.clients.in_game().filter(|slot| !slot.is_fake.get()) {
            let player = self.player(slot);
            match player.fixangle().take() {
                0 => {}
                2 => {
                    let turn = player.avelocity().get();
                    player.avelocity().set(turn.with_y(0.0));
                    slot.send(Outgoing::AddYaw(turn.y));
                }
                _ => slot.send(Outgoing::SetAngles(player.angles().get())),
            }
        }
    }
}
