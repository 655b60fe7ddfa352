//! Info strings: `\key\value\key\value`, in a buffer whose address the game keeps.

use std::cell::Cell;
use std::ffi::c_char;

use crate::cstr;

const CAPACITY: usize = 256;
/// The longest key or value, with its terminator.
pub(crate) const MAX_VALUE: usize = 127;

pub(crate) struct InfoString(Cell<[u8; CAPACITY]>);

impl Default for InfoString {
    fn default() -> Self {
        Self(Cell::new([0; CAPACITY]))
    }
}

impl InfoString {
    pub fn as_ptr(&self) -> *mut c_char {
        self.0.as_ptr().cast()
    }

    pub fn to_array(&self) -> [c_char; CAPACITY] {
        self.0.get().map(|byte| byte as c_char)
    }

    pub fn clear(&self) {
        self.0.set([0; CAPACITY]);
    }

    pub fn get(&self, key: &str) -> String {
        String::from_utf8_lossy(value(cstr::terminated(&self.0.get()), key.as_bytes())).into_owned()
    }

    /// Sets `key`, or removes it if `value` is empty. The error is why GoldSrc would refuse.
    pub fn set(&self, key: &[u8], value: &[u8]) -> Result<(), &'static str> {
        for text in [key, value] {
            if text.iter().any(|byte| b"\\\"".contains(byte)) || text.windows(2).any(|pair| pair == b"..") {
                return Err("a key or value cannot hold a backslash, a quote or two dots");
            }
            if text.len() >= MAX_VALUE {
                return Err("a key or value must be under 127 bytes");
            }
        }
        let old = self.0.get();
        let kept = pairs(cstr::terminated(&old)).filter(|pair| pair.0 != key);
        let added = (!key.is_empty() && !value.is_empty()).then_some((key, value));
        let mut text = kept
            .chain(added)
            .flat_map(|(key, value)| [b"\\", key, b"\\", value])
            .collect::<Vec<_>>()
            .concat();
        if text.len() >= CAPACITY {
            return Err("the info string would pass 255 bytes");
        }
        text.resize(CAPACITY, 0);
        self.0.set(std::array::from_fn(|index| text[index]));
        Ok(())
    }
}

fn pairs(info: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let mut parts = info.strip_prefix(b"\\").unwrap_or(info).split(|&byte| byte == b'\\');
    std::iter::from_fn(move || Some((parts.next()?, parts.next()?)))
}

pub(crate) fn value<'a>(info: &'a [u8], key: &[u8]) -> &'a [u8] {
    pairs(info).find(|pair| pair.0 == key).map_or(&[], |pair| pair.1)
}

/// Where looked-up values are returned. As on GoldSrc, one lasts for the next three look-ups.
pub(crate) struct ValueRing {
    values: [Cell<[c_char; MAX_VALUE]>; 4],
    next: Cell<usize>,
}

impl Default for ValueRing {
    fn default() -> Self {
        Self { values: std::array::from_fn(|_| Cell::new([0; MAX_VALUE])), next: Cell::new(0) }
    }
}

impl ValueRing {
    pub fn look_up(&self, info: &[u8], key: &[u8]) -> *mut c_char {
        let found = cstr::array(value(info, key));
        let slot = &self.values[self.next.replace((self.next.get() + 1) % self.values.len())];
        slot.set(found);
        slot.as_ptr().cast()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_replaced_removed_and_limited() {
        let info = InfoString::default();
        for (key, value) in [("name", "Ada"), ("team", "GR"), ("name", "Bo"), ("team", "")] {
            info.set(key.as_bytes(), value.as_bytes()).unwrap();
        }
        assert_eq!(cstr::terminated(&info.0.get()), b"\\name\\Bo");
        assert!(info.set(b"name", b"a\\b").is_err());
        info.set(b"a", &[b'x'; 126]).unwrap();
        assert!(info.set(b"b", &[b'x'; 126]).is_err());
        assert_eq!(info.get("name"), "Bo");
    }
}
