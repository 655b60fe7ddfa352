//! What the dead and onlookers watch: a living player, the map at large, or its overlook once the match is over.

use game::Team;
use game::messages::RoundState;
use sdk::{Angles, Buttons, Edict, ObserverMode, Player, Presence, World};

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
    is_at_overlook: bool,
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
        let was_at_overlook = std::mem::replace(&mut self.is_at_overlook, round.match_over);
        if round.match_over {
            if !was_at_overlook {
                let spot = overlook(world);
                me.set_observer_mode(ObserverMode::Fixed);
                me.teleport(spot.origin, spot.view);
            }
        } else if round.one_life || Team::of(me).is_none() {
            self.choose(me, pressed, &round);
        } else {
            me.set_observer_mode(ObserverMode::Fixed);
        }
    }

    fn choose(&mut self, me: Player, pressed: Buttons, round: &RoundState) {
        let is_confined = Team::of(me).is_some() && !round.no_teams && FORCE_CAMERA.get(me.world());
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
