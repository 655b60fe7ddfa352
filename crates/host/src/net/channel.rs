//! Sequence numbers and reliable delivery, over packets that may be lost or late.

use std::rc::Rc;

/// Two sequence numbers.
const HEADER_BYTES: usize = 8;

/// Something whose size on GoldSrc's wire is known.
pub(crate) trait WireSize {
    fn wire_size(&self) -> usize;
}

/// The start of every packet, with the reliable messages that ride in it.
pub(crate) struct Header<M> {
    sequence: u32,
    acknowledged: u32,
    /// How many reliable blocks the sender has received.
    blocks_received: u32,
    block: Option<(u32, Rc<[M]>)>,
}

impl<M: WireSize> WireSize for Header<M> {
    fn wire_size(&self) -> usize {
        let messages = self.block.iter().flat_map(|block| block.1.iter());
        HEADER_BYTES + messages.map(M::wire_size).sum::<usize>()
    }
}

struct Block<M> {
    messages: Rc<[M]>,
    /// The last packet that carried it.
    sent_in: u32,
    /// The newest packet received when its first message was queued.
    queued_at: u32,
}

/// One end of a connection, which sends messages of type `M`.
///
/// As in GoldSrc, one block of reliable messages is in flight at a time. It is sent again once the other
/// end has acknowledged a later packet without it.
pub(crate) struct Channel<M> {
    /// The number of the next packet.
    pub outgoing: u32,
    /// The number of the newest packet received.
    pub incoming: u32,
    /// The newest of our packets that the other end has received.
    pub acknowledged: u32,
    waiting: Vec<M>,
    waiting_since: u32,
    in_flight: Option<Block<M>>,
    blocks_sent: u32,
    blocks_received: u32,
}

/// What a packet brought.
pub(crate) struct Arrival<M> {
    /// How many packets before it were missed.
    pub dropped: u32,
    pub reliable: Rc<[M]>,
}

impl<M> Default for Channel<M> {
    fn default() -> Self {
        Self {
            outgoing: 1,
            incoming: 0,
            acknowledged: 0,
            waiting: Vec::new(),
            waiting_since: 0,
            in_flight: None,
            blocks_sent: 0,
            blocks_received: 0,
        }
    }
}

impl<M> Channel<M> {
    pub fn queue(&mut self, message: M) {
        if self.waiting.is_empty() {
            self.waiting_since = self.incoming;
        }
        self.waiting.push(message);
    }

    /// The messages that no packet has carried yet.
    pub fn waiting(&self) -> &[M] {
        &self.waiting
    }

    /// Whether every reliable message has been acknowledged that was queued before packet `incoming` came.
    pub fn has_delivered_before(&self, incoming: u32) -> bool {
        let oldest = self.in_flight.as_ref().map(|block| block.queued_at);
        oldest.or(self.waiting.first().map(|_| self.waiting_since)).is_none_or(|oldest| oldest >= incoming)
    }

    pub fn next_header(&mut self) -> Header<M> {
        let sequence = self.outgoing;
        self.outgoing += 1;
        if self.in_flight.is_none() && !self.waiting.is_empty() {
            self.blocks_sent += 1;
            self.in_flight = Some(Block {
                messages: std::mem::take(&mut self.waiting).into(),
                sent_in: 0,
                queued_at: self.waiting_since,
            });
        }
        let block = self.in_flight.as_mut().filter(|block| block.sent_in <= self.acknowledged).map(|block| {
            block.sent_in = sequence;
            (self.blocks_sent, block.messages.clone())
        });
        Header { sequence, acknowledged: self.incoming, blocks_received: self.blocks_received, block }
    }

    /// `None` for a packet that a later one has overtaken.
    pub fn accept<In>(&mut self, header: Header<In>) -> Option<Arrival<In>> {
        let dropped = header.sequence.checked_sub(self.incoming + 1)?;
        (self.incoming, self.acknowledged) = (header.sequence, header.acknowledged);
        if header.blocks_received == self.blocks_sent {
            self.in_flight = None;
        }
        let block = header.block.filter(|block| block.0 > self.blocks_received);
        self.blocks_received += u32::from(block.is_some());
        Some(Arrival { dropped, reliable: block.map(|block| block.1).unwrap_or_default() })
    }
}

#[cfg(test)]
mod tests {
    use super::super::link::{Link, Network};
    use super::*;

    #[test]
    fn reliable_messages_arrive_once_and_in_order_over_a_terrible_network() {
        let network = Network { latency_ms: 60, jitter_ms: 80, loss: 0.4 };
        let (mut there, mut back) = (Link::new(network, 1), Link::new(network, 2));
        let (mut sender, mut receiver) = (Channel::default(), Channel::<u64>::default());
        let mut received = Vec::new();
        for tick in 0..1000 {
            let now = tick * 10_000;
            if tick < 500 {
                sender.queue(tick);
            }
            there.send(now, sender.next_header(), 0);
            back.send(now, receiver.next_header(), 0);
            while let Some(header) = there.receive(now) {
                received.extend(
                    receiver.accept(header).iter().flat_map(|arrival| arrival.reliable.iter().copied()),
                );
            }
            while let Some(header) = back.receive(now) {
                sender.accept(header);
            }
        }
        assert_eq!(received, Vec::from_iter(0..500));
        assert!(sender.has_delivered_before(u32::MAX));
    }
}
