//! Whatever would stop GoldSrc is refused first. The host stops as GoldSrc does, which fails a scene.

use game::messages::RoundState;
use sdk::{Channel, Edict, Entity, Keys, Message, MoveType, Solid, SpawnError, Use, Vec3, link_entity, log};

use crate::{printed, range};

#[derive(Debug, PartialEq, Message)]
struct Speech {
    words: String,
    volume: u8,
}

#[derive(Default, Keys)]
struct Filler;

link_entity!(test_filler => Filler);

impl Entity for Filler {}

#[derive(Keys)]
struct Glutton {
    #[key]
    wants: String,
}

link_entity!(test_glutton => Glutton);

impl Entity for Glutton {
    fn spawn(&mut self, me: Edict) {
        match self.wants.as_str() {
            "models" => {
                (0..600).for_each(|number| drop(me.world().precache_model(&format!("m/{number}.mdl"))))
            }
            "sounds" => (0..600).for_each(|number| _ = me.world().precache_sound(&format!("s/{number}.wav"))),
            "room" => while me.world().create(Filler, Vec3::ZERO).is_ok() {},
            "bad art" => {
                ["gone.mdl", "junk.mdl", "*999", ""].iter().for_each(|path| assert!(!me.set_model(path)))
            }
            _ => {}
        }
    }

    fn start(&mut self, me: Edict) {
        if self.wants == "an early word" {
            me.world().broadcast(&Speech { words: "early".into(), volume: 1 });
            log::info!("spoke early");
        }
    }

    fn used(&mut self, me: Edict, _: Use) {
        let world = me.world();
        match self.wants.as_str() {
            "edicts" => {
                let refusal =
                    std::iter::repeat_with(|| world.create(Filler, Vec3::ZERO)).find_map(Result::err);
                assert!(matches!(refusal, Some(SpawnError::Full(_))));
                log::info!("made {}", world.of_class("test_filler").count());
                world.of_class("test_filler").for_each(Edict::remove);
            }
            "late art" => {
                me.set_model("m/0.mdl");
                me.play(Channel::Auto, "s/0.wav");
            }
            "bad physics" => {
                me.set_solid(Solid::Brush);
                me.set_move_type(MoveType::Walk);
                me.set_size(Vec3::ONE, -Vec3::ONE);
                me.set_origin(Vec3::NAN);
                me.set_velocity(Vec3::ZERO.normalize());
                world.edicts().take(2).for_each(Edict::remove);
            }
            _ => world.broadcast(&Speech { words: "火".repeat(100), volume: 11 }),
        }
    }
}

