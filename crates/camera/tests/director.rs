//! The rules of ownership, and that no order of events breaks them.

use std::rc::Rc;

use camera::{Claim, Clock, Director, Policy, Release, Session};

const EDITOR: Claim = Claim::new("editor", Claim::EDITOR, Policy::LOOKING);
const DEATH: Claim = Claim::new("death", Claim::DEATH, Policy::HUD);
const INTRO: Claim = Claim::new("intro", Claim::INTRO, Policy::empty()).surviving_respawns();

fn name<S>(director: &Director<S>) -> &'static str {
    director.owner().map_or("base", |owner| owner.claim.name)
}

fn start(director: &mut Director<()>, claim: Claim) -> Option<Session> {
    director.start(claim, Clock::from(0.0), ())
}

#[test]
fn higher_replaces_lower_which_does_not_come_back() {
    let mut director = Director::default();
    let sessions = [EDITOR, DEATH, EDITOR, INTRO, DEATH, INTRO].map(|claim| start(&mut director, claim));
    assert_eq!(sessions.map(|it| it.is_some()), [true, true, false, true, false, true]);
    assert_eq!(director.last_release(), Some((INTRO, Release::Preempted)));
    let stops = sessions.into_iter().flatten().map(|session| director.stop(session));
    assert_eq!(Vec::from_iter(stops), [false, false, false, true]);
    assert_eq!((name(&director), director.policy()), ("base", Policy::all()));
}

#[test]
fn every_release_ends_a_scene_but_an_intro_survives_a_respawn_and_twice_is_harmless() {
    for (claim, why) in [DEATH, INTRO].into_iter().flat_map(|claim| Release::ALL.map(|why| (claim, why))) {
        let mut director = Director::default();
        start(&mut director, claim);
        let survives = (claim, why) == (INTRO, Release::Respawn);
        assert_eq!([director.release(why), director.release(why)], [!survives, false]);
        assert_eq!(director.owner().is_some(), survives);
    }
}

#[test]
fn a_follower_ignores_a_stale_stop_and_a_late_start() {
    let (mut client, clock) = (Director::default(), Clock::from(0.0));
    client.follow_start(1, INTRO, clock, ());
    client.follow_start(2, DEATH, clock, ());
    client.follow_end(1, Release::Reset);
    assert_eq!(name(&client), "death");
    client.follow_end(3, Release::Stopped);
    assert_eq!([2, 3].map(|number| client.follow_start(number, INTRO, clock, ())), [None; 2]);

    start(&mut client, EDITOR);
    client.follow_end(3, Release::Stopped);
    assert_eq!(name(&client), "editor");
    client.follow_end(3, Release::MatchEnd);
    assert_eq!(name(&client), "base");
    client.release(Release::MapChange);
    assert!(client.follow_start(1, DEATH, clock, ()).is_some());
}

#[derive(Clone, Copy)]
enum Packet {
    Start(u32, Claim, Clock),
    End(u32, Release),
}

/// A server and a client. Every scene of the client's holds a count of `alive`.
#[derive(Default)]
struct Pair {
    server: Director<()>,
    client: Director<Rc<()>>,
    alive: Rc<()>,
    in_flight: Vec<Packet>,
    servers_sessions: Vec<Session>,
    clients_sessions: Vec<Session>,
}

impl Pair {
    fn start(&mut self, claim: Claim, clock: Clock) {
        if let Some(session) = self.server.start(claim, clock, ()) {
            self.servers_sessions.push(session);
            self.in_flight.push(Packet::Start(session.number(), claim, clock));
        }
    }

    fn tell_end(&mut self, why: Release) {
        self.in_flight.push(Packet::End(self.server.over_through(), why));
    }

    fn deliver(&mut self, packet: Packet) {
        match packet {
            Packet::Start(number, claim, clock) => self.clients_sessions.extend(self.client.follow_start(
                number,
                claim,
                clock,
                self.alive.clone(),
            )),
            Packet::End(through, why) => self.client.follow_end(through, why),
        }
    }
}

#[test]
fn in_any_order_of_events_there_is_at_most_one_owner_and_input_is_never_left_locked() {
    let mut locked_steps = 0;
    for seed in 0..2000 {
        let (mut random, mut pair, mut now) = (fastrand::Rng::with_seed(seed), Pair::default(), 0.0);
        for _ in 0..random.usize(..80) {
            match random.u8(..10) {
                0 => pair.start(INTRO, Clock::from(now).lasting(random.u16(60..=140))),
                1 => pair.start(DEATH, Clock::from(now)),
                // Most of these are stale.
                2 => {
                    let Some(&session) = random.choice(&pair.servers_sessions) else { continue };
                    let (before, is_current) = (pair.server.owner(), pair.server.holds(session));
                    assert_eq!(pair.server.stop(session), is_current);
                    assert_eq!(pair.server.owner(), before.filter(|_| !is_current));
                    pair.tell_end(Release::Stopped);
                }
                3 => {
                    pair.server.release(Release::Respawn);
                    pair.tell_end(Release::Respawn);
                }
                4 => {
                    let session = pair.client.start(EDITOR, Clock::from(now), pair.alive.clone());
                    pair.clients_sessions.extend(session);
                }
                5 if random.u8(..4) == 0 => {
                    pair.client.release(Release::Disconnect);
                    (pair.server, pair.in_flight, pair.servers_sessions) = Default::default();
                    assert_eq!(pair.client.policy(), Policy::all(), "seed {seed}");
                }
                // Packets come late, out of order, and some twice.
                5..=8 if !pair.in_flight.is_empty() => {
                    let index = random.usize(..pair.in_flight.len());
                    let packet =
                        if random.bool() { pair.in_flight.remove(index) } else { pair.in_flight[index] };
                    pair.deliver(packet);
                }
                _ => now += random.f32() * 2.0,
            }
            if pair.server.advance(now) {
                pair.tell_end(Release::Finished);
            }
            pair.client.advance(now);
            let owners = pair.clients_sessions.iter().filter(|&&session| pair.client.holds(session)).count();
            assert!(owners <= 1 && Rc::strong_count(&pair.alive) == 1 + owners, "seed {seed}");
            assert_eq!(pair.client.policy() == Policy::all(), owners == 0, "seed {seed}");
            locked_steps += owners;
        }
        // The player respawns, any intro runs out, and the last packets come in any order.
        pair.server.release(Release::Respawn);
        pair.tell_end(Release::Respawn);
        pair.server.advance(now + 7.1);
        random.shuffle(&mut pair.in_flight);
        std::mem::take(&mut pair.in_flight).into_iter().for_each(|packet| pair.deliver(packet));
        pair.client.advance(now + 7.1);
        assert_eq!([pair.server.policy(), pair.client.policy()], [Policy::all(); 2], "seed {seed}");
    }
    assert!(locked_steps > 20_000, "{locked_steps}");
}
