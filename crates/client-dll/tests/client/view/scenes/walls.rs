//! Scenes on other people's maps, judged by each map's own tree and not by the engine's traces.

use std::path::{Path, PathBuf};
use std::{env, fs};

use formats::bsp::{Bsp, contents};
use scene::{Angles, Buttons, Player, Scene, Vec3};

use crate::view::camera;

const STANDING: usize = 1;

struct Map {
    bsp: Bsp,
    scene: Scene,
}

fn maps() -> Vec<PathBuf> {
    let shared = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/maps");
    let folder = env::var_os("MINDTEAM_MAPS").map_or_else(shared, PathBuf::from);
    assert!(folder.exists() || env::var_os("MINDTEAM_REQUIRE_SHARED").is_none(), "{folder:?} is missing");
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut maps = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|it| it == "bsp")));
    maps.sort();
    maps
}

impl Map {
    fn load(path: &Path) -> Self {
        let (file, name) = (fs::read(path).unwrap(), path.file_stem().unwrap().to_str().unwrap());
        let scene = Scene::on(name)
            .file(&format!("maps/{name}.bsp"), file.clone())
            .command_ms(20)
            .server_frame_ms(20);
        let scene = scene.set("mp_respawn_immunitytime", 0).set("mp_fraglimit", 0).set("mp_timelimit", 0);
        Self { bsp: Bsp::parse(&file).unwrap(), scene }
    }

    /// Brushes count too, if they are solid, seen, and at rest unturned.
    fn is_solid(&self, hull: usize) -> impl Fn(Vec3) -> bool + use<'_> {
        let brushes = self.scene.host().entities().into_iter().filter(|it| {
            it.vars.solid == engine_abi::SOLID_BSP
                && it.vars.angles == [0.0; 3]
                && it.vars.velocity == [0.0; 3]
        });
        let placed =
            brushes.filter_map(|it| Some((it.model.strip_prefix('*')?.parse::<usize>().ok()?, it.origin())));
        let models = Vec::from_iter(placed.chain([(0, Vec3::ZERO)]));
        move |at| {
            let inside = |&(model, origin): &(usize, Vec3)| {
                self.bsp.contents_at(&self.bsp.models[model], hull, (at - origin).into())
            };
            models.iter().map(inside).any(|it| [contents::SOLID, contents::SKY].contains(&it))
        }
    }

    /// A place for a player that is on a floor and hard against a wall, where there are those.
    fn tight_place(&self, random: &mut fastrand::Rng) -> Vec3 {
        let (is_blocked, is_solid) = (self.is_solid(STANDING), self.is_solid(0));
        let is_free = |at: Vec3| !is_blocked(at) && !is_solid(at) && !is_solid(at + Vec3::Z * 35.0);
        let slide = |from: Vec3, step: Vec3| {
            (0..400).fold(from, |at, _| if is_free(at + step) { at + step } else { at })
        };
        let open = Vec::from_iter(self.bsp.leaves.iter().filter(|leaf| leaf.contents == contents::EMPTY));
        let anywhere = std::iter::repeat_with(|| {
            let leaf = random.choice(&open).unwrap();
            Vec3::from_array(
                [0, 1, 2].map(|axis| f32::from(random.i16(leaf.mins[axis]..=leaf.maxs[axis])) + 0.5),
            )
        });
        let start = anywhere.take(100_000).find(|&at| is_free(at)).unwrap();
        slide(slide(start, Vec3::NEG_Z * 4.0), Angles::new(0.0, random.f32() * 360.0).forward() * 2.0)
    }

    fn put(&mut self, player: Player, at: Vec3, view: Angles) {
        let entity = self.scene.player(player).entity.id;
        self.scene.act(|host| host.set_velocity(entity, Vec3::ZERO).and(host.set_origin(entity, at)));
        self.scene.look(player, view);
    }
}

