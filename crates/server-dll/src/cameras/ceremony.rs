//! Intros and side switches: the screen goes black, the round begins, and each side sees its squad walk on.

use std::cell::Cell;
use std::collections::BTreeMap;

use formats::map_cameras::MapCameras;
use game::Team;
use game::cameras::{Actor, BLACKOUT_TICKS, Kind, MOST_ACTORS, Occasion, Sequence};
use sdk::camera::{Clock, Pose, Session, TICK};
use sdk::{Edict, Handle, Player, World};

use super::staging::{self, Role, Staged};
use crate::referee::Referee;
use crate::round::{self, Phase, Round};
use crate::{lobby, soldier};

/// The round begins this long after the pre-arm, by when every screen is black.
const ARMED_TICKS: f32 = BLACKOUT_TICKS + 2.0;
/// A pre-arm ends by itself, in case nothing follows it.
const LONGEST_BLACKOUT: u16 = 40;
/// A map's first round waits so long for a person who is on the way.
const PATIENCE_SECONDS: f32 = 10.0;
const PREVIEW_WEAPON: &str = "weapon_ak47";

sdk::cvars! {
    /// Whether a match opens with an intro, and a change of sides has a scene. A map's config file can turn off either.
    server static INTROS: bool = ("mp_intros", "1");
}

/// When the first person set out to join this map.
#[derive(Default)]
struct Expected(Cell<Option<f32>>);

pub fn expect_someone(world: &World) {
    world.once_a_map(|_| Expected::default()).0.update(|since| since.or(Some(world.time())));
}

fn is_someone_on_the_way(world: &World) -> bool {
    let since = world.once_a_map(|_| Expected::default()).0.get();
    since.is_some_and(|since| world.time() - since < PATIENCE_SECONDS)
        && lobby::people(world).all(|person| Team::of(person).is_none())
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// The screen is going black, and the round has yet to begin.
    Armed(Plan),
    /// The round has begun. Players get their weapons after this think, so the actors are cast in the next.
    Casting(Plan, bool),
    /// Each side's scene. In a preview everyone sees the one that there is.
    Playing { scenes: [Option<Staged>; 2], is_preview: bool },
}

struct Plan {
    occasion: Occasion,
    settings: MapCameras,
    blackout: Clock,
}

/// What one player should be seeing.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Blackout,
    Scene(Team),
}

#[derive(Default)]
pub struct Ceremony {
    state: State,
    /// When the longer of the two scenes that open a round ends.
    ends_at: f32,
    shown: BTreeMap<Handle, (Session, Part)>,
}

fn clock_of(sequence: &Sequence) -> Clock {
    Clock::from(sequence.start).lasting(sequence.ticks)
}

impl Ceremony {
    /// A round is due. Says whether it may begin now, and if not, gets ready for it.
    pub fn lets_round_begin(&mut self, world: &World, round: &Round) -> bool {
        if let State::Armed(plan) = &self.state
            && Some(plan.occasion) == round.occasion()
        {
            return plan.blackout.ticks_at(world.time()) >= ARMED_TICKS;
        }
        self.cancel();
        let Some(occasion) = round.occasion().filter(|_| INTROS.get(world) && !round.format().no_teams)
        else {
            return true;
        };
        let settings = super::settings(world);
        if settings.is_disabled[occasion as usize] {
            return true;
        }
        if round.phase() == Phase::Waiting && is_someone_on_the_way(world) {
            return false;
        }
        if lobby::people(world).next().is_none() {
            return true;
        }
        let blackout = Clock::from(world.time()).lasting(LONGEST_BLACKOUT);
        self.state = State::Armed(Plan { occasion, settings, blackout });
        false
    }

    /// The round is beginning. Returns how many seconds of it the scenes will take.
    pub fn begin(&mut self, world: &World) -> f32 {
        if let State::Armed(plan) = std::mem::take(&mut self.state) {
            let ticks = plan.settings.stages.map(|stage| stage.ticks()).into_iter().max().unwrap_or(0);
            self.ends_at = world.time() + f32::from(ticks + 1) * TICK;
            self.state = State::Casting(plan, false);
        }
        self.seconds_left(world)
    }

    /// Of the scenes that open this round.
    pub fn seconds_left(&self, world: &World) -> f32 {
        (self.ends_at - world.time()).max(0.0)
    }

    pub fn cancel(&mut self) {
        (self.state, self.ends_at) = (State::Idle, 0.0);
    }

