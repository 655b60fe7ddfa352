//! The SDK's behaviours and children, on entities that know nothing of them.

use scene::{Scene, Vec3};
use sdk::{Behaviour, Damage, Edict, Mount, Use, World};

/// Adds this much health a second, and to what a hit has left.
struct Mending(f32);

impl Behaviour for Mending {
    fn period(&self) -> f32 {
        0.25
    }

    fn update(&mut self, me: Edict, seconds: f32) {
        me.set_health(me.health() + self.0 * seconds);
    }

    fn hurt(&mut self, me: Edict, damage: Damage) {
        me.world().print(&format!("{me} felt {:.0}, and has {:.0} left", damage.amount, me.health()));
    }

    fn used(&mut self, me: Edict, _: Use) {
        me.detach::<Self>();
    }
}

struct Faulty;

impl Behaviour for Faulty {
    fn update(&mut self, _: Edict, _: f32) {
        panic!("a modder's bug");
    }
}

fn named<'w>(world: &'w World, name: &str) -> Edict<'w> {
    world.named(name).next().unwrap()
}

sdk::commands! {
    /// Attaches a behaviour to a named entity, or to the first player.
    server "test_attach mending|faulty|mount|faster NAME" => |world, args| {
        let name: String = args.get(1)?;
        let it = world.named(&name).next().or(world.players().next().map(|it| *it)).unwrap();
        match args.get::<String>(0)?.as_str() {
            "mending" => it.attach(Mending(10.0)),
            "faulty" => it.attach(Faulty),
            "mount" => it.attach(Mount { offset: Vec3::new(10.0, 5.0, 40.0) }),
            _ => it.behaviour(|mending: &mut Mending| mending.0 *= 10.0).ok_or("it has none")?,
        }
        world.print(&format!("{} mending", world.having::<Mending>().count()));
        Ok(())
    };
    /// Makes one named entity the child of another.
    server "test_parent CHILD PARENT" => |world, args| {
        named(world, &args.get::<String>(0)?).set_parent(Some(named(world, &args.get::<String>(1)?)));
        Ok(())
    };
}

fn with_targets() -> Scene {
    let add = |scene: Scene, name| {
        scene.point("info_target", [100.0, 0.0, 0.0], &format!("targetname={name}; angles=0 90 0"))
    };
    ["a", "b", "c"].into_iter().fold(crate::range(), add)
}

fn gain(scene: &mut Scene, name: &str) -> f32 {
    let before = scene.named(name).vars.health;
    scene.wait_ms(2000);
    (scene.named(name).vars.health - before).round()
}

#[test]
fn a_behaviour_is_updated_found_by_type_replaced_and_detached() {
    let mut scene = with_targets();
    scene.join();
    assert!(scene.server_command("test_attach faster a")[0].contains("it has none"));
    scene.server_command("test_attach mending a; test_attach mending a");
    assert_eq!(scene.server_command("test_attach mending b"), ["2 mending"]);
    scene.server_command("test_attach faster b");
    scene.wait_ms(100);
    assert_eq!(["a", "b", "c"].map(|name| gain(&mut scene, name)), [20.0, 200.0, 0.0]);
    scene.fire("a");
    assert_eq!(gain(&mut scene, "a"), 0.0);
}

#[test]
fn a_players_behaviour_hears_of_a_hit_after_the_player_has_taken_it() {
    let mut scene = crate::range();
    let [_, bo] = crate::duel(&mut scene, 200.0);
    scene.server_command("test_attach mending ada");
    crate::shoot(&mut scene, bo);
    let line = scene.console().into_iter().find(|line| line.contains("felt")).unwrap();
    assert!(line.contains("\"Ada\"") && !line.contains("has 10"), "{line}");
}

#[test]
fn one_that_panics_is_named_and_detached_and_the_others_go_on() {
    let mut scene = with_targets().expect_fault("a modder's bug");
    scene.server_command("test_attach faulty a; test_attach mending a");
    scene.wait_ms(100);
    assert_eq!(gain(&mut scene, "a"), 20.0);
    assert_eq!(crate::printed(&scene, "Faulty of info_target \"a\""), 1);
}

#[test]
fn children_ride_on_a_parent_and_go_with_it_but_cannot_be_its_ancestors() {
    let mut scene = with_targets();
    scene.server_command("test_parent b a; test_parent c b; test_attach mount b; test_parent a c");
    scene.wait_ms(50);
    assert_eq!(crate::printed(&scene, "its own ancestor"), 1);
    assert_eq!(
        ["b", "c"].map(|name| scene.named(name).origin().round()),
        [Vec3::new(95.0, 10.0, 40.0), Vec3::X * 100.0]
    );
    scene.remove_entity(scene.named("a").id);
    scene.wait_ms(50);
    assert!(["b", "c"].iter().all(|name| scene.entity_named(name).is_none()));
}
