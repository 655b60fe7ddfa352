use game::messages::Aces;
use scene::{Player, Scene};

use crate::{kill, range};

/// The names that have gold and silver, as a client has them.
fn aces(scene: &mut Scene, viewer: Player) -> [String; 2] {
    scene.wait_ms(150);
    let Aces { gold, silver } = scene.client(viewer).messages().pop().unwrap();
    let names = |has: &dyn Fn(usize) -> bool| {
        let players = scene.players().into_iter().map(|player| scene.player(player));
        players.filter(|it| has(it.entity.id.index())).map(|it| it.name).collect::<Vec<_>>().join(" ")
    };
    [names(&|index| index == usize::from(gold)), names(&|index| silver & 1 << (index - 1) != 0)]
}

fn score(scene: &mut Scene, killer: Player, victim: Player, kills: usize) {
    for _ in 0..kills {
        scene.wait_until(500, |scene| scene.player(victim).alive);
        scene.give(killer, "weapon_ak47");
        kill(scene, killer, victim);
    }
    scene.teleport(killer, [0.0, 100.0 * scene.player(killer).entity.id.index() as f32, 37.0]);
}

#[test]
fn gold_goes_by_kills_then_deaths_then_who_got_there_first() {
    let mut scene = range().set("mp_respawndelay", 0.3);
    let [ada, bo, cy] = ["GR", "GR", "BL"].map(|team| scene.join_team(team));
    assert_eq!(aces(&mut scene, ada), ["", ""]);
    score(&mut scene, bo, cy, 1);
    score(&mut scene, ada, cy, 1);
    assert_eq!(aces(&mut scene, ada), ["Bo", ""]);
    assert_eq!([ada, bo].map(|it| scene.client(it).shows("ACE")), [false, true]);
    scene.client_command(bo, "kill");
    assert_eq!(aces(&mut scene, ada), ["Ada", ""]);
    scene.leave(ada);
    let late = scene.connect("Dee");
    assert_eq!(aces(&mut scene, late), ["Bo", ""]);
}

#[test]
fn from_ten_kills_everyone_within_three_is_silver() {
    let mut scene = range().set("mp_respawndelay", 0.3);
    let [ada, bo, cy, dee] = ["GR", "GR", "GR", "BL"].map(|team| scene.join_team(team));
    for (killer, kills) in [(ada, 9), (bo, 7), (cy, 6)] {
        score(&mut scene, killer, dee, kills);
    }
    assert_eq!(aces(&mut scene, dee), ["Ada", ""]);
    score(&mut scene, ada, dee, 1);
    assert_eq!(aces(&mut scene, dee), ["Ada", "Bo"]);
    scene.leave(ada);
    assert_eq!(aces(&mut scene, dee), ["Bo", ""]);
}
