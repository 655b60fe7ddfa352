//! An observer's other cameras: round the planted bomb, on each site, and from above.

use game::Team;
use game::cameras::{DEATH_TICKS, Kind, TOP_HEIGHT};
use game::messages::RoundState;
use sdk::camera::{Pose, keep_clear};
use sdk::{Args, CommandResult, Edict, Handle, ObserverMode, Player, Vec3, World};

use super::Soldier;
use super::watching::is_confined;
use crate::cameras::{self, places};
use crate::spawns::Spot;
use crate::{lobby, round};

/// The bomb lies on the floor, from where no line to a camera is clear.
const ABOVE_BOMB: f32 = 14.0;

sdk::commands! {
    /// Watches the planted bomb, a site such as `A`, or from above; `off` goes back. It is for those who are out of play.
    player "camera c4|SITE|top|off" => choose;
}

#[derive(Clone, Copy, PartialEq)]
enum Lens {
    Bomb,
    Site(u8),
    Top,
}

impl Lens {
    fn kind(self) -> Kind {
        match self {
            Self::Bomb => Kind::Bomb,
            Self::Site(_) => Kind::Site,
            Self::Top => Kind::Top,
        }
    }
}

#[derive(Default)]
pub(super) struct Lenses {
    /// The one last chosen. The director knows whether it still has the view.
    chosen: Option<Lens>,
    /// Where they were before a fixed one moved them, and whether they were flying.
    came_from: (Spot, bool),
    /// The bomb that they were last taken to without asking.
    taken_to: Option<Handle>,
}

fn choose(player: Player, args: &Args) -> CommandResult {
    let word: String = args.get(0)?;
    let lens = match word.to_ascii_lowercase().as_bytes() {
        b"c4" | b"bomb" => Some(Lens::Bomb),
        b"top" => Some(Lens::Top),
        b"off" => None,
        [letter @ b'a'..=b'z'] => Some(Lens::Site(letter - b'a')),
        _ => return Err(format!("there is no camera {word:?}")),
    };
    let round = lobby::round(player.world());
    let change = |soldier: &mut Soldier, _: Edict| match lens {
        Some(lens) => soldier.watching.lenses.look(player, lens, &round),
        None => {
            soldier.watching.lenses.put_away(player);
            Ok(())
        }
    };
    player.try_with(change).unwrap_or(Ok(()))
}

fn planted(world: &World) -> Option<Edict<'_>> {
    world.of_class("planted_c4").next()
}

fn has_living_mate(me: Player) -> bool {
    Team::of(me).is_some_and(|team| round::living(me.world(), team).next().is_some())
}

/// Why a player may not use them, if so. They show enemies, whom the dead could point out to the living.
fn refusal(me: Player, round: &RoundState) -> Option<&'static str> {
    let is_dying = |owner: sdk::camera::Owner| owner.clock.ticks_at(me.world().time()) < DEATH_TICKS;
    if Team::of(me).is_some() && !round.one_life {
        Some("in a mode with respawns it is only for those who are out of play, with no team")
    } else if cameras::running(me, Kind::Death).is_some_and(is_dying) {
        Some("wait for the death camera to end")
    } else if me.observer_mode() == ObserverMode::Playing {
        Some("it is only for those who are out of play")
    } else if is_confined(me, round) && has_living_mate(me) {
        Some("the server has mp_forcecamera 1, and your team is still playing")
    } else {
        None
    }
}

impl Lenses {
    /// Whether one has the view that stays in one place, so that they follow nobody.
    pub fn is_fixed(&self, me: Player) -> bool {
        self.current(me).is_some_and(|lens| lens != Lens::Top)
    }

    pub fn put_away(&mut self, me: Player) {
        self.come_back(me);
        self.chosen.take().inspect(|lens| cameras::stop(me, lens.kind()));
    }

    /// Goes on to the next that there is, and after the last back to the players.
    pub fn next(&mut self, me: Player, round: &RoundState) {
        let sites = (0..places::sites(me.world()).len() as u8).map(Lens::Site);
        let all: Vec<Lens> = [Lens::Bomb].into_iter().chain(sites).chain([Lens::Top]).collect();
        let first = all.iter().position(|&lens| Some(lens) == self.current(me)).map_or(0, |index| index + 1);
        if !all[first..].iter().any(|&lens| self.look(me, lens, round).is_ok()) {
            self.put_away(me);
        }
    }

    pub fn update(&mut self, me: Player, round: &RoundState) {
        let world = me.world();
        match self.current(me) {
            Some(_) if refusal(me, round).is_some() => self.put_away(me),
            Some(Lens::Top) => {
                let above = Pose { origin: me.eyes() + Vec3::Z * TOP_HEIGHT, ..Pose::default() };
                me.scene().inspect(|it| me.see_from(it.session, keep_clear(world, me.eyes(), above).origin));
            }
            // With nobody left to watch, the bomb is all that there is to the round.
            None if me.observer_mode() == ObserverMode::Fixed && refusal(me, round).is_none() => {
                let bomb = planted(world).map(Edict::handle);
                if bomb.is_some() && std::mem::replace(&mut self.taken_to, bomb) != bomb {
                    _ = self.look(me, Lens::Bomb, round);
                }
            }
            _ => {}
        }
    }

    fn come_back(&self, me: Player) {
        let (Spot { origin, view }, was_flying) = self.came_from;
        if self.is_fixed(me) {
            me.set_observer_mode(if was_flying { ObserverMode::Roaming } else { ObserverMode::Fixed });
            me.teleport(origin, view);
        }
    }

    fn current(&self, me: Player) -> Option<Lens> {
        self.chosen.filter(|lens| cameras::running(me, lens.kind()).is_some())
    }

    fn look(&mut self, me: Player, lens: Lens, round: &RoundState) -> CommandResult {
        refusal(me, round).map_or(Ok(()), Err)?;
        let world = me.world();
        let (pose, subject) = match lens {
            Lens::Bomb => {
                let bomb = planted(world).ok_or("no bomb is planted")?;
                (Pose { origin: bomb.origin() + Vec3::Z * ABOVE_BOMB, angles: bomb.angles() }, 0)
            }
            Lens::Site(index) => {
                (places::site_camera(world, index).ok_or("this map has no such site")?, index)
            }
            Lens::Top => {
                self.come_back(me);
                (Pose { origin: me.eyes(), angles: me.view() }, 0)
            }
        };
        if !self.is_fixed(me) {
            self.came_from =
                (Spot { origin: me.origin(), view: me.view() }, me.observer_mode() == ObserverMode::Roaming);
        }
        cameras::stop(me, Kind::Death);
        cameras::show(me, lens.kind(), pose, subject).ok_or("another scene has the camera")?;
        self.chosen = Some(lens);
        if lens != Lens::Top {
            // Engines choose a client's sounds by where its player is.
            me.set_observer_mode(ObserverMode::Fixed);
            me.teleport(pose.origin - (me.eyes() - me.origin()), pose.angles);
        }
        Ok(())
    }
}
