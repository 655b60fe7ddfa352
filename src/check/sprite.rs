//! Checks a sprite.

use formats::spr::{Blending, Sprite};

use super::Subject;
use super::report::Report;

pub fn check(subject: &Subject, report: &mut Report) {
    let sprite = match Sprite::parse(subject.bytes) {
        Ok(sprite) => sprite,
        Err(cause) => return report.error(cause.to_string()),
    };
    let ((width, height), frames) = (sprite.size(), sprite.frames.len());
    let blending = match sprite.blending {
        Blending::Opaque => "opaque",
        Blending::Additive => "additive",
        Blending::IndexAlpha => "one colour with opacity",
        Blending::AlphaTest => "masked",
    };
    report.fact("sprite", format!("{width}x{height}, {blending}; frames: {frames}"));
    let highest = sprite.frames.iter().flat_map(|frame| &frame.pixels).max().copied().unwrap_or(0);
    if usize::from(highest) >= sprite.palette.len() {
        let colours = sprite.palette.len();
        report.warn(format!("a pixel has colour {highest} of a palette of {colours}; save it with 256"));
    }
}
