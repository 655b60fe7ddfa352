//! A screen with every element on it, each as full as it gets.

use scene::{Buttons, Player, Scene};

use super::{deliver, resize, stand};

/// The AK-47 has two rounds and no more.
pub fn with_short_gun(scene: Scene) -> Scene {
    scene.file("config/weapons.toml", "format = 1\n[weapons.weapon_ak47.gun]\nmagazine = 2\nreserve = 0")
}

/// Messages stand in for the play that would bring it all about at once.
pub fn everything(scene: Scene, size: [i32; 2]) -> (Scene, Player) {
    let mut scene = with_short_gun(scene);
    let ada = scene.join_team("GR");
    resize(&mut scene, ada, size);
    let rival = scene.connect(&"W".repeat(31));
    scene.client_command(rival, "join bl");
    let mate = scene.join_team("GR");
    stand(&mut scene, mate, [-200.0, 100.0], 0.0);
    stand(&mut scene, ada, [0.0, 0.0], 90.0);
    for weapon in ["weapon_c4", "weapon_hegrenade", "weapon_flashbang", "weapon_smokegrenade", "weapon_ak47"]
    {
        scene.give(ada, weapon);
    }
    scene.press(ada, Buttons::ATTACK, 400);

    let now = scene.host().time() as f32;
    let send = |name: &str, fields: &[&[u8]]| deliver(&scene, ada, name, fields);
    send("ModeName", &[b"ghost\0"]);
    round(&scene, ada, false);
    send("BombState", &[&[0, 1], &300_i16.to_le_bytes(), &[0, 0], &(now + 30.0).to_le_bytes()]);
    send("Aces", &[&[1, 0, 0, 0, 0]]);
    send("Battery", &[&[100, 0]]);
    send("BarTime", &[&[2, 0]]);
    send("Damage", &[&[0, 9, 2, 0, 0, 0], &[0, 4, 0, 0, 0, 0]]);
    send("TextMsg", &[&[4], "A notice that is long enough to wrap. ".repeat(3).as_bytes(), &[0]]);
    for zone in ["c4", "buyzone", "escape"] {
        send("StatusIcon", &[&[1], zone.as_bytes(), &[0, 0, 160, 0]]);
    }
    let kills = [(2, 3, "m249"), (0, 3, "world"), (2, 2, "trigger_hurt"), (1, 2, "awp"), (1, 2, "hegrenade")];
    for (killer, victim, weapon) in kills {
        send("KillKind", &[&[1, 0, u8::from(weapon == "hegrenade")]]);
        send("DeathMsg", &[&[killer, victim], weapon.as_bytes(), &[0]]);
        send(
            "SayText",
            &[&[1, 2], b"Ada: ", "so many words ".repeat(usize::from(victim) * 2).as_bytes(), &[0]],
        );
    }
    scene.wait_ms(200);
    (scene, ada)
}

/// A round of one life at 188 to 99, which is either open or won by GR.
pub fn round(scene: &Scene, player: Player, is_decided: bool) {
    let decided = u8::from(is_decided);
    deliver(
        scene,
        player,
        "RoundState",
        &[&[188, 0, 99, 0, 200, 0], &[0; 4], &[decided, decided, 0, 1, 0, 0]],
    );
}
