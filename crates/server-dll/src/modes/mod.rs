mod bomb;
mod bomb_tactics;
mod elimination;
mod escape;
mod ffa;
mod ghost;
mod special;
mod tdm;

pub use ghost::BREATH;
/// Played when `mp_gamemode` names no mode.
pub use tdm::MODE as DEFAULT;
