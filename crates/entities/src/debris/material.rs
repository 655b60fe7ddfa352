//! What things are made of, and how each material looks and sounds in pieces.

use sdk::{Channel, Choice, Edict, ShardKind, Sound, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Choice)]
pub enum Material {
    /// Glass
    #[default]
    Glass = 0,
    /// Wood
    Wood = 1,
    /// Metal
    Metal = 2,
    /// Flesh
    Flesh = 3,
    /// Cinder block
    CinderBlock = 4,
    /// Ceiling tile
    CeilingTile = 5,
    /// Computer
    Computer = 6,
    /// Unbreakable glass
    UnbreakableGlass = 7,
    /// Rocks
    Rocks = 8,
    /// Silent, with no pieces
    Nothing = 9,
}

/// Recordings of one sound, which are played at random.
#[derive(Clone, Copy)]
pub struct Takes(pub &'static [&'static str]);

const SILENCE: Takes = Takes(&[]);

impl Takes {
    pub fn precache(self, world: &World) {
        self.0.iter().for_each(|path| _ = world.precache_sound(path));
    }

    pub fn play(self, me: Edict, channel: Channel, volume: f32) {
        let world = me.world();
        if let Some(path) = world.pick(self.0) {
            me.play(channel, Sound::new(path).volume(volume).pitch(world.random(95.0..115.0)));
        }
    }
}

impl Material {
    /// The model whose bodies are its pieces.
    pub fn pieces(self) -> Option<&'static str> {
        Some(match self {
            Self::Glass => "models/glassgibs.mdl",
            Self::Wood => "models/woodgibs.mdl",
            Self::Metal => "models/metalplategibs.mdl",
            Self::Flesh => "models/fleshgibs.mdl",
            Self::CinderBlock => "models/cindergibs.mdl",
            Self::CeilingTile => "models/ceilinggibs.mdl",
            Self::Computer => "models/computergibs.mdl",
            Self::Rocks => "models/rockgibs.mdl",
            Self::UnbreakableGlass | Self::Nothing => return None,
        })
    }

    pub fn shard_kind(self) -> ShardKind {
        match self {
            Self::Glass | Self::UnbreakableGlass => ShardKind::Glass,
            Self::Wood => ShardKind::Wood,
            Self::Metal | Self::Computer => ShardKind::Metal,
            Self::Flesh => ShardKind::Flesh,
            Self::CinderBlock | Self::Rocks => ShardKind::Concrete,
            Self::CeilingTile | Self::Nothing => ShardKind::Silent,
        }
    }

    pub fn struck(self) -> Takes {
        match self.shard_kind() {
            ShardKind::Glass => Takes(&["debris/glass1.wav", "debris/glass2.wav", "debris/glass3.wav"]),
            ShardKind::Wood => Takes(&["debris/wood1.wav", "debris/wood2.wav", "debris/wood3.wav"]),
            ShardKind::Metal => Takes(&["debris/metal1.wav", "debris/metal2.wav", "debris/metal3.wav"]),
            ShardKind::Flesh => Takes(&["debris/flesh1.wav", "debris/flesh2.wav", "debris/flesh3.wav"]),
            ShardKind::Concrete => {
                Takes(&["debris/concrete1.wav", "debris/concrete2.wav", "debris/concrete3.wav"])
            }
            ShardKind::Silent => SILENCE,
        }
    }

    pub fn broken(self) -> Takes {
        match self {
            Self::Glass => Takes(&["debris/bustglass1.wav", "debris/bustglass2.wav"]),
            Self::Wood => Takes(&["debris/bustcrate1.wav", "debris/bustcrate2.wav"]),
            Self::Metal | Self::Computer => Takes(&["debris/bustmetal1.wav", "debris/bustmetal2.wav"]),
            Self::Flesh => Takes(&["debris/bustflesh1.wav", "debris/bustflesh2.wav"]),
            Self::CinderBlock | Self::Rocks => {
                Takes(&["debris/bustconcrete1.wav", "debris/bustconcrete2.wav"])
            }
            Self::CeilingTile => Takes(&["debris/bustceiling.wav"]),
            Self::UnbreakableGlass | Self::Nothing => SILENCE,
        }
    }
}
