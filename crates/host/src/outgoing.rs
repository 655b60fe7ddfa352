//! What a server sends to a client, apart from snapshots.

use engine_abi::event_args_t;
use glam::Vec3;

/// One thing that the engine would send to a client.
#[derive(Clone, Debug)]
pub enum Outgoing {
    /// Something written between `MessageBegin` and `MessageEnd`.
    Message(Message),
    /// A sound to start, change or stop.
    Sound(Sound),
    /// An event to play.
    Event(Event),
    /// Text for the client's command buffer.
    StuffText(String),
    /// Text for the console.
    Print(String),
    /// Text for the middle of the screen.
    CenterPrint(String),
    /// New view angles, from `fixangle` 1.
    SetAngles(Vec3),
    /// A turn of the view in degrees, from `fixangle` 2.
    AddYaw(f32),
    /// The index of the entity to see through.
    SetView(usize),
    /// A light style's number and pattern.
    LightStyle(usize, String),
    /// The map has changed, and the client must sign on again.
    Reconnect,
    /// The client was dropped, for this reason.
    Disconnect(String),
}

impl Outgoing {
    /// Whether it is resent until it arrives.
    pub fn is_reliable(&self) -> bool {
        match self {
            Self::Message(message) => message.reliable,
            Self::Sound(sound) => sound.reliable,
            Self::Event(event) => event.flags & engine_abi::FEV_RELIABLE != 0,
            Self::SetAngles(_) | Self::AddYaw(_) => false,
            _ => true,
        }
    }
}

/// A user message, or one of the engine's own that the game wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    /// From `RegUserMsg`, or an `SVC_` number.
    pub id: u8,
    /// The registered name; empty for an `SVC_` message.
    pub name: String,
    /// The payload, without a length.
    pub data: Vec<u8>,
    /// Whether it is resent until it arrives.
    pub reliable: bool,
}

/// The arguments of `EmitSound` or `EmitAmbientSound`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sound {
    /// The index of the entity that makes it.
    pub entity: usize,
    /// A `CHAN_` number.
    pub channel: i32,
    /// The file under `sound/`, or a sentence.
    pub path: String,
    /// Where it starts.
    pub origin: Vec3,
    /// 0 to 1.
    pub volume: f32,
    /// 0 to 4.
    pub attenuation: f32,
    /// `SND_` bits.
    pub flags: i32,
    /// 100 is normal.
    pub pitch: i32,
    /// Whether it is resent until it arrives.
    pub reliable: bool,
}

/// The arguments of `PlaybackEvent`.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// From `PrecacheEvent`.
    pub index: u16,
    /// `FEV_` bits.
    pub flags: i32,
    /// Seconds to wait.
    pub delay: f32,
    /// `entindex` is the invoker, or 0 for none.
    pub args: event_args_t,
}

impl Event {
    pub(crate) fn new(
        flags: i32,
        index: u16,
        delay: f32,
        [origin, angles]: [Vec3; 2],
        floats: [f32; 2],
        ints: [i32; 4],
    ) -> Self {
        let given = |vector, flag| if vector == Vec3::ZERO { 0 } else { flag };
        let args = event_args_t {
            flags: given(origin, engine_abi::FEVENT_ORIGIN) | given(angles, engine_abi::FEVENT_ANGLES),
            origin: origin.into(),
            angles: angles.into(),
            fparam1: floats[0],
            fparam2: floats[1],
            iparam1: ints[0],
            iparam2: ints[1],
            bparam1: ints[2],
            bparam2: ints[3],
            ..Default::default()
        };
        Self { index, flags, delay, args }
    }
}
