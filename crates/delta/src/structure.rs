//! The structures that `delta.lst` can describe, and where their members lie.

use std::mem::offset_of;

use engine_abi::{clientdata_t, entity_state_t, event_args_t, usercmd_t, weapon_data_t};

/// A networked structure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Structure {
    /// The receiver's own state.
    ClientData,
    /// An entity that is neither a player nor a beam.
    Entity,
    /// A player's entity.
    Player,
    /// A beam.
    Custom,
    /// A player's input.
    UserCmd,
    /// A predicted weapon.
    WeaponData,
    /// An event's arguments.
    Event,
}

/// A member of a C structure. An array has `count` elements of `size` bytes; otherwise `count` is zero.
struct Member {
    name: &'static str,
    offset: usize,
    count: usize,
    size: usize,
}

const fn size_of_member<T, M>(_: fn(&T) -> &M) -> usize {
    size_of::<M>()
}

macro_rules! members {
    ($type:ty: $($name:ident $(. $part:ident)? $([$count:literal])?)*) => {
        const { &[$({
            let count = 0 $(+ $count)?;
            let size = size_of_member(|record: &$type| &record.$name $(.$part)?);
            Member {
                name: concat!(stringify!($name) $(, ".", stringify!($part))?),
                offset: offset_of!($type, $name $(.$part)?),
                count,
                size: if count == 0 { size } else { size / count },
            }
        }),*] }
    };
}

impl Structure {
    /// All of them. GoldSrc needs a table for each.
    pub const ALL: [Self; 7] = [
        Self::ClientData,
        Self::Entity,
        Self::Player,
        Self::Custom,
        Self::UserCmd,
        Self::WeaponData,
        Self::Event,
    ];

    /// Its name in `delta.lst`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClientData => "clientdata_t",
            Self::Entity => "entity_state_t",
            Self::Player => "entity_state_player_t",
            Self::Custom => "custom_entity_state_t",
            Self::UserCmd => "usercmd_t",
            Self::WeaponData => "weapon_data_t",
            Self::Event => "event_t",
        }
    }

    /// The structure of that name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|structure| structure.name().eq_ignore_ascii_case(name))
    }

    /// The offset and size of a field such as `origin[1]` or `rendercolor.r`.
    pub fn locate(self, field: &str) -> Option<(usize, usize)> {
        let (name, index) = match field.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some((name, index)) => (name, Some(index.parse::<usize>().ok()?)),
            None => (field, None),
        };
        let member = self.members().iter().find(|member| member.name.eq_ignore_ascii_case(name))?;
        match index {
            None => (member.count == 0).then_some((member.offset, member.size)),
            Some(index) => (index < member.count).then(|| (member.offset + index * member.size, member.size)),
        }
    }

    /// Whether Xash3D accepts the field and GoldSrc stops at it.
    pub(crate) fn only_xash_knows(self, field: &str) -> bool {
        let fields: &[&str] = match self {
            Self::Entity | Self::Player | Self::Custom => {
                &["entityType", "fov", "blending[2]", "blending[3]"]
            }
            Self::Event => &["flags", "velocity[0]", "velocity[1]", "velocity[2]"],
            _ => &[],
        };
        fields.iter().any(|name| name.eq_ignore_ascii_case(field))
    }

    fn members(self) -> &'static [Member] {
        match self {
            Self::ClientData => members!(clientdata_t:
                origin[3] velocity[3] viewmodel punchangle[3] flags waterlevel watertype view_ofs[3] health
                bInDuck weapons flTimeStepSound flDuckTime flSwimTime waterjumptime maxspeed fov weaponanim
                m_iId ammo_shells ammo_nails ammo_cells ammo_rockets m_flNextAttack tfstate pushmsec deadflag
                physinfo iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4
                vuser1[3] vuser2[3] vuser3[3] vuser4[3]),
            Self::Entity | Self::Player | Self::Custom => members!(entity_state_t:
                entityType origin[3] angles[3] modelindex sequence frame colormap skin solid effects scale
                eflags rendermode renderamt rendercolor.r rendercolor.g rendercolor.b renderfx movetype
                animtime framerate body controller[4] blending[4] velocity[3] mins[3] maxs[3] aiment owner
                friction gravity team playerclass health spectator weaponmodel gaitsequence basevelocity[3]
                usehull oldbuttons onground iStepLeft flFallVelocity fov weaponanim startpos[3] endpos[3]
                impacttime starttime iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4
                vuser1[3] vuser2[3] vuser3[3] vuser4[3]),
            Self::UserCmd => members!(usercmd_t:
                lerp_msec msec viewangles[3] forwardmove sidemove upmove lightlevel buttons impulse
                weaponselect impact_index impact_position[3]),
            Self::WeaponData => members!(weapon_data_t:
                m_iId m_iClip m_flNextPrimaryAttack m_flNextSecondaryAttack m_flTimeWeaponIdle m_fInReload
                m_fInSpecialReload m_flNextReload m_flPumpTime m_fReloadTime m_fAimedDamage m_fNextAimBonus
                m_fInZoom m_iWeaponState iuser1 iuser2 iuser3 iuser4 fuser1 fuser2 fuser3 fuser4),
            Self::Event => members!(event_args_t:
                flags entindex origin[3] angles[3] velocity[3] ducking fparam1 fparam2 iparam1 iparam2
                bparam1 bparam2),
        }
    }
}
