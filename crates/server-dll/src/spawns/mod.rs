//! Where players come to life.

mod ground;
mod plan;

use game::Team;
use sdk::{Angles, Args, CommandResult, Edict, Handle, Hull, Obstacles, Player, Vec3, World, log};

/// A little more than a player is wide.
const STEP: f32 = 40.0;
/// Always the very furthest would be a place to lie in wait.
const FURTHEST_FEW: usize = 3;
const RINGS: i32 = 4;
/// Heights above a marker at which a player may fit. One set exactly on the floor would leave them stuck in
/// it, and some mappers put the feet there.
const LIFTS: [f32; 3] = [1.0, 19.0, 37.0];

sdk::commands! {
    /// Counts each team's spawn points: those that the map marks, and those in play when COUNT are wanted.
    server "mt_spawns [COUNT]" => count_points;
}

fn count_points(world: &World, args: &Args) -> CommandResult {
    let wanted = args.optional::<u8>(0)?.map_or(crate::modes::DEFAULT.format.spawn_points, usize::from);
    let spawns = Spawns::find_quietly(world, wanted);
    for team in Team::ALL {
        let (class, in_play) = (marker_class(team), spawns.points(team).len());
        world.print(&format!("{team}: {} {class}, {in_play} in play", world.of_class(class).count()));
    }
    Ok(())
}

/// A place to stand, and a way to face.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub origin: Vec3,
    pub view: Angles,
}

impl Spot {
    /// There is none for a marker that is inside a wall.
    pub(crate) fn of(marker: Edict) -> Option<Self> {
        let mut lifted = LIFTS.into_iter().map(|lift| marker.origin() + Vec3::Z * lift);
        let origin = lifted.find(|&origin| ground::is_roomy(marker.world(), origin))?;
        Some(Self { origin, view: Angles::new(0.0, marker.angles().yaw) })
    }

    /// Where a player with no team looks at the map from.
    pub fn overlook(world: &World) -> Self {
        let Some(marker) = world.of_class("info_intermission").next() else {
            let marked = Team::ALL.into_iter().find_map(|team| markers(world, team).pop());
            let guessed = || ground::guesses(world).concat().first().copied().unwrap_or_default();
            return marked.unwrap_or_else(|| Self { origin: guessed(), ..Self::default() });
        };
        let target = world.named(&marker.target()).next().map(Edict::origin);
        let view = target.map_or(marker.angles(), |target| Angles::towards(target - marker.origin()));
        Self { origin: marker.origin(), view }
    }

    /// Here if `player` fits, or else the nearest free and safe place in plain sight of here.
    pub fn free_for(self, player: Edict) -> Self {
        let world = player.world();
        let ring = |radius: i32| {
            let square = (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| (x, y)));
            square.filter(move |(x, y)| x.abs().max(y.abs()) == radius)
        };
        let mut places =
            (0..=RINGS).flat_map(ring).map(|(x, y)| self.origin + Vec3::new(x as f32, y as f32, 0.0) * STEP);
        let hazards = ground::Hazards::of(world);
        let free = places.find(|&place| {
            !world.trace(place, place, Hull::Standing, Obstacles::AllBut(player)).started_solid
                && world.trace(self.origin, place, Hull::Point, Obstacles::Scenery).fraction == 1.0
                && (place == self.origin || hazards.allow_landing(self.origin, place))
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
    world.of_class(marker_class(team)).filter_map(Spot::of).collect()
}

/// Each team's spawn points, and which player has which.
#[derive(Default)]
pub struct Spawns {
    points: [Vec<Spot>; 2],
    /// All over the map. Found when first needed.
    scattered: Vec<Spot>,
    dealt: Vec<(Handle, Team, usize)>,
}

impl Spawns {
    /// The map's points. If a team has fewer than `wanted`, the console is told, and more are found.
    pub fn find(world: &World, wanted: usize) -> Self {
        let spawns = Self::find_quietly(world, wanted);
        for team in Team::ALL {
            let (map, class) = (world.map_name(), marker_class(team));
            let (marked, usable) = (world.of_class(class).count(), markers(world, team).len());
            let walled = match marked - usable {
                0 => String::new(),
                count => format!(" ({count} inside walls)"),
            };
            if usable < wanted {
                let found = spawns.points(team).len();
                log::warn!(
                    "{map} has {marked} {class}{walled} for {team}, and this mode wants {wanted}; \
                     playing on {found} points"
                );
            }
        }
        spawns
    }

    pub(crate) fn find_quietly(world: &World, wanted: usize) -> Self {
        let marked = Team::ALL.map(|team| markers(world, team));
        Self { points: plan::complete(world, marked, wanted), ..Self::default() }
    }

    /// Where a team's players can come to life.
    pub fn points(&self, team: Team) -> &[Spot] {
        &self.points[team.index()]
    }

    /// One of a team's points.
    pub fn home(&self, team: Team) -> Vec3 {
        self.points(team).first().map(|spot| spot.origin).unwrap_or_default()
    }

    /// A place anywhere in the map, picked at random from the few that are furthest from any other living player.
    pub fn far_from_others(&mut self, player: Player) -> Spot {
        let world = player.world();
        if self.scattered.is_empty() {
            self.scattered = plan::scatter(world, self.points.concat());
        }
        let others = || world.players().filter(|&other| other != player && other.is_alive());
        let room = |spot: &Spot| others().map(|other| other.origin().distance(spot.origin) as u32).min();
        self.scattered.sort_by_cached_key(|spot| std::cmp::Reverse(room(spot)));
        let choices = if others().next().is_some() { FURTHEST_FEW } else { usize::MAX };
        world.pick(&self.scattered[..choices.min(self.scattered.len())]).copied().unwrap_or_default()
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
