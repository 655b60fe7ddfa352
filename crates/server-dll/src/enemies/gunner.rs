//! The heavy: it charges its cannon, and empties a magazine of bolts that can be dodged.

use sdk::machine::{StateMachine, when};
use sdk::{Behaviour, Channel, Edict, Entity, Keys, World, link_entity};

use super::cadence::Cadence;
use super::table::{self, Entry};
use super::{Enemy, Footwork, Magazine, Posting, prop};
use crate::{bots, sounds};

const ENGAGE: f32 = 1000.0;
const CHARGE_SECONDS: f32 = 0.7;

/// An armoured enemy whose slow bolts can be dodged. It fires its targets as it dies.
#[derive(Keys)]
#[editor(player_sized, angles)]
struct Gunner {
    #[key(flatten)]
    posting: Posting,
}

link_entity!(npc_gunner => Gunner);

impl Entity for Gunner {
    fn precache(world: &World) {
        table::entry(world, "gunner").precache(world);
    }

    fn spawn(&mut self, me: Edict) {
        let entry = table::entry(me.world(), "gunner");
        if let Some(me) = Enemy::enlist(me, entry.breed.clone(), &mut self.posting) {
            me.attach(Barrage::new(entry));
        }
    }
}

struct Barrage {
    entry: Entry,
    magazine: Magazine,
    mind: StateMachine,
    rounds: u16,
    cadence: Cadence,
}

impl Barrage {
    fn new(entry: Entry) -> Self {
        let mind = StateMachine::new(&["seek", "charge", "fire", "reload"])
            .parameter("distance", f32::INFINITY)
            .parameter("rounds", 0)
            .transition("seek", "charge", [when("distance").less(ENGAGE)])
            .transition("charge", "fire", [when("time").at_least(CHARGE_SECONDS)])
            .transition("fire", "reload", [when("rounds").at_most(0)])
            .transition("fire", "seek", [when("distance").equal(f32::INFINITY)])
            .transition("reload", "seek", [when("time").at_least(entry.reload)]);
        let magazine = Magazine::new(entry.bolt.clone(), entry.magazine);
        Self { rounds: entry.magazine, cadence: Cadence::default(), entry, magazine, mind }
    }
}

impl Behaviour for Barrage {
    fn update(&mut self, me: Edict, seconds: f32) {
        let Some(me) = Enemy::of(me) else { return };
        let (world, target) = (me.world(), me.target());
        self.mind.set("distance", target.map_or(f32::INFINITY, |target| target.distance));
        self.mind.set("rounds", i32::from(self.rounds));
        if let Some(state) = self.mind.step(seconds) {
            prop::glow(*me, (state == "charge").then_some(self.entry.bolt.glow));
            me.set_footwork(if matches!(state, "charge" | "fire") {
                Footwork::Stand
            } else {
                Footwork::Advance
            });
            match state {
                "charge" => sounds::play(*me, Channel::Item, "gunner_charge"),
                "reload" => {
                    self.rounds = self.entry.magazine;
                    me.gesture("reload");
                }
                _ => {}
            }
        }
        if let Some(target) = target.filter(|it| it.is_faced && self.mind.state() == "fire")
            && self.cadence.is_due(world.time())
            && self.magazine.fire(me, self.entry.aim(world, me.muzzle(), target.point))
        {
            self.rounds = self.rounds.saturating_sub(1);
            self.cadence.note_shot(world.time(), self.entry.cycle);
            me.gesture("shoot");
            sounds::play(*me, Channel::Weapon, "gunner_fire");
            bots::heard(*me, bots::GUNSHOT_RANGE);
        }
    }
}