    /// Shows everyone a side's scene now, with a full squad of stand-ins.
    pub fn preview(
        &mut self,
        world: &World,
        round: &Round,
        team: Team,
        occasion: Occasion,
    ) -> Result<(), String> {
        let is_busy = matches!(self.state, State::Armed(_)) || self.seconds_left(world) > 0.0;
        if is_busy || matches!(round.phase(), Phase::Intermission(_)) {
            return Err("the match has a scene of its own running; try again after it".into());
        }
        let weapon = world.arsenal().find(PREVIEW_WEAPON).map_or(0, |id| id.number());
        let cast = Vec::from_iter((0..MOST_ACTORS).map(|rank| Role {
            spawn: None,
            weapon,
            model: soldier::looks::model(world, team, rank),
        }));
        let mut scenes = [None, None];
        let staged = stage(world, round, occasion, team, &super::settings(world), &cast);
        scenes[team.index()] = Some(staged.ok_or(format!("{team} has neither an area nor a spawn point"))?);
        self.play(scenes, true);
        Ok(())
    }

    /// Brings what everyone sees up to date, so that a newcomer joins a scene where it has got to.
    pub fn update(&mut self, world: &World, round: &Round) {
        match &mut self.state {
            State::Idle if self.shown.is_empty() => return,
            State::Casting(_, has_waited @ false) => *has_waited = true,
            State::Casting(Plan { occasion, settings, .. }, _) => {
                let scenes =
                    Team::ALL.map(|team| stage(world, round, *occasion, team, settings, &cast(world, team)));
                self.play(scenes, false);
            }
            State::Playing { scenes, .. } => {
                for scene in scenes.iter_mut() {
                    scene.take_if(|staged| clock_of(&staged.sequence).is_over(world.time()));
                }
                if scenes.iter().all(Option::is_none) {
                    self.state = State::Idle;
                }
            }
            _ => {}
        }
        let Some(keeper) = Referee::attend(world) else { return };
        let mut before = std::mem::take(&mut self.shown);
        for player in world.players().filter(|&player| soldier::is_briefed(player)) {
            let is_held =
                |(session, _): &(Session, Part)| player.scene().is_some_and(|it| it.session == *session);
            let (held, wanted) = (before.remove(&player.handle()).filter(is_held), self.part_for(player));
            let kept = held.filter(|&(_, part)| Some(part) == wanted);
            let shown =
                kept.or_else(|| wanted.and_then(|part| Some((self.show(player, keeper, part)?, part))));
            held.filter(|_| shown.is_none()).inspect(|&(session, _)| player.stop_scene(session));
            self.shown.extend(shown.map(|shown| (player.handle(), shown)));
        }
    }

    fn play(&mut self, scenes: [Option<Staged>; 2], is_preview: bool) {
        self.state = State::Playing { scenes, is_preview };
        // One preview can follow another of the same side.
        self.shown.values_mut().for_each(|(_, part)| *part = Part::Blackout);
    }

    fn part_for(&self, player: Player) -> Option<Part> {
        match &self.state {
            State::Idle => None,
            State::Armed(_) | State::Casting(..) => Team::of(player).map(|_| Part::Blackout),
            State::Playing { scenes, is_preview } => {
                let is_theirs = |team: &Team| *is_preview || Team::of(player) == Some(*team);
                Team::ALL
                    .into_iter()
                    .filter(is_theirs)
                    .find(|team| scenes[team.index()].is_some())
                    .map(Part::Scene)
            }
        }
    }

    fn show(&self, player: Player, keeper: Edict, part: Part) -> Option<Session> {
        match (&self.state, part) {
            (State::Armed(plan) | State::Casting(plan, _), _) => {
                super::start(player, keeper, Kind::PreArm, plan.blackout, Pose::default(), 0)
            }
            (State::Playing { scenes, .. }, Part::Scene(team)) => {
                let Staged { sequence, actors } = scenes[team.index()].as_ref()?;
                let claim = Occasion::ALL[usize::from(sequence.phase)].claim();
                let session = player.start_scene(keeper, claim, clock_of(sequence))?;
                player.see_from(session, sequence.anchor());
                actors
                    .iter()
                    .for_each(|actor| player.send(&Actor { number: session.number(), ..actor.clone() }));
                player.send(&Sequence { number: session.number(), ..*sequence });
                Some(session)
            }
            _ => None,
        }
    }
}

fn stage(
    world: &World,
    round: &Round,
    occasion: Occasion,
    team: Team,
    settings: &MapCameras,
    cast: &[Role],
) -> Option<Staged> {
    let mut staged = staging::stage(
        world,
        occasion,
        team,
        &settings.stages[team.index()],
        round.spawns.points(team),
        cast,
    )?;
    staged.sequence.start = world.time();
    Some(staged)
}

/// People come before bots.
fn cast(world: &World, team: Team) -> Vec<Role> {
    let mut members: Vec<Player> = round::living(world, team).collect();
    members.sort_by_key(|member| member.is_bot());
    let role = |member: Player| Role {
        spawn: Some(member.origin()),
        model: member.model(),
        weapon: member.weapon_in_hand().map_or(0, |weapon| weapon.id().number()),
    };
    members.into_iter().take(MOST_ACTORS).map(role).collect()
}
