/// A key or mouse button, by the engines' number. A printable key's is its ASCII code, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Key(pub i32);

/// What is held down with a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
}

/// The keys of a US keyboard that are not letters, and what each types with Shift.
const PLAIN: &str = "1234567890-=[]\\;',./`";
const SHIFTED: &str = "!@#$%^&*()_+{}|:\"<>?~";

#[allow(missing_docs)]
impl Key {
    pub const TAB: Self = Self(9);
    pub const ENTER: Self = Self(13);
    pub const ESCAPE: Self = Self(27);
    pub const SPACE: Self = Self(32);
    pub const BACKSPACE: Self = Self(127);
    pub const UP: Self = Self(128);
    pub const DOWN: Self = Self(129);
    pub const LEFT: Self = Self(130);
    pub const RIGHT: Self = Self(131);
    pub const CONTROL: Self = Self(133);
    pub const SHIFT: Self = Self(134);
    pub const F1: Self = Self(135);
    pub const F12: Self = Self(146);
    pub const INSERT: Self = Self(147);
    pub const DELETE: Self = Self(148);
    pub const PAGE_DOWN: Self = Self(149);
    pub const PAGE_UP: Self = Self(150);
    pub const HOME: Self = Self(151);
    pub const END: Self = Self(152);
    pub const KEYPAD_ENTER: Self = Self(169);
    pub const WHEEL_DOWN: Self = Self(239);
    pub const WHEEL_UP: Self = Self(240);
    pub const MOUSE1: Self = Self(241);
    pub const MOUSE2: Self = Self(242);
    pub const MOUSE5: Self = Self(245);

    /// The key with this letter, digit or sign on it.
    pub const fn of(character: char) -> Self {
        Self(character.to_ascii_lowercase() as i32)
    }

    /// The key that types `character` on a US keyboard, and whether with Shift.
    pub fn typing(character: char) -> Option<(Self, bool)> {
        let unshifted = SHIFTED.find(character).map(|at| char::from(PLAIN.as_bytes()[at]));
        let key = Self::of(unshifted.unwrap_or(character));
        (' '..='~')
            .contains(&character)
            .then_some((key, unshifted.is_some() || character.is_ascii_uppercase()))
    }

    /// What it types on a US keyboard.
    pub fn character(self, shift: bool) -> Option<char> {
        let plain =
            char::from_u32(self.0 as u32).filter(|it| (' '..='~').contains(it) && !it.is_uppercase())?;
        let shifted =
            PLAIN.find(plain).map_or(plain.to_ascii_uppercase(), |at| SHIFTED.as_bytes()[at].into());
        Some(if shift { shifted } else { plain })
    }

    /// The number on it, for the keys 0 to 9.
    pub fn digit(self) -> Option<u8> {
        self.character(false)?.to_digit(10).map(|digit| digit as u8)
    }

    /// Whether it is a mouse button or the wheel.
    pub fn is_mouse(self) -> bool {
        (Self::WHEEL_DOWN.0..=Self::MOUSE5.0).contains(&self.0)
    }
}
