//! What a demo that starts in the middle of a match must be told.

use game::cameras::{Actor, CameraShot, Sequence};
use game::messages::*;

sdk::lasting! {
    InitHUD, ServerName, ModeName, RoundState, Aces, Living, ScoreInfo by player,
    Battery, BombState, WaveState, RespawnBar, StatusIcon by name, CameraShot, Actor by rank, Sequence,
}
