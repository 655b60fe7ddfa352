//! Where players come to life.

use game::Team;
use sdk::{Angles, Edict, Handle, Hull, Obstacles, Player, Vec3, World, log};

/// A little more than a player is wide.
const STEP: f32 = 40.0;
const RINGS: i32 = 4;

/// A place to stand, and a way to face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub origin: Vec3,
    pub view: Angles,
}

impl Spot {
    fn of(marker: Edict) -> Self {
        // A marker set exactly on the floor would leave the player stuck in it.
        Self { origin: marker.origin() + Vec3::Z, view: Angles::new(0.0, marker.angles().yaw) }
    }

    /// Where a player with no team looks at the map from.
    pub fn overlook(world: &World) -> Self {
        let Some(marker) = world.of_class("info_intermission").next() else {
            return Team::ALL.into_iter().find_map(|team| markers(world, team).pop()).unwrap_or_default();
        };
        let target = world.named(&marker.target()).next().map(Edict::origin);
        let view = target.map_or(marker.angles(), |target| Angles::towards(target - marker.origin()));
        Self { origin: marker.origin(), view }
    }

    /// Here if `player` fits, or else the nearest free place in plain sight of here.
    pub fn free_for(self, player: Player) -> Self {
        let world = player.world();
        let ring = |radius: i32| {
            let square = (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| (x, y)));
            square.filter(move |(x, y)| x.abs().max(y.abs()) == radius)
        };
        let mut places =
            (0..=RINGS).flat_map(ring).map(|(x, y)| self.origin + Vec3::new(x as f32, y as f32, 0.0) * STEP);
        let free = places.find(|&place| {
            !world.trace(place, place, Hull::Standing, Obstacles::AllBut(*player)).started_solid
                && world.trace(self.origin, place, Hull::Point, Obstacles::Scenery).fraction == 1.0
        });
        Self { origin: free.unwrap_or(self.origin), ..self }
    }
}

fn marker_class(team: Team) -> &'static str {
    match team {
        Team::Gr => "info_player_start",
        Team::Bl => "info_player_deathmatch",
    }
}

fn markers(world: &World, team: Team) -> Vec<Spot> {
    world.of_class(marker_class(team)).map(Spot::of).collect()
}

/// Each team's spawn points, and which player has which.
#[derive(Default)]
pub struct Spawns {
    points: [Vec<Spot>; 2],
    dealt: Vec<(Handle, Team, usize)>,
}

impl Spawns {
    /// The map's points. If a team has fewer than `wanted`, the console is told, and players share.
    pub fn find(world: &World, wanted: usize) -> Self {
        let mut points = Team::ALL.map(|team| markers(world, team));
        for (team, count) in Team::ALL.map(|team| (team, points[team.index()].len())) {
            if count < wanted {
                let (map, class) = (world.map_name(), marker_class(team));
                log::warn!("{map} has {count} {class} for {team}, and this mode wants {wanted}");
            }
        }
        if points.iter().any(Vec::is_empty) {
            points = split(points.concat());
        }
        Self { points, dealt: Vec::new() }
    }

    /// Where a team's players can come to life.
    pub fn points(&self, team: Team) -> &[Spot] {
        &self.points[team.index()]
    }

    /// Takes every point back, to be dealt afresh.
    pub fn shuffle(&mut self) {
        self.dealt.clear();
    }

    /// The player's own point. One who has none is dealt one of the least used, at random.
    pub fn point_of(&mut self, player: Player, team: Team) -> Spot {
        let world = player.world();
        let still_there =
            |handle: Handle, team: Team| world.get(handle).is_some_and(|edict| edict.team() == team as i32);
        self.dealt.retain(|&(handle, team, _)| still_there(handle, team));
        let points = &self.points[team.index()];
        let held =
            self.dealt.iter().find(|(handle, ..)| *handle == player.handle()).map(|(.., point)| *point);
        let point = held.unwrap_or_else(|| {
            let users = |point: &usize| {
                self.dealt.iter().filter(|dealt| (dealt.1, dealt.2) == (team, *point)).count()
            };
            let fewest = (0..points.len()).map(|point| users(&point)).min();
            let least_used: Vec<usize> =
                (0..points.len()).filter(|point| Some(users(point)) == fewest).collect();
            let point = world.pick(&least_used).copied().unwrap_or(0);
            self.dealt.push((player.handle(), team, point));
            point
        });
        points.get(point).copied().unwrap_or_default()
    }
}

/// Shares one team's points between both, along the direction in which they are most spread.
fn split(mut points: Vec<Spot>) -> [Vec<Spot>; 2] {
    let corner =
        |pick: fn(Vec3, Vec3) -> Vec3| points.iter().map(|spot| spot.origin).reduce(pick).unwrap_or_default();
    let axis = (corner(Vec3::max) - corner(Vec3::min)).max_position();
    points.sort_by(|a, b| a.origin[axis].total_cmp(&b.origin[axis]));
    [points[..points.len().div_ceil(2)].to_vec(), points[points.len() / 2..].to_vec()]
}
