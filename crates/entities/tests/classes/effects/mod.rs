mod beams;
mod floods;
mod particles;
mod screen;
mod sounds;
mod sprites;

use scene::host::SeenEntity;
use scene::{Player, Scene};

const HUM: &str = "doors/doormove1.wav";
const BANG: &str = "doors/doorstop1.wav";
/// It has 14 frames.
const FIREBALL: &str = "sprites/zerogxplode.spr";
const BEAM: &str = "sprites/laserbeam.spr";

/// The entities of one model in a player's last frame.
fn seen(scene: &Scene, player: Player, model: &str) -> Vec<SeenEntity> {
    scene.client(player).screen().entities.into_iter().filter(|entity| entity.model == model).collect()
}

fn fire_and_wait(scene: &mut Scene, name: &str, ms: u32) {
    scene.fire(name);
    scene.wait_ms(ms);
}

/// What `read` gives every 50 ms for a while.
fn watch<T>(scene: &mut Scene, ms: u32, read: impl Fn(&Scene) -> T) -> Vec<T> {
    let mut sample = || {
        scene.wait_ms(50);
        read(scene)
    };
    (0..ms / 50).map(|_| sample()).collect()
}

fn distinct<T: PartialEq>(mut values: Vec<T>) -> Vec<T> {
    values.dedup();
    values
}
