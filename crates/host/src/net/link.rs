//! The simulated network between a server and one client.

use std::collections::VecDeque;

/// The bytes of IP and UDP headers, which engines count against a client's rate.
const UDP_HEADER_BYTES: usize = 28;

/// How bad a client's connection is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Network {
    /// The round trip. Each way takes half.
    pub latency_ms: u32,
    /// The most that a round trip can take beyond that. Packets that overtake others make those late ones lost.
    pub jitter_ms: u32,
    /// The share of packets lost in each direction, from 0 to 1.
    pub loss: f32,
}

/// What has been sent in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// Packets sent, whether or not they arrived.
    pub packets: u64,
    /// Those that the network lost.
    pub lost: u64,
    /// Their size, with IP and UDP headers.
    pub bytes: u64,
}

/// One direction of a connection. Times are in microseconds.
pub(crate) struct Link<P> {
    pub network: Network,
    pub traffic: Traffic,
    random: fastrand::Rng,
    /// In order of arrival.
    in_flight: VecDeque<(u64, P)>,
}

impl<P> Link<P> {
    pub fn new(network: Network, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { network, traffic: Traffic::default(), random, in_flight: VecDeque::new() }
    }

    pub fn send(&mut self, now: u64, packet: P, bytes: usize) {
        self.traffic.packets += 1;
        self.traffic.bytes += (bytes + UDP_HEADER_BYTES) as u64;
        if self.random.f32() < self.network.loss {
            self.traffic.lost += 1;
            return;
        }
        let one_way = |round_trip_ms: u32| u64::from(round_trip_ms) * 500;
        let due =
            now + one_way(self.network.latency_ms) + self.random.u64(0..=one_way(self.network.jitter_ms));
        self.in_flight.insert(self.in_flight.partition_point(|other| other.0 <= due), (due, packet));
    }

    pub fn receive(&mut self, now: u64) -> Option<P> {
        self.in_flight.pop_front_if(|packet| packet.0 <= now).map(|packet| packet.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packets_take_half_the_round_trip_and_some_are_lost() {
        let mut link = Link::new(Network { latency_ms: 100, jitter_ms: 20, loss: 0.25 }, 1);
        (0..1000).for_each(|packet| link.send(0, packet, 2));
        assert_eq!(link.receive(49_999), None);
        let [early, late] =
            [55_000, 60_000].map(|now| std::iter::from_fn(|| link.receive(now)).count() as u64);
        assert!((300..450).contains(&early) && (300..450).contains(&late), "{early} and {late}");
        assert_eq!(link.traffic, Traffic { packets: 1000, lost: 1000 - early - late, bytes: 30_000 });
    }
}
