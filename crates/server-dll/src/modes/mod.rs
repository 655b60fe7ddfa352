mod bomb;
mod bomb_tactics;
mod challenge;
mod elimination;
mod escape;
mod ffa;
mod ghost;
mod special;
mod tdm;

pub use challenge::read_waves;
pub use ghost::BREATH;
/// Played when `mp_gamemode` names no mode.
pub use tdm::MODE as DEFAULT;
