//! Breakables, pushables, explosions and shooters.

mod breakables;
mod explosions;
mod pushables;
mod shooters;

use scene::{Buttons, Player, Scene};
use sdk::Vec3;

/// In the way of a player who has been put at the start.
const PANE: [f32; 6] = [100.0, -64.0, 0.0, 104.0, 64.0, 128.0];
const CRATE: [f32; 6] = [40.0, -24.0, 0.0, 88.0, 24.0, 48.0];

/// In the middle of the range, looking along x.
fn put_at_start(scene: &mut Scene, player: Player) {
    scene.teleport(player, [0.0, 0.0, 37.0]);
    scene.look_at(player, [2000.0, 0.0, 53.0]);
}

fn enter(scene: &mut Scene, weapon: &str) -> Player {
    let player = scene.join_with(weapon);
    put_at_start(scene, player);
    player
}

fn attack(scene: &mut Scene, player: Player) {
    scene.press(player, Buttons::ATTACK, 10);
    scene.wait_ms(600);
}

/// Where a player's client draws each model with this in its path.
fn drawn(scene: &Scene, player: Player, model: &str) -> Vec<Vec3> {
    let entities = scene.client(player).screen().entities;
    entities.iter().filter(|entity| entity.model.contains(model)).map(|entity| entity.origin).collect()
}

#[test]
fn no_figure_in_any_key_upsets_the_server() {
    let keys = "health explodemagnitude delay friction buoyancy iMagnitude m_iGibs m_flVelocity m_flVariance \
                m_flGibLife";
    for figure in ["0", "-1", "1e30", "-1e30", "1e-30"] {
        let given: String = keys.split(' ').map(|key| format!("{key}={figure};")).collect();
        let given =
            format!("{given} targetname=all; target=all; gibmodel=*1; shootmodel=models/woodgibs.mdl");
        let mut scene = crate::range()
            .brush("func_breakable", PANE, &format!("{given}; spawnflags=6"))
            .brush("func_pushable", CRATE, &format!("{given}; spawnflags=128"))
            .point("func_breakable", [0.0, 0.0, 200.0], &given)
            .point("func_pushable", [0.0, 0.0, 200.0], &given);
        for class in ["env_explosion", "gibshooter", "env_shooter"] {
            scene =
                scene.point(class, [300.0, 0.0, 100.0], &format!("{given}; spawnflags=3; scale={figure}"));
        }
        let ada = enter(&mut scene, "weapon_knife");
        scene.press(ada, Buttons::FORWARD, 300);
        scene.fire("all");
        scene.wait_ms(700);
        assert_eq!(crate::printed(&scene, "disabled"), 0, "{figure}");
        assert_eq!(scene.client(ada).sounds_played("bustglass"), 2, "{figure}");
    }
}
