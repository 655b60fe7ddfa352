//! What the HUD is told of the fighting.

use sdk::{DamageKind, HitGroup, Message, Vec3};

/// The receiver was hurt. It has Half-Life's layout.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
pub struct Damage {
    pub armour: u8,
    pub health: u8,
    /// Half-Life's `DMG_` bits.
    pub kinds: i32,
    /// Where it came from, or the receiver's own origin if from nowhere.
    pub from: Vec3,
}

/// How the death in the next `DeathMsg` came about, which Half-Life's layout has no room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct KillKind {
    pub headshot: bool,
    pub melee: bool,
    pub blast: bool,
}

impl KillKind {
    pub fn of(damage: &sdk::Damage) -> Self {
        Self {
            headshot: damage.hit_group == HitGroup::Head,
            melee: damage.kind == DamageKind::Melee,
            blast: damage.kind == DamageKind::Blast,
        }
    }
}

/// The receiver has killed an enemy that is no player, in the way that the last [`KillKind`] said.
#[derive(Debug, Message)]
pub struct EnemyKilled;

/// How a co-operative round stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct WaveState {
    /// From 1. It is the coming one during a break; 0 if there are no waves.
    pub number: u8,
    pub waves: u8,
    /// Enemies alive or yet to come.
    pub left: u16,
    /// The server's time at which the break ends; 0 during a wave.
    pub begins_at: f32,
    /// In 255ths; 0 with no boss.
    pub boss_health: u8,
    pub is_boss_shielded: bool,
}

/// Where a living team-mate is, or an enemy whom the receiver's team sees.
#[derive(Clone, Copy, Debug, PartialEq, Message)]
pub struct Radar {
    pub player: u8,
    /// Whole units, since a `Vec3` reaches only 4,096.
    pub x: i16,
    pub y: i16,
    pub z: i16,
    /// In 256ths of a turn.
    pub yaw: u8,
}

impl Radar {
    /// It is sent this often, for as long as it holds.
    pub const SECONDS: f32 = 0.5;
}

/// What the receiver may know of the bomb. Until it is planted, only attackers learn anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Message)]
pub struct BombState {
    /// 0 for nobody.
    pub carrier: u8,
    /// Whether `x` and `y` say where it lies, dropped or planted.
    pub is_located: bool,
    pub x: i16,
    pub y: i16,
    /// The server's time at which it goes off; 0 if it is not ticking.
    pub explodes_at: f32,
}
