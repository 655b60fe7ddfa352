//! What a client's player would have seen and heard.

use engine_abi::{entity_state_t, event_args_t};
use glam::Vec3;

use crate::outgoing::{Message, Sound};

/// Everything that a client has shown or played since it started.
#[derive(Clone, Debug, Default)]
pub struct ClientRecord {
    /// The console's text.
    pub console: String,
    /// Text shown in the middle of the screen.
    pub center_prints: Vec<String>,
    /// Sounds started, by the server or by the library.
    pub sounds: Vec<Sound>,
    /// Sounds on the static channel that have not been stopped, at their present volume and pitch.
    pub static_sounds: Vec<Sound>,
    /// The echo that the server last asked for.
    pub room_type: i16,
    /// Animations started on the view model.
    pub animations: Vec<Animation>,
    /// Events that reached their hook.
    pub events: Vec<FiredEvent>,
    /// Messages received.
    pub messages: Vec<Message>,
    /// Calls of the effects API.
    pub effects: Vec<Effect>,
    /// Decals that the library placed.
    pub decals: Vec<Decal>,
    /// Temporary effects that the server asked for.
    pub temp_effects: Vec<super::TempEffect>,
    /// The last frame.
    pub screen: Screen,
    /// Misuses of the engine, each listed once.
    pub errors: Vec<String>,
    /// Why the connection ended, if it has.
    pub disconnected: Option<String>,
}

/// An animation of the view model.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// The model that was in view; empty if there was none.
    pub model: String,
    /// The sequence's number.
    pub sequence: i32,
    /// The sequence's name in that model; empty if it has no such sequence.
    pub name: String,
}

/// An event, as its hook received it.
#[derive(Clone, Debug)]
pub struct FiredEvent {
    /// Its script, such as `events/shot.sc`.
    pub path: String,
    /// Its arguments.
    pub args: event_args_t,
    /// Whether the client played it itself, and did not wait for the server.
    pub predicted: bool,
}

/// A call of the effects API.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// The function, such as `R_TracerEffect`.
    pub call: &'static str,
    /// Its first vector, which for most is where it happens.
    pub at: Option<Vec3>,
}

/// A decal that the library placed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decal {
    /// The number of the entity that it is on; 0 for the map.
    pub entity: i32,
    /// Where it is in that entity's own space, which is where it stays as the entity moves.
    pub at: Vec3,
}

/// One frame, as far as it can be told without pixels.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    /// The server's time that it shows, as the client reckons that.
    pub time: f32,
    /// Where the camera is.
    pub origin: Vec3,
    /// Where it looks.
    pub angles: Vec3,
    /// Its horizontal field of view.
    pub fov: f32,
    /// The weapon model in view.
    pub view_model: Option<String>,
    /// The name of the sequence that it is playing.
    pub view_sequence: String,
    /// How many seconds of that it has played.
    pub view_sequence_seconds: f32,
    /// The entities that the library agreed to have drawn.
    pub entities: Vec<SeenEntity>,
    /// The corners of the shapes that the library drew in the world, such as particles.
    pub corners: Vec<Vec3>,
    /// The HUD's filled rectangles.
    pub rectangles: Vec<Rectangle>,
    /// The HUD's text in the engine's font.
    pub text: Vec<String>,
    /// The same text with its places and colours. Pieces that run on in one colour are joined.
    pub lettering: Vec<Lettering>,
    /// The wash over the picture: red, green, blue and opacity.
    pub fade: [u8; 4],
    /// Whether that multiplies the picture instead of covering it.
    pub fade_tints: bool,
}

/// A run of text on the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lettering {
    /// What it says.
    pub text: String,
    /// Its left and top, in pixels. Each character is 8 wide and 16 tall.
    pub position: [i32; 2],
    /// Red, green and blue.
    pub colour: [u8; 3],
}

impl Screen {
    /// The size that the library is told at first, in pixels.
    pub const SIZE: [i32; 2] = [1280, 720];
}

/// An entity in a frame.
#[derive(Clone, Debug)]
pub struct SeenEntity {
    /// Its model's file.
    pub model: String,
    /// Where it is drawn, which is a little in the past.
    pub origin: Vec3,
    /// The newest state received.
    pub state: entity_state_t,
}

/// A filled rectangle, in pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    /// Its left and top.
    pub position: [i32; 2],
    /// Its width and height.
    pub size: [i32; 2],
    /// Red, green, blue and opacity, from 0 to 255.
    pub colour: [i32; 4],
}
