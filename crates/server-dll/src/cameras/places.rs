//! Where the fixed cameras are: as the map's config file says, or else wherever there is a good view.

use entities::zones::Zone;
use formats::map_cameras::Viewpoint;
use game::cameras::distinct_zones;
use sdk::camera::{Pose, keep_clear};
use sdk::{Angles, Contents, Edict, Hull, Obstacles, Vec3, World};

const SITE_DISTANCE: f32 = 400.0;
/// Steep first, which sees over crates. Low ceilings need the other.
const SITE_PITCHES: [f32; 2] = [32.0, 12.0];
const WAIST: f32 = 40.0;
const LONGEST_DROP: f32 = 256.0;

/// One that is inside a wall would show nothing.
fn usable(world: &World, name: &str, view: Option<&Viewpoint>) -> Option<Pose> {
    let &Viewpoint { origin, pitch, yaw } = view?;
    if matches!(world.contents(origin), Contents::Solid | Contents::Sky) {
        let path = super::config_path(&world.map_name());
        world.warn_once(&format!("{path}: {name} is inside a wall or the sky, and is not used"));
        return None;
    }
    Some(Pose { origin, angles: Angles::new(pitch, yaw) })
}

pub fn opening(world: &World) -> Option<Pose> {
    usable(world, "opening", super::settings(world).opening.as_ref())
}

/// The middles of the bomb sites, from A on.
pub fn sites(world: &World) -> Vec<Vec3> {
    distinct_zones(Zone::BombSite.all(world).map(Edict::center))
}

pub fn site_camera(world: &World, index: u8) -> Option<Pose> {
    let (middle, letter) = (*sites(world).get(usize::from(index))?, char::from(b'a' + index));
    let given = usable(world, &format!("site_{letter}"), super::settings(world).sites.get(&letter));
    given.or_else(|| widest_view(world, subject_near(world, middle)?))
}

/// A place at waist height. A site often has a crate in its very middle.
fn subject_near(world: &World, middle: Vec3) -> Option<Vec3> {
    let offsets = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z];
    let places = [48.0, 96.0, 160.0].into_iter().flat_map(|reach| offsets.map(|way| middle + way * reach));
    let mut falls =
        places.map(|at| world.trace(at, at - Vec3::Z * LONGEST_DROP, Hull::Crouching, Obstacles::Scenery));
    let landing = falls.find(|fall| !fall.started_solid)?.end;
    Some(world.trace(landing, landing + Vec3::Z * WAIST / 2.0, Hull::Crouching, Obstacles::Scenery).end)
}

fn widest_view(world: &World, subject: Vec3) -> Option<Pose> {
    let ways = SITE_PITCHES
        .into_iter()
        .flat_map(|pitch| (0..12).map(move |step| Angles::new(pitch, step as f32 * 30.0 + 15.0)));
    let poses =
        ways.map(|angles| keep_clear(world, subject, Pose::backed_from(subject, angles, SITE_DISTANCE)));
    poses.min_by_key(|pose| (SITE_DISTANCE - pose.origin.distance(subject)).round() as i32)
}
