//! Checks a GoldSrc demo, by reading every message in it.

use demo::{Demo, Session};

use super::Subject;
use super::report::Report;

pub fn check(subject: &Subject, report: &mut Report) {
    let demo = match Demo::parse(subject.bytes) {
        Ok(demo) => demo,
        Err(cause) => return report.error(cause.to_string()),
    };
    let (mut session, mut packets, mut seconds) = (Session::default(), 0, 0.0_f32);
    let outcome = demo.play(|packet| {
        session.receive(packet)?;
        packets += usize::from(!packet.messages.is_empty());
        seconds = seconds.max(packet.seconds.unwrap_or(0.0));
        Ok(())
    });
    report.fact("demo", format!("{seconds:.1} s of {} in {}", demo.map, demo.game));
    report.fact("messages", format!("{} in {packets} packets", session.messages()));
    let tables = session.deltas().iter().map(|(structure, &count)| (structure.name(), count));
    let counts: Vec<_> = tables.chain([("field descriptions", session.descriptions())]).collect();
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let shares = Vec::from_iter(counts.iter().map(|(name, count)| format!("{count} {name}"))).join(", ");
    let extent = if outcome.is_ok() { "" } else { " before the error" };
    report.fact("deltas", format!("{total} decoded{extent}: {shares}"));
    match outcome {
        Err(cause) => report.error(cause.to_string()),
        Ok(()) if packets == 0 => report.error("it holds nothing from a server, so there is nothing to play"),
        Ok(()) => {}
    }
}
