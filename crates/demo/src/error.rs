use delta::{DecodeError, Structure};

use crate::{LARGEST_FILE, LARGEST_PACKET, PROTOCOL};

/// Why a demo cannot be read, or read on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not a demo: it does not begin with HLDEMO")]
    NotADemo,
    #[error("Xash3D wrote this demo, in a format of its own; only Xash3D can play it")]
    Xash,
    #[error("this is a Source engine demo, which GoldSrc cannot play")]
    Source,
    #[error("demo format {0}; only format 5 is today's, so play it in the version that recorded it")]
    Version(u32),
    #[error("network protocol {0}; only {PROTOCOL} is today's, so play it in the version that recorded it")]
    Protocol(u32),
    #[error("the file is cut off: it ends at byte {end}, {place}; copy it again")]
    CutOff { end: usize, place: &'static str },
    #[error("the file is larger than {} MiB; record it in parts", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("the file is damaged: the packet at byte {at} is larger than {LARGEST_PACKET} bytes")]
    PacketLength { at: usize },
    #[error("it has no directory, so its recording was never stopped; end a recording with `stop`")]
    Unfinished,
    #[error("its directory is damaged: {0}")]
    Directory(&'static str),
    #[error("the file is damaged: the frame at byte {at} has the unknown type {kind}")]
    FrameType { at: usize, kind: u8 },
    #[error("the file is damaged: the frame at byte {at} runs into the directory")]
    FrameLength { at: usize },
    #[error("the file is damaged: in {message} at byte {at}, {fault}")]
    Message { at: usize, message: String, fault: Fault },
}

/// What is wrong with one of the server's messages.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the packet ends before the message does")]
    CutOff,
    #[error("its number is neither the engine's nor one that the server has registered")]
    Unknown,
    #[error("there is no {what} {number}")]
    NoSuch { what: &'static str, number: u32 },
    #[error("the server speaks protocol {0}")]
    Protocol(u32),
    #[error("the server has not described {}", .0.name())]
    Undescribed(Structure),
    #[error("a field of {} lies outside any such structure", .0.name())]
    Oversized(Structure),
    #[error("it announces {announced} entities and has {found}")]
    EntityCount { announced: usize, found: usize },
    #[error("{0}")]
    Delta(DecodeError),
}

impl From<DecodeError> for Fault {
    fn from(error: DecodeError) -> Self {
        if error == DecodeError::CutOff { Self::CutOff } else { Self::Delta(error) }
    }
}
