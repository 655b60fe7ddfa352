mod boss;
mod grunt;
mod gunner;
mod tables;
mod walking;

use scene::{Angles, EntityId, Player, Scene, Vec3};

const GRUNTS: &str = "config/grunts.csv";
const TOUGH: f32 = 1_000_000.0;

/// A player who will outlast any test, and who faces east.
fn victim(scene: &mut Scene, [x, y]: [f32; 2]) -> Player {
    let ada = scene.join_with("weapon_ak47");
    scene.teleport(ada, [x, y, 37.0]);
    scene.look(ada, Angles::default());
    scene.set_health(ada, TOUGH);
    ada
}

fn summon(scene: &mut Scene, class: &str, [x, y]: [f32; 2], keys: &[(&str, &str)]) -> EntityId {
    let origin = format!("{x} {y} 37");
    scene.create_entity(class, &[&[("origin", origin.as_str())], keys].concat())
}

fn place(scene: &Scene, id: EntityId) -> Vec3 {
    scene.entity(id).unwrap().origin()
}

fn harm(scene: &Scene, player: Player) -> f32 {
    TOUGH - scene.player(player).health
}

/// The props that are on show.
fn props(scene: &Scene, model: &str) -> Vec<scene::Entity> {
    let is_shown =
        |it: &scene::Entity| it.model.contains(model) && it.vars.effects & engine_abi::EF_NODRAW == 0;
    scene.entities_of_class("mt_prop").into_iter().filter(is_shown).collect()
}
