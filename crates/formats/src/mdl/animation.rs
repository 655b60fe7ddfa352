//! The run-length coding of animation tracks.
//!
//! Each bone of each blend has six offsets, one for each axis; 0 means that the axis stays at rest. A track
//! is a series of runs: the bytes `stored` and `total`, then `stored` values, the last of which is held until
//! `total` frames have passed.

use super::record::Budget;
use super::{Error, Sequence};

const OFFSETS_LEN: usize = 12;

type Short = [u8; 2];

/// The six tracks of one bone in one blend. A track that is at rest is empty.
pub(super) fn tracks<'a>(file: &'a [u8], sequence: &Sequence, slot: usize) -> Option<[&'a [u8]; 6]> {
    let base = file.get(sequence.tracks.checked_add(slot * OFFSETS_LEN)?..)?;
    let offsets = base.first_chunk::<OFFSETS_LEN>()?;
    let mut tracks: [&[u8]; 6] = [&[]; 6];
    for (track, offset) in tracks.iter_mut().zip(offsets.as_chunks().0) {
        let offset = usize::from(u16::from_le_bytes(*offset));
        if offset != 0 {
            *track = base.get(offset..).filter(|track| !track.is_empty())?;
        }
    }
    Some(tracks)
}

/// Splits off a track's first run: its values, the frames that it covers, and the rest of the track.
fn split_run(track: &[u8]) -> Option<(&[Short], usize, &[u8])> {
    let (&[stored, total], rest) = track.split_first_chunk()?;
    let (values, rest) = rest.split_at_checked(2 * usize::from(stored))?;
    Some((values.as_chunks().0, total.into(), rest))
}

/// A track's value at a frame.
pub(super) fn value(mut track: &[u8], mut frame: usize) -> f32 {
    while let Some((values, total, rest)) = split_run(track) {
        if frame < total {
            return values.get(frame).or(values.last()).map_or(0.0, |&raw| i16::from_le_bytes(raw).into());
        }
        frame -= total;
        track = rest;
    }
    0.0
}

/// Checks that every track of a sequence covers all its frames.
pub(super) fn check(
    file: &[u8],
    sequence: &Sequence,
    bones: usize,
    budget: &mut Budget,
) -> Result<(), Error> {
    const CUT_OFF: Error = Error::OutOfBounds("animations");
    for slot in 0..sequence.blends * bones {
        budget.spend(1)?;
        for mut track in tracks(file, sequence, slot).ok_or(CUT_OFF)?.into_iter().filter(|t| !t.is_empty()) {
            let mut covered = 0;
            while covered < sequence.frames {
                budget.spend(1)?;
                let (_, total, rest) = split_run(track).ok_or(CUT_OFF)?;
                covered += total;
                track = rest;
            }
        }
    }
    Ok(())
}
