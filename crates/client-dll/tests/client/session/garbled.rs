use scene::{Buttons, Scene};

use super::told;

/// Bytes at the edges of what fields can hold, and those that mean something in a text.
const ODD_BYTES: &[u8] = b"\0\0\0\x01\x01\x02\x07\x20\x21\x7f\x80\xc0\xe7\xff\xff#%s1\\Ry\n";

#[test]
fn no_short_long_or_garbled_message_panics_any_part_of_the_client() {
    let mut scene = Scene::range();
    let ada = scene.join();
    scene.join();
    scene.hold(ada, Buttons::SCORES);
    scene.wait_ms(100);
    let mut names = scene.client(ada).engine().hooked_messages();
    // Another version ends the connection, and has a test of its own.
    names.retain(|name| name != "Protocol");
    assert!(
        ["ShowMenu", "Radar", "WeaponPart"].iter().all(|&name| names.contains(&name.into())),
        "{names:?}"
    );
    let mut random = fastrand::Rng::with_seed(6);
    for length in (0..24).chain([191, 192, 2048]).cycle().take(27 * 6) {
        for name in &names {
            let byte = |_| {
                if random.u8(..4) == 0 { random.u8(..) } else { ODD_BYTES[random.usize(..ODD_BYTES.len())] }
            };
            let data: Vec<u8> = (0..length).map(byte).collect();
            scene.client(ada).engine().deliver(name, &data);
            // Before the next InitHUD clears it away.
            scene.client(ada).look();
        }
        // A scene fails at any panic that the SDK has caught.
        scene.wait_ms(10);
    }
    assert!(told(&scene, ada, "is too short") > 0);
}
