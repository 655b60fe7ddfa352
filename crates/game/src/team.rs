use std::fmt;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    /// Global Risk, who defend.
    Gr = 1,
    /// Black List, who attack.
    Bl = 2,
}

impl Team {
    pub const ALL: [Self; 2] = [Self::Gr, Self::Bl];

    /// The team that an entity's `team` field or a message means; 0 is none.
    pub fn from_number(number: impl Into<i32>) -> Option<Self> {
        let number = number.into();
        Self::ALL.into_iter().find(|team| *team as i32 == number)
    }

    /// The team of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|team| team.name().eq_ignore_ascii_case(name))
    }

    /// A player's team, once they have joined one.
    pub fn of(player: sdk::Player) -> Option<Self> {
        Self::from_number(player.team())
    }

    /// As logs and players write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gr => "GR",
            Self::Bl => "BL",
        }
    }

    pub fn opponent(self) -> Self {
        match self {
            Self::Gr => Self::Bl,
            Self::Bl => Self::Gr,
        }
    }

    /// Its place in [`Team::ALL`], for keeping something for each team in an array.
    pub fn index(self) -> usize {
        self as usize - 1
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