fn with_glutton(wants: &str) -> scene::Scene {
    let (model, sound) =
        (content::file("models/mt/w_knife.mdl").unwrap(), content::file("sound/mt/pickup.wav").unwrap());
    let copies = if wants.ends_with("s") { 600 } else { 1 };
    let stocked = (0..copies).fold(range(), |scene, number| {
        scene.file(&format!("m/{number}.mdl"), model).file(&format!("sound/s/{number}.wav"), sound)
    });
    stocked
        .file("junk.mdl", &model[..300])
        .entities(&format!(r#"{{ "classname" "test_glutton" "targetname" "pig" "wants" "{wants}" }}"#))
}

fn feed(scene: &mut scene::Scene) -> scene::Player {
    let ada = scene.players().first().copied().unwrap_or_else(|| scene.join());
    scene.use_entity(scene.entity_named("pig").unwrap().id, ada);
    scene.wait_ms(50);
    ada
}

#[test]
fn full_precache_tables_name_who_went_without() {
    for (wants, cause) in [("models", "all 512 model slots"), ("sounds", "all 512 sound slots")] {
        let mut scene = with_glutton(wants);
        scene.join();
        let warning = scene.console().into_iter().find(|line| line.contains(cause)).unwrap();
        assert!(warning.contains("test_glutton \"pig\""), "{warning}");
    }
}

#[test]
fn missing_damaged_and_late_art_is_done_without() {
    let scene = with_glutton("bad art");
    assert_eq!(printed(&scene, "goes without the model"), 4);
    assert_eq!(printed(&scene, "\"gone.mdl\": no such file"), 1);

    let mut scene = with_glutton("late art");
    feed(&mut scene);
    feed(&mut scene);
    assert_eq!(printed(&scene, "not precached while the map was loading"), 2);
}

#[test]
fn spawning_until_full_is_an_error_and_freed_edicts_rest() {
    let mut scene = with_glutton("edicts");
    feed(&mut scene);
    feed(&mut scene);
    scene.wait_ms(1500);
    feed(&mut scene);
    let made: Vec<u32> =
        scene.console().iter().filter_map(|line| line.strip_prefix("made ")?.parse().ok()).collect();
    assert!(made[0] > 800 && made[1] == 0 && made[2] >= made[0], "{made:?}");
}

#[test]
fn entities_made_while_loading_leave_room_for_the_rest_of_the_map() {
    let keys = |class: &str| format!("{{ \"classname\" \"{class}\" \"wants\" \"room\" }}\n");
    let mut map = content::file("maps/mt_range.bsp").unwrap().to_vec();
    let text = ["worldspawn", "test_glutton"].map(keys).concat() + &keys("info_player_start").repeat(100);
    let entity_lump = [map.len(), text.len()].map(|number| (number as u32).to_le_bytes()).concat();
    map[4..12].copy_from_slice(&entity_lump);
    map.extend(text.bytes());
    let scene = range().file("maps/mt_range.bsp", map);
    assert_eq!(scene.entities_of_class("info_player_start").len(), 100);
    assert!(scene.entities_of_class("test_filler").len() > 700);
}

#[test]
fn physics_that_would_stop_the_engine_is_refused() {
    let mut scene = with_glutton("bad physics");
    let ada = feed(&mut scene);
    assert_eq!(printed(&scene, "warning: test_glutton \"pig\""), 4);
    assert_eq!(printed(&scene, "cannot be removed"), 2);
    assert!(scene.player(ada).alive);
}

#[test]
fn a_long_message_is_cut_to_fit() {
    let mut scene = with_glutton("a word");
    let ada = feed(&mut scene);
    assert_eq!(scene.client(ada).messages::<Speech>(), [Speech { words: "火".repeat(63), volume: 11 }]);
}

#[test]
fn n2_nothing_is_sent_while_the_server_activates_and_the_state_follows_in_play() {
    let mut scene = with_glutton("an early word");
    let ada = scene.join();
    let states = scene.client(ada).messages::<RoundState>().len();
    // Only on a change of map is anyone connected while the server activates.
    scene.arrange(ada, |scene| {
        scene.server_command("changelevel mt_range");
        scene.wait_until(5000, |scene| scene.player(ada).alive);
    });
    scene.wait_ms(500);
    assert_eq!((printed(&scene, "spoke early"), printed(&scene, "in the frame that registered it")), (2, 0));
    assert!(scene.client(ada).messages::<Speech>().is_empty());
    assert!(scene.client(ada).messages::<RoundState>().len() > states);
    feed(&mut scene);
    assert_eq!(scene.client(ada).messages::<Speech>().len(), 1);
}

sdk::commands! {
    /// Asks about the world.
    server "test_survey" => survey;
}

fn survey(world: &sdk::World, _: &sdk::Args) -> sdk::CommandResult {
    let trace = world.trace(Vec3::Z * 64.0, Vec3::Z * 65.0, sdk::Hull::Point, sdk::Obstacles::All);
    world.print(&format!("{} {:?}", trace.started_solid, world.create(Filler, Vec3::ZERO).err()));
    Ok(())
}

#[test]
fn with_no_map_the_engine_is_not_asked_about_the_world() {
    use scene::host::{Config, Files, Host};
    let config = Config::new(Files::default().with_embedded(content::files()));
    let mut host = Host::new(sdk::embed::server().unwrap(), config).unwrap();
    assert_eq!(host.command("test_survey").unwrap(), ["true Some(NotNow)"]);
    host.load_map("mt_range").unwrap();
    assert_eq!(host.command("test_survey").unwrap(), ["false None"]);
}
