//! Colours as sources write them.

use glam::Vec3;
use serde::Deserialize;

/// `"#rrggbb"`, held with each channel from 0 to 1.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            value.ok_or(format!("{text:?} is not a colour; write it like \"#80a0ff\""))?.to_be_bytes();
        Ok(Self(Vec3::from(rgb.map(f32::from)) / 255.0))
    }
}

pub fn to_bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|channel| (channel * 255.0).round() as u8)
}
