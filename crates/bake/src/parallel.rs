//! Spreads independent work over the cores without changing its result.

use std::num::NonZero;
use std::{panic, thread};

/// `work` of each item, in order.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    // Neighbours tend to cost the same, so they are dealt out like cards.
    let hand = |first| items.iter().skip(first).step_by(threads).map(&work).collect::<Vec<_>>().into_iter();
    let mut hands: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || hand(first))).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            .collect()
    });
    (0..items.len()).filter_map(|index| hands[index % threads].next()).collect()
}