#[test]
fn the_death_camera_is_never_inside_a_wall() {
    let each: usize = env::var("MINDTEAM_DEATHS").map_or(20, |count| count.parse().unwrap());
    let (mut deaths, mut shot, mut frames, mut squeezed) = (0, 0, 0, 0);
    for path in maps() {
        let (mut map, mut random) = (Map::load(&path), fastrand::Rng::with_seed(8));
        let [ada, bo] = ["GR", "BL"].map(|team| map.scene.join_team(team));
        for death in 0..each {
            map.scene.set_cvar("mp_respawndelay", 0.1);
            map.scene.wait_until(10_000, |scene| scene.player(ada).alive && scene.player(bo).alive);
            map.scene.client_command(bo, "give weapon_ak47");
            map.scene.wait_ms(1000);
            let (place, yaw) = (map.tight_place(&mut random), random.f32() * 360.0);
            let ways = (0..8).map(|step| place + Angles::new(0.0, yaw + 45.0 * step as f32).forward() * 70.0);
            let opposite = ways.into_iter().find(|&at| !map.is_solid(STANDING)(at));
            // Every tenth is watched into the fixed view.
            let seconds = if death % 10 == 0 { 4.4 } else { 0.6 };
            map.scene.set_cvar("mp_respawndelay", seconds);
            map.put(ada, place, Angles::new(0.0, yaw));
            opposite.inspect(|&at| map.put(bo, at, Angles::towards(place - at) + Angles::new(10.0, 0.0)));
            map.scene.set_health(ada, 1.0);
            map.scene.wait_ms(160);
            map.scene.press(bo, Buttons::ATTACK, 60);
            shot += usize::from(!map.scene.player(ada).alive);
            map.scene.type_command(ada, "kill");
            map.scene.wait_ms(60);
            let (mut was_watched, mut is_squeezed) = (false, false);
            while !map.scene.player(ada).alive {
                let (screen, is_solid) = (map.scene.client(ada).screen(), map.is_solid(0));
                let [forward, right, up] = Angles::from(screen.angles.to_array()).axes();
                let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                    .map(|(x, y)| forward * 4.0 + right * 4.0 * x + up * 3.0 * y);
                for point in corners.into_iter().chain([Vec3::ZERO]).map(|offset| screen.origin + offset) {
                    assert!(
                        !is_solid(point),
                        "{path:?}, death {death} at {place}: {point} from {}",
                        screen.origin
                    );
                }
                (was_watched, is_squeezed) = (true, (screen.origin - place).truncate().length() < 60.0);
                frames += 1;
                drop(is_solid);
                map.scene.wait_ms(20);
            }
            (deaths, squeezed) = (deaths + usize::from(was_watched), squeezed + usize::from(is_squeezed));
        }
    }
    println!(
        "{deaths} deaths, {shot} by a bullet, {frames} frames; a wall brought the camera in {squeezed} times"
    );
    assert!(deaths >= maps().len() * each * 9 / 10 && squeezed * 4 >= deaths && shot * 4 >= deaths);
}

#[test]
fn a_map_with_no_config_gets_scenes_from_its_spawn_points_that_keep_out_of_walls() {
    for path in maps() {
        let mut map = Map::load(&path);
        let (ada, name) = (map.scene.join(), path.file_stem().unwrap().to_str().unwrap().to_owned());
        for scene in ["GR intro", "BL switch"] {
            map.scene.server_command(&format!("halftime preview {name} {scene}"));
            map.scene.wait_ms(200);
            let mut furthest = 0.0_f32;
            for _ in 0..20 {
                map.scene.wait_ms(200);
                let entities = map.scene.client(ada).screen().entities;
                let actors = Vec::from_iter(
                    entities.iter().filter(|it| it.state.number == 0 && it.state.weaponmodel != 0),
                );
                let (is_solid, at) = (map.is_solid(0), camera(&map.scene, ada));
                assert!(actors.len() == 5 && !is_solid(at), "{name} {scene} {at}");
                assert!(actors.iter().all(|actor| !is_solid(actor.origin)), "{name} {scene}");
                furthest = furthest.max(at.distance(actors[0].origin));
            }
            assert!(furthest > 60.0, "{name} {scene}: the camera is only {furthest} from the leader");
        }
    }
}
