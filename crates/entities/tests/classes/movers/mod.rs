//! Doors, buttons, lifts and their kin.

mod buttons;
mod doors;
mod faults;
mod peer;
mod rides;
mod spinning;
mod wheels;

use entities::movers::Opening;
use scene::{Buttons, Player, Scene, Vec3};
use sdk::{Edict, Entity, Gate, Keys, Use, link_entity, log};

use crate::printed;

/// Stands across the way of a player who walks east from the middle of the range.
const LEAF: [f32; 6] = [100.0, -64.0, 0.0, 108.0, 64.0, 128.0];
/// Within reach of a player in the middle of the range.
const PANEL: [f32; 6] = [40.0, -16.0, 40.0, 64.0, 16.0, 72.0];
const FLOOR: [f32; 6] = [-128.0, -128.0, 0.0, 128.0, 128.0, 16.0];
const OVERHEAD: [f32; 3] = [0.0, 0.0, 300.0];

/// Says how it was used.
#[derive(Keys)]
struct Listener;

link_entity!(test_listener => Listener);

impl Entity for Listener {
    fn used(&mut self, me: Edict, usage: Use) {
        log::info!("{} hears {:?}", me.targetname(), usage.kind);
    }
}

/// A master that starts shut, and that each use flips.
#[derive(Keys)]
struct Latch {
    is_open: bool,
}

link_entity!(test_latch => Latch);

impl Entity for Latch {
    fn spawn(&mut self, me: Edict) {
        me.set_gate(Gate::Shut);
    }

    fn used(&mut self, me: Edict, _: Use) {
        self.is_open = !self.is_open;
        me.set_gate(if self.is_open { Gate::Open } else { Gate::Shut });
    }
}

/// Says how its user could open each brush, as a bot would ask.
#[derive(Keys)]
struct Scout;

link_entity!(test_scout => Scout);

impl Entity for Scout {
    fn used(&mut self, me: Edict, _: Use) {
        let player = me.world().players().next().unwrap();
        for thing in me.world().edicts().filter(|thing| thing.origin().z == 200.0) {
            log::info!("door {} opens by {:?}", thing.origin().x, Opening::of(thing, *player));
        }
    }
}

/// The range, with a listener called `ear` and a latch called `latch`.
fn range() -> Scene {
    crate::range().point("test_listener", OVERHEAD, "targetname=ear").point(
        "test_latch",
        OVERHEAD,
        "targetname=latch",
    )
}

fn heard(scene: &Scene) -> usize {
    printed(scene, "ear hears")
}

/// The last entity of a class, which is the scene's and not the range's.
fn last(scene: &Scene, class: &str) -> scene::Entity {
    scene.entities_of_class(class).pop().unwrap()
}

fn angles(scene: &Scene, class: &str) -> Vec3 {
    last(scene, class).vars.angles.into()
}

/// A player in the middle of the range, facing east.
fn enter(scene: &mut Scene) -> Player {
    let ada = scene.join();
    stand(scene, ada, [0.0, 0.0, 37.0], 0.0);
    ada
}

fn stand(scene: &mut Scene, player: Player, at: [f32; 3], yaw: f32) {
    scene.teleport(player, at);
    scene.look(player, scene::Angles::new(0.0, yaw));
}

fn tap(scene: &mut Scene, player: Player, button: Buttons) {
    scene.press(player, button, 30);
    scene.wait_ms(30);
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
