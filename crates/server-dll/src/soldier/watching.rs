//! What the dead and onlookers watch: a living player, the map at large, or its overlook once the match is over.

use game::Team;
use game::cameras::{DEATH_TICKS, Kind};
use game::messages::RoundState;
use sdk::camera::Pose;
use sdk::{Angles, Buttons, Edict, ObserverMode, Player, Presence, World};

use super::lenses::Lenses;
use crate::cameras::{self, places};
use crate::referee::Referee;
use crate::spawns::Spot;

sdk::cvars! {
    /// With one life, whether the dead watch only their own team, and cannot fly about.
    server static FORCE_CAMERA: bool = ("mp_forcecamera", "1");
    /// Whether living players may use `thirdperson`. With `sv_cheats 1` they always may.
    server static THIRD_PERSON: bool = ("mp_thirdperson", "0");
}

#[derive(Default)]
pub(super) struct Watching {
    held: Buttons,
    prefers_chase: bool,
    /// The number of the player last followed, from which the next is counted.
    last: usize,
    has_arrived: bool,
    pub lenses: Lenses,
}

/// Where the map is seen from by someone with nobody to watch.
pub(super) fn overlook(world: &World) -> Spot {
    let is_marked = world.of_class("info_intermission").next().is_some();
    // Counter-Strike's maps have cameras for this, which nothing fires.
    let of_camera = |camera: Edict| {
        let subject = world.named(&camera.target()).next();
        let view = subject.map_or(camera.angles(), |it| Angles::towards(it.origin() - camera.origin()));
        Spot { origin: camera.origin(), view }
    };
    let camera = world.of_class("trigger_camera").next().filter(|_| !is_marked);
    camera.map_or_else(|| Spot::overlook(world), of_camera)
}

/// Whether they may watch only their own team.
pub(super) fn is_confined(me: Player, round: &RoundState) -> bool {
    Team::of(me).is_some() && !round.no_teams && FORCE_CAMERA.get(me.world())
}

/// Ends the opening view or the death camera, once there is something else to see.
fn hand_back(me: Player, pressed: Buttons) {
    let has_target = me.followed().is_some();
    if has_target || !(pressed - Buttons::SCORES).is_empty() {
        cameras::stop(me, Kind::Opening);
    }
    if let Some(death) = cameras::running(me, Kind::Death) {
        let (ticks, roams) =
            (death.clock.ticks_at(me.world().time()), me.observer_mode() == ObserverMode::Roaming);
        if has_target && ticks >= DEATH_TICKS || roams && ticks >= 2.0 * DEATH_TICKS {
            me.stop_scene(death.session);
        }
    }
}

impl Watching {
    pub fn update(&mut self, me: Player) {
        let world = me.world();
        me.allow_third_person(THIRD_PERSON.get(world) || world.cheats_are_on());
        let pressed = me.buttons() - std::mem::replace(&mut self.held, me.buttons());
        let is_observer = me.observer_mode() != ObserverMode::Playing;
        let Some(round) = is_observer.then(|| Referee::ask(world, |contest| contest.state())).flatten()
        else {
            return;
        };
        let is_new = !std::mem::replace(&mut self.has_arrived, true);
        if round.match_over {
            if cameras::running(me, Kind::Intermission).is_none() {
                let spot = overlook(world);
                me.set_observer_mode(ObserverMode::Fixed);
                me.teleport(spot.origin, spot.view);
                cameras::show(me, Kind::Intermission, Pose { origin: me.eyes(), angles: spot.view }, 0);
            }
            return;
        }
        cameras::stop(me, Kind::Intermission);
        if let Some(pose) =
            is_new.then(|| places::opening(world)).flatten().filter(|_| Team::of(me).is_none())
        {
            me.teleport(pose.origin - (me.eyes() - me.origin()), pose.angles);
            cameras::show(me, Kind::Opening, pose, 0);
        }
        if round.one_life || Team::of(me).is_none() {
            self.steer(me, pressed, &round);
        } else {
            me.set_observer_mode(ObserverMode::Fixed);
        }
        self.lenses.update(me, &round);
        hand_back(me, pressed);
    }

    fn steer(&mut self, me: Player, mut pressed: Buttons, round: &RoundState) {
        if pressed.contains(Buttons::RELOAD) {
            self.lenses.next(me, round);
        } else if pressed.contains(Buttons::JUMP)
            && me.scene().is_some_and(|it| it.claim == Kind::Top.claim())
            || pressed.intersects(Buttons::ATTACK | Buttons::ATTACK2 | Buttons::JUMP)
                && self.lenses.is_fixed(me)
        {
            self.lenses.put_away(me);
            pressed = Buttons::empty();
        }
        if !self.lenses.is_fixed(me) {
            self.choose(me, pressed, round);
        }
    }

    fn choose(&mut self, me: Player, pressed: Buttons, round: &RoundState) {
        let is_confined = is_confined(me, round);
        let is_allowed = |other: &Player| {
            let is_open_to_all = !is_confined && other.presence_to(me) == Presence::Plain;
            other.is_alive() && (other.team() == me.team() || is_open_to_all)
        };
        let (mode, followed) = (me.observer_mode(), me.followed().filter(is_allowed));
        let steps = pressed.intersects(Buttons::ATTACK | Buttons::ATTACK2);
        let target = if pressed.contains(Buttons::JUMP) {
            self.prefers_chase = mode == ObserverMode::InEyes;
            let roams = mode == ObserverMode::Chasing && !is_confined;
            followed.or_else(|| self.next(me, false, is_allowed)).filter(|_| !roams)
        } else if steps || followed.is_none() && (mode != ObserverMode::Roaming || is_confined) {
            self.next(me, pressed.contains(Buttons::ATTACK2), is_allowed)
        } else {
            return;
        };
        match target {
            Some(target) => {
                self.last = target.handle().index();
                me.follow(target, !self.prefers_chase);
            }
            None if is_confined => me.set_observer_mode(ObserverMode::Fixed),
            None => me.set_observer_mode(ObserverMode::Roaming),
        }
    }

    /// The nearest in order of number after the last, or before; that one itself comes last.
    fn next<'w>(
        &self,
        me: Player<'w>,
        backwards: bool,
        is_allowed: impl Fn(&Player) -> bool,
    ) -> Option<Player<'w>> {
        me.world().players().filter(is_allowed).min_by_key(|other| {
            let index = other.handle().index();
            if backwards { self.last.wrapping_sub(index + 1) } else { index.wrapping_sub(self.last + 1) }
        })
    }
}
