//! The container: a header, sections of frames, and a directory of those sections at the end.

use std::ops::ControlFlow;

use formats::text::decode_c_string;

use crate::{Error, LARGEST_FILE, PROTOCOL};

const FORMAT: u32 = 5;
const HEADER_LEN: usize = 544;
const NAME_LEN: usize = 260;
const ENTRY_LEN: usize = 92;
const MOST_SECTIONS: usize = 1024;
/// A frame's type, time and number.
const FRAME_HEAD_LEN: usize = 9;
/// A time, `ref_params_t`, `usercmd_t`, `movevars_t`, a place and a model.
const SHOWN_LEN: usize = 436;
/// The network channel's seven counters, and the packet's length.
const CHANNEL_LEN: usize = 32;

/// A `.dem` file.
#[derive(Debug, Clone)]
pub struct Demo<'a> {
    /// The map on which it starts.
    pub map: String,
    /// The mod folder that it was recorded in.
    pub game: String,
    bytes: &'a [u8],
}

/// What came from the server in one frame.
#[derive(Debug, Clone, Copy)]
pub struct Packet<'a> {
    /// Where its messages are in the file.
    pub at: usize,
    /// Seconds into the recording; `None` for what loads the map.
    pub seconds: Option<f32>,
    /// Its number, by which later deltas refer to it.
    pub sequence: u32,
    pub messages: &'a [u8],
    /// What the client had on its screen when the packet came.
    pub shown: Shown,
}

/// The recording client's own account of its player.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shown {
    /// As predicted, so ahead of the server's.
    pub origin: [f32; 3],
    pub eye_height: f32,
    pub health: i32,
    pub view_model: i32,
}

/// A word of a record whose length has been checked.
fn word(record: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| record[at + byte]))
}

impl<'a> Demo<'a> {
    /// Reads the header.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        match bytes {
            [b'H', b'L', b'D', b'E', b'M', b'O', ..] => {}
            [b'I', b'D', b'E', b'M', ..] => return Err(Error::Xash),
            [b'H', b'L', b'2', b'D', b'E', b'M', b'O', ..] => return Err(Error::Source),
            _ => return Err(Error::NotADemo),
        }
        let header =
            bytes.get(..HEADER_LEN).ok_or(Error::CutOff { end: bytes.len(), place: "in its header" })?;
        match (word(header, 8), word(header, 12)) {
            (FORMAT, PROTOCOL) => {}
            (FORMAT, protocol) => return Err(Error::Protocol(protocol)),
            (format, _) => return Err(Error::Version(format)),
        }
        if bytes.len() > LARGEST_FILE {
            return Err(Error::TooLarge);
        }
        let name = |at: usize| decode_c_string(&header[at..at + NAME_LEN]).into_owned();
        Ok(Self { map: name(16), game: name(16 + NAME_LEN), bytes })
    }

    /// Hands each packet to `receive`, up to the first error. Without a directory it goes as far as the frames do.
    pub fn play(&self, mut receive: impl FnMut(&Packet<'a>) -> Result<(), Error>) -> Result<(), Error> {
        let end = word(self.bytes, HEADER_LEN - 4) as usize;
        let bytes = self.bytes.get(..end).filter(|_| end > 0).unwrap_or(self.bytes);
        let mut frames = Frames { bytes, at: HEADER_LEN };
        let starts = match self.directory(end) {
            Ok(starts) => starts,
            Err(lost) => loop {
                match frames.next(&mut receive) {
                    Ok(_) => {}
                    Err(Error::FrameLength { .. }) => return Err(lost),
                    Err(error) => return Err(error),
                }
            },
        };
        for start in starts {
            if start < frames.at || start >= end {
                return Err(Error::Directory("its sections overlap, or lie outside the file"));
            }
            frames.at = start;
            while frames.next(&mut receive)?.is_continue() {}
        }
        Ok(())
    }

    /// Where each section starts.
    fn directory(&self, at: usize) -> Result<Vec<usize>, Error> {
        let end = self.bytes.len();
        if at == 0 {
            return Err(Error::Unfinished);
        }
        let directory = self.bytes.get(at..).and_then(<[u8]>::split_first_chunk);
        let (count, entries) = directory.ok_or(Error::CutOff { end, place: "before its directory" })?;
        let count = u32::from_le_bytes(*count) as usize;
        if !(1..=MOST_SECTIONS).contains(&count) {
            return Err(Error::Directory("it lists no sections, or more than 1,024"));
        }
        let entries =
            entries.get(..count * ENTRY_LEN).ok_or(Error::CutOff { end, place: "in its directory" })?;
        Ok(entries.chunks_exact(ENTRY_LEN).map(|entry| word(entry, 84) as usize).collect())
    }
}

struct Frames<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Frames<'a> {
    /// Reads one frame, and breaks off if it ends its section.
    fn next(
        &mut self,
        receive: &mut impl FnMut(&Packet<'a>) -> Result<(), Error>,
    ) -> Result<ControlFlow<()>, Error> {
        let (bytes, start) = (self.bytes, self.at);
        let mut take = |len: usize| {
            let part = bytes.get(self.at..).and_then(|rest| rest.get(..len));
            self.at += part.map_or(0, <[u8]>::len);
            part.ok_or(Error::FrameLength { at: start })
        };
        let head = take(FRAME_HEAD_LEN)?;
        let rest = match head[0] {
            kind @ (0 | 1) => {
                let (shown, channel) = (shown(take(SHOWN_LEN)?), take(CHANNEL_LEN)?);
                receive(&Packet {
                    at: start + FRAME_HEAD_LEN + SHOWN_LEN + CHANNEL_LEN,
                    seconds: (kind == 1).then(|| f32::from_bits(word(head, 1))),
                    sequence: word(channel, 0),
                    messages: take(word(channel, CHANNEL_LEN - 4) as usize)?,
                    shown,
                })?;
                0
            }
            // The clock starts.
            2 => 0,
            // A console command.
            3 => 64,
            // `client_data_t`.
            4 => 32,
            5 => return Ok(ControlFlow::Break(())),
            // A predicted event, whose arguments are stored whole.
            6 => 84,
            // A sequence of the view model.
            7 => 8,
            // A sound: its channel, its name and four numbers.
            8 => (word(take(8)?, 4) as usize).saturating_add(16),
            // What the client library wrote for itself.
            9 => word(take(4)?, 0) as usize,
            kind => return Err(Error::FrameType { at: start, kind }),
        };
        take(rest).map(|_| ControlFlow::Continue(()))
    }
}

fn shown(record: &[u8]) -> Shown {
    let view = &record[4..];
    Shown {
        origin: [100, 104, 108].map(|at| f32::from_bits(word(view, at))),
        eye_height: f32::from_bits(word(view, 120)),
        health: word(view, 140) as i32,
        view_model: word(record, SHOWN_LEN - 4) as i32,
    }
}
