use sdk::{Angles, Edict, Entity, Flags, Handle, Hull, Keys, Master, Obstacles, Vec3, link_entity};

use super::Touchers;
use crate::shape;

/// A chain of teleporters that is longer than this is taken for a ring.
const MOST_HOPS: usize = 16;
const CHECK_SECONDS: f32 = 0.05;
/// A little more than a player is wide.
const ELBOW_ROOM: f32 = 34.0;
/// A place beside the destination may be this much further from the ground.
const SAFE_DROP: f32 = 64.0;

/// Where a trigger_teleport puts a player's feet, and the way that they then face.
#[derive(Keys)]
#[editor(angles, player_sized)]
struct Destination;

link_entity!(info_teleport_destination => Destination);

impl Entity for Destination {}

/// An invisible volume that sends whoever enters it to its target, or beside that if someone is there.
///
/// Where teleporters lead into each other in a ring, a player must step out of one before it takes them.
#[derive(Keys)]
#[editor(brush, target)]
struct Teleport {
    #[key(flatten)]
    master: Master,
    #[key(flatten)]
    touchers: Touchers,
    /// Players go on looking the way that they were.
    #[flag(256)]
    keeps_angles: bool,
    /// Players keep their speed.
    #[flag(512)]
    keeps_velocity: bool,
    /// Those who were put down in it, and have yet to step out.
    guests: Vec<Handle>,
    just_sent: Vec<Handle>,
}

link_entity!(trigger_teleport => Teleport);

impl Teleport {
    fn admits(&self, me: Edict, other: Edict) -> bool {
        self.touchers.include(other) && self.master.allows(me, Some(other.handle()))
    }

    fn send(&self, other: Edict, place: Vec3, facing: Angles) {
        let velocity = if self.keeps_velocity { other.velocity() } else { Vec3::ZERO };
        match other.as_player() {
            Some(player) => player.teleport(place, if self.keeps_angles { player.view() } else { facing }),
            None => {
                other.set_origin(other.origin() + place - other.center());
                other.set_angles(if self.keeps_angles { other.angles() } else { facing });
                other.set_flag(Flags::ON_GROUND, false);
            }
        }
        other.set_velocity(velocity);
    }
}

impl Entity for Teleport {
    fn spawn(&mut self, me: Edict) {
        shape::trigger_volume(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let handle = other.handle();
        if self.guests.contains(&handle) || !self.admits(me, other) {
            return;
        }
        let Some((wanted, facing)) = landing(me, other) else { return };
        let Some(place) = room_near(wanted, other) else { return };
        self.send(other, place, facing);
        self.just_sent.push(handle);
        me.think_in(0.0);
        let next =
            |&place: &Vec3| teleporters_at(place, other).find_map(|next| Some(landing(next, other)?.0));
        if std::iter::successors(Some(place), next).nth(MOST_HOPS).is_some() {
            for host in teleporters_at(place, other) {
                host.with(move |host: &mut Self, me| {
                    if me.world().get(handle).is_some_and(|guest| host.admits(me, guest)) {
                        host.guests.push(handle);
                        me.think_in(0.0);
                    }
                });
            }
        }
    }

    fn think(&mut self, me: Edict) {
        let world = me.world();
        // During a command the other players stand where lag compensation has put them, so the room that
        // was found then may not be real.
        for arrival in self.just_sent.drain(..).filter_map(|handle| world.get(handle)?.as_player()) {
            if let Some(place) = room_near(arrival.origin(), *arrival).filter(|_| arrival.is_alive()) {
                arrival.set_origin(place);
            }
        }
        self.guests.retain(|&handle| world.get(handle).is_some_and(|guest| me.contains(guest)));
        if !self.guests.is_empty() {
            me.think_in(CHECK_SECONDS);
        }
    }
}

/// Where a teleporter would put the middle of `traveller`, and the way that they would face.
fn landing(teleporter: Edict, traveller: Edict) -> Option<(Vec3, Angles)> {
    let target = teleporter.target();
    let destination = teleporter.world().named(&target).next()?;
    let Angles { pitch, yaw, .. } = destination.angles();
    Some((destination.origin() + Vec3::Z * (traveller.size().z / 2.0 + 1.0), Angles::new(pitch, yaw)))
}

fn teleporters_at(place: Vec3, traveller: Edict<'_>) -> impl Iterator<Item = Edict<'_>> {
    let all = traveller.world().of_class("trigger_teleport");
    all.filter(move |teleporter| teleporter.meets(place, Hull::of(traveller)))
}

/// `wanted`, or if someone is there a place within a few steps of it. With none, the traveller must wait.
fn room_near(wanted: Vec3, traveller: Edict) -> Option<Vec3> {
    let (world, hull) = (traveller.world(), Hull::of(traveller));
    let sweep = |from: Vec3, to: Vec3| world.trace(from, to, hull, Obstacles::Scenery);
    let is_free = |place: Vec3| !world.trace(place, place, hull, Obstacles::AllBut(traveller)).started_solid;
    // A destination that is a little inside a wall is for movement to sort out.
    if is_free(wanted) || sweep(wanted, wanted).started_solid {
        return Some(wanted);
    }
    let has_floor = |place: Vec3| sweep(place, place - Vec3::Z * SAFE_DROP).fraction < 1.0;
    let needs_floor = has_floor(wanted);
    let beside = (1..=3).flat_map(|ring| {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        ways.map(|(x, y)| wanted + Vec3::new((x * ring) as f32, (y * ring) as f32, 0.0) * ELBOW_ROOM)
    });
    let overhead = wanted + Vec3::Z * (traveller.size().z + ELBOW_ROOM);
    let mut places = beside.filter(|&place| !needs_floor || has_floor(place)).chain([overhead]);
    places.find(|&place| is_free(place) && sweep(wanted, place).fraction == 1.0)
}
